//! A slab sweep in `f32` passes, and so does the exact answer.
#![no_main]

use hitproof::case::SweepCase;
use hitproof::{Center, Corners, Xywh};
use hitproof_fuzz::profile::{Closed, Full, Open, Plain};
use hitproof_fuzz::{exact, plain};

#[derive(arbitrary::Arbitrary, Debug)]
enum Input {
    Plain(SweepCase<Plain<plain::Rect>>),
    Open(SweepCase<Open<Center<f32>>>),
    Closed(SweepCase<Closed<Corners<f64>>>),
    FullFloats(SweepCase<Full<Xywh<f64>>>),
    FullIntegers(SweepCase<Full<Corners<i64>>>),
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Plain(case) => case.assert(|a, da, b, _| plain::sweep(a, da, b)),
    Input::Open(case) => case.assert(exact::sweep(false)),
    Input::Closed(case) => case.assert(exact::sweep(true)),
    Input::FullFloats(case) => case.assert(exact::sweep(false)),
    Input::FullIntegers(case) => case.assert(exact::sweep(false)),
});
