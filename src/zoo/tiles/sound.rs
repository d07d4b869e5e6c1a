//! Movers that are right, each in its own way.

use super::super::{Specimen, sound};
use super::{axes, is_free, pixels, slopes, span, swept, under};
use crate::contract::Rule;
use crate::{Check, Corners, TileMap, Xywh, tiles, tiles_with};

type IsFree<'a> = &'a dyn Fn([f64; 2]) -> bool;

/// A check of a mover that is told whether a place is free.
pub(super) fn by_trial(step: fn(IsFree<'_>, [f64; 2], [f64; 2]) -> [f64; 2]) -> Check<'static> {
    tiles(move |map: &TileMap, body: Xywh<f64>, by| {
        step(&|at| is_free(map, at, [body.w, body.h]), [body.x, body.y], by)
    })
}

/// A game in which no two corners pinch a move. A body just wider than a tile could jump between them.
pub(super) fn slow_game() -> [Rule; 2] {
    [Rule::MaxMove(3.0), Rule::Bodies(vec![[12.0, 14.0], [8.0, 24.0], [16.0, 16.0]])]
}

pub(super) fn whole_then_each_axis(is_free: IsFree<'_>, [x, y]: [f64; 2], by: [f64; 2]) -> [f64; 2] {
    [[x + by[0], y + by[1]], [x + by[0], y], [x, y + by[1]]]
        .into_iter()
        .find(|&at| is_free(at))
        .unwrap_or([x, y])
}

/// Moves on an axis, then out of every tile that it is in. Edges are taken `inset` in, and kept `skin` away.
fn push_back(
    map: &TileMap,
    mut at: [f64; 2],
    size: [f64; 2],
    by: [f64; 2],
    inset: f64,
    skin: f64,
) -> [f64; 2] {
    for axis in [0, 1].into_iter().filter(|&axis| by[axis] != 0.0) {
        at[axis] += by[axis];
        let [columns, rows] = [0, 1].map(|on| {
            ((at[on] + inset) / map.tile()) as i64..=((at[on] + size[on] - inset) / map.tile()) as i64
        });
        for place in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let low = place[axis] as f64 * map.tile();
            if map.is_solid(place[0], place[1]) {
                at[axis] = if by[axis] > 0.0 {
                    at[axis].min(low - size[axis] - skin)
                } else {
                    at[axis].max(low + map.tile() + skin)
                };
            }
        }
    }
    at
}

pub(super) fn with_skin() -> Check<'static> {
    tiles(|map: &TileMap, body: Xywh<f64>, by| {
        push_back(map, [body.x, body.y], [body.w, body.h], by, 0.0, 0.01)
    })
}

pub(in crate::zoo) const SOUND: &[Specimen] = &[
    sound("tiles-x-then-y", "Snaps to the first tile on x, then on y, and knows platforms.", || {
        axes::with(axes::Mistake::None)
    }),
    sound("tiles-y-then-x", "The same in the other order, with moves of up to five tiles.", || {
        under([Rule::MaxMove(80.0)], axes::check(|_| [1, 0], f32::INFINITY, axes::Mistake::None))
    }),
    sound("tiles-faster-axis-first", "Takes the faster axis first.", || {
        axes::check(
            |[x, y]| if x.abs() > y.abs() { [0, 1] } else { [1, 0] },
            f32::INFINITY,
            axes::Mistake::None,
        )
    }),
    sound(
        "tiles-substeps",
        "Cuts a move into equal parts of at most 3, and looks only at the end of each.",
        || under([Rule::MaxMove(48.0)], axes::check(|_| [0, 1], 3.0, axes::Mistake::OnlyLastLine)),
    ),
    sound("tiles-cancel", "In integers: makes the move on an axis only if its end is free.", || {
        tiles(|map: &TileMap, body: Xywh<i32>, by: [i32; 2]| {
            let fits = |x: i32, y: i32| is_free(map, [x, y].map(f64::from), [body.w, body.h].map(f64::from));
            let x = if fits(body.x + by[0], body.y) { body.x + by[0] } else { body.x };
            let is_stopped = !fits(x, body.y + by[1]);
            ([x, if is_stopped { body.y } else { body.y + by[1] }], is_stopped && by[1] > 0)
        })
    }),
    sound(
        "tiles-whole-move-first",
        "Tries the whole move, then x alone, then y alone, in a slow game.",
        || under(slow_game(), by_trial(whole_then_each_axis)),
    ),
    sound("tiles-all-or-nothing", "Drops a blocked move whole, in a slow game.", || {
        under(
            slow_game(),
            by_trial(|is_free, [x, y], by| {
                Some([x + by[0], y + by[1]]).filter(|&at| is_free(at)).unwrap_or([x, y])
            }),
        )
    }),
    sound("tiles-halving", "Halves a blocked move a few times, and takes each part that fits.", || {
        by_trial(|is_free, mut at, by| {
            for axis in [1, 0] {
                for share in [1.0, 0.5, 0.25, 0.125] {
                    let mut next = at;
                    next[axis] += share * by[axis];
                    at = if is_free(next) { next } else { at };
                    if at == next && share == 1.0 {
                        break;
                    }
                }
            }
            at
        })
    }),
    sound(
        "tiles-pixel-steps",
        "Goes pixel by pixel, carries the fractions, and feels for the ground.",
        || pixels::with(pixels::Mistake::None),
    ),
    sound("tiles-truncated-steps", "The same, but rounds each step towards zero.", || {
        pixels::with(pixels::Mistake::RoundsTowardsZero)
    }),
    sound("tiles-rounded-floats", "Keeps a position in floats, and shows it in whole pixels.", || {
        let new = |map: &TileMap, body: Xywh<f64>| (map.clone(), [body.x, body.y], [body.w, body.h]);
        under(
            [Rule::Snap(1.0)],
            tiles_with(new, |(map, at, size), by| {
                *at = push_back(map, *at, *size, by, 1e-9, 0.0);
                at.map(f64::floor)
            }),
        )
    }),
    sound("tiles-epsilon", "Moves, then backs out of each tile that it is in by more than 0.001.", || {
        tiles(|map: &TileMap, body: Corners<f64>, by| {
            push_back(map, [body.x0, body.y0], [body.x1 - body.x0, body.y1 - body.y0], by, 0.001, 0.0)
        })
    }),
    sound("tiles-declared-skin", "Counts touching as a hit, stays 0.01 away, and declares a margin.", || {
        under([Rule::Margin(0.02)], with_skin())
    }),
    sound("tiles-in-metres", "Has tiles of 1 and a body of 0.6 by 1.8, whose sums round.", || {
        let check = tiles(|map: &TileMap, body: Xywh<f32>, by: [f32; 2]| {
            let [at, size, by] = [[body.x, body.y], [body.w, body.h], by].map(|pair| pair.map(f64::from));
            push_back(map, at, size, by, 1e-4, 0.0).map(|part| part as f32)
        });
        under([Rule::Tile(1.0), Rule::Bodies(vec![[0.6, 1.8]]), Rule::MaxMove(0.5)], check)
    }),
    sound(
        "tiles-small-bodies",
        "Tests only its corners, and declares bodies for which that is enough.",
        || {
            under(
                [Rule::Tile(32.0), Rule::Bodies(vec![[24.0, 32.0], [6.0, 6.0]])],
                axes::with(axes::Mistake::CornersOnly),
            )
        },
    ),
    sound("tiles-swept-slide", "Sweeps against every tile, and slides along the first.", || {
        swept::check(true, swept::Mistake::None)
    }),
    sound("tiles-swept-stop", "Sweeps, and stops at the first tile, with long moves.", || {
        under([Rule::MaxMove(64.0)], swept::check(false, swept::Mistake::None))
    }),
    sound(
        "tiles-distance-ahead",
        "In integers: measures the room ahead in each row or column, and takes the least.",
        || {
            tiles(|map: &TileMap, body: Xywh<i64>, by: [i64; 2]| {
                let (tile, mut at, size) = (map.tile() as i64, [body.x, body.y], [body.w, body.h]);
                for axis in [0, 1].into_iter().filter(|&axis| by[axis] != 0) {
                    let (sign, front) =
                        (by[axis].signum(), if by[axis] > 0 { at[axis] + size[axis] - 1 } else { at[axis] });
                    let room = span(map, at[1 - axis] as f64, size[1 - axis] as f64).filter_map(|lane| {
                        let is_solid = |line: &i64| {
                            if axis == 0 { map.is_solid(*line, lane) } else { map.is_solid(lane, *line) }
                        };
                        let line = (1..4).map(|ahead| front / tile + sign * ahead).find(is_solid)?;
                        Some(if sign > 0 { line * tile - 1 - front } else { front - (line + 1) * tile })
                    });
                    at[axis] += sign * room.fold(by[axis].abs(), i64::min);
                }
                at
            })
        },
    ),
    sound("tiles-slopes-by-feet", "Stands on slopes with the middle of its feet.", || {
        slopes::with(slopes::Mistake::None)
    }),
    sound(
        "tiles-slopes-by-pixels",
        "Climbs slopes pixel by pixel with its whole box.",
        slopes::pixel_climber,
    ),
];
