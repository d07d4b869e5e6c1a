//! What holds for every pair of kinds, and the right answers to reported faults.

use serde_json::{Value, json};

use super::{Bounce, Distance, Manifold, Overlap, Point, Push, Ray, Sweep, classes};
use crate::contract::{Contract, Rule, SuiteName, Touch, Winding};
use crate::exact::NumberKind;
use crate::generate::Random;
use crate::model::Case;
use crate::setup::{Capability, Setup};
use crate::shape::{Form, Format, Kind};
use crate::suite::bounds::Bounds;
use crate::suite::tests::code_of;
use crate::suite::{MOST_TRIES, Suite};
use crate::text::json::{self, ToJson};
use crate::text::named::Named;

/// Calls a function that is generic over a suite, for the suite of a setup.
macro_rules! in_suite {
    ($function:ident($setup:expr $(, $more:expr)*)) => {
        match $setup.terms.suite.query {
            "overlap" => $function::<Overlap>($setup $(, $more)*),
            "push" => $function::<Push>($setup $(, $more)*),
            "sweep" => $function::<Sweep>($setup $(, $more)*),
            "point" => $function::<Point>($setup $(, $more)*),
            "distance" => $function::<Distance>($setup $(, $more)*),
            "manifold" => $function::<Manifold>($setup $(, $more)*),
            "bounce" => $function::<Bounce>($setup $(, $more)*),
            "bounds" => $function::<Bounds>($setup $(, $more)*),
            _ => $function::<Ray>($setup $(, $more)*),
        }
    };
}

mod queries;

fn suites() -> impl Iterator<Item = &'static str> {
    let all =
        SuiteName::all().iter().filter(|suite| !suite.is_plain() && !suite.kinds.contains(&Kind::Tiles));
    // Three queries have every pair of convex kinds. Of the other suites of two shapes, a short run takes a share.
    let is_core = |suite: &SuiteName| {
        suite.kinds[0] == suite.kinds[1]
            || (matches!(suite.query, "overlap" | "sweep" | "push")
                && suite.kinds.iter().all(|it| Kind::CONVEX.contains(it)))
    };
    let chosen = all.enumerate().filter(move |(at, suite)| effort() > 1 || is_core(suite) || at % 5 == 0);
    chosen.map(|(_, suite)| suite.name.as_str())
}

fn setup(suite: &str, number: NumberKind, form: Form, rules: &[Rule]) -> Setup {
    let contract = rules.iter().cloned().fold(Contract::new().with(Rule::Ulps(8.0)), Contract::with);
    Setup::new(Format { number, form }, Capability::VALUES, contract.terms(suite).unwrap())
}

/// A longer run is a matter of `HITPROOF_EFFORT=100`.
fn effort() -> u64 {
    std::env::var("HITPROOF_EFFORT").map_or(1, |text| text.parse().unwrap())
}

/// Seeded cases and fixed ones by turns, from a place that differs with the salt.
fn cases<S: Suite>(setup: &Setup, salt: u64, count: u64) -> Vec<S::Case> {
    let fixed = S::exhaustive(setup);
    let case = |index: u64| match index % 4 {
        0 => {
            Some((fixed.case)((salt * count + index) / 4 % fixed.count)).filter(|case| S::admits(setup, case))
        }
        _ => {
            let mut random = Random::new(salt, index);
            (0..MOST_TRIES).map(|_| S::generate(setup, &mut random)).find(|case| S::admits(setup, case))
        }
    };
    (0..count).filter_map(case).collect()
}

fn reference_passes<S: Suite>(setup: &Setup, salt: u64, problems: &mut Vec<String>) {
    let count = 8 * effort();
    if S::refuses(setup).is_some() {
        return;
    }
    let (cases, place) =
        (cases::<S>(setup, salt, count), format!("{} {:?}", setup.terms.suite.name, setup.format));
    if (cases.len() as u64) < count / 2 {
        problems.push(format!("{place}: only {} cases of {count}", cases.len()));
    }
    for case in cases {
        let (text, answer) = (case.to_json(), S::reference(setup, &case).unwrap());
        assert!(
            S::Case::read(&json::parse(&text).unwrap(), setup).unwrap() == case,
            "{text} changes on the wire"
        );
        for fault in S::judge(setup, &case, &answer).faults {
            problems.push(format!("{place}: {} for {text}: {}", fault.code.name, answer.to_json()));
        }
    }
}

#[test]
fn the_reference_passes_in_every_suite_number_type_and_domain() {
    let domains = [
        vec![],
        vec![Rule::Touching(Touch::Miss), Rule::Inside(Touch::Exit), Rule::Winding(Winding::Any)],
        vec![Rule::Full(true), Rule::Inside(Touch::Miss), Rule::MaxVertices(20)],
        vec![
            Rule::Min(0.0),
            Rule::Max(320.0),
            Rule::MaxMove(20.0),
            Rule::MaxSize(64.0),
            Rule::MaxVertices(3),
        ],
        vec![Rule::Quantum(16.0), Rule::MinSize(32.0), Rule::Winding(Winding::Clockwise)],
        vec![Rule::Min(5000.0), Rule::Max(9000.0), Rule::Margin(0.5), Rule::Inside(Touch::Either)],
    ];
    let (mut problems, mut salt) = (Vec::new(), 0);
    for (domain, rules) in domains.iter().enumerate() {
        let known = problems.len();
        for (suite, &number) in
            suites().flat_map(|suite| NumberKind::VALUES.iter().map(move |it| (suite, it)))
        {
            salt += 1;
            // Over the six domains, each suite and number type meets each form twice.
            let setup = setup(suite, number, Form::VALUES[domain % 3], rules);
            in_suite!(reference_passes(&setup, salt, &mut problems));
        }
        problems[known..].iter_mut().for_each(|problem| *problem = format!("domain {domain}, {problem}"));
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

/// The listed classes that no case of a default run is in while a control fails on it.
fn untested_classes<S: Suite>(setup: &Setup) -> Vec<&'static str> {
    let listed = S::CLASSES.iter().enumerate().filter(|(_, class)| !class.needs.is_empty());
    let mut left = listed.fold(0, |bits, (bit, _)| bits | 1 << bit)
        & S::possible_classes(setup)
        & !(classes::TIME | classes::NORMAL | classes::NEAREST);
    for case in (0..60).flat_map(|salt| cases::<S>(setup, salt, 100)) {
        for control in S::controls(setup) {
            let verdict = S::judge(setup, &case, &(control.answer)(setup, &case));
            left &= !if verdict.faults.is_empty() { 0 } else { verdict.classes };
        }
        if left == 0 {
            break;
        }
    }
    S::CLASSES
        .iter()
        .enumerate()
        .filter(|(bit, _)| left >> bit & 1 == 1)
        .map(|(_, class)| class.name)
        .collect()
}

#[test]
fn every_class_that_a_suite_lists_is_met() {
    let untested = |suite| {
        let setup = setup(
            suite,
            NumberKind::F32,
            Form::Xywh,
            &[Rule::Winding(Winding::Any), Rule::Touching(Touch::Hit), Rule::Parts(Kind::CONVEX.into())],
        );
        Some((suite, in_suite!(untested_classes(&setup)))).filter(|(_, classes)| !classes.is_empty())
    };
    assert_eq!(suites().filter_map(untested).collect::<Vec<_>>(), []);
}

fn code(suite: &str, rules: &[Rule], case: &Value, answer: Value) -> &'static str {
    in_suite!(code_of(&setup(suite, NumberKind::F64, Form::Xywh, rules), case, &answer))
}

#[test]
fn a_wrong_yes_or_no_is_named_after_what_would_give_it() {
    let square = json!([[0, 0], [8, 0], [8, 8], [0, 8]]);
    let (wedge, closed_late) = (json!([[12, 6], [6, 12], [12, 12]]), json!([[12, 6], [12, 12], [6, 12]]));
    let rows = [
        ("overlap.circle-rect", json!({"a": [0, 0, 5], "b": [4, 4, 10, 10]}), true, "corner-taken-as-square"),
        (
            "overlap.capsule-capsule",
            json!({"a": [0, 0, 2, 0, 0.75], "b": [1, 1, 1, 3, 0.75]}),
            false,
            "radius-missed",
        ),
        ("overlap.obb-rect", json!({"a": [0, 0, 50, 1, 1.57], "b": [-1, 40, 2, 2]}), false, "turn-ignored"),
        ("overlap.polygon-polygon", json!({"a": square, "b": wedge}), true, "only-axes-of-a"),
        ("overlap.polygon-polygon", json!({"a": wedge, "b": square}), true, "only-axes-of-b"),
        ("overlap.polygon-polygon", json!({"a": square, "b": closed_late}), true, "closing-edge-skipped"),
        ("overlap.circle-polygon", json!({"a": [4, 4, 1], "b": square}), false, "containment-missed"),
        ("overlap.segment-polygon", json!({"a": [-1, 4, 9, 4], "b": square}), false, "cross-missed"),
        ("overlap.segment-segment", json!({"a": [0, 0, 1, 1], "b": [2, 2, 3, 3]}), true, "collinear-false"),
        ("overlap.circle-segment", json!({"a": [9, 1, 2], "b": [0, 0, 4, 0]}), true, "ends-ignored"),
        ("overlap.circle-circle", json!({"a": [0, 0, 1], "b": [2.001, 0, 1]}), true, "imprecise"),
        (
            "point.polygon",
            json!({"shape": [[0, 0], [4, 4], [8, 0], [4, 8]], "point": [3, 1]}),
            true,
            "dent-ignored",
        ),
        (
            "point.polygon",
            json!({"shape": [[0, 0], [8, 4], [0, 8]], "point": [2, 4]}),
            false,
            "level-with-vertex",
        ),
    ];
    for (suite, case, wrong, name) in rows {
        assert_eq!(
            [wrong, !wrong].map(|answer| code(suite, &[], &case, json!(answer))),
            [name, ""],
            "{case}"
        );
    }
}

#[test]
fn a_ray_is_judged_by_its_time_and_its_normal() {
    let case = json!({"from": [-10, 3], "by": [20, 0], "shape": [0, 0, 5]});
    let rows = [
        (json!({"t": 0.3, "normal": [-0.8, 0.6]}), ""),
        (json!({"t": 0.3, "normal": [-0.82, 0.58]}), ""),
        (json!({"t": 0.3, "normal": [-4, 3]}), "normal-not-unit"),
        (json!({"t": 0.3, "normal": [0.8, -0.6]}), "normal-reversed"),
        (json!({"t": 0.3, "normal": [-1, 0]}), "wrong-normal"),
        (json!({"t": 0.3, "normal": [0, 0]}), "wrong-normal"),
        (json!({"t": 0.7}), "far-side-hit"),
        (json!({"t": 0.5}), "wrong-time"),
        (json!({"t": 6}), "time-out-of-range"),
        (json!({"t": 1e308, "normal": [1e308, 1e308]}), "time-out-of-range"),
        (Value::Null, "tunnelling"),
    ];
    for (answer, name) in rows {
        assert_eq!(code("ray.circle", &[], &case, answer.clone()), name, "{answer}");
    }
}

#[test]
fn a_shallow_ray_may_land_a_rounding_past_the_end_of_a_segment() {
    let shape = [7.9634130338204585, 8.795815646747645, 3.4134130338204587, 4.245815646747645];
    let case = json!({"from": [-8, -6], "by": [11.5944639247255, 10.40834494849075], "shape": shape});
    assert_eq!(code("ray.segment", &[], &case, json!({"t": 0.9843847122143387})), "");
    assert_eq!(code("ray.segment", &[], &case, json!({"t": 0.98438471221})), "imprecise");
}

#[test]
fn a_margin_widens_a_time_and_a_normal_by_no_more_than_it_explains() {
    let case = json!({"from": [-10, 0], "by": [5, 0], "shape": [0, 0, 5]});
    let named = |answer| code("ray.circle", &[Rule::Margin(0.5)], &case, answer);
    assert_eq!([1.05, 1.25].map(|t| named(json!({"t": t}))), ["", "time-out-of-range"]);
    let deep = json!({"from": [-10, 0], "by": [10, 0], "shape": [0, 0, 5]});
    let turned = |sine: f64| {
        let answer = json!({"t": 0.5, "normal": [-(1.0 - sine * sine).sqrt(), sine]});
        code("ray.circle", &[Rule::Margin(0.05)], &deep, answer).is_empty()
    };
    assert_eq!([0.252, 0.262].map(turned), [true, false]);
}

#[test]
fn a_long_ray_at_a_circle_may_lose_what_its_squares_round_off() {
    // That is 8 ulps of 1,000² / 2, or about a billionth.
    let case = json!({"from": [-998, 0], "by": [1024, 0], "shape": [0, 0, 2]});
    let passes = |off: f64| code("ray.circle", &[], &case, json!({"t": (996.0 + off) / 1024.0})).is_empty();
    assert_eq!([5e-10, 1e-8].map(passes), [true, false]);
    // However small the circle, it is no more than 8 times 1,000 times the root of an ulp.
    let case = json!({"from": [-1000, 0], "by": [1024, 0], "shape": [0, 0, 1e-6]});
    let passes = |off: f64| code("ray.circle", &[], &case, json!({"t": (1000.0 - off) / 1024.0})).is_empty();
    assert_eq!([5e-5, 5e-4].map(passes), [true, false]);
}

#[test]
fn a_margin_does_not_grow_on_a_shallow_ray() {
    let case = json!({"from": [0, -1], "by": [20, 2], "shape": [0, 0, 100, 0]});
    let passes = |t: f64| code("ray.segment", &[Rule::Margin(0.1)], &case, json!({"t": t})).is_empty();
    assert_eq!([0.46, 0.42].map(passes), [true, false]);
}

#[test]
fn a_ray_that_starts_in_contact_hits_at_once() {
    let named = |x: i32, answer| {
        let case = json!({"from": [x, 0], "by": [2, 0], "shape": [0, 0, 5]});
        code("ray.circle", &[Rule::Inside(Touch::Hit)], &case, answer)
    };
    assert_eq!([-5, -4].map(|x| named(x, Value::Null)), ["resting-contact-missed", "inside-missed"]);
    assert_eq!([1e-17, 1e-3].map(|t| named(-4, json!({"t": t})).is_empty()), [true, false]);
}

#[test]
fn always_no_is_a_control_for_a_point_on_a_segment_only_if_touching_is_a_hit() {
    let controls = |touching| {
        let setup = setup("point.segment", NumberKind::F64, Form::Xywh, &[Rule::Touching(touching)]);
        Point::controls(&setup).len()
    };
    assert_eq!([Touch::Hit, Touch::Miss, Touch::Either].map(controls), [2, 1, 1]);
}

#[test]
fn the_normal_of_a_segment_faces_the_ray() {
    let named = |by: [f64; 2], normal: [f64; 2]| {
        let case = json!({"from": [1.0 - by[0] / 2.0, -by[1] / 2.0], "by": by, "shape": [1, -1, 1, 1]});
        code("ray.segment", &[], &case, json!({"t": 0.5, "normal": normal}))
    };
    assert_eq!([named([2.0, 0.0], [-1.0, 0.0]), named([-2.0, 1.0], [1.0, 0.0])], [""; 2]);
    assert_eq!([named([2.0, 0.0], [1.0, 0.0]), named([-2.0, 1.0], [-1.0, 0.0])], ["normal-reversed"; 2]);
    assert_eq!(named([0.03125, 1.0], [1.0, 0.0]), "", "a normal is allowed to be this rough");
}

#[test]
fn a_ray_that_only_grazes_a_corner_may_get_the_normal_of_either_face() {
    let named = |from: [i32; 2], answer| {
        code(
            "ray.polygon",
            &[],
            &json!({"from": from, "by": [2, 0], "shape": [[2, 0], [2, 2], [0, 0]]}),
            answer,
        )
    };
    assert_eq!(named([0, 2], json!({"t": 1, "normal": [-1, 0]})), "");
    assert_eq!(named([-1, 1], json!({"t": 1, "normal": [-1, 0]})), "wrong-normal");
}

#[test]
fn a_start_within_rounding_of_the_outline_is_asked_only_if_inside_is_declared() {
    let is_asked = |rules: &[Rule], from: [f64; 2]| {
        let setup = setup("ray.circle", NumberKind::F64, Form::Xywh, rules);
        let case = json!({"from": from, "by": [-6, -8], "shape": [0, 0, 5]});
        Ray::admits(&setup, &Case::read(&case, &setup).unwrap())
    };
    let rounded = [3.0, 4.0_f64.next_up()];
    assert!(is_asked(&[], [3.0, 4.0]) && is_asked(&[], [3.0, 4.001]) && !is_asked(&[], rounded));
    assert!(is_asked(&[Rule::Inside(Touch::Hit)], rounded));
}

#[test]
fn a_point_may_lose_digits_to_a_thin_box_or_triangle() {
    let obb = [58.899991175108866, 0.0, 6.0, 0.07543522003581402, 3.018739503121694];
    let in_obb = |y: f64| code("point.obb", &[], &json!({"shape": obb, "point": [53.0, y]}), json!(false));
    assert_eq!([in_obb(0.6524931713096578), in_obb(0.65249318)], ["", "imprecise"]);
    let [x, y] = [0.015983420155936456, 0.19069324097554835];
    let past = |by: f64| {
        let case = json!({"shape": [[0.0, 0.0], [x, y], [0.0, 0.125]], "point": [x, y + by]});
        code("point.polygon", &[], &case, json!(true))
    };
    assert_eq!([past(1.2e-15), past(1e-13)], ["", "imprecise"]);
}

#[test]
fn inside_says_what_a_ray_from_inside_gives() {
    let case = json!({"from": [0, 0], "by": [2, 0], "shape": [-1, -1, 2, 2]});
    let passing = |inside| {
        let answers = [json!({"t": 0}), json!({"t": 0.25}), json!({"t": 0.5}), Value::Null];
        answers.map(|answer| code("ray.rect", &[Rule::Inside(inside)], &case, answer).is_empty())
    };
    assert_eq!(passing(Touch::Hit), [true, false, false, false]);
    assert_eq!(passing(Touch::Exit), [false, false, true, false]);
    assert_eq!(passing(Touch::Miss), [false, false, false, true]);
    assert_eq!(passing(Touch::Either), [true, false, true, true]);
}

#[test]
fn a_push_must_end_the_overlap_by_the_shortest_way() {
    let case = json!({"a": [8, 1, 2], "b": [-5, -5, 12, 10]});
    let rows = [
        (json!([1, 0]), ""),
        (json!([-1, 0]), "push-reversed"),
        (json!([0.5, 0]), "push-leaves-overlap"),
        (json!([1, 2]), "push-not-shortest"),
        (json!([1e308, 1e308]), "push-not-shortest"),
    ];
    for (answer, name) in rows {
        assert_eq!(code("push.circle-rect", &[], &case, answer.clone()), name, "{answer}");
    }
}

#[test]
fn touching_binds_only_small_whole_numbers() {
    let passing = |touching, scale: f64| {
        let case = json!({"a": [0, 0, 2.0 * scale], "b": [3.0 * scale, 4.0 * scale, 3.0 * scale]});
        [true, false].map(|yes| {
            code("overlap.circle-circle", &[Rule::Touching(touching)], &case, json!(yes)).is_empty()
        })
    };
    assert_eq!(passing(Touch::Hit, 1.0), [true, false]);
    assert_eq!(passing(Touch::Miss, 1.0), [false, true]);
    assert_eq!(passing(Touch::Either, 1.0), [true, true]);
    assert_eq!(passing(Touch::Hit, 1001.0), [true, true]);
}

#[test]
fn a_shape_that_is_not_valid_is_named() {
    let rows = [
        ("circle", json!([0, 0, -1]), "the circle has a negative radius, -1"),
        ("circle", json!([0, 0]), "expected a circle, [cx, cy, r], found 2 numbers"),
        ("obb", json!([0, 0, 1, -2, 0]), "negative half size"),
        ("polygon", json!([[0, 0], [1, 0]]), "needs 3 to 64 vertices, and has 2"),
        ("polygon", (0..65).map(|x| json!([x, x * x])).collect(), "needs 3 to 64 vertices, and has 65"),
        ("polygon", json!([0, 0, 1, 0, 0, 1]), "a vertex: expected a list of 2"),
        (
            "polygon",
            json!([[0, 0], [1, 0], [0, 1], [0, 0]]),
            "repeats the vertex [0, 0]; it closes by itself",
        ),
        ("polygon", json!([[0, 0], [1, 1], [2, 2]]), "has no area"),
        ("polygon", json!([[0, 0], [4, 4], [8, 0], [4, 8]]), "is not convex: it turns inwards at [4, 4]"),
        ("compound", json!([]), "the compound needs 1 to 64 parts, and has 0"),
        ("compound", vec![json!({"circle": [0, 0, 1]}); 65].into(), "needs 1 to 64 parts, and has 65"),
        (
            "compound",
            vec![json!({"polygon": Value::from_iter((0..20).map(|x| json!([x, x * x])))}); 52].into(),
            "1024 vertices in all, and has 1040",
        ),
        (
            "compound",
            json!([{"rect": [0, 0, 1, 1]}, {"circle": [0, 0, -1]}]),
            "part 2 of the compound: the circle has a negative",
        ),
        (
            "compound",
            json!([{"chain": [[0, 0], [1, 1]]}]),
            "part 1 of the compound: expected an object with \"rect\"",
        ),
        ("chain", json!([[0, 0]]), "the chain needs 2 to 1024 vertices, and has 1"),
        ("chain", (0..1025).map(|x| json!([x, 0])).collect(), "needs 2 to 1024 vertices, and has 1025"),
        ("chain", json!([[0, 0], [1, 0], [1, 0]]), "has the vertex [1, 0] twice in a row"),
        ("polygon", json!([[0, 9], [-5, -7], [8, 3], [-8, 3], [5, -7]]), "crosses itself"),
    ];
    for (kind, shape, message) in rows {
        let setup = setup(&format!("ray.{kind}"), NumberKind::F32, Form::Xywh, &[Rule::Concave(false)]);
        let error =
            super::RayCase::read(&json!({"from": [0, 0], "by": [1, 0], "shape": shape}), &setup).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
