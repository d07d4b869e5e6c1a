//! Ways to sweep one shape against another.

use super::plane::*;
use super::textbook::{self, Rounded, cast_at_circle, cast_at_edge, separation};
use crate::shapes::{Capsule, Circle, Obb, Polygon, Segment, sweep, sweep_both};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Impact, Xywh};

/// A ray at a circle of both radii. `relative` gets the moves of a and b.
fn circles(relative: fn(V<f32>, V<f32>) -> V<f32>) -> Check<'static> {
    sweep_both(move |a: Circle<f32>, da, b: Circle<f32>, db| match within(centre(a), centre(b), a.r + b.r) {
        true => at_once(),
        false => cast_at_circle(centre(a), relative(V::of(da), V::of(db)), centre(b), a.r + b.r),
    })
}

/// Casts the centre at a segment's two sides and at as many of its ends as `caps` says.
fn circle_at_segment(caps: usize) -> Check<'static> {
    sweep(move |a: Circle<f64>, da, b: Segment<f64>| {
        let (from, by, [p, q]) = (centre(a), V::of(da), ends(b));
        if within(nearest([p, q], from), from, a.r) {
            return at_once();
        }
        let sides = [[p, q], [q, p]].map(|edge| cast_at_edge(from, by, edge, a.r));
        earliest([p, q].into_iter().take(caps).map(|end| cast_at_circle(from, by, end, a.r)).chain(sides))
    })
}

/// The times at which the projections overlap, on the normals of a, and with `both` on those of b.
fn by_axes<T: Real>(a: &[V<T>], by: V<T>, b: &[V<T>], both: bool) -> Window<T> {
    let axes = normals(a).into_iter().chain(normals(b).into_iter().filter(|_| both));
    axes.fold(Window::always(), |window, axis| {
        let ([a0, a1], [b0, b1]) = (project(a, axis), project(b, axis));
        window.behind(axis, a0 - b1, by).behind(-axis, b0 - a1, by)
    })
}

type PolygonSweep<T> = fn(&[V<T>], V<T>, &[V<T>]) -> Option<Impact>;

fn polygons<T: Real>(cast: PolygonSweep<T>) -> Check<'static> {
    sweep(move |a: Polygon<T>, da, b: Polygon<T>| cast(&vertices(&a), V::of(da), &vertices(&b)))
}

/// Moves a up to the plane that parts the two, again and again. After `rounds` it gives up.
fn advancing(a: &Rounded<f64>, by: V<f64>, b: &Rounded<f64>, rounds: usize) -> Option<Impact> {
    let mut t = 0.0;
    for _ in 0..rounds {
        let (gap, axis) = separation(&a.moved(by * t), b);
        let reach = a.points.iter().chain(&b.points).map(|at| at.x.abs().max(at.y.abs())).fold(0.0, f64::max);
        if gap <= 2.0 * f64::EPSILON * (reach + a.radius + b.radius) {
            return Some(Impact::at(t));
        }
        t += gap / (-by.dot(axis)).max(0.0);
        if t > 1.0 {
            break;
        }
    }
    None
}

/// Tests at even steps of the move, then halves the step in which the overlap began.
fn stepping(steps: u8) -> Check<'static> {
    sweep(move |a: Circle<f64>, da, b: Obb<f64>| {
        let (a, b) = (Rounded::<f64>::of(a), Rounded::of(b));
        let meets = |t| textbook::overlap(&a.moved(V::of(da) * t), &b);
        let late = (0..=steps).map(|step| f64::from(step) / f64::from(steps)).find(|&t| meets(t))?;
        let halve = |[early, late]: [f64; 2], _| {
            let middle = early.midpoint(late);
            if meets(middle) { [early, middle] } else { [middle, late] }
        };
        Some(Impact::at((0..if late > 0.0 { 56 } else { 0 }).fold([0.0, late], halve)[1]))
    })
}

pub(super) const SOUND: &[Specimen] = &[
    sound("sweep.circle-circle-quadratic", "Casts a's centre at a circle of both radii, in f32.", || {
        circles(|da, db| da - db)
    }),
    sound("sweep.circle-segment-parts", "Casts the centre at two sides and two circles.", || {
        circle_at_segment(2)
    }),
    sound("sweep.circle-rect-parts", "Casts the centre at two boxes and four circles, in f32.", || {
        sweep(|a: Circle<f32>, da, b: Xywh<f32>| {
            let (from, by, [low, high]) = (centre(a), V::of(da), extremes(b));
            if within(from, from.clamped(low, high), a.r) {
                return at_once();
            }
            let boxes = [v(a.r, 0.0), v(0.0, a.r)]
                .map(|by_r| Window::always().in_box(from, by, [low - by_r, high + by_r]).hit());
            let corners = rect_corners(b).into_iter().map(|corner| cast_at_circle(from, by, corner, a.r));
            earliest(corners.chain(boxes)).map(|hit| Impact::at(hit.t))
        })
    }),
    sound("sweep.polygon-polygon-axes", "Intersects the times of overlap on every normal, in f32.", || {
        polygons::<f32>(|a, by, b| by_axes(a, by, b, true).hit())
    }),
    sound("sweep.obb-rect-axes", "Intersects the times of overlap on every normal, while both move.", || {
        sweep_both(|a: Obb<f64>, da, b: Xywh<f64>, db| {
            by_axes(&obb_corners(a), V::of(da) - V::of(db), &rect_corners(b), true).hit()
        })
    }),
    sound("sweep.capsule-rect-advancing", "Advances to the separating plane until there is none.", || {
        sweep(|a: Capsule<f64>, da, b: Xywh<f64>| {
            advancing(&Rounded::of(a), V::of(da), &Rounded::rect(b), 200)
        })
    }),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty("sweep.circle-circle-b-stands", "move-of-b-ignored", "Ignores b's move.", || circles(|da, _| da)),
    faulty("sweep.circle-circle-moves-added", "hit-missed", "Adds the two moves.", || {
        circles(|da, db| da + db)
    }),
    faulty(
        "sweep.circle-circle-nearest-time",
        "wrong-time",
        "Gives the time at which the centres are nearest.",
        || {
            sweep(|a: Circle<f64>, da, b: Circle<f64>| {
                let (path, reach) = ([centre(a), centre(a) + V::of(da)], a.r + b.r);
                let t = if within(path[0], centre(b), reach) {
                    0.0
                } else {
                    share(path, centre(b)).clamp(0.0, 1.0)
                };
                within(along(path, t), centre(b), reach).then(|| Impact::at(t))
            })
        },
    ),
    faulty(
        "sweep.circle-rect-square-corners",
        "corner-taken-as-square",
        "Casts the centre at the box grown by the radius.",
        || {
            sweep(|a: Circle<f64>, da, b: Xywh<f64>| {
                let ([low, high], r) = (extremes(b), v(a.r, a.r));
                Window::always().in_box(centre(a), V::of(da), [low - r, high + r]).hit()
            })
        },
    ),
    faulty(
        "sweep.circle-segment-no-ends",
        "hit-missed",
        "Casts at the segment's sides, and not at its ends.",
        || circle_at_segment(0),
    ),
    faulty("sweep.circle-obb-end-only", "tunnelling", "Tests only where the move ends.", || stepping(1)),
    faulty("sweep.circle-obb-substeps", "tunnelling", "Tests at sixteen steps of the move.", || stepping(16)),
    faulty("sweep.polygon-polygon-axes-of-a", "only-axes-of-a", "Tries only a's normals.", || {
        polygons::<f64>(|a, by, b| by_axes(a, by, b, false).hit())
    }),
    faulty(
        "sweep.polygon-polygon-vertices-of-a",
        "hit-missed",
        "Casts a's vertices at b, and not b's at a.",
        || {
            polygons::<f64>(|a, by, b| match by_axes(a, V::default(), b, true).hit() {
                None => earliest(a.iter().map(|&vertex| by_axes(&[vertex], by, b, true).hit())),
                inside => inside,
            })
        },
    ),
    faulty(
        "sweep.polygon-polygon-normal-of-a",
        "normal-reversed",
        "Gives the normal that points into b.",
        || {
            polygons::<f64>(|a, by, b| {
                let window = by_axes(a, by, b, true);
                Window { normal: -window.normal, ..window }.hit()
            })
        },
    ),
    faulty(
        "sweep.capsule-rect-gives-up",
        "radius-missed",
        "Reports a miss if eight advances do not reach b.",
        || {
            sweep(|a: Capsule<f64>, da, b: Xywh<f64>| {
                advancing(&Rounded::of(a), V::of(da), &Rounded::rect(b), 8)
            })
        },
    ),
];
