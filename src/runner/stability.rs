//! Asks failing cases again. One that then passes is evidence of an `unstable-answer`.

use super::judge::{Judge, Violation};
use super::subject::Asker;
use super::tally::{Place, Tally, Witness};
use crate::generate::Random;
use crate::model::failure::{code, is_failure};
use crate::shrink::coordinates::cost;
use crate::suite::{AnyCase, seeded_case};

/// How many of a code's simplest cases are asked again, and how often each.
const RETRIED: usize = 3;
const RETRIES: usize = 8;

/// Cases to ask in between. A cache would go on repeating its wrong answer, unless these push it out first.
pub(crate) fn others(judge: &Judge) -> Vec<AnyCase> {
    let about = judge.suite.about();
    let wanted = if about.starts_afresh { 0 } else { about.chunk };
    (0..wanted).filter_map(|index| seeded_case(&judge.setup, &mut Random::new(u64::MAX, index))).collect()
}

/// Also sorts each code's cases, the simplest first.
pub(super) fn ask_again(judge: &Judge, asker: &mut Asker<'_>, tally: &mut Tally) {
    for evidence in tally.evidence.values_mut() {
        let mut costed: Vec<_> = evidence.witnesses.drain(..).map(|it| (cost(&it.case), it)).collect();
        costed.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
        evidence.witnesses.extend(costed.into_iter().map(|(_, witness)| witness));
    }
    let others = if tally.evidence.is_empty() { Vec::new() } else { others(judge) };

    let mut unstable = Vec::new();
    for (_, evidence) in tally.evidence.iter_mut().filter(|(name, _)| !is_failure(name)) {
        let _ = asker.ask_until_costly(&others);
        let wavers = |witness: &&Witness| {
            let replies = asker.ask_until_costly(&vec![witness.case.clone(); RETRIES]).unwrap_or_default();
            replies.iter().any(|reply| judge.passes(&witness.case, reply))
        };
        let retried = &evidence.witnesses[..evidence.witnesses.len().min(RETRIED)];
        let before = unstable.len();
        unstable.extend(retried.iter().filter(wavers).cloned());
        evidence.wavers = unstable.len() - before == retried.len();
    }
    for witness in unstable {
        tally.add_witness(
            Witness { place: Place::Extra, violation: Violation::plain(code::UNSTABLE), ..witness },
            0,
        );
    }
}
