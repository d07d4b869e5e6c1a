//! What the command keeps of a run, and how much of it the report shows.

use crate::project::{Project, list, run};

#[test]
fn every_code_is_saved_and_is_in_the_json_report() {
    let project = Project::new();
    let outcome = project.run("check --cases 3000 --format json --save cases.jsonl -- puppet blind").exits(1);
    let (suite, saved) = (outcome.suite("overlap"), project.read("cases.jsonl"));
    let evidence = list(&suite["evidence"]);
    assert!(evidence.len() > outcome.codes().len());
    for one in evidence {
        assert!(one["saved"].is_object() && saved.contains(&format!("\"code\":{}", one["code"])), "{one}");
    }
}

#[test]
fn the_verdict_and_the_findings_come_first_and_at_most_three_are_in_full() {
    let roles = "suites=point,overlap,sweep,push,walls blind";
    let brief = run(&format!("check --cases 300 -- puppet {roles}")).exits(1).out;
    assert!(
        brief.starts_with("FAIL: ") && (1..=3).contains(&brief.matches("\n  replay ").count()),
        "{brief}"
    );
    let verbose = run(&format!("check --cases 300 --verbose -- puppet {roles}")).exits(1).says("classes").out;
    assert!(verbose.matches("\n  replay ").count() >= 5, "{verbose}");
}

#[test]
fn a_passing_suite_takes_at_most_two_lines() {
    let out = run("check --cases 40 --suite sweep --suite contacts -- puppet all-suites").exits(0).out;
    assert!(out.lines().count() <= 1 + 2 * out.matches(": pass, ").count(), "{out}");
}

#[test]
fn shrinking_stops_when_the_time_is_up_and_says_so() {
    run("check --time 0.01 -- puppet slow blind").exits(1).says("not shrunk to the end: the time ran out");
}

#[test]
fn a_suite_of_rectangles_may_be_offered_by_its_kinds() {
    let outcome = run("check --cases 50 --format json -- puppet suites=overlap.rect-rect").exits(0);
    assert_eq!(outcome.suite("overlap")["cases"], 50);
    run("check -- puppet suites=overlap.circel-rect").is_refused(&["circel", "circle"]);
}

#[cfg(unix)]
#[test]
fn the_printed_line_replays_whatever_the_arguments_hold() {
    use std::process::Command;

    use crate::project::{HITPROOF, Outcome};

    let script = "test \"$1\" = 'a\tb%s\\n\n\n' || exit 3\nexec \"$0\" serve --fault overlap-corner-inside\n";
    let project = Project::new();
    let mut check = project.command("check --cases 300 -- sh -c");
    let report = Outcome::of(check.args([script, HITPROOF, "a\tb%s\\n\n\n"]).spawn().unwrap()).exits(1).out;
    let line = report.lines().find_map(|line| line.trim().strip_prefix("replay ")).unwrap();
    let line = line.replacen("| hitproof", &format!("| '{HITPROOF}'"), 1);
    let replayed = Command::new("sh").args(["-c", &line]).output().unwrap();
    assert_eq!(replayed.status.code(), Some(1), "{replayed:?}");
}
