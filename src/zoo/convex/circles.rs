//! Ways to test a circle against each kind of shape.

use super::plane::*;
use crate::shapes::{Capsule, Circle, Obb, Polygon, Segment, overlap};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Center, Check, Corners, Xywh};

/// A test of two circles, given the offset of the centres and both radii.
fn circles(test: fn(V<f64>, f64, f64) -> bool) -> Check<'static> {
    overlap(move |a: Circle<f64>, b: Circle<f64>| test(centre(a) - centre(b), a.r, b.r))
}

/// A test of a circle and a box, given how far the centre is beyond the box on each axis, and the radius.
fn beyond_box(test: fn(V<f64>, f64) -> bool) -> Check<'static> {
    overlap(move |a: Circle<f64>, b: Center<f64>| {
        test(v((a.cx - b.cx).abs() - b.half_w, (a.cy - b.cy).abs() - b.half_h), a.r)
    })
}

fn touches_edge<T: Real>(circle: Circle<T>, edge: Edge<T>) -> bool {
    within(centre(circle), nearest(edge, centre(circle)), circle.r)
}

fn touches_any<T: Real>(circle: Circle<T>, edges: &[Edge<T>]) -> bool {
    edges.iter().any(|&edge| touches_edge(circle, edge))
}

fn in_local_frame<T: Real>(circle: Circle<T>, obb: Obb<T>) -> bool {
    let (point, half) = (local(obb, centre(circle)), v(obb.half_w, obb.half_h));
    within(point, point.clamped(-half, half), circle.r)
}

fn parted_on<T: Real>(circle: Circle<T>, points: &[V<T>], axis: V<T>) -> bool {
    let ([low, high], middle) = (project(points, axis), centre(circle).dot(axis));
    middle + circle.r < low || high < middle - circle.r
}

type PickVertex = fn(&[V<f32>], V<f32>) -> Option<V<f32>>;

/// Separating axes: the polygon's normals, and the way from the centre to the vertex that `pick` chooses.
fn by_axes(pick: PickVertex) -> Check<'static> {
    overlap(move |a: Polygon<f32>, b: Circle<f32>| {
        let points = vertices(&a);
        let corner = pick(&points, centre(b)).filter(|&corner| corner != centre(b));
        let mut axes = normals(&points).into_iter().chain(corner.map(|corner| (corner - centre(b)).unit()));
        !axes.any(|axis| parted_on(b, &points, axis))
    })
}

/// The shares of a segment at which its line crosses a circle.
fn crossings<T: Real>(segment: Segment<T>, circle: Circle<T>) -> Option<[T; 2]> {
    let [from, to] = ends(segment);
    roots(from - centre(circle), to - from, circle.r)
}

pub(super) const SOUND: &[Specimen] = &[
    sound("overlap.circle-circle-squares", "Compares squared distances.", || {
        circles(|offset, a, b| offset.squared() < (a + b) * (a + b))
    }),
    sound("overlap.circle-circle-hypot", "Takes the distance with `hypot`, in f32.", || {
        overlap(|a: Circle<f32>, b: Circle<f32>| (a.cx - b.cx).hypot(a.cy - b.cy) - a.r <= b.r)
    }),
    sound("overlap.circle-circle-integers", "Squares i32 coordinates in i128.", || {
        overlap(|a: Circle<i32>, b: Circle<i32>| {
            let square = |p: i32, q: i32| (i128::from(p) - i128::from(q)).pow(2);
            square(a.cx, b.cx) + square(a.cy, b.cy) <= square(a.r, -b.r)
        })
    }),
    sound("overlap.circle-rect-clamp", "Clamps the centre to the box, in f32.", || {
        overlap(|a: Circle<f32>, b: Xywh<f32>| {
            let [low, high] = extremes(b);
            within(centre(a), centre(a).clamped(low, high), a.r)
        })
    }),
    sound("overlap.circle-rect-regions", "Folds the plane into one quarter, then asks by region.", || {
        beyond_box(|out, r| out.x <= r && out.y <= r && (out.x <= 0.0 || out.y <= 0.0 || out.length() <= r))
    }),
    sound("overlap.rect-circle-parts", "Tests the centre against two boxes and four circles.", || {
        overlap(|a: Xywh<f64>, b: Circle<f64>| {
            let [low, high] = extremes(a);
            let in_box =
                |x, y| low.x - x <= b.cx && b.cx <= high.x + x && low.y - y <= b.cy && b.cy <= high.y + y;
            in_box(b.r, 0.0)
                || in_box(0.0, b.r)
                || rect_corners(a).iter().any(|&at| within(at, centre(b), b.r))
        })
    }),
    sound("overlap.rect-circle-integers", "Sums the squared gaps on each axis, in integers.", || {
        overlap(|a: Corners<i64>, b: Circle<i64>| {
            let gap = |low: i64, high: i64, at: i64| i128::from((low - at).max(at - high).max(0)).pow(2);
            gap(a.x0, a.x1, b.cx) + gap(a.y0, a.y1, b.cy) < i128::from(b.r).pow(2)
        })
    }),
    sound("overlap.circle-segment-projection", "Projects the centre on the segment, in f32.", || {
        overlap(|a: Circle<f32>, b: Segment<f32>| touches_edge(a, ends(b)))
    }),
    sound(
        "overlap.segment-circle-quadratic",
        "Solves for where the line crosses the circle, in f32.",
        || {
            overlap(|a: Segment<f32>, b: Circle<f32>| {
                crossings(a, b).is_some_and(|[first, last]| first <= 1.0 && last >= 0.0)
            })
        },
    ),
    sound("overlap.circle-capsule-height", "Tests both caps, then the height over the spine.", || {
        overlap(|a: Circle<f64>, b: Capsule<f64>| {
            let ([from, to], at, reach) = (spine(b), centre(a), a.r + b.r);
            let beside = in_move(share([from, to], at));
            within(at, from, reach)
                || within(at, to, reach)
                || (beside && side([from, to], at).abs() <= reach * (to - from).length())
        })
    }),
    sound("overlap.circle-obb-local-frame", "Turns the centre into the box's frame, in f32.", || {
        overlap(in_local_frame::<f32>)
    }),
    sound("overlap.circle-polygon-edges", "Looks for the centre inside, or an edge within reach.", || {
        overlap(|a: Circle<f64>, b: Polygon<f64>| {
            holds(&vertices(&b), centre(a)) || touches_any(a, &edges(&vertices(&b)))
        })
    }),
    sound(
        "overlap.polygon-circle-axes",
        "Tries each normal and the way to the nearest vertex, in f32.",
        || by_axes(|points, centre| least(points.iter().copied(), |&point| (point - centre).squared())),
    ),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty(
        "overlap.circle-circle-radii-squared-apart",
        "radius-missed",
        "Squares each radius, not their sum.",
        || circles(|offset, a, b| offset.squared() < a * a + b * b),
    ),
    faulty(
        "overlap.circle-circle-one-side-squared",
        "radius-missed",
        "Compares a squared distance with a plain one.",
        || circles(|offset, a, b| offset.squared() < a + b),
    ),
    faulty("overlap.circle-circle-boxes", "bounds-only", "Tests each axis by itself.", || {
        circles(|offset, a, b| offset.x.abs() < a + b && offset.y.abs() < a + b)
    }),
    faulty(
        "overlap.circle-circle-outlines",
        "containment-missed",
        "Asks whether the two outlines cross.",
        || circles(|offset, a, b| ((a - b).abs()..=a + b).contains(&offset.length())),
    ),
    faulty(
        "overlap.circle-circle-whole-distance",
        "false-overlap",
        "Cuts the distance to a whole number.",
        || circles(|offset, a, b| offset.length().trunc() < a + b),
    ),
    faulty(
        "overlap.circle-circle-skips-equal-centres",
        "containment-missed",
        "Takes a distance of 0 for a body and itself.",
        || circles(|offset, a, b| offset.squared() > 0.0 && offset.length() < a + b),
    ),
    faulty("overlap.circle-circle-wrapping-squares", "overflow", "Squares i32 coordinates in i32.", || {
        overlap(|a: Circle<i32>, b: Circle<i32>| {
            let square = |p: i32, q: i32| p.wrapping_sub(q).wrapping_pow(2);
            square(a.cx, b.cx).wrapping_add(square(a.cy, b.cy)) <= square(a.r, -b.r)
        })
    }),
    faulty(
        "overlap.circle-rect-square-corners",
        "corner-taken-as-square",
        "Grows the box by the radius, corners and all.",
        || beyond_box(|out, r| out.x <= r && out.y <= r),
    ),
    faulty("overlap.circle-rect-no-corners", "radius-missed", "Tests the four sides, and no corner.", || {
        beyond_box(|out, r| (out.x <= r && out.y <= 0.0) || (out.y <= r && out.x <= 0.0))
    }),
    faulty(
        "overlap.circle-rect-corners-and-centre",
        "cross-missed",
        "Looks for a corner or the centre in the other.",
        || beyond_box(|out, r| out.length() <= r || (out.x <= 0.0 && out.y <= 0.0)),
    ),
    faulty(
        "overlap.circle-segment-whole-line",
        "ends-ignored",
        "Does not clamp the projection to the segment.",
        || {
            overlap(|a: Circle<f64>, b: Segment<f64>| {
                within(centre(a), along(ends(b), share(ends(b), centre(a))), a.r)
            })
        },
    ),
    faulty(
        "overlap.circle-segment-no-ends",
        "radius-missed",
        "Gives up if the projection is beyond an end.",
        || {
            overlap(|a: Circle<f32>, b: Segment<f32>| {
                in_move(share(ends(b), centre(a))) && touches_edge(a, ends(b))
            })
        },
    ),
    faulty(
        "overlap.segment-circle-roots-only",
        "containment-missed",
        "Wants a root of the quadratic on the segment.",
        || {
            overlap(|a: Segment<f64>, b: Circle<f64>| {
                crossings(a, b).is_some_and(|both| both.into_iter().any(in_move))
            })
        },
    ),
    faulty(
        "overlap.circle-obb-turned-back",
        "turn-reversed",
        "Turns the centre with the box, not against it.",
        || overlap(|a: Circle<f32>, b: Obb<f32>| in_local_frame(a, Obb { angle: -b.angle, ..b })),
    ),
    faulty("overlap.circle-obb-degrees", "turn-ignored", "Reads the angle as degrees.", || {
        overlap(|a: Circle<f64>, b: Obb<f64>| in_local_frame(a, Obb { angle: b.angle.to_radians(), ..b }))
    }),
    faulty(
        "overlap.circle-polygon-outline",
        "containment-missed",
        "Tests the edges, and not the inside.",
        || overlap(|a: Circle<f64>, b: Polygon<f64>| touches_any(a, &edges(&vertices(&b)))),
    ),
    faulty(
        "overlap.circle-polygon-no-closing-edge",
        "cross-missed",
        "Leaves out the edge back to the first vertex.",
        || {
            overlap(|a: Circle<f64>, b: Polygon<f64>| {
                let points = vertices(&b);
                holds(&points, centre(a)) || touches_any(a, &edges(&points)[..points.len() - 1])
            })
        },
    ),
    faulty(
        "overlap.polygon-circle-normals-only",
        "corner-taken-as-square",
        "Tries no axis toward a vertex.",
        || by_axes(|_, _| None),
    ),
    faulty(
        "overlap.polygon-circle-first-vertex",
        "corner-taken-as-square",
        "Tries the first vertex in place of the nearest.",
        || by_axes(|points, _| points.first().copied()),
    ),
];
