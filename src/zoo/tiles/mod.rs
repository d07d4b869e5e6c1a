//! Movers through tile maps, and code that asks a map about a box, a point or a ray.

mod axes;
mod faulty;
mod pixels;
mod queries;
mod slopes;
mod sound;
mod swept;

use std::ops::RangeInclusive;

pub(super) use self::faulty::FAULTY;
pub(super) use self::queries::QUERIES;
pub(super) use self::sound::SOUND;
use crate::contract::Rule;
use crate::{Check, Contract, TileMap};

/// The columns or rows that a span reaches into.
fn span(map: &TileMap, low: f64, size: f64) -> RangeInclusive<i64> {
    (low / map.tile()).floor() as i64..=((low + size) / map.tile()).ceil() as i64 - 1
}

fn is_free(map: &TileMap, at: [f64; 2], size: [f64; 2]) -> bool {
    span(map, at[0], size[0]).all(|column| span(map, at[1], size[1]).all(|row| !map.is_solid(column, row)))
}

fn under(rules: impl IntoIterator<Item = Rule>, check: Check<'static>) -> Check<'static> {
    check.contract(rules.into_iter().fold(Contract::new(), Contract::with))
}
