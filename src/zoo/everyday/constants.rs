//! Code whose tile size or body size is a constant, whatever it is sent.

use super::grid::{Grid, each_axis, moved, mover};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Impact, TileMap, Xywh, overlap_tiles, point_tiles, ray_tiles};

/// Walks from tile to tile, across at most `most` lines.
pub(super) fn cast(map: &TileMap, tile: f64, from: [f64; 2], by: [f64; 2], most: usize) -> Option<Impact> {
    let (mut place, mut t) = (from.map(|at| (at / tile).floor() as i64), 0.0);
    for _ in 0..most {
        if map.is_solid(place[0], place[1]) {
            return Some(Impact::at(t));
        }
        let next = [0, 1].map(|axis| {
            let line = (place[axis] + i64::from(by[axis] > 0.0)) as f64 * tile;
            if by[axis] == 0.0 { f64::INFINITY } else { ((line - from[axis]) / by[axis]).abs() }
        });
        let axis = usize::from(next[1] < next[0]);
        (t, place[axis]) = (next[axis], place[axis] + by[axis].signum() as i64);
        if t > 1.0 {
            break;
        }
    }
    None
}

/// Finds tiles of 32, and snaps to a multiple of `snap`.
fn tiles_of_32(snap: f32) -> Check<'static> {
    each_axis(move |grid, at, axis, by: f32| match moved(at, axis, by) {
        to if (Grid { tile: 32.0, ..grid }).is_free(to) => to,
        to => Grid { tile: snap, ..grid }.backed_out(to, axis, by),
    })
}

/// Tests only the corners of a body in tiles of 8, which is enough for one of 8 by 8.
fn sprite(size: [f64; 2]) -> Check<'static> {
    each_axis(move |grid, at, axis, by: f64| {
        let (grid, to) = (Grid { tile: 8.0, size, ..grid }, moved(at, axis, by));
        let [columns, rows] = [0, 1].map(|on| <[i64; 2]>::from(grid.cells(to, on).into_inner()));
        let is_hit = columns.iter().any(|&column| rows.iter().any(|&row| grid.map.is_solid(column, row)));
        if is_hit { grid.backed_out(to, axis, by) } else { to }
    })
}

/// Tests a body of 12 by 14, and backs out one of `size`.
fn player(size: [f32; 2]) -> Check<'static> {
    each_axis(move |grid, at, axis, by: f32| {
        match (Grid { size: [12.0, 14.0], ..grid }, moved(at, axis, by)) {
            (grid, to) if grid.is_free(to) => to,
            (grid, to) if by < 0.0 => grid.backed_out(to, axis, by),
            (grid, to) => moved(grid.backed_out(to, axis, by), axis, grid.size[axis] - size[axis]),
        }
    })
}

fn box_in_map(size: fn(Xywh<f32>) -> [f32; 2]) -> Check<'static> {
    overlap_tiles(move |a: Xywh<f32>, map: &TileMap| {
        !Grid { map, tile: 32.0, size: size(a) }.is_free([a.x, a.y])
    })
}

fn point_in_map(index: fn(i32) -> i32) -> Check<'static> {
    point_tiles(move |map: &TileMap, [x, y]: [i32; 2]| map.is_solid(index(x).into(), index(y).into()))
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("tiles-of-32", "In `f32`: its tiles are 32 wide.", || tiles_of_32(32.0)),
    faulty(
        "tiles-of-32-snaps-to-16",
        "ends-in-solid",
        "Still snaps to the 16 that its tiles once were.",
        || tiles_of_32(16.0),
    ),
    sound("tiles-of-48", "Its tiles are 48 wide.", || {
        mover(|grid, at, by| Grid { tile: 48.0, ..grid }.x_then_y(at, by))
    }),
    faulty(
        "tiles-of-48-both-from-start",
        "ends-in-solid",
        "The same, but resolves both axes from where it was.",
        || {
            mover(|grid, at, by| {
                [0, 1].map(|axis| Grid { tile: 48.0, ..grid }.advance(at, axis, by[axis])[axis])
            })
        },
    ),
    sound(
        "tiles-of-8-one-sprite",
        "Its tiles and its body are 8 by 8, so it tests only its corners.",
        || sprite([8.0; 2]),
    ),
    faulty(
        "tiles-of-8-tall-sprite",
        "ends-in-solid",
        "Its body is 8 by 16, and it still tests only its corners.",
        || sprite([8.0, 16.0]),
    ),
    sound("tiles-one-body", "In `f32`: its body is 12 by 14.", || player([12.0, 14.0])),
    faulty(
        "tiles-one-body-lands-by-width",
        "touched-tile-hit",
        "Its body is 12 by 14, but it lands as one of 12 by 12.",
        || player([12.0; 2]),
    ),
    sound("overlap.rect-tiles-of-32", "Its tiles are 32 wide.", || box_in_map(|a| [a.w, a.h])),
    faulty(
        "overlap.rect-tiles-of-32-one-tile-wide",
        "overlap-missed",
        "Takes no box for larger than one of its tiles.",
        || box_in_map(|a| [a.w.min(32.0), a.h.min(32.0)]),
    ),
    sound("point.tiles-of-8", "Shifts by 3 bits for its tiles of 8.", || point_in_map(|at| at >> 3)),
    faulty("point.tiles-of-8-divides", "false-point", "Divides by 8, which rounds towards zero.", || {
        point_in_map(|at| at / 8)
    }),
    sound("ray.tiles-of-48", "Walks through tiles that are 48 wide.", || {
        ray_tiles(|from, by, map: &TileMap| cast(map, 48.0, from, by, usize::MAX))
    }),
    faulty(
        "ray.tiles-of-48-counts-by-length",
        "hit-missed",
        "Visits as many tiles as the ray is long, which is too few on a diagonal.",
        || {
            ray_tiles(|from, by: [f64; 2], map: &TileMap| {
                cast(map, 48.0, from, by, (by[0].hypot(by[1]) / 48.0) as usize + 2)
            })
        },
    ),
];
