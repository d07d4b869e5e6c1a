//! Judges one case by itself, as a property test or a fuzzer does.

use super::findings::describe;
use super::report::Finding;
use super::shrink::{Attempt, shrink};
use super::subject::{Asker, Reply, Subject};
use super::tally::Witness;
use super::tribunal::{Choice, Source, Tribunal};
use crate::contract::Contract;
use crate::suite::{Convention, Setup, Strictness, Suite};

/// The terms of single cases. One case cannot show that a convention holds everywhere, so any value of one that
/// is not declared passes.
pub(crate) struct Single<S: Suite> {
    pub setup: Setup,
    contract: Contract,
    choices: Vec<Choice<S::Case>>,
}

impl<S: Suite> Single<S> {
    pub fn new(setup: Setup, contract: &Contract) -> Self {
        let choice = |convention: Convention<S::Case>| {
            let current = setup.terms.current(&convention.values[0]);
            let (rule, source) = match (&convention.loose, setup.terms.declares(current.key())) {
                (_, true) => (current, Source::Declared),
                (Some(loose), false) => (loose.clone(), Source::Undecided(Vec::new())),
                (None, false) if convention.strictness == Strictness::Described => {
                    (current, Source::Undecided(Vec::new()))
                }
                (None, false) => (current, Source::Undecided(convention.values.clone())),
            };
            Choice::new(rule, source, Convention { probes: Vec::new(), ..convention }, |_| false)
        };
        let choices: Vec<Choice<S::Case>> = S::conventions(&setup).into_iter().map(choice).collect();
        Self { setup, contract: contract.clone(), choices }
    }

    pub fn judge(&self, case: &S::Case, reply: &Reply<S>) -> Option<Finding> {
        let tribunal = Tribunal::<S>::new(&self.setup, &self.choices);
        let charge = tribunal.rule(case, reply).charges.into_iter().next()?;
        Some(describe(
            &tribunal,
            &self.contract,
            &Witness { index: None, case: case.clone(), reply: reply.clone(), charge },
            None,
        ))
    }

    /// Asks the subject, and shrinks the case if it fails.
    pub fn examine(&self, case: &S::Case, subject: &mut dyn Subject<S>) -> Option<Finding> {
        let (tribunal, mut asker) =
            (Tribunal::<S>::new(&self.setup, &self.choices), Asker::new(subject, u32::MAX));
        let reply = asker.ask_one(case).ok()?;
        let charge = tribunal.rule(case, &reply).charges.into_iter().next()?;
        let name = charge.name.clone();
        let attempt = |case: &S::Case| {
            let failing = asker
                .ask_one(case)
                .ok()
                .and_then(|reply| Some((tribunal.charge(case, &reply, &name)?, reply)));
            failing.map_or(Attempt::Passes, Attempt::Fails)
        };
        let (case, (charge, reply)) = shrink::<S, _>(&self.setup, (case.clone(), (charge, reply)), attempt);
        Some(describe(&tribunal, &self.contract, &Witness { index: None, case, reply, charge }, None))
    }
}
