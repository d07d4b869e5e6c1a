//! Code that asks a map about a box, a point or a ray.

use super::super::{Specimen, faulty, sound};
use super::{is_free, under};
use crate::contract::{Rule, Touch};
use crate::{Check, Corners, Impact, TileMap, Xywh, overlap_tiles, point_tiles, ray_tiles};

/// A check of code that tests the tiles from one index to another on each axis.
fn by_range(first: fn(f32) -> f32, last: fn(f32) -> f32) -> Check<'static> {
    overlap_tiles(move |a: Corners<f32>, map: &TileMap| {
        let range = |low: f32, high: f32| {
            first(low / map.tile() as f32) as i64..=last(high / map.tile() as f32) as i64
        };
        range(a.x0, a.x1).any(|column| range(a.y0, a.y1).any(|row| map.is_solid(column, row)))
    })
}

fn by_index(index: fn(f64, i64) -> i64) -> Check<'static> {
    point_tiles(move |map: &TileMap, [x, y]: [f64; 2]| {
        map.is_solid(index(x / map.tile(), map.columns() as i64), index(y / map.tile(), map.rows() as i64))
    })
}

fn squares(map: &TileMap) -> impl Iterator<Item = [[f64; 2]; 2]> {
    let places =
        (0..map.rows() as i64).flat_map(|row| (0..map.columns() as i64).map(move |column| [column, row]));
    places
        .filter(|&[column, row]| map.is_solid(column, row))
        .map(|place| [0, 1].map(|far| place.map(|index| (index + far) as f64 * map.tile())))
}

/// When a ray enters each solid tile that it touches.
fn entries(map: &TileMap, from: [f64; 2], by: [f64; 2]) -> impl Iterator<Item = f64> {
    squares(map).filter_map(move |[low, high]| {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let [a, b] = [low, high].map(|edge| (edge[axis] - from[axis]) / by[axis]);
            if by[axis] != 0.0 {
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if from[axis] < low[axis] || from[axis] > high[axis] {
                return None;
            }
        }
        (enters <= leaves).then_some(enters)
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    SkipsFirstTile,
    SameFirstStep,
    GoesOn,
    NormalOfStep,
    Truncates,
}

/// Walks from tile to tile, always across the nearer line.
fn grid_walk(mistake: Mistake) -> Check<'static> {
    ray_tiles(move |from: [f32; 2], by: [f32; 2], map: &TileMap| {
        let tile = map.tile() as f32;
        let mut place =
            from.map(|at| if mistake == Mistake::Truncates { at / tile } else { (at / tile).floor() } as i64);
        if mistake != Mistake::SkipsFirstTile && map.is_solid(place[0], place[1]) {
            return Some(Impact::at(0.0));
        }
        let mut next = [0, 1].map(|axis| {
            let line =
                (place[axis] + i64::from(by[axis] > 0.0 || mistake == Mistake::SameFirstStep)) as f32 * tile;
            if by[axis] == 0.0 { f32::INFINITY } else { ((line - from[axis]) / by[axis]).abs() }
        });
        loop {
            let axis = usize::from(next[1] < next[0]);
            let (t, mut normal) = (next[axis], [0.0; 2]);
            place[axis] += by[axis].signum() as i64;
            next[axis] += tile / by[axis].abs();
            normal[axis] = by[axis].signum() * if mistake == Mistake::NormalOfStep { 1.0 } else { -1.0 };
            if map.is_solid(place[0], place[1]) && (t <= 1.0 || mistake == Mistake::GoesOn) {
                return Some(Impact::at(t.min(1.0)).with_normal(normal));
            }
            if t > 1.0 {
                return None;
            }
        }
    })
}

pub(in crate::zoo) const QUERIES: &[Specimen] = &[
    sound(
        "overlap.rect-tiles-open-range",
        "Tests the tiles that the box reaches into, and declares it.",
        || under([Rule::Touching(Touch::Miss)], by_range(f32::floor, |high| high.ceil() - 1.0)),
    ),
    sound(
        "overlap.rect-tiles-floored-range",
        "Floors both ends, so that touching counts on two sides.",
        || by_range(f32::floor, f32::floor),
    ),
    sound("overlap.rect-tiles-every-tile", "In integers: tests the box against every solid tile.", || {
        let check = overlap_tiles(|a: Corners<i32>, map: &TileMap| {
            let [x0, y0, x1, y1] = [a.x0, a.y0, a.x1, a.y1].map(f64::from);
            squares(map).any(|[low, high]| x0 <= high[0] && low[0] <= x1 && y0 <= high[1] && low[1] <= y1)
        });
        under([Rule::Touching(Touch::Hit)], check)
    }),
    faulty("overlap.rect-tiles-corners-only", "overlap-missed", "Tests the four corners.", || {
        overlap_tiles(|a: Corners<f64>, map: &TileMap| {
            let index = |at: f64| (at / map.tile()).floor() as i64;
            [a.x0, a.x1]
                .into_iter()
                .any(|x| [a.y0, a.y1].into_iter().any(|y| map.is_solid(index(x), index(y))))
        })
    }),
    faulty("overlap.rect-tiles-truncates", "false-overlap", "Rounds its indices towards zero.", || {
        by_range(f32::trunc, f32::trunc)
    }),
    faulty(
        "overlap.rect-tiles-one-more",
        "false-overlap",
        "Rounds the last index up, and includes it.",
        || by_range(f32::floor, f32::ceil),
    ),
    faulty(
        "overlap.rect-tiles-less-one-pixel",
        "overlap-missed",
        "Takes a pixel off its size, with floats.",
        || overlap_tiles(|a: Xywh<f64>, map: &TileMap| !is_free(map, [a.x, a.y], [a.w - 0.99, a.h - 0.99])),
    ),
    faulty(
        "overlap.rect-tiles-declared-open",
        "touching-mismatch",
        "Floors both ends, and declares that touching never counts.",
        || under([Rule::Touching(Touch::Miss)], by_range(f32::floor, f32::floor)),
    ),
    sound("point.tiles-floored", "Floors its indices.", || by_index(|at, _| at.floor() as i64)),
    sound("point.tiles-integer-division", "In integers: divides, rounding down.", || {
        point_tiles(|map: &TileMap, point: [i64; 2]| {
            let [column, row] = point.map(|at| at.div_euclid(map.tile() as i64));
            map.is_solid(column, row)
        })
    }),
    sound("point.tiles-every-tile", "Tests every solid tile with its edges, and declares it.", || {
        under(
            [Rule::Touching(Touch::Hit)],
            point_tiles(|map: &TileMap, point: [f64; 2]| entries(map, point, [0.0; 2]).next().is_some()),
        )
    }),
    faulty("point.tiles-truncates", "false-point", "Rounds its indices towards zero.", || {
        by_index(|at, _| at as i64)
    }),
    faulty(
        "point.tiles-row-of-bits",
        "false-point",
        "Keeps a row in 32 bits, so that column 32 is column 0.",
        || {
            by_index(
                |at, tiles| {
                    if (32.0..tiles as f64).contains(&at) { at as i64 % 32 } else { at.floor() as i64 }
                },
            )
        },
    ),
    faulty("point.tiles-rounds", "point-missed", "Rounds its indices to the nearest.", || {
        by_index(|at, _| at.round() as i64)
    }),
    faulty(
        "point.tiles-clamps",
        "false-point",
        "Takes the nearest tile for a point outside the map.",
        || by_index(|at, tiles| (at.floor() as i64).clamp(0, tiles - 1)),
    ),
    faulty(
        "point.tiles-open-squares",
        "point-missed",
        "Tests the inside of each tile, and so misses a seam.",
        || {
            point_tiles(|map: &TileMap, [x, y]: [f64; 2]| {
                squares(map).any(|[low, high]| low[0] < x && x < high[0] && low[1] < y && y < high[1])
            })
        },
    ),
    sound("ray.tiles-grid-walk", "Walks from tile to tile, in `f32`.", || grid_walk(Mistake::None)),
    sound(
        "ray.tiles-every-tile",
        "Takes the earliest of all solid tiles, and declares that touching counts.",
        || {
            under(
                [Rule::Touching(Touch::Hit)],
                ray_tiles(|from, by, map: &TileMap| entries(map, from, by).reduce(f64::min).map(Impact::at)),
            )
        },
    ),
    sound("ray.tiles-declared-inside", "Skips the tile that it starts in, and declares it.", || {
        under([Rule::Inside(Touch::Either)], grid_walk(Mistake::SkipsFirstTile))
    }),
    faulty("ray.tiles-skips-first-tile", "inside-missed", "Skips the tile that it starts in.", || {
        grid_walk(Mistake::SkipsFirstTile)
    }),
    faulty(
        "ray.tiles-same-first-step",
        "hit-missed",
        "Measures the first step to the high side, whichever way it goes.",
        || grid_walk(Mistake::SameFirstStep),
    ),
    faulty("ray.tiles-goes-on", "false-hit", "Tests one more tile past its end.", || {
        grid_walk(Mistake::GoesOn)
    }),
    faulty(
        "ray.tiles-normal-of-step",
        "wrong-normal",
        "Gives the direction of its last step as the normal.",
        || grid_walk(Mistake::NormalOfStep),
    ),
    faulty("ray.tiles-truncates", "false-hit", "Rounds its first indices towards zero.", || {
        grid_walk(Mistake::Truncates)
    }),
    faulty("ray.tiles-first-listed", "hit-late", "Takes the first tile in the order of the rows.", || {
        ray_tiles(|from, by, map: &TileMap| entries(map, from, by).next().map(Impact::at))
    }),
    faulty("ray.tiles-gives-up", "hit-missed", "Looks no further than 24 tiles.", || {
        ray_tiles(|from: [f64; 2], by: [f64; 2], map: &TileMap| {
            let is_near = |t: &f64| t * by[0].hypot(by[1]) < 24.0 * map.tile();
            entries(map, from, by).reduce(f64::min).filter(is_near).map(Impact::at)
        })
    }),
    faulty("ray.tiles-samples", "hit-late", "Tests 64 points along the ray.", || {
        ray_tiles(|from: [f64; 2], by: [f64; 2], map: &TileMap| {
            let index = |axis: usize, t: f64| ((from[axis] + t * by[axis]) / map.tile()).floor() as i64;
            (0..=64)
                .map(|part| f64::from(part) / 64.0)
                .find(|&t| map.is_solid(index(0, t), index(1, t)))
                .map(Impact::at)
        })
    }),
];
