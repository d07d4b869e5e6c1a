//! The one tolerance: an answer passes if shifting b by at most the slack on each axis would make it right.

use super::lattice::REACH_AT_REST;
use super::setup::Setup;
use crate::contract::Touch;
use crate::exact::{AXES, Exact, Num};
use crate::oracle::overlap::{Relation, relation, separation, touch_under};
use crate::oracle::sweep::Path;
use crate::shape::Aabb;

/// Which answers to "do they collide?" pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Passing {
    pub yes: bool,
    pub no: bool,
}

impl Passing {
    pub const YES: Self = Self { yes: true, no: false };
    pub const NO: Self = Self { yes: false, no: true };
    pub const EITHER: Self = Self { yes: true, no: true };

    pub fn allows(self, answer: bool) -> bool {
        if answer { self.yes } else { self.no }
    }

    /// What passes for "this and that".
    pub fn and(self, other: Self) -> Self {
        Self { yes: self.yes && other.yes, no: self.no || other.no }
    }
}

impl From<Touch> for Passing {
    fn from(touch: Touch) -> Self {
        Self { yes: touch.allows(true), no: touch.allows(false) }
    }
}

impl Setup {
    /// The margin, and the ulps of this magnitude.
    #[inline]
    pub fn slack(&self, magnitude: f64) -> f64 {
        (self.terms.margin + self.terms.ulps * self.format.number.ulp(magnitude)).min(f64::MAX)
    }

    /// The same where nothing moves, so that integers have no cause to round.
    #[inline]
    pub fn slack_at_rest(&self, magnitude: f64) -> f64 {
        if self.is_integer() { self.terms.margin } else { self.slack(magnitude) }
    }

    /// The slack of a yes or no about things at rest that are written with these numbers.
    pub fn slack_for_yes_or_no<'a>(
        &self,
        numbers: impl IntoIterator<Item = &'a Num> + Clone,
        magnitude: f64,
    ) -> f64 {
        if self.lattice.holds(numbers, REACH_AT_REST) {
            self.terms.margin
        } else {
            self.slack_at_rest(magnitude)
        }
    }

    pub fn slack_of_pair(&self, a: &Aabb, b: &Aabb) -> f64 {
        let magnitude = a.bounds.magnitude().max(b.bounds.magnitude());
        self.slack_for_yes_or_no(a.rect.fields.iter().chain(&b.rect.fields), magnitude)
    }

    /// Which answers pass for two boxes at rest.
    pub fn passing(&self, a: &Aabb, b: &Aabb) -> Passing {
        let magnitude = a.bounds.magnitude().max(b.bounds.magnitude());
        let on = |axis: usize| {
            (a.bounds.low[axis] - b.bounds.high[axis]).max(b.bounds.low[axis] - a.bounds.high[axis])
        };
        let (estimate, doubt) = (on(0).max(on(1)), 2.0 * self.slack_at_rest(magnitude) + magnitude * 1e-15);
        if estimate.abs() > doubt {
            return if estimate < 0.0 { Passing::YES } else { Passing::NO };
        }
        let slack = self.slack_of_pair(a, b);
        if slack > 0.0 && separation(a, b).abs() <= Exact::from(slack) {
            return Passing::EITHER;
        }
        match relation(a, b) {
            Relation::Apart => Passing::NO,
            Relation::Touching => touch_under(&self.terms, a, b).into(),
            Relation::Overlapping => Passing::YES,
        }
    }
}

impl Path {
    /// The same move against b shifted by `by`.
    fn shifted(&self, by: [&Exact; 2]) -> Self {
        let mut shifted = self.clone();
        for axis in AXES {
            let window = &mut shifted.0[axis];
            (window.low, window.high) = (&window.low + by[axis], &window.high + by[axis]);
        }
        shifted
    }

    /// Whether some shift of b lets the boxes touch.
    pub(crate) fn may_touch(&self, slack: &Exact) -> bool {
        let mut grown = self.clone();
        for window in &mut grown.0 {
            (window.low, window.high) = (&window.low - slack, &window.high + slack);
        }
        grown.meeting().is_some()
    }

    /// Whether they penetrate however b is shifted. The shifts under which they do form a convex set, so the
    /// four extreme ones decide.
    pub(crate) fn must_penetrate(&self, slack: &Exact) -> bool {
        let back = -slack;
        [[slack, slack], [slack, &back], [&back, slack], [&back, &back]]
            .into_iter()
            .all(|by| self.shifted(by).penetrates())
    }

    /// Whether some shift of b has them touch after a has moved by `moved` on this axis.
    pub(crate) fn may_be_beside(&self, axis: usize, moved: &Exact, slack: &Exact) -> bool {
        let window = &self.0[axis];
        &window.low - slack <= *moved && *moved <= &window.high + slack
    }
}
