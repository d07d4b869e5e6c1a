//! Judges a push: after it the shapes touch, and it is no longer than their depth.

use super::measured::Measured;
use super::{Judged, codes, tidy};
use crate::exact::{Exact, Num, Vector};
use crate::model::{Code, Control, Setup};
use crate::oracle::convex::Path;
use crate::oracle::convex::estimate::Estimate;
use crate::shape::plane::{Point, scaled, shadow, unit};

impl Measured<'_> {
    fn is_shortest_push(&self, push: Vector) -> bool {
        let (after, [x, y]) = (Path::after(push.map(Exact::from)), push.map(Num::approx));
        let after = self.clearance().on(&after);
        // An error in the depth can both lengthen the push and make another way out seem the shortest.
        let longest = 2.0 * self.slack - x.hypot(y) * (1.0 - f64::EPSILON);
        longest.is_finite()
            && after.compare(self.slack).is_le()
            && after.compare(-self.slack).is_ge()
            && self.clearance().compare(longest).is_le()
    }

    fn wrong_push(&self, push: Vector) -> &'static Code {
        let (lie, floats) = (self.lie_at(0.0), push.map(Num::approx));
        let is_short = self.clearance().on(&Path::after(push.map(Exact::from))).compare(-self.slack).is_lt();
        let [of_a, of_b] = [&lie.a, &lie.b].map(|it| {
            let [low, high] = shadow(&it.points, unit(floats));
            [low - it.radius, high + it.radius]
        });
        if is_short && lie.has_equal_centres() {
            codes::EQUAL_CENTRES
        } else if self.is_shortest_push(floats.map(|part| Num::Float(-part))) {
            codes::PUSH_REVERSED
        } else if self.radius() > 0.0 && lie.between_cores() <= self.slack {
            codes::CORES_MEET
        } else if !is_short {
            codes::NOT_SHORTEST
        } else if (of_a[0] - of_b[0]) * (of_a[1] - of_b[1]) < 0.0 {
            codes::CONTAINMENT_PUSH
        } else {
            codes::LEAVES_OVERLAP
        }
    }
}

impl Judged for Option<Vector> {
    fn is_fair(case: &Measured<'_>) -> bool {
        !case.has_unsteady_push()
    }

    fn misshapen(&self) -> Option<String> {
        self.as_ref().and_then(crate::suite::walls::not_finite)
    }

    fn passes(&self, case: &Measured<'_>) -> bool {
        case.allows(self.is_some()) && self.is_none_or(|push| case.is_shortest_push(push))
    }

    fn mistake(&self, case: &Measured<'_>) -> &'static Code {
        match *self {
            None => case.missed_overlap(),
            Some(push) if case.allows(true) => case.wrong_push(push),
            Some(_) => case.false_meeting(0.0).unwrap_or(codes::FALSE_PUSH),
        }
    }

    fn reference(case: &Measured<'_>) -> Self {
        case.meets().then(|| {
            let Estimate { clearance, normal } = case.clearance().estimate();
            scaled(normal, (-clearance).max(0.0)).map(|part| Num::Float(tidy(part, case.slack / 16.0)))
        })
    }

    fn controls<C>(_: &Setup) -> Vec<Control<C, Self>> {
        vec![
            Control::new("never pushes", |_, _| None),
            Control::new("always pushes, by nothing", |_, _| Some([Num::Int(0); 2])),
        ]
    }

    fn shift(&self, _: Point) -> Option<Point> {
        self.map(|push| push.map(Num::approx))
    }
}
