//! The damage rules.

use std::collections::{BTreeMap, BTreeSet};

use super::scene::{Life, Scene, is_told};
use super::script::{Damage, Geometry, Hit, Id, Op, Step};
use crate::contract::{Contract, FirstHit, Terms, Timer};
use crate::error::{Error, Result};
use crate::exact::Exact;
use crate::shape::Rectangle;

/// A step may be at most this many intervals long, or its hits would fill the memory.
const MOST_HITS_A_STEP: f64 = 100_000.0;

/// A world of hazards and targets that deals hits as a contract says. Where the contract leaves a choice, it
/// takes the key's first value.
///
/// A step's hits are sorted by hazard, then target. A `once` hazard that meets several targets takes the lowest id,
/// and so does a target that meets several `contact` hazards. A shared timer runs from when its hazard is added.
#[derive(Clone, Debug)]
pub struct Hits {
    terms: Terms,
    scene: Scene,
    /// The seconds on the timer of each hazard and target in contact.
    timers: BTreeMap<(Life, Life), Exact>,
    /// Under a shared timer: each periodic hazard's interval, and the seconds since its last pulse.
    pulses: BTreeMap<Id, (Exact, Exact)>,
    spent: BTreeSet<Life>,
    pierced: BTreeSet<(Life, Life)>,
    /// The seconds for which each target is still invulnerable.
    cooldowns: BTreeMap<Life, Exact>,
    shortest_interval: f64,
}

impl Hits {
    /// An empty world.
    pub fn new(contract: &Contract) -> Result<Self> {
        Ok(Self::under(&contract.terms("hits")?))
    }

    pub(crate) fn under(terms: &Terms) -> Self {
        let (timers, pulses, spent, pierced, cooldowns) = Default::default();
        Self {
            terms: terms.clone(),
            scene: Scene::default(),
            timers,
            pulses,
            spent,
            pierced,
            cooldowns,
            shortest_interval: f64::INFINITY,
        }
    }

    /// Applies the operations in order, then deals hits. After an error the world is as it was.
    pub fn step<R: Rectangle>(&mut self, step: &Step<R>) -> Result<Vec<Hit>> {
        self.advance(&step.untyped()?)
    }

    pub(crate) fn advance(&mut self, step: &Step<Geometry>) -> Result<Vec<Hit>> {
        let shortest = step.ops.iter().filter_map(interval).fold(self.shortest_interval, f64::min);
        if step.dt.is_finite() && shortest > 0.0 && step.dt > shortest * MOST_HITS_A_STEP {
            return Err(Error::input(format!(
                "a step of {} s is over {MOST_HITS_A_STEP} intervals long",
                step.dt
            )));
        }
        self.scene.apply(step)?;
        self.shortest_interval = shortest;
        let is_alive = |life| self.scene.member(life).is_some();
        self.spent.retain(|&life| is_alive(life));
        self.pierced.retain(|&(hazard, target)| is_alive(hazard) && is_alive(target));
        self.cooldowns.retain(|_, left| {
            *left = &*left - &Exact::from(step.dt);
            left.sign().is_gt()
        });
        let pulses = if self.terms.timer == Timer::Shared { self.pulse(step) } else { BTreeMap::new() };

        let mut earlier = std::mem::take(&mut self.timers);
        let (mut hits, mut blasts) = (Vec::new(), BTreeSet::new());
        for (pair @ (hazard, target), (damage, passed)) in self.detect() {
            let mut timer = earlier.remove(&pair).map(|seconds| seconds + Exact::from(step.dt));
            let count = match (damage, &mut timer) {
                (Damage::Entry, timer) => usize::from(timer.is_none()),
                (Damage::Once, _) => usize::from(self.spent.insert(hazard)),
                (Damage::Blast, _) => {
                    blasts.insert(hazard);
                    usize::from(!self.spent.contains(&hazard))
                }
                (Damage::Pierce, _) => usize::from(self.pierced.insert(pair)),
                (Damage::Contact, _) => usize::from(self.start_cooldown(target)),
                (Damage::Periodic { .. }, _) if self.terms.timer == Timer::Shared => pulses[&hazard.0],
                (Damage::Periodic { .. }, None) => usize::from(self.terms.first_hit == FirstHit::OnEntry),
                (Damage::Periodic { interval }, Some(timer)) => {
                    due(self.terms.timer, timer, &Exact::from(interval))
                }
            };
            hits.extend(std::iter::repeat_n(Hit { hazard: hazard.0, target: target.0 }, count));
            if !passed {
                self.timers.insert(pair, timer.unwrap_or(Exact::ZERO));
            }
        }
        self.spent.append(&mut blasts);
        Ok(hits)
    }

    /// Each hazard and target that meet, with the hazard's rule and whether they are apart again.
    fn detect(&self) -> BTreeMap<(Life, Life), (Damage, bool)> {
        let meets = self.scene.meets(&self.terms).into_iter();
        let pairs = meets.filter_map(|meet| {
            let [a, b] = meet.members;
            let (hazard, target) = if a.damage.is_some() { (a, b) } else { (b, a) };
            let interact =
                target.damage.is_none() && is_told(self.terms.layers, hazard.filter, target.filter);
            Some(((hazard.life, target.life), (hazard.damage.filter(|_| interact)?, meet.passed)))
        });
        pairs.collect()
    }

    /// Makes the target invulnerable, unless it is already.
    fn start_cooldown(&mut self, target: Life) -> bool {
        let cooldown = self.scene.member(target).and_then(|member| member.cooldown).unwrap_or(0.0);
        !self.cooldowns.contains_key(&target) && self.cooldowns.insert(target, cooldown.into()).is_none()
    }

    /// Runs the shared timers through a step, and gives each hazard's number of pulses in it.
    fn pulse(&mut self, step: &Step<Geometry>) -> BTreeMap<Id, usize> {
        let mut counts = BTreeMap::new();
        for (&id, (interval, timer)) in &mut self.pulses {
            *timer = &*timer + &Exact::from(step.dt);
            counts.insert(id, due(Timer::Carry, timer, interval));
        }
        for op in &step.ops {
            if let Some(interval) = interval(op) {
                self.pulses.insert(op.id(), (interval.into(), Exact::ZERO));
                counts.insert(op.id(), usize::from(self.terms.first_hit == FirstHit::OnEntry));
            } else if let Op::Remove(id) = op {
                self.pulses.remove(id);
            }
        }
        counts
    }
}

/// Takes the hits that are due off a timer.
fn due(rule: Timer, timer: &mut Exact, interval: &Exact) -> usize {
    let mut count = 0;
    while *timer >= *interval {
        *timer = if rule == Timer::Carry { &*timer - interval } else { Exact::ZERO };
        count += 1;
    }
    count
}

fn interval(op: &Op<Geometry>) -> Option<f64> {
    match op {
        Op::Add(body) => match body.damage {
            Some(Damage::Periodic { interval }) => Some(interval),
            _ => None,
        },
        _ => None,
    }
}
