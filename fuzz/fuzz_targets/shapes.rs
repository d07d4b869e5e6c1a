//! Sound answers pass in `point`, `push` and `walls`.
#![no_main]

use hitproof::case::{PointCase, PushCase, WallsCase};
use hitproof::contract::{Edges, Response};
use hitproof::{Center, Corners, Rectangle, Xywh, oracle};
use hitproof_fuzz::profile::{Closed, Full, Open, Plain};
use hitproof_fuzz::{exact, plain};

#[derive(arbitrary::Arbitrary, Debug)]
enum Input {
    PlainPoint(PointCase<Plain<plain::Rect>>),
    FullPoint(PointCase<Full<Center<i64>>>),
    PlainPush(PushCase<Plain<plain::Rect>>),
    OpenPush(PushCase<Open<Center<f64>>>),
    Slide(WallsCase<Open<Corners<f64>>>),
    XThenY(WallsCase<Closed<Xywh<f64>>>),
    Stop(WallsCase<Full<Center<f64>>>),
}

fn walls<R: Rectangle<Number = f64>>(response: Response) -> impl Fn(R, [f64; 2], &[R]) -> [f64; 2] {
    move |a, da, walls| oracle::walls(a, da, walls, response).unwrap()
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::PlainPoint(case) => case.assert(plain::point),
    Input::FullPoint(case) => case.assert(|rect, point| oracle::point(rect, point, Edges::Open).unwrap()),
    Input::PlainPush(case) => case.assert(plain::push),
    Input::OpenPush(case) => case.assert(|a, b| oracle::push(a, b).unwrap().filter(|_| exact::overlap(a, b))),
    Input::Slide(case) => case.assert(walls(Response::Slide)),
    Input::XThenY(case) => case.assert(walls(Response::XThenY)),
    Input::Stop(case) => case.assert(walls(Response::Stop)),
});
