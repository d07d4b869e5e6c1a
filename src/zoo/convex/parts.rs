//! Ways to treat compounds, chains and concave polygons, and lines of sight.

use super::briefly;
use super::plane::*;
use super::textbook::{Rounded, overlap, pairs, separation, sweep, sweep_parts};
use crate::shapes::{Chain, Circle, Compound, Polygon, distance, ray};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Capability, Check, Impact, Xywh, shapes};

type Body = Compound<Xywh<f32>>;
type Part = Rounded<f32>;

fn bodies(test: fn(&[Part], &[Part]) -> bool) -> Check<'static> {
    briefly(shapes::overlap(move |a: Body, b: Body| {
        test(&Rounded::parts(a.into()), &Rounded::parts(b.into()))
    }))
}

fn ray_at_body(pick: fn(Vec<Option<Impact>>) -> Option<Impact>) -> Check<'static> {
    briefly(ray(move |from, by, shape: Body| {
        pick(
            Rounded::parts(shape.into())
                .iter()
                .map(|part| sweep(&Rounded::point(from), V::of(by), part))
                .collect(),
        )
    }))
}

/// Whether a ray towards +x crosses an odd number of edges.
fn encloses(outline: &[V<f64>], point: V<f64>) -> bool {
    let crosses = |&[p, q]: &Edge<f64>| {
        (p.y > point.y) != (q.y > point.y) && (side([p, q], point) > 0.0) == (q.y > point.y)
    };
    edges(outline).into_iter().filter(crosses).count() % 2 == 1
}

fn to_edges(edges: &[Edge<f64>], point: V<f64>) -> f64 {
    edges.iter().map(|&edge| (point - nearest(edge, point)).length()).fold(f64::INFINITY, f64::min)
}

fn concave(check: Check<'static>) -> Check<'static> {
    briefly(check.can(&[Capability::Concave]))
}

/// The distance from a point to the edges of a polygon with a chain's vertices, but for the last `drop` of them.
fn from_chain(drop: usize) -> Check<'static> {
    briefly(distance(move |point: [f64; 2], chain: Chain<f64>| {
        let all = edges(&Vec::from_iter(chain.vertices.into_iter().map(V::of)));
        to_edges(&all[..all.len() - drop], V::of(point))
    }))
}

/// Whether a ray meets a ball. `reach` limits the share of the ray at which it is nearest.
fn line_of_sight(reach: fn(f64) -> f64) -> Check<'static> {
    briefly(ray(move |from, by, ball: Circle<f64>| {
        let (offset, by) = (centre(ball) - V::of(from), V::of(by));
        within(offset, by * reach(offset.dot(by) / by.squared()), ball.r).then(Impact::untimed)
    }))
}

pub(super) const SOUND: &[Specimen] = &[
    sound("overlap.compound-compound-each-pair", "Tests each part against each.", || {
        bodies(|a, b| pairs(a, b).any(|(a, b)| overlap(a, b)))
    }),
    sound("ray.compound-nearest-part", "Keeps the earliest hit of any part.", || ray_at_body(earliest)),
    sound("sweep.circle-chain-each-edge", "Keeps the earliest hit of any edge.", || {
        briefly(shapes::sweep(|a: Circle<f64>, by, b: Chain<f64>| {
            sweep_parts(&[Rounded::of(a)], V::of(by), &Rounded::parts(b.into()))
        }))
    }),
    sound("distance.point-chain-each-edge", "Keeps the least distance to any edge.", || from_chain(1)),
    sound(
        "overlap.circle-polygon-concave",
        "Tests the centre by crossings, and the radius against each edge.",
        || {
            concave(shapes::overlap(|a: Circle<f64>, b: Polygon<f64>| {
                encloses(&vertices(&b), centre(a)) || to_edges(&edges(&vertices(&b)), centre(a)) <= a.r
            }))
        },
    ),
    sound("ray.circle-line-of-sight", "Says only yes or no, by the nearest point of the ray.", || {
        line_of_sight(|share| share.clamp(0.0, 1.0))
    }),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty(
        "overlap.compound-compound-one-box",
        "taken-as-one-box",
        "Tests only the boxes around the bodies.",
        || {
            bodies(|a, b| {
                let [a, b] = [a, b].map(|it| Rounded::rect(super::bounds::around(it)));
                overlap(&a, &b)
            })
        },
    ),
    faulty(
        "ray.compound-first-part",
        "part-ignored",
        "Returns the hit of the first part that has one.",
        || ray_at_body(|hits| hits.into_iter().flatten().next()),
    ),
    faulty("distance.point-chain-wraps", "chain-closed", "Measures to the closing edge too.", || {
        from_chain(0)
    }),
    faulty(
        "sweep.rect-chain-catches",
        "joint-snag",
        "Lets a box slide on an edge, but not past the end of the next.",
        || {
            briefly(shapes::sweep(|a: Xywh<f64>, by, b: Chain<f64>| {
                let (a, by) = (Rounded::rect(a), V::of(by));
                let is_slid_on = |edge: &Rounded<f64>| {
                    separation(&a, edge).0 == 0.0 && separation(&a.moved(by * 1e-3), edge).0 >= 0.0
                };
                earliest(
                    Rounded::parts(b.into())
                        .iter()
                        .filter(|edge| !is_slid_on(edge))
                        .map(|edge| sweep(&a, by, edge)),
                )
            }))
        },
    ),
    faulty(
        "overlap.polygon-polygon-concave-by-axes",
        "taken-as-convex",
        "Uses separating axes on concave polygons.",
        || {
            concave(shapes::overlap(|a: Polygon<f64>, b: Polygon<f64>| {
                overlap(&Rounded::of(a), &Rounded::of(b))
            }))
        },
    ),
    faulty(
        "ray.circle-sight-behind",
        "hit-behind",
        "Says only yes or no, and sees behind itself too.",
        || line_of_sight(|share| share.min(1.0)),
    ),
];
