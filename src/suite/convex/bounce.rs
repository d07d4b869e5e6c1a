//! Finds a game's restitution and friction, and names a wrong bounce.

use super::cases::{Moving, SceneCase};
use super::measured::Measured;
use super::{Judged, Probes, classes, codes, tidy};
use crate::contract::Rule;
use crate::exact::{Num, Vector, to_digits};
use crate::generate::convex::Scene;
use crate::judge::bounce::reflected;
use crate::model::verdict::class_if;
use crate::model::{Code, Control, Edit};
use crate::oracle::convex::estimate::estimate;
use crate::setup::Setup;
use crate::shape::plane::{Point, across, add, dot, magnitude, scaled, shadow, sub};
use crate::shape::{Draft, Kind};

impl Measured<'_> {
    /// Whether it comes in at a slant and away from any corner, so that its bounce shows both factors.
    fn shows_factors(&self) -> bool {
        let it = self.geometry().encounter();
        let is_slanted = |normal: &Point| {
            dot(self.by, *normal) < 0.0 && dot(self.by, across(*normal)).abs() > self.speed() / 4.0
        };
        !it.is_at_corner && it.normals.first().is_some_and(is_slanted)
    }
}

/// Ways to build a case anew from small shapes that meet in the same direction. Scaled as a whole, its depth and its
/// velocity would round to nothing.
pub(super) fn rebuilt(setup: &Setup) -> Vec<Edit<Moving>> {
    let choices =
        [4.0, 6.0, 8.0, 16.0].into_iter().flat_map(|size| [0.0, 1.0, 3.0].map(|aside| (size, aside)));
    let edit = |(size, aside): (f64, f64)| -> Edit<Moving> {
        let (setup, step) = (setup.clone(), setup.lattice.step);
        let round = move |length: f64| (length / step).round() * step + 0.0;
        Box::new(move |case| {
            let (before, velocity) =
                (estimate(&case.a.outline(), &case.b.outline()), case.v.map(Num::approx));
            let [mut a, mut b] = [&case.a, &case.b].map(|shape| {
                let (mut draft, factor) = (Draft::of(shape), size * step / magnitude(shape.bounds().size()));
                draft.shift(scaled(draft.centre(), -1.0));
                draft.map(|length| round(length * factor));
                draft
            });
            let (normal, [of_a, of_b]) = (before.normal, [a.outline(), b.outline()]);
            let reach =
                shadow(&of_b.points, normal)[1] - shadow(&of_a.points, normal)[0] + of_a.radius + of_b.radius;
            a.shift(
                scaled(normal, reach + step * if before.clearance < 0.0 { -1.0 } else { 3.0 }).map(round),
            );
            let by = a.centre().map(|at| setup.lattice.centre - round(at.min(0.0)));
            [&mut a, &mut b].into_iter().for_each(|it| it.shift(by));
            let part = |way: Point, steps: f64| scaled(way, steps * step * dot(velocity, way).signum());
            let v = add(part(normal, 2.0), part(across(normal), aside)).map(round);
            Some(Moving { a: setup.shape(&a), v: setup.vector(v), b: setup.shape(&b) })
        })
    };
    choices.map(edit).collect()
}

/// The factor that most probes agree on, with as few digits as they bear out. Beyond 0 to 2 it is a fault.
fn agreed(mut factors: Vec<f64>) -> Option<f64> {
    factors.sort_by(f64::total_cmp);
    let [low, middle, high] = [1, 2, 3].map(|quarter| factors.get(factors.len() * quarter / 4).copied());
    let (spread, middle) = (high? - low?, middle?);
    let short =
        (1..=16).map(|digits| to_digits(middle, digits)).find(|it| (it - middle).abs() <= spread + 1e-15)?;
    let short = if middle.abs() <= spread + 1e-15 { 0.0 } else { short };
    (spread < 1.0 / 256.0 && (0.0..=2.0).contains(&short)).then_some(short)
}

impl Judged for Vector {
    const OUTCOMES: Option<[&'static str; 2]> =
        Some(["a step on at the right velocity", "at that of the answer"]);

    fn refuses_integers(setup: &Setup) -> Option<&'static str> {
        (setup.kinds() != [Kind::Rect; 2])
            .then_some("a velocity that is reflected in a slope or a curve is seldom whole")
    }

    fn constants(
        setup: &Setup,
        probes: &Probes<'_>,
        ask: &mut dyn FnMut(&Scene) -> Option<Self>,
    ) -> Vec<Rule> {
        // On a curve, code may take the normal of now or that of the first touch.
        let mut seen = [[Vec::new(), Vec::new()], [Vec::new(), Vec::new()]];
        for scene in probes(|it| it.shows_factors()) {
            let (case, Some(got)) = (Measured::new(setup, &scene), ask(&scene)) else { continue };
            let got = got.map(Num::approx);
            for (normal, [restitutions, frictions]) in
                case.geometry().encounter().normals.into_iter().zip(&mut seen)
            {
                restitutions.push(-dot(got, normal) / dot(case.by, normal));
                frictions.push(dot(got, across(normal)) / dot(case.by, across(normal)));
            }
        }
        let both = |[restitutions, frictions]: [Vec<f64>; 2]| {
            Some([Rule::Restitution(agreed(restitutions)?), Rule::Friction(agreed(frictions)?)])
        };
        let found = seen.into_iter().find_map(both).into_iter().flatten();
        found.filter(|rule| !setup.terms.declares(rule.key())).collect()
    }

    fn is_fair(case: &Measured<'_>) -> bool {
        case.speed() > 0.0 && case.geometry().encounter().is_fair
    }

    fn passes(&self, case: &Measured<'_>) -> bool {
        let it = case.geometry();
        it.is_bounce(&it.encounter(), self.map(Num::approx))
    }

    fn mistake(&self, case: &Measured<'_>) -> &'static Code {
        let (it, terms, velocity) = (case.geometry(), &case.setup.terms, case.by);
        let encounter = it.encounter();
        let [got, want] = [*self, Self::reference(case)].map(|it| it.map(Num::approx));
        if magnitude(sub(got, want)) <= case.speed() / 4096.0 {
            return codes::IMPRECISE;
        }
        let Some(&normal) = encounter.normals.first() else {
            return case.false_meeting(0.0).unwrap_or(codes::FALSE_BOUNCE);
        };
        let mistakes = [
            (codes::BOUNCE_MISSED, velocity),
            (codes::WRONG_AXIS, reflected(velocity, across(normal), [terms.restitution, terms.friction])),
            (codes::SENT_BACK, scaled(velocity, -terms.restitution)),
        ];
        let fitting = mistakes.into_iter().find(|(_, gives)| it.is_same_velocity(&encounter, got, *gives));
        if dot(velocity, normal) > 0.0 {
            codes::STICKS
        } else {
            fitting.map_or(codes::WRONG_BOUNCE, |(code, _)| code)
        }
    }

    fn classes(&self, case: &Measured<'_>) -> u64 {
        let it = case.geometry().encounter();
        let way =
            |normal: &Point| if dot(case.by, *normal) < 0.0 { classes::APPROACH } else { classes::PARTING };
        it.normals.first().map_or(0, way) | class_if(it.is_at_corner, classes::BOX_CORNER)
    }

    fn reference(case: &Measured<'_>) -> Self {
        let terms = &case.setup.terms;
        let normal =
            case.geometry().encounter().normals.first().copied().filter(|&it| dot(case.by, it) < 0.0);
        let after = normal.map_or(case.by, |it| reflected(case.by, it, [terms.restitution, terms.friction]));
        after.map(|part| Num::Float(tidy(part, 4.0 * f64::EPSILON * case.speed())))
    }

    fn controls<C: SceneCase>(_: &Setup) -> Vec<Control<C, Self>> {
        fn velocity(case: &impl SceneCase, factor: f64) -> Vector {
            case.scene().da.map_or([0.0; 2], |it| it.map(Num::approx)).map(|part| Num::Float(factor * part))
        }
        vec![
            Control::new("never bounces", |_, case| velocity(case, 1.0)),
            Control::new("always turns back", |_, case| velocity(case, -1.0)),
        ]
    }

    fn shift(&self, _: Point) -> Option<Point> {
        Some(self.map(Num::approx))
    }
}
