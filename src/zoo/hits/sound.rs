//! Sound damage rules.

use super::memory::{COOLDOWNS, Cooldowns, note, only, piercing, pulses, pulsing};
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
    sound("hits-cooldown", "Counts each target's invulnerability down, then looks for hits.", || {
        COOLDOWNS.check()
    }),
    sound("hits-cooldown-after-hits", "Looks for hits, then counts invulnerability down, in f32.", || {
        let mut left = BTreeMap::<Handle, f32>::new();
        only(DamageKind::Contact, move |_, mut touches, dt| {
            touches.reverse();
            touches.retain(|it| {
                !left.contains_key(&it.target) && left.insert(it.target, it.seconds as f32).is_none()
            });
            left.values_mut().for_each(|left| *left -= dt as f32);
            left.retain(|_, left| *left > 0.0);
            touches
        })
    }),
    sound("hits-cooldown-by-clock", "Notes the time until which a target is safe.", || {
        let (mut now, mut safe_until) = (0.0, BTreeMap::new());
        only(DamageKind::Contact, move |_, mut touches, dt| {
            now += dt;
            touches.retain(|it| {
                safe_until.get(&it.target).is_none_or(|&until| now > until) && {
                    safe_until.insert(it.target, now + it.seconds);
                    true
                }
            });
            touches
        })
    }),
    sound(
        "hits-cooldown-keeps-remainder",
        "Takes the time by which a cooldown ran over off the next.",
        || {
            let tick = |left: f64, dt: f64, _| if left > 0.0 { left - dt } else { 0.0 };
            let strike = |touch: &memory::Touch, left: &mut f64| {
                let is_open = *left <= 0.0;
                if is_open {
                    *left = (*left + touch.seconds).max(f64::MIN_POSITIVE);
                }
                is_open
            };
            Cooldowns { tick, strike, ..COOLDOWNS }.check()
        },
    ),
    sound("hits-blast", "Hits all that an explosion touches, and then spends it.", || {
        super::memory::blasting(|earlier, _| !earlier)
    }),
    sound("hits-pierce", "Keeps a list of the bodies that each shot has hit.", || {
        piercing(|list, touch| note(list, touch.target.serial))
    }),
    sound("hits-pierce-on-entry", "Tests a shot's list only as a contact begins.", || {
        piercing(|list, touch| touch.is_new && note(list, touch.target.serial))
    }),
    sound("hits-pulse", "Has one timer a hazard, which runs from when that is added.", || {
        pulsing(|timer, interval, dt, inside| inside.repeat(pulses(timer, interval, dt)))
    }),
    sound("hits-pulse-while-occupied", "Runs a hazard's one timer only while something is inside.", || {
        pulsing(|timer, interval, dt, inside| {
            inside.repeat(pulses(timer, interval, if inside.is_empty() { 0.0 } else { dt }))
        })
    }),
    sound(
        "hits-pulse-recharges",
        "Fires at all inside as soon as it is charged, and then charges from zero.",
        || {
            pulsing(|left, interval, dt, inside| {
                *left -= dt;
                let fires = *left <= 0.0 && !inside.is_empty();
                if fires {
                    *left = interval;
                }
                inside.repeat(fires.into())
            })
        },
    ),
];
