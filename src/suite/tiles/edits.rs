//! Ways to make a walk and its map simpler.

use std::ops::Range;
use std::rc::Rc;

use super::scale::{Scale, USUAL_TILE};
use super::walk::Walk;
use crate::contract::{Response, Rule};
use crate::exact::{AXES, Num};
use crate::model::Edit;
use crate::setup::{Capability, Setup};
use crate::shape::{Tile, TileMap};
use crate::shrink::script::chunks;

/// How much of a map there is to read.
pub(super) fn clutter(map: &TileMap) -> f64 {
    (usize::from(map.tile() != USUAL_TILE)
        + map.columns()
        + map.rows()
        + map.tiles().iter().filter(|tile| **tile != Tile::Empty).count()) as f64
}

/// One way to simplify a map.
#[derive(Clone)]
pub(super) enum MapEdit {
    /// Takes out these columns (0) or rows (1).
    Remove(usize, Range<usize>),
    /// Empties these columns and rows.
    Clear([Range<usize>; 2]),
}

impl MapEdit {
    /// All of them, the boldest first. They leave `border` tiles at each side alone.
    pub fn all(map: &TileMap, border: usize) -> Vec<Self> {
        let inside = map.size().map(|tiles| border..tiles.saturating_sub(border));
        let parts =
            |axis: usize| chunks(inside[axis].len()).map(|part| part.start + border..part.end + border);
        let mut all = vec![Self::Clear(inside.clone())];
        all.extend(AXES.into_iter().flat_map(|axis| parts(axis).map(move |part| Self::Remove(axis, part))));
        all.sort_by_key(|edit| match edit {
            Self::Remove(_, part) => std::cmp::Reverse(part.len()),
            Self::Clear(_) => std::cmp::Reverse(usize::MAX),
        });
        all.extend(parts(0).map(|columns| Self::Clear([columns, inside[1].clone()])));
        all.extend(parts(1).map(|rows| Self::Clear([inside[0].clone(), rows])));
        for row in inside[1].clone() {
            let filled =
                inside[0].clone().filter(|&column| map.get(column as i64, row as i64) != Tile::Empty);
            all.extend(filled.map(|column| Self::Clear([column..column + 1, row..row + 1])));
        }
        all
    }

    /// The simpler map, and where a thing that was at `at` is in it.
    pub fn apply(&self, map: &TileMap, border: usize, mut at: [f64; 2]) -> Option<(TileMap, [f64; 2])> {
        let (mut size, tile) = (map.size(), map.tile());
        match self {
            Self::Clear(block) => {
                let is_cleared = |place: [i64; 2]| {
                    AXES.into_iter().all(|axis| {
                        block[axis].contains(&(place[axis] as usize))
                            && (place[axis] as usize) + border < size[axis]
                    })
                };
                Some((
                    TileMap::from_fn(tile, size, |column, row| {
                        if is_cleared([column, row]) { Tile::Empty } else { map.get(column, row) }
                    }),
                    at,
                ))
            }
            &Self::Remove(axis, Range { start, end }) => {
                let end = end.min(size[axis].saturating_sub(border));
                size[axis] -= end
                    .checked_sub(start)
                    .filter(|&removed| removed > 0 && removed + 2 * border < size[axis])?;
                let tiles_before = (at[axis] / tile).floor().clamp(start as f64, end as f64) - start as f64;
                at[axis] -= tiles_before * tile;
                let old = |mut place: [i64; 2]| {
                    place[axis] += if place[axis] >= start as i64 { (end - start) as i64 } else { 0 };
                    map.get(place[0], place[1])
                };
                Some((TileMap::from_fn(tile, size, |column, row| old([column, row])), at))
            }
        }
    }
}

/// The walk with its body somewhere else, or of another size.
fn placed(setup: &Setup, walk: &Walk, low: [f64; 2], size: [f64; 2]) -> Walk {
    Walk { a: Scale::new(setup, walk.map.tile()).rect(low, size), origin: None, ..walk.clone() }
}

pub(super) fn of_walk(setup: &Setup, walk: &Walk) -> Vec<Edit<Walk>> {
    let mut edits: Vec<Edit<Walk>> = Vec::new();
    let count = walk.moves.len();
    for kept in 1..count {
        edits.push(Box::new(move |walk| {
            Some(Walk { moves: walk.moves.get(..kept)?.to_vec(), ..walk.clone() })
        }));
    }
    // Starts later, from where a sound mover is by then.
    for response in [setup.terms.response, Response::XThenY, Response::YThenX] {
        let setup = Rc::new(setup.with(&Rule::Response(response)));
        for skipped in (1..count).rev() {
            let setup = setup.clone();
            edits.push(Box::new(move |walk| {
                let body = walk.body_at(&super::reference::stands(&setup, walk).get(skipped - 1)?.at);
                Some(Walk {
                    moves: walk.moves[skipped..].to_vec(),
                    ..placed(&setup, walk, body.low, walk.size())
                })
            }));
        }
    }
    for part in chunks(count) {
        edits.push(Box::new(move |walk| {
            let kept = walk.moves.iter().enumerate().filter(|(index, _)| !part.contains(index));
            Some(Walk { moves: kept.map(|(_, by)| *by).collect(), ..walk.clone() })
        }));
    }
    let setup = Rc::new(setup.clone());
    for round in [f64::round, f64::ceil, f64::floor] {
        let setup = setup.clone();
        edits.push(Box::new(move |walk| {
            let scale = Scale::new(&setup, USUAL_TILE);
            let scaled = |pair: [f64; 2]| pair.map(|length| round(length * USUAL_TILE / walk.map.tile()));
            Some(Walk {
                map: TileMap::from_fn(USUAL_TILE, walk.map.size(), |column, row| walk.map.get(column, row)),
                a: scale.rect(scaled(walk.start().low), scaled(walk.size())),
                moves: walk.moves.iter().map(|by| scale.vector(scaled(by.map(Num::approx)))).collect(),
                origin: None,
            })
        }));
    }
    let border = usize::from(!setup.can(Capability::OpenEdges));
    for edit in MapEdit::all(&walk.map, border) {
        let setup = setup.clone();
        edits.push(Box::new(move |walk| {
            let (map, low) = edit.apply(&walk.map, border, walk.start().low)?;
            Some(Walk { map, ..placed(&setup, walk, low, walk.size()) })
        }));
    }
    for axis in AXES {
        // A held key stays held: all moves on an axis change together.
        for change in [|_| 0.0, f64::signum, f64::round, |part: f64| (part / 2.0).trunc()] {
            let setup = setup.clone();
            edits.push(Box::new(move |walk| {
                let scale = Scale::new(&setup, walk.map.tile());
                let changed = walk.moves.iter().map(|by| {
                    let mut by = by.map(Num::approx);
                    by[axis] = if by[axis] == 0.0 { 0.0 } else { change(by[axis]) };
                    scale.vector(by)
                });
                Some(Walk { moves: changed.collect(), ..walk.clone() })
            }));
        }
        for (tiles, hold_low) in [0.5, 1.0, 2.0].into_iter().flat_map(|tiles| [(tiles, true), (tiles, false)])
        {
            let setup = setup.clone();
            edits.push(Box::new(move |walk| {
                let (mut low, mut size) = (walk.start().low, walk.size());
                low[axis] += if hold_low { 0.0 } else { size[axis] - tiles * walk.map.tile() };
                size[axis] = tiles * walk.map.tile();
                Some(placed(&setup, walk, low, size))
            }));
        }
    }
    edits
}
