//! A body in a tile map: what it is inside of, which faces stand in its way, and where it can get to.
//!
//! All of it is sums and comparisons in `f64`. They are exact on whole pixels and their binary fractions, and
//! elsewhere the caller's slack covers the last place.

pub(crate) mod mover;
pub(crate) mod path;
pub(crate) mod ray;
pub(crate) mod slopes;
#[cfg(test)]
mod tests;

use crate::exact::{AXES, greater, lesser};
use crate::shape::{Bounds, Tile, TileMap};

/// How far two boxes reach into each other on the axis where that is least. It is negative if they are apart.
#[inline]
pub(crate) fn depth(a: &Bounds, b: &Bounds) -> f64 {
    let [x, y] = AXES.map(|axis| lesser(a.high[axis] - b.low[axis], b.high[axis] - a.low[axis]));
    lesser(x, y)
}

/// The column and row of a solid tile that the body is in by more than the slack.
pub(crate) fn solid_around(map: &TileMap, body: &Bounds, slack: f64) -> Option<[i64; 2]> {
    let holds = |&(place, tile): &_| tile == Tile::Solid && depth(body, &map.square(place)) > slack;
    map.near(body).find(holds).map(|(place, _)| place)
}

/// Whether the body is in a solid tile by more than the slack.
pub(crate) fn in_solid(map: &TileMap, body: &Bounds, slack: f64) -> bool {
    solid_around(map, body, slack).is_some()
}

/// Whether a path that turns back on neither axis takes the body by this offset, and through no solid tile.
pub(crate) fn has_free_path(map: &TileMap, from: &Bounds, by: [f64; 2], slack: f64) -> bool {
    path::Obstacles::solids(map, from, by, slack).allow_path(by)
}

/// What one side of a tile is to a body that moves towards it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    /// A solid side that lies open.
    Wall,
    /// A solid side that the next tile covers. It can stop nothing.
    Seam,
    /// The top of a platform.
    Platform,
    /// Another side of a platform. It can stop nothing.
    PlatformEdge,
}

/// One side of a tile, measured from a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub surface: Surface,
    /// Its coordinate on the axis of the move.
    pub at: f64,
    /// How far the body must move to touch it. Negative if the body's front is past it.
    pub gap: f64,
    /// The body is in line with it at offsets on the other axis that lie strictly between these.
    pub beside: [f64; 2],
}

impl Face {
    pub fn stops(&self) -> bool {
        matches!(self.surface, Surface::Wall | Surface::Platform)
    }

    /// How far the body comes in line with it, at best, among these offsets on the other axis.
    #[inline]
    pub fn overlap(&self, [from, to]: [f64; 2]) -> f64 {
        lesser(greater(from, to) - self.beside[0], self.beside[1] - lesser(from, to))
    }
}

/// Whether a tile fills the whole of its side towards higher or lower coordinates on an axis.
fn fills_side(tile: Tile, axis: usize, high: bool) -> bool {
    match tile {
        Tile::Solid => true,
        Tile::Rising => high,
        Tile::Falling => high == (axis == 1),
        Tile::Empty | Tile::Platform => false,
    }
}

/// The sides of the tiles in `reach` that face a body which moves along `axis`, `forward` to higher coordinates.
pub(crate) fn faces<'a>(
    map: &'a TileMap,
    body: &'a Bounds,
    reach: &Bounds,
    axis: usize,
    forward: bool,
) -> impl Iterator<Item = Face> + use<'a> {
    map.near(reach).filter_map(move |(place, tile)| {
        let mut before = place;
        before[axis] += if forward { -1 } else { 1 };
        let surface = match tile {
            Tile::Platform if axis == 1 && forward => Surface::Platform,
            Tile::Platform => Surface::PlatformEdge,
            _ if !fills_side(tile, axis, !forward) => return None,
            _ if fills_side(map.get(before[0], before[1]), axis, forward) => Surface::Seam,
            _ => Surface::Wall,
        };
        let (square, other) = (map.square(place), 1 - axis);
        let at = if forward { square.low[axis] } else { square.high[axis] };
        Some(Face {
            surface,
            at,
            gap: if forward { at - body.high[axis] } else { body.low[axis] - at },
            beside: [square.low[other] - body.high[other], square.high[other] - body.low[other]],
        })
    })
}
