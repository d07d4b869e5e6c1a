//! The codes that stays and queries get.

use serde_json::{Value, json};

use super::code_of;
use crate::contract::{Contract, Events, Rule, Stay, Touch, ZeroSize};
use crate::exact::NumberKind;
use crate::model::Case;
use crate::setup::{Capability, Setup};
use crate::shape::{Form, Format};
use crate::suite::Suite;
use crate::suite::contacts::Contacts;
use crate::suite::pairs::Pairs;
use crate::text::json::ToJson;
use crate::text::named::Named;

fn setup(suite: &str, rules: &[Rule]) -> Setup {
    let contract = rules.iter().cloned().fold(Contract::open(), Contract::with);
    let format = Format { number: NumberKind::F64, form: Form::Xywh };
    Setup::new(format, Capability::VALUES, contract.terms(suite).unwrap())
}

fn add(id: u64, x: i32, y: i32) -> Value {
    json!({"op": "add", "id": id, "rect": [x, y, 4, 4]})
}

/// Two bodies meet in step 0 and part in step 2. Each step's events are letters: `+`, `-`, `s` for a stay of the two,
/// and `o` for one of a body with itself.
fn stays(rules: &[Rule], events: [&str; 4]) -> &'static str {
    let away = json!({"op": "move", "id": 2, "rect": [9, 9, 4, 4]});
    let steps = [vec![add(1, 0, 0), add(2, 2, 2)], vec![], vec![away], vec![]];
    let case = json!({"steps": steps.map(|ops| json!({"dt": 0.25, "ops": ops})), "stay": true});
    let event = |letter| match letter {
        '+' => json!(["enter", 1, 2]),
        '-' => json!(["exit", 1, 2]),
        's' => json!(["stay", 2, 1]),
        _ => json!(["stay", 1, 1]),
    };
    let answer = json!(events.map(|step| step.chars().map(event).collect::<Vec<_>>()));
    let rules = [&[Rule::Events(Events::Pair)], rules].concat();
    code_of::<Contacts>(&setup("contacts", &rules), &case, &answer)
}

#[test]
fn a_contact_gets_one_stay_a_step_between_its_enter_and_its_exit() {
    let rows = [
        (["+", "s", "-", ""], ""),
        (["+", "", "-", ""], "stay-missed"),
        (["+", "ss", "-", ""], "stay-repeated"),
        (["+", "so", "-", ""], "false-stay"),
        (["+", "s", "s-", ""], "false-stay"),
        (["+", "s", "-", "s"], "false-stay"),
    ];
    for (events, name) in rows {
        assert_eq!(stays(&[Rule::Stay(Stay::AfterEnter)], events), name, "{events:?}");
    }
}

#[test]
fn the_step_of_the_enter_has_a_stay_by_convention() {
    let named = |rules: &[Rule]| ["+", "+s"].map(|first| stays(rules, [first, "s", "-", ""]));
    assert_eq!(named(&[Rule::Stay(Stay::AfterEnter)]), ["", "false-stay"]);
    assert_eq!(named(&[Rule::Stay(Stay::WithEnter)]), ["stay-missed", ""]);
    for stay in [Stay::AfterEnter, Stay::WithEnter] {
        assert_eq!(named(&[Rule::Stay(stay), Rule::Latency(1)]), ["", ""]);
    }
}

/// The codes of a query that finds body 1 never, once and twice.
fn queries(rules: &[Rule], ops: &[Value]) -> [&'static str; 3] {
    let case = json!({"steps": [{"dt": 0.25, "ops": ops, "queries": [[0, 0, 4, 4]]}]});
    let answer = |times| json!([{"pairs": [], "found": [vec![1; times]]}]);
    [0, 1, 2].map(|times| code_of::<Pairs>(&setup("pairs", rules), &case, &answer(times)))
}

#[test]
fn a_query_finds_each_enabled_body_that_overlaps_it() {
    let then = |op: Value| vec![add(1, 2, 2), op];
    let filter = |layer: u64, mask: u64| then(json!({"op": "filter", "id": 1, "layer": layer, "mask": mask}));
    let [must, must_not, may] = [["query-missed", ""], ["", "query-false"], ["", ""]];
    let rows = [
        (vec![add(1, 2, 2)], must, must),
        (vec![add(1, 5, 2)], must_not, may),
        (vec![add(1, 4, 2)], may, may),
        (filter(1, 2), may, may),
        (then(json!({"op": "disable", "id": 1})), must_not, may),
        (then(json!({"op": "remove", "id": 1})), must_not, must_not),
    ];
    for (ops, plain, with_extra) in rows {
        assert_eq!(queries(&[], &ops)[..2], plain, "{ops:?}");
        assert_eq!(queries(&[Rule::Extra(true)], &ops)[..2], with_extra, "{ops:?}");
    }
    assert_eq!(queries(&[], &[add(1, 2, 2)])[2], "query-duplicate");
}

#[test]
fn the_sound_world_pairs_and_finds_no_flat_body_where_those_meet_nothing() {
    let flat = |id: u64| json!({"op": "add", "id": id, "rect": [1, 1, 2, 0]});
    let ops = [flat(1), add(2, 0, 0), flat(3), add(4, 2, 2)];
    let case = json!({"steps": [{"ops": ops, "queries": [[0, 0, 4, 4]]}]});
    let setup = setup("pairs", &[Rule::ZeroSize(ZeroSize::Never), Rule::Touching(Touch::Hit)]);
    let answer = Pairs::reference(&setup, &Case::read(&case, &setup).unwrap()).unwrap();
    assert_eq!(answer.to_json(), r#"[{"pairs":[[2,4]],"found":[[2,4]]}]"#);
}

/// The code of an answer to a ray along y = 2, from x = -8 to 8.
fn ray(ops: &[Value], first: Value) -> &'static str {
    let case = json!({"steps": [{"ops": ops, "rays": [{"from": [-8, 2], "by": [16, 0]}]}]});
    code_of::<Pairs>(&setup("pairs", &[]), &case, &json!([{"pairs": [], "first": [first]}]))
}

#[test]
fn a_ray_meets_the_nearest_enabled_body() {
    let (ops, hit) =
        ([add(1, 4, 0), add(2, -4, 0), add(3, 0, 9)], |id: u64, t: f64| json!({"id": id, "t": t}));
    let rows = [
        (hit(2, 0.25), ""),
        (hit(1, 0.75), "ray-not-nearest"),
        (hit(2, 0.5), "ray-wrong-time"),
        (hit(3, 0.5), "ray-false"),
        (hit(7, 0.25), "ray-false"),
        (json!(null), "ray-missed"),
    ];
    for (first, name) in rows {
        assert_eq!(ray(&ops, first.clone()), name, "{first}");
    }
    let disabled = [&ops[..], &[json!({"op": "disable", "id": 2})]].concat();
    assert_eq!([hit(1, 0.75), hit(2, 0.25)].map(|first| ray(&disabled, first)), ["", "ray-false"]);
    let (tied, around) = ([add(1, 0, 2), add(2, 0, -2)], [add(1, -10, 0)]);
    assert_eq!([1, 2].map(|id| ray(&tied, hit(id, 0.5))), [""; 2]);
    assert_eq!([json!(null), hit(1, 0.0), hit(1, 0.125)].map(|first| ray(&around, first)), [""; 3]);
}
