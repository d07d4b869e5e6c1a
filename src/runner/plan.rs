//! Numbers the cases of a run, so that any thread or shard can make any of them.
//!
//! Exhaustive and seeded cases are interleaved, so a run of any length has its share of both. Past the default
//! budget there are only seeded ones.

use super::tally::Part;
use crate::generate::Random;
use crate::generate::extremes::twin;
use crate::setup::Setup;
use crate::suite::{self, AnyCase, AnyExhaustive, AnySuite, Batch, MOST_TRIES};

/// A prime above any count of exhaustive cases. Stepping by it visits each once, scattered.
const STRIDE: u64 = 2_654_435_761;

/// One seeded case in this many is nearly the one before it.
const TWIN_EVERY: u64 = 32;

pub(crate) struct Plan<'a> {
    setup: &'a Setup,
    suite: &'static dyn AnySuite,
    seed: u64,
    has_twins: bool,
    pub exhaustive: AnyExhaustive,
    pub default_cases: u64,
}

impl<'a> Plan<'a> {
    pub fn new(setup: &'a Setup, seed: u64) -> Self {
        let suite = suite::of(setup.terms.suite);
        let (about, exhaustive) = (suite.about(), suite.exhaustive(setup));
        let default_cases = exhaustive.count + about.seeded;
        Self { setup, suite, seed, has_twins: !about.starts_afresh, exhaustive, default_cases }
    }

    /// How many exhaustive cases come before this index, and whether it is one itself.
    fn place(&self, index: u64) -> (u64, bool) {
        let (count, all) = (self.exhaustive.count, self.default_cases);
        if index >= all { (count, false) } else { (index * count / all, index * count % all + count >= all) }
    }

    pub fn case(&self, index: u64) -> Option<AnyCase> {
        let mut batch = self.suite.batch();
        self.push_case(index, &mut *batch).map(|_| batch.case(0))
    }

    /// Adds the case to the batch, if there is one, and says which part it is of. An exhaustive case outside the
    /// domain gives way to a seeded one.
    pub fn push_case(&self, index: u64, batch: &mut dyn Batch) -> Option<Part> {
        let (before, is_exhaustive) = self.place(index);
        if is_exhaustive
            && (self.exhaustive.offer)(self.setup, before * STRIDE % self.exhaustive.count, batch)
        {
            return Some(Part::Exhaustive);
        }
        let mut random = Random::new(self.seed, index - before);
        if is_exhaustive {
            random = Random::new(!self.seed, index);
            random.turn = None;
        } else if self.has_twins
            && (index - before) % TWIN_EVERY == TWIN_EVERY - 1
            && let Some(near) = self.case(index - 1).map(|last| twin(self.setup, &mut random, last))
            && self.suite.admits(self.setup, &near)
        {
            batch.push_case(&near);
            return Some(Part::Seeded);
        }
        (0..MOST_TRIES).any(|_| batch.generate(self.setup, &mut random)).then_some(Part::Seeded)
    }
}
