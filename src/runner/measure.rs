//! After a pass, looks for where the code stops being right. Nothing that is found here fails a run.

use super::judge::Judge;
use super::subject::{Asker, Subject};
use super::{Gathered, Run};
use crate::contract::Rule;
use crate::generate::Random;
use crate::model::Edge;
use crate::report::{Measurement, SuiteReport};
use crate::setup::Setup;
use crate::suite::{self, AnyCase, Reply};
use crate::text::json::ToJson;

/// What crashes and hangs may cost at one edge.
const BUDGET: u32 = 4;

impl Run<'_> {
    pub fn measure(&self, gathered: &Gathered, subject: &mut dyn Subject, report: &mut SuiteReport) {
        let Gathered { judge, deadline, tally, .. } = gathered;
        for edge in judge.suite.edges(&judge.setup) {
            let mut asker = Asker::new(subject, &judge.setup, BUDGET, *deadline);
            report.measured.extend(climb(judge, &edge, self.options.seed, &mut asker));
            report.is_measured.push(edge.covers);
        }
        report.measured.extend(exactness(judge, tally.inexact.values()));
    }
}

/// The mildest rung that fails. The hardest is tried first, since most code passes it.
fn climb(judge: &Judge, edge: &Edge<AnyCase>, seed: u64, asker: &mut Asker<'_>) -> Option<Measurement> {
    let mut fails = |rung: usize| {
        let setup = judge.setup.declaring(&edge.rungs[rung]);
        let judge = Judge::new(&setup, judge.choices.clone()).with(&edge.rungs[rung]);
        let seeded =
            (0..edge.seeded).filter_map(|index| suite::seeded_case(&setup, &mut Random::new(seed, index)));
        let probes = (edge.probes)(&setup).into_iter().filter(|case| judge.admits(case));
        let cases: Vec<AnyCase> = probes.chain(seeded).collect();
        let replies = asker.ask_until_costly(&cases).ok()?;
        cases.into_iter().zip(replies).find_map(|(case, reply)| {
            Some((judge.assess(&case, &reply).violations.into_iter().next()?.name, case))
        })
    };
    let (mut holds, mut least) = (0, edge.rungs.len() - 1);
    let (mut code, mut case) = fails(least)?;
    while holds < least {
        let middle = (holds + least) / 2;
        match fails(middle) {
            Some(found) => (least, (code, case)) = (middle, found),
            None => holds = middle + 1,
        }
    }
    let last_right = least.checked_sub(1).map(|rung| edge.rungs[rung].clone());
    Some(Measurement::new(
        &edge.rungs[least],
        &case.to_json(),
        (edge.says)(&edge.rungs[least], &code),
        last_right,
    ))
}

/// How far off the answers are that pass only by a game's tolerance.
fn exactness<'a>(judge: &Judge, asked: impl Iterator<Item = &'a (AnyCase, Reply)>) -> Option<Measurement> {
    let Setup { terms, .. } = &judge.setup;
    let strict = judge.with(&Rule::Ulps(terms.ulps));
    let inexact: Vec<_> = asked.filter(|(case, reply)| !strict.passes(case, reply)).collect();
    // The least value that every case passes with, and the case that needs it.
    let least = |values: Vec<f64>, rule: &dyn Fn(f64) -> Rule| {
        let (mut at, mut worst) = (0, &inexact.first()?.0);
        for (case, reply) in &inexact {
            let fails = |value: &f64| !strict.with(&rule(*value)).passes(case, reply);
            if at < values.len() && fails(&values[at]) {
                (at, worst) = (at + values[at..].partition_point(fails), case);
            }
        }
        Some((values[at.min(values.len() - 1)], worst))
    };
    let (ulps, case) = least((4..60).map(|power| (1_u64 << power) as f64).collect(), &Rule::Ulps)?;
    let distances =
        (-16..6).flat_map(|power| [1, 2, 5].map(|digit| format!("{digit}e{power}").parse().unwrap_or(0.0)));
    let (distance, _) = least(distances.collect(), &|more| Rule::Margin(terms.margin + more))?;
    // The rest of the run may need more than these cases do.
    let roomy = Some(Rule::Ulps(16.0 * ulps));
    Some(Measurement::new(&Rule::Ulps(ulps / 2.0), &case.to_json(), format!("exact to {distance:e}"), roomy))
}
