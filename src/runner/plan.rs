//! Numbers the cases of a run, so that any thread or shard can make any of them.
//!
//! Exhaustive and seeded cases are interleaved, so a run of any length has its share of both. Past the default
//! budget there are only seeded ones.

use crate::suite::shared::extremes::twin;
use crate::suite::{Case, Exhaustive, MOST_TRIES, Random, Setup, Suite};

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

    pub fn case(&self, index: u64) -> Option<S::Case> {
        let mut one = Vec::with_capacity(1);
        self.push_case(index, &mut one).and_then(|_| one.pop())
    }

    /// Adds the case to the list, if there is one, and says whether it is exhaustive. An exhaustive case outside the
    /// domain gives way to a seeded one. Cases are large, so they are made in place.
    pub fn push_case(&self, index: u64, cases: &mut Vec<S::Case>) -> Option<bool> {
        let (before, is_exhaustive) = self.place(index);
        if is_exhaustive {
            cases.push((self.exhaustive.case)(before * STRIDE % self.exhaustive.count));
            if self.keep_if_admitted(cases) {
                return Some(true);
            }
        }
        let mut random = Random::new(self.seed, index - before);
        if is_exhaustive {
            random = Random::new(!self.seed, index);
            random.turn = None;
        } else if !S::Case::STARTS_AFRESH
            && (index - before) % TWIN_EVERY == TWIN_EVERY - 1
            && let Some(last) = self.case(index - 1)
        {
            cases.push(twin(self.setup, &mut random, last));
            if self.keep_if_admitted(cases) {
                return Some(false);
            }
        }
        let is_made = (0..MOST_TRIES).any(|_| {
            cases.push(S::generate(self.setup, &mut random));
            self.keep_if_admitted(cases)
        });
        is_made.then_some(false)
    }

    fn keep_if_admitted(&self, cases: &mut Vec<S::Case>) -> bool {
        let is_admitted = cases.last().is_some_and(|case| S::admits(self.setup, case));
        cases.truncate(cases.len() - usize::from(!is_admitted));
        is_admitted
    }
}
