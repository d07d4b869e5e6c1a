//! Ways to find the box around a shape.

use super::briefly;
use super::plane::*;
use super::textbook::Rounded;
use crate::shapes::{Capsule, Compound, Obb, Polygon, bounds};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Center, Check, Corners, Xywh};

pub(super) fn around<T: Real>(parts: &[Rounded<T>]) -> Xywh<T> {
    let [[x0, x1], [y0, y1]] = [v(T::ONE, T::ZERO), v(T::ZERO, T::ONE)].map(|axis| {
        parts.iter().fold([T::INFINITY, -T::INFINITY], |[low, high], part| {
            let [from, to] = project(&part.points, axis);
            [min(low, from - part.radius), max(high, to + part.radius)]
        })
    });
    Xywh::new(x0, y0, x1 - x0, y1 - y0)
}

/// `half` gives the half sizes from the box's own, and the sine and the cosine of its angle.
fn of_obb(half: fn(V<f32>, f32, f32) -> V<f32>) -> Check<'static> {
    briefly(bounds(move |it: Obb<f32>| {
        let half = half(v(it.half_w, it.half_h), it.angle.sin(), it.angle.cos());
        Center::new(it.cx, it.cy, half.x, half.y)
    }))
}

/// Widens `start` to hold each vertex, and then by `pad`.
fn of_polygon(start: Corners<f64>, pad: f64) -> Check<'static> {
    briefly(bounds(move |it: Polygon<f64>| {
        let widen = |all: Corners<f64>, &[x, y]: &[f64; 2]| {
            Corners::new(all.x0.min(x), all.y0.min(y), all.x1.max(x), all.y1.max(y))
        };
        let all = it.vertices.iter().fold(start, widen);
        Corners::new(all.x0 - pad, all.y0 - pad, all.x1 + pad, all.y1 + pad)
    }))
}

pub(super) const SOUND: &[Specimen] = &[
    sound("bounds.obb-absolute-values", "Adds the absolute values of both turned half sizes.", || {
        of_obb(|it, sin, cos| v(it.x * cos.abs() + it.y * sin.abs(), it.x * sin.abs() + it.y * cos.abs()))
    }),
    sound("bounds.polygon-fat", "Pads every side by 0.1, as a tree does.", || {
        of_polygon(Corners::new(f64::MAX, f64::MAX, f64::MIN, f64::MIN), 0.1)
    }),
    sound("bounds.compound-union", "Joins the boxes of the parts.", || {
        briefly(bounds(|it: Compound<Xywh<f32>>| around(&Rounded::parts(it.into()))))
    }),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty("bounds.obb-not-turned", "turn-ignored", "Does not use the angle.", || of_obb(|it, _, _| it)),
    faulty("bounds.obb-two-corners", "bounds-too-small", "Turns only two opposite corners.", || {
        of_obb(|it, sin, cos| v((it.x * cos - it.y * sin).abs(), (it.x * sin + it.y * cos).abs()))
    }),
    faulty(
        "bounds.polygon-least-positive",
        "bounds-loose",
        "Starts the greatest value at the least positive float.",
        || of_polygon(Corners::new(f64::MAX, f64::MAX, f64::MIN_POSITIVE, f64::MIN_POSITIVE), 0.0),
    ),
    faulty("bounds.capsule-spine", "bounds-without-radius", "Is the box of the two ends.", || {
        briefly(bounds(|it: Capsule<f64>| around(&[Rounded { radius: 0.0, ..Rounded::of(it) }])))
    }),
    faulty("bounds.compound-first-part", "bounds-too-small", "Is the box of the first part.", || {
        briefly(bounds(|it: Compound<Xywh<f64>>| around(&Rounded::parts(it.into())[..1])))
    }),
];
