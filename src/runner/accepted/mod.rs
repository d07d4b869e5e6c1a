//! Evidence that a team has accepted for now. It is a ratchet: a run may have less of it, but not more.

mod file;
mod ratchet;
mod shares;

use std::collections::BTreeMap;

use serde_json::Value;

pub(crate) use self::ratchet::{Standing, compare, compare_games};
use super::Run;
use super::plan::Plan;
use crate::contract::RELEASE;
use crate::model::failure::code;
use crate::report::{PartCounts, Report, RunKey};
use crate::setup::Setup;
use crate::text::json::{self, ToJson};

/// Stands between a subject's name and its adapter's file. Adapters that began as one starter often share a name.
pub(crate) const IN_FILE: &str = ", in ";
/// A witness of more bytes would make the file hard to read, and is left out.
const LONGEST_WITNESS: usize = 2000;
/// How many cases stand for the generator.
const SAMPLED: u64 = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Accepted {
    /// By the subject's name, number type and form, and its adapter's file.
    subjects: BTreeMap<String, Suites>,
    /// Entries of version 1 name no subject. Each stands for every subject that has none of its own, so no subject
    /// may remove it.
    shared: Suites,
}

type Suites = BTreeMap<String, AcceptedSuite>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AcceptedSuite {
    run: RunKey,
    /// Empty in version 1.
    judged: PartCounts,
    codes: BTreeMap<String, AcceptedCode>,
}

#[derive(Clone, Debug, PartialEq)]
struct AcceptedCode {
    reason: String,
    cases: u64,
    classes: BTreeMap<String, u64>,
    failed: PartCounts,
    /// It is asked in every run, so that even a small one can tell whether the code is gone.
    witness: Option<Value>,
}

impl Accepted {
    /// The suites in which this subject has accepted evidence of its own.
    #[cfg(feature = "cli")]
    pub fn suites(&self, subject: &str) -> impl Iterator<Item = &str> {
        let own = self.subjects.get(subject).into_iter().flatten();
        own.filter(|(_, entry)| !entry.codes.is_empty()).map(|(name, _)| name.as_str())
    }

    /// Each code that any subject has accepted in a suite, with the reason that was given for it.
    pub fn codes<'a>(&'a self, suite: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let entries = self.subjects.values().chain([&self.shared]).filter_map(move |own| own.get(suite));
        entries.flat_map(|entry| &entry.codes).map(|(code, it)| (code.as_str(), it.reason.as_str()))
    }

    pub(super) fn entry(&self, subject: &str, suite: &str) -> Option<&AcceptedSuite> {
        self.subjects.get(subject).and_then(|own| own.get(suite)).or_else(|| self.stand_in(subject, suite))
    }

    /// The entry for a subject that has none of its own: that of its name in another file, or a shared one.
    fn stand_in(&self, subject: &str, suite: &str) -> Option<&AcceptedSuite> {
        let name = |subject: &str| {
            let subject = subject.to_lowercase();
            subject.rsplit_once(IN_FILE).map_or(subject.clone(), |(name, _)| name.into())
        };
        let mut namesakes =
            self.subjects.iter().filter(|(other, _)| *other != subject && name(other) == name(subject));
        namesakes.find_map(|(_, own)| own.get(suite)).or_else(|| self.shared.get(suite))
    }

    /// Takes in the evidence of each suite that ran to its end. Reasons, other suites and other subjects stay.
    pub fn update(&mut self, subject: &str, report: &Report) {
        for suite in report.suites.iter().filter(|suite| suite.cut_short.is_none()) {
            let old = self.entry(subject, &suite.suite);
            let codes = suite.evidence.iter().map(|evidence| {
                let reason = old.and_then(|old| old.codes.get(&evidence.code)).map(|old| old.reason.clone());
                let accepted = AcceptedCode {
                    reason: reason.unwrap_or_default(),
                    cases: evidence.counted,
                    classes: evidence.classes.iter().cloned().collect(),
                    failed: evidence.failed.clone(),
                    witness: json::parse(&evidence.case)
                        .ok()
                        .filter(|_| evidence.case.len() <= LONGEST_WITNESS),
                };
                (evidence.code.clone(), accepted)
            });
            let entry = AcceptedSuite {
                run: suite.run.clone(),
                judged: suite.judged.clone(),
                codes: codes.collect(),
            };
            // Even an empty entry is needed to keep another from standing in.
            let is_needed = !entry.codes.is_empty() || self.stand_in(subject, &suite.suite).is_some();
            let own = self.subjects.entry(subject.to_owned()).or_default();
            if !is_needed {
                own.remove(&suite.suite);
            } else {
                own.insert(suite.suite.clone(), entry);
            }
        }
        self.subjects.retain(|_, own| !own.is_empty());
    }
}

impl RunKey {
    /// Games differ with every change to the code, so only their shares are ever compared.
    pub fn of_play(run: &Run<'_>) -> Self {
        let shard = run.options.shard.unwrap_or((1, 1));
        Self { seed: run.options.seed, cases: None, shard, generator: format!("{RELEASE}-play") }
    }

    /// `setup` must be without what was inferred, or a fault could change the key by changing a convention.
    pub(super) fn of(run: &Run<'_>, setup: &Setup, end: u64) -> Self {
        let options = run.options;
        if options.accepted.is_none() {
            return Self::default();
        }
        let plan = Plan::new(setup, 0);
        let sample = (0..SAMPLED).filter_map(|index| plan.case(index * plan.default_cases / SAMPLED));
        let mut text: String = sample.map(|case| case.to_json()).collect();
        text += &run.contract.only(&setup.terms.suite.name).to_value().to_string();
        // FNV-1a, since the standard library's hash may change between releases.
        let hash = text
            .bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Self {
            seed: options.seed,
            cases: options.time.is_none().then_some(end),
            shard: options.shard.unwrap_or((1, 1)),
            generator: format!("{RELEASE}-{hash:08x}"),
        }
    }
}

impl AcceptedSuite {
    pub fn has(&self, code: &str) -> bool {
        self.codes.contains_key(code)
    }

    pub fn witnesses(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.codes.iter().filter_map(|(code, accepted)| Some((code.as_str(), accepted.witness.as_ref()?)))
    }

    /// The version of hitproof that wrote it.
    fn release(&self) -> &str {
        self.run.generator.rsplit_once('-').map_or("", |(release, _)| release)
    }

    /// Why this run's counts cannot be compared one by one with the accepted ones, if they cannot.
    fn difference(&self, now: &RunKey) -> Option<&'static str> {
        let differences = [
            (self.release() != RELEASE, "they were accepted with another version of hitproof"),
            (self.run.seed != now.seed, "the seed is not the accepted one"),
            (self.run.cases.is_none() || now.cases.is_none(), "one of the runs had no fixed set of cases"),
            (self.run.cases != now.cases, "the budget is not the accepted one"),
            (self.run.shard != now.shard, "the shard is not the accepted one"),
            (self.run.generator != now.generator, "the contract or the cases have changed"),
            (self.codes.contains_key(code::UNSTABLE.name), "an unstable answer is accepted"),
        ];
        differences.into_iter().find(|(differs, _)| *differs).map(|(_, why)| why)
    }
}
