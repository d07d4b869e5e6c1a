//! `--save` and `replay`.

use serde_json::{Value, json};

use crate::project::{Project, SUITES, encodings, list, run};
use crate::puppet::REQUESTS;

pub const CASE: &str = concat!(
    r#"{"version":1,"suite":"overlap","code":"containment-missed","number":"i32","form":"xywh","#,
    r#""conventions":{"touching":"miss"},"case":{"a":[70,0,30,30],"b":[71,1,1,1]}}"#,
    "\n"
);
pub const REPLAY: &str = "replay - --format json -- puppet misses-containment";

/// Saves a faulty puppet's findings. Each then fails alone, with its own code, and all pass with a sound one.
fn fail_alone_and_pass_once_mended(cases: u32, roles: &str) -> Vec<Value> {
    let project = Project::new();
    let found =
        project.run(&format!("check --format json --cases {cases} --save cases.jsonl -- puppet {roles}"));
    let lines = project.read("cases.jsonl");
    let saved: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let report = found.exits(1).json();
    assert_eq!(
        saved.len(),
        list(&report["suites"]).iter().map(|suite| list(&suite["evidence"]).len()).sum::<usize>()
    );
    for (line, case) in lines.lines().zip(&saved) {
        let alone = project.run_on(&format!("replay - --format json -- puppet {roles}"), line).exits(1);
        assert_eq!(json!(alone.codes()), json!([case["code"]]), "{line}");
    }
    project.run("replay cases.jsonl -- puppet all-suites").exits(0);
    saved
}

#[test]
fn findings_of_every_suite_replay() {
    let suites = [&SUITES[..], &["overlap.circle-polygon", "ray.capsule", "point.tiles"]].concat();
    let saved = fail_alone_and_pass_once_mended(40, &format!("suites={} blind", suites.join(",")));
    assert!(suites.iter().all(|suite| saved.iter().any(|case| case["suite"] == *suite)), "{saved:?}");
}

#[test]
fn an_inconsistency_and_a_crash_replay() {
    let saved = fail_alone_and_pass_once_mended(400, "touches-on-one-side trick=crash");
    assert_eq!(
        saved.iter().map(|case| &case["code"]).collect::<Vec<_>>(),
        ["crash", "touching-inconsistent"]
    );
    // Settling on the other convention mends an inconsistency too.
    Project::new().run_on("replay - -- puppet follows=closed", saved[1].to_string()).exits(0);
}

#[test]
fn a_declared_convention_is_saved_with_its_case() {
    let project = Project::new();
    project.run("check --cases 300 --contract open --save cases.jsonl -- puppet follows=closed").exits(1);
    project.run("replay cases.jsonl -- puppet follows=closed").exits(1).says("touching-mismatch");
    project.run("replay cases.jsonl --contract closed -- puppet follows=closed").exits(0);
}

#[test]
fn any_report_in_a_log_replays() {
    for format in ["text", "json"] {
        let report =
            run(&format!("check --format {format} --cases 300 -- puppet misses-containment {{x}}")).exits(1);
        let stamped: String =
            report.out.lines().map(|line| format!("12:00:01Z {{ci}} {line}\x1b[0m\n")).collect();
        let others = "{\"type\":\"suite\",\"event\":\"started\"}\n{\"suite\":\"unit\",\"passed\":3}\n";
        let replayed = Project::new().run_on(REPLAY, format!("{others}{stamped}{stamped}"));
        assert_eq!(replayed.exits(1).codes(), ["containment-missed"], "{format}");
    }
}

#[test]
fn the_printed_replay_line_has_the_case_and_the_command() {
    let report = run("check --cases 300 -- puppet misses-containment it's").exits(1).out;
    let line = report.lines().find_map(|line| line.trim().strip_prefix("replay")).unwrap().trim();
    let (case, command) =
        line.strip_prefix("echo '").unwrap().split_once("' | hitproof replay - -- ").unwrap();
    assert!(
        shlex::split(command).unwrap().ends_with(&["misses-containment".into(), "it's".into()]),
        "{command}"
    );
    Project::new().run_on(REPLAY, case).exits(1);
}

#[test]
fn saved_cases_run_before_the_others_and_the_file_only_grows() {
    let before = format!("# from the bug report\n{CASE}");
    let project = Project::with("cases.jsonl", &before);
    project.run("check --cases 2000 --save cases.jsonl -- puppet recorded").exits(0);
    let requests = project.read(REQUESTS);
    let (earlier, later) = requests.split_once("[70,0,30,30]").unwrap();
    assert!(earlier.matches("\"a\"").count() < 1000 && later.matches("\"a\"").count() >= 2000);
    assert_eq!(project.read("cases.jsonl"), before);

    project.run("check --cases 1 --save cases.jsonl -- puppet misses-containment").exits(1);
    let after = project.read("cases.jsonl");
    assert!(after.starts_with(&before) && after.lines().count() == 3, "{after}");
    project.run("check --cases 1 --save cases.jsonl -- puppet misses-containment").exits(1);
    assert_eq!(project.read("cases.jsonl"), after);
}

#[test]
fn a_known_finding_is_accepted_in_a_replay() {
    let project =
        Project::with("hitproof.toml", "[[known]]\nsuite = \"overlap\"\ncode = \"containment-missed\"\n");
    assert_eq!(list(&project.run_on(REPLAY, CASE).exits(0).suite("overlap")["known"]).len(), 1);
}

#[test]
fn a_case_that_cannot_be_run_is_no_pass() {
    let project = Project::with("cases.jsonl", CASE);
    project.run("replay cases.jsonl -- puppet suites=point").exits(2).says("does not offer");
    project.run("replay cases.jsonl -- hitproof serve").is_refused(&["i32 xywh", "f64 corners"]);
    project.run_on(REPLAY, "all tests passed\n").is_refused(&["no saved case"]);
    project.run("check --suite overlap --cases 50 --save cases.jsonl -- hitproof serve").says("saved-cases");
}

#[test]
fn a_saved_case_reads_the_same_however_it_was_saved() {
    let expected = Project::new().run_on(REPLAY, CASE).exits(1).findings();
    let typed = [
        ("quoted", CASE.replace("70", "\"70\"").replace(":1,", ":\"1\",")),
        ("floats and spaces", CASE.replace("70", "7.0e1").replace(':', " : ")),
        ("in a list", format!("[\n{},\n]", CASE.trim())),
        ("after one that is set aside", format!("# {}{CASE}", CASE.replace("30", "40"))),
    ];
    for (name, content) in encodings(CASE).into_iter().chain(typed.map(|(name, text)| (name, text.into()))) {
        assert_eq!(Project::new().run_on(REPLAY, content).exits(1).findings(), expected, "{name}");
    }
}

#[test]
fn a_damaged_case_is_refused_with_its_line() {
    for (damaged, cause) in [
        (CASE[..35].to_owned(), "not valid JSON"),
        (CASE[..CASE.len() - 9].to_owned(), "not valid JSON"),
        (CASE.replace('"', "'"), "not valid JSON"),
        (CASE.replace("\"suite\"", "\"suit\""), "\"suite\""),
        (CASE.replace("\"overlap\"", "\"overlp\""), "did you mean `overlap`"),
        (CASE.replace("\"version\":1", "\"version\":2"), "version 2"),
        (CASE.replace("70", "70.5"), "70.5"),
        (CASE.trim().repeat(2), "more than one"),
    ] {
        Project::new().run_on(REPLAY, format!("{CASE}{damaged}")).is_refused(&["line 2", cause]);
    }
}

#[test]
fn no_other_file_is_overwritten() {
    let project = Project::with("notes.txt", "do not lose this\n");
    project.write("hitproof.toml", "version = 1\n");
    project.run("check --save notes.txt -- puppet blind").is_refused(&["notes.txt", "left as it is"]);
    project.run("trace notes.txt --html ./notes.txt").is_refused(&["also reads it"]);
    project.run("check --html hitproof.toml -- puppet blind").is_refused(&["also reads it"]);
    project.run("check --save no/such/folder.jsonl -- puppet blind").is_refused(&["cannot write"]);
    assert_eq!(project.read("notes.txt"), "do not lose this\n");
}

#[test]
fn a_default_report_replays_every_finding_or_is_incomplete() {
    let suites = format!("suites={}", SUITES.join(","));
    let log = run(&format!("check --cases 40 -- puppet {suites} blind")).exits(1).says("More findings").out;
    for suite in SUITES {
        let replay = format!("replay - -- puppet {suites} blind={suite}");
        Project::new().run_on(&replay, &log).exits(1);
    }
    let replay = format!("replay - -- puppet {suites}");
    Project::new().run_on(&replay, &log).exits(0);
    let without: Vec<&str> =
        log.lines().filter(|line| !line.trim_start().starts_with("{\"version")).collect();
    Project::new().run_on(&replay, without.join("\n")).exits(2).says("without a saved case");
}

#[test]
fn a_case_that_needs_what_came_before_it_is_saved_with_that() {
    let project = Project::new();
    project.run("check --save cases.jsonl -- puppet caches").exits(1).says("passes when it is asked alone");
    for line in project.read("cases.jsonl").lines() {
        assert!(!list(&line.parse::<Value>().unwrap()["before"]).is_empty(), "{line}");
        project.run_on("replay - -- puppet caches", line).exits(1);
        project.run_on("replay - -- puppet sound", line).exits(0);
    }
    project
        .run_on("replay - -- puppet sound", CASE.replace("\"case\"", "\"replays\":false,\"case\""))
        .exits(2);
}
