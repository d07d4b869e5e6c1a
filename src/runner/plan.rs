//! Numbers the cases of a run, so that any thread or shard can make any of them.
//!
//! Exhaustive and seeded cases are interleaved, so a run of any length has its share of both. Past the default
//! budget there are only seeded ones.

use crate::suite::shared::extremes::twin;
use crate::suite::{Case, Exhaustive, Random, Setup, Suite, seeded_case};

/// A prime above any count of exhaustive cases. Stepping by it visits each once, scattered.
const STRIDE: u64 = 2_654_435_761;

/// One seeded case in this many is nearly the one before it.
const TWIN_EVERY: u64 = 32;

pub(super) struct Plan<'a, S: Suite> {
    setup: &'a Setup,
    seed: u64,
    pub exhaustive: Exhaustive<S::Case>,
}

impl<'a, S: Suite> Plan<'a, S> {
    pub fn new(setup: &'a Setup, seed: u64) -> Self {
        Self { setup, seed, exhaustive: S::exhaustive(setup) }
    }

    pub fn default_cases(&self) -> u64 {
        self.exhaustive.count + S::SEEDED
    }

    /// How many exhaustive cases come before this index, and whether it is one itself.
    fn place(&self, index: u64) -> (u64, bool) {
        let (count, all) = (self.exhaustive.count, self.default_cases());
        if index >= all { (count, false) } else { (index * count / all, index * count % all + count >= all) }
    }

    /// The case, and whether it is an exhaustive one. An exhaustive case outside the domain gives way to a seeded one.
    pub fn case(&self, index: u64) -> Option<(S::Case, bool)> {
        let (before, is_exhaustive) = self.place(index);
        let mut random = Random::new(self.seed, index - before);
        if is_exhaustive {
            let case = (self.exhaustive.case)(before * STRIDE % self.exhaustive.count);
            if S::admits(self.setup, &case) {
                return Some((case, true));
            }
            random = Random::new(!self.seed, index);
            random.turn = None;
        } else if !S::Case::STARTS_AFRESH
            && (index - before) % TWIN_EVERY == TWIN_EVERY - 1
            && let Some(twin) = self
                .case(index - 1)
                .map(|(case, _)| twin(self.setup, &mut random, case))
                .filter(|twin| S::admits(self.setup, twin))
        {
            return Some((twin, false));
        }
        seeded_case::<S>(self.setup, &mut random).map(|case| (case, false))
    }
}
