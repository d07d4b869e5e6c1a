//! Movers in a map with no border, which a body can leave.

use super::grid::{each_axis, moved};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Capability, Check};

/// Looks tiles up in one flat list. `has_column(column, columns)` is its test of the bounds on x.
fn flat_list(has_column: fn(i64, i64) -> bool) -> Check<'static> {
    let check = each_axis(move |grid, at, axis, by: f64| {
        let (to, columns) = (moved(at, axis, by), grid.map.columns() as i64);
        let is_solid = |index: i64| index >= 0 && grid.map.is_solid(index % columns, index / columns);
        let is_hit = grid
            .cells(to, 0)
            .filter(|&column| has_column(column, columns))
            .any(|column| grid.cells(to, 1).any(|row| is_solid(row * columns + column)));
        if is_hit { grid.backed_out(to, axis, by) } else { to }
    });
    check.can(&[Capability::OpenEdges])
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("tiles-open-edges", "Takes all that is outside the map for empty.", || {
        flat_list(|column, columns| (0..columns).contains(&column))
    }),
    faulty(
        "tiles-open-edges-left-wraps",
        "stopped-short",
        "Reads a column left of the map as the end of the row above.",
        || flat_list(|column, columns| column < columns),
    ),
];
