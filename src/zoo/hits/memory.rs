//! Rules whose memory is not the contact's: invulnerable targets, piercing shots, and one pulse for a hazard.

use std::collections::{BTreeMap, BTreeSet};

use super::roles;
use crate::contract::{DamageKind, Rule};
use crate::world::{Damage, Hit};
use crate::zoo::game::{Handle, PHYSICS, Scene};
use crate::{Check, Contract, hits};

/// A hazard and a target that are in contact.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub hazard: Handle,
    pub target: Handle,
    /// The hazard's interval, or else the target's cooldown.
    pub seconds: f64,
    /// Whether the contact began in this step.
    pub is_new: bool,
}

/// A world that has one rule alone. `deal` gets each step's contacts and length, and keeps those that hit.
pub(super) fn only(
    rule: DamageKind,
    mut deal: impl FnMut(&Scene, Vec<Touch>, f64) -> Vec<Touch> + Clone + 'static,
) -> Check<'static> {
    let mut before = BTreeSet::new();
    let worlds = PHYSICS.worlds(move |scene, found, dt| {
        let touch = |(hazard, damage, target)| {
            let seconds = match damage {
                Damage::Periodic { interval } => interval,
                _ => scene.get(target).and_then(|it| it.body.cooldown).unwrap_or(0.0),
            };
            Touch { hazard, target, seconds, is_new: !before.contains(&(hazard, target)) }
        };
        let touches: Vec<Touch> =
            found.into_iter().filter_map(|pair| roles(scene, pair)).map(touch).collect();
        before = touches.iter().map(|it| (it.hazard, it.target)).collect();
        deal(scene, touches, dt).iter().map(|it| Hit { hazard: it.hazard.id, target: it.target.id }).collect()
    });
    hits(worlds).contract(Contract::new().with(Rule::Rules(vec![rule])))
}

/// Invulnerability by a countdown, in parts that a specimen can replace.
#[derive(Clone, Copy)]
pub(super) struct Cooldowns {
    /// What a countdown is filed under.
    pub key: fn(&Touch) -> (u64, u64),
    /// What is left after a step, given what was left, the step's length and whether the target is in a hazard.
    pub tick: fn(f64, f64, bool) -> f64,
    /// Whether a contact hits, given what is left, which it may change.
    pub strike: fn(&Touch, &mut f64) -> bool,
}

pub(super) const COOLDOWNS: Cooldowns = Cooldowns {
    key: |touch| (0, touch.target.serial),
    tick: |left, dt, _| left - dt,
    strike: |touch, left| {
        let is_open = *left <= 0.0;
        if is_open {
            *left = touch.seconds;
        }
        is_open
    },
};

impl Cooldowns {
    pub fn check(self) -> Check<'static> {
        let mut countdowns = BTreeMap::new();
        only(DamageKind::Contact, move |_, mut touches, dt| {
            let touched: BTreeSet<_> = touches.iter().map(self.key).collect();
            countdowns
                .iter_mut()
                .for_each(|(key, left)| *left = (self.tick)(*left, dt, touched.contains(key)));
            touches.retain(|touch| (self.strike)(touch, countdowns.entry((self.key)(touch)).or_default()));
            touches
        })
    }
}

/// Shots that keep a list of what they have hit. `is_fresh` tests the list, and adds to it.
pub(super) fn piercing(is_fresh: fn(&mut Vec<u64>, &Touch) -> bool) -> Check<'static> {
    let mut lists = BTreeMap::new();
    only(DamageKind::Pierce, move |_, mut touches, _| {
        touches.retain(|touch| is_fresh(lists.entry(touch.hazard).or_default(), touch));
        touches
    })
}

/// Explosions. `hits` is told whether one has gone off in an earlier step, and in this one.
pub(super) fn blasting(hits: fn(bool, bool) -> bool) -> Check<'static> {
    let mut spent = BTreeSet::new();
    only(DamageKind::Blast, move |_, mut touches, _| {
        let mut now = BTreeSet::new();
        touches.retain(|touch| hits(spent.contains(&touch.hazard), !now.insert(touch.hazard)));
        spent.append(&mut now);
        touches
    })
}

/// Adds the key to the list, unless it is there.
pub(super) fn note(list: &mut Vec<u64>, key: u64) -> bool {
    let is_new = !list.contains(&key);
    list.extend(is_new.then_some(key));
    is_new
}

/// Hazards with one timer each. `pulse` gets that, the interval, the step's length and all that are inside.
pub(super) fn pulsing(pulse: fn(&mut f64, f64, f64, &[Touch]) -> Vec<Touch>) -> Check<'static> {
    let mut timers = BTreeMap::new();
    only(DamageKind::Periodic, move |scene, touches, dt| {
        let mut dealt = Vec::new();
        for actor in &scene.actors {
            if let Some(Damage::Periodic { interval }) = actor.body.damage {
                let inside: Vec<Touch> =
                    touches.iter().copied().filter(|it| it.hazard == actor.handle).collect();
                dealt.extend(pulse(timers.entry(actor.handle).or_default(), interval, dt, &inside));
            }
        }
        dealt
    })
}

/// Runs a timer that keeps its remainder, and gives its number of pulses.
pub(super) fn pulses(timer: &mut f64, interval: f64, dt: f64) -> usize {
    let due = ((*timer + dt) / interval).floor();
    *timer += dt - due * interval;
    due as usize
}
