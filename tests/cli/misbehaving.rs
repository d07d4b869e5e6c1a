//! Adapters that break down. Each run ends, names the cause, keeps what it found, and leaves no process.

use serde_json::json;

use crate::project::{Outcome, Project, run};

/// Ample for a puppet on a busy machine, and short enough to wait for.
const TIMEOUT: &str = "--timeout 2";

#[track_caller]
fn handshake_fails(options: &str, roles: &str, words: &[&str]) {
    let project = Project::new();
    project.run(&format!("check {options} -- puppet parent {roles}")).is_refused(words);
    project.assert_no_process_left();
}

/// The trick is narrowed down to its case and shrunk, and the faults before and after it are found as well.
#[track_caller]
fn is_survived(trick: &str, code: &str, words: &[&str]) -> Outcome {
    let (project, timeout) = (Project::new(), if code == "timeout" { TIMEOUT } else { "" });
    let roles = format!("parent suites=point,overlap blind=point misses-containment trick={trick}");
    let outcome =
        project.run(&format!("check --format json --cases 400 {timeout} -- puppet {roles}")).exits(1);
    let finding = outcome.finding(code);
    assert_eq!(finding["case"], json!({ "a": [0, 0, 1, 1], "b": [0, 0, 1, 1] }), "{outcome}");
    assert!(words.iter().all(|word| finding["details"].to_string().contains(word)), "{words:?} in {finding}");
    assert_ne!(outcome.suite("point")["findings"], json!([]));
    assert_eq!(outcome.finding("containment-missed")["want"], true);
    project.assert_no_process_left();
    outcome
}

#[test]
fn a_missing_command() {
    run("check -- ./no-such-adapter").is_refused(&["cannot start `./no-such-adapter`", "PATH"]);
}

#[cfg(unix)]
#[test]
fn a_script_that_is_not_executable() {
    Project::with("adapter.py", "").run("check -- ./adapter.py").is_refused(&["cannot start", "interpreter"]);
}

#[test]
fn one_that_exits_at_once() {
    handshake_fails("", "exits-at-once", &["exited with status 3", "log: no module named game", "\"hello\""]);
}

#[test]
fn one_that_never_flushes() {
    handshake_fails(TIMEOUT, "never-flushes", &["no reply within 2 s", "not flushed", "flush=True"]);
}

#[test]
fn one_that_prints_a_dict_instead_of_json() {
    handshake_fails(TIMEOUT, "prints-a-dict", &["not JSON", "json.dumps"]);
}

#[test]
fn a_handshake_that_cannot_be_used() {
    for (roles, words) in [
        (r#"hello={"protocol":2}"#, ["protocol 2", "protocol 1"]),
        (r#"hello={"number":"u8"}"#, ["u8", "i32, i64, f32, f64"]),
        (r#"hello={"form":null}"#, ["\"form\"", "hitproof adapter"]),
        (r#"hello={"error":"no-display"}"#, ["handshake", "no-display"]),
        (r#"hello={"contract":{"overlap":{"touchng":"hit"}}}"#, ["touchng", "did you mean `touching`"]),
        ("suites=", ["no suite to run", "no suites"]),
        ("suites=circles", ["no suite to run", "circles"]),
    ] {
        handshake_fails("", roles, &words);
    }
}

#[test]
fn a_crash_on_one_case() {
    is_survived("crash", "crash", &["exited with status 101", "log: assertion failed: a != b", "sent: "]);
}

#[test]
fn an_exit_with_status_0_on_one_case() {
    is_survived("exit-0", "crash", &["exited with status 0", "Keep answering"]);
}

#[test]
fn an_abort_on_one_case() {
    is_survived("abort", "crash", &[if cfg!(unix) { "SIGABRT" } else { "died" }]);
}

#[test]
fn an_error_for_the_whole_request() {
    is_survived("whole-error", "crash", &["out of memory"]);
}

#[test]
fn a_hang_on_one_case() {
    is_survived("hang", "timeout", &["no reply within", "never ends"]);
}

#[test]
fn a_flood_of_standard_output() {
    is_survived("flood-output", "timeout", &["flood", "still looking"]);
}

#[test]
fn a_flood_of_standard_error() {
    is_survived("flood-errors", "timeout", &["flood", "still looking"]);
}

#[test]
fn an_endless_line() {
    is_survived("endless-line", "bad-answer", &["limit of 16 MiB"]);
}

#[test]
fn a_reply_past_the_limits() {
    is_survived("deep", "bad-answer", &["limit of 127 levels"]);
    is_survived("bulky", "bad-answer", &["limit of 72 MiB"]);
}

#[test]
fn a_reply_that_is_not_json() {
    is_survived("not-utf-8", "bad-answer", &["not UTF-8"]);
    is_survived("not-json", "bad-answer", &["not valid JSON", "[True]"]);
    is_survived("nan", "bad-answer", &["NaN", "division by zero"]);
}

#[test]
fn too_few_or_too_many_answers() {
    is_survived("too-few", "bad-answer", &["0 answers for 1 case"]);
    is_survived("too-many", "bad-answer", &["2 answers for 1 case"]);
    is_survived("no-answers", "bad-answer", &["no list", "results"]);
}

#[test]
fn a_wrong_seq() {
    is_survived("wrong-seq", "bad-answer", &["9999", "Copy each request's seq"]);
}

#[test]
fn a_wrong_type() {
    is_survived("wrong-type", "bad-answer", &["expected true or false, found 1"]);
}

#[test]
fn an_error_as_one_answer_skips_no_case() {
    let outcome = run("check --format json --cases 400 -- puppet raises").exits(1);
    assert_eq!(outcome.finding("crash")["got"], json!({ "error": "division by zero" }));
    assert_eq!(outcome.suite("overlap")["cases"], 400);
}

#[test]
fn one_that_exits_with_status_0_in_mid_run() {
    let project = Project::new();
    let outcome = project.run("check --cases 3000 -- puppet parent retires").exits(1);
    outcome.says("exited with status 0").says("depends on what came before");
    project.assert_no_process_left();
}

#[test]
fn one_that_fails_only_on_large_requests() {
    let outcome = run("check --cases 400 -- puppet small-buffer").exits(1);
    outcome.says("exited with status 7").says("Each is answered when it is sent alone");
}

#[test]
fn one_that_never_reads_after_the_handshake() {
    let project = Project::new();
    let outcome =
        project.run(&format!("check --format json {TIMEOUT} -- puppet parent never-reads")).exits(1);
    assert!(outcome.finding("timeout")["details"].to_string().contains("Read standard input"), "{outcome}");
    assert!(outcome.suite("overlap")["cut_short"].is_string());
    project.assert_no_process_left();
}

#[test]
fn one_that_never_reads_is_given_up_after_two_timeouts_whatever_its_suites() {
    let project = Project::new();
    let outcome = project.run(&format!("check {TIMEOUT} -- puppet parent all-suites never-reads"));
    assert_ne!(outcome.says("answers its handshake and nothing else").status, Some(0));
    // Each start lists the puppet and its child.
    assert_eq!(project.read(crate::puppet::PIDS).lines().count(), 2 * 2);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_under_100_mb() {
    for trick in ["endless-line", "bulky"] {
        let project = Project::new();
        let mut child = project.start(&format!("check --cases 400 -- puppet trick={trick}"));
        let mut peak_kb = 0;
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            peak_kb = line.map_or(peak_kb, |line| line.trim_end_matches("kB").trim().parse().unwrap());
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        assert!((1..100_000).contains(&peak_kb), "{trick}: {peak_kb} kB");
    }
}
