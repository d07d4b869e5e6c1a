//! A mover that goes one whole pixel at a time, and keeps the fractions for later.

use super::{is_free, span, under};
use crate::contract::Rule;
use crate::{Capability, Check, Tile, TileMap, Xywh};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mistake {
    None,
    /// No mistake either: the remainder is then up to a whole pixel.
    RoundsTowardsZero,
    DropsRemainder,
    OneRemainder,
    FlagBeforeMoving,
    KeepsRemainderAtWall,
}

pub(super) struct Actor {
    map: TileMap,
    at: [f64; 2],
    size: [f64; 2],
    remainder: [f64; 2],
}

impl Actor {
    fn can_step(&self, axis: usize, sign: f64) -> bool {
        let (mut next, feet) = (self.at, self.at[1] + self.size[1]);
        next[axis] += sign;
        let is_platform = |column| self.map.get(column, (feet / self.map.tile()) as i64) == Tile::Platform;
        let is_held = axis == 1
            && sign > 0.0
            && feet % self.map.tile() == 0.0
            && span(&self.map, self.at[0], self.size[0]).any(is_platform);
        !is_held && is_free(&self.map, next, self.size)
    }

    fn advance(&mut self, axis: usize, by: f64, mistake: Mistake) {
        let slot = if mistake == Mistake::OneRemainder { 0 } else { axis };
        let wanted = by + if mistake == Mistake::DropsRemainder { 0.0 } else { self.remainder[slot] };
        let mut left =
            if mistake == Mistake::RoundsTowardsZero { wanted.trunc() } else { wanted.round_ties_even() };
        self.remainder[slot] = wanted - left;
        while left != 0.0 && self.can_step(axis, left.signum()) {
            self.at[axis] += left.signum();
            left -= left.signum();
        }
        if mistake == Mistake::KeepsRemainderAtWall {
            self.remainder[slot] += left;
        }
    }
}

pub(super) fn without_contract(mistake: Mistake) -> Check<'static> {
    let new = |map: &TileMap, body: Xywh<f64>| Actor {
        map: map.clone(),
        at: [body.x, body.y],
        size: [body.w, body.h],
        remainder: [0.0; 2],
    };
    let step = move |actor: &mut Actor, by: [f64; 2]| {
        let stood = !actor.can_step(1, 1.0);
        (0..2).for_each(|axis| actor.advance(axis, by[axis], mistake));
        (actor.at, if mistake == Mistake::FlagBeforeMoving { stood } else { !actor.can_step(1, 1.0) })
    };
    crate::tiles_with(new, step).can(&[Capability::OneWay])
}

pub(super) fn with(mistake: Mistake) -> Check<'static> {
    under([Rule::Snap(1.0)], without_contract(mistake))
}
