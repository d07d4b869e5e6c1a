//! Judges a yes or no about two shapes, or about a point and a shape.

use super::{Question, START};
use crate::contract::Touch;
use crate::exact::{Exact, Vector};
use crate::oracle::convex::concave::{encloses, is_near_outline};
use crate::oracle::overlap::{Relation, relation, separation, touch_under};
use crate::setup::Setup;
use crate::shape::{Aabb, Kind, Shape};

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

    pub fn only(answer: bool) -> Self {
        Self { yes: answer, no: !answer }
    }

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

impl Question<'_> {
    /// An answer passes if it would be right for shapes that are nearer, or further apart, by up to the slack.
    pub fn passing(&self) -> Passing {
        // Nearly every pair is too far from touching for any tolerance, and where its gap lies need not be found.
        let outlines = self.all().map(|it| it.outline.bounds());
        let widest = outlines.map(|it| self.setup.widest_tolerance(&it)).fold(0.0, f64::max);
        match self.eased(0.0, widest).passing_within_slack() {
            Passing::EITHER if widest > 0.0 => self.eased(0.0, self.tolerance(START)).passing_within_slack(),
            clear => clear,
        }
    }

    fn passing_within_slack(&self) -> Passing {
        let yes = self.comes_within(START, self.slack_of_yes_or_no);
        let within_slack = Passing { yes, no: !yes || self.stays_out(START, self.slack_of_yes_or_no) };
        let is_tie = within_slack == Passing::EITHER && self.touch != Passing::EITHER && self.only_touches();
        if is_tie { self.touch } else { within_slack }
    }

    /// The same for a point, where b is this polygon, which is not convex.
    pub fn passing_in_concave(&self, vertices: &[Vector], point: &Vector) -> Passing {
        let is_near = |distance| is_near_outline(vertices, &self.own[0], distance);
        let size = self.parts[0].outline.bounds().size();
        let tolerance = self.setup.tolerance(size[0].min(size[1]), size[0].max(size[1]));
        match is_near(self.eased(0.0, tolerance).slack_of_yes_or_no) {
            true if is_near(0.0) => self.touch,
            true => Passing::EITHER,
            false => Passing::only(encloses(vertices, point)),
        }
    }
}

/// Which answers pass for two bodies at rest. For shapes that touch, both do.
pub(crate) fn shapes(setup: &Setup, a: &Shape, b: &Shape) -> Passing {
    if a.has_parts() || b.has_parts() {
        let (of_a, of_b) = (a.convex_parts(), b.convex_parts());
        let each = of_a.iter().flat_map(|a| of_b.iter().map(move |b| shapes(setup, a, b)));
        // Chains are scenery, and most worlds do not test one against another.
        let are_chains = a.kind() == Kind::Chain && b.kind() == Kind::Chain;
        let any = each.fold(Passing::NO, |any, it| Passing { yes: any.yes || it.yes, no: any.no && it.no });
        return Passing { no: any.no || are_chains, ..any };
    }
    Question::of_shapes(setup, [a, b], 0.0, |question| {
        let slack = setup.rounding(&question.own[0], &question.parts[0], false, 0.0).slack;
        Question { slack_of_yes_or_no: slack, ..question }.passing()
    })
}

/// Which answers pass for two rectangles at rest. Floats, or the order of the edges, settle nearly every pair.
pub(crate) fn boxes(setup: &Setup, a: &Aabb, b: &Aabb) -> Passing {
    let magnitude = a.bounds.magnitude().max(b.bounds.magnitude());
    let on = |axis: usize| {
        (a.bounds.low[axis] - b.bounds.high[axis]).max(b.bounds.low[axis] - a.bounds.high[axis])
    };
    let (estimate, rounding) = (on(0).max(on(1)), magnitude * 1e-15);
    let tolerance = setup.widest_tolerance(&a.bounds) + setup.widest_tolerance(&b.bounds);
    if estimate.abs() > setup.slack_at_rest(magnitude) + tolerance + rounding {
        return Passing::only(estimate < 0.0);
    }
    match setup.slack_of_pair(a, b) {
        0.0 => match relation(a, b) {
            Relation::Touching => touch_under(&setup.terms, a, b).into(),
            relation => Passing::only(relation == Relation::Overlapping),
        },
        slack if estimate.abs() + rounding < slack || separation(a, b).abs() <= Exact::from(slack) => {
            Passing::EITHER
        }
        _ if setup.is_strict => Passing::only(relation(a, b) == Relation::Overlapping),
        slack => {
            Question::of_shapes(setup, [&Shape::Rect(a.rect), &Shape::Rect(b.rect)], slack, |it| it.passing())
        }
    }
}
