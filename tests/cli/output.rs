//! The report as text, JUnit and HTML, with names that mean harm.

use crate::project::{Project, run};
use crate::puppet::HOSTILE;

#[track_caller]
fn assert_is_plain_text(text: &str) {
    let steering = text.chars().find(|&c| (c.is_control() && c != '\n') || c == '\u{202e}');
    assert_eq!(steering, None, "{text}");
}

#[test]
fn there_is_no_colour_or_progress_off_a_terminal() {
    let outcome = run("check --cases 3000 -- puppet misses-containment").exits(1).says("FAIL: 1 finding");
    assert_is_plain_text(&outcome.out);
    assert_eq!(outcome.err, "");
}

#[test]
fn junit_is_well_formed_and_its_counts_are_right() {
    let roles = "suites=point,overlap hostile raises misses-containment";
    let xml =
        run(&format!("check --format junit --cases 300 --require sweep -- puppet {roles}")).exits(1).out;
    let document = roxmltree::Document::parse(&xml).unwrap();
    for suite in document.descendants().filter(|node| node.tag_name().name().starts_with("testsuite")) {
        for (count, tag) in [("tests", "testcase"), ("failures", "failure"), ("errors", "error")] {
            let found = suite.descendants().filter(|node| node.has_tag_name(tag)).count();
            assert_eq!(suite.attribute(count), Some(found.to_string().as_str()), "{count} in {xml}");
        }
    }
    let failures = document.descendants().filter(|node| node.has_tag_name("failure"));
    let failed: Vec<_> = failures.filter_map(|node| node.attribute("type")).collect();
    assert_eq!(failed, ["crash", "containment-missed", "sweep"]);
    assert!(document.root_element().attribute("name").unwrap().starts_with("<script>alert(1)</script>]]>&"));
}

#[test]
fn a_hostile_name_error_or_log_stays_text() {
    for roles in ["raises", "trick=crash"] {
        let project = Project::new();
        let check =
            |options: &str| project.run(&format!("{options} --cases 300 -- puppet hostile {roles}")).exits(1);
        assert_is_plain_text(&check("check --html report.html").says("<script>").out);
        assert!(!project.read("report.html").contains("<script>alert"));
        assert!(check("check --format json").json()["subject"].as_str().unwrap().starts_with(HOSTILE));
        let inferred = check("infer").out;
        assert_is_plain_text(&inferred);
        hitproof::Contract::from_toml(&inferred).unwrap();
    }
}

#[test]
fn a_hostile_id_stays_text() {
    let bodies = [HOSTILE, "wall"].map(|id| serde_json::json!({ "id": id, "rect": [0, 0, 2, 2] }));
    let project =
        Project::with("game.jsonl", serde_json::json!({ "bodies": bodies, "events": [] }).to_string());
    assert_is_plain_text(&project.run("trace game.jsonl --html report.html").exits(1).says("<script>").out);
    assert!(!project.read("report.html").contains("<script>alert"));
    roxmltree::Document::parse(&project.run("trace game.jsonl --format junit").exits(1).out).unwrap();
    assert_eq!(project.run("trace game.jsonl --format json").exits(1).findings().len(), 1);
}

#[test]
fn no_line_of_a_report_is_a_command_to_a_ci_service() {
    let known = |reason: &str| format!("[[known]]\nsuite = \"overlap\"\ncode = \"x{reason}\"");
    for padding in (0..48).step_by(8) {
        let words = format!("{} ::error::a ::error::b ##[error]c", "x".repeat(padding));
        let project = crate::project::Project::with("hitproof.toml", known(&words));
        let bodies = ["a", "b"].map(|id| format!(r#"{{"id":"{id}{words}","rect":[0,0,2,2]}}"#)).join(",");
        let step = format!(r#"{{"bodies":[{bodies}],"events":[]}}"#);
        let recording = format!("{{\"version\":1,\"form\":\"xywh\"}}\n{step}\n{step}\n");
        let report = project.run_on("trace - --verbose", recording).exits(1).out;
        assert!(report.contains("error") && !report.contains("##["), "{report}");
        assert!(report.lines().all(|line| !line.trim_start().starts_with("::")), "{report}");
    }
}
