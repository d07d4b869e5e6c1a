//! Files that version 1 wrote, which every later version must still read.

use serde_json::{Value, json};

use crate::project::{Project, SUITES, list};

const CONTRACT: &str = include_str!("../fixtures/v1/contract.toml");
const TRACE: &str = include_str!("../fixtures/v1/trace.jsonl");
const CASES: &str = include_str!("../fixtures/v1/cases.jsonl");
const ACCEPTED: &str = include_str!("../fixtures/v1/accepted.json");
const TRANSCRIPT: &str = include_str!("../fixtures/v1/transcript.txt");

/// Whether `new` says all that `old` did. Objects may gain fields, and lists of names may grow.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| extends(new, old)))
        }
        (Value::Array(new), Value::Array(old)) if !old.is_empty() && old.iter().all(Value::is_string) => {
            old.iter().all(|name| new.contains(name))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old || new.as_f64().is_some_and(|new| Some(new) == old.as_f64()),
    }
}

fn transcript(side: &str) -> impl Iterator<Item = &str> {
    TRANSCRIPT.lines().filter_map(move |line| line.strip_prefix(side))
}

#[test]
fn every_key_of_the_contract_is_read_with_its_value() {
    let project = Project::with("v1.toml", CONTRACT);
    let hello = project.run_on("serve --contract v1.toml", transcript("> ").next().unwrap()).exits(0).json();
    let mut table = &hello["contract"];
    for line in
        CONTRACT.lines().skip(2).take_while(|line| *line != "[[known]]").filter(|line| !line.is_empty())
    {
        match line.split_once(" = ") {
            Some((key, value)) => {
                assert_eq!(table[key], serde_json::from_str::<Value>(value).unwrap(), "{line}")
            }
            None => table = &hello["contract"][line.trim_matches(['[', ']'])],
        }
    }
    project.run("check --contract v1.toml --cases 60 -- hitproof serve --contract v1.toml").exits(0);
    let faulty = "puppet follows=v1.toml misses-containment";
    project
        .run(&format!("check --contract v1.toml --cases 300 -- {faulty}"))
        .exits(0)
        .says("containment-missed: upstream");
}

#[test]
fn the_accepted_file_passes_its_fault_with_its_reason_and_no_other() {
    let project = Project::with("hitproof.accepted.json", ACCEPTED);
    let check = |roles: &str| project.run(&format!("check --cases 2000 --format json -- puppet {roles}"));
    let known = &check("misses-containment").exits(0).suite("overlap")["known"][0];
    assert_eq!((&known["code"], &known["reason"]), (&json!("containment-missed"), &json!("upstream")));
    assert_eq!(check("misses-containment raises").exits(1).codes(), ["crash"]);
}

#[test]
fn the_trace_has_its_one_fault() {
    let outcome = Project::new().run_on("trace - --format json", TRACE).exits(1);
    assert_eq!(outcome.suite("contacts")["cases"], 8);
    assert_eq!(outcome.codes(), ["stale-contact-after-removal"]);
    assert_eq!(outcome.findings()[0]["line"], 9);
}

#[test]
fn a_trace_may_use_the_words_of_play_for_things_of_its_own() {
    let values = [
        json!(null),
        json!(1),
        json!(2.5),
        json!("red"),
        json!([]),
        json!([3, 4, 5]),
        json!(["a", "b", "c", "d"]),
        json!([9, 9, -1, -1]),
        json!({ "w": 3 }),
        json!([{ "id": 3, "kind": "wall" }]),
        json!([{ "rect": "large" }]),
        json!([{ "rect": [0, 0, 1, 1] }, 7]),
    ];
    for value in values {
        let words = ["player", "pickup", "one_way", "keys", "solids", "bounds", "over", "rounds", "sounds"];
        let own = Value::from_iter(words.map(|word| (word, value.clone())));
        // On a body, `"solids":1` is a slip for `solid`.
        let of_body = || words.iter().filter(|word| **word != "solids" || value != 1);
        let extend = |body: &mut Value| of_body().for_each(|word| body[word] = value.clone());
        let mut text = String::new();
        for mut line in TRACE.lines().map(|line| line.parse::<Value>().unwrap()) {
            for list in ["bodies", "ops"] {
                line.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().for_each(extend);
            }
            words.iter().for_each(|word| line[word] = value.clone());
            text += &format!("{line}\n{own}\n");
        }
        let outcome = Project::new().run_on("trace - --format json", text).exits(1);
        assert_eq!(list(&outcome.json()["suites"]).len(), 1, "{value}: {outcome}");
        assert_eq!(outcome.suite("contacts")["cases"], 8, "{value}");
        assert_eq!(outcome.codes(), ["stale-contact-after-removal"], "{value}");
    }
}

#[test]
fn the_saved_cases_fail_with_their_codes_and_pass_once_mended() {
    let mut suites = Vec::new();
    for line in CASES.lines() {
        let saved: Value = serde_json::from_str(line).unwrap();
        let (faulty, mended) = match saved["code"].as_str().unwrap() {
            "touching-inconsistent" => ("touches-on-one-side", "follows=closed"),
            "touching-mismatch" => ("follows=closed", "follows=open"),
            _ => ("blind", "follows=open"),
        };
        let replay = |roles| {
            Project::new().run_on(&format!("replay - --format json -- puppet all-suites {roles}"), line)
        };
        let findings = replay(faulty).exits(1).findings();
        assert_eq!((&findings[0]["code"], &findings[0]["case"]), (&saved["code"], &saved["case"]));
        replay(mended).exits(0);
        suites.push(saved["suite"].clone());
    }
    assert!(SUITES.iter().all(|suite| suites.contains(&json!(suite))));
}

#[test]
fn the_oracle_answers_the_transcript_as_it_did() {
    let requests: String = transcript("> ").map(|line| format!("{line}\n")).collect();
    let replies = Project::new().run_on("serve --number i32 --form xywh", requests).exits(0).out;
    assert_eq!(replies.lines().count(), transcript("< ").count());
    for (new, old) in replies.lines().zip(transcript("< ")) {
        assert!(extends(&new.parse().unwrap(), &old.parse().unwrap()), "{new}\nwas\n{old}");
    }
}

#[test]
fn the_checker_sends_the_cases_of_the_transcript_as_it_did() {
    let [hello, requests @ ..] =
        &transcript("> ").map(|line| line.parse().unwrap()).collect::<Vec<Value>>()[..]
    else {
        panic!("the transcript is empty")
    };
    let old_hello = transcript("< ").next().unwrap();
    for request in requests {
        for case in list(&request["cases"]) {
            let project = Project::new();
            let saved = json!({ "version": 1, "suite": request["op"], "number": "i32", "form": "xywh", "case": case });
            project
                .run_on(&format!("replay - -- puppet recorded hello={old_hello}"), saved.to_string())
                .exits(0);
            let sent: Vec<Value> =
                project.read(crate::puppet::REQUESTS).lines().map(|line| line.parse().unwrap()).collect();
            assert!(extends(&sent[0], hello), "{}", sent[0]);
            assert_eq!(sent[1], json!({ "seq": 1, "op": request["op"], "cases": [case] }));
        }
    }
}
