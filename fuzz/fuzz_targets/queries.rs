//! Sound distances, manifolds, bounces, bounds and lines of sight pass, for shapes of several parts too.
#![no_main]

use hitproof::case::shapes::{BounceCase, BoundsCase, DistanceCase, ManifoldCase, RayCase};
use hitproof::shapes::{Capsule, Chain, Circle, Compound, ExactShape, Manifold, Polygon, Shape};
use hitproof::{Corners, Impact, Xywh, oracle};

type Ball = Circle<f32>;

#[derive(arbitrary::Arbitrary, Debug)]
enum Input {
    Convex(DistanceCase<Capsule<f32>, Polygon<f32>>),
    Parts(DistanceCase<Compound<Xywh<f64>>, Chain<f64>>),
    Point(DistanceCase<[i32; 2], Compound<Corners<i32>>>),
    Manifold(ManifoldCase<Ball, Ball>),
    Bounce(BounceCase<Ball, Ball>),
    Bounds(BoundsCase<Chain<f32>, Corners<f32>>),
    Sight(RayCase<Chain<f64>>),
}

fn exact(shape: &impl Shape) -> ExactShape {
    ExactShape::new(shape).unwrap()
}

fn distance(a: impl Shape, b: impl Shape) -> f64 {
    oracle::distance(&exact(&a), &exact(&b))
}

/// The direction from b to a and their depth, if they overlap.
fn way_out(a: Ball, b: Ball) -> Option<([f32; 2], f32)> {
    let (x, y) = (a.cx - b.cx, a.cy - b.cy);
    let length = x.hypot(y);
    (length < a.r + b.r)
        .then(|| (if length > 0.0 { [x / length, y / length] } else { [1.0, 0.0] }, a.r + b.r - length))
}

fn manifold(a: Ball, b: Ball) -> Option<Manifold> {
    way_out(a, b).map(|([x, y], depth)| Manifold::new([x, y], depth, [[b.cx + x * b.r, b.cy + y * b.r]]))
}

fn bounce(a: Ball, [vx, vy]: [f32; 2], b: Ball) -> [f32; 2] {
    let [x, y] = way_out(a, b).map_or([0.0; 2], |(normal, _)| normal);
    let change = 2.0 * (vx * x + vy * y).min(0.0);
    [vx - change * x, vy - change * y]
}

fn bounds(chain: Chain<f32>) -> Corners<f32> {
    let widen = |all: Corners<f32>, &[x, y]: &[f32; 2]| {
        Corners::new(all.x0.min(x), all.y0.min(y), all.x1.max(x), all.y1.max(y))
    };
    chain.vertices.iter().fold(Corners::new(f32::MAX, f32::MAX, f32::MIN, f32::MIN), widen)
}

fn sight(from: [f64; 2], by: [f64; 2], chain: Chain<f64>) -> Option<Impact> {
    exact(&from).compare_clearance(by, &exact(&chain), 0.0).unwrap().is_le().then(Impact::untimed)
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Convex(case) => case.assert(distance),
    Input::Parts(case) => case.assert(distance),
    Input::Point(case) => case.assert(distance),
    Input::Manifold(case) => case.assert(manifold),
    Input::Bounce(case) => case.assert(bounce),
    Input::Bounds(case) => case.assert(bounds),
    Input::Sight(case) => case.assert(sight),
});
