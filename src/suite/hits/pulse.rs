//! The rule `periodic` with a shared timer: one pulse for the hazard, which hits all that are in it then.
//!
//! Games differ in when that timer starts and in whether it runs while the hazard is empty. So it is judged only
//! while some target stays inside, and from the first pulse that such a target shows.

use super::code;
use super::encounter::{Blame, Encounter};
use super::timer::{Clock, Countdown, Moment, fewest_intervals, most_intervals};
use crate::contract::Timer;
use crate::model::Code;

/// What is known of one hazard's timer.
#[derive(Clone, Debug, Default)]
pub(super) enum Pulse {
    #[default]
    Unknown,
    /// Targets have been inside since this step, and no pulse has come.
    Awaited(Moment),
    Seen(Vec<Countdown>),
}

impl Pulse {
    pub fn judge<'a>(&mut self, clock: &Clock, interval: f64, group: &'a [Encounter<'a>]) -> Blame<'a> {
        let at_any_phase = most_intervals(clock.before.length + clock.now.length, interval).saturating_add(1);
        let staying = group.iter().filter(|it| it.lasts());
        let before = std::mem::take(self);
        let mut pulses = at_any_phase;
        if let (Some(least), Some(most)) =
            (staying.clone().min_by_key(|it| it.count), staying.max_by_key(|it| it.count))
        {
            if least.count < most.count {
                return Some((code::UNEVEN, least));
            }
            pulses = most.count;
            match before.after(clock, interval, pulses, at_any_phase) {
                Ok(next) => *self = next,
                Err(code) => return Some((code, most)),
            }
        }
        // One that comes or goes may have had the pulse, and a hit on entry besides.
        let most_for = |it: &Encounter<'_>| match it.may_meet() || it.before.yes {
            true => pulses.saturating_add(it.entries(!it.before.no)),
            false => 0,
        };
        let extra = group.iter().find(|it| it.count > most_for(it))?;
        Some((if extra.now().contact.yes { code::EARLY } else { extra.name_false_hit() }, extra))
    }

    fn after(
        self,
        clock: &Clock,
        interval: f64,
        count: u64,
        at_any_phase: u64,
    ) -> Result<Self, &'static Code> {
        match self {
            Self::Seen(readings) => {
                let after = |count| {
                    let mut next = Vec::new();
                    readings.iter().for_each(|it| it.after(clock, interval, count, &mut next));
                    Countdown::tidy(&mut next);
                    Some(next).filter(|next| !next.is_empty())
                };
                let too_many = || (0..count.min(64)).any(|fewer| after(fewer).is_some());
                after(count).map(Self::Seen).ok_or_else(|| if too_many() { code::EARLY } else { code::LATE })
            }
            _ if count > at_any_phase => Err(code::EARLY),
            // The pulse was due in this step or the last, and the timer may carry or restart.
            _ if count > 0 => {
                let from =
                    |origin| [Timer::Carry, Timer::Restart].map(|it| Countdown::new(it, origin, false));
                Ok(Self::Seen([from(clock.before), from(clock.now)].concat()))
            }
            Self::Awaited(since) if fewest_intervals(clock.at_least(since), interval) > 0 => Err(code::LATE),
            Self::Awaited(_) => Ok(self),
            Self::Unknown => Ok(Self::Awaited(clock.before)),
        }
    }
}
