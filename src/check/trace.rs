//! Judges the contact events of a real game, from its log or as it runs.

use super::world::{Event, Step};
use crate::contract::Contract;
use crate::error::Result;
use crate::geometry::{Format, Rect, Rectangle};
use crate::recording::{Frame, Recording, file};
use crate::runner::report::Report;

/// Judges a recording in JSON Lines. It streams, so the recording may be of any length.
///
/// ```
/// let log = r#"
/// {"bodies":[{"id":"hero","rect":[0,0,2,2]},{"id":"lava","rect":[1,1,4,4]}],"events":[["enter","hero","lava"]]}
/// {"bodies":[{"id":"lava","rect":[1,1,4,4]}],"events":[]}
/// "#;
/// let report = hitproof::trace::check(log.as_bytes(), &hitproof::Contract::new())?;
/// let finding = report.findings().next().unwrap();
/// assert_eq!((finding.code.as_str(), finding.line), ("stale-contact-after-removal", Some(3)));
/// # Ok::<(), hitproof::Error>(())
/// ```
pub fn check(recording: impl std::io::Read, contract: &Contract) -> Result<Report> {
    file::check(recording, contract, "the recording")
}

/// A judge to feed step by step, inside a test or a debug build.
///
/// ```
/// use hitproof::world::{Event, Id, Op, Step};
/// use hitproof::{Contract, Xywh, trace::Checker};
///
/// let mut checker = Checker::new(&Contract::new())?;
/// let ops = vec![Op::add(Id(1), Xywh::new(0, 0, 2, 2)), Op::add(Id(2), Xywh::new(1, 1, 2, 2))];
/// checker.step(&Step::new(1.0 / 60.0, ops), &[Event::Enter(Id(1), Id(2))])?;
/// checker.report().assert();
/// # Ok::<(), hitproof::Error>(())
/// ```
pub struct Checker<R> {
    recording: Recording,
    rectangle: std::marker::PhantomData<fn(R)>,
}

impl<R: Rectangle> Checker<R> {
    /// A judge of an empty world.
    pub fn new(contract: &Contract) -> Result<Self> {
        Ok(Self {
            recording: Recording::new(Format::of::<R>(), contract)?,
            rectangle: std::marker::PhantomData,
        })
    }

    /// Judges the events that the game gave for a step.
    ///
    /// Wrong events go into the report. An error means that the step itself is not valid, and changes nothing.
    pub fn step(&mut self, step: &Step<R>, events: &[Event]) -> Result<()> {
        let step = step.convert(|&rect| Rect::from_typed(rect))?;
        self.recording.judge(&Frame {
            step: &step,
            ordered: true,
            events,
            line: None,
            name: &|id| id.to_string(),
        })
    }

    /// Whether anything has been wrong so far. It is cheap enough to ask after every step.
    pub fn has_findings(&self) -> bool {
        self.recording.has_findings()
    }

    /// The verdict so far.
    pub fn report(&self) -> Report {
        self.recording.report("the game")
    }
}

impl<R> std::fmt::Debug for Checker<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checker").field("steps", &self.recording.stage.step_count).finish_non_exhaustive()
    }
}
