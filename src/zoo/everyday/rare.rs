//! Faults that only an uncommon input shows: many turns, a long ray, a creeping walk.

use std::f64::consts::{PI, TAU};

use super::constants::cast;
use super::grid::{each_axis, moved};
use crate::shapes::{self, Obb};
use crate::zoo::convex::plane::{normals, obb_corners, project};
use crate::zoo::{Specimen, faulty};
use crate::{TileMap, ray_tiles};

/// A move below this is taken for none.
const SMALL: f64 = 0.05;

/// The angle that a table of sines from -π to π is read at.
fn wrapped_once(angle: f64) -> f64 {
    let wrapped = if angle.abs() > PI { angle - TAU.copysign(angle) } else { angle };
    wrapped.clamp(-PI, PI)
}

fn turned_boxes_meet(a: Obb<f64>, b: Obb<f64>) -> bool {
    let [a, b] = [a, b].map(|obb| obb_corners(Obb { angle: wrapped_once(obb.angle), ..obb }));
    normals(&a).into_iter().chain(normals(&b)).all(|axis| {
        let ([a0, a1], [b0, b1]) = (project(&a, axis), project(&b, axis));
        a0 <= b1 && b0 <= a1
    })
}

pub(super) const SPECIMENS: &[Specimen] = &[
    faulty(
        "overlap.obb-obb-wraps-once",
        "turn-ignored",
        "Takes one turn off an angle, with an `if` where a loop is needed.",
        || shapes::overlap(turned_boxes_meet),
    ),
    faulty(
        "ray.tiles-64-cells",
        "hit-missed",
        "Gives up after 64 tiles, which a diagonal of 33 by 33 exceeds.",
        || ray_tiles(|from, by, map: &TileMap| cast(map, map.tile(), from, by, 64)),
    ),
    faulty("tiles-small-moves-dropped", "stopped-short", "Drops a move of less than 0.05.", || {
        each_axis(|grid, at, axis, by: f64| if by.abs() < SMALL { at } else { grid.advance(at, axis, by) })
    }),
    faulty(
        "tiles-small-moves-untested",
        "ends-in-solid",
        "Makes a move of less than 0.05 without a test.",
        || {
            each_axis(
                |grid, at, axis, by: f64| {
                    if by.abs() < SMALL { moved(at, axis, by) } else { grid.advance(at, axis, by) }
                },
            )
        },
    ),
];
