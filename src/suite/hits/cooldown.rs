//! The rule `contact`: one hit from any hazard, and then none while the target is invulnerable.

use super::code;
use super::encounter::{Blame, Encounter};
use super::timer::{Clock, Moment, fewest_intervals, most_intervals};
use crate::contract::Terms;

/// What is known of one target.
#[derive(Clone, Debug, Default)]
pub(super) struct Cooldown {
    last_hit: Option<Moment>,
    /// The seconds since then in which it was disabled. Its cooldown may have stood still in those.
    pub paused: f64,
    /// After a missed hit it is not known whether it is invulnerable, until it is next hit.
    in_doubt: bool,
}

impl Cooldown {
    /// Judges the target's encounters with every hazard of this rule.
    pub fn judge<'a>(&mut self, terms: &Terms, clock: &Clock, group: &[&'a Encounter<'a>]) -> Blame<'a> {
        let cooldown = group[0].target.cooldown.unwrap_or(0.0).max(f64::MIN_POSITIVE);
        let may_be_over = |seconds: f64| most_intervals(seconds, cooldown) > 0;
        let Some(&last) = group.iter().rfind(|it| it.count > 0) else {
            let is_over = |hit| fewest_intervals(clock.at_least(hit) - self.paused, cooldown) > 0;
            // A hit may be a step late, so it is missed only in the second step of being in some hazard.
            let was_in_one = group.iter().any(|it| !it.before.no);
            let due = group.iter().find(|it| it.shot || (was_in_one && it.touches()));
            let &due = due.filter(|_| !self.in_doubt && self.last_hit.is_none_or(is_over))?;
            self.in_doubt = true;
            let is_late = self.last_hit.is_some() && !due.shot;
            return Some((if is_late { code::STILL_INVULNERABLE } else { due.name_missed_hit(false) }, due));
        };
        let earlier = std::mem::replace(self, Self { last_hit: Some(clock.now), ..Self::default() }).last_hit;
        let was_due = earlier.is_none_or(|hit| may_be_over(clock.at_least(hit)));
        if let Some(&it) =
            group.iter().find(|it| it.count > 0 && !it.may_meet() && !(it.before.yes && was_due))
        {
            return Some((it.name_false_hit(), it));
        }
        let in_substeps = if terms.has_limits() { most_intervals(clock.now.length, cooldown) } else { 0 };
        let is_early = earlier.is_some_and(|hit| !may_be_over(clock.at_most(hit)));
        let count: u64 = group.iter().map(|it| it.count).sum();
        (is_early || count - 1 > in_substeps).then_some((code::INVULNERABLE, last))
    }
}
