//! Puts saved cases to a subject again, under the conventions that they were saved with.

use super::describe::describe;
use crate::contract::{Contract, Rule, SuiteName, Terms};
use crate::error::Result;
use crate::generate::Random;
use crate::generate::extremes::twin;
use crate::model::Case;
use crate::model::failure::code;
use crate::report::{Finding, SuiteReport};
use crate::runner::judge::{Choice, Judge, Source, Violation, convention_code};
use crate::runner::plan::Plan;
use crate::runner::saved::{History, Log, Saved};
use crate::runner::subject::{Asker, Halt, Subject};
use crate::runner::tally::{Place, Witness};
use crate::setup::{Capability, Setup};
use crate::shape::Format;
use crate::suite::{self, AnyCase, AnyConvention, Reply};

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
    pub fn run(&self, suite: &SuiteName, log: &Log, subject: &mut dyn Subject) -> Result<SuiteReport> {
        let mut report = SuiteReport { suite: suite.name.clone(), ..SuiteReport::default() };
        let mut findings = Vec::new();
        let own: Vec<&Saved> = log.cases.iter().filter(|saved| saved.suite == suite).collect();
        report.cut_short = log.lack(&suite.name);
        // Making a suite's conventions takes far longer than judging a case.
        'groups: for group in own.chunk_by(|a, b| {
            (&a.code, &a.contract, &a.conventions, &a.can) == (&b.code, &b.contract, &b.conventions, &b.can)
        }) {
            let contract = self.own.clone().overridden_by(&group[0].contract).overridden_by(self.given);
            let terms = group[0].conventions.clone().overridden_by(&contract).terms(&suite.name)?;
            let setup = Setup::new(self.format, &[self.can, &group[0].can].concat(), terms);
            let choices = choices(&setup, &contract.terms(&suite.name)?, &group[0].code);
            let judge = Judge::new(&setup, choices.into());
            for saved in group {
                let (cases, history) = (saved.cases(self.format)?, saved.history(self.format)?);
                if !cases.iter().all(|case| judge.admits(case)) {
                    report.cut_short = Some(format!(
                        "the saved case {} is outside the domain, or needs a capability that the subject lacks",
                        crate::text::excerpt(&saved.case.to_string(), 120)
                    ));
                    continue;
                }
                if !matches!(history, History::Nothing) {
                    subject.restart();
                }
                let mut asker = Asker::new(subject, &setup, u32::MAX, None);
                match replay_one(&judge, &contract, saved, &cases, &history, &mut asker) {
                    Ok(None) if matches!(history, History::Lost) => {
                        let code = crate::text::excerpt(&saved.code, 60);
                        report.cut_short = Some(format!(
                            "the case of {code} never failed alone, so only a whole run can tell"
                        ));
                    }
                    Ok(finding) => findings.extend(finding),
                    Err(Halt(reason)) => {
                        report.cut_short = Some(reason);
                        break 'groups;
                    }
                }
                report.cases += 1;
            }
        }
        report.sort_findings(findings, &self.own.clone().overridden_by(self.given));
        Ok(report)
    }
}

/// The conventions as they stood when a finding with this code was saved.
fn choices(setup: &Setup, declared: &Terms, code: &str) -> Vec<Choice> {
    let choice = |convention: AnyConvention| {
        let rule = setup.terms.current(&convention.values[0]);
        let source = match (declared.declares(rule.key()), setup.terms.declares(rule.key())) {
            (true, _) => Source::Declared,
            (false, true) => Source::Inferred,
            (false, false) => Source::Undecided(convention.values.clone()),
        };
        Choice::new(rule, source, convention, |rival| code == convention_code(rival.key(), true))
    };
    suite::of(setup.terms.suite).conventions(setup).into_iter().map(choice).collect()
}

fn replay_one(
    judge: &Judge,
    contract: &Contract,
    saved: &Saved,
    cases: &[AnyCase],
    history: &History<AnyCase>,
    asker: &mut Asker<'_>,
) -> Result<Option<Finding>, Halt> {
    let finding = |at: usize, reply: &Reply, violation: Violation| {
        let witness =
            Witness { place: Place::Extra, case: cases[at].clone(), reply: reply.clone(), violation };
        let found = describe(judge, contract, &witness, cases.get(1 - at));
        Finding {
            saved: Saved::line(judge, contract, &witness.violation, &cases[at], cases.get(1 - at), history),
            ..found
        }
    };
    let is_unstable = saved.code == code::UNSTABLE.name;
    if is_unstable || !matches!(history, History::Nothing) {
        let wrong = match history {
            History::After(before) if !before.is_empty() => {
                let replies = asker.ask_until_costly(&[before, &cases[..1]].concat())?;
                replies.into_iter().last().filter(|reply| !judge.passes(&cases[0], reply))
            }
            _ => wrong_at_times(judge, &cases[0], asker)?.map(|(reply, _)| reply),
        };
        return Ok(wrong.map(|reply| {
            let own = judge.assess(&cases[0], &reply).violations.into_iter().next().filter(|_| !is_unstable);
            finding(0, &reply, own.unwrap_or_else(|| Violation::plain(code::UNSTABLE)))
        }));
    }
    let replies = cases.iter().map(|case| asker.ask_one(case)).collect::<Result<Vec<_>, Halt>>()?;
    let first_fault = |judge: &Judge| {
        cases.iter().zip(&replies).enumerate().find_map(|(at, (case, reply))| {
            let violations = judge.assess(case, reply).violations;
            Some((
                at,
                violations
                    .iter()
                    .find(|violation| violation.name == saved.code)
                    .or(violations.first())?
                    .clone(),
            ))
        })
    };
    let Some((at, violation)) = first_fault(judge) else { return Ok(None) };
    // The code may have been mended by settling on another value of a convention that was only inferred. Two cases
    // can fit such a value by chance, so the probes must favour it too.
    let mut is_mended = false;
    for choice in
        judge.choices.iter().filter(|it| it.source == Source::Inferred && violation.breaks.is_some())
    {
        let fitting: Vec<&Rule> =
            choice.rivals.iter().filter(|rule| first_fault(&judge.with(rule)).is_none()).collect();
        if fitting.is_empty() {
            continue;
        }
        let probes: Vec<AnyCase> =
            choice.convention.probes.iter().filter(|it| judge.admits(it)).cloned().collect();
        let replies = asker.ask_until_costly(&probes)?;
        let faults = |judge: &Judge| {
            probes.iter().zip(&replies).filter(|(case, reply)| !judge.passes(case, reply)).count()
        };
        is_mended |= fitting.into_iter().any(|rule| faults(&judge.with(rule)) < faults(judge));
    }
    Ok((!is_mended).then(|| finding(at, &replies[at], violation)))
}

/// Asks the case many times, between others, until it is answered wrongly. Gives that answer, and what came before.
pub(super) fn wrong_at_times(
    judge: &Judge,
    case: &AnyCase,
    asker: &mut Asker<'_>,
) -> Result<Option<(Reply, Vec<AnyCase>)>, Halt> {
    let plan = Plan::new(&judge.setup, 0);
    let (mut cases, mut weight) = (Vec::new(), 0);
    for other in (0..UNSTABLE_WEIGHT).filter_map(|index| plan.case(index)) {
        // An odd and changing number of repeats keeps the case from falling into step with a counter.
        let repeats = 1 + cases.len() % 3;
        weight += other.weight() + repeats as u64 * case.weight();
        // A near twin just before it shows a cache whose key leaves something out.
        let mut random = Random::new(0, weight);
        let near = (0..repeats).fold(case.clone(), |near, _| twin(&judge.setup, &mut random, near));
        cases.extend(Some(near).filter(|near| !judge.suite.about().starts_afresh && judge.admits(near)));
        cases.extend(std::iter::repeat_n(case.clone(), repeats).chain([other]));
        if weight > UNSTABLE_WEIGHT {
            break;
        }
    }
    let replies = asker.ask_until_costly(&cases)?;
    let wrong =
        cases.iter().zip(&replies).position(|(asked, reply)| asked == case && !judge.passes(case, reply));
    Ok(wrong.map(|at| (replies[at].clone(), cases[..at].to_vec())))
}
