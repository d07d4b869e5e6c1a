//! Judges hits step by step: finds who meets whom, and hands each encounter to its rule.

use std::collections::BTreeMap;

use super::cooldown::Cooldown;
use super::encounter::{Blame, Encounter};
use super::once::Shot;
use super::pair::Readings;
use super::pulse::Pulse;
use super::timer::Clock;
use super::{class, code};
use crate::contract::{Crossing, Rule, Timer};
use crate::judge::Passing;
use crate::model::Fault;
use crate::model::verdict::class_if;
use crate::oracle::script::{Damage, Hit, Id};
use crate::script::crossing::{Passage, passage};
use crate::script::history::{History, MOST_REMEMBERED, Presence};
use crate::setup::Setup;

/// An id, and the tick at which its body was added.
type Life = (Id, u64);

/// What is known of one life of a hazard and one of a target.
#[derive(Clone, Debug)]
struct Contact {
    lives: [Life; 2],
    /// Whether they were in contact at the end of the last step.
    touching: Passing,
    parted_before: bool,
    readings: Readings,
    pierced: Shot,
    /// After a fault, what follows from it is not reported.
    failed: bool,
}

/// Its memory follows the bodies that are alive, not the number of steps.
#[derive(Clone, Debug, Default)]
pub(crate) struct HitJudge {
    /// Those of all steps so far.
    pub classes: u64,
    /// Whether a pair has one fault at most. If not, it may have another after it has parted.
    pub(super) one_fault_a_pair: bool,
    /// Whether a hazard with a cooldown is a target too, as it may be in a recording.
    pub hazards_take_hits: bool,
    clock: Clock,
    /// The pairs that are looked at in every step.
    lasting: BTreeMap<Hit, Contact>,
    parted: BTreeMap<Hit, Contact>,
    shots: BTreeMap<Life, Shot>,
    pulses: BTreeMap<Life, Pulse>,
    cooldowns: BTreeMap<Life, Cooldown>,
    /// How much was remembered after the dead were last forgotten.
    kept: usize,
}

fn lives(it: &Encounter<'_>) -> [Life; 2] {
    [(it.pair.hazard, it.hazard.born), (it.pair.target, it.target.born)]
}

impl HitJudge {
    /// The setup to judge under: a world that sweeps is right to deal a hit to what it passes through.
    pub fn setup(setup: &Setup) -> Setup {
        setup.with(&Rule::Crossing(Crossing::Either))
    }

    /// The faults in the hits of the last step of `history`. `near` has the pairs that may have met or parted in
    /// it, each in one order; those that stay in contact need not be repeated.
    pub fn step(
        &mut self,
        setup: &Setup,
        history: &History,
        near: &[(Id, Id)],
        hits: &[Hit],
        next_dt: Option<f64>,
    ) -> Vec<Fault> {
        let step = history.step_count as usize - 1;
        self.clock.advance(step, history.dt, next_dt);
        let mut counts: BTreeMap<Hit, u64> = self.lasting.keys().map(|&pair| (pair, 0)).collect();
        let both_ways = near.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        counts.extend(both_ways.map(|(hazard, target)| (Hit { hazard, target }, 0)));
        hits.iter().for_each(|&hit| *counts.entry(hit).or_default() += 1);

        let fault = |code, pair: Hit| Fault { code, place: Some((step, pair.hazard, pair.target)) };
        let (mut faults, mut encounters) = (Vec::new(), Vec::new());
        for (pair, count) in counts {
            if let Some(encounter) = self.meet(setup, history, pair, count) {
                encounters.push(encounter);
                continue;
            }
            self.lasting.remove(&pair);
            let [hazard, target] = [pair.hazard, pair.target].map(|id| history.lives(id).last());
            if count > 0 {
                // A wrong hit may have used the hazard up.
                self.shots.extend(hazard.map(|hazard| ((pair.hazard, hazard.born), Shot::Unknown)));
                faults.push(fault(if hazard.and(target).is_some() { code::ROLES } else { code::DEAD }, pair));
            }
        }
        for (code, it) in self.apply_rules(setup, history, &encounters).into_iter().flatten() {
            if let Some(contact) = self.lasting.get_mut(&it.pair).filter(|contact| !contact.failed) {
                contact.failed = true;
                faults.push(fault(code, it.pair));
            }
        }
        self.classes |= class_if(encounters.iter().filter(|it| it.touches()).count() > 1, class::SEVERAL);
        for encounter in &encounters {
            self.classes |= encounter.classes(setup, history.dt);
            self.remember(encounter);
        }
        self.forget(history);
        faults
    }

    /// The encounter of a pair, if it is a hazard and a target. Its contact is then among the lasting ones.
    fn meet<'a>(
        &mut self,
        setup: &Setup,
        history: &'a History,
        pair: Hit,
        count: u64,
    ) -> Option<Encounter<'a>> {
        let hazard = history.lives(pair.hazard).last().filter(|it| it.damage.is_some())?;
        let takes_hits = self.hazards_take_hits && pair.hazard != pair.target;
        let target = history.lives(pair.target).last();
        let target = target.filter(|it| it.damage.is_none() || (takes_hits && it.cooldown.is_some()))?;
        let fresh = Contact {
            lives: [(pair.hazard, hazard.born), (pair.target, target.born)],
            touching: Passing::NO,
            parted_before: false,
            readings: Readings::APART,
            pierced: Shot::Unspent,
            failed: false,
        };
        let contact =
            self.lasting.entry(pair).or_insert_with(|| self.parted.remove(&pair).unwrap_or(fresh.clone()));
        if contact.lives != fresh.lives {
            *contact = fresh;
        }
        Some(Encounter {
            pair,
            hazard,
            target,
            samples: history.samples(setup, hazard, target),
            count,
            shot: setup.terms.has_limits() && passage(setup, history, hazard, target) == Some(Passage::Shot),
            before: contact.touching,
            parted_before: contact.parted_before,
        })
    }

    fn apply_rules<'a>(
        &mut self,
        setup: &Setup,
        history: &History,
        encounters: &'a [Encounter<'a>],
    ) -> Vec<Blame<'a>> {
        let (terms, clock) = (&setup.terms, &self.clock);
        let (mut blames, mut by_target) = (Vec::new(), BTreeMap::<Life, Vec<_>>::new());
        let mut pulses = std::mem::take(&mut self.pulses);
        for group in encounters.chunk_by(|a, b| a.pair.hazard == b.pair.hazard) {
            let [hazard, _] = lives(&group[0]);
            match group[0].hazard.damage {
                Some(Damage::Once) => {
                    blames.push(self.shots.entry(hazard).or_default().judge(group, code::SPENT))
                }
                Some(Damage::Blast) => blames.push(self.shots.entry(hazard).or_default().judge_blast(group)),
                Some(Damage::Contact) => {
                    group.iter().for_each(|it| by_target.entry(lives(it)[1]).or_default().push(it))
                }
                Some(Damage::Periodic { interval }) if terms.timer == Timer::Shared => {
                    let pulse =
                        self.pulses.entry(hazard).or_insert(pulses.remove(&hazard).unwrap_or_default());
                    blames.push(pulse.judge(clock, interval, group));
                }
                rule => blames.extend(group.iter().map(|it| {
                    let contact = self.lasting.get_mut(&it.pair).filter(|contact| !contact.failed)?;
                    match rule {
                        Some(Damage::Pierce) => {
                            contact.pierced.judge(std::slice::from_ref(it), code::PIERCES_AGAIN)
                        }
                        _ => Some((contact.readings.judge(terms, clock, it)?, it)),
                    }
                })),
            }
        }
        self.cooldowns.retain(|&(id, born), cooldown| {
            let target = history.lives(id).last().filter(|it| it.born == born);
            if target.is_some_and(|it| it.states.iter().any(|state| state.presence == Presence::Disabled)) {
                cooldown.paused += history.dt;
            }
            target.is_some()
        });
        for (target, group) in by_target {
            blames.push(self.cooldowns.entry(target).or_default().judge(terms, clock, &group));
        }
        blames
    }

    fn remember(&mut self, encounter: &Encounter<'_>) {
        let Some(contact) = self.lasting.get_mut(&encounter.pair) else { return };
        contact.parted_before |= !contact.touching.no && !encounter.touches();
        contact.touching = encounter.now().contact;
        if !contact.touching.yes {
            contact.readings = Readings::APART;
            contact.failed &= self.one_fault_a_pair || encounter.count > 0;
            // One whose fault may go on in the next step stays, so that the end of the fault is seen.
            if self.one_fault_a_pair || !contact.failed {
                self.parted.extend(self.lasting.remove_entry(&encounter.pair));
            }
        }
    }

    /// Forgets the dead whenever the memory has doubled, and past a limit all that only helps to name a fault.
    fn forget(&mut self, history: &History) {
        let size = self.parted.len() + self.shots.len();
        if size > 2 * self.kept + 64 {
            let is_alive = |&(id, born): &Life| history.lives(id).last().is_some_and(|it| it.born == born);
            self.shots.retain(|life, _| is_alive(life));
            self.parted.retain(|_, contact| {
                contact.lives.iter().all(is_alive)
                    && (size <= MOST_REMEMBERED || contact.pierced != Shot::Unspent)
            });
            self.kept = self.parted.len() + self.shots.len();
        }
    }
}
