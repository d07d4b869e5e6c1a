//! Judges one case by itself, as a property test or a fuzzer does.

use super::describe::describe;
use super::shrink::{Attempt, shrink};
use crate::contract::Contract;
use crate::model::Strictness;
use crate::report::Finding;
use crate::runner::judge::{Choice, Judge, Source, Violation};
use crate::runner::subject::{Asker, Subject};
use crate::runner::tally::{Place, Witness};
use crate::setup::Setup;
use crate::suite::{self, AnyCase, AnyConvention, Reply};

/// The terms of single cases. One case cannot show that a convention holds everywhere, so any value of one that
/// is not declared passes. So does a code that the contract knows.
pub(crate) struct Single {
    pub setup: Setup,
    contract: Contract,
    judge: Judge,
}

impl Single {
    pub fn new(setup: Setup, contract: &Contract) -> Self {
        let choice = |mut convention: AnyConvention| {
            let (current, values) = (setup.terms.current(&convention.values[0]), convention.values.clone());
            let (rule, source) = match (&convention.loose, setup.terms.declares(current.key())) {
                (_, true) => (current, Source::Declared),
                // Among many values, the loose one need not cover all.
                (Some(loose), false) if convention.strictness == Strictness::MayMix && values.len() > 2 => {
                    (loose.clone(), Source::Undecided([loose.clone()].into_iter().chain(values).collect()))
                }
                (Some(loose), false) => (loose.clone(), Source::Undecided(Vec::new())),
                (None, false) if convention.strictness == Strictness::Described => {
                    (current, Source::Undecided(Vec::new()))
                }
                (None, false) => (current, Source::Undecided(values)),
            };
            convention.probes.clear();
            Choice::new(rule, source, convention, |_| false)
        };
        let choices = suite::of(setup.terms.suite).conventions(&setup).into_iter().map(choice).collect();
        Self { judge: Judge::new(&setup, choices), setup, contract: contract.clone() }
    }

    fn violation(&self, case: &AnyCase, reply: &Reply) -> Option<Violation> {
        let known = || self.contract.known.iter().filter(|known| known.suite == self.setup.terms.suite.name);
        self.judge
            .assess(case, reply)
            .violations
            .into_iter()
            .find(|it| known().all(|known| known.code != it.name))
    }

    fn finding(&self, case: AnyCase, reply: Reply, violation: Violation) -> Finding {
        describe(&self.judge, &self.contract, &Witness { place: Place::Extra, case, reply, violation }, None)
    }

    /// Judges a reply. An answer that does not fit the case is a `bad-answer`.
    pub fn judge(&self, case: &AnyCase, reply: Reply) -> Option<Finding> {
        let mut batch = self.judge.suite.batch();
        batch.push_case(case);
        batch.push_reply(reply);
        let reply = batch.reply(0);
        self.violation(case, &reply).map(|violation| self.finding(case.clone(), reply, violation))
    }

    /// Asks the subject, and shrinks the case if it fails.
    pub fn examine(&self, case: &AnyCase, subject: &mut dyn Subject) -> Option<Finding> {
        let mut asker = Asker::new(subject, &self.setup, u32::MAX, None);
        let reply = asker.ask_one(case).ok()?;
        let violation = self.violation(case, &reply)?;
        let name = violation.name.clone();
        let (case, (violation, reply), unshrunk) =
            shrink(&self.setup, (case.clone(), (violation, reply)), &mut |case| {
                let reply = asker.ask_one(case).ok();
                let failing =
                    reply.and_then(|reply| Some((self.judge.violation(case, &reply, &name)?, reply)));
                failing.map_or(Attempt::Passes, Attempt::Fails)
            });
        Some(Finding { unshrunk, ..self.finding(case, reply, violation) })
    }
}
