//! Makes sure that a pass could have been lost: the judge must fail each control on some case that is asked.

use super::judge::Judge;
use super::plan::Plan;
use crate::contract::Rule;
use crate::setup::Setup;
use crate::suite::{AnyCase, AnyControl};

/// How many chunks of cases are searched for a run, and under a contract that is only being tried.
pub(super) const LONG_SEARCH: u64 = 10;
pub(super) const SHORT_SEARCH: u64 = 2;

/// After so many excused faults among the probes, a class is left untested: each is judged several times.
const MOST_EXCUSED: u8 = 16;

pub(super) struct Controls<'a> {
    judge: &'a Judge,
    all: Vec<AnyControl>,
    /// For each class, how often a control's fault in it was excused by a convention that may go either way.
    excused: [u8; 64],
}

impl<'a> Controls<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        Self { judge, all: judge.suite.controls(&judge.setup), excused: [0; 64] }
    }

    fn fails(&self, control: &AnyControl, case: &AnyCase) -> bool {
        !self.judge.passes(case, &Ok((control.answer)(&self.judge.setup, case)))
    }

    /// Those of the case's `classes` in which it would have caught a control.
    pub fn tested_by(&mut self, case: &AnyCase, classes: u64) -> u64 {
        let mut tested = 0;
        for control in &self.all {
            let open = classes & control.tests & !tested;
            if open == 0 {
                continue;
            }
            let outcome = self.judge.assess(case, &Ok((control.answer)(&self.judge.setup, case)));
            if !outcome.violations.is_empty() {
                tested |= open;
            } else if !outcome.verdict.faults.is_empty() {
                let counts = self.excused.iter_mut().enumerate().filter(|(bit, _)| open >> bit & 1 == 1);
                counts.for_each(|(_, count)| *count = count.saturating_add(1));
            }
        }
        tested
    }

    /// The classes that are no longer worth a try.
    pub fn hopeless(&self) -> u64 {
        self.excused.iter().zip(0..).map(|(count, bit)| u64::from(*count >= MOST_EXCUSED) << bit).sum()
    }

    /// A case that catches each control, among the first of the plan; and the name of a control that none catches.
    pub fn search(&self, plan: &Plan<'_>, chunks: u64) -> (Vec<AnyCase>, Option<&'static str>) {
        let (mut uncaught, mut cases): (Vec<&AnyControl>, _) = (self.all.iter().collect(), Vec::new());
        for case in (0..chunks * self.judge.suite.about().chunk).filter_map(|index| plan.case(index)) {
            let before = uncaught.len();
            uncaught.retain(|control| !self.fails(control, &case));
            cases.extend((uncaught.len() < before).then_some(case));
            if uncaught.is_empty() {
                break;
            }
        }
        (cases, uncaught.first().map(|control| control.name))
    }

    /// Why no case catches the control, with the declared keys that are to blame.
    pub fn excuse(&self, control: &str) -> String {
        let Setup { format, terms, .. } = &self.judge.setup;
        let is_losable_without = |key: &&str| {
            let setup = self.judge.setup.under(terms.without(key));
            let eased = Judge::new(&setup, self.judge.choices.clone());
            Controls::new(&eased).search(&Plan::new(&eased.setup, 0), SHORT_SEARCH).1.is_none()
        };
        let is_convention = |key: &&str| self.judge.choices.iter().any(|choice| choice.rule.key() == *key);
        let mut declared: Vec<&str> =
            terms.declared.iter().copied().filter(|key| !is_convention(key)).collect();
        declared.sort_unstable();
        declared.dedup();
        let alone: Vec<&str> = declared.iter().copied().filter(is_losable_without).collect();
        let quoted = |keys: &[&str]| keys.iter().map(|key| format!("`{key}`")).collect::<Vec<_>>();
        let rounding = Rule::Ulps(terms.ulps);
        let mend = match (&alone[..], &declared[..]) {
            ([], []) => format!("Rounding in {} at {rounding} excuses every answer.", format.number),
            ([], all) => format!("Together, {} leave none.", quoted(all).join(", ")),
            (some, _) => format!("Change {}.", quoted(some).join(" or ")),
        };
        format!("the contract leaves no case that would fail code that {control}. {mend}")
    }
}
