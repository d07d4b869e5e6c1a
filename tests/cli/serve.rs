//! `serve`: the oracle as an adapter.

use serde_json::{Value, json};

use crate::project::{Project, run};

fn replies(options: &str, requests: &str) -> Vec<Value> {
    let outcome = Project::new().run_on(&format!("serve {options}"), requests).exits(0);
    outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn answer(options: &str, op: &str, case: Value) -> Value {
    replies(options, &json!({ "seq": 1, "op": op, "cases": [case] }).to_string())[0]["answers"][0].clone()
}

fn overlap(options: &str, a: Value, b: Value) -> Value {
    answer(options, "overlap", json!({ "a": a, "b": b }))
}

#[test]
fn the_same_boxes_get_the_same_answers_in_every_number_and_form() {
    for (form, [a, touching, inside]) in [
        ("corners", [[2, 2, 6, 6], [6, 2, 8, 4], [3, 3, 5, 5]]),
        ("xywh", [[2, 2, 4, 4], [6, 2, 2, 2], [3, 3, 2, 2]]),
        ("center", [[4, 4, 2, 2], [7, 3, 1, 1], [4, 4, 1, 1]]),
    ] {
        let cases = json!([{ "a": a, "b": touching }, { "a": a, "b": inside }]);
        let request = json!({ "seq": 1, "op": "overlap", "cases": cases }).to_string();
        for number in ["i32", "i64", "f32", "f64"] {
            for (contract, touches) in [("open", false), ("closed", true)] {
                let options = format!("--number {number} --form {form} --contract {contract}");
                assert_eq!(replies(&options, &request), [json!({ "seq": 1, "answers": [touches, true] })]);
            }
        }
    }
}

#[test]
fn sums_that_round_or_overflow_are_exact() {
    let (least, most) = (5e-324, f64::MAX);
    assert_eq!(overlap("--form xywh", json!([1, 0, least, 1]), json!([1, 0, 1, 1])), true);
    assert_eq!(overlap("--form xywh", json!([0.1, 0, 0.2, 1]), json!([0.3, 0, 1, 1])), true);
    assert_eq!(
        overlap("--form xywh --contract closed", json!([0.1, 0, 0.2, 1]), json!([0.1 + 0.2, 0, 1, 1])),
        false
    );
    assert_eq!(overlap("--form center", json!([-most, 0, most, 1]), json!([most, 0, most, 1])), false);
    assert_eq!(overlap("--form center", json!([-most, 0, most, 1]), json!([0, 0, least, 1])), true);
    let (wide, edge) = ("--number i64 --form xywh", i64::MAX);
    assert_eq!(overlap(wide, json!([edge - 2, 0, 1, 1]), json!([edge - 1, 0, edge, 1])), false);
    assert_eq!(overlap(wide, json!([edge - 2, 0, 2, 1]), json!([edge - 1, 0, edge, 1])), true);
}

#[test]
fn a_sweep_finds_the_thinnest_wall_at_the_highest_speed() {
    let case = json!({ "a": [-2f64.powi(1023), 0, -2f64.powi(1021), 1], "da": [2f64.powi(1023), 0], "b": [0, 0, 5e-324, 1] });
    let impact = answer("", "sweep", case);
    assert_eq!((impact["t"].as_f64(), impact["normal"][0].as_f64()), (Some(0.25), Some(-1.0)));
}

#[test]
fn a_bad_request_gets_an_error_and_the_next_an_answer() {
    let deep = "[".repeat(10_000);
    let bad = [
        ("{\"seq\":1,", "not valid JSON"),
        (r#"{"seq":1,"op":"circles","cases":[]}"#, "circles"),
        (r#"{"seq":1,"op":"overlap"}"#, "cases"),
        (r#"{"seq":1,"op":"overlap","cases":[{"a":[0,0,1],"b":[0,0,1,1]}]}"#, "list of 4"),
        (r#"{"seq":1,"op":"overlap","cases":[{"a":[0,0,1,0.5],"b":[0,0,1,1]}]}"#, "0.5"),
        (r#"{"seq":1,"op":"overlap","cases":[{"a":[0,0,1,3000000000],"b":[0,0,1,1]}]}"#, "3000000000"),
        (r#"{"seq":1,"op":"contacts","cases":[{"steps":[{"dt":1,"ops":[{"op":"remove","id":47}]}]}]}"#, "47"),
        (&deep, "127 levels"),
    ];
    let requests: String = bad.iter().map(|(request, _)| format!("{request}\r\n\n")).collect();
    let replies = replies("--number i32", &(requests + r#"{"seq":9,"op":"hello","protocol":1}"#));
    for (reply, (_, cause)) in replies.iter().zip(bad) {
        let error = reply.get("error").unwrap_or(&reply["answers"][0]["error"]);
        assert!(error.as_str().is_some_and(|error| error.contains(cause)), "{cause}: {reply}");
    }
    assert_eq!((&replies[bad.len()]["seq"], &replies[bad.len()]["protocol"]), (&json!(9), &json!(1)));
}

#[test]
fn a_fault_from_the_zoo_is_served_and_found() {
    let specimen =
        hitproof::zoo::all().find(|it| it.name().starts_with("overlap") && it.code().is_some()).unwrap();
    run("serve --list").exits(0).says(specimen.name());
    let outcome =
        run(&format!("check --format json --cases 5000 -- hitproof serve --fault {}", specimen.name()));
    assert!(outcome.exits(1).codes().iter().any(|code| specimen.code() == Some(code)));
    run(&format!("serve --fault {}x", specimen.name())).is_refused(&["did you mean", specimen.name()]);
}

#[test]
fn whatever_can_be_claimed_can_be_required() {
    let hello = crate::project::Project::new()
        .run_on("serve", "{\"seq\":0,\"op\":\"hello\",\"protocol\":1}\n")
        .json();
    let names = crate::project::list(&hello["can"])
        .iter()
        .map(|name| format!("--require {} ", name.as_str().unwrap()));
    let required: String = names.collect();
    let suites = "--suite sweep.rect-rect --suite point.polygon --suite tiles --suite pairs --suite contacts";
    let report = |adapter: &str| {
        crate::project::run(&format!("check --format json --cases 400 {suites} {required} -- {adapter}"))
            .json()
    };
    assert_eq!(report("hitproof serve")["unmet"], serde_json::json!([]));
    let unmet = report("puppet all-suites")["unmet"].to_string();
    assert!(["slopes", "one-way", "layers"].iter().all(|name| unmet.contains(name)), "{unmet}");
}
