//! A right answer to a walk, in the subject's numbers and by its conventions.

use super::judge::rounding;
use super::walk::{Stand, Walk};
use crate::contract::OnGround;
use crate::exact::{AXES, Num};
use crate::oracle::tiles::mover::Mover;
use crate::setup::Setup;

pub(super) fn stands(setup: &Setup, walk: &Walk) -> Vec<Stand> {
    let (terms, anchor) = (&setup.terms, walk.anchor());
    let grid = terms.snap.max(f64::from(setup.is_integer()));
    let mut mover = Mover {
        map: &walk.map,
        low: walk.start().low,
        size: walk.size(),
        rounding: rounding(setup, walk) / 8.0,
    };
    let mut remainder = [0.0; 2];
    let step = |by: &[Num; 2]| {
        let mut by = by.map(Num::approx);
        for axis in AXES.into_iter().filter(|_| terms.snap > 0.0) {
            let whole = ((by[axis] + remainder[axis]) / terms.snap).trunc() * terms.snap;
            (by[axis], remainder[axis]) = (whole, by[axis] + remainder[axis] - whole);
        }
        let before = mover.low;
        let stopped = mover.step(by, terms.response);
        if grid > 0.0 {
            // A move that ends off the grid is cut short, unless a corner or a slope is there.
            let cells = AXES.map(|axis| (mover.low[axis] - before[axis]) / grid);
            let rounded = |lean: f64| {
                AXES.map(|axis| before[axis] + (cells[axis] + lean.copysign(cells[axis])).trunc() * grid)
            };
            mover.low = rounded(1e-6);
            if mover.is_buried() {
                mover.low = rounded(1.0 - 1e-6);
            }
        }
        let at = AXES.map(|axis| setup.format.number.nearest(mover.low[axis] + anchor[axis]));
        mover.low = walk.body_at(&at).low;
        let on_ground = if terms.on_ground == OnGround::Support { mover.is_supported() } else { stopped };
        Stand { at, on_ground: Some(on_ground) }
    };
    walk.moves.iter().map(step).collect()
}
