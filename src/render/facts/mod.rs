//! What a report says, whatever it is written in.

mod fact;
mod finding;
mod run;

pub(super) use self::fact::{Fact, Kind};
#[cfg(feature = "cli")]
pub(super) use self::finding::remedy;
pub(super) use self::finding::{answers, cause, explanation, frequency, replay};
pub(crate) use self::run::verdict;
pub(super) use self::run::{amount, coverage, measured, notes, outcome, outdated, worst_first};
