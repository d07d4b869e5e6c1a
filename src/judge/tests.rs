//! The same case gets the same verdict, however its shapes are written.

use serde_json::{Value, json};

use super::moves::free::{boxes_along, inner_box};
use crate::contract::{Contract, Rule, Touch};
use crate::exact::NumberKind;
use crate::generate::Random;
use crate::model::Case;
use crate::setup::Setup;
use crate::shape::{Bounds, Form, Format, Outline};
use crate::suite::{self, AnyCase};

const TILE: f64 = 16.0;
const KINDS: [&str; 4] = ["rect", "polygon", "obb", "tiles"];

fn written(kind: &str, &Bounds { low: [x0, y0], high: [x1, y1] }: &Bounds) -> Value {
    match kind {
        "rect" => json!([x0, y0, x1, y1]),
        "polygon" => json!([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]),
        "obb" => json!([x0.midpoint(x1), y0.midpoint(y1), (x1 - x0) / 2.0, (y1 - y0) / 2.0, 0]),
        _ => {
            let row = |row: i32| -> String {
                let is_solid = |column: i32| {
                    (x0..x1).contains(&(f64::from(column) * TILE))
                        && (y0..y1).contains(&(f64::from(row) * TILE))
                };
                (0..6).map(|column| if is_solid(column) { '#' } else { '.' }).collect()
            };
            json!({"tile": TILE, "rows": (0..6).map(row).collect::<Vec<_>>()})
        }
    }
}

fn setup(suite: &str, rules: &[Rule]) -> Setup {
    // As in a run where the subject shows no habit about touching.
    let contract = Contract::new().with(Rule::Touching(Touch::Either));
    let contract = rules.iter().cloned().fold(contract, Contract::with);
    Setup::new(Format { number: NumberKind::F64, form: Form::Corners }, &[], contract.terms(suite).unwrap())
}

fn passes(suite: &str, rules: &[Rule], case: &Value, answer: &Value) -> bool {
    let setup = setup(suite, rules);
    let mut batch = suite::of(setup.terms.suite).batch();
    batch.push_case(&AnyCase::read(case, &setup).unwrap());
    batch.read_answer(&answer.to_string()).unwrap();
    batch.judge(&setup, 0).unwrap().faults.is_empty()
}

/// Each suite that can be asked this query about the boxes, with the case as it spells it.
fn spellings(query: &str, a: &Bounds, by: [f64; 2], b: &Bounds) -> Vec<(String, Value)> {
    let mut all = Vec::from_iter(
        (query == "point").then(|| ("point".into(), json!({"rect": written("rect", b), "point": a.low}))),
    );
    for of_b in KINDS {
        let b = written(of_b, b);
        match query {
            "point" => all.push((format!("point.{of_b}"), json!({"shape": b, "point": a.low}))),
            "ray" => all.push((format!("ray.{of_b}"), json!({"from": a.low, "by": by, "shape": b}))),
            _ if of_b == "tiles" && query != "overlap" => {}
            _ => {
                let of_a = &KINDS[..if of_b == "tiles" { 1 } else { 3 }];
                let case = |of_a| json!({"a": written(of_a, a), "da": by, "b": b});
                all.extend(of_a.iter().map(|of_a| (format!("{query}.{of_a}-{of_b}"), case(of_a))));
            }
        }
    }
    all
}

/// The right answer, or one with a mistake.
fn answer(random: &mut Random<'_>, query: &str, right: Value) -> Value {
    let off = random.pick(&[0.0, 0.0, 1e-3, -1e-3, 0.013, -0.013, 0.3, -0.3]);
    let number = |value: &Value| value.as_f64().unwrap_or(0.5);
    match query {
        "point" | "overlap" => json!(random.one_in(2)),
        _ if random.one_in(6) => Value::Null,
        "push" => json!([number(&right[0]) + 40.0 * off, number(&right[1])]),
        _ => {
            let (x, y) = (number(&right["normal"][0]), number(&right["normal"][1]));
            let normal = random.pick(&[[x, y], [x, y], [-x, -y], [y, x], [16.0 * x, 16.0 * y]]);
            json!({"t": number(&right["t"]) + off, "normal": normal})
        }
    }
}

#[test]
fn a_rectangle_a_polygon_an_obb_and_a_map_get_the_same_verdict() {
    let mut verdicts = [0; 2];
    for index in 0..1500 {
        let random = &mut Random::new(20, index);
        let query = random.pick(&["point", "overlap", "push", "sweep", "ray"]);
        let mut pair = |low, high, unit: f64| [(); 2].map(|()| random.whole(low, high) * unit);
        let b = Bounds::new(pair(1, 2, TILE), pair(1, 2, TILE));
        // No edge of a lies on a line of the map, and no ray runs through a corner.
        let a = Bounds::new(pair(0, 64, 1.0), pair(4, 24, 1.0)).moved([19.0 / 64.0, 45.0 / 64.0]);
        let by = pair(-24, 24, 2.0).map(|part| part + 1.0);
        let rules = [Rule::Margin(random.pick(&[0.0, 0.5]))];
        let all = spellings(query, &a, by, &b);
        let setup = setup(&all[0].0, &rules);
        let right =
            suite::of(setup.terms.suite).reference(&setup, &AnyCase::read(&all[0].1, &setup).unwrap());
        let answer =
            answer(random, query, crate::text::json::ToJson::to_json(&right.unwrap()).parse().unwrap());
        let each: Vec<bool> = all.iter().map(|(suite, case)| passes(suite, &rules, case, &answer)).collect();
        assert!(each.iter().all(|&it| it == each[0]), "{rules:?} {answer} {each:?} {all:#?}");
        verdicts[usize::from(each[0])] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn a_normal_that_is_reversed_at_a_resting_contact_fails_for_every_kind() {
    let (a, b) = (Bounds::new([20.0, 8.0], [8.0; 2]), Bounds::new([16.0; 2], [32.0; 2]));
    let mut all = spellings("sweep", &a, [1.0, 4.0], &b);
    all.extend(spellings("ray", &Bounds::new([20.0, 16.0], [0.0; 2]), [1.0, 4.0], &b));
    all.push(("sweep.circle-circle".into(), json!({"a": [0, 0, 2], "da": [1, 4], "b": [0, 5, 3]})));
    for (suite, case) in all {
        let with = |y: f64| passes(&suite, &[], &case, &json!({"t": 0, "normal": [0, y]}));
        assert_eq!([-1.0, 0.0, 1.0].map(with), [true, true, false], "{suite}");
    }
}

#[test]
fn the_box_that_stands_for_a_moving_shape_lies_within_it() {
    let inner = |points: &[[f64; 2]], radius| {
        let Bounds { low, high } = inner_box(&Outline::new(points.iter().copied(), radius));
        [low, high]
    };
    let diamond = [[6.0, 20.0], [10.0, 18.0], [14.0, 20.0], [10.0, 22.0]];
    assert_eq!(inner(&diamond, 0.0), [[8.0, 19.0], [12.0, 21.0]]);
    let square = [[2.0, 4.0], [6.0, 4.0], [6.0, 8.0], [2.0, 8.0]];
    assert_eq!(inner(&square, 0.0), [square[0], square[2]]);
    assert_eq!(inner(&[[5.0, 3.0]], 10.0), [[-2.0, -4.0], [12.0, 10.0]]);
    assert_eq!(inner(&[[0.0, 0.0], [8.0, 0.0]], 10.0), [[-7.0, -7.0], [15.0, 7.0]]);
    assert_eq!(inner(&[[0.0, 0.0], [8.0, 8.0]], 10.0), [[-3.0, -3.0], [11.0, 11.0]]);
}

#[test]
fn boxes_line_an_edge_as_far_as_it_is_in_reach_with_no_room_for_the_body_between_them() {
    let (edge, reach) =
        (Outline::new([[-100.0, -80.0], [300.0, 220.0]], 0.0), Bounds::new([0.0, -50.0], [100.0, 200.0]));
    let boxes = boxes_along(&edge, [20.0, 32.0], &reach);
    assert_eq!([boxes[0].low, boxes[boxes.len() - 1].high], [[0.0, -5.0], [100.0, 70.0]]);
    for pair in boxes.windows(2) {
        let [x, y] = [0, 1].map(|axis| pair[1].low[axis] - pair[0].high[axis]);
        assert!((5.0..=10.0).contains(&x.hypot(y)) && (y - 0.75 * x).abs() < 1e-9, "{pair:?}");
    }
    assert!(boxes_along(&edge, [20.0, 32.0], &reach.moved([0.0, 500.0])).is_empty());
}
