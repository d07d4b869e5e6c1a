//! Names a wrong yes or no about two shapes, or about a point and a shape.

use super::cases::SceneCase;
use super::classes::has_no_inside;
use super::measured::Measured;
use super::{Judged, codes};
use crate::generate::convex::has_point;
use crate::judge::{Passing, Question};
use crate::model::{Code, Control};
use crate::setup::Setup;
use crate::shape::Shape;

impl Measured<'_> {
    fn passing(&self, question: Question<'_>) -> Passing {
        match (self.concave(), &self.scene.a) {
            (Some(vertices), Shape::Point(centre)) => question.passing_in_concave(vertices, centre),
            _ => question.passing(),
        }
    }

    pub(super) fn allows(&self, meets: bool) -> bool {
        self.passing(self.question(meets)).allows(meets)
    }

    pub(super) fn meets(&self) -> bool {
        self.passing(Question { slack_of_yes_or_no: 0.0, touch: self.touching(), ..self.geometry() }).yes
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

    fn controls<C: SceneCase>(setup: &Setup) -> Vec<Control<C, Self>> {
        // No is never wrong of a point and a segment, unless the contract holds touching to be a hit.
        let terms = &setup.terms;
        let needs_yes = terms.declares("touching") && !terms.touching.allows(false) && terms.margin == 0.0;
        Control::yes_and_no().into_iter().skip(usize::from(has_no_inside(setup) && !needs_yes)).collect()
    }
}
