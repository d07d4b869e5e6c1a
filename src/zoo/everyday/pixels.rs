//! Movers that stand on whole pixels, and are given moves with fractions.

use super::grid::{Grid, each_axis, moved};
use crate::zoo::convex::plane::Real;
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, TileMap, Xywh, tiles_with};

/// `split` parts a move with its remainder into whole pixels and the next remainder.
fn with_remainder<T: Real>(
    split: fn(T) -> [T; 2],
    step: fn(Grid<'_, T>, [T; 2], usize, T) -> [T; 2],
) -> Check<'static> {
    let new = |map: &TileMap, body: Xywh<T>| (map.clone(), body, [T::ZERO; 2]);
    tiles_with(new, move |(map, body, remainder), by: [T; 2]| {
        let mut at = [body.x, body.y];
        for axis in 0..2 {
            let [whole, rest] = split(remainder[axis] + by[axis]);
            let to = step(Grid::new(map, *body), at, axis, whole);
            // A wall takes the remainder too.
            remainder[axis] = if to == moved(at, axis, whole) { rest } else { T::ZERO };
            at = to;
        }
        [body.x, body.y] = at;
        at
    })
}

fn pixel_by_pixel(grid: Grid<'_, f32>, at: [f32; 2], axis: usize, by: f32) -> [f32; 2] {
    let places = (1..=by.abs() as i32).map(|pixels| moved(at, axis, pixels as f32 * by.signum()));
    places.take_while(|&to| grid.is_free(to)).last().unwrap_or(at)
}

fn at_once(grid: Grid<'_, f64>, at: [f64; 2], axis: usize, by: f64) -> [f64; 2] {
    grid.advance(at, axis, by)
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("tiles-rounded-remainder", "Rounds each move, keeps the rest, and goes pixel by pixel.", || {
        with_remainder(|by: f32| [by.round(), by - by.round()], pixel_by_pixel)
    }),
    faulty(
        "tiles-rounded-remainder-of-truncation",
        "rounding-adds-up",
        "Rounds the move, but keeps what truncating it would leave.",
        || with_remainder(|by: f32| [by.round(), by.fract()], pixel_by_pixel),
    ),
    sound(
        "tiles-floored-remainder",
        "Keeps a subpixel from 0 to 1, and makes the whole pixels at once.",
        || with_remainder(|by: f64| [by.floor(), by - by.floor()], at_once),
    ),
    faulty(
        "tiles-floored-remainder-signed",
        "rounding-adds-up",
        "Floors the move and keeps `% 1`, which is wrong to the left and upwards.",
        || with_remainder(|by: f64| [by.floor(), by % 1.0], at_once),
    ),
    faulty(
        "tiles-integer-rect",
        "rounding-adds-up",
        "Adds a float speed to an integer rectangle, as in pygame: 3.5 is 3 one way and 4 the other.",
        || {
            each_axis(|grid, at: [f64; 2], axis, by| {
                grid.advance(at, axis, (at[axis] + by).trunc() - at[axis])
            })
        },
    ),
];
