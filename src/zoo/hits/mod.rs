//! Worlds in which hazards deal hits.

mod faulty;
mod memory;
mod sound;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use faulty::FAULTY;
pub(super) use sound::SOUND;

use super::game::{Handle, PHYSICS, Pair, Physics, Scene};
use crate::world::{Damage, Hit};
use crate::{Check, hits};

/// What is remembered of a hazard and a target.
#[derive(Clone, Default)]
struct Contact {
    /// The steps since the one of entry.
    age: u32,
    timer: f64,
}

/// The damage rules, in parts that a specimen can replace.
#[derive(Clone, Copy)]
struct Rules {
    /// What the contact of a hazard and a target is filed under.
    key: fn(Handle, Handle) -> (u64, u64),
    /// Whether a contact is remembered after it ends.
    keeps_ended: bool,
    /// Whether an `entry` hazard hits.
    entry: fn(&Contact) -> bool,
    /// How often a `periodic` hazard hits, given its interval and the step's length.
    periodic: fn(&mut Contact, f64, f64) -> usize,
    /// Whether a `once` hazard hits, given whether it did in an earlier step, and in this one.
    once: fn(&Contact, bool, bool) -> bool,
}

const RULES: Rules = Rules {
    key: |hazard, target| (hazard.serial, target.serial),
    keeps_ended: false,
    entry: |contact| contact.age == 0,
    periodic: |contact, interval, dt| if contact.age == 0 { 1 } else { carry(contact, interval, dt) },
    once: |_, earlier, just_now| !earlier && !just_now,
};

fn carry(contact: &mut Contact, interval: f64, dt: f64) -> usize {
    memory::pulses(&mut contact.timer, interval, dt)
}

fn restart(contact: &mut Contact, interval: f64, dt: f64) -> usize {
    contact.timer += dt;
    let is_due = contact.timer >= interval;
    if is_due {
        contact.timer = 0.0;
    }
    is_due.into()
}

/// The hazard, its rule and the target, if the pair is one of each.
fn roles(scene: &Scene, (a, b): Pair) -> Option<(Handle, Damage, Handle)> {
    match (scene.get(a)?.body.damage, scene.get(b)?.body.damage) {
        (Some(damage), None) => Some((a, damage, b)),
        (None, Some(damage)) => Some((b, damage, a)),
        _ => None,
    }
}

impl Rules {
    /// Deals each step's hits, given the pairs in contact.
    fn dealer(self) -> impl FnMut(&mut Scene, Vec<Pair>, f64) -> Vec<Hit> + Clone {
        let (mut contacts, mut spent) = (BTreeMap::<_, Contact>::new(), BTreeSet::new());
        move |scene, found, dt| {
            let (mut dealt, mut live, mut fired) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
            for (hazard, damage, target) in found.into_iter().filter_map(|pair| roles(scene, pair)) {
                let key = (self.key)(hazard, target);
                let contact = contacts.entry(key).or_default();
                let count = match damage {
                    Damage::Entry => (self.entry)(contact).into(),
                    Damage::Contact | Damage::Pierce | Damage::Blast => {
                        unreachable!("the contract does not list these")
                    }
                    Damage::Periodic { interval } => (self.periodic)(contact, interval, dt),
                    Damage::Once => {
                        (self.once)(contact, spent.contains(&hazard), fired.contains(&hazard)).into()
                    }
                };
                contact.age += 1;
                live.insert(key);
                fired.extend((count > 0).then_some(hazard));
                dealt.extend(std::iter::repeat_n(Hit { hazard: hazard.id, target: target.id }, count));
            }
            contacts.retain(|key, _| self.keeps_ended || live.contains(key));
            spent.append(&mut fired);
            dealt
        }
    }

    fn on(self, physics: Physics) -> Check<'static> {
        hits(physics.worlds(self.dealer()))
    }

    fn check(self) -> Check<'static> {
        self.on(PHYSICS)
    }
}
