//! How much is run, and how.

use std::sync::Arc;
use std::time::Duration;

use super::accepted::Accepted;
use super::saved::Saved;
use crate::error::{Error, Result};
use crate::shape::tiles::Level;

/// Told the suite, the cases done and the share of the budget that is used.
pub(crate) type Progress<'a> = &'a (dyn Fn(&str, u64, f64) + Sync);

#[derive(Clone, Default)]
pub(crate) struct Options<'a> {
    pub seed: u64,
    /// The cases of each suite. With neither this nor `time`, each suite has its default.
    pub cases: Option<u64>,
    /// The frames of `play`.
    pub frames: Option<u64>,
    /// For comparison, `play` only presses random keys from the start.
    pub only_random_keys: bool,
    /// For comparison, `play` does without `place`, and without `copy`.
    pub withheld: [bool; 2],
    /// The time for each suite.
    pub time: Option<Duration>,
    /// Which shard this is, counted from 1, and of how many.
    pub shard: Option<(u64, u64)>,
    /// Cases from earlier runs, which go first.
    pub saved: &'a [Saved],
    /// Whether declared conventions are inferred afresh instead of enforced.
    pub reinfer: bool,
    /// What is accepted, if there is a file of it or one is being written.
    pub accepted: Option<&'a Accepted>,
    /// Whether all evidence is being accepted, so that none of it is a finding.
    pub accepts_all: bool,
    /// The user's own maps.
    pub levels: Arc<[Level]>,
    pub progress: Option<Progress<'a>>,
}

impl Options<'_> {
    pub fn validate(&self) -> Result<()> {
        match self.shard {
            Some((shard, shards)) if shard == 0 || shard > shards => {
                Err(Error::input(format!("there is no shard {shard} of {shards}; they are counted from 1")))
            }
            _ if self.cases == Some(0) || self.frames == Some(0) || self.time == Some(Duration::ZERO) => {
                Err(Error::input("a budget of nothing would pass anything"))
            }
            _ => Ok(()),
        }
    }
}
