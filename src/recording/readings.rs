//! Infers conventions from a recording, which cannot be probed.
//!
//! When a convention first matters, the judging forks into one reading for each of its values. The recording passes
//! if one reading has no fault but accepted ones, and such a reading is never dropped. Of the others only those that
//! fit best are kept, to word the report, so that a long recording is judged only once.

use std::cell::LazyCell;

use super::Seen;
use super::log::Log;
use crate::contract::{Contract, Layers, Rule, Touch};
use crate::report::{SuiteReport, Untested};
use crate::script::history::Track;
use crate::setup::Setup;

/// A failed reading is dropped when it has this many more faults than the best, or has had more for this many steps.
const HOPELESS_FAULTS: u64 = 16;
const HOPELESS_STEPS: u64 = 256;

/// Judges a recording step by step, under one setup.
pub(super) trait Judge: Clone + Default {
    fn judge(&mut self, setup: &Setup, seen: &Seen<'_>, log: &mut Log);

    /// Whether the values of one of its own conventions may differ over this step.
    fn depends_on(rule: &Rule, seen: &Seen<'_>) -> bool;

    /// Whether the conventions go together.
    fn takes(_: &Setup) -> bool {
        true
    }
}

#[derive(Clone)]
pub(super) struct Reading<J> {
    pub setup: Setup,
    pub judge: J,
    pub log: Log,
    steps_behind: u64,
    /// Its place in the order of the conventions' values.
    place: usize,
}

pub(super) struct Readings<J> {
    all: Vec<Reading<J>>,
    /// The values of each convention, and whether it has yet to matter.
    conventions: Vec<(Vec<Rule>, bool)>,
    /// The codes that the contract accepts.
    accepted: Vec<String>,
}

/// The codes that a contract accepts in a suite.
pub(super) fn accepted_codes(contract: &Contract, suite: &str) -> Vec<String> {
    contract.known.iter().filter(|known| known.suite == suite).map(|known| known.code.clone()).collect()
}

impl<J: Judge> Readings<J> {
    /// Beside those of every world, the judge has the conventions `first` and `last`.
    pub fn new(setup: &Setup, contract: &Contract, first: Vec<Vec<Rule>>, last: Vec<Vec<Rule>>) -> Self {
        let shared = vec![
            [Touch::Hit, Touch::Miss, Touch::Edge].map(Rule::Touching).to_vec(),
            [Layers::Both, Layers::Any, Layers::OneWay].map(Rule::Layers).to_vec(),
        ];
        let is_open = |values: &[Rule]| !setup.terms.declares(values[0].key());
        let conventions = [first, shared, last].concat().into_iter().map(|all| (all.clone(), is_open(&all)));
        let loose = [Rule::Touching(Touch::Either), Rule::Layers(Layers::Any)];
        Self {
            all: vec![Reading {
                setup: loosened(setup, &loose),
                judge: J::default(),
                log: Log::default(),
                steps_behind: 0,
                place: 0,
            }],
            conventions: conventions.collect(),
            accepted: accepted_codes(contract, &setup.terms.suite.name),
        }
    }

    /// Lower is better: whether it has failed, and its faults.
    fn rank(&self, reading: &Reading<J>) -> (bool, u64) {
        (reading.log.has_other_than(&reading.setup.terms, &self.accepted), reading.log.faults())
    }

    /// Of equals, the one with the first values.
    pub fn best(&self) -> &Reading<J> {
        self.all.iter().min_by_key(|reading| (self.rank(reading), reading.place)).unwrap_or(&self.all[0])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Reading<J>> {
        self.all.iter()
    }

    pub fn has_findings(&self) -> bool {
        self.rank(self.best()).0
    }

    /// A report with the conventions that are declared or that the recording has decided, but for those of `unused`.
    pub fn report(&self, steps: u64, unused: &[&str]) -> SuiteReport {
        let best = self.best();
        let terms = &best.setup.terms;
        let mut suite = SuiteReport {
            suite: terms.suite.name.clone(),
            cases: steps,
            declared: terms.declared.clone(),
            ..SuiteReport::default()
        };
        for (values, is_open) in
            self.conventions.iter().filter(|(values, _)| !unused.contains(&values[0].key()))
        {
            let rule = terms.current(&values[0]);
            // A game that hits on every edge is taken to hit on corners, until it shows otherwise.
            let agrees = |other: Rule| {
                other == rule || (&rule, other) == (&Rule::Touching(Touch::Hit), Rule::Touching(Touch::Edge))
            };
            let mut equals = self.all.iter().filter(|reading| self.rank(reading) == self.rank(best));
            let is_decided = !is_open && equals.all(|reading| agrees(reading.setup.terms.current(&rule)));
            note_convention(&mut suite, &rule, is_decided.then(|| rule.clone()));
        }
        suite
    }

    pub fn judge(&mut self, seen: &Seen<'_>) {
        let now = |id| seen.history.alive(id).map(Track::now);
        let pairs =
            LazyCell::new(|| Vec::from_iter(seen.near.iter().filter_map(|&(a, b)| now(a).zip(now(b)))));
        for (values, is_open) in self.conventions.iter_mut().filter(|(_, is_open)| *is_open) {
            let matters = match &values[0] {
                Rule::Touching(_) => pairs.iter().any(|(a, b)| a.touches_exactly(&self.all[0].setup, b)),
                Rule::Layers(_) => {
                    pairs.iter().any(|(a, b)| a.filter.sees(b.filter) != b.filter.sees(a.filter))
                }
                rule => J::depends_on(rule, seen),
            };
            if matters {
                *is_open = false;
                let forks = self.all.iter().flat_map(|reading| {
                    let fork =
                        |(rule, place)| Reading { setup: reading.setup.with(rule), place, ..reading.clone() };
                    values.iter().zip(reading.place * values.len()..).map(fork)
                });
                self.all = forks.filter(|reading| J::takes(&reading.setup)).collect();
                // The likelier reading goes first, so that the others can give up early. Only the cost depends on it.
                let is_quiet = 2 * seen.frame.reported.events.len() < seen.near.len();
                self.all.sort_by_key(|reading| reading.setup.terms.touching.allows(false) != is_quiet);
            }
        }
        // One at a time, so that hopeless readings of a large step never fill the memory together.
        let mut hopeless = u64::MAX;
        for mut reading in std::mem::take(&mut self.all) {
            reading.log.hopeless = hopeless;
            reading.judge.judge(&reading.setup, seen, &mut reading.log);
            if self.accepted.is_empty() {
                hopeless = hopeless.min(reading.log.faults() + HOPELESS_FAULTS);
            }
            self.all.push(reading);
            self.all.retain(|reading| reading.log.faults() < hopeless);
        }
        let best = self.rank(self.best());
        for mut reading in std::mem::take(&mut self.all) {
            // It is dropped only long after its last missing event could have turned into an accepted late one.
            let rank = self.rank(&reading);
            reading.steps_behind = if rank.0 && rank > best { reading.steps_behind + 1 } else { 0 };
            self.all.extend((reading.steps_behind < HOPELESS_STEPS).then_some(reading));
        }
    }
}

/// The setup with each of these rules whose key it does not declare.
pub(super) fn loosened(setup: &Setup, rules: &[Rule]) -> Setup {
    rules
        .iter()
        .filter(|rule| !setup.terms.declares(rule.key()))
        .fold(setup.clone(), |setup, rule| setup.with(rule))
}

/// Lists a convention as declared, as `found`, or as untested.
pub(super) fn note_convention(suite: &mut SuiteReport, current: &Rule, found: Option<Rule>) {
    match if suite.declared.contains(&current.key()) { Some(current.clone()) } else { found } {
        Some(rule) => suite.conventions.push(rule),
        None => {
            let name = format!("{}-convention", current.key().replace('_', "-"));
            suite.untested.push(Untested::new(name, "nothing in the recording tells"));
        }
    }
}
