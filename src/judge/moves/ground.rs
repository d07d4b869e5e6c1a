//! Whether a body is on the ground.

use super::code;
use super::step::{Step, is_round};
use crate::contract::{OnGround, Response};
use crate::model::Code;
use crate::oracle::solids::{Face, Surface};

impl Step<'_> {
    /// Whether the mover stopped a fall at a face, so that it knows the body to be on it.
    pub fn ends_resting(&self) -> bool {
        let stays = self.rests
            && self.asked[1] >= 0.0
            && self.moved[1] == 0.0
            && (self.asked[1] == 0.0 || self.tolerance.hidden[1] == 0.0);
        let is_under = |face: &Face| {
            let (sunk, slack) = (self.moved[1] - face.gap, self.tolerance.slack);
            // Feet that are past a face may have left it, or come in under it, in the course of the step.
            let was_over = || self.travelled(1).into_iter().all(|x| face.overlap([x; 2]) > 0.0);
            face.stops() && sunk.abs() <= slack && (sunk <= slack - self.terms.margin || was_over())
        };
        let was_stopped = self.asked[1] > 0.0 && self.is_short(1);
        let is_by_floor = !self.may_stop_dead_at_wall();
        (stays || (was_stopped && is_by_floor))
            && self.ahead(1, self.moved[1], self.travelled(1)).any(is_under)
    }

    /// Whether a wall may be what ended the fall.
    fn may_stop_dead_at_wall(&self) -> bool {
        self.terms.response == Response::Stop && self.may_hit(0)
    }

    /// Judges the flag, which was `before` a step ago. `under` holds the faces below where the step ends.
    pub fn fault_of_flag(&self, under: &[Face], on_ground: bool, before: bool) -> Option<&'static Code> {
        match on_ground {
            true => (!self.may_be_on_ground(under, before)).then_some(code::FALSE_GROUND),
            false => self.must_be_on_ground(under).then_some(code::GROUND_MISSED),
        }
    }

    /// Whether the whole move ends on the very corner of a tile, where rounding decides which side is met.
    fn ends_at_corner(&self) -> bool {
        let ([dx, dy], slack) = (self.asked, self.tolerance.slack);
        let is_reached = |face: &Face| {
            let is_at_end = face.overlap([0.0, dx]).abs() <= slack && face.overlap([0.0; 2]) < -slack;
            face.surface == Surface::Seam && is_at_end && (face.gap - dy).abs() <= slack
        };
        let is_exact = self.is_exact(0) && self.is_exact(1) && is_round(dx) && is_round(dy);
        !is_exact && self.faces[1].iter().any(is_reached)
    }

    fn may_be_on_ground(&self, under: &[Face], before: bool) -> bool {
        let (down, hidden, play) = (self.asked[1], self.tolerance.hidden[1], self.play(1));
        let may_have_landed = down > 0.0
            && (self.may_be_stopped(1)
                || (self.terms.response == Response::Stop && self.may_hit(1))
                || self.ends_at_corner());
        let doubt = if self.is_exact(0) && is_round(self.to.low[0]) { 0.0 } else { self.play(0) };
        let is_felt = |face: &Face| {
            face.stops()
                && (-play..=self.probe() + play).contains(&face.gap)
                && face.overlap([0.0; 2]) > -doubt
        };
        // Some movers leave the flag alone in a step that has no move on y, and a remainder may make a move of none.
        let is_still = (before && down.abs() <= hidden) || (down == 0.0 && hidden > 0.0);
        may_have_landed
            || ((self.terms.on_ground == OnGround::Support || is_still) && under.iter().any(is_felt))
    }

    fn must_be_on_ground(&self, under: &[Face]) -> bool {
        let (down, slack) = (self.asked[1], self.tolerance.slack);
        let has_landed = down > 0.0 && self.is_short(1) && !self.may_stop_dead_at_wall();
        let far = match self.terms.on_ground {
            OnGround::Stopped if has_landed => down - self.moved[1],
            OnGround::Support if has_landed => slack - self.terms.margin,
            OnGround::Support if down >= 0.0 && self.is_exact(1) => 0.0,
            _ => return false,
        };
        // Feet that come level with a platform in another way may be taken to be just through it.
        let holds = |face: &Face| {
            face.surface == Surface::Wall || (face.stops() && (has_landed || self.ends_resting()))
        };
        under.iter().any(|face| {
            holds(face) && (-slack..=far).contains(&face.gap) && face.overlap([0.0; 2]) > self.play(0)
        })
    }

    /// How far below its feet a mover may look for the ground.
    pub fn probe(&self) -> f64 {
        self.tolerance.pixel.max(self.tile() / 8.0)
    }
}
