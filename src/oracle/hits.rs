//! The three damage rules.

use std::collections::{BTreeMap, BTreeSet};

use super::scene::{Life, Scene, is_told};
use super::script::{Damage, Hit, Op, Step};
use crate::contract::{Contract, FirstHit, Terms, Timer};
use crate::error::{Error, Result};
use crate::geometry::{Exact, Rect, Rectangle};

/// A step may be at most this many intervals long, or its hits would fill the memory.
const MOST_HITS_A_STEP: f64 = 100_000.0;

/// A world of hazards and targets that deals hits as a contract says. Where the contract leaves a choice, it
/// takes the key's first value.
///
/// A step's hits are sorted by hazard, then target. A `once` hazard that meets several targets takes the lowest id.
#[derive(Clone, Debug)]
pub struct Hits {
    terms: Terms,
    scene: Scene,
    /// The seconds on the timer of each hazard and target in contact.
    timers: BTreeMap<(Life, Life), Exact>,
    spent: BTreeSet<Life>,
    shortest_interval: f64,
}

impl Hits {
    /// An empty world.
    pub fn new(contract: &Contract) -> Result<Self> {
        Ok(Self::under(&contract.terms("hits")?))
    }

    pub(crate) fn under(terms: &Terms) -> Self {
        let (timers, spent) = Default::default();
        Self {
            terms: terms.clone(),
            scene: Scene::default(),
            timers,
            spent,
            shortest_interval: f64::INFINITY,
        }
    }

    /// Applies the operations in order, then deals hits. After an error the world is as it was.
    pub fn step<R: Rectangle>(&mut self, step: &Step<R>) -> Result<Vec<Hit>> {
        self.advance(&step.convert(|&rect| Rect::from_typed(rect))?)
    }

    pub(crate) fn advance(&mut self, step: &Step<Rect>) -> Result<Vec<Hit>> {
        let shortest = step.ops.iter().filter_map(interval).fold(self.shortest_interval, f64::min);
        if step.dt.is_finite() && shortest > 0.0 && step.dt > shortest * MOST_HITS_A_STEP {
            return Err(Error::input(format!(
                "a step of {} s is over {MOST_HITS_A_STEP} intervals long",
                step.dt
            )));
        }
        self.scene.apply(step)?;
        self.shortest_interval = shortest;
        self.spent.retain(|&life| self.scene.member(life).is_some());

        let mut earlier = std::mem::take(&mut self.timers);
        let mut hits = Vec::new();
        for (pair @ (hazard, target), (damage, passed)) in self.detect() {
            let mut timer = earlier.remove(&pair).map(|seconds| seconds + Exact::from(step.dt));
            let count = match (damage, &mut timer) {
                (Damage::Entry, timer) => usize::from(timer.is_none()),
                (Damage::Once, _) => usize::from(self.spent.insert(hazard)),
                (Damage::Periodic { .. }, None) => usize::from(self.terms.first_hit == FirstHit::OnEntry),
                (Damage::Periodic { interval }, Some(timer)) => self.due(timer, &Exact::from(interval)),
            };
            hits.extend(std::iter::repeat_n(Hit { hazard: hazard.0, target: target.0 }, count));
            if !passed {
                self.timers.insert(pair, timer.unwrap_or(Exact::ZERO));
            }
        }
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

    /// Takes the hits that are due off a timer.
    fn due(&self, timer: &mut Exact, interval: &Exact) -> usize {
        let mut count = 0;
        while *timer >= *interval {
            *timer = if self.terms.timer == Timer::Carry { &*timer - interval } else { Exact::ZERO };
            count += 1;
        }
        count
    }
}

fn interval(op: &Op<Rect>) -> Option<f64> {
    match op {
        Op::Add(body) => match body.damage {
            Some(Damage::Periodic { interval }) => Some(interval),
            _ => None,
        },
        _ => None,
    }
}
