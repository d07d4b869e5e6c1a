//! Steps that help the player: up a low ledge, or round a corner.

use super::step::Step;
use crate::contract::{Response, Rule};
use crate::exact::AXES;
use crate::model::Code;
use crate::oracle::solids::{Face, Surface};

impl Step<'_> {
    /// If `assist` covers the body's shift to one side, the verdict on the step with that shift asked for.
    pub fn as_assisted(&self) -> Option<Option<&'static Code>> {
        let forward = AXES.into_iter().find(|&axis| self.terms.assist > 0.0 && self.slips_past(axis))?;
        let (side, mut asked) = (1 - forward, self.asked);
        asked[side] = self.moved[side];
        let terms = &self.terms.with(&Rule::Response(Response::Other));
        Some(Step { terms, asked, ..*self }.fault())
    }

    /// Whether a tile was in the way on this axis, and the body has been shifted towards an open corner of it.
    fn slips_past(&self, axis: usize) -> bool {
        let (side, forward) = (1 - axis, self.asked[axis].abs());
        let (asked, moved, play) = (self.asked[side], self.moved[side], self.play(side));
        let shift = moved - moved.clamp(asked.min(0.0), asked.max(0.0));
        let leads_round = |face: &Face, high: bool| {
            let (corner, sign) = if high { (face.beside[1], 1.0) } else { (face.beside[0], -1.0) };
            let mut beyond = [corner; 2];
            beyond[axis] = (face.gap + self.tile() / 2.0).copysign(self.asked[axis]);
            // Within its own move, it must have ended on the ledge. A larger shift may take several steps.
            let is_towards =
                if shift.abs() > play { shift * sign > 0.0 } else { (moved - corner).abs() <= play };
            is_towards
                && (moved - corner).abs() <= self.tile()
                && !self.solids.hold(&self.from.moved(beyond), self.tolerance.depth)
        };
        forward > 0.0
            && shift.abs() <= self.terms.assist.max(forward) + play
            && self.ahead(axis, forward, [0.0, asked]).any(|face| {
                face.surface == Surface::Wall && (leads_round(face, false) || leads_round(face, true))
            })
    }
}
