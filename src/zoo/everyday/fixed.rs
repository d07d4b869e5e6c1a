//! Fixed point with 16 bits of fraction. It is kept in 64 bits, since 32 hold no more than 32,767 pixels.

use crate::shapes::{self, Circle};
use crate::zoo::shapes::{Rect, span};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Impact, TileMap, Xywh, overlap, sweep, tiles};

const ONE: i64 = 1 << 16;

fn fixed(value: f64) -> i64 {
    (value * ONE as f64).round() as i64
}

fn float(value: i64) -> f64 {
    value as f64 / ONE as f64
}

fn boxes(stored: fn(i64) -> i64) -> Check<'static> {
    overlap(move |a: Rect, b: Rect| {
        [0, 1].into_iter().all(|axis| {
            let [[a0, a1], [b0, b1]] = [a, b].map(|rect| span(rect, axis).map(fixed).map(stored));
            a0 < b1 && b0 < a1
        })
    })
}

fn balls(square: fn(i64) -> i128) -> Check<'static> {
    shapes::overlap(move |a: Circle<f64>, b: Circle<f64>| {
        let (x, y) = (fixed(a.cx) - fixed(b.cx), fixed(a.cy) - fixed(b.cy));
        square(x) + square(y) < square(fixed(a.r) + fixed(b.r))
    })
}

/// A distance, and the positive speed at which it is covered.
type Time = [i64; 2];

fn quotient([distance, speed]: Time) -> i64 {
    distance * ONE / speed
}

fn cross_multiplied(a: Time, b: Time) -> bool {
    i128::from(a[0]) * i128::from(b[1]) < i128::from(b[0]) * i128::from(a[1])
}

fn cast(is_before: fn(Time, Time) -> bool) -> Check<'static> {
    sweep(move |a: Rect, by: [f64; 2], b: Rect| {
        let (mut enter, mut exit) = ([0, 1], [1, 1]);
        for (axis, by) in by.map(fixed).into_iter().enumerate() {
            let [[a0, a1], [b0, b1]] = [a, b].map(|rect| span(rect, axis).map(fixed));
            let [near, far] = if by > 0 { [b0 - a1, b1 - a0] } else { [a0 - b1, a1 - b0] };
            if by != 0 {
                let [near, far] = [near, far].map(|distance| [distance, by.abs()]);
                enter = if is_before(enter, near) { near } else { enter };
                exit = if is_before(far, exit) { far } else { exit };
            } else if near >= 0 || far <= 0 {
                return None;
            }
        }
        is_before(enter, exit).then(|| Impact::at(float(quotient(enter))))
    })
}

/// `last` is how far before its far edge a body's last point is.
fn mover(last: i64) -> Check<'static> {
    tiles(move |map: &TileMap, body: Xywh<f64>, by: [f64; 2]| {
        let (tile, size) = (fixed(map.tile()), [body.w, body.h].map(fixed));
        let mut at = [body.x, body.y].map(fixed);
        for (axis, by) in by.map(fixed).into_iter().enumerate() {
            at[axis] += by;
            let cells = [0, 1].map(|on| at[on] / tile..=(at[on] + size[on] - last) / tile);
            if cells[0].clone().any(|column| cells[1].clone().any(|row| map.is_solid(column, row))) {
                let (first, last) = (cells[axis].start(), cells[axis].end());
                at[axis] = if by > 0 { last * tile - size[axis] } else { (first + 1) * tile };
            }
        }
        at.map(float)
    })
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("overlap-fixed-point", "Rounds each edge to a 65,536th.", || boxes(|edge| edge)),
    faulty(
        "overlap-fixed-point-32-bits",
        "overlap-missed",
        "Keeps the edges in 32 bits, which wrap at 32,768 pixels.",
        || boxes(|edge| (edge as i32).into()),
    ),
    sound("overlap.circle-circle-fixed-point", "Compares squares in full width.", || {
        balls(|value| i128::from(value).pow(2))
    }),
    faulty(
        "overlap.circle-circle-fixed-point-shifts-first",
        "imprecise",
        "Drops 8 bits of each factor, so that the product fits.",
        || balls(|value| i128::from(value >> 8).pow(2)),
    ),
    sound(
        "sweep-fixed-point",
        "Compares times by cross products, and rounds only the answer to 16 bits.",
        || cast(cross_multiplied),
    ),
    faulty(
        "sweep-fixed-point-rounded-times",
        "tunnelling",
        "Compares times of 16 bits, so a fast box enters and leaves a thin wall at once.",
        || cast(|a, b| quotient(a) < quotient(b)),
    ),
    sound("tiles-fixed-point", "Moves axis by axis in 65,536ths of a pixel.", || mover(1)),
    faulty(
        "tiles-fixed-point-less-one-pixel",
        "ends-in-solid",
        "Takes a whole pixel off its far edges, and not the least fraction.",
        || mover(ONE),
    ),
];
