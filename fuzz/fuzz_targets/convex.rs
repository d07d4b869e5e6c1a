//! For circles, capsules and polygons, the exact answer passes, and so do a ray, a sweep and a push in `f32`.
#![no_main]

use hitproof::case::shapes::{OverlapCase, PointCase, PushCase, RayCase, SweepCase};
use hitproof::oracle::Relation;
use hitproof::shapes::{Capsule, Circle, ExactShape, Obb, Polygon, Segment, Shape};
use hitproof::{Center, Impact};

type Ball = Circle<f32>;

#[derive(arbitrary::Arbitrary, Debug)]
enum Input {
    Polygons(OverlapCase<Polygon<f32>, Polygon<f32>>),
    CapsuleAndObb(OverlapCase<Capsule<f64>, Obb<f64>>),
    Integers(OverlapCase<Segment<i64>, Center<i64>>),
    Point(PointCase<Polygon<f64>>),
    Push(PushCase<Ball, Ball>),
    Ray(RayCase<Ball>),
    Sweep(SweepCase<Ball, Ball>),
}

fn meet(a: impl Shape, b: impl Shape) -> bool {
    ExactShape::new(&a).unwrap().relation(&ExactShape::new(&b).unwrap()) != Relation::Apart
}

fn push(a: Ball, b: Ball) -> Option<[f32; 2]> {
    let (x, y) = (a.cx - b.cx, a.cy - b.cy);
    let (distance, depth) = (x.hypot(y), a.r + b.r - x.hypot(y));
    (depth > 0.0)
        .then(|| if distance > 0.0 { [x, y].map(|part| part / distance * depth) } else { [depth, 0.0] })
}

fn cast([x, y]: [f32; 2], [dx, dy]: [f32; 2], ball: Ball) -> Option<Impact> {
    let (x, y) = (x - ball.cx, y - ball.cy);
    let (a, b, c) = (dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - ball.r * ball.r);
    let t = (-b - (b * b - a * c).sqrt()) / a;
    (c <= 0.0 || (b < 0.0 && t <= 1.0)).then(|| Impact::at(t.max(0.0)))
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Polygons(case) => case.assert(meet),
    Input::CapsuleAndObb(case) => case.assert(meet),
    Input::Integers(case) => case.assert(meet),
    Input::Point(case) => case.assert(|shape, [x, y]| meet(shape, Circle::new(x, y, 0.0))),
    Input::Push(case) => case.assert(push),
    Input::Ray(case) => case.assert(cast),
    Input::Sweep(case) => case.assert(|a, da, b, _| cast([a.cx, a.cy], da, Ball { r: a.r + b.r, ..b })),
});
