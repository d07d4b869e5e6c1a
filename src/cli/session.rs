//! The running copies of an adapter, and a run of its suites.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use super::args::{self, Budget};
use super::terminal::Bar;
use crate::contract::{Contract, PLAY, QUERIES, SuiteName};
use crate::error::{Error, ErrorKind, Result};
use crate::explain::{self, replay::Replay};
use crate::playtest;
use crate::protocol::client::Adapter;
use crate::protocol::hello::Hello;
use crate::report::{Report, Rerun, SuiteReport, Untested};
use crate::runner::Run;
use crate::runner::accepted::IN_FILE;
use crate::runner::options::Options;
use crate::runner::saved::Log;
use crate::runner::subject::Subject;
use crate::text::excerpt;
use crate::text::named::same_name;

const NOT_OFFERED: &str = "the adapter does not offer this suite";

pub(super) struct Session {
    pub hello: Hello,
    /// What the accepted file calls the subject.
    pub name: String,
    adapters: Vec<Adapter>,
    rerun: Rerun,
    /// Whether the user chose which suites it offers. A package checks one function at a time, as Rust does.
    is_adapter: bool,
}

impl Session {
    pub fn start(subject: &args::Subject, jobs: u16) -> Result<Self> {
        // Adapters have process groups of their own, so Ctrl-C reaches only us, and we must end them.
        crate::protocol::signals::catch_interrupts()?;
        let start = || Adapter::start(&subject.command, subject.timeout);
        let (first, hello) = start()?;
        let more = (1..jobs).map(|_| start().map(|(adapter, _)| adapter));
        let adapters = std::iter::once(Ok(first)).chain(more).collect::<Result<_>>()?;
        let command = || {
            subject.command.iter().map(|word| quoted(&word.to_string_lossy())).collect::<Vec<_>>().join(" ")
        };
        let given = subject.rerun.clone().or(subject.caller.clone().map(Rerun::Template));
        let is_adapter = given.is_none();
        let rerun = given.unwrap_or_else(|| Rerun::of_adapter(&command()));
        let words = subject.command.iter().rev().filter(|_| subject.rerun.is_none());
        let file = words.map(Path::new).find(|word| word.is_file()).and_then(Path::file_stem);
        let name =
            shown_name(&hello) + &file.map(|it| format!("{IN_FILE}{}", it.display())).unwrap_or_default();
        Ok(Self { hello, name, adapters, rerun, is_adapter })
    }

    fn offers(&self, suite: &SuiteName) -> bool {
        self.hello.suites.iter().any(|own| SuiteName::find(own) == Some(suite))
    }

    /// A report with no suites yet.
    fn report(&self, contract: &Contract) -> Report {
        Report {
            subject: shown_name(&self.hello),
            warnings: explain::unknown_codes(contract),
            rerun: self.rerun.clone(),
            ..Report::default()
        }
    }

    /// The offered suites that `wanted` selects, and the names in it that select none.
    fn select(&self, wanted: &[String]) -> Result<(Vec<&'static SuiteName>, Vec<Untested>)> {
        let names: Vec<&str> =
            if wanted.is_empty() { QUERIES.to_vec() } else { wanted.iter().map(String::as_str).collect() };
        let selects = |name: &str, suite: &SuiteName| {
            same_name(suite.query, name) || SuiteName::find(name) == Some(suite)
        };
        let offered: Vec<_> = SuiteName::all()
            .iter()
            .filter(|suite| self.offers(suite) && names.iter().any(|name| selects(name, suite)))
            .collect();
        let mut missing: Vec<&str> =
            names.into_iter().filter(|name| !offered.iter().any(|it| selects(name, it))).collect();
        missing.dedup();
        let odd = self.hello.suites.iter().find_map(|own| SuiteName::read(own).err());
        let refusal = match odd {
            _ if offered.is_empty() || !(wanted.is_empty() || missing.is_empty()) => {
                let own = match &self.hello.suites[..] {
                    [] => "no suites".into(),
                    suites => excerpt(&suites.join(", "), 200),
                };
                let why = odd.map_or_else(String::new, |error| format!(" ({error})"));
                let head = if offered.is_empty() { "no suite to run" } else { "--suite" };
                Some(format!("{head}: the adapter offers {own}, and none of {}{why}", missing.join(", ")))
            }
            Some(error) if wanted.is_empty() => {
                Some(format!("the adapter offers an {error}. To run only the others, name them with --suite"))
            }
            _ => None,
        };
        if let Some(message) = refusal {
            return Err(Error::new(ErrorKind::Adapter, message));
        }
        let mut untested: Vec<Untested> =
            missing.into_iter().map(|name| Untested::new(name, NOT_OFFERED)).collect();
        if wanted.is_empty() && offered.iter().all(|suite| suite.is_plain()) {
            untested
                .push(Untested::new("shapes", "the adapter offers no suite of shapes other than rectangles"));
        }
        untested.retain(|_| self.is_adapter);
        Ok((offered, untested))
    }

    pub fn check(&mut self, given: &Contract, budget: &Budget, options: Options<'_>) -> Result<Report> {
        let (offered, untested) = self.select(&budget.suites)?;
        let contract = self.hello.contract.clone().overridden_by(given);
        offered.iter().try_for_each(|suite| contract.terms(&suite.name).map(drop))?;
        let mut report = Report { seed: Some(budget.seed), untested, ..self.report(&contract) };
        let name = &self.name;
        let is_whole = budget.suites.is_empty() && matches!(self.rerun, Rerun::Command { .. });
        let accepted = options.accepted.filter(|_| is_whole).into_iter().flat_map(|it| it.suites(name));
        let dropped = accepted.filter(|name| offered.iter().all(|suite| suite.name != *name));
        report
            .warnings
            .extend(dropped.map(|name| format!("findings of `{name}` are accepted, but {NOT_OFFERED}")));
        if !options.levels.is_empty() && offered.iter().all(|suite| suite.query != "tiles") {
            return Err(Error::input("--map is for the suite `tiles`, which is not among those that run"));
        }
        if budget.frames.is_some() && offered.iter().all(|suite| suite.query != PLAY) {
            return Err(Error::input("--frames is for the suite `play`, which is not among those that run"));
        }

        let (bar, started) = (Bar::new(), Instant::now());
        let progress = |suite: &str, cases, share| bar.show(suite, cases, share);
        for (done, suite) in offered.iter().enumerate() {
            // What one suite overdraws, the later ones go without.
            let left = |time: std::time::Duration| {
                time.saturating_sub(started.elapsed()) / (offered.len() - done) as u32
            };
            let time = budget.time.map(|time| left(time).max(std::time::Duration::from_millis(1)));
            let options = &Options {
                seed: budget.seed,
                cases: budget.cases,
                frames: budget.frames,
                time,
                progress: Some(&progress),
                ..options.clone()
            };
            let run =
                Run { name, format: self.hello.format, can: &self.hello.can, contract: &contract, options };
            let (first, more) = self.adapters.split_at_mut(1);
            let helpers = more.iter_mut().map(|adapter| adapter as &mut (dyn Subject + Send)).collect();
            // What earlier suites found is kept, whatever becomes of this one.
            let outcome = match suite.query {
                PLAY => {
                    playtest::check(&run, &mut first[0], helpers).map(|it| with_remarks(it, &self.adapters))
                }
                _ => explain::check(&run, suite, &mut first[0], helpers),
            };
            if let (Err(error), [only]) = (&outcome, &offered[..])
                && only.query == PLAY
            {
                return Err(error.clone());
            }
            report.suites.push(outcome.unwrap_or_else(|error| not_run(suite, error.to_string())));
        }
        report.join_alike();
        Ok(report)
    }

    pub fn replay(&mut self, given: &Contract, log: &Log) -> Result<Report> {
        let mut report = self.report(given);
        for suite in SuiteName::all().iter().filter(|suite| log.mentions(suite)) {
            let Hello { format, can, contract: own, .. } = &self.hello;
            report.suites.push(match self.offers(suite) {
                true if suite.query == PLAY => {
                    playtest::replay(*format, [own, given], log, &mut self.adapters[0])?
                }
                true => Replay { format: *format, can, own, given }.run(suite, log, &mut self.adapters[0])?,
                false => not_run(suite, NOT_OFFERED.into()),
            });
        }
        Ok(report)
    }
}

/// Adds what a game's driver has said of itself.
fn with_remarks(mut report: SuiteReport, adapters: &[Adapter]) -> SuiteReport {
    let left_out: BTreeMap<_, _> = adapters.iter().rev().flat_map(|it| &it.reader.left_out.0).collect();
    report.untested.extend(left_out.into_iter().map(|(name, reason)| Untested::new(name, reason)));
    report.notes.splice(..0, adapters[0].reader.notes.clone());
    report
}

fn shown_name(Hello { name, format, .. }: &Hello) -> String {
    format!("{} ({}, {})", name.chars().take(200).collect::<String>(), format.number, format.form)
}

fn not_run(suite: &SuiteName, reason: String) -> SuiteReport {
    SuiteReport { suite: suite.name.clone(), cut_short: Some(reason), ..SuiteReport::default() }
}

/// A word of a command for a POSIX shell, on one line and with no character that would steer a terminal.
pub(super) fn quoted(word: &str) -> String {
    let plain = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    if crate::text::printable(word) == word {
        return plain(word);
    }
    let body = word.trim_end_matches('\n');
    let octal: String = body
        .bytes()
        .map(|byte| match byte {
            b' ' | b'.' | b'/' | b'=' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
                char::from(byte).to_string()
            }
            _ => format!("\\{byte:03o}"),
        })
        .collect();
    // Command substitution drops newlines at the end, and the last character of IFS is one.
    format!("\"$(printf '{octal}'){}\"", "${IFS#??}".repeat(word.len() - body.len()))
}
