//! An overlap test under quickcheck: `cargo test --example quickcheck --features quickcheck`.

use hitproof::case::{OverlapCase, Profile};
use hitproof::{Contract, Corners};
use quickcheck::{Gen, QuickCheck, TestResult};

/// Whole pixels, and tiles that only touch do not collide.
struct Tiles;

impl Profile for Tiles {
    type Rect = Corners<i32>;

    fn contract() -> Contract {
        Contract::open()
    }
}

fn overlaps(a: Corners<i32>, b: Corners<i32>) -> bool {
    a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1
}

fn is_right(case: OverlapCase<Tiles>) -> TestResult {
    match case.judge(overlaps(case.a(), case.b())) {
        Ok(()) => TestResult::passed(),
        Err(finding) => TestResult::error(finding.to_string()),
    }
}

fn main() {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(1000).quickcheck(is_right as fn(_) -> _);
    println!("1,000 cases passed");
}

#[test]
fn the_overlap_test_is_right() {
    main();
}
