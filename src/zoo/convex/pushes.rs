//! Ways to push one shape out of another.

use super::gjk::support;
use super::plane::*;
use super::textbook::{self, Rounded};
use crate::shapes::{Capsule, Circle, Obb, Polygon, push};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Xywh};

/// A push of two circles that overlap, given the offset of the centres and the depth.
fn circles<T: Real>(resolve: fn(V<T>, T) -> V<T>) -> Check<'static> {
    push(move |a: Circle<T>, b: Circle<T>| {
        let offset = centre(a) - centre(b);
        let depth = a.r + b.r - offset.length();
        (depth > T::ZERO).then(|| resolve(offset, depth).array())
    })
}

fn direction<T: Real>(offset: V<T>) -> V<T> {
    if offset.squared() > T::ZERO { offset.unit() } else { v(T::ZERO, T::ONE) }
}

/// Pushes away from the nearest point of the box. `inside` gets the four ways out for a centre within it.
fn circle_from_box(inside: fn([V<f64>; 4], f64) -> Option<V<f64>>) -> Check<'static> {
    push(move |a: Circle<f64>, b: Xywh<f64>| {
        let ([low, high], at) = (extremes(b), centre(a));
        let offset = at - at.clamped(low, high);
        if offset.squared() > 0.0 {
            return (offset.length() < a.r).then(|| (offset.unit() * (a.r - offset.length())).array());
        }
        let (low, high) = (low - at - v(a.r, a.r), high - at + v(a.r, a.r));
        inside([v(low.x, 0.0), v(high.x, 0.0), v(0.0, low.y), v(0.0, high.y)], a.r).map(V::array)
    })
}

type Points<'a> = &'a [V<f32>];

/// The axis of least overlap, in parts that a specimen can replace.
#[derive(Clone, Copy)]
struct Axes {
    axes: fn(Points<'_>, Points<'_>) -> Vec<V<f32>>,
    /// The signed move along an axis that parts two spans, given how far a's middle is beyond b's.
    escape: fn([f32; 2], [f32; 2], f32) -> f32,
}

const AXES: Axes = Axes {
    axes: |a, b| [normals(a), normals(b)].concat(),
    escape: |[a0, a1], [b0, b1], _| if a1 - b0 < b1 - a0 { b0 - a1 } else { b1 - a0 },
};

impl Axes {
    fn resolve(self, a: Points<'_>, b: Points<'_>) -> Option<[f32; 2]> {
        let offset = mean(a) - mean(b);
        let way = |axis| {
            let (a, b) = (project(a, axis), project(b, axis));
            (a[0] < b[1] && b[0] < a[1]).then(|| (axis, (self.escape)(a, b, offset.dot(axis))))
        };
        let ways: Vec<_> = (self.axes)(a, b).into_iter().map(way).collect::<Option<_>>()?;
        least(ways, |(_, length)| length.abs()).map(|(axis, length)| (axis * length).array())
    }

    fn check(self) -> Check<'static> {
        push(move |a: Polygon<f32>, b: Polygon<f32>| self.resolve(&vertices(&a), &vertices(&b)))
    }
}

/// The face that the centre is farthest in front of. With `corners`, its nearest point for a centre outside.
fn by_best_face(corners: bool) -> Check<'static> {
    push(move |a: Circle<f64>, b: Polygon<f64>| {
        let (points, at) = (vertices(&b), centre(a));
        let faces = edges(&points).into_iter().zip(normals(&points));
        let (edge, normal) = least(faces, |&(edge, normal)| -(at - edge[0]).dot(normal))?;
        let (height, share) = ((at - edge[0]).dot(normal), share(edge, at));
        let (distance, way) = if corners && height > 0.0 && !in_move(share) {
            let offset = at - edge[usize::from(share > 1.0)];
            (offset.length(), offset.unit())
        } else {
            (height, normal)
        };
        (distance < a.r).then(|| (way * (a.r - distance)).array())
    })
}

pub(super) const SOUND: &[Specimen] = &[
    sound(
        "push.circle-circle-offset",
        "Pushes along the offset of the centres, or down if there is none.",
        || circles::<f32>(|offset, depth| direction(offset) * depth),
    ),
    sound("push.circle-circle-angle", "Takes the direction from `atan2`.", || {
        circles::<f64>(|offset, depth| v(depth, 0.0).turned(offset.y.atan2(offset.x)))
    }),
    sound("push.circle-rect-clamp", "Pushes from the nearest point, or through the nearest side.", || {
        circle_from_box(|ways, _| least(ways, |way| way.length()))
    }),
    sound(
        "push.circle-polygon-best-face",
        "Finds the face of least depth, then asks for its corners.",
        || by_best_face(true),
    ),
    sound("push.polygon-polygon-least-overlap", "Takes the axis of least overlap, in f32.", || AXES.check()),
    sound("push.obb-obb-supports", "Takes the support point of the differences along each normal.", || {
        push(|a: Obb<f64>, b: Obb<f64>| {
            let sides =
                |angle| [v(1.0, 0.0), v(0.0, 1.0), v(-1.0, 0.0), v(0.0, -1.0)].map(|side| side.turned(angle));
            let depths = [sides(a.angle), sides(b.angle)].concat().into_iter();
            let (a, b) = (obb_corners(a), obb_corners(b));
            let (axis, depth) = least(depths.map(|axis| (axis, support(&a, &b, axis).dot(axis))), |it| it.1)?;
            (depth >= 0.0).then(|| (axis * -depth).array())
        })
    }),
    sound("push.capsule-polygon-axes", "Tries every normal and the nearest corners, in f32.", || {
        push(|a: Capsule<f32>, b: Polygon<f32>| textbook::push(&Rounded::<f32>::of(a), &Rounded::of(b)))
    }),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty(
        "push.circle-circle-nan-direction",
        "bad-answer",
        "Divides the offset of the centres by its length, even 0.",
        || circles::<f32>(|offset, depth| offset.unit() * depth),
    ),
    faulty(
        "push.circle-circle-half",
        "push-leaves-overlap",
        "Gives half the push, as if b moved too.",
        || circles::<f64>(|offset, depth| direction(offset) * (depth / 2.0)),
    ),
    faulty("push.circle-circle-wrong-way", "push-reversed", "Gives the push for b, not for a.", || {
        circles::<f64>(|offset, depth| direction(offset) * -depth)
    }),
    faulty(
        "push.circle-rect-centre-inside",
        "overlap-missed",
        "Gives up when the nearest point is the centre itself.",
        || circle_from_box(|_, _| None),
    ),
    faulty(
        "push.circle-rect-forgets-radius",
        "deep-push-wrong",
        "Takes a centre that is inside only as far as the side.",
        || circle_from_box(|ways, r| least(ways, |way| way.length()).map(|way| way - way.unit() * r)),
    ),
    faulty(
        "push.circle-polygon-faces-only",
        "corner-taken-as-square",
        "Pushes along a face's normal at a corner too.",
        || by_best_face(false),
    ),
    faulty(
        "push.polygon-polygon-shared-length",
        "containment-push-short",
        "Pushes by the length that the projections share.",
        || {
            let escape = |[a0, a1]: [f32; 2], [b0, b1]: [f32; 2], _| {
                (a1.min(b1) - a0.max(b0)).copysign(a0 + a1 - b0 - b1)
            };
            Axes { escape, ..AXES }.check()
        },
    ),
    faulty(
        "push.polygon-polygon-sign-by-centres",
        "push-reversed",
        "Takes the direction on an axis from the centres.",
        || Axes { escape: |a, b, beyond| (AXES.escape)(a, b, beyond).copysign(beyond), ..AXES }.check(),
    ),
    faulty(
        "push.polygon-polygon-long-axes",
        "push-not-shortest",
        "Does not divide the normals by their length.",
        || {
            let axes = |a: Points<'_>, b: Points<'_>| {
                [edges(a), edges(b)].concat().iter().map(|&[p, q]| (q - p).normal()).collect()
            };
            Axes { axes, ..AXES }.check()
        },
    ),
    faulty(
        "push.polygon-polygon-axes-of-b",
        "push-not-shortest",
        "Tests on all axes, and pushes only along b's.",
        || {
            push(|a: Polygon<f32>, b: Polygon<f32>| {
                let (a, b) = (vertices(&a), vertices(&b));
                AXES.resolve(&a, &b).and(Axes { axes: |_, b| normals(b), ..AXES }.resolve(&a, &b))
            })
        },
    ),
];
