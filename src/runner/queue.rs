//! The chunks of a run, which its workers take in turn.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::plan::Plan;
use super::tally::Place;
use crate::generate::Random;
use crate::suite::Batch;

/// Once a case has failed, this share of a time budget goes to further cases, and the rest to explaining.
const SHARE_IF_FAILING: f64 = 0.6;

/// Chunks of this many cases are so quickly answered that the wait between two requests counts. The first few stay
/// short, so that a crash is soon narrowed down, and the rest are merged in fours.
const LIGHT_CHUNK: u64 = 1000;
const SHORT_CHUNKS: u64 = 4;
const MERGED: u64 = 4;

/// Cases that are asked together.
pub(super) struct Chunk {
    /// Each case's place in the run.
    pub places: Vec<Place>,
    pub batch: Box<dyn Batch>,
    /// Whether two of its cases are asked a second time, which takes a request of its own.
    pub has_repeats: bool,
}

pub(super) struct Queue<'a> {
    plan: &'a Plan<'a>,
    chunk: u64,
    /// One past the number of the last case.
    end: u64,
    /// Which shard this is, counted from 1, and of how many.
    pub shard: (u64, u64),
    /// When the suite began, and how long it may take.
    pub time: Option<(Instant, Duration)>,
    /// Told the cases done and the share of the budget that is used.
    pub progress: &'a (dyn Fn(u64, f64) + Sync),
    pub has_failed: AtomicBool,
    next: AtomicU64,
}

impl<'a> Queue<'a> {
    pub fn new(plan: &'a Plan<'a>, chunk: u64, end: u64) -> Self {
        let (has_failed, next) = Default::default();
        Self { plan, chunk, end, shard: (1, 1), time: None, progress: &|_, _| (), has_failed, next }
    }

    /// The share of the time for cases that has passed.
    fn time_used(&self) -> f64 {
        let share = if self.has_failed.load(Ordering::Relaxed) { SHARE_IF_FAILING } else { 1.0 };
        self.time
            .map_or(0.0, |(started, time)| started.elapsed().as_secs_f64() / (share * time.as_secs_f64()))
    }

    pub fn is_overdue(&self) -> bool {
        self.time_used() >= 1.0
    }

    /// Makes this shard's cases of the next chunk, if there is one.
    pub fn fill(&self, chunk: &mut Chunk) -> bool {
        let ((shard, shards), end) = (self.shard, self.end);
        let (number, unit) = (self.next.fetch_add(1, Ordering::Relaxed), self.chunk.saturating_mul(shards));
        let more = if self.chunk >= LIGHT_CHUNK { MERGED - 1 } else { 0 };
        let [start, stop] =
            [number, number + 1].map(|it| (it + more * it.saturating_sub(SHORT_CHUNKS)).saturating_mul(unit));
        let time_used = self.time_used();
        (self.progress)((start / shards).min(end), time_used.max(start as f64 / end as f64));
        if start >= end || (time_used >= 1.0 && number > 0) {
            return false;
        }
        chunk.has_repeats = number < SHORT_CHUNKS || more > 0 || number.is_multiple_of(MERGED);
        // Rare kinds of case take turns by their number, so a shard with every nth case would get all of a kind or none.
        let own = (start / shards..stop / shards).map(|round| {
            let offset = if shards == 1 { 0 } else { Random::new(0, round).below(shards) };
            round * shards + ((u128::from(offset) + u128::from(shard)) % u128::from(shards)) as u64
        });
        for index in own.filter(|&index| index < end) {
            let part = self.plan.push_case(index, &mut *chunk.batch);
            chunk.places.extend(part.map(|part| Place::Numbered(index, part)));
        }
        true
    }
}
