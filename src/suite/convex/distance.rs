//! Names a wrong distance, or wrong nearest points.

use super::cases::SceneCase;
use super::measured::Measured;
use super::{Judged, Probes, as_cases, classes, codes, tidy};
use crate::contract::{Overlapping, Rule};
use crate::judge::Distance;
use crate::judge::distance::Wrong;
use crate::model::verdict::class_if;
use crate::model::{Code, Control, Convention};
use crate::oracle::convex::contact::nearest_points;
use crate::setup::Setup;
use crate::shape::plane::{Point, length, sub};
use crate::text::named::Named;

impl Measured<'_> {
    fn name_length(&self, distance: f64, otherwise: &'static Code) -> &'static Code {
        let is_right = |distance: f64| distance > -self.slack && Some(Distance::new(distance)).passes(self);
        let (a, b) = (&self.a.outline, &self.b.outline);
        let corners = a.points.iter().flat_map(|&p| b.points.iter().map(move |&q| length(sub(p, q))));
        let of_corners = corners.fold(f64::INFINITY, f64::min) - self.radius();
        if is_right(distance.sqrt()) {
            codes::SQUARED
        } else if [a.radius, b.radius, self.radius()].into_iter().any(|it| is_right(distance - it)) {
            codes::RADIUS_LEFT
        } else if (distance - of_corners).abs() <= self.geometry().leeway() {
            codes::CORNERS_ONLY
        } else {
            otherwise
        }
    }
}

impl Judged for Option<Distance> {
    fn conventions<C: SceneCase>(setup: &Setup, probes: &Probes<'_>) -> Vec<Convention<C>> {
        let values = Overlapping::VALUES.iter().copied().map(Rule::Overlapping).collect();
        let overlaps = || as_cases(probes(|it| it.rough_clearance() < -4.0 * it.slack));
        Vec::from_iter((!classes::has_no_inside(setup)).then(|| Convention::pervasive(values, overlaps())))
    }

    fn passes(&self, case: &Measured<'_>) -> bool {
        case.geometry().judge_distance(self.as_ref()).is_none()
    }

    fn mistake(&self, case: &Measured<'_>) -> &'static Code {
        let distance = self.map_or(0.0, |it| it.distance);
        let swapped = self.map(|it| Distance { on_a: it.on_b, on_b: it.on_a, ..it });
        match case.geometry().judge_distance(self.as_ref()) {
            Some(Wrong::TooLong) if case.rough_clearance() < -case.slack => case.missed_overlap(),
            Some(Wrong::TooLong) => case.name_length(distance, codes::TOO_LONG),
            Some(Wrong::TooShort) if distance > 0.0 => case.name_length(distance, codes::TOO_SHORT),
            Some(Wrong::TooShort) => case.false_meeting(0.0).unwrap_or(codes::TOO_SHORT),
            Some(Wrong::Overlap) => codes::OF_OVERLAP,
            _ if swapped.passes(case) => codes::POINTS_SWAPPED,
            Some(Wrong::OffShape) => codes::OFF_SHAPE,
            Some(Wrong::NotNearest) | None => codes::NOT_NEAREST,
        }
    }

    fn classes(&self, _: &Measured<'_>) -> u64 {
        class_if(!self.points().is_empty(), classes::NEAREST)
    }

    fn reference(case: &Measured<'_>) -> Self {
        if case.has_parts() {
            let length = |it: &Self| it.map_or(f64::MIN, |it| it.distance);
            return case
                .pairs()
                .map(|it| Self::reference(&it))
                .min_by(|a, b| length(a).total_cmp(&length(b)))?;
        }
        let (clearance, tidy) = (case.clearance(), |value| tidy(value, case.slack / 16.0));
        if clearance.compare(0.0).is_lt() {
            return match case.setup.terms.overlapping {
                Overlapping::Zero => Some(Distance::new(0.0)),
                Overlapping::Depth => {
                    Some(Distance::new(tidy(clearance.estimate().clearance).min(-f64::MIN_POSITIVE)))
                }
                Overlapping::Null => None,
            };
        }
        let [on_a, on_b] = nearest_points(&case.a.outline, &case.b.outline);
        Some(Distance::new(tidy(clearance.distance())).on_a(on_a.map(tidy)).on_b(on_b.map(tidy)))
    }

    fn controls<C: SceneCase>(_: &Setup) -> Vec<Control<C, Self>> {
        vec![
            Control::new("always says 0", |_, _| Some(Distance::new(0.0))),
            Control::new("always says that they are far apart", |_, _| Some(Distance::new(1e100))),
        ]
    }

    fn points(&self) -> Vec<Point> {
        self.iter().flat_map(Distance::points).collect()
    }
}
