//! With no contract the verdict is a game's: its constants are found, and what lies past it is measured.

use hitproof::contract::{BodySide, NearlyParallel, Rule, Touch};
use hitproof::oracle::{self, Sweep};
use hitproof::shapes::{self, Polygon, Segment};
use hitproof::{Check, Contract, Impact, Measurement, Report, TileMap, Xywh};

use crate::{assert_none, codes, report, specimen};

fn declaring(rule: Rule) -> Contract {
    Contract::new().with(rule)
}

fn measured<'a>(report: &'a Report, key: &str) -> &'a Measurement {
    report.assert();
    report.suites[0]
        .measured
        .iter()
        .find(|it| it.key == key)
        .unwrap_or_else(|| panic!("no {key} in {report}"))
}

#[test]
fn a_games_own_constants_are_found_and_are_enforced_if_declared() {
    let sides = |sides: &[BodySide]| Rule::TouchBlocks(sides.to_vec());
    let each = [
        ("tiles-of-48", Rule::Tile(48.0), Rule::Tile(16.0)),
        ("point.tiles-of-8", Rule::Tile(8.0), Rule::Tile(16.0)),
        ("ray.tiles-of-48", Rule::Tile(48.0), Rule::Tile(16.0)),
        ("overlap.rect-tiles-of-32", Rule::Tile(32.0), Rule::Tile(16.0)),
        ("tiles-one-body", Rule::Bodies(vec![[12.0, 14.0]]), Rule::Bodies(vec![[12.0, 16.0]])),
        ("tiles-rounded-remainder", Rule::Snap(1.0), Rule::Snap(0.0)),
        ("tiles-skin", Rule::Margin(0.01), Rule::Margin(0.001)),
        ("tiles-safe-margin", Rule::Margin(0.08), Rule::Margin(0.0)),
        ("walls-skin", Rule::Margin(0.01), Rule::Margin(0.0)),
        ("tiles-corner-slip", Rule::Assist(4.0), Rule::Assist(2.0)),
        ("tiles-touching-blocks-two-sides", sides(&[BodySide::Right, BodySide::Bottom]), sides(&[])),
        ("overlap-hundredths", Rule::Touching(Touch::Either), Rule::Touching(Touch::Miss)),
    ];
    assert_none(each.into_iter(), |(name, own, other)| {
        let passes_under =
            |rule: &Rule| specimen(name).check_with(&declaring(rule.clone())).run().unwrap().passed();
        let seen =
            [report(name).suites[0].conventions.contains(&own), passes_under(&own), !passes_under(&other)];
        (seen != [true; 3])
            .then(|| format!("{name}: found, passes under {own}, fails under {other}: {seen:?}"))
    });
}

#[test]
fn a_plain_mover_is_given_no_constant() {
    let is_constant = |rule: &Rule| !matches!(rule, Rule::Response(_) | Rule::Blocked(_) | Rule::OnGround(_));
    let report = hitproof::tiles(end_only).run().unwrap();
    assert!(report.passed() && !report.suites[0].conventions.iter().any(is_constant), "{report}");
}

#[test]
fn a_mover_whose_tile_is_not_the_declared_one_is_told_so() {
    let finding = report("tiles-tile-of-sixteen").findings().next().unwrap();
    assert!(finding.is_cause_confirmed && finding.cause.contains("tile = 16"), "{finding}");
}

#[test]
fn float_speeds_on_an_integer_rectangle_get_one_finding_with_the_two_paces() {
    let report = report("tiles-integer-rect");
    assert_eq!(codes(report), ["rounding-adds-up"]);
    assert!(report.findings().all(|it| it.cause.contains("3 px one way and 4 the other")), "{report}");
}

/// Axis by axis, testing the corners of the body and the middles of its sides where a move ends.
fn end_only(map: &TileMap, body: Xywh<f64>, by: [f64; 2]) -> [f64; 2] {
    let (mut at, size, tile) = ([body.x, body.y], [body.w, body.h], map.tile());
    for axis in (0..2).filter(|&axis| by[axis] != 0.0) {
        at[axis] += by[axis];
        let [columns, rows] = [0, 1].map(|on| {
            let (first, last) =
                ((at[on] / tile).floor() as i64, ((at[on] + size[on]) / tile).ceil() as i64 - 1);
            [first, (first + 1).min(last), (last - 1).max(first), last]
        });
        if columns.iter().any(|&column| rows.iter().any(|&row| map.is_solid(column, row))) {
            let [first, .., last] = [columns, rows][axis].map(|line| line as f64);
            at[axis] = if by[axis] > 0.0 { last * tile - size[axis] } else { (first + 1.0) * tile };
        }
    }
    at
}

/// The measurement passes, and is a finding once its key has its value.
#[track_caller]
fn assert_measured(check: impl Fn() -> Check<'static>, key: &str, rule: impl Fn(&str) -> Rule) -> String {
    let report = check().run().unwrap();
    let found = measured(&report, key);
    assert!(report.to_string().contains("  measured "), "{report}");
    assert!(report.to_json().contains(&format!("{{\"key\":\"{key}\",\"value\":{},\"case\":{{", found.value)));
    assert!(!check().contract(declaring(rule(&found.value))).run().unwrap().passed(), "{report}");
    found.text.clone()
}

#[test]
fn a_long_frame_and_a_large_body_are_measured() {
    let check = || hitproof::tiles(end_only);
    let text = assert_measured(check, "max_move", |value| Rule::MaxMove(value.parse().unwrap()));
    assert_eq!(text, "ends in a wall from 17 px a step");
    assert_measured(check, "bodies", |value| Rule::Bodies(serde_json::from_str(value).unwrap()));
}

#[test]
fn an_iteration_is_measured_and_fails_once_ulps_is_declared() {
    let early = |a: Xywh<f64>, by: [f64; 2], b| match oracle::sweep(a, by, b).unwrap() {
        Sweep::Hit { t, .. } => Some(Impact::at(t * (1.0 - 1e-10))),
        Sweep::Inside => Some(Impact::at(0.0)),
        _ => None,
    };
    let text = assert_measured(|| hitproof::sweep(early), "ulps", |value| Rule::Ulps(value.parse().unwrap()));
    assert!(text.starts_with("exact to "), "{text}");
    assert!(report("sweep-division").suites[0].measured.is_empty());
}

#[test]
fn a_mistake_within_the_tolerance_is_measured() {
    for name in ["overlap-epsilon", "sweep-narrowed", "push-prefers-y", "pairs-narrow-sort-key"] {
        assert_measured(|| specimen(name).check().contract(Contract::new()), "ulps", |_| Rule::Ulps(8.0));
    }
}

#[test]
fn a_crash_past_the_ordinary_game_is_measured_and_fails_nothing() {
    let holds = |polygon: Polygon<f64>, point: [f64; 2]| {
        assert!(polygon.vertices.len() <= 12, "too many vertices");
        let mut edges = polygon.vertices.iter().zip(polygon.vertices.iter().cycle().skip(1));
        edges.all(|(a, b)| (b[0] - a[0]) * (point[1] - a[1]) >= (b[1] - a[1]) * (point[0] - a[0]))
    };
    let text =
        assert_measured(|| shapes::point(holds), "max_vertices", |it| Rule::MaxVertices(it.parse().unwrap()));
    assert!(text.starts_with("gives no answer for polygons of 1"), "{text}");
}

/// Takes all that is within `epsilon` of parallel for a miss.
fn cross<T: hitproof::Number + Into<f64>>(epsilon: f64) -> Check<'static> {
    shapes::overlap(move |a: Segment<T>, b: Segment<T>| {
        let [[ax, ay, ax1, ay1], [bx, by, bx1, by1]] =
            [a, b].map(|it| [it.x0, it.y0, it.x1, it.y1].map(Into::<f64>::into));
        let ([ux, uy], [vx, vy], [wx, wy]) = ([ax1 - ax, ay1 - ay], [bx1 - bx, by1 - by], [bx - ax, by - ay]);
        let turn = ux * vy - uy * vx;
        let is_within = |share: f64| (0.0..=1.0).contains(&(share / turn));
        turn.abs() > epsilon * ux.hypot(uy) * vx.hypot(vy)
            && is_within(wx * vy - wy * vx)
            && is_within(wx * uy - wy * ux)
    })
}

#[test]
fn segments_on_one_line_are_measured_in_so_many_words() {
    let text = assert_measured(|| cross::<f64>(0.0), "touching", |_| Rule::Touching(Touch::Hit));
    assert!(text.contains("share a length"), "{text}");
    assert_measured(
        || cross::<f64>(9e-4),
        "nearly_parallel",
        |_| Rule::NearlyParallel(NearlyParallel::Right),
    );
}

#[test]
fn a_crossing_that_is_lost_to_rounding_is_not_blamed_on_the_logic() {
    // Finds where the two lines meet, and wants that point to lie in the bounds of both segments.
    let by_point = |a: Segment<f32>, b: Segment<f32>| {
        let ([ux, uy], [vx, vy]) = ([a.x1 - a.x0, a.y1 - a.y0], [b.x1 - b.x0, b.y1 - b.y0]);
        let share = ((b.x0 - a.x0) * vy - (b.y0 - a.y0) * vx) / (ux * vy - uy * vx);
        let is_between = |at: f32, from: f32, to: f32| from.min(to) <= at && at <= from.max(to);
        let [x, y] = [a.x0 + share * ux, a.y0 + share * uy];
        [a, b].iter().all(|it| is_between(x, it.x0, it.x1) && is_between(y, it.y0, it.y1))
    };
    let report = shapes::overlap(by_point).run().unwrap();
    assert!(!report.passed() && report.findings().all(|it| it.cause.contains("rounding")), "{report}");
}

#[test]
fn where_nothing_can_be_inferred_the_finding_offers_the_key() {
    let entry_only = specimen("hits-declared-entry-only").check().contract(Contract::new()).run().unwrap();
    for (report, key) in [(report("hits-frame-timer"), "dt = "), (&entry_only, "rules = ")] {
        let remedies: Vec<_> = report.findings().flat_map(|it| &it.remedies).collect();
        assert!(format!("{remedies:?}").contains(key), "{report}");
    }
    assert!(!report("hits-frame-timer").to_string().contains("Rule::Rules"), "it has the rule, with a fault");
}
