use super::*;
use crate::generate::Random;
use crate::model::picture::{MapDrawing, Moment, Outline};
use crate::report::{Report, SuiteReport};
use crate::shape::Bounds;

const DOWN: Look = Look { y_down: true, single: false };

fn rect(x: f64, y: f64, w: f64, h: f64) -> Bounds {
    Bounds::new([x, y], [w, h])
}

fn mover(bounds: Bounds) -> Drawing {
    Drawing::default().with("a", bounds, Role::Mover)
}

fn among_walls() -> Drawing {
    mover(rect(0.0, 0.0, 1.0, 1.0))
        .moving_by([1.0, 1.0])
        .with("1", rect(0.0, 1.0, 1.0, 1.0), Role::Scenery)
        .with("2", rect(1.0, 0.0, 1.0, 1.0), Role::Scenery)
        .with_outcomes(Some([0.0; 2]), Some([1.0, 0.0]))
}

fn map_with(drawing: Drawing) -> MapDrawing {
    let rows = ["########", "#......#", "#.--...#", "#..../\\#", "########"];
    MapDrawing { tile: 16.0, rows: rows.map(String::from).into(), drawing, ..MapDrawing::default() }
}

fn walk(sinks_by: f64) -> MapDrawing {
    let step = mover(rect(40.0, 46.0, 12.0, 14.0)).moving_by([3.0, 9.0]);
    let path = vec![rect(16.0, 36.0, 12.0, 14.0), rect(28.0, 40.0, 12.0, 14.0)];
    let step = step.with_outcomes(Some([3.0, 4.0]), Some([3.0, 4.0 + sinks_by]));
    MapDrawing { path, step: Some(3), ..map_with(step) }
}

fn gallery() -> Vec<Picture> {
    let outlined = |label, points: &[[f64; 2]], radius, role| {
        Drawn::outlined(label, Outline::new(points.iter().copied(), radius), role)
    };
    let circle = || Drawing::default().with_shape(outlined("a", &[[0.0; 2]], 2.0, Role::Mover));
    let point = |label, at| Drawing::default().with(label, Bounds::new(at, [0.0; 2]), Role::Mover);
    let triangle = outlined("b", &[[1.0, 2.0], [6.0, -2.0], [7.0, 4.0]], 0.0, Role::Other);
    let capsule = outlined("b", &[[5.0, -1.0], [9.0, 3.0]], 1.5, Role::Other);
    let notched = [[0.0, 0.0], [6.0, 0.0], [6.0, 4.0], [3.0, 1.0], [0.0, 4.0]];
    let ray = point("ray", [20.0, 20.0])
        .moving_by([100.0, 40.0])
        .with_outcomes(Some([66.0, 26.4]), Some([92.0, 36.8]));
    let drawings = [
        circle().with_shape(triangle.clone()).apart_by(-0.017),
        circle().with_shape(capsule).moving_by([9.0, 0.0]).with_outcomes(Some([1.64, 0.0]), Some([5.0, 0.0])),
        point("point", [3.0, 3.0]).with_shape(outlined("shape", &notched, 0.0, Role::Other)),
        point("ray", [-3.0, 0.0])
            .with_shape(triangle)
            .moving_by([12.0, 3.0])
            .with_outcomes(Some([4.95, 1.24]), None),
        among_walls(),
    ];
    let maps = [walk(5.0), map_with(ray), map_with(mover(rect(10.0, 20.0, 20.0, 8.0)))];
    drawings.map(Picture::Drawing).into_iter().chain(maps.map(Picture::Map)).collect()
}

fn finding(picture: Picture) -> Finding {
    Finding { picture: Some(picture), ..Finding::default() }
}

fn page(findings: Vec<Finding>) -> String {
    Report { suites: vec![SuiteReport { findings, ..SuiteReport::default() }], ..Report::default() }.to_html()
}

#[test]
fn each_kind_of_picture_reads_as_reviewed() {
    let drawn = gallery().into_iter().map(|one| picture(&finding(one), Style::PLAIN).join("\n"));
    insta::with_settings!({ snapshot_path => "../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("pictures", drawn.collect::<Vec<_>>().join("\n\n"));
    });
}

#[test]
fn y_down_turns_every_drawing_and_no_map() {
    for one in gallery() {
        let is_map = matches!(one, Picture::Map(_));
        let up = finding(one);
        let down = Finding { y_down: true, ..up.clone() };
        let [mut upward, mut downward] = [&up, &down].map(|it| picture(it, Style::PLAIN));
        assert_eq!(upward == downward, is_map);
        assert_eq!(page(vec![up]) == page(vec![down]), is_map);
        upward.sort();
        downward.sort();
        assert_eq!(upward, downward);
    }
}

#[test]
fn a_body_is_drawn_in_a_solid_only_if_it_is_in_one() {
    let is_in_solid = |sinks_by| tiles::draw(&walk(sinks_by), DOWN).concat().contains('X');
    assert!(!is_in_solid(-0.5) && !is_in_solid(0.0) && is_in_solid(0.01) && is_in_solid(5.0));
}

#[test]
fn numbers_are_written_in_the_subjects_type() {
    let (single, tenth) = (Look { y_down: false, single: true }, f64::from(0.1_f32));
    assert_eq!((single.label(tenth), DOWN.label(tenth)), ("0.1".into(), "~0.1".into()));
    assert_eq!(single.text(&format!("add 1.50 [{tenth}, 0.3]")), "add 1.50 [0.1, 0.3]");
}

fn moment(number: u64, ops: usize, wrong: bool) -> Moment {
    let hits = |hits: &[&str]| hits.iter().map(|&hit| hit.to_owned()).collect::<Vec<_>>();
    Moment {
        number,
        dt: None,
        ops: vec!["remove 1".to_owned(); ops],
        bodies: Vec::new(),
        got: Some(hits(&["1 hits 2", "2 hits 1"])),
        want: hits(&["1 hits 2"]),
        wrong,
    }
}

#[test]
fn a_timeline_of_any_length_fits_and_marks_its_wrong_hit() {
    for (length, ops) in [1, 2, 9, 40].into_iter().flat_map(|length| [0, 1, 6, 30].map(|ops| (length, ops))) {
        for wrong in 1..=length {
            let moments: Vec<Moment> =
                (1..=length).map(|number| moment(number, ops, number == wrong)).collect();
            let lines = table::steps(&moments, DOWN, Style::PLAIN);
            let text = lines.join("\n");
            assert!(lines.len() <= MOST_LINES && text.contains("<- wrong"), "{text}");
            assert!(text.contains("*2 hits 1*") && text.matches('*').count() == 2, "{text}");
        }
    }
}

#[test]
fn any_picture_fits_whatever_its_numbers() {
    const ODD: [f64; 8] = [0.0, 5e-324, 1e-9, 0.1, 1e9, 1e300, f64::MAX, f64::INFINITY];
    for seed in 0..3000 {
        let mut random = Random::new(seed, 0);
        let mut number = || match random.below(40) as usize {
            odd @ 0..8 if seed % 2 == 0 => ODD[odd],
            plain => plain as f64 * if seed % 3 == 0 { 1.0 } else { 3.7 },
        };
        let mut shape = |role, corners: u64| {
            let points: Vec<[f64; 2]> = (0..corners.max(1)).map(|_| [number() - 20.0, number()]).collect();
            match corners {
                0 => Drawn::rect("a", Bounds::new(points[0], [number(), number()]), role),
                _ => {
                    Drawn::outlined("a", Outline::new(points, if corners < 3 { number() } else { 0.0 }), role)
                }
            }
        };
        let corners = (seed % 7).saturating_sub(3);
        let others = if seed % 7 == 0 { vec![Role::Scenery; 9] } else { vec![Role::Other] };
        let shapes = [Role::Mover].into_iter().chain(others).map(|role| shape(role, corners)).collect();
        let drawing = Drawing { shapes, travel: Some([number(), -number()]), separation: Some(number()) };
        let drawing = drawing.with_outcomes(Some([number(), number()]), Some([-number(), number()]));
        for one in [Picture::Drawing(drawing.clone()), Picture::Map(map_with(drawing))] {
            let one = finding(one);
            let lines = picture(&one, Style::PLAIN);
            assert!(
                lines.len() <= MOST_LINES && lines.iter().all(|line| line.len() <= 160),
                "{}",
                lines.join("\n")
            );
            if seed < 300 {
                let page = page(vec![one]);
                assert!(
                    !page
                        .split(" d=\"")
                        .skip(1)
                        .any(|rest| rest.split('"').next().is_some_and(|path| path.contains(['N', 'i']))),
                    "{seed}"
                );
            }
        }
    }
}
