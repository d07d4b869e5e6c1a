//! Judges a recording's hits, with the judge of `hits`.

use super::Seen;
use super::log::{Log, Occurrence};
use super::readings::{Judge, Readings};
use super::solids::Solids;
use super::write_up::Pair;
use crate::contract::{Contract, FirstHit, Rule, Timer};
use crate::model::Fault;
use crate::oracle::script::{Damage, Hit, Id};
use crate::report::SuiteReport;
use crate::script::history::{History, Track};
use crate::script::id_table::IdMap;
use crate::setup::Setup;
use crate::suite::hits::HitJudge;
use crate::text::named::Named;

#[derive(Clone, Default)]
pub(super) struct DamageJudge {
    judge: HitJudge,
    /// For the hits on bodies that deal hits too. They need not be hit, and a miss there must not hide one elsewhere.
    on_hazards: HitJudge,
    /// The step in which each target was last hit.
    last_hit: IdMap<Id, u64>,
}

/// Of the pairs that are near, those in which a hit may be due. A wall, or a body with no cooldown under the rule
/// `contact`, need not be hit.
pub(super) fn exposed(history: &History, solids: &Solids, near: &[(Id, Id)]) -> Vec<(Id, Id)> {
    let threatens = |hazard: &Track, (id, target): (Id, &Track)| {
        let is_meant =
            |rule| target.cooldown.is_some() || (rule != Damage::Contact && !solids.role(id).solid);
        (target.damage.is_none() || target.cooldown.is_some()) && hazard.damage.is_some_and(is_meant)
    };
    let is_exposed = |&(a, b): &(Id, Id)| {
        let tracks = history.alive(a).zip(history.alive(b));
        tracks.is_some_and(|(first, second)| threatens(first, (b, second)) || threatens(second, (a, first)))
    };
    near.iter().copied().filter(is_exposed).collect()
}

/// Whether a body both deals hits and takes them, as an enemy does.
fn is_both(history: &History, id: Id) -> bool {
    history.lives(id).last().is_some_and(|it| it.damage.is_some() && it.cooldown.is_some())
}

impl Judge for DamageJudge {
    fn judge(&mut self, setup: &Setup, seen: &Seen<'_>, log: &mut Log) {
        let history = seen.history;
        let hits = &seen.frame.reported.hits;
        let (on_hazards, on_targets): (Vec<Hit>, _) =
            hits.iter().partition(|hit| is_both(history, hit.target));
        let mut faults = self.judge.step(setup, history, seen.near, &on_targets, None);
        let near = seen.near.iter().copied().filter(|&(a, b)| is_both(history, a) || is_both(history, b));
        let is_dealt = |it: &Fault| {
            it.place.is_some_and(|(_, hazard, target)| on_hazards.contains(&Hit { hazard, target }))
        };
        self.on_hazards.hazards_take_hits = true;
        let more = self.on_hazards.step(setup, history, &Vec::from_iter(near), &on_hazards, None);
        faults.extend(more.into_iter().filter(is_dealt));
        for fault in faults {
            log.file(fault.code.into(), || self.write_up(seen, fault));
        }
        self.last_hit.extend(hits.iter().map(|hit| (hit.target, history.step_count)));
        if self.last_hit.len() > 2 * history.len() {
            self.last_hit.retain(|&id, _| history.alive(id).is_some());
        }
    }

    fn depends_on(_: &Rule, seen: &Seen<'_>) -> bool {
        let is_periodic =
            |id| matches!(seen.history.alive(id).and_then(|it| it.damage), Some(Damage::Periodic { .. }));
        seen.near.iter().any(|&(a, b)| is_periodic(a) || is_periodic(b))
    }
}

impl DamageJudge {
    fn write_up(&self, seen: &Seen<'_>, fault: Fault) -> Occurrence {
        let pair = Pair::of(seen, fault);
        let own = |hits: &[Hit]| -> Vec<Hit> {
            let ids = hits.iter().filter_map(|hit| pair.own((hit.hazard, hit.target)));
            ids.map(|(hazard, target)| Hit { hazard, target }).collect()
        };
        let got: Vec<Vec<Hit>> =
            std::iter::once(Vec::new()).chain(seen.recent.iter().map(|it| own(&it.hits))).collect();
        // The timers' past is not kept, so the nearest right answer is shown: one hit more, or one fewer.
        let mut want = got.clone();
        if let Some(last) = want.last_mut()
            && last.pop().is_none()
        {
            last.push(Hit { hazard: Id(1), target: Id(2) });
        }
        let last_hit = fault.place.and_then(|(_, _, target)| self.last_hit.get(&target));
        let note =
            last_hit.map_or_else(String::new, |step| format!("The target was last hit in step {step}."));
        Occurrence { note, ..pair.write_up(&got, &want, None) }
    }
}

impl Readings<DamageJudge> {
    pub fn of_hits(setup: &Setup, contract: &Contract) -> Self {
        let first_hit = FirstHit::VALUES.iter().copied().map(Rule::FirstHit).collect();
        let timer = Timer::VALUES.iter().copied().map(Rule::Timer).collect();
        Self::new(&HitJudge::setup(setup), contract, Vec::new(), vec![first_hit, timer])
    }

    pub fn hits_report(&self, contract: &Contract, steps: u64, has_periodic: bool) -> SuiteReport {
        let mut suite = self.report(steps, if has_periodic { &[] } else { &["first_hit", "timer"] });
        suite.sort_findings(self.best().log.findings(&self.best().setup.terms), contract);
        suite
    }
}
