//! The rules that go by one contact: `entry`, and `periodic` with a timer for each target.

use super::code;
use super::encounter::Encounter;
use super::timer::{Clock, Countdown, Moment, most_intervals};
use crate::contract::{FirstHit, Terms};
use crate::model::Code;
use crate::oracle::script::Damage;

/// What a sound world may hold to be true of a pair.
#[derive(Clone, Debug)]
pub(super) struct Readings {
    apart: bool,
    together: Vec<Countdown>,
}

impl Readings {
    pub const APART: Self = Self { apart: true, together: Vec::new() };

    fn is_empty(&self) -> bool {
        !self.apart && self.together.is_empty()
    }

    pub fn judge(
        &mut self,
        terms: &Terms,
        clock: &Clock,
        encounter: &Encounter<'_>,
    ) -> Option<&'static Code> {
        let after = |count| self.after(terms, clock, encounter, count);
        let next = after(encounter.count);
        if !next.is_empty() {
            *self = next;
            return None;
        }
        let is_timed = encounter.hazard.damage != Some(Damage::Entry);
        let too_many = (0..encounter.count.min(64)).any(|count| !after(count).is_empty());
        Some(match (too_many, is_timed) {
            (true, _) if !encounter.now().contact.yes => encounter.name_false_hit(),
            (true, true) => code::EARLY,
            (true, false) => code::REPEATED,
            (false, true) if self.together.iter().any(|countdown| !countdown.owes_first) => code::LATE,
            (false, _) => encounter.name_missed_hit(true),
        })
    }

    /// The states in which the pair can end the step, given `count` hits.
    fn after(&self, terms: &Terms, clock: &Clock, encounter: &Encounter<'_>, count: u64) -> Self {
        let (interval, now) = (encounter.hazard.damage.and_then(Damage::interval), encounter.now().contact);
        let hits_on_entry = interval.is_none() || terms.first_hit == FirstHit::OnEntry;
        let start = Countdown::new(terms.timer, clock.now, hits_on_entry);
        let (mut apart, mut together) = (false, Vec::new());
        let mut lasts = |countdown: Countdown, count: u64, begins: bool| match interval {
            Some(interval) => countdown.after(clock, interval, count, &mut together),
            None if count == u64::from(begins) => {
                together.push(Countdown::new(terms.timer, Moment::default(), false))
            }
            None => {}
        };
        for before in self.together.iter().copied().map(Some).chain(self.apart.then_some(None)) {
            let entries = encounter.entries(before.is_some());
            // Contacts that ended within the step may have dealt hits of their own.
            let arrears = before.zip(interval).map_or(0, |(it, interval)| it.arrears(clock, interval));
            let in_substeps = interval
                .filter(|_| terms.has_limits() && (before.is_some() || entries > 0))
                .map_or(0, |interval| most_intervals(clock.now.length, interval).saturating_add(1));
            let spare = |ended: u64| {
                arrears.saturating_add(in_substeps).saturating_add(u64::from(hits_on_entry) * ended)
            };
            apart |= now.no && count <= spare(entries) && (count > 0 || !(encounter.shot && hits_on_entry));
            if let (true, Some(countdown)) = (now.yes, before) {
                lasts(countdown, count, false);
            }
            if now.yes && entries > 0 {
                let earlier =
                    if before.is_none() && entries == 1 { 0 } else { spare(entries - 1).min(count) };
                (0..=earlier).for_each(|earlier| lasts(start, count - earlier, true));
            }
        }
        Countdown::tidy(&mut together);
        Self { apart, together }
    }
}
