//! Ways to measure the distance between two shapes.

use super::plane::*;
use super::textbook::{Rounded, overlap, separation};
use super::{briefly, gjk};
use crate::shapes::{Capsule, Circle, Distance, Obb, Polygon, Segment, distance};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Xywh};

type Hull<T> = [V<T>];

fn polygons<T: Real>(measure: fn(&Hull<T>, &Hull<T>) -> Option<Distance>) -> Check<'static> {
    briefly(distance(move |a: Polygon<T>, b: Polygon<T>| measure(&vertices(&a), &vertices(&b))))
}

fn hull<T: Real>(points: &Hull<T>) -> Rounded<T> {
    Rounded { points: points.to_vec(), radius: T::ZERO }
}

/// Each vertex of `own` with the nearest point of each edge of `other`.
pub(super) fn to_edges<T: Real>(own: &Hull<T>, other: &Hull<T>) -> Vec<Edge<T>> {
    own.iter().flat_map(|&it| edges(other).into_iter().map(move |edge| [it, nearest(edge, it)])).collect()
}

fn shortest<T: Real>(pairs: impl IntoIterator<Item = Edge<T>>) -> Distance {
    let [p, q] = least(pairs, |[p, q]| (*p - *q).squared()).unwrap_or_default();
    Distance::new((p - q).length()).on_a(p.array()).on_b(q.array())
}

/// Vertices against edges, both ways. `back` turns the pairs that start on b.
fn by_features<T: Real>(a: &Hull<T>, b: &Hull<T>, back: fn(Edge<T>) -> Edge<T>) -> Option<Distance> {
    (!overlap(&hull(a), &hull(b)))
        .then(|| shortest(to_edges(a, b).into_iter().chain(to_edges(b, a).into_iter().map(back))))
}

/// A ball and a capsule. `surface` gives the point of a shape from its core's, the way to the other, and its radius.
fn ball_and_capsule(surface: fn(V<f32>, V<f32>, f32) -> V<f32>) -> Check<'static> {
    briefly(distance(move |a: Circle<f32>, b: Capsule<f32>| {
        let (p, q) = (centre(a), nearest(spine(b), centre(a)));
        let gap = (p - q).length() - a.r - b.r;
        if gap <= 0.0 {
            return Distance::new(gap);
        }
        Distance::new(gap)
            .on_a(surface(p, (q - p).unit(), a.r).array())
            .on_b(surface(q, (p - q).unit(), b.r).array())
    }))
}

/// The signed distance of a point from a box, given how far it is beyond the faces on each axis.
fn from_box(field: fn(V<f32>) -> f32) -> Check<'static> {
    briefly(distance(move |point: [f32; 2], b: Obb<f32>| {
        let at = local(b, V::of(point));
        field(v(at.x.abs() - b.half_w, at.y.abs() - b.half_h))
    }))
}

fn outside(beyond: V<f32>) -> f32 {
    v(beyond.x.max(0.0), beyond.y.max(0.0)).length()
}

pub(super) const SOUND: &[Specimen] = &[
    sound("distance.polygon-polygon-gjk", "GJK in f32, which gives 0 for an overlap.", || {
        polygons::<f32>(|a, b| Some(gjk::distance(a, b, 32).into()))
    }),
    sound(
        "distance.polygon-polygon-features",
        "Vertices against edges, with points, and null for an overlap.",
        || polygons::<f64>(|a, b| by_features(a, b, |[q, p]| [p, q])),
    ),
    sound(
        "distance.circle-capsule-less-radii",
        "The distance of the cores less both radii, with points.",
        || ball_and_capsule(|core, way, radius| core + way * radius),
    ),
    sound("distance.point-obb-signed", "The signed distance field of a box.", || {
        from_box(|it| outside(it) + it.x.max(it.y).min(0.0))
    }),
    sound(
        "distance.circle-rect-clamped",
        "Clamps the centre to the box, so no depth is more than the radius.",
        || {
            briefly(distance(|a: Circle<f64>, b: Xywh<f64>| {
                let [low, high] = extremes(b);
                (centre(a) - centre(a).clamped(low, high)).length() - a.r
            }))
        },
    ),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty("distance.polygon-polygon-vertices", "distance-of-corners", "Compares only vertices.", || {
        polygons::<f64>(|a, b| {
            (!overlap(&hull(a), &hull(b)))
                .then(|| shortest(a.iter().flat_map(|&p| b.iter().map(move |&q| [p, q]))))
        })
    }),
    faulty("distance.polygon-polygon-one-way", "distance-too-long", "Tries the vertices of a alone.", || {
        polygons::<f32>(|a, b| (!overlap(&hull(a), &hull(b))).then(|| shortest(to_edges(a, b))))
    }),
    faulty(
        "distance.polygon-polygon-not-swapped-back",
        "nearest-points-swapped",
        "Leaves the points swapped where a vertex of b is nearest.",
        || polygons::<f64>(|a, b| by_features(a, b, |pair| pair)),
    ),
    faulty(
        "distance.segment-segment-ends-only",
        "cross-missed",
        "Measures from the four ends, even if the two cross.",
        || {
            briefly(distance(|a: Segment<f64>, b: Segment<f64>| {
                shortest(to_edges(&ends(a), &ends(b)).into_iter().chain(to_edges(&ends(b), &ends(a))))
                    .distance
            }))
        },
    ),
    faulty(
        "distance.rect-rect-larger-gap",
        "distance-too-short",
        "Takes the larger of the gaps on x and y.",
        || {
            briefly(distance(|a: Xywh<f32>, b: Xywh<f32>| {
                (a.x - b.x - b.w).max(b.x - a.x - a.w).max(a.y - b.y - b.h).max(b.y - a.y - a.h)
            }))
        },
    ),
    faulty("distance.point-segment-squared", "distance-squared", "Does not take the root.", || {
        briefly(distance(|a: [f64; 2], b: Segment<f64>| (V::of(a) - nearest(ends(b), V::of(a))).squared()))
    }),
    faulty(
        "distance.circle-polygon-from-centre",
        "radius-not-subtracted",
        "Measures from the centre.",
        || {
            briefly(distance(|a: Circle<f64>, b: Polygon<f64>| {
                let gap = separation(&Rounded::of(a), &Rounded::of(b)).0;
                (gap > 0.0).then_some(gap + a.r)
            }))
        },
    ),
    faulty(
        "distance.circle-capsule-core-points",
        "nearest-points-wrong",
        "Gives the points of the cores.",
        || ball_and_capsule(|core, _, _| core),
    ),
    faulty(
        "distance.point-obb-deepest-face",
        "overlap-distance-wrong",
        "Measures a depth to the further face.",
        || from_box(|it| if outside(it) > 0.0 { outside(it) } else { it.x.min(it.y) }),
    ),
];
