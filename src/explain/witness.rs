//! Finds the smallest case of a code, and for an inconsistency one that is answered the other way.

use super::Inquiry;
use super::describe::describe;
use super::shrink::{Attempt, shrink};
use crate::model::Case;
use crate::model::failure::{code, is_failure};
use crate::report::Finding;
use crate::runner::judge::{Source, Violation};
use crate::runner::tally::{Place, Witness};
use crate::shrink::coordinates::cost;
use crate::suite::{AnyAnswer, AnyCase};
use crate::text::json::ToJson;

/// What crashes and hangs may cost while one case is shrunk.
const SHRINK_BUDGET: u32 = 40;
/// Heavier cases are shrunk from one start only.
const HEAVY: u64 = 500;

const NOT_THE_CASE: &str =
    "asked alone, this case is answered, so the failure depends on what came before it";
const NOT_STEADY: &str = "the answer to it changes";

/// A code's smallest case, and the finding that it makes.
pub(super) struct Smallest {
    pub witness: Witness,
    pub finding: Finding,
    /// Whether the case fails by itself, every time.
    pub is_steady: bool,
}

impl Inquiry<'_> {
    /// Shrinks each of the `starts`, keeping its code and these `classes`, and describes the simplest result.
    pub(super) fn smallest(&mut self, starts: &[Witness], classes: u64, wavers: bool) -> Smallest {
        let first = &starts[0];
        let is_single = is_failure(&first.violation.name) || first.case.weight() > HEAVY;
        let starts = &starts[..if is_single { 1 } else { starts.len() }];
        let (start, (witness, unshrunk)) = if wavers || first.violation.fault.code == code::UNSTABLE {
            (first, (first.clone(), Some(NOT_STEADY.to_owned())))
        } else {
            let all = starts.iter().map(|start| (start, self.shrunk(start, classes)));
            let simplest = all.min_by(|(_, (a, _)), (_, (b, _))| {
                cost(&a.case).partial_cmp(&cost(&b.case)).unwrap_or(std::cmp::Ordering::Equal)
            });
            simplest.expect("there is a start")
        };
        let is_steady = unshrunk.as_deref().is_none_or(|why| why != NOT_THE_CASE && why != NOT_STEADY);
        let contrast = self.contrast(&witness.violation);
        let finding = Finding {
            contrast_got: contrast.as_ref().map(|(_, answer)| answer.to_json()),
            origin: start.case.origin(),
            unshrunk,
            ..describe(self.judge, self.run.contract, &witness, contrast.as_ref().map(|(case, _)| case))
        };
        Smallest { witness, finding, is_steady }
    }

    /// The smallest case that was found, and why shrinking stopped early if it did.
    pub(super) fn shrunk(&mut self, witness: &Witness, classes: u64) -> (Witness, Option<String>) {
        let (judge, mut asker) = (self.judge, self.asker(SHRINK_BUDGET));
        let mut attempt = |case: &AnyCase| match asker.ask_one(case) {
            Ok(reply) => {
                let outcome = judge.assess(case, &reply);
                let same = outcome.violations.into_iter().find(|it| it.name == witness.violation.name);
                let same = same.filter(|_| outcome.verdict.classes & classes == classes);
                same.map_or(Attempt::Passes, |violation| Attempt::Fails((reply, violation)))
            }
            Err(halt) => Attempt::Stop(halt.0),
        };
        // A failure that does not come back by itself has nothing to do with this case, so shrinking would mislead.
        if witness.reply.as_ref().is_err_and(|failure| failure.code != code::TIMEOUT)
            && matches!(attempt(&witness.case), Attempt::Passes)
        {
            return (witness.clone(), Some(NOT_THE_CASE.into()));
        }
        let start = (witness.case.clone(), (witness.reply.clone(), witness.violation.clone()));
        let (case, (reply, violation), stopped) = shrink(&judge.setup, start, &mut attempt);
        (Witness { place: witness.place, case, reply, violation }, stopped)
    }

    /// For an inconsistency, a case that the subject answers by the inferred value and not by the rival.
    fn contrast(&mut self, violation: &Violation) -> Option<(AnyCase, AnyAnswer)> {
        let (judge, (index, rival)) = (self.judge, violation.breaks.as_ref()?);
        let choice = Some(&judge.choices[*index]).filter(|choice| choice.source == Source::Inferred)?;
        let other = judge.setup.with(rival);
        let tells = |case: &AnyCase, answer: &AnyAnswer| {
            let faults = |setup| judge.suite.judge(setup, case, answer).faults.len();
            faults(&judge.setup) < faults(&other)
        };
        // A saved inconsistency needs its contrast, so this comes from replies that need no more time.
        let mut probes =
            self.gathered.probes.iter().filter(|(case, _)| choice.convention.probes.contains(case));
        let start = probes.find_map(|(case, reply)| {
            reply
                .as_ref()
                .ok()
                .filter(|answer| tells(case, answer))
                .map(|answer| (case.clone(), answer.clone()))
        })?;
        let mut asker = self.asker(4);
        let (case, answer, _) = shrink(&judge.setup, start, &mut |case| match asker.ask_one(case) {
            Ok(Ok(answer)) if tells(case, &answer) => Attempt::Fails(answer),
            Ok(_) => Attempt::Passes,
            Err(halt) => Attempt::Stop(halt.0),
        });
        Some((case, answer))
    }
}

/// The number of the first generated case among these.
pub(super) fn first_number(witnesses: &[Witness]) -> Option<u64> {
    witnesses
        .iter()
        .filter_map(|it| if let Place::Numbered(index, _) = it.place { Some(index) } else { None })
        .min()
}
