//! A sweep under proptest: `cargo test --example proptest --features proptest`.
//!
//! `cargo run --example proptest --features proptest` shows how a faulty one fails.

use hitproof::case::SweepCase;
use hitproof::{Impact, Xywh};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

type Rect = Xywh<f32>;

fn sweep(a: Rect, da: [f32; 2], b: Rect) -> Option<Impact> {
    let windows = [[b.x - (a.x + a.w), b.x + b.w - a.x], [b.y - (a.y + a.h), b.y + b.h - a.y]];
    let (mut enter, mut exit) = (0.0_f32, 1.0_f32);
    for ([low, high], speed) in windows.into_iter().zip(da) {
        if speed != 0.0 {
            enter = enter.max((low / speed).min(high / speed));
            exit = exit.min((low / speed).max(high / speed));
        } else if low >= 0.0 || high <= 0.0 {
            return None;
        }
    }
    (enter < exit).then(|| Impact::at(enter))
}

/// Sweeps only if the box would end in or on the other, so it passes through what is thin.
fn hasty_sweep(a: Rect, da: [f32; 2], b: Rect) -> Option<Impact> {
    let (x, y) = (a.x + da[0], a.y + da[1]);
    sweep(a, da, b).filter(|_| x <= b.x + b.w && b.x <= x + a.w && y <= b.y + b.h && b.y <= y + a.h)
}

/// The same cases in every run.
fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_sweep_is_right(case: SweepCase<Rect>) {
        case.judge(sweep(case.a(), case.da(), case.b()))?;
    }
}

fn main() {
    let outcome = TestRunner::new(seeded())
        .run(&any::<SweepCase<Rect>>(), |case| Ok(case.judge(hasty_sweep(case.a(), case.da(), case.b()))?));
    println!("{}", outcome.expect_err("the hasty sweep has a fault"));
}
