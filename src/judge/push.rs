//! Judges a push: after it the shapes touch, and it is no longer than their depth.

use super::{END, Question, START};
use crate::exact::{Num, Vector};

impl Question<'_> {
    pub fn is_shortest_push(&self, push: Vector) -> bool {
        self.is_shortest_within_slack(push)
            || (!self.setup.is_strict
                && self.eased(self.tolerance(START), 0.0).is_shortest_within_slack(push))
    }

    fn is_shortest_within_slack(&self, push: Vector) -> bool {
        let (pushed, [x, y]) = (self.moving(Some(push), None), push.map(Num::approx));
        // An error in the depth can both lengthen the push and make another way out seem the shortest.
        let longest = 2.0 * self.slack - x.hypot(y) * (1.0 - f64::EPSILON);
        longest.is_finite()
            && pushed.comes_within(END, self.slack)
            && pushed.stays_out(END, self.slack)
            && self.pairs().any(|pair| pair.compare(longest).is_le())
    }

    /// Whether the shapes still overlap after the push.
    pub fn is_short_push(&self, push: Vector) -> bool {
        !self.moving(Some(push), None).stays_out(END, self.slack + self.tolerance(START))
    }
}
