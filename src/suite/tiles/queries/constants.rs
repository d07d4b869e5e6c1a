//! Finds the tile size of code that asks a map, by where it takes a wall to begin.

use super::super::scale::{Scale, USUAL_TILE};
use super::{MapCase, Probe};
use crate::contract::Rule;
use crate::exact::to_digits;
use crate::setup::Setup;
use crate::shape::{Tile, TileMap};

/// `meets` asks whether a probe meets a solid tile.
pub(super) fn tile(setup: &Setup, meets: &mut dyn FnMut(&MapCase) -> Option<bool>) -> Option<Rule> {
    let near = if setup.quantum > 0.0 { 2.0 * setup.quantum } else { 1.0 / 16.0 };
    let probe = |x: f64| match setup.terms.suite.query {
        "overlap" => {
            let size = setup.terms.bodies.first().copied().unwrap_or([near.max(setup.terms.min_size); 2]);
            // Its right edge is what meets the wall. It is as narrow as the contract lets it be.
            Probe::Rect(Scale::new(setup, USUAL_TILE).rect([x - size[0] + near, near], size))
        }
        "point" => Probe::Point(setup.vector([x, near])),
        _ => Probe::Ray { from: setup.vector([near; 2]), by: setup.vector([x, 0.0]) },
    };
    // The least x at which it meets a wall that begins at this column. The search never leaves the map.
    let mut wall = |sent: f64, first: i64| {
        let map = TileMap::from_fn(
            sent,
            [24, 12],
            |column, _| if column < first { Tile::Empty } else { Tile::Solid },
        );
        let mut meets = |x: f64| meets(&MapCase { map: map.clone(), probe: probe(x) });
        let (mut free, mut solid) = (0.0, near);
        while !meets(solid)? {
            (free, solid) = (solid, Some(2.0 * solid).filter(|&x| x < 8192.0)?);
        }
        while solid - free > setup.quantum.max(solid / 65_536.0).max(1e-5) {
            let middle = setup.num(free.midpoint(solid)).approx();
            if middle <= free || middle >= solid {
                break;
            }
            *(if meets(middle)? { &mut solid } else { &mut free }) = middle;
        }
        Some(solid)
    };
    let first = Some(setup).filter(|it| !it.terms.declares("tile")).and_then(|_| wall(USUAL_TILE, 4))?;
    if wall(1.5 * USUAL_TILE, 4)? != first {
        return None;
    }
    let tile = (wall(USUAL_TILE, 8)? - first) / 4.0;
    (tile >= 0.125).then(|| Rule::Tile(if tile >= 4.0 { tile.round() } else { to_digits(tile, 3) }))
}
