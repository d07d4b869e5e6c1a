//! Makes sure that a pass could have been lost: the judge must fail each control on some case that is asked.

use super::judge::Judge;
use super::plan::Plan;
use crate::contract::Rule;
use crate::setup::Setup;
use crate::suite::{AnyCase, AnyControl};

/// How many chunks of cases are searched for a run, and under a contract that is only being tried.
pub(super) const LONG_SEARCH: u64 = 10;
pub(super) const SHORT_SEARCH: u64 = 2;

pub(super) struct Controls<'a> {
    judge: &'a Judge,
    all: Vec<AnyControl>,
}

impl<'a> Controls<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        Self { judge, all: judge.suite.controls(&judge.setup) }
    }

    fn fails(&self, control: &AnyControl, case: &AnyCase) -> bool {
        !self.judge.passes(case, &Ok((control.answer)(&self.judge.setup, case)))
    }

    /// Those of the case's `classes` in which it would have caught a control.
    pub fn tested_by(&self, case: &AnyCase, classes: u64) -> u64 {
        self.all.iter().fold(0, |tested, control| {
            let open = classes & control.tests & !tested;
            if open != 0 && self.fails(control, case) { tested | open } else { tested }
        })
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
