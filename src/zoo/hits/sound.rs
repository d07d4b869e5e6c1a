//! Sound damage rules.

use super::*;
use crate::Contract;
use crate::contract::{DamageKind, Rule};
use crate::zoo::game::{limits, partway};
use crate::zoo::shapes::touches;
use crate::zoo::{Specimen, sound};

pub(in crate::zoo) const SOUND: &[Specimen] = &[
    sound("hits-carry", "Hits on entry, then keeps the timer's remainder.", || RULES.check()),
    sound(
        "hits-carry-counting-entry",
        "Waits an interval, counting the step of entry, and keeps the remainder.",
        || Rules { periodic: carry, ..RULES }.check(),
    ),
    sound("hits-restart", "Hits on entry, and zeroes the timer after each hit. Touching counts.", || {
        Rules {
            periodic: |contact, interval, dt| {
                if contact.age == 0 { 1 } else { restart(contact, interval, dt) }
            },
            ..RULES
        }
        .on(Physics { collide: touches, ..PHYSICS })
    }),
    sound(
        "hits-restart-counting-entry",
        "Waits an interval, counting the step of entry, and zeroes the timer.",
        || Rules { periodic: restart, ..RULES }.check(),
    ),
    sound("hits-countdown", "Counts a cooldown down in f32, and tops it up after each hit.", || {
        let countdown = |contact: &mut Contact, interval: f64, dt: f64| {
            let (mut left, mut count) = (contact.timer as f32, 0);
            while left <= 0.0 {
                left += interval as f32;
                count += 1;
            }
            contact.timer = (left - dt as f32).into();
            count
        };
        Rules { periodic: countdown, ..RULES }.check()
    }),
    sound("hits-hazard-mask", "Tests only the hazard's mask.", || {
        let mut deal = RULES.dealer();
        hits(Physics { layers_match: |_, _| true, ..PHYSICS }.worlds(move |scene, mut found, dt| {
            let filter = |handle| scene.get(handle).map(|actor| actor.body.filter).unwrap_or_default();
            found.retain(|&pair| {
                roles(scene, pair).is_some_and(|(hazard, _, target)| filter(hazard).sees(filter(target)))
            });
            deal(scene, found, dt)
        }))
    }),
    sound("hits-substeps", "Takes three substeps, which is enough for its limits.", || {
        let mut deal = RULES.dealer();
        hits(PHYSICS.worlds(move |scene, _, dt| {
            let substep = |share| {
                let found = PHYSICS.find(&partway(scene, share));
                deal(scene, found, dt / 3.0)
            };
            [1.0 / 3.0, 2.0 / 3.0, 1.0].into_iter().flat_map(substep).collect()
        }))
        .contract(limits())
    }),
    sound("hits-declared-entry-only", "Has only the entry rule, and declares it.", || {
        Rules { periodic: |_, _, _| 0, once: |_, _, _| false, ..RULES }
            .check()
            .contract(Contract::new().with(Rule::Rules(vec![DamageKind::Entry])))
    }),
];
