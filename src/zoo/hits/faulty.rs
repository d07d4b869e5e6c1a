//! Faulty damage rules.

use super::memory::{COOLDOWNS, Cooldowns, Touch, note, piercing, pulses, pulsing};
use super::*;
use crate::Contract;
use crate::contract::{DamageKind, Rule, Timer};
use crate::zoo::game::limits;
use crate::zoo::shapes::{grown, outlines_meet, overlaps};
use crate::zoo::{Specimen, faulty};

fn shared_timer() -> Contract {
    Contract::new().with(Rule::Rules(vec![DamageKind::Periodic])).with(Rule::Timer(Timer::Shared))
}

pub(in crate::zoo) const FAULTY: &[Specimen] = &[
    faulty(
        "hits-every-frame",
        "damage-every-frame",
        "Deals entry damage in every step of a contact.",
        || Rules { entry: |_| true, ..RULES }.check(),
    ),
    faulty("hits-timer-never-reset", "damage-every-frame", "Never takes the interval off its timer.", || {
        let periodic = |contact: &mut Contact, interval: f64, dt: f64| {
            contact.timer += dt;
            usize::from(contact.timer >= interval)
        };
        Rules { periodic, ..RULES }.check()
    }),
    faulty(
        "hits-invulnerable-frames",
        "hit-repeated",
        "Has 20 steps of invulnerability in place of an entry rule.",
        || Rules { entry: |contact| contact.age % 20 == 0, ..RULES }.check(),
    ),
    faulty("hits-frame-timer", "timer-counts-frames", "Takes every step for a sixtieth of a second.", || {
        Rules { periodic: |contact, interval, _| (RULES.periodic)(contact, interval, 1.0 / 60.0), ..RULES }
            .check()
    }),
    faulty(
        "hits-clamped-step",
        "periodic-hit-late",
        "Takes no step for more than a tenth of a second.",
        || {
            Rules {
                periodic: |contact, interval, dt| (RULES.periodic)(contact, interval, dt.min(0.1)),
                ..RULES
            }
            .check()
        },
    ),
    faulty(
        "hits-timer-ticks-twice",
        "periodic-hit-early",
        "Advances the timer once for each body of the pair.",
        || {
            Rules { periodic: |contact, interval, dt| (RULES.periodic)(contact, interval, 2.0 * dt), ..RULES }
                .check()
        },
    ),
    faulty(
        "hits-whole-milliseconds",
        "periodic-hit-late",
        "Truncates each step to whole milliseconds.",
        || {
            Rules {
                periodic: |contact, interval, dt| {
                    (RULES.periodic)(contact, interval, (dt * 1e3).floor() / 1e3)
                },
                ..RULES
            }
            .check()
        },
    ),
    faulty(
        "hits-drops-remainder",
        "timer-mismatch",
        "Zeroes its timer, although its contract says that it carries.",
        || {
            Rules { periodic: restart, ..RULES }
                .check()
                .contract(Contract::new().with(Rule::Timer(Timer::Carry)))
        },
    ),
    faulty(
        "hits-one-contact-a-hazard",
        "hit-missed",
        "Keeps one contact a hazard, whatever the target.",
        || Rules { key: |hazard, _| (hazard.serial, 0), ..RULES }.check(),
    ),
    faulty(
        "hits-one-contact-a-target",
        "hit-missed",
        "Keeps one contact a target, whatever the hazard.",
        || Rules { key: |_, target| (0, target.serial), ..RULES }.check(),
    ),
    faulty("hits-never-forgets", "reentry-missed", "Keeps a contact after it has ended.", || {
        Rules { keeps_ended: true, ..RULES }.check()
    }),
    faulty(
        "hits-keyed-by-id",
        "reused-id-inherits-state",
        "Files contacts by id, so a new body inherits them.",
        || Rules { key: |hazard, target| (hazard.id.0, target.id.0), ..RULES }.check(),
    ),
    faulty("hits-two-targets", "once-hits-several", "Marks a shot as spent only after the step.", || {
        Rules { once: |_, earlier, _| !earlier, ..RULES }.check()
    }),
    faulty("hits-spent-shot", "spent-hazard-hits", "Lets a spent shot hit whatever it meets next.", || {
        Rules { once: |contact, _, just_now| contact.age == 0 && !just_now, ..RULES }.check()
    }),
    faulty("hits-outlines-only", "containment-missed", "Looks for edges that cross.", || {
        RULES.on(Physics { collide: outlines_meet, ..PHYSICS })
    }),
    faulty(
        "hits-generous-hitbox",
        "false-hit",
        "Grows hitboxes by half a unit, and does not declare it.",
        || RULES.on(Physics { collide: |a, b| overlaps(grown(a, 0.5), b), ..PHYSICS }),
    ),
    faulty(
        "hits-the-dead",
        "dead-body-hit",
        "Leaves a removed body in its slot until that is used again.",
        || RULES.on(Physics { apply: Scene::apply_leakily, ..PHYSICS }).can(&[]),
    ),
    faulty("hits-the-disabled", "disabled-body-hit", "Never looks at the enabled flag.", || {
        RULES.on(Physics { takes_part: |_| true, ..PHYSICS })
    }),
    faulty("hits-friendly-fire", "layers-ignored", "Never looks at layers.", || {
        RULES.on(Physics { layers_match: |_, _| true, ..PHYSICS })
    }),
    faulty(
        "hits-lower-id-first",
        "wrong-roles",
        "Sorts the two ids of a hit, as it does those of a pair.",
        || {
            let mut deal = RULES.dealer();
            let sorted =
                |Hit { hazard, target }| Hit { hazard: hazard.min(target), target: hazard.max(target) };
            hits(
                PHYSICS
                    .worlds(move |scene, found, dt| deal(scene, found, dt).into_iter().map(sorted).collect()),
            )
        },
    ),
    faulty(
        "hits-discrete-under-limits",
        "tunnelling",
        "Looks once a step, although its shots move 15 units at a wall of 4.",
        || RULES.check().contract(limits()),
    ),
    faulty(
        "hits-catch-up-capped",
        "periodic-hit-late",
        "Deals at most 10 hits in a long step, and drops the rest.",
        || {
            Rules {
                periodic: |contact, interval, dt| (RULES.periodic)(contact, interval, dt).min(10),
                ..RULES
            }
            .check()
        },
    ),
    faulty(
        "hits-cooldown-a-hazard",
        "hit-while-invulnerable",
        "Makes a target safe only from the hazard that hit it.",
        || Cooldowns { key: |touch| (touch.hazard.serial, touch.target.serial), ..COOLDOWNS }.check(),
    ),
    faulty(
        "hits-cooldown-ends-on-exit",
        "hit-while-invulnerable",
        "Ends invulnerability when the target leaves.",
        || Cooldowns { tick: |left, dt, inside| if inside { left - dt } else { 0.0 }, ..COOLDOWNS }.check(),
    ),
    faulty(
        "hits-cooldown-only-inside",
        "cooldown-hit-late",
        "Counts invulnerability down only in contact.",
        || Cooldowns { tick: |left, dt, inside| if inside { left - dt } else { left }, ..COOLDOWNS }.check(),
    ),
    faulty(
        "hits-cooldown-only-on-entry",
        "cooldown-hit-late",
        "Looks for a hit only as a contact begins.",
        || {
            Cooldowns { strike: |touch, left| touch.is_new && (COOLDOWNS.strike)(touch, left), ..COOLDOWNS }
                .check()
        },
    ),
    faulty(
        "hits-cooldown-renewed",
        "cooldown-hit-late",
        "Starts invulnerability again on an entry that it blocked.",
        || {
            let strike = |touch: &Touch, left: &mut f64| {
                let hits = (COOLDOWNS.strike)(touch, left);
                if touch.is_new {
                    *left = touch.seconds;
                }
                hits
            };
            Cooldowns { strike, ..COOLDOWNS }.check()
        },
    ),
    faulty(
        "hits-cooldown-in-frames",
        "timer-counts-frames",
        "Takes a sixtieth of a second off invulnerability in every step.",
        || Cooldowns { tick: |left, _, _| left - 1.0 / 60.0, ..COOLDOWNS }.check(),
    ),
    faulty(
        "hits-cooldown-by-id",
        "reused-id-inherits-state",
        "Leaves a new body as invulnerable as the last with its id.",
        || Cooldowns { key: |touch| (0, touch.target.id.0), ..COOLDOWNS }.check(),
    ),
    faulty("hits-cooldown-for-all", "hit-missed", "Has one invulnerability for all targets.", || {
        Cooldowns { key: |_| (0, 0), ..COOLDOWNS }.check()
    }),
    faulty(
        "hits-pierce-forgets",
        "pierce-hits-again",
        "Lets a shot hit a target each time they meet.",
        || piercing(|_, touch| touch.is_new),
    ),
    faulty(
        "hits-pierce-last-only",
        "pierce-hits-again",
        "Remembers only the last target that a shot hit.",
        || {
            piercing(|list, touch| {
                touch.is_new && std::mem::replace(list, vec![touch.target.serial]) != [touch.target.serial]
            })
        },
    ),
    faulty(
        "hits-blast-first-only",
        "blast-misses-target",
        "Spends an explosion on its first target.",
        || super::memory::blasting(|earlier, just_now| !earlier && !just_now),
    ),
    faulty("hits-blast-lingers", "spent-hazard-hits", "Never spends an explosion.", || {
        super::memory::blasting(|_, _| true)
    }),
    faulty("hits-pierce-three", "hit-missed", "Lets a shot hit no more than three targets.", || {
        piercing(|list, touch| list.len() < 3 && note(list, touch.target.serial))
    }),
    faulty(
        "hits-pierce-by-id",
        "reused-id-inherits-state",
        "Lists ids, so a shot passes a new body with an old one.",
        || piercing(|list, touch| note(list, touch.target.id.0)),
    ),
    faulty(
        "hits-pulse-first-only",
        "pulse-misses-target",
        "Sets a hazard's one timer back inside the loop over its targets.",
        || {
            pulsing(|timer, interval, dt, inside| {
                inside[..inside.len().min(1)].repeat(pulses(timer, interval, dt))
            })
            .contract(shared_timer())
        },
    ),
    faulty(
        "hits-pulse-ticks-a-target",
        "periodic-hit-early",
        "Advances a hazard's one timer once for each target.",
        || {
            pulsing(|timer, interval, dt, inside| {
                inside.repeat(pulses(timer, interval, dt * inside.len() as f64))
            })
        },
    ),
    faulty(
        "hits-pulse-put-off",
        "periodic-hit-late",
        "Sets a hazard's one timer back whenever a target enters.",
        || {
            pulsing(|timer, interval, dt, inside| {
                if inside.iter().any(|touch| touch.is_new) {
                    *timer = 0.0;
                }
                inside.repeat(pulses(timer, interval, dt))
            })
            .contract(shared_timer())
        },
    ),
    faulty(
        "hits-timers-declared-shared",
        "timer-mismatch",
        "Has a timer for each target, against its contract.",
        || RULES.check().contract(shared_timer()),
    ),
];
