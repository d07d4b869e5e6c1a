//! How many hits a periodic hazard may deal one target in a step.

use crate::contract::{FirstHit, Terms, Timer};

/// Sums of step lengths round, in `f32` too, so a time this near to being due may fall on either side.
const ROUNDING: f64 = 1e-4;

/// The times of a script's steps.
pub(super) struct Clock {
    /// The time at the end of each step.
    ends: Vec<f64>,
}

impl Clock {
    pub fn new(lengths: impl Iterator<Item = f64>) -> Self {
        let ends = lengths.scan(0.0, |time, dt| {
            *time += dt;
            Some(*time)
        });
        Self { ends: ends.collect() }
    }

    /// The seconds from the end of one step to the end of a later one.
    pub fn between(&self, from: usize, to: usize) -> f64 {
        let end = |step: usize| self.ends[step.min(self.ends.len() - 1)];
        (end(to) - end(from)).max(0.0)
    }

    pub fn length(&self, step: usize) -> f64 {
        if step == 0 { self.ends[0] } else { self.between(step - 1, step) }
    }
}

/// One way to read a contact's hits so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Countdown {
    /// The step at which the timer was zero.
    origin: usize,
    /// Under `carry`, the timer's hits since then.
    dealt: u64,
    /// Whether the hit on entry is still to come.
    owes_first: bool,
}

pub(super) struct Schedule<'a> {
    pub terms: &'a Terms,
    pub clock: &'a Clock,
    pub interval: f64,
}

impl Schedule<'_> {
    pub fn start(&self, step: usize) -> Countdown {
        Countdown { origin: step, dealt: 0, owes_first: self.terms.first_hit == FirstHit::OnEntry }
    }

    /// The whole intervals in `seconds`, with rounding in the subject's favour towards `more` or fewer.
    pub fn intervals(&self, seconds: f64, more: bool) -> u64 {
        (seconds / self.interval * if more { 1.0 + ROUNDING } else { 1.0 - ROUNDING }) as u64
    }

    /// The fewest and the most hits that the timer may deal in a step: each may be one step late or early.
    fn range(&self, countdown: Countdown, step: usize) -> (u64, u64) {
        let Countdown { origin, dealt, .. } = countdown;
        // Code that counts the step of entry runs ahead by that step's length.
        let ahead =
            [step + 1, step, origin].into_iter().map(|step| self.clock.length(step)).fold(0.0, f64::max);
        let ahead = if origin > step { 0.0 } else { ahead };
        let overdue = self.intervals(self.clock.between(origin, step.saturating_sub(1)), false);
        let nearly_due = self.intervals(self.clock.between(origin, step) + ahead, true);
        match self.terms.timer {
            Timer::Carry => (overdue.saturating_sub(dealt), nearly_due.saturating_sub(dealt)),
            Timer::Restart => (overdue.min(1), nearly_due.min(1)),
        }
    }

    /// The fewest hits that a lasting contact may get in a step.
    pub fn fewest(&self, countdown: Countdown, step: usize) -> u64 {
        self.range(countdown, step).0 + u64::from(countdown.owes_first && step > countdown.origin)
    }

    /// The hits that were due before this step, and so may still come as the contact ends.
    pub fn arrears(&self, countdown: Countdown, step: usize) -> u64 {
        let due = self.intervals(self.clock.between(countdown.origin, step.saturating_sub(1)), true);
        let timed =
            if self.terms.timer == Timer::Carry { due.saturating_sub(countdown.dealt) } else { due.min(1) };
        timed + u64::from(countdown.owes_first)
    }

    /// Every way in which a lasting contact can have got `count` hits in this step.
    pub fn after(&self, countdown: Countdown, step: usize, count: u64, readings: &mut Vec<Countdown>) {
        let first = u64::from(countdown.owes_first && count > 0);
        let (timed, (fewest, most)) = (count - first, self.range(countdown, step));
        if count < self.fewest(countdown, step) || timed < fewest || timed > most {
            return;
        }
        let next = Countdown { owes_first: countdown.owes_first && first == 0, ..countdown };
        if self.terms.timer == Timer::Carry || timed == 0 {
            return readings.push(Countdown { dealt: next.dealt + timed, ..next });
        }
        // The timer went back to zero with the hit, or in the step at which the hit was due.
        let is_due = |step: &usize| self.intervals(self.clock.between(countdown.origin, *step), true) > 0;
        let due = (step.saturating_sub(1)..=step + 1).find(is_due).unwrap_or(step);
        readings.extend([step, due].map(|origin| Countdown { origin, ..next }));
    }
}
