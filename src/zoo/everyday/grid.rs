//! What the movers through a map share.

use std::ops::RangeInclusive;

use crate::zoo::convex::plane::Real;
use crate::{Check, TileMap, Xywh, tiles};

/// A map and a body's size, as a mover takes them to be.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a, T> {
    pub map: &'a TileMap,
    pub tile: T,
    pub size: [T; 2],
}

pub(super) fn moved<T: Real>(mut at: [T; 2], axis: usize, by: T) -> [T; 2] {
    at[axis] = at[axis] + by;
    at
}

impl<'a, T: Real> Grid<'a, T> {
    pub fn new(map: &'a TileMap, body: Xywh<T>) -> Self {
        Self { map, tile: T::of(map.tile()), size: [body.w, body.h] }
    }

    /// The body's two edges on an axis, in tiles.
    pub fn edges(self, at: [T; 2], axis: usize) -> [f64; 2] {
        [at[axis], at[axis] + self.size[axis]].map(|edge| (edge / self.tile).into())
    }

    /// The columns or rows that the body reaches into.
    pub fn cells(self, at: [T; 2], axis: usize) -> RangeInclusive<i64> {
        let [low, high] = self.edges(at, axis);
        low.floor() as i64..=high.ceil() as i64 - 1
    }

    pub fn any_solid(self, [mut columns, rows]: [RangeInclusive<i64>; 2]) -> bool {
        columns.any(|column| rows.clone().any(|row| self.map.is_solid(column, row)))
    }

    pub fn is_free(self, at: [T; 2]) -> bool {
        !self.any_solid([self.cells(at, 0), self.cells(at, 1)])
    }

    /// The body backed out of the last line of tiles that a move took it into.
    pub fn backed_out(self, mut at: [T; 2], axis: usize, by: T) -> [T; 2] {
        let (cells, edge) = (self.cells(at, axis), |line: i64| T::of(line as f64) * self.tile);
        at[axis] = if by > T::ZERO { edge(*cells.end()) - self.size[axis] } else { edge(cells.start() + 1) };
        at
    }

    /// Moves on an axis, by less than a tile, and stops flush.
    pub fn advance(self, at: [T; 2], axis: usize, by: T) -> [T; 2] {
        let to = moved(at, axis, by);
        if by == T::ZERO || self.is_free(to) { to } else { self.backed_out(to, axis, by) }
    }

    pub fn x_then_y(self, at: [T; 2], by: [T; 2]) -> [T; 2] {
        self.advance(self.advance(at, 0, by[0]), 1, by[1])
    }
}

/// A check of `step(grid, at, by)`.
pub(super) fn mover<T: Real>(
    step: impl Fn(Grid<'_, T>, [T; 2], [T; 2]) -> [T; 2] + 'static,
) -> Check<'static> {
    tiles(move |map: &TileMap, body: Xywh<T>, by| step(Grid::new(map, body), [body.x, body.y], by))
}

/// A check of a mover that takes x and then y, each by `step(grid, at, axis, by)` unless it is still.
pub(super) fn each_axis<T: Real>(
    step: impl Fn(Grid<'_, T>, [T; 2], usize, T) -> [T; 2] + 'static,
) -> Check<'static> {
    mover(move |grid, at, by: [T; 2]| {
        (0..2).filter(|&axis| by[axis] != T::ZERO).fold(at, |at, axis| step(grid, at, axis, by[axis]))
    })
}
