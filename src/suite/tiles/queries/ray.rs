//! Where does a ray first meet a solid tile?

use super::super::scale::Scale;
use super::{MapCase, cases, class, classes, untested};
use crate::contract::{Rule, Touch};
use crate::error::Result;
use crate::exact::AXES;
use crate::generate::{Exhaustive, Random};
use crate::model::{Class, Code, Control, Convention, Fault, Picture, Setup, Verdict};
use crate::oracle::tiles::ray::{first_at_depth, is_at_depth};
use crate::oracle::tiles::{Surface, faces};
use crate::shape::Bounds;
use crate::suite::Suite;
use crate::suite::sweep::Impact;
use crate::text::json::ToJson;

mod code {
    crate::model::codes! {
        MISSED = "hit-missed" follows ["inside-missed"],
            "The ray goes into a solid tile, but the answer is no hit.",
            "The ray is sampled at intervals, or the walk ends at the edge of the map or one tile early.";
        FALSE = "false-hit",
            "The ray meets no solid tile, but the answer is a hit.",
            "The walk goes past the end of the ray, or what lies outside the map is not taken as empty.";
        LATE = "hit-late" part of ["hit-missed"] follows ["inside-missed"],
            "The ray is in a solid tile before the time that is given.",
            "A tile is skipped, the time is that of leaving the tile, or it is a distance and not a share of the ray.";
        EARLY = "hit-early" part of ["false-hit"],
            "At the time that is given, the ray is at no solid tile.",
            "The first step is measured from the wrong side of the tile, or the wrong tile is looked at.";
        INSIDE = "inside-missed" follows ["hit-missed", "hit-late"],
            "The ray starts in a solid tile, but the answer is not a hit at time 0.",
            "The first tile is not tested.";
        NORMAL = "wrong-normal" follows ["hit-missed", "false-hit"],
            "The normal is not that of a side which the ray meets there.",
            "Its sign is that of the step, or its axis is that of the next step.";
        TOUCHING = "touching-mismatch" part of ["hit-missed", "false-hit"],
            "The ray only touches a solid tile, and the answer is not the declared one.",
            "A ray along a line of the map, or through a corner, is given to the tiles on one side.";
    }
}

pub(crate) struct RayInMap;

impl MapCase {
    fn reached(&self, t: f64) -> [f64; 2] {
        AXES.map(|axis| self.bounds().low[axis] + t * self.by()[axis])
    }

    fn first_at(&self, depth: f64) -> Option<f64> {
        first_at_depth(&self.map, self.bounds().low, self.by(), depth)
    }

    /// When the ray hits under this value of `touching`, for numbers that have no gap as small as the hair.
    fn first_exactly(&self, touching: Touch) -> Option<f64> {
        self.first_at(if touching == Touch::Hit { -self.hair() } else { self.hair() })
    }

    /// The sides on one axis that face the ray at a point.
    fn sides_at(&self, point: [f64; 2], axis: usize, forward: bool, slack: f64) -> Vec<Surface> {
        let dot = Bounds::new(point, [0.0; 2]);
        let near = faces(&self.map, &dot, &dot.grown(slack), axis, forward);
        near.filter(|face| face.gap.abs() <= slack && face.overlap([0.0; 2]) >= -slack)
            .map(|face| face.surface)
            .collect()
    }
}

fn fault(setup: &Setup, case: &MapCase, answer: Option<&Impact>) -> Option<&'static Code> {
    let (slack, from, [dx, dy]) = (case.slack(setup), case.bounds().low, case.by().map(f64::abs));
    let may_be_inside = is_at_depth(&case.map, from, -slack);
    if may_be_inside && setup.terms.inside != Touch::Hit {
        return None;
    }
    let (deep, play) = (case.first_at(slack), slack / dx.max(dy));
    let wrong = match answer {
        _ if deep == Some(0.0) => return answer.is_none_or(|hit| hit.t.abs() > play).then_some(code::INSIDE),
        None => deep.map(|_| code::MISSED),
        Some(_) if case.first_at(-slack).is_none() => Some(code::FALSE),
        Some(hit) if hit.t > deep.unwrap_or(1.0) + play => Some(code::LATE),
        Some(hit) if hit.t < -play || !is_at_depth(&case.map, case.reached(hit.t), -2.0 * slack) => {
            Some(code::EARLY)
        }
        Some(hit) => hit.normal.filter(|_| !may_be_inside).and_then(|normal| {
            let length = normal[0].hypot(normal[1]);
            let is_backed = |axis: usize| {
                normal[axis].abs() <= 0.05 * length
                    || !case.sides_at(case.reached(hit.t), axis, normal[axis] < 0.0, 2.0 * slack).is_empty()
            };
            (length == 0.0 || !AXES.into_iter().all(is_backed)).then_some(code::NORMAL)
        }),
    };
    wrong.or_else(|| {
        let touching = Some(case.touching(setup)).filter(|touching| *touching != Touch::Either)?;
        // Rounding on the slower axis is far along the ray.
        let play = 4.0 * slack / if dx.min(dy) > 0.0 { dx.min(dy) } else { dx.max(dy) };
        let agrees = match (answer, case.first_exactly(touching)) {
            (Some(hit), Some(t)) => (hit.t - t).abs() <= play,
            (answer, t) => answer.is_none() && t.is_none(),
        };
        let is_touching = case
            .first_exactly(Touch::Hit)
            .is_some_and(|t| case.first_exactly(Touch::Miss).is_none_or(|later| later - t > play));
        (is_touching && !agrees).then_some(code::TOUCHING)
    })
}

impl Suite for RayInMap {
    type Case = MapCase;
    type Answer = Option<Impact>;

    const NAME: &'static str = "ray";
    const CODES: &'static [&'static Code] = code::ALL;
    const CLASSES: &'static [Class] = class::ALL;
    const SEEDED: u64 = 7904;
    const CHUNK: u64 = 500;
    const WORDS: &'static [(&'static str, &'static str)] = &[("null", "no hit")];

    fn refuses(setup: &Setup) -> Option<String> {
        Scale::usual(setup).refusal()
    }

    fn untested(setup: &Setup) -> Vec<(&'static str, String)> {
        let inside = ("starting-inside", "any answer passes unless `inside` is \"hit\"".into());
        untested(setup).into_iter().chain((setup.terms.inside != Touch::Hit).then_some(inside)).collect()
    }

    fn conventions(_: &Setup) -> Vec<Convention<MapCase>> {
        Vec::new()
    }

    fn allowances(_: &Setup) -> Vec<Vec<Rule>> {
        vec![vec![Rule::Inside(Touch::Either)]]
    }

    fn controls(_: &Setup) -> Vec<Control<MapCase, Option<Impact>>> {
        vec![
            Control::new("never hits", |_, _| None),
            Control::new("always hits at once", |_, _| Some(Impact::at(0.0))),
        ]
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<MapCase> {
        cases::small_maps(setup)
    }

    fn generate(setup: &Setup, random: &mut Random) -> MapCase {
        cases::generate(setup, random)
    }

    fn admits(setup: &Setup, case: &MapCase) -> bool {
        case.is_admitted(setup)
    }

    fn misshapen(_: &MapCase, answer: &Option<Impact>) -> Option<String> {
        let impact = answer.as_ref()?;
        let is_finite = impact.normal.iter().flatten().chain([&impact.t]).all(|part| part.is_finite());
        (!is_finite).then(|| format!("expected finite numbers, found {}", impact.to_json()))
    }

    fn judge(setup: &Setup, case: &MapCase, answer: &Option<Impact>) -> Verdict {
        Verdict::new(
            classes(setup, case, case.first_at(case.slack(setup)).is_some()),
            fault(setup, case, answer.as_ref()),
        )
    }

    fn reference(setup: &Setup, case: &MapCase) -> Result<Option<Impact>> {
        case.check()?;

        let (slack, from, by) = (case.slack(setup) - setup.terms.margin, case.bounds().low, case.by());
        Ok(case.first_exactly(setup.terms.touching).map(|t| {
            // The time is taken again from the line that the ray is on, which rids it of the hair.
            let (point, tile) = (case.reached(t), case.map.tile());
            let line = |axis: usize| (point[axis] / tile).round() * tile;
            let is_on_line =
                |axis: usize| by[axis] != 0.0 && (point[axis] - line(axis)).abs() <= 2.0 * case.hair();
            let is_open = |axis: &usize| {
                case.sides_at(point, *axis, by[*axis] > 0.0, slack + 2.0 * case.hair())
                    .contains(&Surface::Wall)
            };
            match AXES.into_iter().filter(|&axis| is_on_line(axis)).max_by_key(is_open).filter(|_| t > 0.0) {
                Some(axis) => {
                    let (mut normal, hit) =
                        ([0.0; 2], Impact::at(((line(axis) - from[axis]) / by[axis]).clamp(0.0, 1.0) + 0.0));
                    normal[axis] = -by[axis].signum();
                    if is_open(&axis) { hit.with_normal(normal) } else { hit }
                }
                None => Impact::at(t),
            }
        }))
    }

    fn picture(
        case: &MapCase,
        got: Option<&Option<Impact>>,
        want: &Option<Impact>,
        _: Option<&Fault>,
    ) -> Picture {
        let reached = |hit: Option<Impact>| hit.map(|hit| case.by().map(|part| part * hit.t));
        case.picture(|drawing| {
            drawing.moving_by(case.by()).with_outcomes(reached(*want), reached(got.copied().flatten()))
        })
    }
}
