//! Saving loses nothing, and what was saved is found however it was laid out.

use serde_json::{Value, json};

use crate::project::{Outcome, Project, run};
use crate::replay::{CASE, REPLAY};

const SAVE: &str = "check --cases 300 --save cases.jsonl -- puppet misses-containment";

fn indented(json: &str) -> String {
    format!("{:#}\n", serde_json::from_str::<Value>(json).unwrap())
}

#[test]
fn an_indented_case_or_report_is_read() {
    let expected = Project::new().run_on(REPLAY, CASE).exits(1);
    let case = indented(CASE);
    let other = CASE.replace("[71,1,1,1]", "[1,1,1,1]");
    for text in [
        case.clone(),
        case.replace('\n', "\r\n"),
        indented(&expected.out),
        format!("Game {{\n{{\nreplay: {case}done\n"),
        format!("[{}, {case}]", indented(&other).trim()),
        indented(&format!("{{\"cases\":[{other},{CASE}]}}")),
    ] {
        assert_eq!(Project::new().run_on(REPLAY, &text).exits(1).findings(), expected.findings(), "{text}");
    }
}

#[test]
fn an_indented_case_or_report_that_is_damaged_is_refused_with_its_line() {
    let case = indented(CASE);
    let report = indented(&Project::new().run_on(REPLAY, CASE).out);
    for damaged in [
        case.replace("\"xywh\",", "\"xywh\""),
        case.trim_end().trim_end_matches('}').to_owned(),
        case.lines().map(|line| format!("12:00:01 {line}\n")).collect(),
        report.trim_end().trim_end_matches('}').to_owned(),
    ] {
        Project::new().run_on(REPLAY, format!("{CASE}{damaged}")).is_refused(&["line ", "not valid JSON"]);
    }
}

#[test]
fn the_evidence_of_a_report_replays() {
    let saved: Value = serde_json::from_str(CASE).unwrap();
    let report = json!({"verdict": "fail", "suites": [{"findings": [], "evidence": [{"saved": saved}]}]});
    assert_eq!(Project::new().run_on(REPLAY, report.to_string()).exits(1).codes(), ["containment-missed"]);
}

#[test]
fn utf16_without_its_mark_is_refused_by_name() {
    let bytes: Vec<u8> = CASE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    Project::new().run_on(REPLAY, bytes).is_refused(&["line 1", "UTF-16", "byte order mark"]);
}

#[test]
fn saving_leaves_the_other_lines_byte_for_byte() {
    let utf16 = |order: fn(u16) -> [u8; 2]| "\u{feff}# Zoé\r\n".encode_utf16().flat_map(order).collect();
    let olds: [Vec<u8>; 4] = [
        b"# Zo\xe9\r\n\r\n".into(),
        "\u{feff}# no newline".into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for old in olds {
        let project = Project::with("cases.jsonl", &old);
        project.run(SAVE).exits(1);
        assert!(std::fs::read(project.path("cases.jsonl")).unwrap().starts_with(&old));
        project.run("replay cases.jsonl -- puppet misses-containment").exits(1);
    }
}

#[test]
fn runs_that_save_to_one_file_keep_each_others_cases() {
    let (project, suites) = (Project::new(), ["point", "overlap", "sweep", "push"]);
    let start =
        |suite| project.start(&format!("check --cases 40 --save cases.jsonl -- puppet suites={suite} blind"));
    for child in suites.map(start) {
        Outcome::of(child).exits(1);
    }
    let saved = project.read("cases.jsonl");
    assert!(suites.iter().all(|suite| saved.contains(&format!("\"suite\":\"{suite}\""))), "{saved}");
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    for exists in [true, false] {
        let project = Project::new();
        std::fs::create_dir(project.path("kept")).unwrap();
        std::os::unix::fs::symlink("kept/next", project.path("cases.jsonl")).unwrap();
        std::os::unix::fs::symlink("real.jsonl", project.path("kept/next")).unwrap();
        if exists {
            project.write("kept/real.jsonl", "# mine\n");
        }
        project.run(SAVE).exits(1);
        assert!(project.path("cases.jsonl").is_symlink() && project.path("kept/next").is_symlink());
        assert!(project.read("kept/real.jsonl").contains("containment-missed"));
    }
}

#[test]
fn the_page_and_the_cases_cannot_be_one_file() {
    run("check --html out --save ./out -- puppet blind").is_refused(&["cannot write", "out"]);
    #[cfg(unix)]
    {
        let project = Project::new();
        std::os::unix::fs::symlink("out", project.path("link")).unwrap();
        project.run("check --html link --save out -- puppet blind").is_refused(&["cannot write"]);
        std::os::unix::fs::symlink("loop", project.path("loop")).unwrap();
        project.run("check --html loop -- puppet blind").is_refused(&["cannot write", "form a loop"]);
    }
}

#[test]
fn no_output_may_be_the_adapter_or_its_script() {
    let project = Project::with("adapter.py", "# mine\n");
    for command in
        ["./adapter.py", "python3 adapter.py", "python3 -m adapter", "godot --script=res://adapter.py"]
    {
        for output in ["check --html", "check --save", "replay - --html"] {
            project
                .run_on(&format!("{output} ./adapter.py -- {command}"), CASE)
                .is_refused(&["adapter's command"]);
        }
    }
    project.run("check --html unbuilt -- ./unbuilt").is_refused(&["adapter's command"]);
    assert_eq!(project.read("adapter.py"), "# mine\n");
}
