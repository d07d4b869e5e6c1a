//! Turns failing cases into findings: one for each fault, shrunk and explained.

use super::fold::Folder;
use super::report::Finding;
use super::saved::Saved;
use super::shrink::{Attempt, shrink};
use super::subject::{Asker, Reply, Subject, code};
use super::tally::{Counts, Evidence, Tally, Witness};
use super::tribunal::{Charge, Source, Tribunal};
use super::{explain, remedy};
use crate::contract::Contract;
use crate::suite::shared::simplify::cost;
use crate::suite::{Case, Random, Suite, seeded_case};
use crate::text::json::{Object, ToJson};

/// What crashes and hangs may cost while one finding is shrunk.
const SHRINK_BUDGET: u32 = 40;
/// How many of a finding's simplest cases are asked again, and how often each.
const RETRIED: usize = 3;
const RETRIES: usize = 8;

const NOT_THE_CASE: &str =
    "Asked alone, the same case is answered, so the failure depends on what came before it.";

pub(super) struct Inquiry<'a, S: Suite> {
    pub tribunal: &'a Tribunal<'a, S>,
    pub contract: &'a Contract,
    pub subject: &'a mut dyn Subject<S>,
}

impl<S: Suite> Inquiry<'_, S> {
    /// The findings, the earliest in the suite's list of codes first.
    pub fn findings(&mut self, tally: &mut Tally<S>) -> Vec<Finding> {
        self.set_apart_unstable(tally);
        let folder = Folder { tribunal: self.tribunal, contract: self.contract, tally };
        let groups = folder.groups(self.subject);
        let finding = |(name, includes): (&str, Vec<String>)| Finding {
            includes,
            ..self.finding(&tally.evidence[name], &tally.judged)
        };
        let mut findings: Vec<Finding> = groups.into_iter().map(finding).collect();
        folder.merge(&mut findings);
        findings.iter_mut().for_each(|finding| folder.add_counts(finding));
        let rank = |finding: &Finding| {
            code::ALL.iter().chain(S::CODES).position(|code| code.name == finding.code).unwrap_or(usize::MAX)
        };
        findings.sort_by_key(rank);
        findings
    }

    /// Sorts each finding's cases, the simplest first, and moves those that pass on a second asking to `unstable-answer`.
    fn set_apart_unstable(&mut self, tally: &mut Tally<S>) {
        let mut unstable = Vec::new();
        let mut asker = Asker::new(self.subject, 1);
        // A cache would go on repeating its wrong answer, unless other cases push it out first.
        let wanted = if S::Case::STARTS_AFRESH || tally.evidence.is_empty() { 0 } else { S::CHUNK };
        let others: Vec<S::Case> = (0..wanted)
            .filter_map(|index| seeded_case::<S>(&self.tribunal.setup, &mut Random::new(u64::MAX, index)))
            .collect();
        tally.evidence.retain(|_, evidence| {
            let mut costed: Vec<_> =
                evidence.witnesses.drain(..).map(|witness| (cost(&witness.case), witness)).collect();
            costed.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
            evidence.witnesses.extend(costed.into_iter().map(|(_, witness)| witness));
            if code::ALL.contains(&evidence.witnesses[0].charge.fault.code) {
                return true;
            }
            let mut wavers = |witness: &Witness<S>| {
                let _ = asker.ask_until_costly(&others);
                let replies =
                    asker.ask_until_costly(&vec![witness.case.clone(); RETRIES]).unwrap_or_default();
                replies.iter().any(|reply| self.tribunal.rule(&witness.case, reply).charges.is_empty())
            };
            let retried = evidence.witnesses.len().min(RETRIED);
            let before = unstable.len();
            unstable.extend(evidence.witnesses.extract_if(..retried, |witness| wavers(witness)));
            unstable.len() - before < retried
        });
        for Witness { index, case, reply, .. } in unstable {
            tally.accuse(index, &case, &reply, Charge::plain(code::UNSTABLE), 0);
        }
    }

    fn finding(&mut self, evidence: &Evidence<S>, judged: &Counts) -> Finding {
        let first = &evidence.witnesses[0];
        let is_failure = code::ALL.contains(&first.charge.fault.code);
        let tries = match first.charge.fault.code {
            it if it == code::UNSTABLE => 0,
            _ if is_failure || first.case.weight() > 500 => 1,
            _ => RETRIED,
        };
        let shrunk = evidence.witnesses.iter().take(tries).map(|witness| self.shrunk(witness));
        let best = shrunk
            .min_by(|a, b| cost(&a.case).partial_cmp(&cost(&b.case)).unwrap_or(std::cmp::Ordering::Equal));
        let witness = best.as_ref().unwrap_or(first);

        let contrast = self.contrast(&witness.charge);
        let mut finding =
            describe(self.tribunal, self.contract, witness, contrast.as_ref().map(|(case, _)| case));
        finding.contrast_got = contrast.map(|(_, answer)| answer.to_json());
        finding.count = evidence.counts.all;
        finding.first_case = evidence.witnesses.iter().filter_map(|witness| witness.index).min();

        if first.charge.fault.code != code::UNSTABLE
            && finding.details.iter().all(|detail| detail != NOT_THE_CASE)
        {
            let hint = explain::hints::<S>(&evidence.counts, judged);
            finding.cause.extend(hint.map(|hint| format!(" {hint}")));
            if let Some(cause) = self.cause_by_control(&witness.case) {
                finding.cause = cause.into();
            }
            finding.classes = explain::classes::<S>(&evidence.counts, judged);
            finding.remedies = remedy::remedies(self.tribunal, self.subject, witness, &evidence.witnesses);
        }
        finding
    }

    fn cause_by_control(&mut self, case: &S::Case) -> Option<&'static str> {
        let (control, cause) =
            case.control().filter(|(control, _)| S::admits(&self.tribunal.setup, control))?;
        let reply = Asker::new(self.subject, 1).ask_one(&control).ok()?;
        self.tribunal.rule(&control, &reply).charges.is_empty().then_some(cause)
    }

    fn shrunk(&mut self, witness: &Witness<S>) -> Witness<S> {
        let mut asker = Asker::new(self.subject, SHRINK_BUDGET);
        let mut attempt = |case: &S::Case| match asker.ask_one(case) {
            Ok(reply) => self
                .tribunal
                .charge(case, &reply, &witness.charge.name)
                .map_or(Attempt::Passes, |charge| Attempt::Fails((reply, charge))),
            Err(_) => Attempt::Stop,
        };
        let mut start = (witness.reply.clone(), witness.charge.clone());
        // A failure that does not come back by itself has nothing to do with this case, so shrinking would mislead.
        if let Err(failure) = &mut start.0
            && failure.code != code::TIMEOUT
            && matches!(attempt(&witness.case), Attempt::Passes)
        {
            failure.details.push(NOT_THE_CASE.into());
            return Witness {
                index: witness.index,
                case: witness.case.clone(),
                reply: start.0,
                charge: start.1,
            };
        }
        let (case, (reply, charge)) =
            shrink::<S, _>(&self.tribunal.setup, (witness.case.clone(), start), attempt);
        Witness { index: witness.index, case, reply, charge }
    }

    /// For an inconsistency, a case that the subject answers by the inferred value and not by the rival.
    fn contrast(&mut self, charge: &Charge) -> Option<(S::Case, S::Answer)> {
        let (index, rival) = charge.breaks.as_ref()?;
        let choice =
            Some(&self.tribunal.choices[*index]).filter(|choice| choice.source == Source::Inferred)?;
        let (inferred, other) = (&self.tribunal.setup, self.tribunal.setup.with(rival));
        let mut asker = Asker::new(self.subject, 4);
        let mut attempt = |case: &S::Case| match asker.ask_one(case) {
            Ok(Ok(answer))
                if S::judge(inferred, case, &answer).faults.len()
                    < S::judge(&other, case, &answer).faults.len() =>
            {
                Attempt::Fails(answer)
            }
            Ok(_) => Attempt::Passes,
            Err(_) => Attempt::Stop,
        };
        let start = choice.convention.probes.iter().find_map(|probe| match attempt(probe) {
            Attempt::Fails(answer) => Some((probe.clone(), answer)),
            _ => None,
        })?;
        Some(shrink::<S, _>(inferred, start, attempt))
    }
}

/// The finding that one failing case makes by itself.
pub(super) fn describe<S: Suite>(
    tribunal: &Tribunal<'_, S>,
    contract: &Contract,
    witness: &Witness<S>,
    contrast: Option<&S::Case>,
) -> Finding {
    let Witness { case, reply, charge, .. } = witness;
    let want = S::reference(&tribunal.setup, case).ok();
    let (why, cause) = explain::charge(charge, tribunal.choices);
    let failure = reply.as_ref().err();
    Finding {
        suite: S::NAME.into(),
        code: charge.name.to_string(),
        case: case.to_json(),
        got: reply_json::<S>(reply),
        want: want.to_json(),
        contrast: contrast.map(ToJson::to_json),
        why,
        cause,
        details: failure
            .into_iter()
            .flat_map(|failure| std::iter::once(&failure.message).chain(&failure.details))
            .cloned()
            .collect(),
        count: 1,
        saved: Saved::line(tribunal, contract, &charge.name, case, contrast),
        picture: want.map(|want| S::picture(case, reply.as_ref().ok(), &want, Some(&charge.fault))),
        ..Finding::default()
    }
}

fn reply_json<S: Suite>(reply: &Reply<S>) -> String {
    let mut out = Vec::new();
    match reply {
        Ok(answer) => answer.write(&mut out),
        Err(failure) => Object::begin(&mut out).field("error", &failure.message).end(),
    }
    String::from_utf8_lossy(&out).into_owned()
}
