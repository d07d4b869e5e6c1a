//! Movers that help the player: up a low ledge, or round a corner.

use super::grid::{Grid, moved, mover};
use crate::Check;
use crate::zoo::{Specimen, faulty, sound};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    NoHeadroom,
    AnyHeight,
    OnlyOneCorner,
}

/// Steps onto a ledge whose top is at most `most` above the feet.
fn steps_up(most: fn(Grid<'_, f64>, f64) -> f64, mistake: Mistake) -> Check<'static> {
    mover(move |grid, at, by: [f64; 2]| {
        let to = moved(at, 0, by[0]);
        let on_ledge = grid.backed_out(to, 1, 1.0);
        let lift = at[1] - on_ledge[1];
        let is_low = if mistake == Mistake::AnyHeight { lift < grid.tile } else { lift <= most(grid, by[0]) };
        let fits = match mistake {
            Mistake::NoHeadroom => {
                Grid { size: [grid.size[0], 1.0], ..grid }.is_free(moved(on_ledge, 1, grid.size[1] - 1.0))
            }
            _ => grid.is_free([at[0], on_ledge[1]]) && grid.is_free(on_ledge),
        };
        if by[1] >= 0.0 && !grid.is_free(to) && is_low && fits { on_ledge } else { grid.x_then_y(at, by) }
    })
}

/// Shifts a jump sideways by up to 4 pixels, where that takes the head past a corner.
fn slips(mistake: Mistake) -> Check<'static> {
    mover(move |grid, at, by: [f32; 2]| {
        let at = grid.advance(at, 0, by[0]);
        let to = moved(at, 1, by[1]);
        let shifts = (1..=4).flat_map(|pixels| [-pixels as f32, pixels as f32]);
        let slip = shifts.filter(|shift| shift * by[0] >= 0.0).find(|&shift| match mistake {
            Mistake::OnlyOneCorner => Grid { size: [1.0; 2], ..grid }.is_free(moved(to, 0, shift)),
            _ => grid.is_free(moved(at, 0, shift)) && grid.is_free(moved(to, 0, shift)),
        });
        match slip {
            Some(shift) if by[1] < 0.0 && !grid.is_free(to) => moved(to, 0, shift),
            _ => grid.advance(at, 1, by[1]),
        }
    })
}

/// Seen from above: a straight move that clips a corner by up to `most` tiles is lined up with the opening.
fn lines_up(most: f64) -> Check<'static> {
    mover(move |grid, at, by: [f64; 2]| {
        let (axis, to) = (usize::from(by[0] == 0.0), [at[0] + by[0], at[1] + by[1]]);
        let across = 1 - axis;
        let slip = [-1.0, 1.0].map(|side| grid.backed_out(at, across, side)).into_iter().find(|&beside| {
            (beside[across] - at[across]).abs() <= most * grid.tile
                && grid.is_free(beside)
                && grid.is_free(moved(beside, axis, by[axis]))
        });
        grid.x_then_y(slip.filter(|_| by[across] == 0.0 && !grid.is_free(to)).unwrap_or(at), by)
    })
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("tiles-step-up", "Steps onto a ledge of up to a quarter of a tile.", || {
        steps_up(|grid, _| grid.tile / 4.0, Mistake::None)
    }),
    faulty(
        "tiles-step-up-no-headroom",
        "moves-backwards",
        "Looks for room on the ledge only at its feet.",
        || steps_up(|grid, _| grid.tile / 4.0, Mistake::NoHeadroom),
    ),
    sound("tiles-ramp-up", "Steps up by as much as it moves sideways.", || {
        steps_up(|_, by| by.abs(), Mistake::None)
    }),
    faulty(
        "tiles-ramp-up-any-height",
        "moves-backwards",
        "Is put on top of any tile that its feet are beside, however slowly it moves.",
        || steps_up(|_, by| by.abs(), Mistake::AnyHeight),
    ),
    sound("tiles-corner-slip", "In `f32`: shifts a jump by up to 4 pixels to get past a corner.", || {
        slips(Mistake::None)
    }),
    faulty(
        "tiles-corner-slip-one-point",
        "ends-in-solid",
        "Tests only the top left of the place that it shifts to.",
        || slips(Mistake::OnlyOneCorner),
    ),
    sound(
        "tiles-lines-up",
        "Slips round a corner in all four directions, by up to a third of a tile.",
        || lines_up(1.0 / 3.0),
    ),
    faulty(
        "tiles-lines-up-from-afar",
        "moves-backwards",
        "Slips by up to a whole tile, so the player jumps round a block that it meets squarely.",
        || lines_up(1.0),
    ),
];
