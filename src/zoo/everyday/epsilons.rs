//! Comparisons that forgive a little: a share of the sizes, or a millionth of a pixel.

use crate::shapes::{self, Circle, Polygon};
use crate::zoo::convex::plane::*;
use crate::zoo::shapes::{Rect, span};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Impact, overlap};

/// `epsilon` is how deep two spans must overlap to count.
fn boxes(epsilon: fn([f64; 2], [f64; 2]) -> f64) -> Check<'static> {
    overlap(move |a: Rect, b: Rect| {
        [0, 1].into_iter().all(|axis| {
            let (a, b) = (span(a, axis), span(b, axis));
            (a[1] - b[0]).min(b[1] - a[0]) > epsilon(a, b)
        })
    })
}

fn balls(meet: fn(f32, f32) -> bool) -> Check<'static> {
    shapes::overlap(move |a: Circle<f32>, b: Circle<f32>| {
        meet((centre(a) - centre(b)).squared(), (a.r + b.r) * (a.r + b.r))
    })
}

/// Tests each edge, made longer by a share of itself so that no ray slips through a vertex.
fn ray_at_edges(extra: f64) -> Check<'static> {
    shapes::ray(move |from, by, polygon: Polygon<f64>| {
        let (from, by, points) = (V::of(from), V::of(by), vertices(&polygon));
        if holds(&points, from) {
            return at_once();
        }
        earliest(edges(&points).into_iter().map(|[start, end]| {
            let (edge, offset) = (end - start, start - from);
            let turn = by.cross(edge);
            let (t, share) = (offset.cross(edge) / turn, offset.cross(by) / turn);
            (turn < 0.0 && in_move(t) && (-extra..=1.0 + extra).contains(&share)).then(|| Impact::at(t))
        }))
    })
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("overlap-relative-epsilon", "Ignores an overlap of less than 1e-5 of the larger size.", || {
        boxes(|a, b| 1e-5 * (a[1] - a[0]).max(b[1] - b[0]))
    }),
    faulty(
        "overlap-epsilon-of-position",
        "imprecise",
        "Takes 1e-5 of the coordinates, which is a pixel far from the origin.",
        || boxes(|a, b| 1e-5 * a[0].abs().max(b[0].abs())),
    ),
    sound(
        "overlap.circle-circle-relative-epsilon",
        "In `f32`: lets the squared distance be more by a share of 1e-5.",
        || balls(|apart, reach| apart <= reach * (1.0 + 1e-5)),
    ),
    faulty(
        "overlap.circle-circle-epsilon-of-squares",
        "false-overlap",
        "Adds 0.01 to the squared radii, which is much for small circles.",
        || balls(|apart, reach| apart <= reach + 0.01),
    ),
    sound("ray.polygon-longer-edges", "Makes each edge longer by 1e-6 of itself.", || ray_at_edges(1e-6)),
    faulty(
        "ray.polygon-shorter-edges",
        "vertex-entry-missed",
        "Has the sign of that epsilon wrong, and so a hole at each vertex.",
        || ray_at_edges(-1e-6),
    ),
];
