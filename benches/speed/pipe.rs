//! The protocol, through the Python starter adapter. It needs `python3`, and `sh` and `tee` to record the requests.

use std::fs::File;
use std::process::{Command, Stdio};

use divan::Bencher;

use crate::turns::{Side, compare};

const CASES: u64 = 1_000_000;
const ADAPTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/adapters/starter.py");

/// Runs the gate, and gives its report.
fn check(jobs: u32, command: &[&str]) -> Vec<u8> {
    let options = ["--cases", &CASES.to_string(), "--jobs", &jobs.to_string(), "--format", "json", "--"];
    let output = Command::new(env!("CARGO_BIN_EXE_hitproof"))
        .args(["check", "--suite", "overlap.rect-rect"])
        .args(options)
        .args(command)
        .output()
        .expect("hitproof runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[divan::bench(sample_count = 1)]
fn beside_the_adapter_reading_a_file(bencher: Bencher<'_, '_>) {
    let requests = tempfile::NamedTempFile::new().expect("a temporary file");
    check(1, &["sh", "-c", r#"tee "$0" | python3 "$1""#, &requests.path().to_string_lossy(), ADAPTER]);
    let alone = || {
        let input = File::open(requests.path()).expect("the recorded requests");
        let status = Command::new("python3").arg(ADAPTER).stdin(input).stdout(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()));
    };
    compare(bencher, 9, Side(CASES, || drop(check(1, &["python3", ADAPTER]))), Side(CASES, alone));
}

#[divan::bench(sample_count = 1)]
fn two_jobs_beside_one(bencher: Bencher<'_, '_>) {
    let report = &check(1, &["python3", ADAPTER]);
    let [two, one] =
        [2, 1].map(|jobs| Side(CASES, move || assert_eq!(&check(jobs, &["python3", ADAPTER]), report)));
    compare(bencher, 5, two, one);
}
