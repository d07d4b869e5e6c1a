//! Runs any suite against any subject: inference, the budget, shrinking, and the report's data.

mod explain;
mod findings;
mod fold;
mod infer;
pub(crate) mod options;
mod plan;
mod remedy;
pub(crate) mod replay;
pub(crate) mod report;
pub(crate) mod saved;
pub(crate) mod shrink;
pub(crate) mod single;
pub(crate) mod subject;
mod tally;
pub(crate) mod tribunal;
mod worker;

use std::time::Instant;

use self::findings::Inquiry;
use self::options::Options;
use self::plan::Plan;
use self::report::{ExhaustivePart, Finding, SuiteReport, Untested};
use self::subject::{Asker, Halt, Subject};
use self::tally::Tally;
use self::tribunal::{Choice, Source, Tribunal};
use self::worker::{Queue, Worker};
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::geometry::Format;
use crate::suite::{Capability, Setup, Suite};
use crate::text::count;

/// What crashes and hangs may cost in one suite before it is cut short.
const SUITE_BUDGET: u32 = 48;

/// A subject's number type, form, capabilities and contract, and how much to run.
pub(crate) struct Run<'a> {
    pub format: Format,
    pub can: &'a [Capability],
    pub contract: &'a Contract,
    pub options: &'a Options<'a>,
}

impl Run<'_> {
    /// Runs one suite. The `helpers` are more instances of the subject, each with a thread of its own.
    pub fn suite<S: Suite>(
        &self,
        subject: &mut dyn Subject<S>,
        helpers: Vec<&mut (dyn Subject<S> + Send)>,
    ) -> Result<SuiteReport> {
        self.options.validate()?;
        let setup = Setup::new(self.format, self.can, self.contract.terms(S::NAME)?);
        let started = Instant::now();
        let mut asker = Asker::new(subject, SUITE_BUDGET);
        let inference = infer::infer(&setup, &mut asker, self.options.reinfer);
        let tribunal = Tribunal::<S>::new(&setup, &inference.choices);
        let plan = Plan::<S>::new(&tribunal.setup, self.options.seed);
        let queue = Queue { plan: &plan, options: self.options, started, next: 0.into() };
        let mut report =
            SuiteReport { suite: S::NAME.into(), described: inference.described, ..SuiteReport::default() };

        let mut worker = Worker::new(asker, &tribunal);
        for (case, reply) in &inference.asked {
            worker.tally.record(None, case, reply, tribunal.rule(case, reply));
        }
        let saved = self.saved_cases::<S>(&tribunal.setup, &mut report.untested);
        let first = inference.halt.map_or_else(|| worker.run_extra(saved), Err);
        let (mut tally, halt) = work(worker, helpers, &tribunal, &queue, first);
        if tally.judged.all == 0 && halt.is_none() {
            return Err(Error::contract(format!("the domain leaves no room for any case of `{}`", S::NAME)));
        }

        let mut findings =
            Inquiry { tribunal: &tribunal, contract: self.contract, subject }.findings(&mut tally);
        merge_if_misread(&mut findings, &tribunal.setup, &tally, subject);
        report.cut_short = halt.map(|Halt(reason)| reason);
        summarise(&mut report, &tally, &plan, &inference.choices);
        let complete = report.cut_short.is_none()
            && tally.skipped == 0
            && self.options.shard.is_none_or(|(_, shards)| shards == 1)
            && (tally.cases >= plan.default_cases()
                || (self.options.cases, self.options.time) == (None, None));
        report.sort_findings(findings, self.contract, complete);
        Ok(report)
    }

    fn saved_cases<S: Suite>(&self, setup: &Setup, untested: &mut Vec<Untested>) -> Vec<S::Case> {
        let own = self.options.saved.iter().filter(|saved| saved.suite == S::NAME);
        let usable = |saved: &saved::Saved| {
            saved.cases::<S>(self.format).ok().filter(|cases| cases.iter().all(|case| S::admits(setup, case)))
        };
        let (cases, left_out): (Vec<_>, Vec<_>) = own.map(usable).partition(Option::is_some);
        if !left_out.is_empty() {
            let reason = format!(
                "{} for another number type, form, domain or capability",
                count(left_out.len() as u64, "case")
            );
            untested.push(Untested::new("saved-cases", reason));
        }
        cases.into_iter().flatten().flatten().collect()
    }
}

/// Drains the queue with every instance of the subject, unless the `first` cases have halted the run already.
fn work<S: Suite>(
    mut worker: Worker<'_, S>,
    helpers: Vec<&mut (dyn Subject<S> + Send)>,
    tribunal: &Tribunal<'_, S>,
    queue: &Queue<'_, S>,
    first: Result<(), Halt>,
) -> (Tally<S>, Option<Halt>) {
    let mut total = Tally::new();
    let halt = first.err().or_else(|| {
        std::thread::scope(|scope| {
            let help = |subject: &mut (dyn Subject<S> + Send)| {
                let mut worker = Worker::new(Asker::new(subject, SUITE_BUDGET), tribunal);
                (worker.drain(queue).err(), worker.tally)
            };
            let threads: Vec<_> =
                helpers.into_iter().map(|subject| scope.spawn(move || help(subject))).collect();
            threads.into_iter().fold(worker.drain(queue).err(), |halt, thread| {
                let (own_halt, tally) =
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                total.add(tally);
                halt.or(own_halt)
            })
        })
    });
    total.add(worker.tally);
    (total, halt)
}

/// Code that reads another form fails in many ways, which are all one fault.
fn merge_if_misread<S: Suite>(
    findings: &mut Vec<Finding>,
    setup: &Setup,
    tally: &Tally<S>,
    subject: &mut dyn Subject<S>,
) {
    let fails_widely = tally.failed.all * 100 > tally.judged.all;
    let answers = |finding: &Finding| subject::code::ALL.iter().all(|code| code.name != finding.code);
    if fails_widely
        && let Some(kept) = findings.iter().position(answers)
        && let Some(form) = remedy::other_form(setup, subject)
    {
        let mut finding = findings.remove(kept);
        finding
            .includes
            .extend(findings.drain(..).flat_map(|other| other.includes.into_iter().chain([other.code])));
        finding.cause = format!(
            "The code does not read the four numbers as `{}`, the form that it declares.",
            setup.format.form
        );
        finding.remedies = vec![form];
        findings.push(finding);
    }
}

fn summarise<S: Suite>(
    report: &mut SuiteReport,
    tally: &Tally<S>,
    plan: &Plan<'_, S>,
    choices: &[Choice<S::Case>],
) {
    report.cases = tally.cases;
    report.map = tally.map.clone();
    report.classes = explain::classes::<S>(&tally.failed, &tally.judged);
    let empty = S::CLASSES
        .iter()
        .zip(0..)
        .filter(|(class, index)| tally.judged.of_class(*index) == 0 && !class.needs.is_empty());
    report
        .untested
        .extend(empty.map(|(class, _)| Untested::new(class.name, format!("needs {}", class.needs))));
    for (index, choice) in choices.iter().enumerate() {
        let key = choice.rule.key();
        match choice.source {
            Source::Undecided(_) if report.untested.iter().any(|untested| untested.name == key) => {}
            Source::Undecided(_) => report
                .untested
                .push(Untested::new(format!("{key}-convention"), "no probe told its values apart")),
            _ => report.conventions.push(
                choice.fallback().filter(|_| tally.mixed.contains(&index)).unwrap_or(&choice.rule).clone(),
            ),
        }
        report.declared.extend((choice.source == Source::Declared).then_some(key));
    }
    if tally.skipped > 0 {
        report.untested.push(Untested::new(
            "skipped",
            format!("{} like those that crashed or hung the subject", count(tally.skipped, "case")),
        ));
    }
    let all = &plan.exhaustive;
    let proof = all.proves.filter(|_| tally.exhaustive == all.count && tally.evidence.is_empty());
    report.exhaustive =
        Some(ExhaustivePart { what: all.what, count: all.count, run: tally.exhaustive, proof });
}

impl SuiteReport {
    /// Takes the findings in, with those that the contract accepts set apart.
    pub(crate) fn sort_findings(&mut self, findings: Vec<Finding>, contract: &Contract, complete: bool) {
        let known = || contract.known.iter().filter(|known| known.suite == self.suite);
        let occurs = |code: &String| {
            findings.iter().any(|finding| finding.code == *code || finding.includes.contains(code))
        };
        self.stale_known = known()
            .filter(|known| complete && !occurs(&known.code))
            .map(|known| known.code.clone())
            .collect();
        let marked = findings.into_iter().map(|finding| {
            let accepted = known().find(|known| known.code == finding.code).map(|known| known.reason.clone());
            Finding { accepted, ..finding }
        });
        (self.known, self.findings) = marked.partition(|finding| finding.accepted.is_some());
    }
}
