//! `check`, `infer` and `replay`: the commands that drive an adapter.

use std::ffi::OsString;
use std::sync::atomic::Ordering;

use super::args::{self, Budget};
use super::files::{self, CaseFile};
use super::terminal::{self, Bar};
use super::{Status, deliver};
use crate::contract::Contract;
use crate::error::{Error, ErrorKind, Result};
use crate::protocol::client::{Adapter, INTERRUPTED};
use crate::protocol::hello::Hello;
use crate::render;
use crate::runner::Run;
use crate::runner::options::Options;
use crate::runner::replay::Replay;
use crate::runner::report::{Report, Rerun, SuiteReport, Untested};
use crate::runner::saved::Saved;
use crate::runner::subject::Subject;
use crate::suite::{self, Setup, Suite};
use crate::text::excerpt;
use crate::text::named::same_name;

pub(super) fn check(args: &args::Check) -> Result<Status> {
    let given = files::contract(args.contract.contract.as_deref())?;
    files::ensure_writable(args.output.html.as_deref(), args.contract.contract.iter().chain(&args.save))?;
    files::ensure_writable(args.save.as_deref(), &args.contract.contract)?;
    let file = args.save.as_deref().map(CaseFile::open).transpose()?;
    let options = Options {
        shard: args.shard,
        saved: file.as_ref().map_or(&[], |file| &file.cases),
        ..Options::default()
    };
    let mut session = Session::start(&args.subject, args.budget.jobs)?;
    let mut report = session.check(&given, &args.budget, options)?;
    report.require(&args.required);
    drop(session);
    let saved = file.map_or(Ok(()), |file| file.add(&report));
    deliver(&report, &args.output).and_then(|status| saved.map(|()| status))
}

pub(super) fn infer(args: &args::Infer) -> Result<Status> {
    let given = files::contract(args.contract.contract.as_deref())?;
    let mut session = Session::start(&args.subject, args.budget.jobs)?;
    let report = session.check(&given, &args.budget, Options { reinfer: true, ..Options::default() })?;
    terminal::print(&render::contract::inferred(
        &report,
        &session.hello.contract.clone().overridden_by(&given),
    ))?;
    if !report.passed() {
        terminal::complain(&format!(
            "{}. `hitproof check` gives the whole report.",
            render::text::verdict(&report, render::text::Style::PLAIN)
        ));
    }
    Ok(Status::of(&report))
}

pub(super) fn replay(args: &args::Replay) -> Result<Status> {
    let given = files::contract(args.contract.contract.as_deref())?;
    files::ensure_writable(args.output.html.as_deref(), args.contract.contract.iter().chain([&args.file]))?;
    let saved = files::read(&args.file, |source, _| {
        Some(Saved::read_all(source)?).filter(|saved| !saved.is_empty()).ok_or_else(|| {
            Error::input("there is no saved case in it; each is one line of JSON, as --save writes it")
        })
    })?;
    let mut session = Session::start(&args.subject, 1)?;
    let mut report = session.report();
    let Session { hello, adapters, .. } = &mut session;
    let replay = Replay { format: hello.format, can: &hello.can, own: &hello.contract, given: &given };
    for &name in suite::NAMES.iter().filter(|&&name| saved.iter().any(|saved| saved.suite == name)) {
        let not_offered = SuiteReport {
            suite: name.into(),
            cut_short: Some("the adapter does not offer this suite".into()),
            ..SuiteReport::default()
        };
        let visitor = ReplaySuite { replay: &replay, saved: &saved, adapter: &mut adapters[0] };
        report.suites.push(
            offers(hello, name).then(|| suite::named(name, visitor)).flatten().unwrap_or(Ok(not_offered))?,
        );
    }
    drop(session);
    deliver(&report, &args.output)
}

fn offers(hello: &Hello, suite: &str) -> bool {
    hello.suites.iter().any(|own| same_name(suite, own))
}

/// The running copies of an adapter.
struct Session {
    hello: Hello,
    adapters: Vec<Adapter>,
    command: String,
}

impl Session {
    fn start(subject: &args::Subject, jobs: u16) -> Result<Self> {
        // Adapters have process groups of their own, so Ctrl-C reaches only us, and we must end them.
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
            .map_err(|error| Error::new(ErrorKind::Io, error.to_string()))?;
        let start = || Adapter::start(&subject.command, subject.timeout);
        let (first, hello) = start()?;
        let more = (1..jobs).map(|_| start().map(|(adapter, _)| adapter));
        let adapters = std::iter::once(Ok(first)).chain(more).collect::<Result<_>>()?;
        Ok(Self {
            hello,
            adapters,
            command: subject.command.iter().map(quoted).collect::<Vec<_>>().join(" "),
        })
    }

    /// A report with no suites yet.
    fn report(&self) -> Report {
        let Hello { name, format, suites, unknown, .. } = &self.hello;
        let unknown_suites =
            suites.iter().filter(|own| !suite::NAMES.iter().any(|name| same_name(name, own)));
        let warn = |name: &String| {
            format!("the adapter offers \"{}\", which this hitproof does not know", excerpt(name, 40))
        };
        Report {
            subject: format!(
                "{} ({}, {})",
                name.chars().take(200).collect::<String>(),
                format.number,
                format.form
            ),
            warnings: unknown_suites.chain(unknown).take(8).map(warn).collect(),
            rerun: Rerun::Command(self.command.clone()),
            ..Report::default()
        }
    }

    fn check(&mut self, given: &Contract, budget: &Budget, options: Options<'_>) -> Result<Report> {
        let wanted = suite::NAMES
            .iter()
            .copied()
            .filter(|name| budget.suites.is_empty() || budget.suites.iter().any(|own| own == name));
        let (offered, missing): (Vec<&str>, Vec<&str>) = wanted.partition(|name| offers(&self.hello, name));
        if offered.is_empty() {
            let own = if self.hello.suites.is_empty() {
                "no suites".into()
            } else {
                excerpt(&self.hello.suites.join(", "), 200)
            };
            return Err(Error::new(
                ErrorKind::Adapter,
                format!("no suite to run: the adapter offers {own}, and none of {}", missing.join(", ")),
            ));
        }
        let contract = self.hello.contract.clone().overridden_by(given);
        offered.iter().try_for_each(|name| contract.terms(name).map(drop))?;
        let untested = missing
            .into_iter()
            .map(|name| Untested::new(name, "the adapter does not offer this suite"))
            .collect();
        let mut report = Report { seed: Some(budget.seed), untested, ..self.report() };

        let bar = Bar::new();
        let progress = |suite: &str, cases, share| bar.show(suite, cases, share);
        let time = budget.time.map(|time| time / offered.len() as u32);
        let options =
            Options { seed: budget.seed, cases: budget.cases, time, progress: Some(&progress), ..options };
        let run =
            Run { format: self.hello.format, can: &self.hello.can, contract: &contract, options: &options };
        for name in offered {
            // What earlier suites found is kept, whatever becomes of this one.
            let outcome =
                suite::named(name, CheckSuite { run: &run, adapters: &mut self.adapters }).transpose();
            let stopped = |error: Error| {
                Some(SuiteReport {
                    suite: name.into(),
                    cut_short: Some(error.to_string()),
                    ..SuiteReport::default()
                })
            };
            report.suites.extend(outcome.unwrap_or_else(stopped));
        }
        Ok(report)
    }
}

/// A word of a command, as a POSIX shell needs it.
fn quoted(word: &OsString) -> String {
    let word = word.to_string_lossy();
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=:,+@".contains(c));
    if is_plain { word.into_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

struct CheckSuite<'a> {
    run: &'a Run<'a>,
    adapters: &'a mut [Adapter],
}

impl suite::Visitor for CheckSuite<'_> {
    type Output = Result<SuiteReport>;

    fn visit<S: Suite>(self) -> Self::Output {
        let setup = Setup::new(self.run.format, self.run.can, self.run.contract.terms(S::NAME)?);
        self.adapters.iter_mut().for_each(|adapter| adapter.judged = Some(setup.clone()));
        let (first, more) = self.adapters.split_at_mut(1);
        self.run.suite::<S>(
            &mut first[0],
            more.iter_mut().map(|adapter| adapter as &mut (dyn Subject<S> + Send)).collect(),
        )
    }
}

struct ReplaySuite<'a> {
    replay: &'a Replay<'a>,
    saved: &'a [Saved],
    adapter: &'a mut Adapter,
}

impl suite::Visitor for ReplaySuite<'_> {
    type Output = Result<SuiteReport>;

    fn visit<S: Suite>(self) -> Self::Output {
        self.replay.run::<S>(self.saved, self.adapter)
    }
}
