//! The front door: one statement checks a closure or a world.

pub(crate) mod local;
pub mod trace;
pub(crate) mod typed;
pub mod world;

use std::time::Duration;

use self::local::Local;
use self::typed::Pair;
use self::world::{Event, Hit, Id, World};
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::geometry::{Format, Rectangle};
use crate::runner::Run;
use crate::runner::options::Options;
use crate::runner::replay::Replay;
use crate::runner::report::{Report, Rerun, SuiteReport};
use crate::runner::saved::Saved;
use crate::suite::sweep::Impact;
use crate::suite::{self, Capability, Suite};

/// Checks whether a point is in a rectangle.
pub fn point<'a, R: Rectangle>(test: impl FnMut(R, [R::Number; 2]) -> bool + 'a) -> Check<'a> {
    Check::new::<R, _>(name_of(&test), &[], typed::point(test))
}

/// Checks whether two rectangles overlap.
pub fn overlap<'a, R: Rectangle>(test: impl FnMut(R, R) -> bool + 'a) -> Check<'a> {
    Check::new::<R, _>(name_of(&test), &[], typed::overlap(test))
}

/// Checks a sweep: `cast(a, da, b)` moves `a` by `da` against `b`, which stands still.
pub fn sweep<'a, R: Rectangle>(
    mut cast: impl FnMut(R, [R::Number; 2], R) -> Option<Impact> + 'a,
) -> Check<'a> {
    Check::new::<R, _>(name_of(&cast), &[], typed::sweep(move |a: R, da: Pair<R>, b, _| cast(a, da, b)))
}

/// Checks a sweep in which both move: `cast(a, da, b, db)`.
pub fn sweep_both<'a, R: Rectangle>(
    cast: impl FnMut(R, [R::Number; 2], R, [R::Number; 2]) -> Option<Impact> + 'a,
) -> Check<'a> {
    Check {
        door: "sweep_both",
        ..Check::new::<R, _>(name_of(&cast), &[Capability::BothMove], typed::sweep(cast))
    }
}

/// Checks a push-out: `resolve(a, b)` is the shortest move of `a` that ends the overlap, if there is one.
pub fn push<'a, R: Rectangle>(resolve: impl FnMut(R, R) -> Option<[R::Number; 2]> + 'a) -> Check<'a> {
    Check::new::<R, _>(name_of(&resolve), &[], typed::push(resolve))
}

/// Checks movement among solids: `travel(a, da, walls)` is the move that `a` really makes.
pub fn walls<'a, R: Rectangle>(
    travel: impl FnMut(R, [R::Number; 2], &[R]) -> [R::Number; 2] + 'a,
) -> Check<'a> {
    Check::new::<R, _>(name_of(&travel), &[], typed::walls(travel))
}

/// Checks a broad phase, whose every step lists the pairs that overlap. `new` makes an empty world.
pub fn pairs<'a, W: World<Output = (Id, Id)>>(new: impl FnMut() -> W + 'a) -> Check<'a> {
    Check::new::<W::Rect, suite::pairs::Pairs>(name_of(&new), W::CAN, typed::world(new))
}

/// Checks enter and exit events. `new` makes an empty world.
pub fn contacts<'a, W: World<Output = Event>>(new: impl FnMut() -> W + 'a) -> Check<'a> {
    Check::new::<W::Rect, suite::contacts::Contacts>(name_of(&new), W::CAN, typed::world(new))
}

/// Checks the hits that hazards deal. `new` makes an empty world.
pub fn hits<'a, W: World<Output = Hit>>(new: impl FnMut() -> W + 'a) -> Check<'a> {
    Check::new::<W::Rect, suite::hits::Hits>(name_of(&new), W::CAN, typed::world(new))
}

/// The path of a function as its own crate would write it, or `None` for a closure.
fn name_of<F>(_: &F) -> Option<&'static str> {
    let path = std::any::type_name::<F>();
    let is_plain_path = path.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | ':'));
    path.split_once("::").map(|(_, within_crate)| within_crate).filter(|_| is_plain_path)
}

/// A subject, whatever its suite.
trait AnySubject {
    fn run(&mut self, run: &Run<'_>) -> Result<SuiteReport>;
    fn replay(&mut self, replay: &Replay<'_>, saved: &[Saved]) -> Result<SuiteReport>;
    #[cfg(feature = "cli")]
    fn answer(&mut self, case: &serde_json::Value, format: Format) -> Result<String>;
}

impl<S: Suite> AnySubject for Local<'_, S> {
    fn run(&mut self, run: &Run<'_>) -> Result<SuiteReport> {
        run.suite(self, Vec::new())
    }

    fn replay(&mut self, replay: &Replay<'_>, saved: &[Saved]) -> Result<SuiteReport> {
        replay.run(saved, self)
    }

    #[cfg(feature = "cli")]
    fn answer(&mut self, case: &serde_json::Value, format: Format) -> Result<String> {
        use crate::text::json::ToJson;
        let case = <S::Case as suite::Case>::read(case, format)?;
        let mut replies = Vec::new();
        crate::runner::subject::Subject::ask(self, &[case], &mut replies)
            .map_err(|halt| Error::input(halt.0))?;
        replies
            .pop()
            .transpose()
            .map(|answer| answer.to_json())
            .map_err(|failure| Error::input(failure.message))
    }
}

/// A check that is ready to run. By default it has a fixed seed and budget, so the same code gets the same report.
#[must_use = "a check does nothing until `assert` or `run` is called"]
pub struct Check<'a> {
    subject: Box<dyn AnySubject + 'a>,
    pub(crate) suite: &'static str,
    /// The function that made this check.
    door: &'static str,
    function: Option<&'static str>,
    name: Option<String>,
    pub(crate) format: Format,
    pub(crate) can: Vec<Capability>,
    pub(crate) contract: Contract,
    options: Options<'static>,
    required: Vec<String>,
    saved: String,
    only_saved: bool,
}

impl<'a> Check<'a> {
    fn new<R: Rectangle, S: Suite>(
        function: Option<&'static str>,
        can: &[Capability],
        subject: Local<'a, S>,
    ) -> Self {
        Self {
            subject: Box::new(subject),
            suite: S::NAME,
            door: S::NAME,
            function,
            name: None,
            format: Format::of::<R>(),
            can: can.to_vec(),
            contract: Contract::new(),
            options: Options::default(),
            required: Vec::new(),
            saved: String::new(),
            only_saved: false,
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

    /// The optional inputs that the subject takes, in place of its world's [`CAN`](World::CAN).
    #[cfg(feature = "zoo")]
    pub(crate) fn can(self, can: &[Capability]) -> Self {
        Self { can: can.to_vec(), ..self }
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

    /// Runs cases until this much time has passed, or [`cases`](Self::cases) is reached.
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

    /// Runs the check. Findings are in the report; an error means that the check could not run.
    pub fn run(mut self) -> Result<Report> {
        let saved = Saved::read_all(self.saved.as_bytes()).map_err(|error| error.at("saved cases"))?;
        let (format, can, contract) = (self.format, &self.can[..], &self.contract);
        let suite = if !self.only_saved {
            self.subject.run(&Run {
                format,
                can,
                contract,
                options: &Options { saved: &saved, ..self.options },
            })?
        } else if saved.iter().any(|saved| saved.suite == self.suite) {
            self.subject.replay(&Replay { format, can, own: &Contract::new(), given: contract }, &saved)?
        } else {
            return Err(Error::input(format!("there is no saved case of `{}` to replay", self.suite)));
        };
        let name = self.name.as_deref().or(self.function).unwrap_or("the closure");
        let mut report = Report {
            subject: format!("{name} ({}, {})", format.number, format.form),
            seed: (!self.only_saved).then_some(self.options.seed),
            suites: vec![suite],
            rerun: Rerun::Rust(format!(
                "hitproof::{}({})",
                self.door,
                self.function.unwrap_or("/* your code */")
            )),
            ..Report::default()
        };
        report.require(&self.required);
        Ok(report)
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

    /// The subject's answer to a case from the wire.
    #[cfg(feature = "cli")]
    pub(crate) fn answer(&mut self, case: &serde_json::Value) -> Result<String> {
        self.subject.answer(case, self.format)
    }
}

impl std::fmt::Debug for Check<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Check")
            .field("suite", &self.suite)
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
