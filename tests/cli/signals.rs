//! Ctrl-C, and a reader of our output that goes away.

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::project::{HITPROOF, Outcome, Project, wait_until};
use crate::puppet::HANGING;

fn send(signal: &str, child: &Child) {
    let kill = format!("kill -s {signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Sends the signal once the adapter hangs, with the timeout far away.
fn interrupt(signal: &str, options: &str, roles: &str) -> (Project, Outcome) {
    let project = Project::new();
    let child: Child = project
        .start(&format!("check --format json --timeout 600 {options} -- puppet parent trick=hang {roles}"));
    wait_until("the adapter hangs", || project.path(HANGING).exists());
    send(signal, &child);
    let outcome = Outcome::of(child);
    project.assert_no_process_left();
    (project, outcome)
}

#[test]
fn a_run_that_is_interrupted_is_no_pass() {
    // These tests may run under nohup themselves. A child inherits an ignored signal, but not a handled one.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::new(AtomicBool::new(false))).unwrap();
    for signal in ["INT", "TERM", "HUP", "QUIT"] {
        let outcome = interrupt(signal, "--jobs 2", "suites=overlap,push").1.exits(2);
        assert_eq!(outcome.json()["verdict"], "incomplete");
        assert_eq!(outcome.suite("overlap")["cut_short"], "interrupted");
        assert_eq!(outcome.suite("push")["cut_short"], "interrupted");
    }
}

#[test]
fn an_interrupt_keeps_and_saves_earlier_findings() {
    let (project, outcome) =
        interrupt("INT", "--cases 400 --save cases.jsonl", "suites=point,overlap blind=point");
    let found = outcome.exits(1).findings().len();
    assert!(found > 0);
    assert_eq!(project.read("cases.jsonl").lines().count(), found);
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    // The adapter starts once the handlers are in place, and answers only after it has sent the signal.
    let adapter = r#"kill -s HUP $PPID; exec "$0" serve"#;
    let mut command = Command::new("nohup");
    command
        .args([HITPROOF, "check", "--suite", "walls", "--cases", "100", "--", "sh", "-c", adapter, HITPROOF]);
    Outcome::of(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()).exits(0);
}

fn with_output_closed(mut command: Command) -> Outcome {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    // A process that another test is starting may hold the other end for a moment.
    wait_until("the pipe is closed", || std::io::Write::write(&mut &writer, b"x").is_err());
    Outcome::of(command.stdout(writer).spawn().unwrap())
}

#[test]
fn a_closed_output_is_no_panic_and_no_pass() {
    let project = Project::new();
    for line in [
        "check --cases 50 --html report.html -- puppet parent",
        "infer --cases 50 -- puppet parent",
        "tunnel --speed 1 --hz 1 --wall 1 --size 1",
        "adapter python",
        "completions bash",
    ] {
        with_output_closed(project.command(line)).is_refused(&["cannot write to standard output"]);
    }
    assert!(project.path("report.html").exists());
    project.assert_no_process_left();
}
