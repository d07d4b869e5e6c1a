//! Worlds with other shapes, bodies that grow or are flat, stays and queries.

mod engine;
mod solid;

use std::collections::BTreeSet;

use self::engine::{DESIGN, Design, found, hits, ids};
use self::solid::{
    Any, Area, area, areas_meet, areas_overlap, around, bounds, by_edges, by_separating_axes, corners, parts,
};
use super::{Specimen, faulty, sound};
use crate::Capability::{
    self, Capsules, Chains, Circles, Compounds, Enable, Layers, Obbs, Polygons, Queries, Rays, Resize,
    ReuseIds, Stay,
};
use crate::contract::{self, Rule, ZeroSize};
use crate::shape::typed::{AnyShape, Obb};
use crate::{Check, Contract, Xywh};

const SHAPES: &[Capability] = &[Circles, Capsules, Obbs, Polygons];
const ALL: &[Capability] =
    &[Layers, Enable, ReuseIds, Circles, Capsules, Obbs, Polygons, Resize, Stay, Queries];
const STAYS: &[Capability] = &[Enable, ReuseIds, Stay];
/// The side of a quadtree's root.
const LEVEL: f64 = 1000.0;

/// The pairs that share a leaf of a quadtree. `files` says whether a body goes into a node.
fn quadtree(areas: &[Area], files: fn(Area, Area) -> bool) -> BTreeSet<(usize, usize)> {
    let mut pairs = BTreeSet::new();
    let mut nodes = vec![([[0.0; 2], [LEVEL; 2]], Vec::from_iter(0..areas.len()), 0)];
    while let Some(([low, high], bodies, depth)) = nodes.pop() {
        if bodies.len() <= 10 || depth == 3 {
            let all = (0..bodies.len())
                .flat_map(|j| (0..j).map(move |i| (i, j)))
                .map(|(i, j)| (bodies[i], bodies[j]));
            pairs.extend(all.filter(|&(i, j)| areas_meet(areas[i], areas[j])));
            continue;
        }
        let half = (high[0] - low[0]) / 2.0;
        for [x, y] in [[0.0, 0.0], [half, 0.0], [0.0, half], [half, half]] {
            let child = [[low[0] + x, low[1] + y], [low[0] + x + half, low[1] + y + half]];
            nodes.push((
                child,
                bodies.iter().copied().filter(|&at| files(areas[at], child)).collect(),
                depth + 1,
            ));
        }
    }
    pairs
}

fn flat_bodies(check: Check<'static>, meaning: ZeroSize) -> Check<'static> {
    let contract = check.contract.clone().with(Rule::Min(0.0)).with(Rule::Max(LEVEL));
    check.contract(contract.with(Rule::ZeroSize(meaning)))
}

fn is_flat(shape: &Any) -> bool {
    matches!(shape, AnyShape::Rect(rect) if rect.w == 0.0 || rect.h == 0.0)
}

/// How many axes two boxes only touch on, if they meet.
fn touching_axes(a: &Any, b: &Any) -> Option<usize> {
    let (a, b) = (bounds(a), bounds(b));
    areas_meet(a, b)
        .then(|| (0..2).filter(|&axis| a[0][axis] == b[1][axis] || b[0][axis] == a[1][axis]).count())
}

const EDGES_ONLY: Design =
    Design { collide: |a, b| touching_axes(a, b).is_some_and(|axes| axes < 2), ..DESIGN };

/// Keeps a body's box, grown a little, until the body leaves it.
fn fat_box(shape: &Any, old: Option<&engine::Entity>) -> Area {
    let ((points, radius), [low, high]) = (corners(shape), bounds(shape));
    let holds = |fat: &Area| (0..2).all(|axis| fat[0][axis] <= low[axis] && high[axis] <= fat[1][axis]);
    old.map(|it| it.filed).filter(holds).unwrap_or_else(|| around(&points, radius + 2.0))
}

const BOUNDS_ONLY: Design = Design { collide: |a, b| areas_overlap(bounds(a), bounds(b)), ..DESIGN };

const KEEPS_ANGLE: Design = Design {
    moved: |old, new| match (old, new) {
        (AnyShape::Obb(old), AnyShape::Obb(new)) => AnyShape::Obb(Obb { angle: old.angle, ..new }),
        (_, new) => new,
    },
    ..DESIGN
};

const KEEPS_SIZE: Design = Design {
    moved: |old, new| match (old, new) {
        (AnyShape::Rect(old), AnyShape::Rect(new)) => AnyShape::Rect(Xywh { x: new.x, y: new.y, ..*old }),
        (_, new) => new,
    },
    ..DESIGN
};

const BY_PARTS: Design = Design {
    collide: |a, b| parts(a).iter().any(|a| parts(b).iter().any(|b| by_separating_axes(a, b))),
    ..DESIGN
};

/// For a world whose every case is costly, and whose fault is common.
const FEW_CASES: u64 = 600;

pub(super) const SOUND: &[Specimen] = &[
    sound("pairs-rays-nearest", "Casts rays at bodies of every kind, and keeps the nearest hit.", || {
        BY_PARTS
            .pairs(&[Enable, Layers, Circles, Capsules, Obbs, Polygons, Compounds, Chains, Rays])
            .cases(FEW_CASES)
    }),
    sound("contacts-parts", "Has one contact for two bodies, however many of their parts meet.", || {
        BY_PARTS.contacts(&[Circles, Compounds, Chains, Resize]).cases(FEW_CASES)
    }),
    sound("pairs-shapes-separating-axes", "Takes every shape, a change of size, and queries.", || {
        DESIGN.pairs(ALL)
    }),
    sound(
        "pairs-shapes-fat-boxes",
        "Files a body again only when it leaves its grown box. Tests edge by edge.",
        || Design { file: fat_box, collide: by_edges, ..DESIGN }.pairs(ALL),
    ),
    sound("pairs-shapes-candidates", "Lists and finds by bounds alone, and declares it.", || {
        let query = |bodies: &[engine::Entity], rect| {
            bodies.iter().filter(|it| areas_meet(it.filed, area(rect))).map(|it| it.id).collect()
        };
        Design { query, ..BOUNDS_ONLY }.pairs(ALL).contract(Contract::new().with(Rule::Extra(true)))
    }),
    sound(
        "pairs-flat-quadtree",
        "Files a body in every node that it touches, so a flat one is kept.",
        || {
            flat_bodies(
                Design { candidates: |all| quadtree(all, areas_meet), ..DESIGN }.pairs(&[]),
                ZeroSize::AsPoint,
            )
        },
    ),
    sound("pairs-edges-not-corners", "A shared edge collides, and a shared corner does not.", || {
        EDGES_ONLY.pairs(&[])
    }),
    sound("contacts-edges-not-corners", "A shared edge collides, and a shared corner does not.", || {
        EDGES_ONLY.contacts(&[])
    }),
    sound(
        "contacts-shapes",
        "Takes every shape and a change of size, and sends stays after the enter.",
        || DESIGN.contacts(ALL),
    ),
    sound("contacts-stay-with-enter", "Sends a stay in the step of the enter too.", || {
        Design { stays: |_, _, now| ids(now.iter()), ..DESIGN }.contacts(STAYS)
    }),
    sound("contacts-flat-meets-nothing", "Skips bodies of no size, and declares it.", || {
        let collide = |a: &Any, b: &Any| !is_flat(a) && !is_flat(b) && by_separating_axes(a, b);
        flat_bodies(Design { collide, ..DESIGN }.contacts(&[]), ZeroSize::Never)
    }),
    sound("hits-shapes", "Hazards and targets of every shape, flat ones among them.", || {
        flat_bodies(DESIGN.hits(ALL), ZeroSize::AsPoint)
    }),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty(
        "pairs-rays-first-found",
        "ray-not-nearest",
        "Returns the first body on the ray that it comes to.",
        || {
            Design { ray: |bodies, from, by| hits(bodies, from, by).next(), ..DESIGN }
                .pairs(&[Rays])
                .cases(FEW_CASES)
        },
    ),
    faulty("pairs-rays-skips-moved", "ray-missed", "Casts before the bodies of this step are filed.", || {
        let ray = |bodies: &[engine::Entity], from, by| {
            let is_filed = |(id, _): &(_, _)| bodies.iter().any(|it| it.id == *id && it.idle > 1);
            hits(bodies, from, by).filter(is_filed).min_by(|a, b| a.1.total_cmp(&b.1))
        };
        Design { ray, ..DESIGN }.pairs(&[Rays]).cases(FEW_CASES)
    }),
    faulty(
        "pairs-compound-filed-by-first-part",
        "pair-missed",
        "Files a compound under its first part alone.",
        || {
            Design { file: |shape, _| bounds(&parts(shape)[0]), ..BY_PARTS }
                .pairs(&[Compounds])
                .cases(FEW_CASES)
        },
    ),
    faulty("pairs-shapes-bounds-only", "false-pair", "Takes every shape for the box around it.", || {
        BOUNDS_ONLY.pairs(SHAPES)
    }),
    faulty("pairs-bounds-not-turned", "pair-missed", "Files a turned box as if it were upright.", || {
        let file = |shape: &Any, _: Option<&_>| match *shape {
            AnyShape::Obb(obb) => bounds(&AnyShape::Obb(Obb { angle: 0.0, ..obb })),
            _ => bounds(shape),
        };
        Design { file, ..DESIGN }.pairs(&[Obbs])
    }),
    faulty("pairs-bounds-without-radius", "pair-missed", "Files a capsule under its two ends alone.", || {
        let file = |shape: &Any, _: Option<&_>| match shape {
            AnyShape::Capsule(_) => around(&corners(shape).0, 0.0),
            _ => bounds(shape),
        };
        Design { file, ..DESIGN }.pairs(SHAPES)
    }),
    faulty(
        "pairs-polygon-bounds-miss-last",
        "pair-missed",
        "Leaves a polygon's last vertex out of its bounds.",
        || {
            let file = |shape: &Any, _: Option<&_>| match shape {
                AnyShape::Polygon(it) => around(&it.vertices[..it.vertices.len() - 1], 0.0),
                _ => bounds(shape),
            };
            Design { file, ..DESIGN }.pairs(SHAPES)
        },
    ),
    faulty(
        "pairs-resize-not-refiled",
        "pair-missed",
        "Files a body again only if its position changed.",
        || {
            let file = |shape: &Any, old: Option<&engine::Entity>| {
                old.filter(|old| old.shape.numbers()[..2] == shape.numbers()[..2])
                    .map_or(bounds(shape), |old| old.filed)
            };
            Design { file, ..DESIGN }.pairs(&[Resize])
        },
    ),
    faulty(
        "pairs-flat-lost-in-split",
        "pair-missed",
        "Files a body only in nodes that it overlaps, so a flat one on a split is lost.",
        || {
            flat_bodies(
                Design { candidates: |all| quadtree(all, areas_overlap), ..DESIGN }.pairs(&[]).cases(10_000),
                ZeroSize::AsPoint,
            )
        },
    ),
    faulty(
        "pairs-query-by-corner",
        "query-missed",
        "Finds only bodies whose position is in the rectangle.",
        || {
            let query = |bodies: &[engine::Entity], rect| {
                found(bodies, rect)
                    .filter(|it| areas_meet([it.filed[0]; 2], area(rect)))
                    .map(|it| it.id)
                    .collect()
            };
            Design { query, ..DESIGN }.pairs(&[Queries])
        },
    ),
    faulty("pairs-query-full-buffer", "query-missed", "Finds at most 32 bodies.", || {
        Design { query: |bodies, rect| found(bodies, rect).take(32).map(|it| it.id).collect(), ..DESIGN }
            .pairs(&[Queries])
            .cases(10_000)
    }),
    faulty("pairs-query-finds-disabled", "query-false", "Finds disabled bodies too.", || {
        Design { query: |bodies, rect| found(bodies, rect).map(|it| it.id).collect(), ..DESIGN }
            .pairs(&[Enable, Queries])
    }),
    faulty(
        "pairs-query-once-a-cell",
        "query-duplicate",
        "Finds a body in each column that it shares with the rectangle.",
        || {
            let query = |bodies: &[engine::Entity], rect: Xywh<f64>| {
                let column = |x: f64| (x / 4096.0).floor();
                let columns = |[low, high]: Area| {
                    column(high[0].min(rect.x + rect.w)) - column(low[0].max(rect.x)) + 1.0
                };
                found(bodies, rect)
                    .flat_map(|it| std::iter::repeat_n(it.id, columns(it.filed) as usize))
                    .collect()
            };
            Design { query, ..DESIGN }.pairs(&[Queries])
        },
    ),
    faulty("contacts-turn-ignored", "enter-missed", "A move keeps a turned box's old angle.", || {
        KEEPS_ANGLE.contacts(&[Obbs])
    }),
    faulty("contacts-resize-ignored", "enter-missed", "A move keeps the old size.", || {
        KEEPS_SIZE.contacts(&[Resize])
    }),
    faulty(
        "contacts-flat-meets",
        "false-enter",
        "Declares that bodies of no size meet nothing, and does not test for it.",
        || flat_bodies(DESIGN.contacts(&[]), ZeroSize::Never),
    ),
    faulty(
        "contacts-stay-sleeps",
        "stay-missed",
        "Sends no stay once both bodies have rested for 60 steps.",
        || {
            let stays = |bodies: &[engine::Entity], before: &BTreeSet<_>, now: &BTreeSet<_>| {
                let is_awake = |id| bodies.iter().any(|it| it.id == id && it.idle <= 60);
                ids(now.intersection(before))
                    .into_iter()
                    .filter(|&(a, b)| is_awake(a) || is_awake(b))
                    .collect()
            };
            Design { stays, ..DESIGN }.contacts(STAYS)
        },
    ),
    faulty(
        "contacts-stay-from-old-list",
        "false-stay",
        "Sends a stay for each contact of the last step.",
        || Design { stays: |_, before, _| ids(before.iter()), ..DESIGN }.contacts(STAYS),
    ),
    faulty(
        "contacts-stay-from-both-sides",
        "stay-repeated",
        "Sends each stay twice, but each enter once.",
        || {
            let stays = |_: &[_], before: &BTreeSet<_>, now: &BTreeSet<_>| {
                ids(now.intersection(before)).into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).collect()
            };
            Design { stays, ..DESIGN }.contacts(STAYS)
        },
    ),
    faulty(
        "contacts-stay-first-step",
        "stay-mismatch",
        "Sends no stay with an enter, although its contract says so.",
        || DESIGN.contacts(STAYS).contract(Contract::new().with(Rule::Stay(contract::Stay::WithEnter))),
    ),
    faulty(
        "hits-round-taken-as-square",
        "false-hit",
        "Takes a round hazard or target for the box around it.",
        || BOUNDS_ONLY.hits(&[Circles]),
    ),
];
