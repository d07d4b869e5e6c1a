//! Judges a yes or no about two shapes, or about a point and a shape.

use super::classes::has_no_inside;
use super::measured::Measured;
use super::{Judged, codes};
use crate::generate::convex::has_point;
use crate::model::slack::Passing;
use crate::model::{Code, Control, Setup};
use crate::oracle::convex::concave::{encloses, is_near_outline};
use crate::shape::Shape;
use crate::shape::plane::Point;

impl Measured<'_> {
    /// Which answers to "do they meet?" would be right if the clearance were off by up to `slack`.
    fn passing_within(&self, slack: f64) -> Passing {
        match (self.concave(), &self.scene.a) {
            (Some(vertices), _) if is_near_outline(vertices, &self.a, slack) => Passing::EITHER,
            (Some(vertices), Shape::Circle { centre, .. }) if encloses(vertices, centre) => Passing::YES,
            (Some(_), _) => Passing::NO,
            (None, _) => Passing::within(&self.clearance(), slack),
        }
    }

    pub(super) fn allows(&self, meets: bool) -> bool {
        self.passing_within(self.slack).allows(meets) && !self.breaks_touching(meets)
    }

    pub(super) fn meets(&self) -> bool {
        let exactly = self.passing_within(0.0);
        exactly.yes && (!exactly.no || self.setup.terms.touching.allows(true))
    }
}

impl Judged for bool {
    fn passes(&self, case: &Measured<'_>) -> bool {
        case.allows(*self)
    }

    fn mistake(&self, case: &Measured<'_>) -> &'static Code {
        match (self, has_point(case.setup)) {
            (true, true) => case.false_meeting(0.0).unwrap_or(codes::FALSE_POINT),
            (true, false) => case.false_meeting(0.0).unwrap_or(codes::FALSE_OVERLAP),
            (false, true) => codes::POINT_MISSED,
            (false, false) => case.missed_overlap(),
        }
    }

    fn reference(case: &Measured<'_>) -> Self {
        case.meets()
    }

    fn controls<C>(setup: &Setup) -> Vec<Control<C, Self>> {
        // No is never wrong of a point and a segment, unless the contract holds touching to be a hit.
        let terms = &setup.terms;
        let needs_yes = terms.declares("touching") && !terms.touching.allows(false) && terms.margin == 0.0;
        Control::yes_and_no().into_iter().skip(usize::from(has_no_inside(setup) && !needs_yes)).collect()
    }

    fn shift(&self, _: Point) -> Option<Point> {
        None
    }
}
