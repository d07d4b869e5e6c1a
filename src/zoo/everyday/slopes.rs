//! Movers that sweep their whole box against slopes, and lose speed on them.

use std::f64::consts::FRAC_1_SQRT_2;

use super::grid::{Grid, mover};
use crate::zoo::convex::plane::{V, Window, least, v};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Capability, Check, Tile};

/// A tile that the body would go no deeper into than this is not hit, so that seams do not snag.
const EPSILON: f64 = 1e-9;

fn is_slope(normal: V<f64>) -> bool {
    normal.x != 0.0 && normal.y != 0.0
}

/// The share of a move that is free, and the normal of what ends it.
fn first_hit(grid: Grid<'_, f64>, at: V<f64>, by: V<f64>) -> Option<(f64, V<f64>)> {
    let (size, tile) = (V::of(grid.size), grid.tile);
    let way = Grid { size: [size.x + by.x.abs(), size.y + by.y.abs()], ..grid };
    let [columns, rows] = [0, 1].map(|axis| way.cells([at.x + by.x.min(0.0), at.y + by.y.min(0.0)], axis));
    let hits =
        rows.flat_map(|row| columns.clone().map(move |column| (column, row))).filter_map(|(column, row)| {
            let low = v(column as f64, row as f64) * tile;
            let inset = v(EPSILON, EPSILON);
            let square = Window::always().in_box(at, by, [low - size + inset, low + v(tile, tile) - inset]);
            // A slope is inset further, so that it is what the body meets at its foot.
            let slope = |side: f64, foot: V<f64>| {
                let normal = v(side, -1.0) * FRAC_1_SQRT_2;
                square.behind(normal, normal.dot(foot - low - v(tile, tile) * 0.5) + 2.0 * EPSILON, by)
            };
            let Window { enter, exit, normal } = match grid.map.get(column, row) {
                Tile::Solid => square,
                Tile::Rising => slope(-1.0, at + size),
                Tile::Falling => slope(1.0, at + v(0.0, size.y)),
                _ => return None,
            };
            let is_covered = match grid.map.get(column + normal.x as i64, row + normal.y as i64) {
                _ if is_slope(normal) => false,
                Tile::Rising => normal.x < 0.0 || normal.y < 0.0,
                Tile::Falling => normal.x > 0.0 || normal.y < 0.0,
                next => next == Tile::Solid,
            };
            (!is_covered && enter.max(0.0) < exit.min(1.0)).then_some((enter, normal))
        });
    let (enter, normal) = least(hits, |hit| hit.0)?;
    let inset = if is_slope(normal) { 2.0 * EPSILON } else { EPSILON };
    Some(((enter + inset / by.dot(normal)).max(0.0), normal))
}

/// Moves from hit to hit. `turn(rest, normal)` is what becomes of the rest of the move at each.
fn travel(
    grid: Grid<'_, f64>,
    mut at: V<f64>,
    mut by: V<f64>,
    turn: impl Fn(V<f64>, V<f64>) -> V<f64>,
) -> V<f64> {
    for _ in 0..4 {
        let Some((t, normal)) = first_hit(grid, at, by) else { return at + by };
        (at, by) = (at + by * t, turn(by * (1.0 - t), normal));
    }
    at
}

fn slides() -> Check<'static> {
    let project = |rest: V<f64>, normal: V<f64>| rest - normal * rest.dot(normal);
    mover(move |grid, at, by| travel(grid, V::of(at), V::of(by), project).array()).can(&[Capability::Slopes])
}

/// Takes x and then y. `pace(by)` is the share of its sideways speed that it keeps up a slope.
fn climbs(pace: fn([f64; 2]) -> f64) -> Check<'static> {
    let check = mover(move |grid, at, by: [f64; 2]| {
        let uphill = |rest: V<f64>, normal: V<f64>| match is_slope(normal) {
            true => v(rest.x, -rest.x.abs()) * pace(by),
            false => V::default(),
        };
        let at = travel(grid, V::of(at), v(by[0], 0.0), uphill);
        travel(grid, at, v(0.0, by[1]), |_, _| V::default()).array()
    });
    check.can(&[Capability::Slopes])
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound(
        "tiles-slopes-by-projection",
        "Slides along what it hits, by projecting the rest of its move.",
        slides,
    ),
    sound(
        "tiles-slopes-at-same-speed",
        "Keeps its speed along a slope, and so makes cos 45° of it sideways.",
        || climbs(|_| FRAC_1_SQRT_2),
    ),
    faulty("tiles-slope-crawls", "stopped-on-slope", "Makes a tenth of its move up a slope.", || {
        climbs(|_| 0.1)
    }),
    faulty(
        "tiles-slope-stuck-while-falling",
        "stopped-on-slope",
        "Climbs only while it moves faster sideways than it falls.",
        || climbs(|by| if by[0].abs() > by[1] { 1.0 } else { 0.0 }),
    ),
];
