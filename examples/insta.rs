//! A report as an insta snapshot: `cargo test --example insta`.
//!
//! A check has a fixed seed, so the same code gives the same findings. The snapshot fails when they change, whether a
//! fault is added or mended.

use hitproof::shapes::{self, Circle};
use hitproof::{Error, Xywh};

/// Takes the corners of the grown box as square, which this game can live with.
fn touches(ball: Circle<f32>, block: Xywh<f32>) -> bool {
    let is_near = |at: f32, low: f32, size: f32| low - ball.r <= at && at <= low + size + ball.r;
    is_near(ball.cx, block.x, block.w) && is_near(ball.cy, block.y, block.h)
}

/// Codes are stable between versions of hitproof. Snapshot `report.to_string()` to pin the cases too.
#[test]
fn the_faults_are_the_ones_we_know() -> Result<(), Error> {
    let report = shapes::overlap(touches).run()?;
    let codes: Vec<String> = report.findings().map(|finding| finding.code.clone()).collect();
    insta::assert_snapshot!(codes.join("\n"), @"corner-taken-as-square");
    Ok(())
}

fn main() -> Result<(), Error> {
    println!("{}", shapes::overlap(touches).run()?);
    Ok(())
}
