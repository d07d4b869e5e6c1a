//! Judges the hits of each hazard on each target.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::timer::{Clock, Countdown, Schedule};
use crate::contract::{Crossing, FirstHit, Rule};
use crate::oracle::overlap::{Relation, nested, relation};
use crate::oracle::script::{Damage, Hit, Op};
use crate::suite::script::Script;
use crate::suite::script::crossing::{Passage, passage};
use crate::suite::script::stage::{Obstacle, Sample, Stage, Track};
use crate::suite::shared::verdict::class_if;
use crate::suite::{Code, Fault, Setup, Verdict};

pub(super) mod code {
    crate::suite::codes! {
        MISSED = "hit-missed",
            "The hazard met a target, but deals no hit.",
            "The contact is not found, or another target or hazard has used up the hit.";
        CONTAINMENT = "containment-missed" part of ["hit-missed"],
            "The hazard and the target lie one inside the other, but there is no hit.",
            "The overlap test looks for a corner inside the other box, or for edges that cross.";
        REENTRY = "reentry-missed" part of ["hit-missed"],
            "The hazard met the target again after they had parted, but deals no hit.",
            "The target stays on the hazard's list of those already hit. Take it off when the contact ends.";
        REUSE = "reused-id-inherits-state" part of ["hit-missed", "reentry-missed"],
            "A new body with the id of a removed one is in contact, but there is no hit.",
            "What was hit, or which hazard is spent, is kept by id and outlives the body.";
        TUNNELLING = "tunnelling" part of ["hit-missed"],
            "A shot within the limits passed right through the other body, and there is no hit.",
            "Overlap is tested only at the end of a step. Sweep the move, or take more substeps: `hitproof tunnel` says how many.";
        EVERY_STEP = "damage-every-frame",
            "The hazard hits in every step of the contact, so its damage depends on the step rate.",
            "Overlap is taken for entry, or the timer is never set back.";
        REPEATED = "hit-repeated" symptom of ["damage-every-frame"],
            "The hazard hits again although the contact has not been broken.",
            "A move or a change of either body drops the contact, or the pair is found twice.";
        FRAMES = "timer-counts-frames",
            "The hits come a fixed number of steps apart, however long the steps are.",
            "The timer counts steps, or adds a constant. Add each step's dt.";
        EARLY = "periodic-hit-early" symptom of ["damage-every-frame", "timer-counts-frames"],
            "The periodic hazard hits more than a step before its interval is up.",
            "The timer is shared between targets, outlives its contact, runs twice in a step, or spreads the hits of a long step over the next ones.";
        LATE = "periodic-hit-late" part of ["hit-missed"] symptom of ["timer-counts-frames"],
            "The periodic hazard's hit is more than a step overdue.",
            "The timer is shared, is set back by a move, loses its remainder, or caps the time or the hits of a long step.";
        SEVERAL = "once-hits-several",
            "A hazard that is consumed by its first hit hits more than one target in a step.",
            "It is marked as spent only after the loop over its targets.";
        SPENT = "spent-hazard-hits",
            "A hazard that is consumed by its first hit hits again in a later step.",
            "Being spent is not recorded, is kept for each target, or is forgotten when the hazard changes.";
        FALSE = "false-hit",
            "The hazard hits a target that it is not in contact with.",
            "The timer or the contact outlives the overlap, or an old position is still in use.";
        DEAD = "dead-body-hit" part of ["false-hit"],
            "The hit names a body that has been removed.",
            "The timer or the contact outlives its body.";
        DISABLED = "disabled-body-hit" part of ["false-hit"],
            "The hit names a disabled body.",
            "Disabling does not end the contact.";
        LAYERS = "layers-ignored" part of ["false-hit"],
            "The layers and masks of the two bodies rule the hit out.",
            "A mask is not tested, is tested only on entry, or is tested against the wrong body.";
        ROLES = "wrong-roles",
            "The hit is not dealt by a hazard to a target.",
            "The two ids are swapped, or hazards hit each other.";
    }
}

pub(super) mod class {
    use crate::suite::shared::verdict::ROOM;

    crate::suite::classes! {
        ENTRY = "entry" needs "\"entry\" among `rules`", hint "It fails only under the rule `entry`.";
        PERIODIC = "periodic" needs "\"periodic\" among `rules`", hint "It fails only under the rule `periodic`.";
        ONCE = "once" needs "\"once\" among `rules`", hint "It fails only under the rule `once`.";
        RATES = "step-rates" needs "a domain without a fixed `dt`";
        SEVERAL = "several-at-once" needs "room for 3 bodies in the domain", hint "It fails only with several contacts at once: keep state for each hazard and target.";
        CONTAINMENT = "containment" needs ROOM;
        TOUCHING = "touching" needs "small whole numbers in the domain, and no margin";
        REENTRY = "re-entry" needs ROOM;
        DELETION = "deletion-during-contact" needs ROOM;
        TUNNELLING = "tunnelling" needs "[limits] with a step longer than wall and size together";
        LAYERS = "layers" needs "the capability `layers`";
        DISABLE = "enable" needs "the capability `enable`";
        REUSE = "reuse-ids" needs "the capability `reuse-ids`";
    }
}

/// What is known of one life of a hazard and one of a target.
struct Contact {
    lives: (u64, u64),
    /// Whether the world may hold them to be apart.
    may_be_apart: bool,
    /// The ways in which it may hold them to be in contact.
    together: Vec<Countdown>,
    /// Whether they were in contact in the last step.
    touched: bool,
    parted_before: bool,
    /// After a fault, what follows from it is not reported.
    troubled: bool,
}

/// A hazard and a target in one step.
struct Encounter<'a> {
    pair: Hit,
    tracks: [&'a Track; 2],
    samples: Vec<Sample>,
    count: u64,
    /// A shot within the limits passed through.
    shot: bool,
}

impl Encounter<'_> {
    fn now(&self) -> &Sample {
        &self.samples[self.samples.len() - 1]
    }

    /// The most times that a contact can have begun in the step.
    fn entries(&self, mut together: bool) -> u64 {
        let begins = |sample: &&Sample| {
            let was_apart = !together || sample.contact.no;
            together = sample.contact.yes;
            was_apart && together
        };
        self.samples.iter().filter(begins).count() as u64
    }

    fn name_false_hit(&self) -> &'static Code {
        match self.now().obstacle {
            Obstacle::Gap => code::FALSE,
            Obstacle::Layers => code::LAYERS,
            Obstacle::Disabled => code::DISABLED,
            Obstacle::Removed => code::DEAD,
        }
    }

    fn name_missed_hit(&self, parted_before: bool) -> &'static Code {
        let [hazard, target] = self.tracks;
        let reasons = [
            (self.shot, code::TUNNELLING),
            (parted_before, code::REENTRY),
            (hazard.reused || target.reused, code::REUSE),
            (nested(&hazard.now().aabb, &target.now().aabb), code::CONTAINMENT),
        ];
        reasons.into_iter().find(|(holds, _)| *holds).map_or(code::MISSED, |(_, code)| code)
    }
}

struct Judge<'a> {
    setup: &'a Setup,
    script: &'a Script,
    answer: &'a [Vec<Hit>],
    clock: Clock,
    step: usize,
    contacts: BTreeMap<Hit, Contact>,
    /// The `once` hazards that have hit, by when they were born.
    spent: BTreeSet<u64>,
    verdict: Verdict,
}

pub(super) fn judge(setup: &Setup, script: &Script, answer: &[Vec<Hit>]) -> Verdict {
    // A world that sweeps is right to deal a hit to what it passes through.
    let setup = &setup.with(&Rule::Crossing(Crossing::Either));
    let clock = Clock::new(script.steps.iter().map(|step| step.dt));
    let (contacts, spent, verdict) = Default::default();
    let mut judge = Judge { setup, script, answer, clock, step: 0, contacts, spent, verdict };
    let mut stage = Stage::default();
    for (index, (step, hits)) in script.steps.iter().zip(answer).enumerate() {
        stage.apply(step, 0, true);
        judge.step = index;
        judge.judge_step(&stage, hits);
    }
    judge.verdict
}

impl Judge<'_> {
    fn blame(&mut self, code: &'static Code, pair: Hit) {
        if self.verdict.faults.iter().all(|fault| fault.code != code) {
            self.verdict.faults.push(Fault { code, place: Some((self.step, pair.hazard, pair.target)) });
        }
    }

    fn judge_step(&mut self, stage: &Stage, hits: &[Hit]) {
        let lasting =
            self.contacts.iter().filter(|(_, contact)| contact.touched || !contact.together.is_empty());
        let mut counts: BTreeMap<Hit, u64> = lasting.map(|(&pair, _)| (pair, 0)).collect();
        if !stage.quiet {
            let near = stage.near(self.setup, self.setup.terms.has_limits()).into_iter();
            counts.extend(
                near.flat_map(|(a, b)| [(a, b), (b, a)]).map(|(hazard, target)| (Hit { hazard, target }, 0)),
            );
        }
        hits.iter().for_each(|&hit| *counts.entry(hit).or_default() += 1);

        let mut encounters = Vec::new();
        for (pair, count) in counts {
            match (stage.lives(pair.hazard).last(), stage.lives(pair.target).last()) {
                (Some(hazard), Some(target)) if hazard.damage.is_some() && target.damage.is_none() => {
                    let shot = self.setup.terms.has_limits()
                        && passage(self.setup, stage, hazard, target) == Some(Passage::Shot);
                    encounters.push(Encounter {
                        pair,
                        tracks: [hazard, target],
                        samples: stage.samples(self.setup, hazard, target),
                        count,
                        shot,
                    });
                }
                _ if count == 0 => drop(self.contacts.remove(&pair)),
                (hazard, target) => {
                    // A wrong hit may have used the hazard up, which is no second fault.
                    self.spent.extend(hazard.map(|hazard| hazard.born));
                    self.blame(if hazard.and(target).is_some() { code::ROLES } else { code::DEAD }, pair);
                }
            }
        }
        self.verdict.classes |=
            class_if(encounters.iter().filter(|it| !it.now().contact.no).count() > 1, class::SEVERAL);
        for group in encounters.chunk_by(|a, b| a.pair.hazard == b.pair.hazard) {
            if group[0].tracks[0].damage == Some(Damage::Once) {
                self.judge_once(group);
            }
            group.iter().for_each(|encounter| self.judge_pair(encounter));
        }
    }

    fn judge_once(&mut self, group: &[Encounter<'_>]) {
        let born = group[0].tracks[0].born;
        let struck: Vec<&Encounter<'_>> = group.iter().filter(|it| it.count > 0).collect();
        let due = group.iter().find(|it| !it.now().contact.no || it.shot);
        let fault = match (self.spent.contains(&born), struck.as_slice()) {
            (_, [.., last]) if last.entries(false) == 0 => Some((last.name_false_hit(), last.pair)),
            (true, [.., last]) => Some((code::SPENT, last.pair)),
            (false, [_, .., last]) => Some((code::SEVERAL, last.pair)),
            (false, [only]) if only.count > 1 => Some((code::REPEATED, only.pair)),
            (false, []) => due.map(|due| (due.name_missed_hit(false), due.pair)),
            _ => None,
        };
        if !struck.is_empty() || due.is_some() {
            self.spent.insert(born);
        }
        fault.into_iter().for_each(|(code, pair)| self.blame(code, pair));
    }

    fn judge_pair(&mut self, encounter: &Encounter<'_>) {
        let [hazard, target] = encounter.tracks;
        let lives = (hazard.born, target.born);
        let fresh = Contact {
            lives,
            may_be_apart: true,
            together: Vec::new(),
            touched: false,
            parted_before: false,
            troubled: false,
        };
        let mut contact =
            self.contacts.remove(&encounter.pair).filter(|contact| contact.lives == lives).unwrap_or(fresh);
        self.verdict.classes |= self.classes(encounter, &contact);
        if hazard.damage != Some(Damage::Once) && !contact.troubled {
            let (may_be_apart, together) = self.explain(encounter, &contact, encounter.count);
            if may_be_apart || !together.is_empty() {
                (contact.may_be_apart, contact.together) = (may_be_apart, together);
            } else {
                self.blame(self.name_fault(encounter, &contact), encounter.pair);
                (contact.troubled, contact.together) = (true, Vec::new());
            }
        }
        let touched = !encounter.now().contact.no;
        (contact.parted_before, contact.touched) =
            (contact.parted_before || (contact.touched && !touched), touched);
        self.contacts.insert(encounter.pair, contact);
    }

    fn schedule(&self, encounter: &Encounter<'_>) -> Schedule<'_> {
        let interval = encounter.tracks[0].damage.and_then(Damage::interval).unwrap_or(f64::INFINITY);
        Schedule { terms: &self.setup.terms, clock: &self.clock, interval }
    }

    /// The states in which the pair can end the step, given `count` hits: apart, and together.
    fn explain(&self, encounter: &Encounter<'_>, contact: &Contact, count: u64) -> (bool, Vec<Countdown>) {
        let (schedule, now, step) = (self.schedule(encounter), encounter.now().contact, self.step);
        let is_timed = schedule.interval.is_finite();
        let hits_on_entry = !is_timed || self.setup.terms.first_hit == FirstHit::OnEntry;
        let (mut apart, mut together) = (false, Vec::new());
        let lasts =
            |countdown: Countdown, count: u64, begins: bool, together: &mut Vec<Countdown>| match is_timed {
                true => schedule.after(countdown, step, count, together),
                false => together.extend((count == u64::from(begins)).then(|| schedule.start(0))),
            };
        for before in contact.together.iter().copied().map(Some).chain(contact.may_be_apart.then_some(None)) {
            let entries = encounter.entries(before.is_some());
            // Contacts that ended within the step may have dealt hits of their own.
            let arrears =
                before.filter(|_| is_timed).map_or(0, |countdown| schedule.arrears(countdown, step));
            let in_substeps = self.setup.terms.has_limits() && (before.is_some() || entries > 0);
            let part_step = if in_substeps && is_timed {
                1 + schedule.intervals(self.clock.length(step), true)
            } else {
                0
            };
            let spare = |ended_entries: u64| {
                arrears.saturating_add(part_step).saturating_add(if hits_on_entry {
                    ended_entries
                } else {
                    0
                })
            };
            apart |= now.no && count <= spare(entries) && (count > 0 || !(encounter.shot && hits_on_entry));
            if let (true, Some(countdown)) = (now.yes, before) {
                lasts(countdown, count, false, &mut together);
            }
            if now.yes && entries > 0 {
                let earlier =
                    if before.is_none() && entries == 1 { 0 } else { spare(entries - 1).min(count) };
                (0..=earlier)
                    .for_each(|earlier| lasts(schedule.start(step), count - earlier, true, &mut together));
            }
        }
        together.sort_unstable();
        together.dedup();
        (apart, together)
    }

    fn name_fault(&self, encounter: &Encounter<'_>, contact: &Contact) -> &'static Code {
        let schedule = self.schedule(encounter);
        let is_timed = schedule.interval.is_finite();
        let works = |count: u64| {
            let (apart, together) = self.explain(encounter, contact, count);
            apart || !together.is_empty()
        };
        let too_many = (0..encounter.count.min(64)).any(works);
        let hit_steps: Vec<usize> = self
            .lifetime(encounter.pair)
            .filter(|&step| self.answer[step].contains(&encounter.pair))
            .collect();
        let is_quiet = |steps: &[usize]| {
            self.script.steps[steps[0] + 1..=steps[steps.len() - 1]].iter().all(|step| step.ops.is_empty())
        };
        // Hits in a row are no sign of it after a long step, or at an interval of about one frame at 60 Hz.
        let longest_step = self.script.steps.iter().fold(1.0 / 64.0, |longest, step| step.dt.max(longest));
        let in_a_row =
            |run: &[usize]| run[0] + 2 == run[2] && is_quiet(run) && schedule.interval > 3.0 * longest_step;
        let first_is_missing = contact.together.iter().all(|&countdown| schedule.arrears(countdown, 0) > 0);
        if too_many && !encounter.now().contact.yes {
            encounter.name_false_hit()
        } else if too_many && hit_steps.windows(3).any(in_a_row) {
            code::EVERY_STEP
        } else if is_timed && hit_steps.len() > 2 && is_quiet(&hit_steps) && self.counts_frames(&hit_steps) {
            code::FRAMES
        } else if too_many {
            if is_timed { code::EARLY } else { code::REPEATED }
        } else if is_timed && !first_is_missing {
            code::LATE
        } else {
            encounter.name_missed_hit(contact.parted_before)
        }
    }

    /// The steps in which the pair's ids mean the bodies that they do now. An id may come back under another rule.
    fn lifetime(&self, pair: Hit) -> Range<usize> {
        let is_added =
            |op: &Op<_>| matches!(op, Op::Add(body) if [pair.hazard, pair.target].contains(&body.id));
        let adds = |step: &usize| self.script.steps[*step].ops.iter().any(is_added);
        let end = self.answer.len();
        (0..=self.step).rfind(adds).unwrap_or(0)..(self.step + 1..end).find(adds).unwrap_or(end)
    }

    /// Whether hits in these steps are evenly spaced in steps, but not in seconds.
    fn counts_frames(&self, steps: &[usize]) -> bool {
        let gaps = steps.windows(2).map(|pair| (pair[1] - pair[0], self.clock.between(pair[0], pair[1])));
        let (fewest, most) = (
            gaps.clone().map(|gap| gap.0).min().unwrap_or(0),
            gaps.clone().map(|gap| gap.0).max().unwrap_or(0),
        );
        let (shortest, longest) =
            gaps.fold((f64::INFINITY, 0.0_f64), |(low, high), gap| (low.min(gap.1), high.max(gap.1)));
        let one_at_a_time =
            steps.iter().all(|&step| self.answer[step].windows(2).all(|hits| hits[0] != hits[1]));
        // One long step is no evidence: code that caps a lag spike takes it for a single frame too.
        let is_slow_throughout = |pair: &[usize]| {
            let spike = (pair[0] + 1..=pair[1]).map(|step| self.clock.length(step)).fold(0.0, f64::max);
            self.clock.between(pair[0], pair[1]) - spike > 1.25 * shortest
        };
        let is_even = fewest >= 3 && most - fewest <= fewest / 6;
        one_at_a_time && is_even && longest >= 1.9 * shortest && steps.windows(2).any(is_slow_throughout)
    }

    fn classes(&self, encounter: &Encounter<'_>, contact: &Contact) -> u64 {
        let ([hazard, target], now) = (encounter.tracks, encounter.now());
        let (a, b) = (&hazard.now().aabb, &target.now().aabb);
        let (begins, ends) = (!contact.touched && !now.contact.no, contact.touched && !now.contact.yes);
        let rule = match hazard.damage {
            Some(Damage::Entry) => class::ENTRY,
            Some(Damage::Once) => class::ONCE,
            _ => class::PERIODIC | class_if(self.script.steps[self.step].dt != self.setup.dt(), class::RATES),
        };
        class_if(!now.contact.no, rule)
            | class_if(begins && nested(a, b), class::CONTAINMENT)
            | class_if(
                !contact.touched
                    && relation(a, b) == Relation::Touching
                    && self.setup.slack_of_pair(a, b) == 0.0,
                class::TOUCHING,
            )
            | class_if(begins && contact.parted_before, class::REENTRY)
            | class_if(ends && now.obstacle == Obstacle::Removed, class::DELETION)
            | class_if(encounter.shot, class::TUNNELLING)
            | class_if(now.obstacle == Obstacle::Layers, class::LAYERS)
            | class_if(ends && now.obstacle == Obstacle::Disabled, class::DISABLE)
            | class_if(begins && (hazard.reused || target.reused), class::REUSE)
    }
}
