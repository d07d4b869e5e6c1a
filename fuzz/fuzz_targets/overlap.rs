//! Sound overlap tests pass, and with integers the opposite answer never does.
#![no_main]

use hitproof::case::OverlapCase;
use hitproof::{Center, Corners, Xywh};
use hitproof_fuzz::profile::{Full, Open, Plain};
use hitproof_fuzz::{exact, plain};

#[derive(arbitrary::Arbitrary, Debug)]
enum Input {
    Plain(OverlapCase<Plain<plain::Rect>>),
    Open(OverlapCase<Open<Corners<f64>>>),
    FullFloats(OverlapCase<Full<Center<f64>>>),
    FullIntegers(OverlapCase<Full<Xywh<i64>>>),
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Plain(case) => case.assert(plain::overlap),
    Input::Open(case) => case.assert(|a, b| a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1),
    Input::FullFloats(case) => case.assert(exact::overlap),
    Input::FullIntegers(case) => {
        case.assert(exact::overlap);
        assert!(case.judge(!exact::overlap(case.a(), case.b())).is_err(), "both answers pass for {case:?}");
    }
});
