//! Ways to find where two shapes are in contact.

use super::briefly;
use super::distances::to_edges;
use super::plane::*;
use super::textbook::{Rounded, separation};
use crate::shapes::{Capsule, Circle, Manifold, Obb, Polygon, manifold};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Corners, Xywh};

/// The edge that faces most nearly this way, and how nearly. A circle's centre faces no way.
fn face<T: Real>(shape: &Rounded<T>, way: V<T>) -> (Edge<T>, T) {
    let each = edges(&shape.points).into_iter().map(|[p, q]| ([p, q], (q - p).normal().unit().dot(way)));
    least(each, |(_, facing)| -*facing).unwrap_or(([shape.points[0]; 2], -T::ONE))
}

/// What is left of an edge between the ends of another.
fn clipped<T: Real>([p, q]: Edge<T>, to: Edge<T>) -> Vec<V<T>> {
    let (from, until) = (share(to, p), share(to, q));
    if max(from, until) < T::ZERO || min(from, until) > T::ONE {
        return Vec::new();
    }
    let keep = |point: V<T>, at: T| match clamp(at, T::ZERO, T::ONE) {
        inside if inside == at => point,
        end => along([p, q], (end - from) / (until - from)),
    };
    if p == q { vec![p] } else { vec![keep(p, from), keep(q, until)] }
}

/// Separating axes, and then `clip` of the incident edge to the reference face. Its normal points out of a.
fn with_clip<T: Real>(
    a: &Rounded<T>,
    b: &Rounded<T>,
    clip: fn(Edge<T>, Edge<T>) -> Vec<V<T>>,
) -> Option<Manifold> {
    let (gap, axis) = separation(a, b);
    let ((of_a, a_faces), (of_b, b_faces)) = (face(a, -axis), face(b, axis));
    let (reference, incident, outwards, radius) =
        if a_faces > b_faces { (of_a, of_b, -axis, b.radius) } else { (of_b, of_a, axis, a.radius) };
    let mut points =
        if max(a_faces, b_faces) > T::of(0.999_999) { clip(incident, reference) } else { Vec::new() };
    points
        .retain(|&it| -side(reference, it) <= (a.radius + b.radius) * (reference[1] - reference[0]).length());
    let mut points: Vec<V<T>> = points.into_iter().map(|it| it - outwards * radius).collect();
    if points.is_empty() {
        // Two corners meet, or the shapes only touch: the point is where they are nearest once they are parted.
        let parted = a.moved(axis * -gap).points;
        let from_b = to_edges(&b.points, &parted).into_iter().map(|[q, p]| [p, q]);
        let pairs = to_edges(&parted, &b.points).into_iter().chain(from_b).chain([[parted[0], b.points[0]]]);
        points.extend(least(pairs, |[p, q]| (*p - *q).squared()).map(|[_, q]| q + axis * b.radius));
    }
    (gap < T::ZERO).then(|| Manifold::new((-axis).array(), -gap, points.into_iter().map(V::array)))
}

pub(super) fn by_clipping<T: Real>(a: &Rounded<T>, b: &Rounded<T>) -> Option<Manifold> {
    with_clip(a, b, clipped)
}

fn polygons<T: Real>(clip: fn(Edge<T>, Edge<T>) -> Vec<V<T>>) -> Check<'static> {
    briefly(manifold(move |a: Polygon<T>, b: Polygon<T>| with_clip(&Rounded::of(a), &Rounded::of(b), clip)))
}

type Block = Corners<f32>;

/// Two boxes. `along_face` gives the places of the points along the face, from the spans of a and b there.
fn boxes(along_face: fn([f32; 2], [f32; 2]) -> Vec<f32>) -> Check<'static> {
    briefly(manifold(move |a: Block, b: Block| {
        let [a, b] = [a, b].map(|it| [[it.x0, it.x1], [it.y0, it.y1]]);
        let ways = [0, 1].into_iter().flat_map(|axis| {
            [
                (axis, 1.0, b[axis][1] - a[axis][0], b[axis][1]),
                (axis, -1.0, a[axis][1] - b[axis][0], b[axis][0]),
            ]
        });
        let (axis, sign, depth, level) = least(ways, |way| way.2)?;
        let on_axes = |on: f32, across: f32| if axis == 0 { [on, across] } else { [across, on] };
        let points = along_face(a[1 - axis], b[1 - axis]).into_iter().map(|at| on_axes(level, at));
        (depth > 0.0).then(|| Manifold::new(on_axes(sign, 0.0), depth, points))
    }))
}

/// Two balls. `point` gets both, and the normal from a to b.
fn balls(point: fn(Circle<f64>, Circle<f64>, V<f64>) -> V<f64>) -> Check<'static> {
    briefly(manifold(move |a: Circle<f64>, b: Circle<f64>| {
        let between = centre(b) - centre(a);
        let (depth, normal) =
            (a.r + b.r - between.length(), if between.length() > 0.0 { between.unit() } else { v(1.0, 0.0) });
        (depth >= 0.0).then(|| Manifold::new(normal.array(), depth, [point(a, b, normal).array()]))
    }))
}

pub(super) const SOUND: &[Specimen] = &[
    sound(
        "manifold.polygon-polygon-clipping",
        "Clips the incident edge to the reference face, in f32.",
        || polygons::<f32>(clipped),
    ),
    sound("manifold.capsule-obb-clipping", "The same with a radius, in f64.", || {
        briefly(manifold(|a: Capsule<f64>, b: Obb<f64>| by_clipping(&Rounded::of(a), &Rounded::of(b))))
    }),
    sound("manifold.rect-rect-both-ends", "Gives both ends of what the faces share.", || {
        boxes(|a, b| vec![a[0].max(b[0]), a[1].min(b[1])])
    }),
    sound("manifold.rect-rect-middle", "Gives the middle of what the faces share.", || {
        boxes(|a, b| vec![(a[0].max(b[0]) + a[1].min(b[1])) / 2.0])
    }),
    sound("manifold.circle-circle-between", "Gives the point midway between the surfaces.", || {
        balls(|a, b, normal| (centre(a) + normal * a.r + centre(b) - normal * b.r) * 0.5)
    }),
];

pub(super) const FAULTY: &[Specimen] =
    &[
        faulty(
            "manifold.rect-rect-middle-of-face",
            "contact-point-outside",
            "Gives the middle of a's face.",
            || boxes(|a, _| vec![(a[0] + a[1]) / 2.0]),
        ),
        faulty(
            "manifold.rect-rect-corners-of-a",
            "no-contact-point",
            "Keeps only the corners of a that are on b's face.",
            || boxes(|a, b| a.into_iter().filter(|at| (b[0]..=b[1]).contains(at)).collect()),
        ),
        faulty(
            "manifold.rect-rect-one-if-contained",
            "contact-end-missed",
            "Gives one point for a box on a wider one.",
            || {
                boxes(|a, b| {
                    if b[0] < a[0] && a[1] < b[1] { vec![a[0]] } else { vec![a[0].max(b[0]), a[1].min(b[1])] }
                })
            },
        ),
        faulty(
            "manifold.polygon-polygon-not-clipped",
            "contact-point-outside",
            "Keeps the whole incident edge.",
            || polygons::<f64>(|incident, _| incident.into()),
        ),
        faulty(
            "manifold.circle-circle-between-centres",
            "contact-point-outside",
            "Gives the point midway between the centres.",
            || balls(|a, b, _| (centre(a) + centre(b)) * 0.5),
        ),
        faulty(
            "manifold.circle-rect-normal-by-case",
            "push-reversed",
            "Turns the normal round when the centre is inside.",
            || {
                briefly(manifold(|a: Circle<f32>, b: Xywh<f32>| {
                    let it = by_clipping(&Rounded::of(a), &Rounded::rect(b))?;
                    Some(if it.depth > a.r.into() {
                        Manifold { normal: it.normal.map(|part| -part), ..it }
                    } else {
                        it
                    })
                }))
            },
        ),
    ];
