//! Whole suites of shapes on one core, beside proptest with the same test in rationals.

use divan::Bencher;
use hitproof::Impact;
use hitproof::shapes::{self, Circle, Polygon};
use num_traits::Signed;
use proptest::prelude::*;

use crate::baseline::exact;
use crate::suites::{property, suite};
use crate::turns::compare;

trait Field: Signed + PartialOrd + Clone {}
impl<T: Signed + PartialOrd + Clone> Field for T {}

fn minus<T: Field>(a: &[T; 2], b: &[T; 2]) -> [T; 2] {
    [0, 1].map(|axis| a[axis].clone() - b[axis].clone())
}

fn dot<T: Field>(a: &[T; 2], b: &[T; 2]) -> T {
    a[0].clone() * b[0].clone() + a[1].clone() * b[1].clone()
}

/// Each edge's start, its direction and its outward normal.
fn edges<T: Field>(polygon: &[[T; 2]]) -> impl Iterator<Item = (&[T; 2], [T; 2], [T; 2])> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(start, end)| {
        let [x, y] = minus(end, start);
        (start, [x.clone(), y.clone()], [y, -x])
    })
}

fn circle_meets<T: Field>(centre: &[T; 2], radius: T, polygon: &[[T; 2]]) -> bool {
    let (square, mut is_inside) = (radius.clone() * radius, true);
    for (start, along, normal) in edges(polygon) {
        let offset = minus(centre, start);
        let (out, share, length) = (dot(&offset, &normal), dot(&offset, &along), dot(&along, &along));
        is_inside &= out <= T::zero();
        let is_beside = T::zero() < share && share < length;
        if dot(&offset, &offset) < square || is_beside && out.clone() * out < square.clone() * length {
            return true;
        }
    }
    is_inside
}

fn polygon_meets_at<T: Field>(a: &[[T; 2]], da: &[T; 2], b: &[[T; 2]]) -> Option<T> {
    let (mut enter, mut leave) = (T::zero(), T::one());
    for (own, other, sign) in [(a, b, T::one()), (b, a, -T::one())] {
        for (start, _, normal) in edges(own) {
            let gaps = other.iter().map(|vertex| dot(&minus(vertex, start), &normal));
            let gap = gaps.reduce(|least, gap| if gap < least { gap } else { least })?;
            let closing = sign.clone() * dot(da, &normal);
            if closing.is_zero() {
                if gap > T::zero() {
                    return None;
                }
                continue;
            }
            let time = gap / closing.clone();
            if closing > T::zero() && time > enter {
                enter = time;
            } else if closing < T::zero() && time < leave {
                leave = time;
            }
            if enter > leave {
                return None;
            }
        }
    }
    Some(enter)
}

/// From 3 to 8 vertices on a circle, each in a sector of its own.
fn polygons() -> impl Strategy<Value = Vec<[f64; 2]>> {
    let turns = proptest::collection::vec(0.0..0.6_f64, 3..=8);
    (-100.0..100.0_f64, -100.0..100.0_f64, 1.0..100.0_f64, turns).prop_map(|(x, y, radius, turns)| {
        let sector = std::f64::consts::TAU / turns.len() as f64;
        let angles = turns.iter().enumerate().map(|(at, turn)| (at as f64 + turn) * sector);
        angles.map(|angle| [x + radius * angle.cos(), y + radius * angle.sin()]).collect()
    })
}

fn exact_polygon(polygon: &[[f64; 2]]) -> Vec<[num_rational::BigRational; 2]> {
    polygon.iter().map(|vertex| vertex.map(exact)).collect()
}

const PROPTEST_CASES: u32 = 300;
const CASES: u64 = 20_000;

#[divan::bench(sample_count = 1)]
fn circle_polygon_beside_proptest(bencher: Bencher<'_, '_>) {
    let cases = ([-100.0..100.0_f64, -100.0..100.0_f64], 1.0..100.0_f64, polygons());
    let baseline = property(PROPTEST_CASES, cases, |(centre, radius, polygon)| {
        circle_meets(&centre, radius, &polygon)
            == circle_meets(&centre.map(exact), exact(radius), &exact_polygon(&polygon))
    });
    let work = suite(CASES, || {
        shapes::overlap(|a: Circle<f64>, b: Polygon<f64>| circle_meets(&[a.cx, a.cy], a.r, &b.vertices))
    });
    compare(bencher, 13, work, baseline);
}

#[divan::bench(sample_count = 1)]
fn polygon_sweep_beside_proptest(bencher: Bencher<'_, '_>) {
    let cases = (polygons(), [-200.0..200.0_f64, -200.0..200.0_f64], polygons());
    let baseline = property(PROPTEST_CASES, cases, |(a, da, b)| {
        polygon_meets_at(&a, &da, &b).is_some()
            == polygon_meets_at(&exact_polygon(&a), &da.map(exact), &exact_polygon(&b)).is_some()
    });
    let work = suite(CASES, || {
        shapes::sweep(|a: Polygon<f64>, da, b: Polygon<f64>| {
            polygon_meets_at(&a.vertices, &da, &b.vertices).map(Impact::at)
        })
    });
    compare(bencher, 13, work, baseline);
}
