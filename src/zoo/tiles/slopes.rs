//! Two ways to walk on slopes: with the middle of the feet, and with the whole box, pixel by pixel.

use super::span;
use crate::{Capability, Check, Tile, TileMap, Xywh};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mistake {
    None,
    Mirrored,
    SnagsAtTop,
    NoWallsOnSlopes,
    OnlyWhileFalling,
    TopOfTile,
}

/// The y of the ground in a tile at this x, if it has any.
fn surface(map: &TileMap, x: f64, row: i64, mistake: Mistake) -> Option<f64> {
    let (tile, column) = (map.tile(), (x / map.tile()).floor());
    let along = if mistake == Mistake::Mirrored { (column + 1.0) * tile - x } else { x - column * tile };
    let below_top = match map.get(column as i64, row) {
        Tile::Rising | Tile::Falling if mistake == Mistake::TopOfTile => 0.0,
        Tile::Rising => tile - along,
        Tile::Falling => along,
        Tile::Solid => 0.0,
        _ => return None,
    };
    Some(row as f64 * tile + below_top)
}

/// Whether a solid tile is ground that a slope leads up to, and so no wall.
fn is_behind_slope(map: &TileMap, column: i64, row: i64) -> bool {
    map.get(column - 1, row) == Tile::Rising
        || map.get(column + 1, row) == Tile::Falling
        || map.get(column, row - 1).is_slope()
}

fn on_middle_of_feet(map: &TileMap, body: Xywh<f64>, by: [f64; 2], mistake: Mistake) -> ([f64; 2], bool) {
    let (tile, mut x, mut y) = (map.tile(), body.x + by[0], body.y);
    let is_slope_in = |column| span(map, body.y, body.h + 0.5).any(|row| map.get(column, row).is_slope());
    let at_slope = span(map, body.x.min(x), body.w + by[0].abs()).any(is_slope_in);
    let is_wall = |column: i64, row: i64| {
        let is_border = column == 0 || column + 1 == map.columns() as i64;
        map.is_solid(column, row)
            && (is_border || mistake == Mistake::SnagsAtTop || !is_behind_slope(map, column, row))
    };
    let columns = span(map, x, body.w);
    let front = if by[0] > 0.0 { *columns.end() } else { *columns.start() };
    let looks = by[0] != 0.0 && !(at_slope && mistake == Mistake::NoWallsOnSlopes);
    if looks && span(map, y, body.h).any(|row| is_wall(front, row)) {
        x = if by[0] > 0.0 { front as f64 * tile - body.w } else { (front + 1) as f64 * tile };
    }

    y += by[1];
    let line = if by[1] > 0.0 { *span(map, y, body.h).end() } else { *span(map, y, body.h).start() };
    let is_hit = by[1] != 0.0 && span(map, x, body.w).any(|column| map.is_solid(column, line));
    if is_hit && by[1] < 0.0 && (line + 1) as f64 * tile <= body.y {
        y = (line + 1) as f64 * tile;
    }
    let ground = match at_slope
        || span(map, x, body.w).any(|column| span(map, y, body.h).any(|row| map.get(column, row).is_slope()))
    {
        true => span(map, body.y + body.h - tile, 3.0 * tile)
            .filter(|&row| row > 0)
            .find_map(|row| surface(map, x + body.w / 2.0, row, mistake)),
        false => (is_hit && by[1] > 0.0).then_some(line as f64 * tile),
    };
    match ground
        .filter(|&ground| y + body.h > ground && (by[1] > 0.0 || mistake != Mistake::OnlyWhileFalling))
    {
        Some(ground) => ([x, ground - body.h], by[1] > 0.0),
        None => ([x, y], false),
    }
}

pub(super) fn with(mistake: Mistake) -> Check<'static> {
    crate::tiles(move |map: &TileMap, body, by| on_middle_of_feet(map, body, by, mistake))
        .can(&[Capability::Slopes])
}

/// Climbs a pixel where the next one is taken, and follows the ground down.
pub(super) fn pixel_climber() -> Check<'static> {
    crate::tiles(|map: &TileMap, body: Xywh<i32>, by: [i32; 2]| {
        let (tile, [width, height]) = (map.tile() as i32, [body.w, body.h].map(f64::from));
        let is_free = |x: i32, y: i32| {
            span(map, x.into(), width).all(|column| {
                span(map, y.into(), height).all(|row| {
                    let (left, feet) = (x - column as i32 * tile, y + body.h - row as i32 * tile);
                    match map.get(column, row) {
                        Tile::Rising => feet <= tile - (left + body.w),
                        Tile::Falling => feet <= left,
                        tile => tile != Tile::Solid,
                    }
                })
            })
        };
        let is_at_slope = |x: i32, y: i32| {
            span(map, (x - 1).into(), width + 2.0)
                .any(|column| span(map, y.into(), height + 1.0).any(|row| map.get(column, row).is_slope()))
        };
        let (mut x, mut y, sign) = (body.x, body.y, by[0].signum());
        for _ in 0..by[0].abs() {
            let follows = by[1] >= 0 && !is_free(x, y + 1) && !is_free(x + sign, y + 2);
            let heights: &[i32] = if !is_at_slope(x, y) {
                &[0]
            } else if follows {
                &[1, 0, -1]
            } else {
                &[0, -1]
            };
            let Some(down) = heights.iter().find(|&&down| is_free(x + sign, y + down)) else { break };
            (x, y) = (x + sign, y + down);
        }
        for _ in 0..by[1].abs() {
            y += if is_free(x, y + by[1].signum()) { by[1].signum() } else { 0 };
        }
        ([x, y], !is_free(x, y + 1))
    })
    .can(&[Capability::Slopes])
}
