//! The adapter `-`, at the other end of hitproof's own standard streams.

use crate::project::Project;

const HELLO: &str = r#"{"seq":0,"protocol":1,"number":"f64","form":"xywh","suites":["overlap"]}"#;

#[test]
fn a_caller_that_goes_away_gets_no_pass() {
    let project = Project::new();
    project
        .run_on("check -- -", format!("{HELLO}\n"))
        .exits(2)
        .says("within_ms")
        .says("standard input ended");
    assert!(project.run("check -- -").exits(2).err.contains("standard input ended"));
}

#[test]
fn a_caller_cannot_be_several_jobs() {
    let outcome = Project::new().run_on("check --jobs 2 -- -", format!("{HELLO}\n")).exits(2);
    assert!(outcome.err.contains("--jobs must be 1"), "{outcome}");
}
