//! Broad phases.

use std::ops::RangeInclusive;

use super::game::{Actor, PHYSICS, Pair, Physics, Scene, Visit, every_pair};
use super::shapes::{Rect, centre, grown, outlines_meet, overlaps, touches};
use super::{Specimen, faulty, sound};
use crate::contract::Rule;
use crate::world::Id;
use crate::{Check, Contract, pairs};

const CELL: f64 = 1024.0;
/// The room in a cell that never fills.
const ROOMY: usize = usize::MAX;

/// The columns and the rows that a body is filed in.
type Cells = [RangeInclusive<i32>; 2];

fn cell(at: f64) -> i32 {
    (at / CELL).floor() as i32
}

fn covered(r: Rect, cell: fn(f64) -> i32) -> Cells {
    [cell(r.x0)..=cell(r.x1), cell(r.y0)..=cell(r.y1)]
}

/// Visits two bodies once for each cell that they share. A cell holds `room` bodies.
fn grid(actors: &[Actor], cells: fn(&Actor) -> Cells, room: usize, visit: Visit<'_>) {
    let mut filed = Vec::new();
    for (index, actor) in actors.iter().enumerate() {
        let [columns, rows] = cells(actor);
        filed.extend(columns.flat_map(|x| rows.clone().map(move |y| ((x, y), index))));
    }
    filed.sort_unstable();
    for bucket in filed.chunk_by(|p, q| p.0 == q.0) {
        let kept = &bucket[..bucket.len().min(room)];
        (0..kept.len()).for_each(|j| (0..j).for_each(|i| visit(kept[i].1, kept[j].1)));
    }
}

/// Sorts by `key`, and pairs each body with those after it until one starts beyond its end.
fn sorted_list(actors: &[Actor], key: fn(Rect) -> f64, visit: Visit<'_>) {
    let rect = |index: usize| actors[index].body.rect;
    let mut order: Vec<usize> = (0..actors.len()).collect();
    order.sort_by(|&i, &j| key(rect(i)).total_cmp(&key(rect(j))));
    for (rank, &i) in order.iter().enumerate() {
        order[rank + 1..].iter().take_while(|&&j| rect(j).x0 <= rect(i).x1).for_each(|&j| visit(i, j));
    }
}

fn ids(found: Vec<Pair>) -> Vec<(Id, Id)> {
    found.into_iter().map(|(a, b)| (a.id, b.id)).collect()
}

fn listed(physics: Physics) -> Check<'static> {
    pairs(physics.worlds(|_, found, _| ids(found)))
}

/// Lists each pair once, even if the broad phase visits it again. `key` tells pairs apart.
fn deduplicated(broad_phase: fn(&[Actor], Visit<'_>), key: fn(u64, u64) -> (u64, u64)) -> Check<'static> {
    pairs(Physics { broad_phase, ..PHYSICS }.worlds(move |_, mut found, _| {
        found.sort_unstable_by_key(|(a, b)| key(a.id.0, b.id.0));
        found.dedup_by_key(|(a, b)| key(a.id.0, b.id.0));
        ids(found)
    }))
}

fn distinct(broad_phase: fn(&[Actor], Visit<'_>)) -> Check<'static> {
    deduplicated(broad_phase, |a, b| (a, b))
}

fn whole_grid(actors: &[Actor], visit: Visit<'_>) {
    grid(actors, |actor| covered(actor.body.rect, cell), ROOMY, visit);
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("pairs-brute-force", "Tests every pair.", || listed(PHYSICS)),
    sound("pairs-grid", "Files each body in every cell that it covers.", || distinct(whole_grid)),
    sound("pairs-truncating-grid", "Truncates to find a cell, which does no harm as it always does.", || {
        distinct(|actors, visit| {
            grid(actors, |it| covered(it.body.rect, |at| (at / CELL) as i32), ROOMY, visit)
        })
    }),
    sound("pairs-sorted-list", "Sweeps and prunes along x. Touching counts, and one mask is enough.", || {
        listed(Physics {
            broad_phase: |actors, visit| sorted_list(actors, |rect| rect.x0, visit),
            layers_match: |a, b| a.sees(b) || b.sees(a),
            collide: touches,
            ..PHYSICS
        })
    }),
    sound("pairs-fat-boxes", "Lists candidates from fattened boxes, and declares it.", || {
        listed(Physics { collide: |a, b| overlaps(grown(a, 2.0), b), ..PHYSICS })
            .contract(Contract::new().with(Rule::Extra(true)))
    }),
    faulty("pairs-both-orders", "duplicate-pair", "Runs both loops over all bodies.", || {
        let both_orders = |actors: &[Actor], visit: Visit<'_>| {
            every_pair(actors, &mut |i, j| {
                visit(i, j);
                visit(j, i);
            });
        };
        listed(Physics { broad_phase: both_orders, ..PHYSICS })
    }),
    faulty("pairs-inner-loop-from-self", "self-pair", "Starts the inner loop at i, not at i + 1.", || {
        let from_self = |actors: &[Actor], visit: Visit<'_>| {
            (0..actors.len()).for_each(|i| (i..actors.len()).for_each(|j| visit(i, j)));
        };
        listed(Physics { broad_phase: from_self, ..PHYSICS })
    }),
    faulty("pairs-once-a-cell", "duplicate-pair", "Lists a pair for each cell that it shares.", || {
        listed(Physics { broad_phase: whole_grid, ..PHYSICS })
    }),
    faulty("pairs-centre-cell", "pair-missed", "Files a body only in the cell of its centre.", || {
        distinct(|actors, visit| {
            grid(actors, |actor| centre(actor.body.rect).map(|at| cell(at)..=cell(at)), ROOMY, visit)
        })
    }),
    faulty(
        "pairs-capped-span",
        "pair-missed",
        "Assumes that no body covers more than two cells each way.",
        || {
            distinct(|actors, visit| {
                grid(
                    actors,
                    |actor| {
                        covered(actor.body.rect, cell)
                            .map(|all| *all.start()..=*all.end().min(&(all.start() + 1)))
                    },
                    ROOMY,
                    visit,
                )
            })
        },
    ),
    faulty("pairs-no-negative-cells", "pair-missed", "Skips the cells left of and below the origin.", || {
        distinct(|actors, visit| {
            grid(
                actors,
                |actor| covered(actor.body.rect, cell).map(|all| *all.start().max(&0)..=*all.end()),
                ROOMY,
                visit,
            )
        })
    }),
    faulty("pairs-stale-cells", "pair-missed", "Files bodies before it moves them.", || {
        distinct(|actors, visit| grid(actors, |actor| covered(actor.last, cell), ROOMY, visit))
    }),
    faulty("pairs-full-bucket", "pair-missed", "Has room for 32 bodies in a cell.", || {
        distinct(|actors, visit| grid(actors, |actor| covered(actor.body.rect, cell), 32, visit))
    }),
    faulty("pairs-xor-key", "pair-missed", "Tells pairs apart by the xor of their ids.", || {
        deduplicated(every_pair, |a, b| (a ^ b, 0))
    }),
    faulty("pairs-sorted-by-centre", "pair-missed", "Sorts by centres but prunes by edges.", || {
        listed(Physics {
            broad_phase: |actors, visit| sorted_list(actors, |rect| centre(rect)[0], visit),
            ..PHYSICS
        })
    }),
    faulty(
        "pairs-narrow-sort-key",
        "pair-missed",
        "Sorts by an f32 copy of the edge that it prunes by.",
        || {
            super::strictly(listed(Physics {
                broad_phase: |actors, visit| sorted_list(actors, |rect| f64::from(rect.x0 as f32), visit),
                ..PHYSICS
            }))
        },
    ),
    faulty("pairs-output-limit", "pair-missed", "Has a buffer for 256 pairs.", || {
        pairs(PHYSICS.worlds(|_, found, _| ids(found).into_iter().take(256).collect()))
    }),
    faulty("pairs-outlines-only", "containment-missed", "Looks for edges that cross.", || {
        listed(Physics { collide: outlines_meet, ..PHYSICS })
    }),
    faulty("pairs-one-axis", "false-pair", "Prunes on x, and never tests y.", || {
        listed(Physics { collide: |a, b| a.x0 < b.x1 && b.x0 < a.x1, ..PHYSICS })
    }),
    faulty(
        "pairs-freed-slot",
        "dead-pair",
        "Leaves a removed body in its slot until that is used again.",
        || listed(Physics { apply: Scene::apply_leakily, ..PHYSICS }).can(&[]),
    ),
    faulty("pairs-no-layer-test", "layers-ignored", "Never looks at layers.", || {
        listed(Physics { layers_match: |_, _| true, ..PHYSICS })
    }),
    faulty("pairs-lists-disabled", "disabled-body-paired", "Never looks at the enabled flag.", || {
        listed(Physics { takes_part: |_| true, ..PHYSICS })
    }),
    faulty("pairs-older-mask-only", "layers-ignored", "Tests only the mask of the older body.", || {
        listed(Physics { layers_match: |a, b| a.sees(b), ..PHYSICS })
    }),
];
