//! Judges a step at slopes, by what all movers agree on.
//!
//! Some stand on a slope with a corner, and some with the middle of their feet. So a body has two shapes here. Its
//! *keel*, the box with its lower corners cut off at 45° up from the middle of the feet, must stay out of the ground.
//! Its whole box may be what holds it up or stops it.

use super::code;
use super::step::Step;
use crate::contract::{Blocked, Response};
use crate::model::Code;
use crate::oracle::path::Obstacles;
use crate::oracle::solids::{Face, Surface, depth, faces};
use crate::oracle::tiles::slopes::{highest_ground, highest_surface, is_in_ground};
use crate::shape::{Bounds, Tile, TileMap};

/// A step that comes near a slope.
pub(crate) struct SlopeStep<'a> {
    step: &'a Step<'a>,
    map: &'a TileMap,
    /// A height that is looked up by whole pixels is off by one, and by half of one for the middle of the feet.
    height_play: f64,
    /// All that the body can come to touch.
    surroundings: Bounds,
}

impl<'a> Step<'a> {
    pub fn at_slopes(&'a self, map: &'a TileMap) -> Option<SlopeStep<'a>> {
        let height_play = self.play(0) + self.play(1) + 1.5 * self.tolerance.pixel;
        let mut surroundings = self.from.union(&self.from.moved(self.asked)).grown(height_play);
        surroundings.high[1] += self.asked[0].abs();
        let is_near = map.near(&surroundings).any(|(_, tile)| tile.is_slope());
        is_near.then_some(SlopeStep { step: self, map, height_play, surroundings })
    }
}

impl SlopeStep<'_> {
    /// Whether a slope can be met from behind or from below, where games have nothing in common.
    pub fn is_exposed(&self) -> bool {
        self.map
            .near(&self.surroundings)
            .any(|(place, tile)| tile.is_slope() && !is_in_ground(self.map, place))
    }

    /// How much height a slope may add or take: that of the move, and that between a corner and the middle.
    fn lift(&self) -> f64 {
        self.step.asked[0].abs() + self.step.from.size()[0] / 2.0 + self.height_play
    }

    pub fn fault(&self) -> Option<&'static Code> {
        self.keel_in_ground()
            .or_else(|| self.goes_too_far())
            .or_else(|| self.stops_short().then_some(code::SLOPE_STOPS))
    }

    fn keel_in_ground(&self) -> Option<&'static Code> {
        let body = &self.step.to;
        let (middle, feet) = (body.low[0].midpoint(body.high[0]), body.high[1]);
        self.step.solids.near(body).find_map(|(square, tile)| {
            let from_middle = (square.low[0] - middle).max(middle - square.high[0]).max(0.0);
            let (top, code) = match tile {
                _ if depth(body, &square) <= self.step.tolerance.depth => return None,
                Tile::Solid => (square.low[1], code::INSIDE),
                _ if tile.is_slope() && from_middle == 0.0 => {
                    (highest_surface(&square, tile, [middle; 2]), code::SINKS)
                }
                _ => return None,
            };
            (feet - from_middle > top + self.height_play).then_some(code)
        })
    }

    fn goes_too_far(&self) -> Option<&'static Code> {
        let Step { asked: [dx, dy], moved, from, solids, tolerance, .. } = *self.step;
        // A body may slide down a slope as far as it would have fallen, and be drawn down onto one.
        let (progress, sideways) = (self.step.progress(0), dy.max(0.0) + self.step.play(0));
        let heights = dy.min(0.0) - self.lift()..=dy.max(0.0) + self.lift() + self.map.tile() / 2.0;
        if progress < -sideways {
            return Some(code::BACKWARDS);
        }
        if progress > dx.abs() + sideways || !heights.contains(&moved[1]) {
            return Some(code::TOO_FAR);
        }
        // A strip down the middle, which is never in the ground.
        let [width, height] = from.size();
        let raised = (width / 16.0 + self.height_play + dx.abs() / 2.0).min(0.75 * height);
        let strip =
            Bounds::new([from.low[0] + width * 7.0 / 16.0, from.low[1]], [width / 8.0, height - raised]);
        let is_free = || Obstacles::solids(solids, &strip, moved, tolerance.depth).allow_path(moved);
        (moved[1] > self.map.tile() && !is_free()).then_some(code::THROUGH)
    }

    fn stops_short(&self) -> bool {
        let Step { asked: [dx, dy], moved, terms, .. } = *self.step;
        let hangs = dy > 0.0 && moved[1] < dy - self.height_play && !self.may_stand();
        let cannot_jump = dy < 0.0 && moved[1] > dy + dx.abs() + self.height_play && !self.may_meet(1, false);
        let is_held_back = self.is_too_slow() && !self.may_meet(0, dx > 0.0) && !self.may_meet(1, false);
        (hangs || cannot_jump || is_held_back)
            && !(terms.response == Response::Stop && dx != 0.0 && dy != 0.0)
    }

    /// Whether a wall, a floor or a ceiling faces the body within its reach.
    fn may_meet(&self, axis: usize, forward: bool) -> bool {
        // A body that slides down may end at a wall behind it.
        let mut reach = self.surroundings.union(&self.step.to.grown(self.height_play));
        reach.low[1] -= self.lift();
        faces(self.map, &self.step.from, &reach, axis, forward)
            .any(|face| face.stops() && face.gap >= -self.lift())
    }

    /// A body that walks keeps at least half of its move on x, which is what is left along 45°. One that slides keeps
    /// all of its move along the surface, so its fall takes from its climb.
    fn is_too_slow(&self) -> bool {
        let Step { asked: [dx, dy], moved, from, to, terms, tolerance, .. } = *self.step;
        let (progress, play) = (self.step.progress(0), self.step.play(0) + tolerance.grid / 2.0);
        if dx == 0.0 || progress >= dx.abs() / 2.0 - play {
            return false;
        }
        let may_slide =
            !(terms.declares("response") && matches!(terms.response, Response::XThenY | Response::YThenX));
        let slides = ((progress - moved[1]) - (dx.abs() - dy)).abs() <= 4.0 * play + tolerance.pixel / 4.0;
        // At a joint a slide meets two surfaces, and ends anywhere between their two results.
        let is_level =
            |feet: f64| (feet - (feet / self.map.tile()).round() * self.map.tile()).abs() <= self.height_play;
        let reach = self.surroundings.union(&to.grown(self.height_play));
        let has = |slope| self.map.near(&reach).any(|(_, tile)| tile == slope);
        let is_at_joint = is_level(from.high[1])
            || is_level(to.high[1])
            || (has(Tile::Rising) && has(Tile::Falling))
            || self.may_meet(0, dx < 0.0);
        !(may_slide && progress >= (dx.abs() - dy.max(0.0)) / 2.0 - 2.0 * play && (slides || is_at_joint))
    }

    /// Whether ground or a platform lies under the body's way, or no further than `below` under it.
    fn has_ground_within(&self, below: f64) -> bool {
        let mut way = self.step.from.union(&self.step.to).grown(self.height_play);
        way.high[1] += below;
        let is_platform = |face: Face| face.surface == Surface::Platform;
        highest_ground(self.map, &way, 0.0).is_some()
            || faces(self.map, &self.step.from, &way, 1, true).any(is_platform)
    }

    fn may_stand(&self) -> bool {
        self.has_ground_within(if self.step.terms.blocked == Blocked::Cancel {
            self.step.asked[1].max(0.0)
        } else {
            0.0
        })
    }

    pub fn fault_of_flag(&self, on_ground: bool) -> Option<&'static Code> {
        let Step { asked: [dx, dy], moved, to, terms, tolerance, .. } = *self.step;
        if on_ground {
            return (!self.has_ground_within(dy.max(0.0) + self.step.probe())).then_some(code::FALSE_GROUND);
        }
        let is_held = dx == 0.0 && dy > self.height_play && moved[1].abs() <= tolerance.slack;
        // A mover that cancels its fall may hover too high to feel the ground.
        let feet = Bounds { high: [to.high[0], to.high[1] + tolerance.slack], ..to };
        let knows = terms.blocked == Blocked::Snap
            || (terms.margin == 0.0 && highest_ground(self.map, &feet, self.step.play(0)).is_some());
        (is_held && knows).then_some(code::GROUND_MISSED)
    }
}
