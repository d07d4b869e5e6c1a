//! A plain world's events pass, and so do the oracle's.
#![no_main]

use hitproof::case::ContactsCase;
use hitproof::{Center, Corners, Xywh};
use hitproof_fuzz::profile::{Closed, Full, Open, Plain};
use hitproof_fuzz::{exact, plain};

#[derive(arbitrary::Arbitrary, Debug)]
enum Input {
    Plain(ContactsCase<Plain<plain::Rect>>),
    Open(ContactsCase<Open<Center<f64>>>),
    Closed(ContactsCase<Closed<Corners<f32>>>),
    Full(ContactsCase<Full<Xywh<i32>>>),
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Plain(case) => case.assert(plain::Contacts::default),
    Input::Open(case) => case.assert(exact::contacts::<Open<_>>),
    Input::Closed(case) => case.assert(exact::contacts::<Closed<_>>),
    Input::Full(case) => case.assert(exact::contacts::<Full<_>>),
});
