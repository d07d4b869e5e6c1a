//! `check`, `accept`, `infer` and `replay`: the commands that drive an adapter.

use std::path::{Path, PathBuf};

use super::files::{self, CaseFile};
use super::session::Session;
use super::{Status, args, deliver, terminal};
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::render::{self, style::Style};
use crate::report::Report;
use crate::runner::accepted::Accepted;
use crate::runner::options::Options;
use crate::runner::saved::Log;

const DEFAULT_ACCEPTED: &str = "hitproof.accepted.json";

/// `check` or, if it `accepts_all`, `accept`.
pub(super) fn check(args: &args::Check, accepts_all: bool) -> Result<(Status, Report)> {
    let path = args.gate.accepted.clone().unwrap_or_else(|| DEFAULT_ACCEPTED.into());
    let (report, subject, file) = or_junit(run(args, &path, accepts_all), &args.gate.output)?;
    let evidence = report.suites.iter().flat_map(|suite| &suite.evidence);
    let new = evidence.filter(|it| accepts_all || !it.is_accepted).map(|it| it.saved.as_str());
    let saved = file.map_or(Ok(()), |file| file.add_lines(new));
    let accepts_some = accepts_all && report.suites.iter().any(|it| it.cut_short.is_none());
    let kept = if accepts_some { accept(&path, &subject, &report) } else { Ok(()) };
    let status = deliver(&report, &args.gate.output)?;
    if accepts_all && !accepts_some {
        terminal::complain("nothing was accepted, since the run is incomplete");
    } else if accepts_all && kept.is_ok() && args.subject.caller.is_none() {
        let but = if report.suites.iter().any(|it| it.cut_short.is_some()) {
            ", but for the suites that are incomplete"
        } else {
            ""
        };
        terminal::complain(&format!("wrote {}{but}", path.display()));
    }
    saved.and(kept).map(|()| (status, report))
}

/// The report, what the accepted file calls the subject, and the file that its cases are to be saved in.
fn run(
    args::Check { gate: args, maps, subject }: &args::Check,
    path: &PathBuf,
    accepts_all: bool,
) -> Result<(Report, String, Option<CaseFile>)> {
    let given = files::contract(args.contract.contract.as_deref())?;
    let inputs: Vec<&PathBuf> = args.contract.contract.iter().chain(&maps.files).collect();
    let written = || args.output.html.iter().chain(&args.save).chain(accepts_all.then_some(path));
    files::ensure_writable(
        args.output.html.as_deref(),
        inputs.iter().copied().chain(&args.save).chain([path]),
    )?;
    files::ensure_writable(args.save.as_deref(), inputs.iter().copied().chain([path]))?;
    files::ensure_writable(accepts_all.then_some(path.as_path()), inputs)?;
    files::ensure_not_adapter(written(), &subject.command)?;
    // A file that was named must be there, or a typing mistake would go unnoticed.
    let is_needed = args.accepted.is_some() && !accepts_all && subject.caller.is_none();
    let accepted = (is_needed || path.exists()).then(|| Accepted::load(path)).transpose()?;
    let accepted = accepted.or_else(|| accepts_all.then(Accepted::default));
    let file = args.save.as_deref().map(CaseFile::open).transpose()?;
    let options = Options {
        shard: args.shard,
        saved: file.as_ref().map_or(&[], |file| &file.cases),
        accepted: accepted.as_ref(),
        accepts_all,
        levels: maps.read()?.into(),
        ..Options::default()
    };
    let mut session = Session::start(subject, args.budget.jobs)?;
    let mut report = session.check(&given, &args.budget, options)?;
    report.require(&args.required);
    Ok((report, session.name.clone(), file))
}

fn accept(path: &Path, subject: &str, report: &Report) -> Result<()> {
    files::update(path, |old| {
        let mut accepted =
            old.filter(|old| !old.is_empty()).map(Accepted::read).transpose()?.unwrap_or_default();
        accepted.update(subject, report);
        Ok(accepted.to_text().into_bytes())
    })
}

pub(super) fn infer(args: &args::Infer) -> Result<Status> {
    let given = files::contract(args.contract.contract.as_deref())?;
    let options = Options { reinfer: true, levels: args.maps.read()?.into(), ..Options::default() };
    let mut session = Session::start(&args.subject, args.budget.jobs)?;
    let report = session.check(&given, &args.budget, options)?;
    terminal::print(&render::contract::inferred(
        &report,
        &session.hello.contract.clone().overridden_by(&given),
    ))?;
    if !report.passed() {
        let verdict = render::facts::verdict(&report, Style::PLAIN);
        terminal::complain(&format!("{verdict}. `hitproof check` gives the whole report."));
    }
    Ok(Status::of(&report))
}

/// Also gives the cases that were replayed.
pub(super) fn replay(args: &args::Replay) -> Result<(Status, Log)> {
    let replayed = read_saved(args)
        .and_then(|(given, saved)| Ok((Session::start(&args.subject, 1)?.replay(&given, &saved)?, saved)));
    let (report, saved) = or_junit(replayed, &args.output)?;
    Ok((deliver(&report, &args.output)?, saved))
}

/// The contract, and the cases that are to be replayed.
fn read_saved(args: &args::Replay) -> Result<(Contract, Log)> {
    let given = files::contract(args.contract.contract.as_deref())?;
    let inputs = [args.file.clone(), DEFAULT_ACCEPTED.into()];
    files::ensure_writable(args.output.html.as_deref(), args.contract.contract.iter().chain(&inputs))?;
    files::ensure_not_adapter(&args.output.html, &args.subject.command)?;
    let saved = files::read(&args.file, |source, _| {
        Some(Log::read(source)?).filter(|log| !log.cases.is_empty()).ok_or_else(|| {
            Error::input("there is no saved case in it; each is one line of JSON, as --save writes it")
        })
    })?;
    Ok((given, saved))
}

/// CI reads the JUnit file even if the run could not start, so that is a test case too.
pub(super) fn or_junit<T>(outcome: Result<T>, output: &args::Output) -> Result<T> {
    if let (Err(error), args::ReportFormat::Junit) = (&outcome, &output.format) {
        // The error itself matters more than one in printing it.
        let _ = terminal::print(&error.to_junit());
    }
    outcome
}
