//! Names a wrong push between two shapes.

use super::cases::SceneCase;
use super::measured::Measured;
use super::{Judged, codes, tidy};
use crate::exact::{Num, Vector};
use crate::model::{Code, Control};
use crate::oracle::convex::estimate::Estimate;
use crate::setup::Setup;
use crate::shape::plane::{Point, scaled, shadow, unit};

impl Measured<'_> {
    fn wrong_push(&self, push: Vector) -> &'static Code {
        let (lie, floats) = (self.lie_at(0.0), push.map(Num::approx));
        let is_short = self.geometry().is_short_push(push);
        let [of_a, of_b] = [&lie.a, &lie.b].map(|it| {
            let [low, high] = shadow(&it.points, unit(floats));
            [low - it.radius, high + it.radius]
        });
        if is_short && lie.has_equal_centres() {
            codes::EQUAL_CENTRES
        } else if self.geometry().is_shortest_push(floats.map(|part| Num::Float(-part))) {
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
    fn refuses_integers(_: &Setup) -> Option<&'static str> {
        Some("the shortest push between such shapes is seldom whole")
    }

    fn is_fair(case: &Measured<'_>) -> bool {
        !case.has_unsteady_push()
    }

    fn passes(&self, case: &Measured<'_>) -> bool {
        case.allows(self.is_some()) && self.is_none_or(|push| case.geometry().is_shortest_push(push))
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

    fn controls<C: SceneCase>(_: &Setup) -> Vec<Control<C, Self>> {
        vec![
            Control::new("never pushes", |_, _| None),
            Control::new("always pushes, by nothing", |_, _| Some([Num::Int(0); 2])),
        ]
    }

    fn shift(&self, _: Point) -> Option<Point> {
        self.map(|push| push.map(Num::approx))
    }
}
