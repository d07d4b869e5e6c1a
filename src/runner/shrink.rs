//! Makes a failing case as small as it will go.

use crate::suite::shared::simplify::{cost, edits};
use crate::suite::{Case, Edit, Setup, Suite};

/// A shrink tries at most this many cases, of this weight in all.
const MOST_TRIES: u64 = 4000;
const MOST_WEIGHT: u64 = 1_000_000;

/// Proposes cases that are strictly simpler than the best so far, valid, and in the domain.
pub(crate) struct Shrinker<S: Suite> {
    setup: Setup,
    pub best: S::Case,
    cost: (f64, f64),
    edits: Vec<Edit<S::Case>>,
    /// The next edit. After a success the same one goes again, and the round goes on from there.
    at: usize,
    since_progress: usize,
}

impl<S: Suite> Shrinker<S> {
    pub fn new(setup: &Setup, best: S::Case) -> Self {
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
    pub fn accept(&mut self, case: S::Case) {
        // With much less to look at, the bold edits at the start deserve another go.
        self.at = if 2 * case.weight() <= self.best.weight() { 0 } else { self.at.saturating_sub(1) };
        (self.cost, self.edits, self.since_progress) = (cost(&case), edits(&self.setup, &case), 0);
        self.best = case;
    }
}

impl<S: Suite> Iterator for Shrinker<S> {
    type Item = S::Case;

    fn next(&mut self) -> Option<S::Case> {
        while self.since_progress < self.edits.len() {
            let edited = self.edits[self.at % self.edits.len()](&self.best);
            (self.at, self.since_progress) = (self.at % self.edits.len() + 1, self.since_progress + 1);
            if let Some(case) = edited
                .filter(|case| *case != self.best && cost(case) < self.cost && S::admits(&self.setup, case))
            {
                return Some(case);
            }
        }
        None
    }
}

/// What a smaller case turned out to be.
pub(crate) enum Attempt<T> {
    /// It shows the same fault, with this to keep.
    Fails(T),
    Passes,
    /// No more can be tried.
    Stop,
}

/// The simplest case found that still fails, with what was kept of it.
pub(crate) fn shrink<S: Suite, T>(
    setup: &Setup,
    (case, mut kept): (S::Case, T),
    mut attempt: impl FnMut(&S::Case) -> Attempt<T>,
) -> (S::Case, T) {
    let (mut shrinker, mut weight) = (Shrinker::<S>::new(setup, case), 0);
    for _ in 0..MOST_TRIES {
        let Some(case) = shrinker.next().filter(|_| weight < MOST_WEIGHT) else { break };
        weight += case.weight();
        match attempt(&case) {
            Attempt::Fails(newer) => {
                kept = newer;
                shrinker.accept(case);
            }
            Attempt::Passes => {}
            Attempt::Stop => break,
        }
    }
    (shrinker.best, kept)
}
