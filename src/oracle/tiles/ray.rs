//! A ray through the solid tiles of a map, which count as one shape.

use crate::exact::AXES;
use crate::shape::{Bounds, Tile, TileMap};

/// When a ray first has a point in a box.
pub(crate) fn entry(from: [f64; 2], by: [f64; 2], inside: &Bounds) -> Option<f64> {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in AXES {
        let (low, high) = (inside.low[axis] - from[axis], inside.high[axis] - from[axis]);
        if by[axis] != 0.0 {
            enters = enters.max((low / by[axis]).min(high / by[axis]));
            leaves = leaves.min((low / by[axis]).max(high / by[axis]));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (enters <= leaves).then_some(enters)
}

/// The solid tiles in reach. A seam is as deep as the tiles beside it, so each block of up to two by two is a box too.
pub(crate) fn blocks<'a>(map: &'a TileMap, reach: &Bounds) -> impl Iterator<Item = Bounds> + use<'a> {
    let solids = map.near(&reach.grown(map.tile())).filter(|(_, tile)| *tile == Tile::Solid);
    solids.flat_map(move |([column, row], _)| {
        let [right, below] = [map.is_solid(column + 1, row), map.is_solid(column, row + 1)];
        let is_square = right && below && map.is_solid(column + 1, row + 1);
        let ends = [(true, [0, 0]), (right, [1, 0]), (below, [0, 1]), (is_square, [1, 1])].into_iter();
        ends.filter(|(is_solid, _)| *is_solid)
            .map(move |(_, [x, y])| map.square([column, row]).union(&map.square([column + x, row + y])))
    })
}

/// When the ray is first this deep in solid tiles on both axes. A negative depth is a distance from them.
pub(crate) fn first_at_depth(map: &TileMap, from: [f64; 2], by: [f64; 2], depth: f64) -> Option<f64> {
    let start = Bounds::new(from, [0.0; 2]);
    let near = blocks(map, &start.union(&start.moved(by)).grown(depth.abs()));
    near.filter_map(|block| entry(from, by, &block.grown(-depth))).reduce(f64::min)
}
