//! Judges a step at slopes, by what all movers agree on.
//!
//! Some stand on a slope with a corner, and some with the middle of their feet, so that a corner is in the ground.

use super::codes::code;
use super::step::Step;
use crate::contract::{Blocked, Response};
use crate::model::Code;
use crate::oracle::tiles::slopes::{highest_ground, highest_surface, is_in_ground};
use crate::oracle::tiles::{Face, Surface, depth, faces, has_free_path};
use crate::shape::{Bounds, Tile};

/// The slopes that bear on a step.
#[derive(PartialEq)]
pub(super) enum Slopes {
    None,
    InGround,
    /// One can be met from behind or from below, where games have nothing in common.
    Exposed,
}

impl Step<'_> {
    /// A height that is looked up by whole pixels is off by one, and by half of one for the middle of the feet.
    fn height_play(&self) -> f64 {
        self.play(0) + self.play(1) + 1.5 * self.tolerance.pixel
    }

    /// How much height a slope may add or take: that of the move, and that between a corner and the middle.
    fn lift(&self) -> f64 {
        self.asked[0].abs() + self.from.size()[0] / 2.0 + self.height_play()
    }

    /// All that the body can come to touch.
    fn surroundings(&self) -> Bounds {
        let mut reach = self.from.union(&self.from.moved(self.asked)).grown(self.height_play());
        reach.high[1] += self.asked[0].abs();
        reach
    }

    pub fn slopes(&self) -> Slopes {
        let mut slopes = self.map.near(&self.surroundings()).filter(|(_, tile)| tile.is_slope()).peekable();
        if slopes.peek().is_none() {
            return Slopes::None;
        }
        if slopes.all(|(place, _)| is_in_ground(self.map, place)) {
            Slopes::InGround
        } else {
            Slopes::Exposed
        }
    }

    pub fn fault_at_slopes(&self) -> Option<&'static Code> {
        self.fault_of_place().or_else(|| self.fault_of_distance()).or_else(|| self.fault_of_stops())
    }

    fn fault_of_place(&self) -> Option<&'static Code> {
        let (middle, feet) = ((self.to.low[0] + self.to.high[0]) / 2.0, self.to.high[1]);
        self.map.near(&self.to).find_map(|(place, tile)| {
            let square = self.map.square(place);
            let from_middle = (square.low[0] - middle).max(middle - square.high[0]).max(0.0);
            let (top, code) = match tile {
                _ if depth(&self.to, &square) <= self.tolerance.depth => return None,
                Tile::Solid => (square.low[1], code::INSIDE),
                _ if tile.is_slope() && from_middle == 0.0 => {
                    (highest_surface(&square, tile, [middle; 2]), code::SINKS)
                }
                _ => return None,
            };
            (feet > top + from_middle + self.height_play()).then_some(code)
        })
    }

    fn fault_of_distance(&self) -> Option<&'static Code> {
        let [dx, dy] = self.asked;
        // A body may slide down a slope as far as it would have fallen, and be drawn down onto one.
        let sideways = dy.max(0.0) + self.play(0);
        let [up, down] = [self.lift(), self.lift() + self.map.tile() / 2.0];
        if self.progress(0) < -sideways {
            return Some(code::BACKWARDS);
        }
        if self.progress(0) > dx.abs() + sideways
            || self.moved[1] < dy.min(0.0) - up
            || self.moved[1] > dy.max(0.0) + down
        {
            return Some(code::TOO_FAR);
        }
        // A strip down the middle, which is never in the ground.
        let [width, height] = self.from.size();
        let raised = (width / 16.0 + self.height_play() + dx.abs() / 2.0).min(0.75 * height);
        let strip = Bounds::new(
            [self.from.low[0] + width * 7.0 / 16.0, self.from.low[1]],
            [width / 8.0, height - raised],
        );
        let passes = self.moved[1] > self.map.tile()
            && !has_free_path(self.map, &strip, self.moved, self.tolerance.depth);
        passes.then_some(code::THROUGH)
    }

    fn fault_of_stops(&self) -> Option<&'static Code> {
        let ([dx, dy], play) = (self.asked, self.height_play());
        if self.terms.response == Response::Stop && dx != 0.0 && dy != 0.0 {
            return None;
        }
        let mut reach = self.surroundings();
        reach.low[1] -= self.lift();
        let may_meet = |axis: usize, forward: bool| {
            faces(self.map, &self.from, &reach, axis, forward)
                .any(|face| face.stops() && face.gap >= -self.lift())
        };
        let is_held_back = dx.abs() > dy.max(0.0) + 2.0 * self.play(0) + self.tolerance.grid
            && self.progress(0) <= self.tolerance.slack - self.terms.margin;
        if is_held_back && !may_meet(0, dx > 0.0) && !may_meet(1, false) {
            return Some(code::SLOPE_STOPS);
        }
        let hangs = dy > 0.0 && self.moved[1] < dy - play && !self.may_stand();
        let cannot_jump = dy < 0.0 && self.moved[1] > dy + dx.abs() + play && !may_meet(1, false);
        (hangs || cannot_jump).then_some(code::SLOPE_STOPS)
    }

    /// Whether the ground, anywhere under the body's way, is high enough to have stopped its fall.
    fn may_stand(&self) -> bool {
        let mut way = self.from.union(&self.to).grown(self.height_play());
        way.high[1] += if self.terms.blocked == Blocked::Cancel { self.asked[1].max(0.0) } else { 0.0 };
        let is_platform = |face: Face| face.surface == Surface::Platform;
        highest_ground(self.map, &way, 0.0).is_some()
            || faces(self.map, &self.from, &way, 1, true).any(is_platform)
    }

    pub fn fault_of_flag_at_slopes(&self, on_ground: bool) -> Option<&'static Code> {
        let [dx, dy] = self.asked;
        let is_held = dx == 0.0 && dy > self.height_play() && self.moved[1].abs() <= self.tolerance.slack;
        if !on_ground {
            // A mover that cancels its fall may hover too high to feel the ground.
            let feet = Bounds { high: [self.to.high[0], self.to.high[1] + self.tolerance.slack], ..self.to };
            let knows = self.terms.blocked == Blocked::Snap
                || (self.terms.margin == 0.0 && highest_ground(self.map, &feet, self.play(0)).is_some());
            return (is_held && knows).then_some(code::GROUND_MISSED);
        }
        let mut way = self.from.union(&self.to).grown(self.height_play());
        way.high[1] += dy.max(0.0) + self.probe();
        let is_near = highest_ground(self.map, &way, 0.0).is_some()
            || self.map.near(&way).any(|(_, tile)| tile == Tile::Platform);
        (!is_near).then_some(code::FALSE_GROUND)
    }
}
