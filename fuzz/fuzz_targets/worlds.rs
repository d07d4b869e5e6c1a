//! Sound worlds pass in `pairs` and `hits`.
#![no_main]

use hitproof::case::{HitsCase, PairsCase};
use hitproof::{Corners, Xywh};
use hitproof_fuzz::profile::{Closed, Open, Plain};
use hitproof_fuzz::{exact, plain};

#[derive(arbitrary::Arbitrary, Debug)]
enum Input {
    Pairs(PairsCase<Plain<plain::Rect>>),
    OpenHits(HitsCase<Open<Corners<f64>>>),
    ClosedHits(HitsCase<Closed<Xywh<i32>>>),
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Pairs(case) => case.assert(plain::Pairs::default),
    Input::OpenHits(case) => case.assert(exact::hits::<Open<_>>),
    Input::ClosedHits(case) => case.assert(exact::hits::<Closed<_>>),
});
