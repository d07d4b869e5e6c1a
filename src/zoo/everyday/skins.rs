//! Movers that never come to touch a wall: they keep a skin, or touching blocks them.

use super::grid::{Grid, each_axis, moved, mover};
use crate::zoo::convex::plane::Real;
use crate::zoo::shapes::{Rect, shifted, span};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, walls};

/// Backs off by the skin if there is room, which a gap of exactly the body's size does not have.
fn backed_off<T: Real>(grid: Grid<'_, T>, flush: [T; 2], axis: usize, skin: T) -> [T; 2] {
    Some(moved(flush, axis, skin)).filter(|&at| grid.is_free(at)).unwrap_or(flush)
}

/// `stop(grid, flush, axis, by)` is where it ends after a hit.
fn with_skin(stop: fn(Grid<'_, f32>, [f32; 2], usize, f32) -> [f32; 2]) -> Check<'static> {
    each_axis(move |grid, at, axis, by| match moved(at, axis, by) {
        to if grid.is_free(to) => to,
        to => stop(grid, grid.backed_out(to, axis, by), axis, by),
    })
}

/// Looks a margin further than it moves, and gives that margin back.
fn looks_ahead(from_goal: bool) -> Check<'static> {
    each_axis(move |grid, at, axis, by: f64| {
        let margin = 0.08_f64.copysign(by);
        let to = if from_goal { moved(at, axis, by) } else { grid.advance(at, axis, by) };
        if grid.is_free(moved(to, axis, margin)) {
            return to;
        }
        backed_off(grid, if from_goal { to } else { grid.advance(to, axis, margin) }, axis, -margin)
    })
}

/// How much of a move on one axis a box can make. It is not in a wall that it is within `epsilon` of leaving.
pub(super) fn room(a: Rect, axis: usize, by: f64, solids: &[Rect], epsilon: f64, skin: f64) -> f64 {
    let ([a0, a1], [side0, side1]) = (span(a, axis), span(a, 1 - axis));
    let gaps = solids.iter().filter_map(|&wall| {
        let ([wall0, wall1], [low, high]) = (span(wall, axis), span(wall, 1 - axis));
        let gap = if by > 0.0 { wall0 - a1 } else { a0 - wall1 };
        (side0 + epsilon < high && low < side1 - epsilon && gap >= -epsilon).then_some((gap - skin).max(0.0))
    });
    gaps.fold(by.abs(), f64::min) * by.signum()
}

fn among_walls(skin: f64) -> Check<'static> {
    walls(move |a: Rect, by: [f64; 2], solids: &[Rect]| {
        let x = room(a, 0, by[0], solids, 1e-6, skin);
        [x, room(shifted(a, [x, 0.0]), 1, by[1], solids, 1e-6, skin)]
    })
}

/// Whether the body is in a solid tile or touches one.
fn touches(grid: Grid<'_, f64>, at: [f64; 2]) -> bool {
    let edges = [0, 1].map(|axis| grid.edges(at, axis));
    grid.any_solid(edges.map(|[low, high]| low.ceil() as i64 - 1..=high.floor() as i64))
}

/// The same, with both edges floored: touching counts to the right and below.
fn reaches(grid: Grid<'_, f32>, at: [f32; 2]) -> bool {
    let edges = [0, 1].map(|axis| grid.edges(at, axis));
    grid.any_solid(edges.map(|[low, high]| low.floor() as i64..=high.floor() as i64))
}

fn corner_reaches(grid: Grid<'_, f32>, at: [f32; 2]) -> bool {
    let [columns, rows] = [0, 1].map(|axis| grid.edges(at, axis).map(|edge| edge.floor() as i64));
    columns.iter().any(|&column| rows.iter().any(|&row| grid.map.is_solid(column, row)))
}

fn cancels(is_blocked: fn(Grid<'_, f32>, [f32; 2]) -> bool) -> Check<'static> {
    each_axis(move |grid, at, axis, by| {
        Some(moved(at, axis, by)).filter(|&to| !is_blocked(grid, to)).unwrap_or(at)
    })
}

fn never_touches(tests_from_start: bool) -> Check<'static> {
    mover(move |grid, [x, y]: [f64; 2], by| {
        let new_x = if touches(grid, [x + by[0], y]) { x } else { x + by[0] };
        let is_blocked = touches(grid, [if tests_from_start { x } else { new_x }, y + by[1]]);
        [new_x, if is_blocked { y } else { y + by[1] }]
    })
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("tiles-skin", "In `f32`: stops 0.01 before the tile that it hits.", || {
        with_skin(|grid, flush, axis, by| backed_off(grid, flush, axis, -0.01 * by.signum()))
    }),
    faulty(
        "tiles-skin-one-sign",
        "ends-in-solid",
        "Takes 0.01 off whichever way it goes, and so is in the walls to the left and above.",
        || with_skin(|_, flush, axis, _| moved(flush, axis, -0.01)),
    ),
    sound("tiles-safe-margin", "Keeps 0.08 from what is ahead, as Godot's bodies do.", || looks_ahead(false)),
    faulty(
        "tiles-safe-margin-from-goal",
        "ends-in-solid",
        "Backs off from the end of its move, and not from the tile.",
        || looks_ahead(true),
    ),
    sound("walls-skin", "Stops 0.01 before a wall.", || among_walls(0.01)),
    faulty("walls-skin-added", "ends-inside-wall", "Adds the skin to the room that it has.", || {
        among_walls(-0.01)
    }),
    sound("tiles-touching-blocks", "Cancels a move that would touch a tile, on any side.", || {
        never_touches(false)
    }),
    faulty(
        "tiles-touching-blocks-from-start",
        "ends-in-solid",
        "The same, but tests both axes from where it was.",
        || never_touches(true),
    ),
    sound(
        "tiles-touching-blocks-two-sides",
        "In `f32`: floors both edges, so that touching blocks to the right and below.",
        || cancels(reaches),
    ),
    faulty(
        "tiles-touching-blocks-at-corners",
        "ends-in-solid",
        "The same, but tests only its corners.",
        || cancels(corner_reaches),
    ),
];
