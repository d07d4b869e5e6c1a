//! Names a wrong manifold: as a push, and then by its points.

use super::cases::SceneCase;
use super::measured::Measured;
use super::{Judged, Probes, as_cases, classes, codes, tidy};
use crate::contract::{FlatFaces, Normal, Rule};
use crate::exact::{Num, Vector};
use crate::judge::Manifold;
use crate::judge::manifold::Wrong;
use crate::model::verdict::class_if;
use crate::model::{Code, Control, Convention};
use crate::oracle::convex::contact::{nearest_points, shared_face};
use crate::oracle::convex::estimate::Estimate;
use crate::setup::Setup;
use crate::shape::plane::{Point, scaled};

impl Measured<'_> {
    fn push_of(&self, answer: &Option<Manifold>) -> Option<Vector> {
        answer.as_ref().map(|it| it.push(self.setup.terms.normal).map(Num::Float))
    }

    fn wrong_points(&self, answer: &Option<Manifold>) -> Option<Wrong> {
        let it = answer.as_ref()?;
        self.geometry().judge_contact_points(it.push(self.setup.terms.normal), &it.points)
    }

    fn has_flat_faces(&self) -> bool {
        let Estimate { clearance, normal } = self.clearance().estimate();
        clearance < 0.0 && self.geometry().flat_faces(scaled(normal, -clearance)).is_some()
    }
}

impl Judged for Option<Manifold> {
    fn refuses_integers(_: &Setup) -> Option<&'static str> {
        Some("a normal and a depth are seldom whole")
    }

    fn conventions<C: SceneCase>(setup: &Setup, probes: &Probes<'_>) -> Vec<Convention<C>> {
        let overlaps = as_cases(probes(|it| it.rough_clearance() < -4.0 * it.slack));
        let mut all =
            vec![Convention::pervasive([Normal::OutOfB, Normal::OutOfA].map(Rule::Normal).into(), overlaps)];
        if classes::possible(setup) & classes::FLAT != 0 {
            let values = [FlatFaces::BothEnds, FlatFaces::OnePoint].map(Rule::FlatFaces).into();
            let flat = Convention::pervasive(values, as_cases(probes(|it| it.has_flat_faces())));
            all.push(Convention { loose: Some(Rule::FlatFaces(FlatFaces::Either)), ..flat });
        }
        all
    }

    fn is_fair(case: &Measured<'_>) -> bool {
        <Option<Vector>>::is_fair(case)
    }

    fn passes(&self, case: &Measured<'_>) -> bool {
        case.push_of(self).passes(case) && case.wrong_points(self).is_none()
    }

    fn mistake(&self, case: &Measured<'_>) -> &'static Code {
        let push = case.push_of(self);
        match push.passes(case).then(|| case.wrong_points(self)).flatten() {
            Some(Wrong::None) => codes::NO_CONTACT,
            Some(Wrong::Outside) => codes::CONTACT_OUTSIDE,
            Some(Wrong::EndMissed) => codes::END_MISSED,
            Some(Wrong::Several) => codes::SEVERAL,
            None => push.mistake(case),
        }
    }

    fn classes(&self, case: &Measured<'_>) -> u64 {
        class_if(case.has_flat_faces(), classes::FLAT)
    }

    fn reference(case: &Measured<'_>) -> Self {
        let (terms, Estimate { clearance, normal }) = (&case.setup.terms, case.clearance().estimate());
        let (depth, tidy) = ((-clearance).max(0.0), |value| tidy(value, case.slack / 16.0));
        let (a, b) = (case.a.outline.moved(scaled(normal, depth)), &case.b.outline);
        let points = match shared_face(&a, b, normal, (case.slack - terms.margin) / 2.0) {
            Some(ends) if terms.flat_faces != FlatFaces::OnePoint => ends.to_vec(),
            _ => vec![nearest_points(&a, b)[1]],
        };
        let normal = scaled(normal, if terms.normal == Normal::OutOfB { 1.0 } else { -1.0 });
        let points = points.into_iter().map(|point| point.map(tidy));
        case.meets()
            .then(|| Manifold::new(normal.map(|part| super::tidy(part, f64::EPSILON)), tidy(depth), points))
    }

    fn controls<C: SceneCase>(_: &Setup) -> Vec<Control<C, Self>> {
        vec![
            Control::new("never finds a contact", |_, _| None),
            Control::new("always finds one, of no depth", |_, _| {
                Some(Manifold::new([1.0, 0.0], 0.0, [[0.0; 2]]))
            }),
        ]
    }

    fn points(&self) -> Vec<Point> {
        self.iter().flat_map(|it| it.points.iter().copied()).collect()
    }
}
