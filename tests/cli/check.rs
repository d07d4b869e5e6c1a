//! `check` and its options.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::project::{Project, SUITES, list, run};
use crate::puppet::REQUESTS;

#[test]
fn the_json_report_of_a_fault() {
    let outcome = run("check --format json -- puppet misses-containment").exits(1);
    let (report, suite) = (outcome.json(), outcome.suite("overlap"));
    assert_eq!((&report["version"], &report["verdict"]), (&json!(1), &json!("fail")));
    assert_eq!((&suite["cases"], &suite["conventions"]), (&json!(70_000), &json!({ "touching": "miss" })));
    assert_eq!(suite["untested"], json!(["zero-size", "negative-size"]));
    assert_eq!(outcome.codes(), ["containment-missed"]);
    let finding = &suite["findings"][0];
    assert_eq!(finding["case"], json!({ "a": [0, 0, 3, 3], "b": [1, 1, 1, 1] }));
    assert_eq!((&finding["got"], &finding["want"]), (&json!(false), &json!(true)));
    assert_eq!((outcome.out.lines().count(), outcome.err.as_str()), (1, ""));
}

#[test]
fn an_inconsistency_has_its_contrast() {
    let outcome = run("check --format json --cases 500 -- puppet touches-on-one-side").exits(1);
    let finding = outcome.finding("touching-inconsistent");
    assert!(finding["contrast"]["a"].is_array() && finding["contrast"] != finding["case"], "{finding}");
}

#[test]
fn the_oracle_passes_in_every_number_and_form() {
    for (number, form) in [("i32", "corners"), ("i64", "center"), ("f32", "xywh"), ("f64", "center")] {
        let serve = format!("hitproof serve --contract closed --number {number} --form {form}");
        let report = run(&format!("check --format json --cases 40 -- {serve}")).exits(0).json();
        let names: Vec<_> =
            list(&report["suites"]).iter().map(|suite| suite["suite"].as_str().unwrap()).collect();
        assert!(SUITES.iter().all(|suite| names.contains(suite)), "{names:?}");
        assert_eq!(report["verdict"], "pass");
    }
}

#[test]
fn suites_are_chosen_and_those_not_offered_are_untested() {
    let outcome = run("check --format json --cases 50 --suite overlap -- puppet suites=point,overlap");
    assert_eq!(list(&outcome.exits(0).json()["suites"]).len(), 1);
    let report = run("check --format json --cases 50 -- puppet suites=point,overlap").exits(0).json();
    assert!(list(&report["untested"]).contains(&json!("sweep")));
    run("check --suite sweep -- puppet suites=overlap").is_refused(&["no suite to run", "overlap", "sweep"]);
}

#[test]
fn what_is_required_must_have_been_tested() {
    let check = |required: &str, roles: &str| {
        run(&format!("check --format json --cases 100 --require {required} -- puppet suites=pairs {roles}"))
    };
    assert_eq!(check("layers", "").exits(1).json()["unmet"], json!(["layers"]));
    assert_eq!(check("sweep", "").exits(1).json()["unmet"], json!(["sweep"]));
    check("layers", "can=layers").exits(0);
    check("layrs", "").is_refused(&["--require", "did you mean `layers`"]);
}

#[test]
fn a_time_budget_ends_a_run_that_has_more_cases() {
    let outcome = run("check --format json --time 0.2 --cases 1000000000000 -- puppet sound").exits(0);
    assert!(outcome.suite("overlap")["cases"].as_u64() > Some(0));
}

#[test]
fn the_report_is_the_same_for_any_number_of_jobs() {
    let check = |options: &str| {
        let roles = "suites=overlap,sweep blind=sweep misses-containment touches-on-one-side raises";
        run(&format!("check --cases 4000 {options} -- puppet {roles}")).exits(1).out
    };
    assert_eq!(check("--jobs 2"), check(""));
    let scripts =
        |jobs| run(&format!("check --cases 250 --jobs {jobs} -- puppet suites=contacts blind")).exits(1).out;
    assert_eq!(scripts(2), scripts(1));
}

/// The codes that a run finds, how many cases it counts, and all that it asks.
fn asked(options: &str, roles: &str) -> (BTreeSet<String>, u64, BTreeSet<String>) {
    let project = Project::new();
    let outcome =
        project.run(&format!("check --format json --cases 2500 {options} -- puppet recorded {roles}"));
    let requests = project.read(REQUESTS);
    let requests = requests
        .lines()
        .filter(|line| !line.contains("hello"))
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let cases =
        requests.flat_map(|request| list(&request["cases"]).iter().map(Value::to_string).collect::<Vec<_>>());
    (
        outcome.codes().into_iter().collect(),
        outcome.suite("overlap")["cases"].as_u64().unwrap(),
        cases.collect(),
    )
}

#[test]
fn shards_together_ask_the_cases_of_the_whole_run() {
    let (_, count, cases) = asked("", "");
    let shards = [1, 2, 3].map(|shard| asked(&format!("--shard {shard}/3"), ""));
    assert_eq!(shards.iter().map(|shard| shard.1).sum::<u64>(), count);
    assert_eq!(shards.into_iter().flat_map(|shard| shard.2).collect::<BTreeSet<_>>(), cases);
}

#[test]
fn shards_together_find_what_the_whole_run_finds() {
    let roles = "misses-containment touches-on-one-side raises";
    let whole = asked("", roles).0;
    assert_eq!(whole.len(), 3);
    let shards = [1, 2, 3].into_iter().flat_map(|shard| asked(&format!("--shard {shard}/3"), roles).0);
    assert_eq!(shards.collect::<BTreeSet<_>>(), whole);
}

#[test]
fn a_seed_fixes_the_cases() {
    assert_eq!(asked("--seed 7", ""), asked("--seed 7", ""));
    assert_ne!(asked("--seed 7", "").2, asked("--seed 8", "").2);
}

#[test]
fn a_bad_option_is_refused_by_name() {
    for option in [
        "--cases 0",
        "--seed -1",
        "--time 0",
        "--timeout nan",
        "--jobs 0",
        "--shard 0/2",
        "--shard 3/2",
        "--suite x",
    ] {
        run(&format!("check {option} -- puppet sound")).is_refused(&[option.split(' ').next().unwrap()]);
    }
    run("check").is_refused(&["COMMAND"]);
}
