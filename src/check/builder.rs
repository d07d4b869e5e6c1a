//! A check of Rust code, with its options.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::path;
use crate::contract::{Contract, PLAY, SuiteName};
use crate::error::{Error, Result};
use crate::explain::{self, replay::Replay};
use crate::playtest;
use crate::report::{Report, Rerun};
use crate::runner::Run;
use crate::runner::accepted::Accepted;
use crate::runner::options::Options;
use crate::runner::saved::Log;
use crate::runner::subject::Subject;
use crate::setup::Capability;
use crate::shape::Format;
use crate::shape::tiles::{Level, TileMap};

const OPTIMISE: &str =
    "this check is several times quicker with `[profile.dev.package.hitproof] opt-level = 3` in Cargo.toml";

/// A check that is ready to run. By default it has a fixed seed and budget, so the same code gets the same report.
#[must_use = "a check does nothing until `assert` or `run` is called"]
pub struct Check<'a> {
    pub(crate) subject: Box<dyn Subject + 'a>,
    /// One, unless the code takes several kinds of shape.
    pub(crate) suites: Vec<String>,
    /// The function that made this check, unless it takes more than the code.
    door: &'static str,
    function: &'static str,
    name: Option<String>,
    pub(crate) format: Format,
    pub(crate) can: Vec<Capability>,
    pub(crate) contract: Contract,
    /// What the call itself declares, such as the keys of a game.
    pub(crate) own: Contract,
    options: Options<'static>,
    required: Vec<String>,
    saved: String,
    only_saved: bool,
    accepted: Option<PathBuf>,
}

impl<'a> Check<'a> {
    /// `door` is the path of the function that makes it, and `function` what `name_of` gives. An unknown suite is an
    /// error when the check is run.
    pub(super) fn of(
        suite: &str,
        door: &'static str,
        function: &'static str,
        format: Format,
        can: &[Capability],
        subject: Box<dyn Subject + 'a>,
    ) -> Self {
        let (name, contract, options, required, saved, only_saved, accepted) = Default::default();
        let (suites, can) = (vec![suite.to_owned()], can.to_vec());
        Self {
            subject,
            suites,
            door,
            function,
            name,
            format,
            can,
            contract,
            own: Contract::new(),
            options,
            required,
            saved,
            only_saved,
            accepted,
        }
    }

    /// Holds the subject to this contract.
    pub fn contract(self, contract: Contract) -> Self {
        Self { contract, ..self }
    }

    /// What the report calls the subject.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The optional inputs that the subject takes, in place of a world's [`CAN`](crate::world::World::CAN).
    pub fn can(self, can: &[Capability]) -> Self {
        Self { can: can.to_vec(), ..self }
    }

    /// In `tiles`, also walks the subject through this level. A finding there gives its name and the place.
    pub fn map(mut self, name: &str, map: TileMap) -> Self {
        let level = Level { name: name.into(), map, first: [0; 2] };
        self.options.levels = self.options.levels.iter().cloned().chain([level]).collect();
        self
    }

    /// Makes other seeded cases.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Runs this many cases, in place of the suite's default.
    pub fn cases(mut self, cases: u64) -> Self {
        self.options.cases = Some(cases);
        self
    }

    /// In `play`, plays this many frames, in place of 300,000.
    pub fn frames(mut self, frames: u64) -> Self {
        self.options.frames = Some(frames);
        self
    }

    /// In `play`, only presses random keys from the start, as a baseline for the search.
    #[cfg(feature = "zoo")]
    #[doc(hidden)]
    pub fn only_random_keys(mut self) -> Self {
        self.options.only_random_keys = true;
        self
    }

    /// In `play`, uses `place` and `copy` only if it says so here, to compare the search with and without them.
    #[cfg(feature = "zoo")]
    #[doc(hidden)]
    pub fn offering(mut self, place: bool, copy: bool) -> Self {
        self.options.withheld = [!place, !copy];
        self
    }

    /// Ends after this much time, shrinking included, or once [`cases`](Self::cases) is reached.
    pub fn time(mut self, time: Duration) -> Self {
        self.options.time = Some(time);
        self
    }

    /// Runs only part `shard` of `shards`, counted from 1. All parts together are the whole run.
    pub fn shard(mut self, shard: u64, shards: u64) -> Self {
        self.options.shard = Some((shard, shards));
        self
    }

    /// Fails if this capability or class, such as `"layers"` or `"tunnelling"`, goes untested.
    /// In `play`, `"surfaces=90"` fails unless 90% of the reachable surfaces are touched.
    pub fn require(mut self, name: impl ToString) -> Self {
        self.required.push(name.to_string());
        self
    }

    /// Runs the saved cases in this text first. Each is the [`saved`](crate::Finding::saved) line of a finding.
    pub fn saved(mut self, text: &str) -> Self {
        self.saved.extend([text, "\n"]);
        self
    }

    /// Runs the saved cases in this text, and nothing else.
    pub fn replay(self, text: &str) -> Self {
        Self { only_saved: true, ..self.saved(text) }
    }

    /// Passes the evidence that this file accepts, if there is such a file, and fails on any more.
    ///
    /// With `HITPROOF_ACCEPT=1` in the environment, the check [writes](Self::accept) the file instead. Checks can
    /// share a file: each has its entry under the path of its function, or under its [`name`](Self::name).
    pub fn accepted(self, file: impl AsRef<Path>) -> Self {
        Self { accepted: Some(file.as_ref().to_owned()), ..self }
    }

    /// Runs the check, and accepts all that it finds by writing it to this file, as `hitproof accept` does.
    pub fn accept(self, file: impl AsRef<Path>) -> Result<Report> {
        self.accepted(file).finish(true)
    }

    /// Runs the check. Findings are in the report; an error means that the check could not run.
    pub fn run(self) -> Result<Report> {
        let is_asked = std::env::var_os("HITPROOF_ACCEPT").is_some_and(|value| value == "1");
        self.finish(is_asked)
    }

    /// Runs the check.
    ///
    /// # Panics
    ///
    /// With the whole report unless the subject passes, or with the error if the check could not run.
    #[track_caller]
    pub fn assert(self) {
        match self.run() {
            Ok(report) => report.assert(),
            Err(error) => panic!("hitproof could not run: {error}"),
        }
    }

    fn finish(mut self, accepts: bool) -> Result<Report> {
        let names = self.suites.iter().map(|name| SuiteName::read(name)).collect::<Result<Vec<_>>>()?;
        let &name = names.first().ok_or_else(|| Error::input("there is no kind of shape to check"))?;
        if !self.options.levels.is_empty() && name.query != "tiles" {
            return Err(Error::input(format!("`map` is for the suite `tiles`, not for `{}`", name.name)));
        }
        if self.options.frames.is_some() && name.query != PLAY {
            return Err(Error::input(format!("`frames` is for the suite `play`, not for `{}`", name.name)));
        }
        let log = Log::read(self.saved.as_bytes()).map_err(|error| error.at("saved cases"))?;
        let (format, can, contract) =
            (self.format, &self.can[..], &self.own.clone().overridden_by(&self.contract));
        let file = self.accepted.as_deref().filter(|_| !self.only_saved);
        let accepted = file.map(load).transpose()?;
        let accepts_all = accepts && file.is_some();
        let function = path::written(self.function);
        let shown = self.name.as_deref().or(function.as_deref().map(|it| it.trim_start_matches("crate::")));
        let with_format = |name: &str| format!("{name} ({}, {})", format.number, format.form);
        // The compiler's name does not depend on which test asks, and tells the closures of two tests apart.
        let subject = &with_format(self.name.as_deref().unwrap_or(self.function));
        let time = self.options.time.map(|time| time / names.len() as u32);
        let options =
            &Options { saved: &log.cases, accepted: accepted.as_ref(), accepts_all, time, ..self.options };
        let run = &Run { name: subject, format, can, contract, options };
        let check = |name: &'static SuiteName| match self.only_saved {
            true if name.query == PLAY => {
                playtest::replay(format, [&self.own, &self.contract], &log, &mut *self.subject)
            }
            false if name.query == PLAY => playtest::check(run, &mut *self.subject, Vec::new()),
            true => Replay { format, can, own: &Contract::new(), given: contract }.run(
                name,
                &log,
                &mut *self.subject,
            ),
            false => explain::check(run, name, &mut *self.subject, Vec::new()),
        };
        let chosen = names.into_iter().filter(|name| !self.only_saved || log.mentions(name));
        let suites = chosen.map(check).collect::<Result<Vec<_>>>()?;
        if suites.is_empty() {
            return Err(Error::input(format!("there is no saved case of `{}` to replay", name.name)));
        }
        self.subject.lack()?;
        let is_slow = cfg!(unoptimised)
            && !self.only_saved
            && (name.query == PLAY || crate::suite::of(name).about().starts_afresh);
        // A world names its own capabilities, and `sweep_both` its one.
        let is_implied = |it: &&Capability| {
            **it == Capability::BothMove || matches!(name.query, "pairs" | "contacts" | "hits")
        };
        let given: Vec<String> = can
            .iter()
            .filter(|it| !is_implied(it))
            .map(|it| format!("hitproof::Capability::{it:?}"))
            .collect();
        let can = if given.is_empty() { String::new() } else { format!(".can(&[{}])", given.join(", ")) };
        let keys = self.own.rules_in(PLAY).map(|keys| format!(", &{}", keys.value())).collect::<String>();
        let mut report = Report {
            subject: with_format(shown.unwrap_or("the closure")),
            seed: (!self.only_saved).then_some(options.seed),
            suites,
            warnings: explain::unknown_codes(contract),
            rerun: Rerun::Rust(
                function
                    .filter(|_| !self.door.is_empty())
                    .map(|function| format!("hitproof::{}({function}{keys}){can}", self.door)),
            ),
            tip: is_slow.then_some(OPTIMISE),
            ..Report::default()
        };
        report.join_alike();
        report.require(&self.required);
        if let Some(file) =
            file.filter(|_| accepts_all && report.suites.iter().any(|it| it.cut_short.is_none()))
        {
            write(file, subject, &report)?;
        }
        Ok(report)
    }
}

fn load(file: &Path) -> Result<Accepted> {
    if file.exists() { Accepted::load(file) } else { Ok(Accepted::default()) }
}

fn write(file: &Path, subject: &str, report: &Report) -> Result<()> {
    // The tests of one program run side by side.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut accepted = load(file)?;
    accepted.update(subject, report);
    // Whole or not at all, since it holds the user's reasons.
    let target = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let draft = target.with_extension(format!("{}.tmp", std::process::id()));
    let written = std::fs::write(&draft, accepted.to_text()).and_then(|()| std::fs::rename(&draft, &target));
    written.map_err(|error| Error::from(error).at(format_args!("cannot write {}", file.display())))
}

impl std::fmt::Debug for Check<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Check")
            .field("suites", &self.suites)
            .field("contract", &self.contract)
            .finish_non_exhaustive()
    }
}

impl Report {
    /// Does nothing but print the report if it passed, so that `--nocapture` shows what went untested.
    ///
    /// # Panics
    ///
    /// With the whole report unless it passed.
    #[track_caller]
    pub fn assert(&self) {
        assert!(self.passed(), "\n{self}");
        println!("{self}");
    }
}
