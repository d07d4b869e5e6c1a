//! Times the exact yes or no beside parry2d's `intersection_test`, and the exact distance beside its `distance`, on
//! the same pairs in general position.
//!
//! Both get shapes that were built beforehand. They take turns round by round, so that a busy machine slows them alike.

use std::f32::consts::TAU;
use std::hint::black_box;
use std::time::Instant;

use hitproof::oracle::{self, Relation};
use hitproof::shapes::{Circle, ExactShape, Polygon};
use parry2d::math::{Pose, Vector};
use parry2d::query::{distance, intersection_test};
use parry2d::shape::SharedShape;

const PAIRS: usize = 10_000;
const ROUNDS: usize = 51;

/// One shape, as each contender takes it.
struct Both {
    exact: ExactShape,
    pose: Pose,
    parry: SharedShape,
}

type Between<'a> = &'a mut dyn FnMut(f32, f32) -> f32;

fn circle(between: Between<'_>) -> Both {
    let (x, y, r) = (between(0.0, 100.0), between(0.0, 100.0), between(5.0, 30.0));
    let exact = ExactShape::new(&Circle::new(x, y, r)).expect("a valid circle");
    Both { exact, pose: Pose::translation(x, y), parry: SharedShape::ball(r) }
}

/// From 3 to 8 vertices on a circle, each in a sector of its own.
fn polygon(between: Between<'_>) -> Both {
    let (x, y, r) = (between(0.0, 100.0), between(0.0, 100.0), between(5.0, 30.0));
    let (count, start) = (between(3.0, 8.99) as u8, between(0.0, TAU));
    let vertex = |at: u8| {
        let angle = start + (f32::from(at) + between(0.0, 0.6)) * TAU / f32::from(count);
        [x + r * angle.cos(), y + r * angle.sin()]
    };
    let vertices: Vec<[f32; 2]> = (0..count).map(vertex).collect();
    let parry = SharedShape::convex_polyline(vertices.iter().copied().map(Vector::from).collect());
    let exact = ExactShape::new(&Polygon::new(vertices)).expect("a convex polygon");
    Both { exact, pose: Pose::translation(0.0, 0.0), parry: parry.expect("a convex polygon") }
}

fn by_oracle([a, b]: &[Both; 2]) -> bool {
    a.exact.relation(&b.exact) != Relation::Apart
}

fn by_parry([a, b]: &[Both; 2]) -> bool {
    intersection_test(&a.pose, &*a.parry, &b.pose, &*b.parry).expect("parry supports the pair").intersecting
}

fn distance_by_oracle([a, b]: &[Both; 2]) -> f64 {
    oracle::distance(&a.exact, &b.exact)
}

fn distance_by_parry([a, b]: &[Both; 2]) -> f64 {
    distance(&a.pose, &*a.parry, &b.pose, &*b.parry).expect("parry supports the pair").distance.into()
}

fn nanoseconds_each<A>(pairs: &[[Both; 2]], ask: impl Fn(&[Both; 2]) -> A) -> f64 {
    let start = Instant::now();
    for pair in black_box(pairs) {
        black_box(ask(pair));
    }
    start.elapsed().as_secs_f64() * 1e9 / pairs.len() as f64
}

/// The median times of both, and their ratio.
fn race<A>(pairs: &[[Both; 2]], exact: impl Fn(&[Both; 2]) -> A, parry: impl Fn(&[Both; 2]) -> A) -> String {
    let round = |_| (nanoseconds_each(pairs, &exact), nanoseconds_each(pairs, &parry));
    let (exact, parry): (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(round).unzip();
    let [exact, parry] = [exact, parry].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    format!("oracle {exact:>6.1} ns, parry2d {parry:>6.1} ns (medians): {:.2}x", exact / parry)
}

fn main() {
    let mut state = 1_u64;
    let mut between = |low: f32, high: f32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (state >> 40) as f32 / (1 << 24) as f32
    };
    type Make = fn(Between<'_>) -> Both;
    let kinds: [(&str, Make, Make); 3] = [
        ("circle-circle", circle, circle),
        ("circle-polygon", circle, polygon),
        ("polygon-polygon", polygon, polygon),
    ];
    for (name, a, b) in kinds {
        let pairs: Vec<[Both; 2]> = (0..PAIRS).map(|_| [a(&mut between), b(&mut between)]).collect();
        let meet = pairs.iter().filter(|pair| by_oracle(pair)).count();
        let differ = pairs.iter().filter(|pair| by_oracle(pair) != by_parry(pair)).count();
        let times = race(&pairs, by_oracle, by_parry);
        println!("overlap  {name:<17}{times}; {meet} of {PAIRS} meet, {differ} answers differ");

        let gaps = pairs.iter().map(|pair| (distance_by_oracle(pair) - distance_by_parry(pair)).abs());
        let widest = gaps.fold(0.0, f64::max);
        let times = race(&pairs, distance_by_oracle, distance_by_parry);
        println!("distance {name:<17}{times}; the answers differ by at most {widest:.1e}");
    }
}
