//! One exchange with a driver, which has one game running at a time.

use super::frame::Frame;
use super::keys::Hold;
use crate::model::failure::Failure;
use crate::motion::Level;
use crate::shape::plane::Point;

/// A driver keeps copies of its game in this many slots.
pub(crate) const SLOTS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Start {
    /// The game that is running goes on.
    Running,
    /// A new game, after the language's random numbers are seeded.
    New { seed: u64, place: Option<Point>, wants_level: bool },
    /// A copy of the game in this slot.
    Slot(usize),
}

pub(crate) struct Turn<'a> {
    pub start: Start,
    /// Of the keys.
    pub names: &'a [String],
    /// The usual length of a frame.
    pub dt: f64,
    /// They end early if the game is over.
    pub holds: &'a [Hold],
    /// Only the last frame is wanted.
    pub is_quiet: bool,
    /// The slot for a copy of the game after the last frame.
    pub keep: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Answer {
    pub level: Option<Level>,
    /// Of a new game: whether the driver has these methods.
    pub can_place: bool,
    pub can_copy: bool,
    pub frames: Vec<Frame>,
    /// What ended the game after those frames.
    pub failure: Option<Box<Failure>>,
    /// The driver's process ends after this answer, and that is no crash.
    #[cfg(feature = "cli")]
    pub exits: bool,
}
