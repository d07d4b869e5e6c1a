//! Floors at 45 degrees.

use crate::shape::{Bounds, Tile, TileMap};

/// The y of a slope's surface where it is highest between two x.
pub(crate) fn highest_surface(square: &Bounds, slope: Tile, [left, right]: [f64; 2]) -> f64 {
    let below_top = if slope == Tile::Rising { square.high[0] - right } else { left - square.low[0] };
    (square.low[1] + below_top).clamp(square.low[1], square.high[1])
}

/// The highest y at which a solid or a slope in `reach` meets a body that spans the same x.
pub(crate) fn highest_ground(map: &TileMap, reach: &Bounds, slack: f64) -> Option<f64> {
    let tops = map.near(reach).filter_map(|(place, tile)| {
        let square = map.square(place);
        let is_under = square.low[0] + slack < reach.high[0]
            && reach.low[0] < square.high[0] - slack
            && reach.low[1] < square.high[1] - slack;
        match tile {
            Tile::Solid if is_under => Some(square.low[1]),
            Tile::Rising | Tile::Falling if is_under => {
                Some(highest_surface(&square, tile, [reach.low[0], reach.high[0]]))
            }
            _ => None,
        }
    });
    tops.filter(|&top| top <= reach.high[1]).reduce(f64::min)
}

/// Whether a slope is part of the ground, so that a body can meet only its diagonal.
pub(crate) fn is_in_ground(map: &TileMap, [column, row]: [i64; 2]) -> bool {
    let (behind, peak) = match map.get(column, row) {
        Tile::Rising => (map.get(column + 1, row), Tile::Falling),
        _ => (map.get(column - 1, row), Tile::Rising),
    };
    map.is_solid(column, row + 1)
        && map.get(column, row - 1) == Tile::Empty
        && [Tile::Solid, peak].contains(&behind)
}
