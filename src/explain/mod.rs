//! Turns evidence into findings: grouped, shrunk and explained. It may guess, and so it decides nothing: each code
//! that fails the run is under exactly one finding, and keeps a witness of its own.

mod describe;
mod findings;
mod group;
mod history;
mod ladders;
mod misread;
mod remedy;
pub(crate) mod replay;
pub(crate) mod shrink;
pub(crate) mod single;
mod strip;
mod witness;

use std::time::Instant;

use crate::contract::{Contract, SuiteName};
use crate::error::Result;
use crate::model::failure::code;
use crate::report::{Elapsed, SuiteReport};
use crate::runner::accepted::{self, Standing};
use crate::runner::judge::{Judge, convention_code};
use crate::runner::subject::{Asker, Subject};
use crate::runner::{Gathered, Run};
use crate::suite;
use crate::text::excerpt;

/// A run that has ended, and its subject, which may be asked more.
struct Inquiry<'a> {
    run: &'a Run<'a>,
    gathered: &'a Gathered,
    judge: &'a Judge,
    subject: &'a mut dyn Subject,
}

impl Inquiry<'_> {
    /// Asks until failures have cost this much, or the run's time is up.
    fn asker(&mut self, budget: u32) -> Asker<'_> {
        Asker::new(self.subject, &self.judge.setup, budget, self.gathered.deadline)
    }
}

/// Runs one suite, and reports on it.
pub(crate) fn check(
    run: &Run<'_>,
    suite: &'static SuiteName,
    subject: &mut dyn Subject,
    helpers: Vec<&mut (dyn Subject + Send)>,
) -> Result<SuiteReport> {
    let started = Instant::now();
    let (constants, contract) = run.find_constants(suite, subject)?;
    let (contract, note) = Run { contract: &contract, ..*run }.bind_touching(suite, subject)?;
    let run = &Run { contract: &contract, ..*run };
    let mut gathered = run.gather(suite, subject, helpers)?;
    let notes = gathered.report.notes.len();
    let mut standings = accepted::compare(&mut gathered, run);
    if run.options.accepts_all {
        let open = standings.iter_mut().filter(|(_, standing)| !matches!(standing, Standing::Accepted(_)));
        open.for_each(|(_, standing)| *standing = Standing::Accepted(String::new()));
        let report = &mut gathered.report;
        (report.stale_known, report.may_tighten) = (report.stale_in_contract.clone(), false);
        report.notes.truncate(notes);
    }
    let mut report = std::mem::take(&mut gathered.report);
    report.notes.extend(note);
    Inquiry { run, gathered: &gathered, judge: &gathered.judge, subject }.fill_in(&mut report, &standings);
    report.conventions.splice(..0, constants);
    if report.passed() && report.evidence.is_empty() && run.options.shard.is_none_or(|(shard, _)| shard == 1)
    {
        run.measure(&gathered, subject, &mut report);
    }
    report.elapsed = Elapsed(started.elapsed());
    Ok(report)
}

/// A warning for each `[[known]]` code that its suite does not have.
pub(crate) fn unknown_codes(contract: &Contract) -> Vec<String> {
    let warning = |known: &crate::contract::Known| {
        let suite = SuiteName::find(&known.suite)?;
        // A played game's events are judged as those of `contacts` and `hits` are.
        let is_played = suite.query == crate::contract::PLAY;
        let judges = if is_played {
            vec![SuiteName::find("contacts")?, SuiteName::find("hits")?]
        } else {
            vec![suite]
        };
        let of_motion = crate::motion::code::ALL.iter().filter(|_| is_played);
        let own =
            code::ALL.iter().chain(of_motion).chain(judges.iter().flat_map(|it| suite::of(it).about().codes));
        let own = own.map(|code| code.name.to_owned());
        let keys =
            crate::contract::KEYS.iter().filter(|key| judges.iter().any(|it| key.tables.contains(&it.query)));
        let codes: Vec<String> = own
            .chain(keys.flat_map(|key| [true, false].map(|declared| convention_code(key.name, declared))))
            .collect();
        let nearest = || {
            codes.iter().max_by(|a, b| {
                let likeness = |code: &str| strsim::jaro_winkler(code, &excerpt(&known.code, 64));
                likeness(a).total_cmp(&likeness(b))
            })
        };
        (!codes.contains(&known.code)).then(|| {
            let (name, nearest) = (excerpt(&known.code, 60), nearest().map_or("", String::as_str));
            format!(
                "[[known]] names `{name}`, which is no code of `{}`; did you mean `{nearest}`?",
                suite.name
            )
        })
    };
    contract.known.iter().filter_map(warning).collect()
}
