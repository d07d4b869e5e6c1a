//! The suite `play`: presses a game's keys, and has every frame judged.
//!
//! The search may guess where to go, and so it decides nothing. What it sees is replayed, shrunk and written up.

mod archive;
mod controls;
mod evidence;
mod film;
mod game;
mod outing;
mod pilot;
mod plan;
mod referee;
mod rehearsal;
mod retrial;
mod search;
mod summary;
mod survey;

use std::time::Instant;

use self::retrial::Retrial;
use self::search::Search;
use crate::contract::{Contract, PLAY};
use crate::error::{Error, Result};
use crate::game::keys::{Case, bit_of};
use crate::motion::{Figure, Keys};
use crate::report::{Elapsed, SuiteReport};
use crate::runner::Run;
use crate::runner::saved::Log;
use crate::runner::subject::Subject;
use crate::setup::Setup;
use crate::shape::Format;

/// The frames of a default run, those that are replayed among them.
const DEFAULT_FRAMES: u64 = 300_000;

/// What holds for every game of a run.
#[derive(Clone)]
struct Rules<'a> {
    setup: Setup,
    contract: &'a Contract,
    /// For the game's own random numbers.
    seed: u64,
    /// The player at the real start.
    home: Option<Figure>,
}

impl<'a> Rules<'a> {
    fn new(format: Format, contract: &'a Contract, seed: u64) -> Result<Self> {
        let rules =
            Self { setup: Setup::new(format, &[], contract.terms(PLAY)?), contract, seed, home: None };
        let terms = &rules.setup.terms;
        if terms.keys.is_empty() {
            return Err(Error::contract(
                "`play` needs the keys to press, such as `keys = [\"left\", \"right\"]` in [play]",
            ));
        }
        if terms.max_dt > 0.0 && terms.max_dt < rules.dt() {
            return Err(Error::contract(format!(
                "[play] `max_dt` ({}) is less than `dt` ({})",
                terms.max_dt,
                rules.dt()
            )));
        }
        rules.declared_drops().map(|_| rules)
    }

    fn names(&self) -> &[String] {
        &self.setup.terms.keys
    }

    fn dt(&self) -> f64 {
        Some(self.setup.terms.dt).filter(|dt| *dt > 0.0).unwrap_or(crate::game::USUAL_DT)
    }

    fn declared_drops(&self) -> Result<Option<Vec<Keys>>> {
        let (terms, names) = (&self.setup.terms, self.names());
        let together = |text: &str| {
            bit_of(names, text)
                .or_else(|_| text.split('+').try_fold(0, |all, key| Ok(all | bit_of(names, key.trim())?)))
        };
        let all = terms.drop_key.split(',').map(str::trim).filter(|it| !it.is_empty() && *it != "none");
        let drops: Result<Vec<Keys>> = all.map(together).collect();
        drops
            .map(|drops| terms.declares("drop_key").then_some(drops))
            .map_err(|error| Error::contract(format!("[play] `drop_key`: {error}")))
    }
}

/// Plays the game, and reports on it. The `helpers` are more instances of its driver.
pub(crate) fn check(
    run: &Run<'_>,
    subject: &mut dyn Subject,
    helpers: Vec<&mut (dyn Subject + Send)>,
) -> Result<SuiteReport> {
    let started = Instant::now();
    run.options.validate()?;
    // Every language's generator takes a seed of this size.
    let rules = Rules::new(run.format, run.contract, run.options.seed % (1 << 31))?;
    let mut search = Search::new(run, rules, subject, helpers, started);
    let halt = search.explore().err();
    if let Some(error) = halt.as_ref().filter(|_| search.evidence.is_empty()) {
        return Err(error.clone());
    }
    let mut report = search.report(halt)?;
    report.elapsed = Elapsed(started.elapsed());
    Ok(report)
}

/// Plays the saved games, and nothing else. What the user has `given` overrides a saved contract, and that the subject's `own`.
pub(crate) fn replay(
    format: Format,
    [own, given]: [&Contract; 2],
    log: &Log,
    subject: &mut dyn Subject,
) -> Result<SuiteReport> {
    let mut report = SuiteReport { suite: PLAY.into(), cut_short: log.lack(PLAY), ..SuiteReport::default() };
    let mut findings = Vec::new();
    for saved in log.cases.iter().filter(|saved| saved.suite.query == PLAY) {
        let contract =
            saved.conventions.clone().overridden_by(own).overridden_by(&saved.contract).overridden_by(given);
        let rules = Rules::new(format, &contract, 0)?;
        let case = Case::read(&saved.case, rules.names())?;
        let drops = rules.declared_drops()?.unwrap_or_default();
        let found = Retrial::new(&rules, subject, &saved.code, drops, None).findings(&case)?;
        if found.is_empty() && saved.is_lost() {
            let code = crate::text::excerpt(&saved.code, 60);
            report.cut_short =
                Some(format!("the game did not repeat its {code}, so only a whole run can tell"));
        }
        findings.extend(found.into_iter().map(|(finding, _)| finding));
        report.cases += 1;
    }
    report.sort_findings(findings, &own.clone().overridden_by(given));
    Ok(report)
}
