//! Puts saved cases to a subject again, under the conventions that they were saved with.

use super::findings::describe;
use super::report::{Finding, SuiteReport};
use super::saved::Saved;
use super::subject::{Asker, Halt, Reply, Subject, code};
use super::tally::Witness;
use super::tribunal::{Charge, Choice, Source, Tribunal, convention_code};
use crate::contract::{Contract, Terms};
use crate::error::Result;
use crate::geometry::Format;
use crate::suite::shared::extremes::twin;
use crate::suite::{self, Capability, Case, Random, Setup, Suite};

/// An unstable case is asked until this much weight has been sent.
const UNSTABLE_WEIGHT: u64 = 20_000;

/// A subject as it is when cases are replayed.
pub(crate) struct Replay<'a> {
    pub format: Format,
    pub can: &'a [Capability],
    /// What the subject says of itself. A saved contract overrides it.
    pub own: &'a Contract,
    /// What the user gives now. It overrides a saved contract.
    pub given: &'a Contract,
}

impl Replay<'_> {
    /// Runs the saved cases of one suite, and nothing else.
    pub fn run<S: Suite>(&self, all: &[Saved], subject: &mut dyn Subject<S>) -> Result<SuiteReport> {
        let mut report = SuiteReport { suite: S::NAME.into(), ..SuiteReport::default() };
        let mut findings = Vec::new();
        let own: Vec<&Saved> = all.iter().filter(|saved| saved.suite == S::NAME).collect();
        // Making a suite's conventions takes far longer than judging a case.
        'groups: for group in own
            .chunk_by(|a, b| (&a.code, &a.contract, &a.conventions) == (&b.code, &b.contract, &b.conventions))
        {
            let contract = self.own.clone().overridden_by(&group[0].contract).overridden_by(self.given);
            let terms = group[0].conventions.clone().overridden_by(&contract).terms(S::NAME)?;
            let setup = Setup::new(self.format, self.can, terms);
            let choices = choices::<S>(&setup, &contract.terms(S::NAME)?, &group[0].code);
            let tribunal = Tribunal::new(&setup, &choices);
            for saved in group {
                let cases = saved.cases::<S>(self.format)?;
                if !cases.iter().all(|case| S::admits(&setup, case)) {
                    report.cut_short = Some(format!(
                        "the saved case {} is outside the domain, or needs a capability that the subject lacks",
                        crate::text::excerpt(&saved.case.to_string(), 120)
                    ));
                    continue;
                }
                match replay_one(&tribunal, &contract, saved, &cases, &mut Asker::new(subject, u32::MAX)) {
                    Ok(finding) => findings.extend(finding),
                    Err(Halt(reason)) => {
                        report.cut_short = Some(reason);
                        break 'groups;
                    }
                }
                report.cases += 1;
            }
        }
        report.sort_findings(findings, &self.own.clone().overridden_by(self.given), false);
        Ok(report)
    }
}

/// The conventions as they stood when a finding with this code was saved.
fn choices<S: Suite>(setup: &Setup, declared: &Terms, code: &str) -> Vec<Choice<S::Case>> {
    let choice = |convention: suite::Convention<S::Case>| {
        let rule = setup.terms.current(&convention.values[0]);
        let source = match (declared.declares(rule.key()), setup.terms.declares(rule.key())) {
            (true, _) => Source::Declared,
            (false, true) => Source::Inferred,
            (false, false) => Source::Undecided(convention.values.clone()),
        };
        Choice::new(rule, source, convention, |rival| code == convention_code(rival.key(), true))
    };
    S::conventions(setup).into_iter().map(choice).collect()
}

fn replay_one<S: Suite>(
    tribunal: &Tribunal<'_, S>,
    contract: &Contract,
    saved: &Saved,
    cases: &[S::Case],
    asker: &mut Asker<'_, S>,
) -> Result<Option<Finding>, Halt> {
    let finding = |at: usize, reply: &Reply<S>, charge: Charge| {
        let witness = Witness { index: None, case: cases[at].clone(), reply: reply.clone(), charge };
        describe(tribunal, contract, &witness, cases.get(1 - at))
    };
    if saved.code == code::UNSTABLE.name {
        let reply = wrong_at_times(tribunal, &cases[0], asker)?;
        return Ok(reply.map(|reply| finding(0, &reply, Charge::plain(code::UNSTABLE))));
    }
    let replies = cases.iter().map(|case| asker.ask_one(case)).collect::<Result<Vec<_>, Halt>>()?;
    let first_fault = |tribunal: &Tribunal<'_, S>| {
        cases.iter().zip(&replies).enumerate().find_map(|(at, (case, reply))| {
            let charges = tribunal.rule(case, reply).charges;
            Some((at, charges.iter().find(|charge| charge.name == saved.code).or(charges.first())?.clone()))
        })
    };
    let Some((at, charge)) = first_fault(tribunal) else { return Ok(None) };
    // The code may have been mended by settling on another value of a convention that was only inferred.
    let inferred = tribunal.choices.iter().filter(|choice| choice.source == Source::Inferred);
    let is_mended = charge.breaks.is_some()
        && inferred.flat_map(|choice| &choice.rivals).any(|rule| first_fault(&tribunal.with(rule)).is_none());
    Ok((!is_mended).then(|| finding(at, &replies[at], charge)))
}

/// Asks the case many times, between others, until it is answered wrongly.
fn wrong_at_times<S: Suite>(
    tribunal: &Tribunal<'_, S>,
    case: &S::Case,
    asker: &mut Asker<'_, S>,
) -> Result<Option<Reply<S>>, Halt> {
    let plan = super::plan::Plan::<S>::new(&tribunal.setup, 0);
    let (mut cases, mut weight) = (Vec::new(), 0);
    for other in (0..UNSTABLE_WEIGHT).filter_map(|index| plan.case(index)) {
        // An odd and changing number of repeats keeps the case from falling into step with a counter.
        let repeats = 1 + cases.len() % 3;
        weight += other.weight() + repeats as u64 * case.weight();
        // A near twin just before it shows a cache whose key leaves something out.
        let mut random = Random::new(0, weight);
        let near = (0..repeats).fold(case.clone(), |near, _| twin(&tribunal.setup, &mut random, near));
        cases.extend(Some(near).filter(|near| !S::Case::STARTS_AFRESH && S::admits(&tribunal.setup, near)));
        cases.extend(std::iter::repeat_n(case.clone(), repeats).chain([other]));
        if weight > UNSTABLE_WEIGHT {
            break;
        }
    }
    let replies = asker.ask_until_costly(&cases)?;
    Ok(cases
        .iter()
        .zip(replies)
        .find(|(asked, reply)| *asked == case && !tribunal.rule(case, reply).charges.is_empty())
        .map(|(_, reply)| reply))
}
