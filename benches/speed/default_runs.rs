//! Default runs through one Python adapter, of one suite and of all its 20. It needs `python3`.

use std::process::Command;

const ADAPTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/adapter.py");

fn run(options: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitproof"));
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
    run(&["--suite", suite]);
}

#[divan::bench(sample_count = 3)]
fn twenty_suites() {
    run(&[]);
}
