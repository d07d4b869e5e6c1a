//! Sound worlds, with the allowances that they need.

use super::eager::Eager;
use super::*;
use crate::Contract;
use crate::contract::{Parting, Rule};
use crate::zoo::game::{Actor, every_pair, limits, partway};
use crate::zoo::shapes::{entries, touches};
use crate::zoo::{Specimen, sound};

fn allowing(rule: Rule) -> Contract {
    Contract::new().with(rule)
}

fn both_ways(actors: &[Actor], visit: &mut dyn FnMut(usize, usize)) {
    every_pair(actors, &mut |i, j| {
        visit(i, j);
        visit(j, i);
    });
}

/// The pairs that met on the way from their last places.
fn swept(scene: &Scene) -> Pairs {
    let mut met = Pairs::new();
    every_pair(&scene.actors, &mut |i, j| {
        let (a, b) = (&scene.actors[i], &scene.actors[j]);
        let travel = |it: &Actor| [it.body.rect.x0 - it.last.x0, it.body.rect.y0 - it.last.y0];
        let relative = [0, 1].map(|axis| travel(a)[axis] - travel(b)[axis]);
        let from_outside = |[x, y]: [f64; 2]| x.max(y) >= 0.0;
        if PHYSICS.interact(a, b) && entries(a.last, relative, b.last).is_some_and(from_outside) {
            met.insert((a.handle, b.handle));
        }
    });
    met
}

pub(in crate::zoo) const SOUND: &[Specimen] = &[
    sound("contacts-set-difference", "Compares this step's pairs with the last step's.", || {
        built_on(PHYSICS)
    }),
    sound(
        "contacts-enters-first",
        "Sends enters before exits. Touching counts, and one mask is enough.",
        || {
            let physics =
                Physics { collide: touches, layers_match: |a, b| a.sees(b) || b.sees(a), ..PHYSICS };
            tracked_on(physics, |_, known, now| update(known, now).into_iter().rev().collect())
        },
    ),
    sound("contacts-eager", "Reports inside each operation, in integers.", || contacts(Eager::default)),
    sound("contacts-each-side", "Tells each body of the other.", || {
        built_on(Physics { broad_phase: both_ways, ..PHYSICS })
    }),
    sound("contacts-one-way", "Tells a body of those that its own mask holds.", || {
        built_on(Physics { broad_phase: both_ways, layers_match: |a, b| a.sees(b), ..PHYSICS })
    }),
    sound("contacts-swept", "Sweeps each move, so that a crossing gives an enter and an exit.", || {
        tracked(|scene, known, now| {
            let on_the_way = swept(scene).into_iter().chain(now.iter().copied()).collect();
            [update(known, on_the_way), update(known, now)].concat()
        })
    }),
    sound("contacts-substeps", "Takes three substeps, which is enough for its limits.", || {
        tracked(|scene, known, _| {
            let pairs_at = |share| PHYSICS.find(&partway(scene, share)).into_iter().collect();
            [1.0 / 3.0, 2.0 / 3.0, 1.0].into_iter().flat_map(|share| update(known, pairs_at(share))).collect()
        })
        .contract(limits())
    }),
    sound(
        "contacts-deferred-removal",
        "Removes bodies after all callbacks, and sends their exits a step later.",
        || {
            tracked(|scene, known, now| {
                now.difference(known).for_each(|&pair| _ = react(scene, pair));
                update(known, now)
            })
            .can(WITH_REACTIONS)
        },
    ),
    sound(
        "contacts-immediate-removal",
        "Removes a body inside its callback, skips its other enters, and exits at once.",
        || {
            tracked(|scene, known, mut now| {
                now.retain(|&pair| {
                    let alive = scene.both(pair, |_| true);
                    if alive && !known.contains(&pair) {
                        react(scene, pair);
                    }
                    alive || known.contains(&pair)
                });
                let survivors = now.iter().copied().filter(|&pair| scene.both(pair, |_| true)).collect();
                [update(known, now), update(known, survivors)].concat()
            })
            .can(WITH_REACTIONS)
        },
    ),
    sound("contacts-declared-late", "Delivers events a step late, and declares it.", || {
        one_step_late().contract(allowing(Rule::Latency(1)))
    }),
    sound("contacts-declared-silent-removal", "Sends no exit on removal, and declares it.", || {
        silent_removal().contract(allowing(Rule::OnRemove(Parting::Silent)))
    }),
    sound("contacts-declared-silent-disabling", "Sends no exit on disabling, and declares it.", || {
        silent_disabling().contract(allowing(Rule::OnDisable(Parting::Silent)))
    }),
    sound("contacts-declared-enters-only", "Has no exits, and declares it.", || {
        enters_only().contract(allowing(Rule::Exits(false)))
    }),
    sound("contacts-declared-skin", "Has a skin of 0.02, and declares it.", || {
        with_skin().contract(allowing(Rule::Margin(0.02)))
    }),
    sound("contacts-declared-eight-layers", "Has eight layers, and declares it.", || {
        eight_layers().contract(allowing(Rule::LayerBits(8)))
    }),
];
