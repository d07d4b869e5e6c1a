//! A right way to move a body through a map. It snaps to walls, and stands on a slope with its corner.

use super::slopes::highest_ground;
use crate::contract::Response;
use crate::exact::AXES;
use crate::oracle::solids::{Face, Solids, faces};
use crate::shape::{Bounds, TileMap};

/// The most parts that a move over slopes is cut into.
const MOST_PARTS: f64 = 1024.0;

#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    pub map: &'a TileMap,
    pub low: [f64; 2],
    pub size: [f64; 2],
    /// How much of an overlap is only rounding.
    pub rounding: f64,
}

impl Mover<'_> {
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.low, self.size)
    }

    /// Makes one move, and says whether something stopped it on its way down.
    pub fn step(&mut self, by: [f64; 2], response: Response) -> bool {
        let goal = AXES.map(|axis| self.low[axis] + by[axis]);
        let reach = self.bounds().union(&self.bounds().moved(by)).grown(self.rounding);
        if self.map.near(&reach).any(|(_, tile)| tile.is_slope()) {
            return self.step_on_slopes(goal[0], by[1]);
        }
        let first = match response {
            Response::Stop | Response::Slide => {
                let Some((t, axis, face)) = self.first_face(by) else {
                    self.low = goal;
                    return false;
                };
                self.low[1 - axis] += t * by[1 - axis];
                self.touch(axis, &face, by[axis] > 0.0);
                let slides_into = response == Response::Slide && self.advance(1 - axis, goal[1 - axis]);
                return by[1] > 0.0 && (axis == 1 || slides_into);
            }
            Response::YThenX => 1,
            _ => 0,
        };
        let stopped = [first, 1 - first].map(|axis| self.advance(axis, goal[axis]));
        by[1] > 0.0 && stopped[1 - first]
    }

    /// Whether something is directly underfoot.
    pub fn is_supported(&self) -> bool {
        let mut lower = *self;
        lower.fall(self.low[1] + 4.0 * self.rounding)
    }

    /// Whether it is in a solid, or below the surface of a slope.
    pub fn is_buried(&self) -> bool {
        let body = self.bounds();
        highest_ground(self.map, &body, self.rounding).is_some_and(|top| top + self.rounding < body.high[1])
    }

    fn step_on_slopes(&mut self, x: f64, down: f64) -> bool {
        // Only ground below the body's top is seen, so each part must rise by less than its height.
        let way = x - self.low[0];
        let parts = (way.abs() / self.size[1]).min(MOST_PARTS) as u32 + 1;
        for left in (0..parts).rev() {
            if !self.climb(x - way * f64::from(left) / f64::from(parts)) {
                break;
            }
        }
        if down > 0.0 {
            return self.fall(self.low[1] + down);
        }
        self.advance(1, self.low[1] + down);
        false
    }

    /// Moves sideways and up any slope, and says whether there was room for that.
    fn climb(&mut self, x: f64) -> bool {
        let before = self.low;
        self.advance(0, x);
        if let Some(ground) = highest_ground(self.map, &self.bounds(), self.rounding) {
            self.low[1] = ground - self.size[1];
        }
        let is_too_steep = before[1] - self.low[1] > (x - before[0]).abs() + self.rounding;
        let has_room = !is_too_steep && !Solids::Map(self.map).hold(&self.bounds(), self.rounding);
        if !has_room {
            self.low = before;
        }
        has_room
    }

    /// Moves down, onto slopes too, and says whether it was stopped.
    fn fall(&mut self, goal: f64) -> bool {
        let from = self.bounds();
        let stopped = self.advance(1, goal);
        let ground = highest_ground(self.map, &from.union(&self.bounds()), self.rounding);
        match ground.map(|ground| ground - self.size[1]).filter(|&y| y < self.low[1]) {
            Some(y) => self.low[1] = y,
            None => return stopped,
        }
        true
    }

    /// Moves along one axis as far as it can, and says whether it was stopped.
    fn advance(&mut self, axis: usize, goal: f64) -> bool {
        let mut by = [0.0; 2];
        by[axis] = goal - self.low[axis];
        let first = self.first_face(by);
        match &first {
            Some((_, _, face)) => self.touch(axis, face, by[axis] > 0.0),
            None => self.low[axis] = goal,
        }
        first.is_some()
    }

    fn touch(&mut self, axis: usize, face: &Face, forward: bool) {
        self.low[axis] = if forward { face.at - self.size[axis] } else { face.at };
    }

    /// When the straight move first runs into a face, across which axis, and that face.
    fn first_face(&self, by: [f64; 2]) -> Option<(f64, usize, Face)> {
        let body = self.bounds();
        let reach = body.union(&body.moved(by)).grown(self.rounding);
        let mut first: Option<(f64, (f64, usize, Face))> = None;
        for axis in AXES.into_iter().filter(|&axis| by[axis] != 0.0) {
            let (length, sideways) = (by[axis].abs(), by[1 - axis]);
            let ahead = |face: &Face| face.stops() && -self.rounding <= face.gap && face.gap < length;
            for face in faces(self.map, &body, &reach, axis, by[axis] > 0.0).filter(ahead) {
                let t = face.gap.max(0.0) / length;
                let overlap = face.overlap([t * sideways; 2]);
                let heads_in = sideways * (face.beside[0] + face.beside[1] - 2.0 * t * sideways) > 0.0;
                // A corner yields to a face that is met at the same time.
                let rank = if overlap > self.rounding { t } else { t + 1e-12 };
                let is_met = overlap > self.rounding || (overlap >= -self.rounding && heads_in);
                if is_met && first.is_none_or(|(best, _)| rank < best) {
                    first = Some((rank, (t, axis, face)));
                }
            }
        }
        first.map(|(_, first)| first)
    }
}
