//! Sorts a step by what is in its way.

use super::codes::class;
use super::step::Step;
use crate::exact::AXES;
use crate::model::verdict::class_if;
use crate::oracle::tiles::Surface;

impl Step<'_> {
    /// What kind of step was asked for. The answer has no part in it.
    pub fn classes(&self) -> u64 {
        let mut classes = 0;
        let mut blocked = [false; 2];
        for axis in AXES.into_iter().filter(|&axis| self.asked[axis] != 0.0) {
            let (other, slack) = (1 - axis, self.tolerance.slack);
            let mut grazed = [false; 2];
            for face in self.faces[axis].iter().filter(|face| face.gap < self.asked[axis].abs()) {
                let (overlap, is_ahead) = (face.overlap([0.0; 2]), face.gap >= -slack);
                if face.stops() && is_ahead && overlap > slack {
                    blocked[axis] = true;
                    let kind = [[class::WALL; 2], [class::CEILING, class::FLOOR]][axis]
                        [usize::from(self.asked[axis] > 0.0)];
                    classes |= if face.surface == Surface::Platform { class::LANDING } else { kind }
                        | class_if(overlap > self.map.tile(), class::MID_SIDE);
                } else if face.stops() && is_ahead && face.overlap([0.0, self.asked[other]]) > slack {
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
                class_if(grazed == [true; 2] && !blocked[axis] && self.terms.margin == 0.0, class::EXACT_GAP);
        }
        let is_whole = |part: f64| (part / self.tolerance.pixel).fract() == 0.0;
        (if blocked == [false; 2] { classes } else { classes & !class::OUTER_CORNER })
            | class_if(blocked == [false; 2] && classes & class::OUTER_CORNER == 0, class::FREE)
            | class_if(blocked == [true; 2], class::INNER_CORNER)
            | class_if(self.asked.iter().any(|part| part.abs() >= self.map.tile()), class::LONG)
            | class_if(!self.asked.into_iter().chain(self.from.low).all(is_whole), class::FRACTION)
    }
}
