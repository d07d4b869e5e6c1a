//! Where does a ray first meet a solid tile?

use super::super::scale::Scale;
use super::{MapCase, cases, class, classes, constants, untested};
use crate::contract::{Rule, Touch};
use crate::error::Result;
use crate::exact::AXES;
use crate::generate::{Exhaustive, Random};
use crate::judge::cast::Wrong;
use crate::judge::{Impact, Question, START, WHOLE};
use crate::model::verdict::class_if;
use crate::model::{Class, Code, Control, Convention, Fault, Verdict};
use crate::oracle::solids::{Surface, faces};
use crate::oracle::tiles::ray::first_at_depth;
use crate::picture::Picture;
use crate::setup::Setup;
use crate::shape::Bounds;
use crate::suite::{Ask, Suite};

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
        INSIDE_MISMATCH = "inside-mismatch",
            "The ray starts in a solid tile, and the answer is not what the contract says of that.",
            "The code does not do what `inside` declares.";
        NORMAL = "wrong-normal" follows ["hit-missed", "false-hit"],
            "The normal is not the unit normal of a side which the ray meets there.",
            "Its sign is that of the step, its axis is that of the next step, or it is as long as a tile.";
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

fn fault(case: &MapCase, question: Question<'_>, answer: Option<&Impact>) -> Option<&'static Code> {
    let Some(wrong) = question.judge_cast(answer) else {
        let touch = case.touching(question.setup);
        let is_tie = || match [Touch::Hit, Touch::Miss].map(|touch| case.first_exactly(touch)) {
            [Some(first), Some(deep)] => deep - first > 1e-6,
            [first, _] => first.is_some(),
        };
        let sharp = Question { slack_of_yes_or_no: 0.0, touch: touch.into(), ..question };
        return (touch != Touch::Either && is_tie() && sharp.judge_cast(answer).is_some())
            .then_some(code::TOUCHING);
    };
    let is_late = |hit: &Impact| hit.t > 1.0 || !question.stays_out([0.0, hit.t.max(0.0)], question.slack);
    Some(match wrong {
        Wrong::Inside => code::INSIDE_MISMATCH,
        _ if !question.stays_out(START, question.slack) => code::INSIDE,
        Wrong::Miss => code::MISSED,
        Wrong::Hit => code::FALSE,
        Wrong::Normal => code::NORMAL,
        _ if answer.is_some_and(is_late) => code::LATE,
        _ => code::EARLY,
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
        let inside = ("starting-inside", "any answer passes while `inside` is \"either\"".into());
        untested(setup).into_iter().chain((setup.terms.inside == Touch::Either).then_some(inside)).collect()
    }

    fn constants(setup: &Setup, ask: Ask<'_, Self>) -> Vec<Rule> {
        Vec::from_iter(constants::tile(setup, &mut |case| ask(case).map(|hit| hit.is_some())))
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

    fn judge(setup: &Setup, case: &MapCase, answer: &Option<Impact>) -> Verdict {
        case.ask(setup, |question| {
            let is_hit = !question.stays_out(WHOLE, question.slack);
            let fault = fault(case, question, answer.as_ref());
            let time = class_if(fault.is_none() && answer.is_some_and(|impact| impact.is_timed), class::TIME);
            Verdict::new(classes(setup, case, is_hit) | time, fault)
        })
    }

    fn reference(setup: &Setup, case: &MapCase) -> Result<Option<Impact>> {
        case.check()?;

        let (slack, from, by) = (case.slack(setup) - setup.terms.margin, case.bounds().low, case.by());
        let is_ignored = matches!(setup.terms.inside, Touch::Miss | Touch::Exit)
            && case.first_at(case.hair()) == Some(0.0);
        Ok(case.first_exactly(setup.terms.touching).filter(|_| !is_ignored).map(|t| {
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
        let reached = |hit: Option<Impact>| hit?.shift(case.by());
        case.picture(|drawing| {
            drawing.moving_by(case.by()).with_outcomes(reached(*want), reached(got.copied().flatten()))
        })
    }
}
