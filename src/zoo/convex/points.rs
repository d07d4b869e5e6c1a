//! Ways to test whether a shape holds a point.

use super::plane::*;
use crate::shapes::{Capsule, Circle, Obb, Polygon, point};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Capability, Check};

fn convex<T: Real>(test: fn(&[V<T>], V<T>) -> bool) -> Check<'static> {
    point(move |shape: Polygon<T>, at| test(&vertices(&shape), V::of(at)))
}

fn concave<T: Real>(test: fn(&[V<T>], V<T>) -> bool) -> Check<'static> {
    convex(test).can(&[Capability::Concave])
}

/// Whether an odd number of edges is to the right of the point, among those that `spans` says are level with it.
fn odd_crossings<T: Real>(edges: &[Edge<T>], at: V<T>, spans: fn(T, T, T) -> bool) -> bool {
    let crosses =
        |[p, q]: &&Edge<T>| spans(p.y, q.y, at.y) && at.x < p.x + (q.x - p.x) * (at.y - p.y) / (q.y - p.y);
    edges.iter().filter(crosses).count() % 2 == 1
}

fn half_open<T: Real>(from: T, to: T, level: T) -> bool {
    (from > level) != (to > level)
}

fn in_local_frame<T: Real>(obb: Obb<T>, at: [T; 2]) -> bool {
    let at = local(obb, V::of(at));
    abs(at.x) <= obb.half_w && abs(at.y) <= obb.half_h
}

pub(super) const SOUND: &[Specimen] = &[
    sound("point.circle-squares", "Compares squared distances, in f32.", || {
        point(|shape: Circle<f32>, at| within(centre(shape), V::of(at), shape.r))
    }),
    sound("point.capsule-nearest", "Measures to the nearest point of the spine, in f32.", || {
        point(|shape: Capsule<f32>, at| (nearest(spine(shape), V::of(at)) - V::of(at)).length() < shape.r)
    }),
    sound("point.obb-local-frame", "Turns the point into the box's frame, in f32.", || {
        point(in_local_frame::<f32>)
    }),
    sound("point.obb-two-sides", "Projects on two sides from one corner.", || {
        point(|shape: Obb<f64>, at| {
            let corners = obb_corners(shape);
            let sides =
                [v(1.0, 0.0), v(0.0, 1.0)].map(|side| side.turned(shape.angle).dot(V::of(at) - corners[0]));
            (0.0..=2.0 * shape.half_w).contains(&sides[0]) && (0.0..=2.0 * shape.half_h).contains(&sides[1])
        })
    }),
    sound("point.polygon-half-planes", "Wants the point on the inner side of every edge, in f32.", || {
        convex::<f32>(holds)
    }),
    sound(
        "point.polygon-wedges",
        "Finds the wedge from the first vertex by halving, then tests one edge.",
        || {
            convex::<f64>(|points, at| {
                let next = points[1..].partition_point(|&vertex| side([points[0], vertex], at) >= 0.0);
                (1..points.len() - 1).contains(&next) && side([points[next], points[next + 1]], at) >= 0.0
            })
        },
    ),
    sound("point.polygon-crossings", "Counts the edges to the right, in f32, concave or not.", || {
        concave::<f32>(|points, at| odd_crossings(&edges(points), at, half_open))
    }),
    sound("point.polygon-winding", "Counts edges that pass upward, less those that pass downward.", || {
        concave::<f64>(|points, at| {
            let turn = |[p, q]: Edge<f64>| match (p.y <= at.y, q.y <= at.y) {
                (true, false) => i32::from(side([p, q], at) > 0.0),
                (false, true) => -i32::from(side([p, q], at) < 0.0),
                _ => 0,
            };
            edges(points).into_iter().map(turn).sum::<i32>() != 0
        })
    }),
    sound("point.polygon-angles", "Adds up the angle of each edge as seen from the point.", || {
        concave::<f64>(|points, at| {
            let angle = |[p, q]: Edge<f64>| (p - at).cross(q - at).atan2((p - at).dot(q - at));
            edges(points).into_iter().map(angle).sum::<f64>().abs() > std::f64::consts::PI
        })
    }),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty("point.circle-box", "bounds-only", "Tests the circle's bounding box.", || {
        point(|shape: Circle<f64>, [x, y]| (x - shape.cx).abs().max((y - shape.cy).abs()) <= shape.r)
    }),
    faulty("point.capsule-no-caps", "point-missed", "Gives up if the projection is beyond an end.", || {
        point(|shape: Capsule<f64>, at| {
            let at = V::of(at);
            in_move(share(spine(shape), at)) && within(nearest(spine(shape), at), at, shape.r)
        })
    }),
    faulty("point.obb-turned-back", "turn-reversed", "Turns the point with the box, not against it.", || {
        point(|shape: Obb<f32>, at| in_local_frame(Obb { angle: -shape.angle, ..shape }, at))
    }),
    faulty(
        "point.polygon-vertex-twice",
        "level-with-vertex",
        "Counts a vertex that is level with the point for both its edges.",
        || {
            convex::<f64>(|points, at| {
                odd_crossings(&edges(points), at, |p, q, y| p.min(q) <= y && y <= p.max(q))
            })
        },
    ),
    faulty(
        "point.polygon-vertex-never",
        "level-with-vertex",
        "Counts a vertex that is level with the point for neither edge.",
        || {
            convex::<f32>(|points, at| {
                odd_crossings(&edges(points), at, |p, q, y| p.min(q) < y && y < p.max(q))
            })
        },
    ),
    faulty(
        "point.polygon-no-closing-edge",
        "closing-edge-skipped",
        "Leaves out the edge back to the first vertex.",
        || convex::<f64>(|points, at| points.windows(2).all(|edge| side([edge[0], edge[1]], at) >= 0.0)),
    ),
    faulty("point.polygon-convex-only", "point-missed", "Tests a concave polygon by half-planes.", || {
        concave::<f64>(holds)
    }),
    faulty("point.polygon-short-ray", "point-missed", "Counts crossings only as far as x = 10,000.", || {
        convex::<f64>(|points, at| {
            let odd = |from| odd_crossings(&edges(points), from, half_open);
            odd(at) != odd(v(10_000.0, at.y))
        })
    }),
    faulty(
        "point.polygon-equal-areas",
        "point-missed",
        "Wants the triangles to each edge to add up to the area exactly.",
        || {
            convex::<f32>(|points, at| {
                let area = |from| edges(points).into_iter().map(|edge| side(edge, from).abs()).sum::<f32>();
                area(at) == area(points[0])
            })
        },
    ),
];
