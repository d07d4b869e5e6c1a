//! Sorts a step by what is in its way.

use crate::exact::AXES;
use crate::judge::moves::Step;
use crate::model::verdict::class_if;
use crate::oracle::solids::Surface;

pub(super) mod class {
    use crate::model::verdict::{FAR_HINT, FRACTION_HINT, ROOM};

    crate::model::classes! {
        FREE = "free" needs ROOM;
        WALL = "wall" needs ROOM, hint "It fails only where the body runs into a wall.";
        FLOOR = "floor" needs ROOM, hint "It fails only where the body comes down on a floor.";
        CEILING = "ceiling" needs ROOM, hint "It fails only where the body runs into a ceiling.";
        SEAM = "seam" needs ROOM;
        INNER_CORNER = "inner-corner" needs ROOM;
        OUTER_CORNER = "outer-corner" needs ROOM, hint "It fails only at a corner that neither axis meets alone: test the second axis from where the first one ended.";
        EXACT_GAP = "exact-gap" needs "a body with a side of whole tiles, and no margin";
        MID_SIDE = "mid-side" needs "a body with a side of more than one tile", hint "It fails only where a tile meets the middle of a side: test every tile along it, not just its corners.";
        LONG = "long-moves" needs "`max_move` of a tile or more in [tiles.domain]", hint "It fails only in moves of a tile or more: test every tile on the way, or cut the move into substeps.";
        FRACTION = "fractional-moves" needs "floats, or integers with `snap = 1`; and no `quantum`", hint FRACTION_HINT;
        LANDING = "platform-landing" needs "the capability `one-way`", hint "It fails only on platforms.";
        PASSING = "platform-passing" needs "the capability `one-way`";
        SLOPE = "slope" needs "the capability `slopes`", hint "It fails only at slopes.";
        ON_GROUND = "on-ground" needs "`on_ground` in the answers";
        OPEN_EDGE = "open-edges" needs "the capability `open-edges`", hint "It fails only where the body leaves the map: look for an index that wraps, or that is rounded towards zero.";
        LEVEL = "own-levels" needs "`--map FILE`, or `Check::map`";
        OTHER_TILE = "other-tile", hint "It fails only with tiles that are not 16 wide. If the game has one size, declare `tile` in [tiles.domain].";
        LARGE_BODY = "large-body", hint "It fails only with a body that is larger than a tile. If the game has none, declare `bodies` in [tiles.domain].";
        FAR = "far", hint FAR_HINT;
    }
}

/// What kind of step was asked for. The answer has no part in it.
pub(super) fn classes(step: &Step<'_>, tile: f64) -> u64 {
    let mut classes = 0;
    let mut blocked = [false; 2];
    for axis in AXES.into_iter().filter(|&axis| step.asked[axis] != 0.0) {
        let (other, slack) = (1 - axis, step.tolerance.slack);
        let mut grazed = [false; 2];
        for face in step.faces[axis].iter().filter(|face| face.gap < step.asked[axis].abs()) {
            let (overlap, is_ahead) = (face.overlap([0.0; 2]), face.gap >= -slack);
            if face.stops() && is_ahead && overlap > slack {
                blocked[axis] = true;
                let kind = [[class::WALL; 2], [class::CEILING, class::FLOOR]][axis]
                    [usize::from(step.asked[axis] > 0.0)];
                classes |= if face.surface == Surface::Platform { class::LANDING } else { kind }
                    | class_if(overlap > tile, class::MID_SIDE);
            } else if face.stops() && is_ahead && face.overlap([0.0, step.asked[other]]) > slack {
                classes |= class::OUTER_CORNER;
            }
            match face.surface {
                Surface::Platform | Surface::PlatformEdge
                    if overlap > slack && !(face.stops() && is_ahead) =>
                {
                    classes |= class::PASSING
                }
                Surface::Wall | Surface::Seam if is_ahead && overlap.abs() <= slack => {
                    classes |= class_if(face.surface == Surface::Seam, class::SEAM);
                    grazed[usize::from(face.beside[0] + face.beside[1] > 0.0)] = true;
                }
                _ => {}
            }
        }
        classes |=
            class_if(grazed == [true; 2] && !blocked[axis] && !step.terms.keeps_off(), class::EXACT_GAP);
    }
    let is_whole = |part: f64| (part / step.tolerance.pixel).fract() == 0.0;
    (if blocked == [false; 2] { classes } else { classes & !class::OUTER_CORNER })
        | class_if(blocked == [false; 2] && classes & class::OUTER_CORNER == 0, class::FREE)
        | class_if(blocked == [true; 2], class::INNER_CORNER)
        | class_if(step.asked.iter().any(|part| part.abs() >= tile), class::LONG)
        | class_if(!step.asked.into_iter().chain(step.from.low).all(is_whole), class::FRACTION)
}
