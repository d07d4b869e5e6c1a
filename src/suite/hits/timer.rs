//! The time of each step, and how many hits a timer may deal in it.

use crate::contract::Timer;

/// Sums of step lengths round, in `f32` too, so a time this near to being due may fall on either side.
const ROUNDING: f64 = 1e-4;

/// One step, in seconds from the start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moment {
    pub step: usize,
    pub end: f64,
    pub length: f64,
}

impl Moment {
    /// The seconds from the end of this step to the end of a later one.
    pub fn until(self, later: Self) -> f64 {
        (later.end - self.end).max(0.0)
    }
}

/// The step that is being judged, and those beside it.
#[derive(Clone, Debug, Default)]
pub(super) struct Clock {
    pub before: Moment,
    pub now: Moment,
    next: Moment,
}

impl Clock {
    /// Goes on to a step. If the length of the one after it is not known, it is taken to be the same.
    pub fn advance(&mut self, step: usize, length: f64, next_length: Option<f64>) {
        let (now, next_length) =
            (Moment { step, end: self.now.end + length, length }, next_length.unwrap_or(length));
        let next = Moment { step: step + 1, end: now.end + next_length, length: next_length };
        *self = Self { before: self.now, now, next };
    }

    /// The most seconds that a timer which started at `origin` may show now, if it is one step early. Code that
    /// counts the step of the start runs ahead by that step's length.
    pub fn at_most(&self, origin: Moment) -> f64 {
        origin.until(self.now) + self.next.length.max(self.now.length).max(origin.length)
    }

    /// The fewest seconds that it may show, if it is one step late.
    pub fn at_least(&self, origin: Moment) -> f64 {
        origin.until(self.before)
    }
}

/// The most whole intervals that `seconds` can be taken for.
pub(super) fn most_intervals(seconds: f64, interval: f64) -> u64 {
    (seconds / interval * (1.0 + ROUNDING)) as u64
}

pub(super) fn fewest_intervals(seconds: f64, interval: f64) -> u64 {
    (seconds / interval * (1.0 - ROUNDING)) as u64
}

/// One way to read a timer's hits so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Countdown {
    /// Whether the timer keeps its remainder.
    carries: bool,
    /// The step at which it was zero.
    origin: Moment,
    /// If it carries, its hits since then.
    dealt: u64,
    /// Whether the hit on entry is still to come.
    pub owes_first: bool,
}

/// A contact within the slack may begin anew in any step. Beyond this many readings, the middle ones are dropped.
const MOST_READINGS: usize = 1024;

impl Countdown {
    pub fn new(timer: Timer, origin: Moment, owes_first: bool) -> Self {
        Self { carries: timer == Timer::Carry, origin, dealt: 0, owes_first }
    }

    /// Keeps each reading once.
    pub fn tidy(readings: &mut Vec<Self>) {
        let key = |it: &Self| (it.origin.step, it.dealt, it.owes_first, it.carries);
        readings.sort_unstable_by_key(key);
        readings.dedup_by_key(|it| key(it));
        if readings.len() > MOST_READINGS {
            readings.drain(MOST_READINGS / 2..readings.len() - MOST_READINGS / 2);
        }
    }

    fn owed(&self, intervals: u64) -> u64 {
        if self.carries { intervals.saturating_sub(self.dealt) } else { intervals.min(1) }
    }

    /// The hits that were due before this step, and so may still come as the contact ends.
    pub fn arrears(&self, clock: &Clock, interval: f64) -> u64 {
        self.owed(most_intervals(clock.at_least(self.origin), interval)) + u64::from(self.owes_first)
    }

    /// Adds every way in which a lasting contact can have got `count` hits in this step. Each hit may be one step
    /// late or early.
    pub fn after(mut self, clock: &Clock, interval: f64, count: u64, readings: &mut Vec<Self>) {
        if self.origin.step == clock.now.step {
            // It may have been set when the length of this step was only a guess.
            self.origin = clock.now;
        }
        let first = u64::from(self.owes_first && count > 0);
        let fewest = self.owed(fewest_intervals(clock.at_least(self.origin), interval));
        let most = self.owed(most_intervals(clock.at_most(self.origin), interval));
        let (timed, owes_first) = (count - first, self.owes_first && first == 0);
        if (owes_first && clock.now.step > self.origin.step) || timed < fewest || timed > most {
            return;
        }
        if self.carries || timed == 0 {
            return readings.push(Self { dealt: self.dealt + timed, owes_first, ..self });
        }
        // The timer went back to zero with the hit, or in the step at which the hit was due.
        let is_due = |moment: &Moment| most_intervals(self.origin.until(*moment), interval) > 0;
        let due = [clock.before, clock.now, clock.next].into_iter().find(is_due).unwrap_or(clock.now);
        readings.extend([clock.now, due].map(|origin| Self { origin, owes_first, ..self }));
    }
}
