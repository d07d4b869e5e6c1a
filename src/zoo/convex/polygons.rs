//! Ways to test polygons and turned boxes against each other.

use super::gjk;
use super::plane::*;
use super::segments::edges_meet;
use crate::shapes::{Obb, Polygon, overlap};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Xywh};

type Points<'a> = &'a [V<f64>];

type Test<T> = fn(&[V<T>], &[V<T>]) -> bool;

fn polygons<T: Real>(test: Test<T>) -> Check<'static> {
    overlap(move |a: Polygon<T>, b: Polygon<T>| test(&vertices(&a), &vertices(&b)))
}

/// Separating axes, in parts that a specimen can replace.
#[derive(Clone, Copy)]
struct Axes {
    /// The edges of a and b that give an axis.
    edges: fn(Points<'_>, Points<'_>) -> Vec<Edge<f64>>,
    axis: fn(V<f64>) -> V<f64>,
    project: fn(Points<'_>, V<f64>) -> [f64; 2],
}

const AXES: Axes = Axes { edges: |a, b| [edges(a), edges(b)].concat(), axis: V::normal, project };

impl Axes {
    fn meet(self, a: Points<'_>, b: Points<'_>) -> bool {
        (self.edges)(a, b).into_iter().all(|[from, to]| {
            let [[a0, a1], [b0, b1]] = [a, b].map(|points| (self.project)(points, (self.axis)(to - from)));
            a0 <= b1 && b0 <= a1
        })
    }

    fn check(self) -> Check<'static> {
        overlap(move |a: Polygon<f64>, b: Polygon<f64>| self.meet(&vertices(&a), &vertices(&b)))
    }
}

fn outlines_meet(a: Points<'_>, b: Points<'_>) -> bool {
    let of_b = edges(b);
    edges(a).into_iter().any(|edge| of_b.iter().any(|&other| edges_meet(edge, other)))
}

fn vertex_inside(a: Points<'_>, b: Points<'_>) -> bool {
    a.iter().any(|&point| holds(b, point)) || b.iter().any(|&point| holds(a, point))
}

/// What is left of a polygon on the inner side of an edge.
fn clipped(points: Vec<V<f64>>, knife: Edge<f64>) -> Vec<V<f64>> {
    let mut left = Vec::new();
    for (at, &from) in points.iter().enumerate() {
        let to = points[(at + 1) % points.len()];
        let (here, there) = (side(knife, from), side(knife, to));
        left.extend((here >= 0.0).then_some(from));
        left.extend(((here >= 0.0) != (there >= 0.0)).then(|| along([from, to], here / (here - there))));
    }
    left
}

/// Compares the centres' offset with how far each box reaches, on the four axes. `size` should be `abs`.
fn by_reach(size: fn(f32) -> f32) -> Check<'static> {
    overlap(move |a: Obb<f32>, b: Obb<f32>| {
        let sides = |obb: Obb<f32>| [v(1.0, 0.0), v(0.0, 1.0)].map(|axis| axis.turned(obb.angle));
        let reach = |obb: Obb<f32>, axis: V<f32>| {
            let [u, w] = sides(obb);
            obb.half_w * size(u.dot(axis)) + obb.half_h * size(w.dot(axis))
        };
        let offset = v(b.cx - a.cx, b.cy - a.cy);
        [sides(a), sides(b)]
            .concat()
            .into_iter()
            .all(|it| offset.dot(it).abs() <= reach(a, it) + reach(b, it))
    })
}

pub(super) const SOUND: &[Specimen] = &[
    sound(
        "overlap.polygon-polygon-projections",
        "Projects both on every normal, as long as it comes.",
        || AXES.check(),
    ),
    sound("overlap.polygon-polygon-unit-axes", "Projects both on every unit normal, in f32.", || {
        polygons::<f32>(|a, b| {
            [normals(a), normals(b)].concat().into_iter().all(|axis| {
                let ([a0, a1], [b0, b1]) = (project(a, axis), project(b, axis));
                a1.min(b1) - a0.max(b0) > 0.0
            })
        })
    }),
    sound(
        "overlap.polygon-polygon-faces",
        "Looks for an edge with all of the other outside it, in f32.",
        || {
            polygons::<f32>(|a, b| {
                let parts = |a, b: &[V<f32>]| {
                    edges(a).into_iter().any(|edge| b.iter().all(|&at| side(edge, at) <= 0.0))
                };
                !parts(a, b) && !parts(b, a)
            })
        },
    ),
    sound("overlap.polygon-polygon-edge-pairs", "Looks for edges that meet, or a vertex inside.", || {
        polygons(|a, b| outlines_meet(a, b) || vertex_inside(a, b))
    }),
    sound("overlap.polygon-polygon-clipping", "Clips a by each edge of b, and sees what is left.", || {
        polygons(|a, b| !edges(b).into_iter().fold(a.to_vec(), clipped).is_empty())
    }),
    sound("overlap.polygon-polygon-gjk", "Searches the differences for the origin, by GJK.", || {
        polygons::<f64>(|a, b| {
            // A search that ends on an edge through the origin leaves a distance of rounding error alone.
            let scale = a.iter().chain(b).map(|point| point.x.abs().max(point.y.abs())).fold(0.0, f64::max);
            gjk::distance(a, b, 64) <= 2.0 * f64::EPSILON * scale
        })
    }),
    sound("overlap.obb-obb-reach", "Compares the centres' offset with both reaches, in f32.", || {
        by_reach(f32::abs)
    }),
    sound("overlap.obb-rect-corners", "Takes the corners of both for polygons.", || {
        overlap(|a: Obb<f64>, b: Xywh<f64>| AXES.meet(&obb_corners(a), &rect_corners(b)))
    }),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty("overlap.polygon-polygon-axes-of-a", "only-axes-of-a", "Tries only a's normals.", || {
        Axes { edges: |a, _| edges(a), ..AXES }.check()
    }),
    faulty("overlap.polygon-polygon-axes-of-b", "only-axes-of-b", "Tries only b's normals.", || {
        Axes { edges: |_, b| edges(b), ..AXES }.check()
    }),
    faulty(
        "overlap.polygon-polygon-no-closing-edge",
        "closing-edge-skipped",
        "Leaves out the edge back to the first vertex.",
        || {
            Axes { edges: |a, b| a.windows(2).chain(b.windows(2)).map(|it| [it[0], it[1]]).collect(), ..AXES }
                .check()
        },
    ),
    faulty(
        "overlap.polygon-polygon-first-four-edges",
        "closing-edge-skipped",
        "Has room for four axes of each polygon.",
        || {
            Axes {
                edges: |a, b| [a, b].into_iter().flat_map(|it| edges(it).into_iter().take(4)).collect(),
                ..AXES
            }
            .check()
        },
    ),
    faulty(
        "overlap.polygon-polygon-edges-as-axes",
        "false-overlap",
        "Projects on the edges, not on their normals.",
        || Axes { axis: |edge| edge, ..AXES }.check(),
    ),
    faulty(
        "overlap.polygon-polygon-highest-from-zero",
        "false-overlap",
        "Starts the highest projection at the least positive float.",
        || {
            let project = |points: Points<'_>, axis| {
                let [low, high] = project(points, axis);
                [low, high.max(f64::MIN_POSITIVE)]
            };
            Axes { project, ..AXES }.check()
        },
    ),
    faulty(
        "overlap.polygon-polygon-vertices-only",
        "cross-missed",
        "Looks only for a vertex inside the other.",
        || polygons(vertex_inside),
    ),
    faulty(
        "overlap.polygon-polygon-outlines",
        "containment-missed",
        "Looks only for edges that meet.",
        || polygons(outlines_meet),
    ),
    faulty(
        "overlap.polygon-polygon-inside-one-way",
        "containment-missed",
        "Looks for a inside b, and not for b inside a.",
        || polygons(|a, b| outlines_meet(a, b) || holds(b, a[0])),
    ),
    faulty(
        "overlap.polygon-polygon-gjk-three-rounds",
        "overlap-missed",
        "Ends GJK after three support points.",
        || polygons::<f64>(|a, b| gjk::distance(a, b, 3) == 0.0),
    ),
    faulty("overlap.obb-obb-signed-reach", "overlap-missed", "Sums a box's reach without `abs`.", || {
        by_reach(|part| part)
    }),
    faulty(
        "overlap.obb-rect-not-turned",
        "turn-ignored",
        "Rules out by bounds that were not turned with the box.",
        || {
            overlap(|a: Obb<f64>, b: Xywh<f64>| {
                [0.0, a.angle]
                    .into_iter()
                    .all(|angle| AXES.meet(&obb_corners(Obb { angle, ..a }), &rect_corners(b)))
            })
        },
    ),
    faulty("overlap.obb-rect-bounds", "bounds-only", "Tests the turned box's bounding box.", || {
        overlap(|a: Obb<f64>, b: Xywh<f64>| {
            Axes { edges: |_, b| edges(b), ..AXES }.meet(&obb_corners(a), &rect_corners(b))
        })
    }),
];
