//! Is a box, or a point, in a solid tile?

use super::super::scale::Scale;
use super::{MapCase, cases, class, classes, constants, untested};
use crate::contract::Rule;
use crate::error::Result;
use crate::generate::{Exhaustive, Random};
use crate::judge::{Passing, Question};
use crate::model::{Class, Code, Control, Convention, Fault, Verdict};
use crate::picture::Picture;
use crate::setup::Setup;
use crate::suite::{Ask, Suite};

mod of_box {
    crate::model::codes! {
        MISSED = "overlap-missed",
            "The box is in a solid tile, but the answer is no.",
            "Only the corners are tested, or the range of tiles ends one too early.";
        FALSE = "false-overlap",
            "The box is in no solid tile, but the answer is yes.",
            "The range of tiles is too wide, or what lies outside the map is not taken as empty.";
        TOUCHING = "touching-mismatch" part of ["overlap-missed", "false-overlap"],
            "The box only touches solid tiles, and the answer is not the declared one.",
            "An edge that lies on a line of the map counts for the wrong tile.";
    }
}

mod of_point {
    crate::model::codes! {
        MISSED = "point-missed",
            "The point is in a solid tile, but the answer is no.",
            "The index is rounded and not floored, or columns and rows are swapped.";
        FALSE = "false-point",
            "The point is in no solid tile, but the answer is yes.",
            "The index is rounded towards zero, clamped or wrapped.";
        TOUCHING = "touching-mismatch" part of ["point-missed", "false-point"],
            "The point is on the outline of the solid tiles, and the answer is not the declared one.",
            "A floored index holds two edges of a tile and not the other two.";
    }
}

pub(crate) struct InMap<const IS_POINT: bool>;
pub(crate) type RectInMap = InMap<false>;
pub(crate) type PointInMap = InMap<true>;

impl<const IS_POINT: bool> Suite for InMap<IS_POINT> {
    type Case = MapCase;
    type Answer = bool;

    const NAME: &'static str = if IS_POINT { "point" } else { "overlap" };
    const CODES: &'static [&'static Code] = if IS_POINT { of_point::ALL } else { of_box::ALL };
    const CLASSES: &'static [Class] = class::ALL;
    const SEEDED: u64 = if IS_POINT { 6976 } else { 6816 };
    const CHUNK: u64 = 500;
    const WORDS: &'static [(&'static str, &'static str)] =
        &[("true", "in a solid tile"), ("false", "in no solid tile")];

    fn refuses(setup: &Setup) -> Option<String> {
        Scale::usual(setup).refusal()
    }

    fn possible_classes(_: &Setup) -> u64 {
        !class::TIME
    }

    fn untested(setup: &Setup) -> Vec<(&'static str, String)> {
        untested(setup)
    }

    fn constants(setup: &Setup, ask: Ask<'_, Self>) -> Vec<Rule> {
        Vec::from_iter(constants::tile(setup, ask))
    }

    fn conventions(_: &Setup) -> Vec<Convention<MapCase>> {
        Vec::new()
    }

    fn controls(_: &Setup) -> Vec<Control<MapCase, bool>> {
        Control::yes_and_no()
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

    fn judge(setup: &Setup, case: &MapCase, &answer: &bool) -> Verdict {
        let [missed, wrongly, touching] = match IS_POINT {
            true => [of_point::MISSED, of_point::FALSE, of_point::TOUCHING],
            false => [of_box::MISSED, of_box::FALSE, of_box::TOUCHING],
        };
        case.ask(setup, |question| {
            let passing = question.passing();
            let fault = match passing.allows(answer) {
                true if passing != Passing::EITHER => None,
                true => {
                    (!Question { touch: case.touching(setup).into(), ..question }.passing().allows(answer))
                        .then_some(touching)
                }
                false => Some(if answer { wrongly } else { missed }),
            };
            Verdict::new(classes(setup, case, !passing.no), fault)
        })
    }

    fn reference(setup: &Setup, case: &MapCase) -> Result<bool> {
        case.check()?;
        let touch = setup.terms.touching.into();
        Ok(case.ask(setup, |question| Question { slack_of_yes_or_no: 0.0, touch, ..question }.passing().yes))
    }

    fn picture(case: &MapCase, _: Option<&bool>, _: &bool, _: Option<&Fault>) -> Picture {
        case.picture(|drawing| drawing)
    }
}
