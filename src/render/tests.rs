use super::finding::picture;
use super::paint::{self, Ink, Look};
use super::style::Style;
use super::{steps, table};
use crate::generate::Random;
use crate::picture::{Drawing, Drawn, Picture, Role};
use crate::picture::{MapDrawing, Moment, Outline};
use crate::report::Finding;
use crate::shape::Bounds;

/// A picture leaves room on the screen for the rest of its finding.
const MOST_LINES: usize = 22;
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
        circle().with_shape(triangle.clone()).apart_by(0.18643),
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

fn text(of: Picture) -> String {
    picture(&finding(of), Style::PLAIN).join("\n")
}

#[cfg(feature = "html")]
fn page(findings: Vec<Finding>) -> String {
    use crate::report::{Report, SuiteReport};
    Report { suites: vec![SuiteReport { findings, ..SuiteReport::default() }], ..Report::default() }.to_html()
}

#[test]
fn each_kind_of_picture_reads_as_reviewed() {
    let drawn = gallery().into_iter().map(text);
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("pictures", drawn.collect::<Vec<_>>().join("\n\n"));
    });
}

#[test]
fn y_down_turns_every_drawing_and_no_map() {
    // The first has a closeup beside it, which stays at the top.
    for one in gallery().into_iter().skip(1) {
        let is_map = matches!(one, Picture::Map(_));
        let up = finding(one);
        let down = Finding { y_down: true, ..up.clone() };
        let [mut upward, mut downward] = [&up, &down].map(|it| picture(it, Style::PLAIN));
        assert_eq!(upward == downward, is_map);
        #[cfg(feature = "html")]
        assert_eq!(page(vec![up]) == page(vec![down]), is_map);
        upward.sort();
        downward.sort();
        assert_eq!(upward, downward);
    }
}

#[test]
fn a_body_is_drawn_in_a_solid_only_if_it_is_in_one() {
    let is_in_solid = |sinks_by| text(Picture::Map(walk(sinks_by))).contains('X');
    assert!(!is_in_solid(-0.5) && !is_in_solid(0.0) && is_in_solid(0.01) && is_in_solid(5.0));
}

#[test]
fn the_edges_of_boxes_keep_their_order_and_can_be_told_apart() {
    for gap in [1e-12, -1e-12, 0.01, 0.5, 1e12] {
        let boxes = mover(rect(0.0, 0.0, 1.0, 1.0)).with("b", rect(1.0 + gap, 0.0, 1.0, 1.0), Role::Other);
        let figure = paint::figure(&finding(Picture::Drawing(boxes))).unwrap();
        let [a, b] = [Ink::Mover, Ink::Other].map(|ink| figure.with_ink(ink).unwrap().outline.bounds());
        assert!((b.low[0] - a.high[0]) * gap.signum() >= 1.0, "{gap}");
        let is_true = ((b.low[0] - a.high[0]) / a.size()[0] - gap).abs() < 1e-9;
        assert_eq!(figure.notes.contains(&"not to scale".into()), !is_true, "{gap}");
    }
}

#[test]
fn what_is_too_small_to_see_is_magnified_and_nothing_else() {
    let circle = |label, x, radius, role| Drawn::outlined(label, Outline::new([[x, 0.0]], radius), role);
    let pair = |gap: f64, radius: f64| {
        let first = Drawing::default().with_shape(circle("a", 0.0, radius, Role::Mover));
        first.with_shape(circle("b", radius + gap + 1.0, 1.0, Role::Other)).apart_by(gap)
    };
    let closeups = |drawing| paint::figure(&finding(Picture::Drawing(drawing))).unwrap().closeups;
    assert!(closeups(pair(0.5, 1.0)).is_empty() && closeups(pair(0.0, 1.0)).is_empty());
    let slightly_off = pair(1.0, 1.0).with_outcomes(Some([1.0, 0.0]), Some([0.999, 0.0]));
    for (drawing, caption, inks) in [
        (pair(1e-6, 1.0), "gap 1e-6", &[Ink::Mover, Ink::Other][..]),
        (pair(-1e-6, 1.0), "depth 1e-6", &[Ink::Mover, Ink::Other]),
        (slightly_off, "off by 0.001", &[Ink::Want, Ink::Got]),
        (pair(0.5, 1e-3), "size 0.002 by 0.002", &[Ink::Mover]),
    ] {
        let [closeup] = &closeups(drawing)[..] else { panic!("not one closeup for {caption}") };
        assert_eq!(closeup.caption, caption);
        let half = closeup.figure.size[0] / 2.0;
        let to_edge = |&ink| closeup.figure.with_ink(ink).unwrap().distance([half; 2]).abs();
        assert!(inks.iter().all(|ink| to_edge(ink) < half), "an edge is out of sight: {caption}");
    }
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
            let lines = table::draw(&moments, DOWN, Style::PLAIN);
            let text = lines.join("\n");
            assert!(lines.len() <= MOST_LINES && text.contains("<- wrong"), "{text}");
            assert!(text.contains("*2 hits 1*") && text.matches('*').count() == 2, "{text}");
        }
    }
}

#[test]
fn every_step_is_shown_or_counted_as_left_out() {
    let moments: Vec<Moment> = (1..=9000).map(|number| moment(number, 1, number == 5000)).collect();
    let rows = steps::rows(&moments, 100, DOWN);
    assert_eq!(rows.iter().map(|row| 1 + row.left_out).sum::<u64>(), 9000);
    assert!(["1", "4999", "5000", "5001"].iter().all(|step| rows.iter().any(|row| row.numbers == *step)));
}

#[test]
fn only_what_the_other_side_lacks_is_marked() {
    let marked = |got: &[&str], want: &str| {
        let got = Some(got.iter().map(|&item| item.to_owned()).collect());
        let rows = steps::rows(&[Moment { got, want: vec![want.into()], ..moment(1, 0, true) }], 9, DOWN);
        rows[0].columns[1].iter().filter(|item| item.differs).count()
    };
    assert_eq!(marked(&["enter 2,1"], "enter 1,2"), 0);
    assert_eq!(marked(&["enter 1,2", "enter 1,2"], "enter 1,2"), 1);
    assert_eq!(marked(&["exit 1,2"], "enter 1,2"), 1);
    assert_eq!(marked(&["2 hits 1"], "1 hits 2"), 1);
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
        let drawing = Drawing {
            shapes,
            travel: Some([number(), -number()]),
            separation: Some(number()),
            outcomes: None,
        };
        let drawing = drawing.with_outcomes(Some([number(), number()]), Some([-number(), number()]));
        for one in [Picture::Drawing(drawing.clone()), Picture::Map(map_with(drawing))] {
            let one = finding(one);
            let lines = picture(&one, Style::PLAIN);
            assert!(
                lines.len() <= MOST_LINES && lines.iter().all(|line| line.len() <= 160),
                "{}",
                lines.join("\n")
            );
            #[cfg(feature = "html")]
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
