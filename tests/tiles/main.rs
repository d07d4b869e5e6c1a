//! Tile maps: the rules on walks that are worked out by hand, bad input, and the user's own levels.

mod declared;
mod input;
mod levels;
mod rules;

use hitproof::{TileMap, Xywh};

fn map(rows: &str) -> TileMap {
    TileMap::new(16.0, rows.split_whitespace()).unwrap()
}

fn body([x, y, w, h]: [f64; 4]) -> Xywh<f64> {
    Xywh { x, y, w, h }
}

/// A sound mover, unless it `looks` at fewer tiles than the map has.
fn cancel(map: &TileMap, body: Xywh<f64>, by: [f64; 2], looks: impl Fn(i64, i64) -> bool) -> [f64; 2] {
    let span =
        |low: f64, size: f64| (low / map.tile()).floor() as i64..((low + size) / map.tile()).ceil() as i64;
    let is_solid = |column, row| map.is_solid(column, row) && looks(column, row);
    let is_free = |x, y| span(x, body.w).all(|column| span(y, body.h).all(|row| !is_solid(column, row)));
    let x = if is_free(body.x + by[0], body.y) { body.x + by[0] } else { body.x };
    [x, if is_free(x, body.y + by[1]) { body.y + by[1] } else { body.y }]
}

fn sound(map: &TileMap, body: Xywh<f64>, by: [f64; 2]) -> [f64; 2] {
    cancel(map, body, by, |_, _| true)
}
