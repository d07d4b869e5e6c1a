//! Makes a failing case as small as it will go.

use crate::model::{Case, Edit};
use crate::setup::Setup;
use crate::shrink::coordinates::{cost, edits};
use crate::suite::{self, AnyCase};

/// A shrink tries at most this many cases, of this weight in all.
const MOST_TRIES: u64 = 4000;
const MOST_WEIGHT: u64 = 1_000_000;

/// Proposes cases that are strictly simpler than the best so far, valid, and in the domain.
pub(crate) struct Shrinker {
    setup: Setup,
    pub best: AnyCase,
    cost: (f64, f64),
    edits: Vec<Edit<AnyCase>>,
    /// The next edit. After a success the same one goes again, and the round goes on from there.
    at: usize,
    since_progress: usize,
}

impl Shrinker {
    pub fn new(setup: &Setup, best: AnyCase) -> Self {
        Self {
            setup: setup.clone(),
            cost: cost(&best),
            edits: edits(setup, &best),
            best,
            at: 0,
            since_progress: 0,
        }
    }

    /// The last proposal still fails.
    pub fn accept(&mut self, case: AnyCase) {
        // With much less to look at, the bold edits at the start deserve another go.
        self.at = if 2 * case.weight() <= self.best.weight() { 0 } else { self.at.saturating_sub(1) };
        (self.cost, self.edits, self.since_progress) = (cost(&case), edits(&self.setup, &case), 0);
        self.best = case;
    }
}

impl Iterator for Shrinker {
    type Item = AnyCase;

    fn next(&mut self) -> Option<AnyCase> {
        while self.since_progress < self.edits.len() {
            let edited = self.edits[self.at % self.edits.len()](&self.best);
            (self.at, self.since_progress) = (self.at % self.edits.len() + 1, self.since_progress + 1);
            if let Some(case) = edited.filter(|case| {
                *case != self.best
                    && cost(case) < self.cost
                    && suite::of(self.setup.terms.suite).admits(&self.setup, case)
            }) {
                return Some(case);
            }
        }
        None
    }
}

/// What a smaller case turned out to be.
pub(super) enum Attempt<T> {
    /// It shows the same fault, with this to keep.
    Fails(T),
    Passes,
    /// No more can be tried, for this reason.
    Stop(String),
}

/// The simplest case found that still fails, with what was kept of it, and why the search stopped early if it did.
pub(super) fn shrink<T>(
    setup: &Setup,
    (case, mut kept): (AnyCase, T),
    attempt: &mut dyn FnMut(&AnyCase) -> Attempt<T>,
) -> (AnyCase, T, Option<String>) {
    let (mut shrinker, mut weight, mut tries) = (Shrinker::new(setup, case), 0, 0);
    while let Some(case) = shrinker.next() {
        (weight, tries) = (weight + case.weight(), tries + 1);
        let is_spent = weight > MOST_WEIGHT || tries > MOST_TRIES;
        match if is_spent { Attempt::Stop("it would take too many tries".into()) } else { attempt(&case) } {
            Attempt::Fails(newer) => {
                kept = newer;
                shrinker.accept(case);
            }
            Attempt::Passes => {}
            Attempt::Stop(reason) => return (shrinker.best, kept, Some(reason)),
        }
    }
    (shrinker.best, kept, None)
}
