//! Faulty worlds.

use std::collections::BTreeSet;

use super::*;
use crate::Contract;
use crate::contract::{Order, Rule};
use crate::world::{Id, Op};
use crate::zoo::game::{Actor, Handle, Visit, limits, partway};
use crate::zoo::shapes::{Rect, outlines_meet};
use crate::zoo::{Specimen, faulty};

/// A world that tests a pair again only if `is_dirty` holds for one of its bodies.
fn lazy(is_dirty: fn(&Actor) -> bool) -> Check<'static> {
    tracked(move |scene, known, now| {
        let is_clean = |pair: &&Pair| scene.both(**pair, |actor| !is_dirty(actor));
        let cached = known.iter().filter(is_clean).chain(now.iter().filter(|pair| !is_clean(pair)));
        let believed = cached.copied().collect();
        update(known, believed)
    })
}

/// A world that keeps, without an exit, each ended contact for which `stays` holds.
fn keeping(stays: fn(&Scene, Pair) -> bool) -> Check<'static> {
    tracked(move |scene, known, mut now| {
        now.extend(known.iter().filter(|&&pair| stays(scene, pair)));
        update(known, now)
    })
}

/// A world that sends an enter only if `notices` holds for the pair.
fn noticing(notices: fn(&Scene, Pair) -> bool) -> Check<'static> {
    tracked(move |scene, known, mut now| {
        now.retain(|&pair| known.contains(&pair) || notices(scene, pair));
        update(known, now)
    })
}

/// A world that ends the contacts of a body that `is_gone`, although its physics goes on finding new ones.
fn haunted(physics: Physics, is_gone: fn(&Scene, Pair) -> bool) -> Check<'static> {
    let mut begun_before = Pairs::new();
    tracked_on(physics, move |scene, known, mut now| {
        begun_before.retain(|pair| now.contains(pair));
        begun_before.extend(now.iter().filter(|&&pair| !is_gone(scene, pair)));
        now.retain(|&pair| !is_gone(scene, pair) || !begun_before.contains(&pair));
        update(known, now)
    })
}

fn has_moved(actor: &Actor) -> bool {
    actor.last != actor.body.rect
}

fn still_overlap(scene: &Scene, (a, b): Pair) -> bool {
    scene.get(a).zip(scene.get(b)).is_some_and(|(a, b)| (PHYSICS.collide)(a.body.rect, b.body.rect))
}

/// A world that remembers pairs by what `key` makes of their ids.
fn keyed(key: fn(Id) -> Id) -> Check<'static> {
    tracked(move |_, known, now| {
        let by_id = |(a, b): Pair| {
            (Handle { serial: 0, id: key(a.id.min(b.id)) }, Handle { serial: 0, id: key(a.id.max(b.id)) })
        };
        update(known, now.into_iter().map(by_id).collect())
    })
}

pub(in crate::zoo) const FAULTY: &[Specimen] = &[
    // Removal and identity.
    faulty(
        "contacts-silent-removal",
        "stale-contact-after-removal",
        "Drops a removed body's contacts without an exit.",
        silent_removal,
    ),
    faulty(
        "contacts-removal-clears-all",
        "false-exit",
        "Ends every contact when one body is removed.",
        || {
            tracked(|scene, known, now| {
                let lost_a_body = known.iter().any(|&pair| !scene.both(pair, |_| true));
                let flushed = if lost_a_body { update(known, Pairs::new()) } else { Vec::new() };
                [flushed, update(known, now)].concat()
            })
        },
    ),
    faulty(
        "contacts-removal-one-side",
        "stale-contact-after-removal",
        "Sends the exit only if the removed body is first in its pair.",
        || keeping(|scene, (a, b)| scene.get(a).is_some() && scene.get(b).is_none()).can(&[]),
    ),
    faulty(
        "contacts-exit-twice",
        "exit-without-enter",
        "Sends an exit on removal, and another when the pair is missed.",
        || {
            tracked(|scene, known, now| {
                let on_removal =
                    known.iter().filter(|&&pair| !scene.both(pair, |_| true)).map(exit).collect();
                [on_removal, update(known, now)].concat()
            })
        },
    ),
    faulty(
        "contacts-looks-up-removed",
        "crash",
        "Looks up both bodies of an exit, even a removed one.",
        || {
            tracked(|scene, known, now| {
                for &(a, b) in known.difference(&now) {
                    scene.get(a).and(scene.get(b)).expect("a contact's bodies exist");
                }
                update(known, now)
            })
        },
    ),
    faulty(
        "contacts-ghost",
        "stale-contact-after-removal",
        "Ends a removed body's contacts, but leaves it in its slot to start more.",
        || {
            let is_gone =
                |scene: &Scene, (a, b): Pair| scene.freed.contains(&a.id) || scene.freed.contains(&b.id);
            haunted(Physics { apply: Scene::apply_leakily, ..PHYSICS }, is_gone).can(&[])
        },
    ),
    faulty(
        "contacts-keyed-by-id",
        "reused-id-inherits-contact",
        "Remembers pairs by id, so a new body inherits them.",
        || keyed(|id| id),
    ),
    faulty("contacts-byte-ids", "dead-body-enters", "Keeps ids in one byte.", || {
        keyed(|id| Id(id.0 & 0xff)).can(&[])
    }),
    // Entering and leaving.
    faulty(
        "contacts-enters-once-ever",
        "reentry-missed",
        "Never clears its note that a pair has entered.",
        || {
            let mut greeted = Pairs::new();
            tracked(move |_, known, mut now| {
                now.retain(|&pair| greeted.insert(pair) || known.contains(&pair));
                update(known, now)
            })
        },
    ),
    faulty(
        "contacts-enter-every-step",
        "enter-repeated",
        "Sends an enter for every pair in every step.",
        || {
            tracked(|_, known, now| {
                let staying = known.intersection(&now).map(enter).collect();
                [update(known, now), staying].concat()
            })
        },
    ),
    faulty("contacts-no-exits", "exit-missed", "Has no exits, and does not declare it.", enters_only),
    faulty(
        "contacts-early-return",
        "exit-missed",
        "Returns at once if nothing overlaps, before it sends exits.",
        || {
            tracked(|_, known, now| {
                let is_quiet = now.is_empty();
                let events = update(known, now);
                if is_quiet { Vec::new() } else { events }
            })
        },
    ),
    faulty(
        "contacts-one-flag-a-body",
        "enter-missed",
        "Has one `colliding` flag a body, so a second contact goes unseen.",
        || {
            tracked(|_, known, mut now| {
                let busy: BTreeSet<Handle> = known.intersection(&now).map(|pair| pair.0).collect();
                now.retain(|pair| known.contains(pair) || !busy.contains(&pair.0));
                update(known, now)
            })
        },
    ),
    faulty(
        "contacts-same-count",
        "enter-missed",
        "Compares the pairs only when their number has changed.",
        || tracked(|_, known, now| if known.len() == now.len() { Vec::new() } else { update(known, now) }),
    ),
    faulty("contacts-outlines-only", "containment-missed", "Looks for edges that cross.", || {
        built_on(Physics { collide: outlines_meet, ..PHYSICS })
    }),
    faulty(
        "contacts-with-itself",
        "self-contact",
        "Queries its index with each body, and keeps the body itself.",
        || {
            let with_itself = |actors: &[Actor], visit: Visit<'_>| {
                (0..actors.len()).for_each(|j| (0..=j).for_each(|i| visit(i, j)));
            };
            built_on(Physics { broad_phase: with_itself, ..PHYSICS })
        },
    ),
    faulty("contacts-half-open", "touching-inconsistent", "Counts touching on two sides of four.", || {
        built_on(Physics {
            collide: |a, b| a.x0 < b.x1 && b.x0 <= a.x1 && a.y0 < b.y1 && b.y0 <= a.y1,
            ..PHYSICS
        })
    }),
    faulty("contacts-skin", "false-enter", "Has a skin of 0.02, and does not declare it.", with_skin),
    faulty(
        "contacts-late",
        "event-late",
        "Delivers events a step late, and does not declare it.",
        one_step_late,
    ),
    faulty("contacts-wrong-order", "order-mismatch", "Sends exits first, against its contract.", || {
        built_on(PHYSICS).contract(Contract::new().with(Rule::Order(Order::EntersFirst)))
    }),
    // Sleep, caches and room.
    faulty(
        "contacts-sleepers-exit",
        "false-exit",
        "Drops a pair whose bodies have both been idle for 30 steps.",
        || {
            tracked(|scene, known, mut now| {
                now.retain(|&pair| !scene.both(pair, |actor| actor.idle >= 30));
                update(known, now)
            })
        },
    ),
    faulty(
        "contacts-sleeper-not-woken",
        "enter-missed",
        "Starts no contact with a body that has been idle for 30 steps.",
        || noticing(|scene, pair| scene.both(pair, |actor| actor.idle < 30)),
    ),
    faulty(
        "contacts-movers-only",
        "enter-missed",
        "Tests only bodies that have moved, so not those just added.",
        || lazy(has_moved).can(&[]),
    ),
    faulty("contacts-event-buffer", "enter-missed", "Has a buffer for 64 events a step.", || {
        delivered(|events| events.into_iter().take(64).collect())
    }),
    faulty("contacts-move-buffer", "exit-missed", "Has a buffer for 64 moves a step.", || {
        let apply = |scene: &mut Scene, op: Op<Rect>| {
            if !matches!(op, Op::Move(..))
                || scene.actors.iter().filter(|actor| has_moved(actor)).count() < 64
            {
                scene.apply(op);
            }
        };
        built_on(Physics { apply, ..PHYSICS })
    }),
    faulty("contacts-leaks-slots", "enter-missed", "Has 512 slots, and never frees one.", || {
        built_on(Physics { takes_part: |actor| actor.enabled && actor.handle.serial <= 512, ..PHYSICS })
    }),
    faulty(
        "contacts-joined-key",
        "enter-missed",
        "Keys a pair by the digits of its two ids, with nothing between.",
        || {
            tracked(|_, known, mut now| {
                let key = |(a, b): &Pair| format!("{}{}", a.id.min(b.id), a.id.max(b.id));
                let mut keys: BTreeSet<String> = known.intersection(&now).map(key).collect();
                now.retain(|pair| known.contains(pair) || keys.insert(key(pair)));
                update(known, now)
            })
        },
    ),
    faulty(
        "contacts-collects-disabled",
        "enter-missed-after-enable",
        "Frees a body that has been disabled for 60 steps.",
        || {
            tracked(|scene, known, now| {
                scene.actors.retain(|actor| actor.enabled || actor.idle < 60);
                update(known, now)
            })
        },
    ),
    // Layers and disabling.
    faulty("contacts-no-layer-test", "layers-ignored", "Never looks at layers.", || {
        built_on(Physics { layers_match: |_, _| true, ..PHYSICS })
    }),
    faulty(
        "contacts-eight-layers",
        "layer-contact-missed",
        "Keeps layers in one byte, and does not declare it.",
        eight_layers,
    ),
    faulty(
        "contacts-mask-holds-all",
        "layer-contact-missed",
        "Wants all of a body's layers in the mask, not one.",
        || {
            fn holds(mask: u64, layer: u64) -> bool {
                layer != 0 && mask & layer == layer
            }
            built_on(Physics {
                layers_match: |a, b| holds(a.mask, b.layer) && holds(b.mask, a.layer),
                ..PHYSICS
            })
        },
    ),
    faulty(
        "contacts-filter-on-enter-only",
        "stale-contact-after-filter",
        "Tests layers only as a contact begins.",
        || keeping(|scene, pair| still_overlap(scene, pair) && scene.both(pair, |actor| actor.enabled)),
    ),
    faulty(
        "contacts-rejection-cached",
        "enter-missed-after-filter",
        "Remembers that layers ruled a pair out until it parts.",
        || {
            let mut rejected = Pairs::new();
            tracked(move |scene, known, now| {
                let overlapping: Pairs =
                    Physics { layers_match: |_, _| true, ..PHYSICS }.find(scene).into_iter().collect();
                rejected.retain(|pair| overlapping.contains(pair));
                rejected.extend(overlapping.difference(&now));
                update(known, &now - &rejected)
            })
        },
    ),
    faulty(
        "contacts-unmasked-before-move",
        "false-enter",
        "Applies a new mask at the old place, before the step's move.",
        || {
            let mut filters = std::collections::BTreeMap::new();
            tracked(move |scene, known, now| {
                let changed = scene.actors.iter().filter(|it| {
                    filters.insert(it.handle, it.body.filter).is_some_and(|old| old != it.body.filter)
                });
                let changed: BTreeSet<Handle> = changed.map(|actor| actor.handle).collect();
                let stale = PHYSICS
                    .find(&partway(scene, 0.0))
                    .into_iter()
                    .filter(|(a, b)| changed.contains(a) || changed.contains(b));
                let early = stale.chain(known.iter().copied()).collect();
                [update(known, early), update(known, now)].concat()
            })
        },
    ),
    faulty(
        "contacts-silent-disabling",
        "stale-contact-after-disable",
        "Drops a disabled body's contacts without an exit.",
        silent_disabling,
    ),
    faulty(
        "contacts-disabled-enters",
        "disabled-body-enters",
        "Ends contacts on disabling, but lets a disabled body start more.",
        || {
            haunted(Physics { takes_part: |_| true, ..PHYSICS }, |scene, pair| {
                !scene.both(pair, |actor| actor.enabled)
            })
        },
    ),
    faulty(
        "contacts-enable-needs-move",
        "enter-missed-after-enable",
        "Puts an enabled body back in its index only when it moves.",
        || {
            let mut unfiled = BTreeSet::new();
            tracked(move |scene, known, mut now| {
                for actor in &scene.actors {
                    if !actor.enabled {
                        unfiled.insert(actor.handle);
                    } else if has_moved(actor) {
                        unfiled.remove(&actor.handle);
                    }
                }
                now.retain(|(a, b)| !unfiled.contains(a) && !unfiled.contains(b));
                update(known, now)
            })
        },
    ),
    faulty(
        "contacts-move-enables",
        "disabled-body-enters",
        "Moves a body by filing it anew, even a disabled one.",
        || {
            let apply = |scene: &mut Scene, op: Op<Rect>| {
                scene.apply(op);
                if let Op::Move(id, _) = op {
                    scene.apply(Op::Enable(id));
                }
            };
            built_on(Physics { apply, ..PHYSICS })
        },
    ),
    // Callbacks and speed.
    faulty(
        "contacts-removal-skips-next",
        "event-lost-in-callback",
        "Removes from the list that it walks, and so skips the next pair.",
        || {
            tracked(|scene, known, now| {
                let mut events: Vec<Event> = known.difference(&now).map(exit).collect();
                let mut entering = now.difference(known);
                while let Some(pair) = entering.next() {
                    events.push(enter(pair));
                    if react(scene, *pair) {
                        entering.next();
                    }
                }
                *known = now;
                events
            })
            .can(WITH_REACTIONS)
        },
    ),
    faulty(
        "contacts-discrete-under-limits",
        "tunnelling",
        "Looks once a step, although its shots move 15 units at a wall of 4.",
        || built_on(PHYSICS).contract(limits()),
    ),
    faulty(
        "contacts-too-few-substeps",
        "tunnelling",
        "Takes two substeps where its limits need three.",
        || {
            tracked(|scene, known, now| {
                let halfway = PHYSICS.find(&partway(scene, 0.5)).into_iter().collect();
                [update(known, halfway), update(known, now)].concat()
            })
            .contract(limits())
        },
    ),
];
