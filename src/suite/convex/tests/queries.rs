//! The rules of distances, manifolds, bounces and bounds, and of shapes with several parts.

use serde_json::{Value, json};

use super::{Bounce, Bounds, Distance, Manifold, Overlap, Point, Push, Ray, Sweep, code_of, setup};
use crate::contract::{FlatFaces, Normal, Overlapping, Rule, Touch};
use crate::exact::NumberKind;
use crate::model::Case;
use crate::shape::Form;
use crate::suite::{self, AnyCase};
use crate::text::json::ToJson;

/// Holds each answer to its code, which is empty if it passes. Boxes are corners.
#[track_caller]
fn assert_codes(suite: &str, rules: &[Rule], case: &Value, rows: &[(Value, &str)]) {
    let setup = setup(suite, NumberKind::F64, Form::Corners, rules);
    for (answer, want) in rows {
        assert_eq!(in_suite!(code_of(&setup, case, answer)), *want, "{answer}");
    }
}

#[test]
fn any_pair_of_nearest_points_passes() {
    let with = |on_a: [i32; 2], on_b: [i32; 2]| json!({"distance": 3, "on_a": on_a, "on_b": on_b});
    let rows = [
        (json!(3), ""),
        (with([2, 1], [5, 1]), ""),
        (with([2, 4], [5, 4]), ""),
        (json!({"distance": 3, "on_b": [5, 2]}), ""),
        (json!({"distance": 3, "on_b": [5, 6]}), "nearest-points-wrong"),
        (with([2, 1], [5, 4]), "nearest-points-wrong"),
        (with([5, 1], [2, 1]), "nearest-points-swapped"),
        (with([3, 1], [6, 1]), "nearest-point-off-shape"),
        (json!(9), "distance-squared"),
        (json!(4), "distance-too-long"),
        (json!(null), "distance-too-short"),
    ];
    assert_codes("distance.rect-rect", &[], &json!({"a": [0, 0, 2, 4], "b": [5, 1, 7, 9]}), &rows);
}

#[test]
fn the_distance_of_an_overlap_is_a_convention() {
    let answers =
        [(Overlapping::Zero, json!(0)), (Overlapping::Depth, json!(-1)), (Overlapping::Null, json!(null))];
    for (convention, _) in &answers {
        let rows = answers
            .clone()
            .map(|(own, answer)| (answer, if own == *convention { "" } else { "overlap-distance-wrong" }));
        assert_codes(
            "distance.point-rect",
            &[Rule::Overlapping(*convention)],
            &json!({"a": [1, 2], "b": [0, 0, 8, 8]}),
            &rows,
        );
    }
}

#[test]
fn contact_points_lie_where_the_boxes_meet() {
    let at = |points: Value| json!({"normal": [-1, 0], "depth": 0.5, "points": points});
    let case = json!({"a": [0, 0, 2, 10], "b": [1.5, 8, 4, 10]});
    let rows = [
        (at(json!([[2, 8], [2, 10]])), ""),
        (at(json!([[1.5, 10], [1.75, 8]])), ""),
        (at(json!([[2, 9]])), ""),
        (at(json!([[2, 5]])), "contact-point-outside"),
        (at(json!([])), "no-contact-point"),
    ];
    assert_codes("manifold.rect-rect", &[Rule::FlatFaces(FlatFaces::Either)], &case, &rows);
    assert_codes(
        "manifold.rect-rect",
        &[Rule::Normal(Normal::OutOfA)],
        &case,
        &[(rows[0].0.clone(), "push-reversed")],
    );
}

#[test]
fn a_box_on_a_wider_one_gets_two_points_from_code_that_gives_two() {
    let at = |points: Value| json!({"normal": [0, 1], "depth": 0.25, "points": points});
    let case = json!({"a": [2, 0.75, 5, 3], "b": [0, 0, 10, 1]});
    let (two, one, short) = (at(json!([[2, 1], [5, 1]])), at(json!([[2, 1]])), at(json!([[2, 1], [4, 1]])));
    let rows = [(two.clone(), ""), (one.clone(), "contact-end-missed"), (short, "contact-end-missed")];
    assert_codes("manifold.rect-rect", &[Rule::FlatFaces(FlatFaces::BothEnds)], &case, &rows);
    assert_codes(
        "manifold.rect-rect",
        &[Rule::FlatFaces(FlatFaces::OnePoint)],
        &case,
        &[(one, ""), (two, "contact-points-vary")],
    );
}

#[test]
fn a_ray_that_points_away_from_a_circle_does_not_hit() {
    let case = json!({"from": [100.8, 0.8], "by": [1, 1], "shape": [100, 0, 1]});
    assert_codes(
        "ray.circle",
        &[],
        &case,
        &[(json!(null), ""), (json!(false), ""), (json!(true), "hit-behind")],
    );
    let back = json!({"from": [100.8, 0.8], "by": [-1, -1], "shape": [100, 0, 1]});
    assert_codes("ray.circle", &[], &back, &[(json!(true), ""), (json!(false), "hit-missed")]);
}

#[test]
fn a_ball_leaves_a_floor_at_the_angle_at_which_it_came() {
    let case = |y: f64, v: [i32; 2]| json!({"a": [0, y, 1], "v": v, "b": [-9, -4, 9, 0]});
    let rows = [
        (json!([1, 2]), ""),
        (json!([-1, -2]), "bounce-wrong-axis"),
        (json!([-1, 2]), "bounce-sent-back"),
        (json!([1, -2]), "bounce-missed"),
    ];
    assert_codes("bounce.circle-rect", &[], &case(0.75, [1, -2]), &rows);
    assert_codes(
        "bounce.circle-rect",
        &[],
        &case(0.75, [1, 2]),
        &[(json!([1, 2]), ""), (json!([1, -2]), "bounce-while-parting")],
    );
    assert_codes(
        "bounce.circle-rect",
        &[],
        &case(9.0, [1, -2]),
        &[(json!([1, -2]), ""), (json!([1, 2]), "false-bounce")],
    );
    let damped = [Rule::Restitution(0.5), Rule::Friction(0.25)];
    assert_codes(
        "bounce.circle-rect",
        &damped,
        &case(0.75, [1, -2]),
        &[(json!([0.25, 1]), ""), (json!([1, 2]), "wrong-bounce")],
    );
}

#[test]
fn at_a_corner_either_face_passes_or_both_or_the_curve() {
    let rows = [[10.0, -5.0], [-10.0, 5.0], [10.0, 5.0], [2.0, 11.0]].map(|it| (json!(it), ""));
    let case = json!({"a": [3, 4, 6], "v": [-10, -5], "b": [-20, -20, 0, 0]});
    assert_codes("bounce.circle-rect", &[], &case, &rows);
    assert_codes("bounce.circle-rect", &[], &case, &[(json!([-10, -5]), "bounce-missed")]);
}

#[test]
fn a_bounce_is_not_asked_if_the_face_that_was_entered_is_not_the_shallowest() {
    let setup = setup("bounce.rect-rect", NumberKind::F64, Form::Corners, &[]);
    let is_asked = |v: [i32; 2]| {
        let case = json!({"a": [-6, 7, 2, 15], "v": v, "b": [0, 0, 32, 8]});
        suite::of(setup.terms.suite).admits(&setup, &AnyCase::read(&case, &setup).unwrap())
    };
    assert_eq!([[1, -4], [8, -2]].map(is_asked), [true, false]);
}

#[test]
fn a_margin_lets_bounds_be_loose_but_never_small() {
    let rows = [
        (json!([-2, -2, 6, 2]), ""),
        (json!([-3, -2, 6, 2.5]), ""),
        (json!([-4, -2, 6, 2]), "bounds-loose"),
        (json!([-2, -2, 5.9, 2]), "bounds-too-small"),
    ];
    assert_codes("bounds.capsule", &[Rule::Margin(1.0)], &json!({"shape": [0, 0, 4, 0, 2]}), &rows);
}

#[test]
fn a_joint_of_a_chain_is_no_corner_but_its_end_is() {
    let stopped = json!({"t": 0.5, "normal": [-1, 0]});
    let slide = |b: Value| json!({"a": [0, 0, 2, 2], "da": [4, 0], "b": b});
    let rows = [(json!(null), ""), (stopped.clone(), "joint-snag")];
    let either = [Rule::Touching(Touch::Either)];
    assert_codes("sweep.rect-chain", &either, &slide(json!([[-4, 0], [4, 0], [9, 0]])), &rows);
    assert_codes("sweep.rect-chain", &either, &slide(json!([[4, 0], [9, 0]])), &[(stopped, "")]);
}

#[test]
fn a_cut_of_a_concave_polygon_is_no_edge() {
    let dart = json!([[0, 0], [4, 4], [8, 0], [4, 8]]);
    let on_cut = json!({"a": [4, 5, 4, 7], "b": dart});
    assert_codes("overlap.segment-polygon", &[Rule::Touching(Touch::Miss)], &on_cut, &[(json!(true), "")]);
    let in_dent = json!({"a": [4, 1, 1], "b": dart});
    assert_codes(
        "overlap.circle-polygon",
        &[],
        &in_dent,
        &[(json!(false), ""), (json!(true), "taken-as-convex")],
    );
}

#[test]
fn a_polygon_of_a_thousand_vertices_has_a_distance() {
    let setup = setup("distance.point-polygon", NumberKind::F64, Form::Corners, &[]);
    let case = json!({"a": [0, -3], "b": Value::from_iter((-500..500).map(|x| json!([x, x * x])))});
    let answer = suite::of(setup.terms.suite).reference(&setup, &AnyCase::read(&case, &setup).unwrap());
    assert_eq!(answer.unwrap().to_json(), r#"{"distance":3.0,"on_a":[0.0,-3.0],"on_b":[0.0,0.0]}"#);
}
