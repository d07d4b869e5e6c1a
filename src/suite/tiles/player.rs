//! Puts a body next to a tile, and moves it as a player would: keys are held for several steps.

use super::scale::{MOST_TILES, Scale};
use super::walk::{Walk, solid_at};
use crate::generate::Random;
use crate::shape::{Bounds, TileMap};

/// A walk has at most this many moves.
const MOST_MOVES: usize = 24;

pub(super) struct Player<'a> {
    pub scale: Scale<'a>,
    pub size: [f64; 2],
    /// What every move is a multiple of.
    grain: f64,
    /// The longest move on each axis.
    pub fastest: [f64; 2],
}

/// Where a walk starts, and its first move.
pub(super) struct Start {
    pub low: [f64; 2],
    pub heading: [f64; 2],
}

impl<'a> Player<'a> {
    pub fn pick(scale: Scale<'a>, random: &mut Random, on_slopes: bool) -> Self {
        let sideways = if on_slopes { scale.fastest_on_slopes() } else { scale.fastest() };
        let (size, grain) = (scale.pick_body(random, on_slopes), scale.pick_grain(random));
        // Where long moves are declared, the ordinary ones still get their share.
        let cap = if random.one_in(2) { scale.tile } else { f64::INFINITY };
        Self { scale, size, grain, fastest: [sideways, scale.fastest()].map(|speed| speed.min(cap)) }
    }

    /// How many columns and rows hold the body.
    pub fn tiles(&self) -> [i64; 2] {
        self.size.map(|side| {
            ((side + 2.0 * self.scale.skin()) / self.scale.tile).ceil().min(2.0 * MOST_TILES) as i64
        })
    }

    /// The nearest move on an axis that may be sent.
    fn allowed(&self, axis: usize, part: f64) -> f64 {
        let most = (self.fastest[axis] / self.grain + 1e-9).floor();
        let grains = (part / self.grain).round().clamp(-most, most);
        // Dividing gives the float that a person means by 0.3.
        if self.grain < 1.0 { grains / self.grain.recip() } else { grains * self.grain }
    }

    pub fn speed(&self, axis: usize, random: &mut Random) -> f64 {
        let (pixel, fastest) = (self.scale.pixel, self.fastest[axis]);
        let speed = match random.below(8) {
            0 => random.between(0.0, pixel),
            1 | 2 => random.between(0.0, 4.0 * pixel),
            3 => fastest,
            4 => random.pick(&[pixel, self.scale.tile / 4.0, self.scale.tile / 2.0]),
            _ => random.between(0.0, fastest),
        };
        self.allowed(axis, speed.max(self.grain))
    }

    pub fn fits(&self, map: &TileMap, low: [f64; 2]) -> bool {
        solid_at(map, &Bounds::new(low, self.size).grown(self.scale.skin())).is_none()
    }

    /// A start from which the body runs into one side of a tile, or just past it.
    pub fn aim(&self, square: &Bounds, random: &mut Random) -> Start {
        let (scale, axis, sign) = (&self.scale, random.index(2), random.sign());
        let (other, speed, skin) = (1 - axis, self.speed(axis, random), scale.skin());
        let gap = match random.below(6) {
            0 | 1 => 0.0,
            2 => scale.pixel,
            3 => speed * random.whole(1, 2),
            _ => random.between(0.0, 1.5 * speed),
        };
        let mut start = Start { low: [0.0; 2], heading: [0.0; 2] };
        let gap = scale.in_pixels(gap) + skin;
        start.low[axis] =
            if sign > 0.0 { square.low[axis] - gap - self.size[axis] } else { square.high[axis] + gap };
        start.heading[axis] = sign * speed;

        let (end, side) = (random.sign(), self.size[other]);
        let overlap = match random.below(8) {
            0 | 1 => -skin,
            2 => scale.pixel,
            3 => -scale.in_pixels(random.between(0.0, self.fastest[other])) - skin,
            4 => random.pick(&[side, scale.tile]),
            5 => scale.in_pixels((side + scale.tile) / 2.0),
            _ => scale.in_pixels(random.between(0.0, side)),
        };
        start.low[other] =
            if end > 0.0 { square.low[other] + overlap - side } else { square.high[other] - overlap };
        start.heading[other] = match random.below(6) {
            0..=2 if overlap >= -skin => 0.0,
            3 => random.sign() * self.speed(other, random),
            4 => end * self.allowed(other, speed),
            _ => end * self.speed(other, random),
        };
        start
    }

    /// The moves of a walk that begins with this one.
    pub fn moves(&self, heading: [f64; 2], random: &mut Random) -> Vec<[f64; 2]> {
        let mut moves = vec![heading; 2 + random.index(3)];
        for _ in 0..random.below(4) {
            let sideways = if random.one_in(5) { 0.0 } else { random.sign() * self.speed(0, random) };
            let last = moves[moves.len() - 1];
            match random.below(8) {
                0 | 1 => self.jump(&mut moves, sideways, random),
                2 => moves.extend([[sideways, 0.0]].repeat(1 + random.index(5))),
                3 => moves.extend([last].repeat(4 + random.index(6))),
                4 => moves.extend([last.map(|part| -part)].repeat(1 + random.index(3))),
                5 => moves.extend([[sideways, -self.speed(1, random)]].repeat(1 + random.index(3))),
                _ => moves.extend([[sideways, self.speed(1, random)]].repeat(2 + random.index(4))),
            }
        }
        moves.truncate(MOST_MOVES);
        moves
    }

    /// The moves of a walk over hills, most of them sideways under some gravity.
    pub fn stroll(&self, random: &mut Random) -> Vec<[f64; 2]> {
        let mut moves = Vec::new();
        for _ in 0..=random.below(2) {
            let sideways = if random.one_in(8) { 0.0 } else { random.sign() * self.speed(0, random) };
            let down = match random.below(6) {
                0 => 0.0,
                1 | 2 => self.allowed(1, self.scale.pixel),
                3 => self.allowed(1, sideways.abs() / 2.0),
                _ => self.speed(1, random),
            };
            moves.extend([[sideways, down]].repeat(3 + random.index(8)));
            if random.one_in(3) {
                self.jump(&mut moves, sideways, random);
            }
        }
        moves.truncate(MOST_MOVES);
        moves
    }

    fn jump(&self, moves: &mut Vec<[f64; 2]>, sideways: f64, random: &mut Random) {
        let (up, rising) = (self.speed(1, random), 1 + random.below(3) as i32);
        moves.extend(
            (-rising..=rising + 2)
                .map(|step| [sideways, self.allowed(1, up * f64::from(step) / f64::from(rising))]),
        );
    }

    pub fn walk(&self, map: TileMap, low: [f64; 2], moves: &[[f64; 2]]) -> Walk {
        let moves = moves.iter().map(|&by| self.scale.vector(by)).collect();
        Walk { map, a: self.scale.rect(low, self.size), moves, origin: None }
    }
}
