//! A run under other terms, to see whether they would have passed. It stops at the first sign that they would not.

use std::collections::BTreeSet;
use std::time::Instant;

use super::SUITE_BUDGET;
use super::controls::{Controls, SHORT_SEARCH};
use super::infer::{Aim, infer};
use super::judge::Judge;
use super::plan::Plan;
use super::queue::Queue;
use super::subject::{Asker, Subject};
use super::tally::{Place, Tally, Witness};
use super::worker::Worker;
use crate::contract::Rule;
use crate::setup::Setup;

pub(crate) struct Trial<'a> {
    pub setup: Setup,
    /// Cases that failed before. Those that are still sent are judged again.
    pub failing: &'a [Witness],
    /// Each seed, with how many of its cases are run if not all of the default ones.
    pub samples: &'a [(u64, Option<u64>)],
    /// The codes that may go on occurring.
    pub tolerated: &'a BTreeSet<String>,
    pub deadline: Option<Instant>,
}

pub(crate) enum Trend {
    /// Only these tolerated codes occurred, with these conventions in force.
    Holds { left: BTreeSet<String>, conventions: Vec<Rule> },
    /// Nothing could have failed.
    Empty,
    /// With the case that showed it, unless the trial was halted.
    Fails(Option<Box<Witness>>),
}

impl Trial<'_> {
    pub fn run(&self, subject: &mut dyn Subject) -> Trend {
        let mut asker = Asker::new(subject, &self.setup, SUITE_BUDGET, self.deadline);
        let inference = infer(&self.setup, &mut asker, Aim::JudgeOnly);
        let judge = Judge::new(&inference.setup, inference.choices.into());
        let offence = |tally: &Tally| {
            let mut all = tally.evidence.iter();
            all.find(|(name, _)| !self.tolerated.contains(*name))
                .map(|(_, it)| Box::new(it.witnesses[0].clone()))
        };
        let mut worker = Worker::new(asker, &judge);
        // Only failures matter here.
        (worker.tally.tested, worker.strict) = (u64::MAX, None);
        inference.asked.into_iter().for_each(|(case, reply)| worker.record(Place::Fixed, case, reply));
        for Witness { case, reply, .. } in self.failing.iter().filter(|witness| judge.admits(&witness.case)) {
            worker.record(Place::Extra, case.clone(), reply.clone());
        }
        let mut is_halted = inference.halt.is_some();
        for (number, &(seed, cases)) in self.samples.iter().enumerate() {
            if is_halted || offence(&worker.tally).is_some() {
                break;
            }
            let plan = Plan::new(&judge.setup, seed);
            if number == 0 && Controls::new(&judge).search(&plan, SHORT_SEARCH).1.is_some() {
                return Trend::Empty;
            }
            let end = cases.unwrap_or(plan.default_cases);
            let queue = Queue::new(&plan, judge.suite.about().chunk / 2, end);
            is_halted = worker.drain(&queue, &|tally| offence(tally).is_some()).is_err();
        }
        match offence(&worker.tally) {
            None if !is_halted => Trend::Holds {
                left: worker.tally.evidence.into_keys().collect(),
                conventions: judge.choices.iter().map(|choice| choice.rule.clone()).collect(),
            },
            witness => Trend::Fails(witness),
        }
    }
}
