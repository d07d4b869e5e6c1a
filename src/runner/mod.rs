//! Plans, asks, judges and tallies any suite against any subject. What comes out is evidence, and no guess goes into it.

pub(crate) mod accepted;
mod controls;
mod infer;
pub(crate) mod judge;
mod measure;
pub(crate) mod options;
pub(crate) mod plan;
mod queue;
pub(crate) mod saved;
pub(crate) mod stability;
pub(crate) mod subject;
mod summary;
pub(crate) mod tally;
mod ties;
pub(crate) mod trial;
mod worker;

use std::time::Instant;

use self::accepted::AcceptedSuite;
use self::controls::{Controls, LONG_SEARCH};
use self::infer::Aim;
use self::judge::Judge;
use self::options::Options;
use self::plan::Plan;
use self::queue::Queue;
use self::subject::{Asker, Halt, Subject};
use self::tally::{Place, Tally, Witness};
use self::worker::Worker;
use crate::contract::{Contract, Rule, SuiteName, Touch};
use crate::error::{Error, Result};
use crate::model::Case;
use crate::report::{RunKey, SuiteReport, Untested};
use crate::setup::{Capability, Setup};
use crate::shape::Format;
use crate::suite::{self, AnyCase, Reply};
use crate::text::count;

/// What crashes and hangs may cost in one suite before it is cut short.
const SUITE_BUDGET: u32 = 48;
/// The same for the experiments that look for its constants.
const EXPERIMENT_BUDGET: u32 = 4;

/// A subject's number type, form, capabilities and contract, and how much to run.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    /// What the accepted file calls the subject.
    pub name: &'a str,
    pub format: Format,
    pub can: &'a [Capability],
    pub contract: &'a Contract,
    pub options: &'a Options<'a>,
}

/// All that one suite's run has shown.
pub(crate) struct Gathered {
    /// The terms before any convention was inferred.
    pub setup: Setup,
    pub judge: Judge,
    pub tally: Tally,
    /// The cases that conventions were inferred from, with their replies.
    pub probes: Vec<(AnyCase, Reply)>,
    /// The report, but for its findings.
    pub report: SuiteReport,
    /// Whether a code that did not occur can be taken to be gone.
    pub is_complete: bool,
    /// The accepted codes whose witness was asked.
    pub retried: Vec<String>,
    /// How many exhaustive and how many seeded cases a default run has.
    pub default_mix: [u64; 2],
    pub deadline: Option<Instant>,
}

impl<'a> Run<'a> {
    pub fn accepted(&self, suite: &str) -> Option<&'a AcceptedSuite> {
        self.options.accepted?.entry(self.name, suite)
    }

    pub fn setup(&self, suite: &SuiteName) -> Result<Setup> {
        let terms = self.contract.terms(&suite.name)?;
        let mut setup =
            Setup { levels: self.options.levels.clone(), ..Setup::new(self.format, self.can, terms) };
        setup.can.extend(setup.terms.declares("on_ground").then_some(Capability::OnGround));
        match suite::of(suite).refuses(&setup) {
            Some(reason) => Err(Error::contract(format!("`{}` cannot run: {reason}", suite.name))),
            None => Ok(setup),
        }
    }

    /// The game's own constants, and the contract with them declared.
    pub fn find_constants(
        &self,
        suite: &SuiteName,
        subject: &mut dyn Subject,
    ) -> Result<(Vec<Rule>, Contract)> {
        let setup = self.setup(suite)?;
        let mut asker = Asker::new(subject, &setup, EXPERIMENT_BUDGET, None);
        let found = suite::of(suite).constants(&setup, &mut |case| asker.ask_one(case).ok()?.ok());
        let contract =
            found.iter().fold(self.contract.clone(), |all, it| all.with_for(&suite.name, it.clone()));
        // What the rest of the contract or the user's levels rule out is judged as a fault.
        let can_run = Run { contract: &contract, ..*self }.setup(suite).is_ok();
        Ok(if can_run { (found, contract) } else { (Vec::new(), self.contract.clone()) })
    }

    /// Rounding may decide exact touching of shapes other than rectangles, so `open` and `closed` bind only code that
    /// always does the opposite. Gives the contract to run under, and a note if it does not bind.
    pub fn bind_touching(
        &self,
        suite: &SuiteName,
        subject: &mut dyn Subject,
    ) -> Result<(Contract, Option<String>)> {
        let contract = self.contract.clone();
        let Some(wanted) = contract.unbound_touching(suite).filter(|_| !self.options.reinfer) else {
            return Ok((contract, None));
        };
        let setup = self.setup(suite)?;
        let choices =
            infer::infer(&setup, &mut Asker::new(subject, &setup, SUITE_BUDGET, None), Aim::JudgeOnly)
                .choices;
        if choices
            .iter()
            .any(|it| matches!(it.rule, Rule::Touching(own) if !own.allows(wanted == Touch::Hit)))
        {
            return Ok((contract.with_for(&suite.name, Rule::Touching(wanted)), None));
        }
        let note = format!(
            "the built-in contract does not bind every exact touch of these shapes; to have that, declare \
             `touching = \"{wanted}\"` in [{}]",
            suite.name
        );
        Ok((contract, Some(note)))
    }

    /// Runs one suite. The `helpers` are more instances of the subject, each with a thread of its own.
    pub fn gather(
        &self,
        name: &'static SuiteName,
        subject: &mut dyn Subject,
        helpers: Vec<&mut (dyn Subject + Send)>,
    ) -> Result<Gathered> {
        let (options, started) = (self.options, Instant::now());
        options.validate()?;
        let setup = self.setup(name)?;
        let mut asker = Asker::new(subject, &setup, SUITE_BUDGET, None);
        let inference =
            infer::infer(&setup, &mut asker, if options.reinfer { Aim::Afresh } else { Aim::Usual });
        let judge = Judge::new(&inference.setup, inference.choices.into());
        let (plan, controls) = (Plan::new(&judge.setup, options.seed), Controls::new(&judge));
        let (catching, uncaught) = controls.search(&plan, LONG_SEARCH);
        let mut report = SuiteReport {
            suite: name.name.clone(),
            described: inference.described,
            ..SuiteReport::default()
        };

        let mut worker = Worker::new(asker, &judge);
        let probes = inference.asked;
        probes.iter().cloned().for_each(|(case, reply)| worker.record(Place::Fixed, case, reply));
        let saved = self.saved_cases(&judge, &mut report.untested);
        let mut retried = Vec::new();
        let first = inference
            .halt
            .map_or_else(|| worker.run(Place::Fixed, &catching), Err)
            .and_then(|()| self.before_the_counted_cases(&mut worker, &judge, &saved, &mut retried));

        let end = options.cases.unwrap_or(if options.time.is_some() { u64::MAX } else { plan.default_cases });
        // It cannot pass, and making cases that hardly fit is slow.
        let end = if uncaught.is_some() { end.min(judge.suite.about().chunk) } else { end };
        let progress = |cases, share| options.progress.map_or((), |show| show(&name.name, cases, share));
        let mut queue = Queue::new(&plan, judge.suite.about().chunk, end);
        (queue.shard, queue.progress) = (options.shard.unwrap_or((1, 1)), &progress);
        queue.time = options.time.map(|time| (started, time));
        let (mut tally, halt) = work(worker, helpers, &judge, &queue, first);

        let deadline = options.time.and_then(|time| started.checked_add(time));
        stability::ask_again(&judge, &mut Asker::new(subject, &judge.setup, 1, deadline), &mut tally);
        report.cut_short = halt.map(|Halt(reason)| reason).or_else(|| uncaught.map(|it| controls.excuse(it)));
        if let Some(reason) =
            report.cut_short.as_ref().filter(|_| uncaught.is_some() && tally.judged.all == 0)
        {
            return Err(Error::contract(format!(
                "the domain leaves no room for any case of `{}`: {reason}",
                name.name
            )));
        }
        summary::fill_in(&mut report, &judge, &tally, &plan);
        report.run = RunKey::of(self, &setup, end);
        let is_complete = report.cut_short.is_none()
            && queue.shard.1 == 1
            && (tally.cases() >= plan.default_cases || (options.cases, options.time) == (None, None));
        let default_mix = [plan.exhaustive.count, judge.suite.about().seeded];
        drop((plan, controls));
        Ok(Gathered { setup, judge, tally, probes, report, is_complete, retried, default_mix, deadline })
    }

    /// Asks the saved cases, and the witness of each accepted code, which is evidence of that code alone.
    fn before_the_counted_cases(
        &self,
        worker: &mut Worker<'_>,
        judge: &Judge,
        saved: &[AnyCase],
        retried: &mut Vec<String>,
    ) -> Result<(), Halt> {
        let spent = worker.asker.spent;
        worker.run(Place::Extra, saved)?;
        let accepted = self.accepted(&judge.setup.terms.suite.name);
        for (code, value) in accepted.into_iter().flat_map(AcceptedSuite::witnesses) {
            let Some(case) = AnyCase::read(value, &judge.setup).ok().filter(|case| judge.admits(case)) else {
                continue;
            };
            let reply = worker.asker.ask_one(&case)?;
            if let Some(violation) = judge.violation(&case, &reply, code) {
                worker.tally.add_witness(Witness { place: Place::Extra, case, reply, violation }, 0);
            }
            retried.push(code.to_owned());
        }
        worker.asker.spent = spent;
        Ok(())
    }

    fn saved_cases(&self, judge: &Judge, untested: &mut Vec<Untested>) -> Vec<AnyCase> {
        let own = self.options.saved.iter().filter(|saved| saved.suite == judge.setup.terms.suite);
        let usable = |saved: &saved::Saved| {
            saved.all_cases(self.format).ok().filter(|cases| cases.iter().all(|case| judge.admits(case)))
        };
        let (cases, left_out): (Vec<_>, Vec<_>) = own.map(usable).partition(Option::is_some);
        if !left_out.is_empty() {
            let cases = count(left_out.len() as u64, "case");
            let reason = format!("{cases} for another number type, form, domain or capability");
            untested.push(Untested::new("saved-cases", reason));
        }
        cases.into_iter().flatten().flatten().collect()
    }
}

/// Drains the queue with every instance of the subject, unless the `first` cases have halted the run already.
fn work(
    mut worker: Worker<'_>,
    helpers: Vec<&mut (dyn Subject + Send)>,
    judge: &Judge,
    queue: &Queue<'_>,
    first: Result<(), Halt>,
) -> (Tally, Option<Halt>) {
    let mut total = Tally::new(judge.suite.about().classes.len());
    let listed = worker.listed & !worker.tally.tested;
    let halt = first.err().or_else(|| {
        std::thread::scope(|scope| {
            let help = move |subject: &mut (dyn Subject + Send)| {
                let mut worker = Worker::new(Asker::new(subject, &judge.setup, SUITE_BUDGET, None), judge);
                worker.listed = listed;
                (worker.drain(queue, &|_| false).err(), worker.tally)
            };
            let threads: Vec<_> =
                helpers.into_iter().map(|subject| scope.spawn(move || help(subject))).collect();
            threads.into_iter().fold(worker.drain(queue, &|_| false).err(), |halt, thread| {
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
