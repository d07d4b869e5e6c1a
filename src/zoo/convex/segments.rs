//! Ways to test a segment or a capsule against another shape.

use super::gjk;
use super::plane::*;
use crate::contract::{Rule, Touch};
use crate::shapes::{Capsule, Obb, Polygon, Segment, overlap};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Contract, Xywh};

fn segments(test: fn(Edge<f64>, Edge<f64>) -> bool) -> Check<'static> {
    overlap(move |a: Segment<f64>, b: Segment<f64>| test(ends(a), ends(b)))
}

/// A test of two capsules, given the distance between their spines.
fn capsules<T: Real>(distance: fn(Edge<T>, Edge<T>) -> T) -> Check<'static> {
    overlap(move |a: Capsule<T>, b: Capsule<T>| distance(spine(a), spine(b)) <= a.r + b.r)
}

/// Whether b's ends are not both on one side of a's line.
fn straddles<T: Real>(a: Edge<T>, b: Edge<T>) -> bool {
    let [first, second] = b.map(|end| side(a, end));
    min(first, second) <= T::ZERO && T::ZERO <= max(first, second)
}

fn bounds_meet<T: Real>(a: &[V<T>], b: &[V<T>]) -> bool {
    [v(T::ONE, T::ZERO), v(T::ZERO, T::ONE)].into_iter().all(|axis| {
        let ([a0, a1], [b0, b1]) = (project(a, axis), project(b, axis));
        a0 <= b1 && b0 <= a1
    })
}

pub(super) fn edges_meet<T: Real>(a: Edge<T>, b: Edge<T>) -> bool {
    bounds_meet(&a, &b) && straddles(a, b) && straddles(b, a)
}

/// The share of a and of b at which their lines cross, unless they are parallel.
pub(super) fn crossing<T: Real>(a: Edge<T>, b: Edge<T>) -> Option<[T; 2]> {
    let (along_a, along_b, offset) = (a[1] - a[0], b[1] - b[0], b[0] - a[0]);
    let turn = along_a.cross(along_b);
    (turn != T::ZERO).then(|| [offset.cross(along_b) / turn, offset.cross(along_a) / turn])
}

/// The least distance from an end of one segment to the other segment.
fn distance_of_ends<T: Real>(a: Edge<T>, b: Edge<T>) -> T {
    let distances =
        [(a, b[0]), (a, b[1]), (b, a[0]), (b, a[1])].map(|(edge, end)| (nearest(edge, end) - end).length());
    distances.into_iter().fold(T::INFINITY, min)
}

fn unit_share<T: Real>(share: T) -> T {
    clamp(share, T::ZERO, T::ONE)
}

/// From a's point nearest to the crossing of the lines, to the nearest on b, and back to a.
fn distance_by_clamping<T: Real>(a: Edge<T>, b: Edge<T>) -> T {
    let start = crossing(a, b).map_or(T::ZERO, |[on_a, _]| unit_share(on_a));
    let on_b = nearest(b, along(a, start));
    (nearest(a, on_b) - on_b).length()
}

pub(super) const SOUND: &[Specimen] = &[
    sound("overlap.segment-segment-sides", "Asks on which side of each the other's ends are.", || {
        segments(edges_meet)
    }),
    sound(
        "overlap.segment-segment-shares",
        "Solves for the crossing in f32, with a branch for parallels.",
        || {
            overlap(|a: Segment<f32>, b: Segment<f32>| {
                let (a, b) = (ends(a), ends(b));
                let in_line = || side(a, b[0]) == 0.0 && bounds_meet(&a, &b);
                crossing(a, b).map_or_else(in_line, |shares| shares.into_iter().all(in_move))
            })
        },
    ),
    sound("overlap.segment-rect-clipping", "Clips the segment to each side of the box, in f32.", || {
        overlap(|a: Segment<f32>, b: Xywh<f32>| {
            let [from, to] = ends(a);
            Window::always().in_box(from, to - from, extremes(b)).hit().is_some()
        })
    }),
    sound(
        "overlap.rect-segment-corner-sides",
        "Wants the bounds to meet, and corners on both sides.",
        || {
            overlap(|a: Xywh<f64>, b: Segment<f64>| {
                let at = rect_corners(a);
                bounds_meet(&at, &ends(b))
                    && (straddles(ends(b), [at[0], at[2]]) || straddles(ends(b), [at[1], at[3]]))
            })
        },
    ),
    sound("overlap.segment-polygon-edges", "Looks for an end inside, or an edge that it meets.", || {
        overlap(|a: Segment<f64>, b: Polygon<f64>| {
            let points = vertices(&b);
            ends(a).into_iter().any(|end| holds(&points, end))
                || edges(&points).into_iter().any(|edge| edges_meet(ends(a), edge))
        })
    }),
    sound("overlap.capsule-capsule-four-ends", "Tests for a crossing, then from each end, in f32.", || {
        capsules::<f32>(|a, b| if edges_meet(a, b) { 0.0 } else { distance_of_ends(a, b) })
    }),
    sound("overlap.capsule-capsule-clamping", "Clamps on one spine, then the other, then the first.", || {
        capsules::<f64>(distance_by_clamping)
    }),
    sound("overlap.capsule-obb-gjk", "Takes the distance of spine and box by GJK.", || {
        overlap(|a: Capsule<f64>, b: Obb<f64>| gjk::distance(&spine(a), &obb_corners(b), 32) <= a.r)
    }),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty(
        "overlap.segment-segment-parallel-misses",
        "touching-mismatch",
        "Says no whenever the two are parallel.",
        || {
            // Segments on one line only touch, so the answer is wrong only if touching counts.
            segments(|a, b| crossing(a, b).is_some_and(|shares| shares.into_iter().all(in_move)))
                .contract(Contract::new().with(Rule::Touching(Touch::Hit)))
        },
    ),
    faulty(
        "overlap.segment-segment-in-line-hits",
        "collinear-false",
        "Says yes whenever the two are on one line.",
        || segments(|a, b| straddles(a, b) && straddles(b, a)),
    ),
    faulty(
        "overlap.segment-segment-one-way",
        "ends-ignored",
        "Asks only whether b's ends straddle a's line.",
        || segments(|a, b| bounds_meet(&a, &b) && straddles(a, b)),
    ),
    faulty(
        "overlap.segment-segment-slopes",
        "cross-missed",
        "Divides for a slope, which an upright segment lacks.",
        || {
            segments(|a, b| {
                edges_meet(a, b) && [a, b].iter().all(|[p, q]| ((q.y - p.y) / (q.x - p.x)).is_finite())
            })
        },
    ),
    faulty(
        "overlap.segment-segment-fixed-epsilon",
        "imprecise",
        "Takes a cross product under 0.0001 for parallel.",
        || {
            segments(|a, b| {
                let parallel = (a[1] - a[0]).cross(b[1] - b[0]).abs() < 1e-4;
                if parallel { side(a, b[0]) == 0.0 && bounds_meet(&a, &b) } else { edges_meet(a, b) }
            })
        },
    ),
    faulty(
        "overlap.segment-rect-outline",
        "containment-missed",
        "Tests the four sides, and not the inside.",
        || {
            overlap(|a: Segment<f64>, b: Xywh<f64>| {
                edges(&rect_corners(b)).into_iter().any(|it| edges_meet(ends(a), it))
            })
        },
    ),
    faulty("overlap.segment-rect-bounds", "bounds-only", "Tests the segment's bounding box.", || {
        overlap(|a: Segment<f32>, b: Xywh<f32>| bounds_meet(&ends(a), &extremes(b)))
    }),
    faulty(
        "overlap.capsule-capsule-clamps-apart",
        "radius-missed",
        "Clamps the two shares without regard to each other.",
        || {
            capsules::<f64>(|a, b| match crossing(a, b) {
                Some([on_a, on_b]) => (along(a, unit_share(on_a)) - along(b, unit_share(on_b))).length(),
                None => distance_of_ends(a, b),
            })
        },
    ),
    faulty(
        "overlap.capsule-capsule-ends-only",
        "cross-missed",
        "Measures from the four ends, and misses a crossing.",
        || capsules::<f32>(distance_of_ends),
    ),
    faulty(
        "overlap.capsule-capsule-parallel-starts",
        "radius-missed",
        "Measures between the first ends of parallel spines.",
        || {
            capsules::<f64>(|a, b| {
                crossing(a, b).map_or((a[0] - b[0]).length(), |_| distance_by_clamping(a, b))
            })
        },
    ),
    faulty(
        "overlap.capsule-capsule-one-radius",
        "radius-missed",
        "Doubles a's radius, as if all were alike.",
        || overlap(|a: Capsule<f64>, b: Capsule<f64>| distance_by_clamping(spine(a), spine(b)) <= 2.0 * a.r),
    ),
    faulty(
        "overlap.capsule-rect-three-circles",
        "overlap-missed",
        "Stands three circles in for the capsule.",
        || {
            overlap(|a: Capsule<f64>, b: Xywh<f64>| {
                let [low, high] = extremes(b);
                [0.0, 0.5, 1.0]
                    .map(|at| along(spine(a), at))
                    .into_iter()
                    .any(|at| within(at, at.clamped(low, high), a.r))
            })
        },
    ),
];
