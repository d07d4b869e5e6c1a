//! Evidence that a team has accepted for now. It is a ratchet: a run may have less of it, but not more.

mod file;
mod ratchet;

use std::collections::BTreeMap;

use serde_json::Value;

pub(crate) use self::ratchet::{Standing, compare};
use super::options::Options;
use super::plan::Plan;
use super::tally::Tally;
use crate::model::Setup;
use crate::model::failure::code;
use crate::report::{Report, RunKey};
use crate::text::json::{self, ToJson};

/// A witness of more bytes would make the file hard to read, and is left out.
const LONGEST_WITNESS: usize = 2000;
/// How many cases stand for the generator.
const SAMPLED: u64 = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Accepted {
    suites: BTreeMap<String, AcceptedSuite>,
}

#[derive(Clone, Debug, PartialEq)]
struct AcceptedSuite {
    run: RunKey,
    codes: BTreeMap<String, AcceptedCode>,
}

#[derive(Clone, Debug, PartialEq)]
struct AcceptedCode {
    reason: String,
    cases: u64,
    classes: BTreeMap<String, u64>,
    /// It is asked in every run, so that even a small one can tell whether the code is gone.
    witness: Option<Value>,
}

impl Accepted {
    /// The suites that have accepted evidence.
    pub fn suites(&self) -> impl Iterator<Item = &str> {
        self.suites.keys().map(String::as_str)
    }

    /// Each accepted code of a suite, with the reason that was given for it.
    pub fn codes(&self, suite: &str) -> impl Iterator<Item = (&str, &str)> {
        self.entries(suite).map(|(code, accepted)| (code, accepted.reason.as_str()))
    }

    pub(super) fn witnesses(&self, suite: &str) -> impl Iterator<Item = (&str, &Value)> {
        self.entries(suite).filter_map(|(code, accepted)| Some((code, accepted.witness.as_ref()?)))
    }

    fn entries(&self, suite: &str) -> impl Iterator<Item = (&str, &AcceptedCode)> + use<'_> {
        self.suites
            .get(suite)
            .into_iter()
            .flat_map(|suite| &suite.codes)
            .map(|(code, it)| (code.as_str(), it))
    }

    /// Takes in the evidence of each suite that ran to its end. Reasons, and the other suites, stay.
    pub fn update(&mut self, report: &Report) {
        for suite in report.suites.iter().filter(|suite| suite.cut_short.is_none()) {
            let old = self.suites.remove(&suite.suite).map(|old| old.codes).unwrap_or_default();
            let codes = suite.evidence.iter().map(|evidence| {
                let accepted = AcceptedCode {
                    reason: old.get(&evidence.code).map(|old| old.reason.clone()).unwrap_or_default(),
                    cases: evidence.counted,
                    classes: evidence.classes.iter().cloned().collect(),
                    witness: json::parse(&evidence.case)
                        .ok()
                        .filter(|_| evidence.case.len() <= LONGEST_WITNESS),
                };
                (evidence.code.clone(), accepted)
            });
            if !suite.evidence.is_empty() {
                let accepted = AcceptedSuite { run: suite.run.clone(), codes: codes.collect() };
                self.suites.insert(suite.suite.clone(), accepted);
            }
        }
    }
}

impl RunKey {
    /// `setup` must be without what was inferred, or a fault could change the key by changing a convention.
    pub(super) fn of(
        setup: &Setup,
        options: &Options<'_>,
        tally: &Tally,
        end: u64,
        is_one_job: bool,
    ) -> Self {
        if options.accepted.is_none() {
            return Self::default();
        }
        let plan = Plan::new(setup, 0);
        let sample = (0..SAMPLED).filter_map(|index| plan.case(index * plan.default_cases / SAMPLED));
        let text: String = sample.map(|case| case.to_json()).collect();
        // FNV-1a, since the standard library's hash may change between releases.
        let hash = text
            .bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        // What several jobs skip after a crash depends on which of them met it.
        let is_repeatable = options.time.is_none() && (is_one_job || tally.skipped == 0);
        Self {
            seed: options.seed,
            cases: is_repeatable.then_some(end),
            shard: options.shard.unwrap_or((1, 1)),
            generator: format!("{}-{hash:08x}", env!("CARGO_PKG_VERSION")),
        }
    }
}

impl AcceptedSuite {
    /// Why this run's counts say nothing beside the accepted ones, if they do not.
    fn difference(&self, now: &RunKey) -> Option<&'static str> {
        let differences = [
            (self.run.seed != now.seed, "the seed is not the accepted one"),
            (self.run.cases.is_none() || now.cases.is_none(), "one of the runs had no fixed set of cases"),
            (self.run.cases != now.cases, "the budget is not the accepted one"),
            (self.run.shard != now.shard, "the shard is not the accepted one"),
            (self.run.generator != now.generator, "the cases have changed, with the domain or with hitproof"),
            (self.codes.contains_key(code::UNSTABLE.name), "an unstable answer is accepted"),
        ];
        differences.into_iter().find(|(differs, _)| *differs).map(|(_, why)| why)
    }
}
