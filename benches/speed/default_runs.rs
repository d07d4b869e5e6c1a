//! Default runs through one Python adapter, of one suite and of all its 20. It needs `python3`.

use std::process::Command;

use divan::Bencher;

use crate::turns::{Side, compare};

const ADAPTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/adapter.py");

const THIS_BUILD: &str = env!("CARGO_BIN_EXE_hitproof");
const EARLIER_BUILD: &str = "HITPROOF_EARLIER";

fn run(binary: &str, options: &[&str]) {
    let mut command = Command::new(binary);
    let output = command.arg("check").args(options).args(["--", "python3", ADAPTER]).output();
    let output = output.expect("hitproof runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

/// Rectangles are the baseline of the other shapes, and `walls` that of `tiles`.
#[divan::bench(sample_count = 5, args = [
    "overlap.rect-rect", "overlap.circle-circle", "overlap.polygon-polygon", "sweep.polygon-polygon",
    "walls", "tiles", "contacts",
])]
fn one_suite(suite: &str) {
    run(THIS_BUILD, &["--suite", suite]);
}

/// The baseline for a change of speed: the binary that the environment names.
#[divan::bench(sample_count = 1, args = ["tiles", "contacts"], ignore = std::env::var(EARLIER_BUILD).is_err())]
fn beside_an_earlier_build(bencher: Bencher<'_, '_>, suite: &str) {
    let earlier = std::env::var(EARLIER_BUILD).expect("the path of a binary");
    let [work, baseline] =
        [THIS_BUILD, &earlier].map(|binary| Side(1, move || run(binary, &["--suite", suite])));
    compare(bencher, 9, work, baseline);
}

#[divan::bench(sample_count = 3)]
fn twenty_suites() {
    run(THIS_BUILD, &[]);
}
