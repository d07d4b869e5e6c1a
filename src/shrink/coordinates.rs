//! Makes the coordinates of any case smaller and rounder.
//!
//! One number at a time would stall on touching edges, so most edits move or scale everything together.

use super::sketch::Sketch;
use super::{boxes, convex};
use crate::exact::{AXES, power_of_two, power_of_two_at_most};
use crate::model::{Case, Edit};
use crate::setup::Setup;
use crate::shape::plane::sub;

/// Edits of single shapes are tried on cases with at most this many.
const FEW_SHAPES: usize = 24;

pub(super) type Change = Box<dyn Fn(&mut Sketch)>;

/// How hard a case is to read. Shrinking must lower it strictly.
pub(crate) fn cost<C: Case>(case: &C) -> (f64, f64) {
    let mut copy = case.clone();
    let parts = copy.parts();
    let vectors = parts.moves.iter().chain(&parts.points).flat_map(|vector| vector.iter());
    let shapes = parts.shapes.iter().flat_map(|shape| shape.numbers());
    let numbers = parts.rects.iter().flat_map(|(_, rect)| &rect.fields).chain(vectors).chain(shapes);
    // Of two equal cases, the one that happens along x reads better.
    let weighted = numbers
        .enumerate()
        .map(|(index, number)| number_cost(number.approx()) * (1.0 + (index % 2) as f64 / 64.0));
    (case.clutter(), weighted.sum())
}

fn number_cost(value: f64) -> f64 {
    let size = value.abs();
    let last_bit = (size.to_bits() >> 52) as i32 - 1075 + (size.to_bits() | 1 << 52).trailing_zeros() as i32;
    let fraction = if size == 0.0 || last_bit >= 0 { 0.0 } else { 12.0 - f64::from(last_bit) / 2.0 };
    // Piecewise linear in place of a logarithm, whose last bit may differ between machines.
    let digits = ((size + 1.0).to_bits() - 1.0_f64.to_bits()) as f64 * f64::EPSILON;
    digits + fraction + if value.is_sign_negative() { 2.5 } else { 0.0 }
}

/// Every way to simplify a case, the boldest first.
pub(crate) fn edits<C: Case>(setup: &Setup, case: &C) -> Vec<Edit<C>> {
    let (mut edits, shared) = (case.edits(setup), std::rc::Rc::new(setup.clone()));
    for change in changes(&Sketch::of(case), setup.lattice.step, setup.lattice.centre) {
        let setup = shared.clone();
        edits.push(Box::new(move |case| {
            let mut sketch = Sketch::of(case);
            change(&mut sketch);
            sketch.written_into(&setup, case)
        }));
    }
    edits
}

/// Ways to make a value smaller or rounder, given the lattice's step.
const SMALLER: [fn(f64, f64) -> f64; 11] = [
    |_, _| 0.0,
    |value, step| step * value.signum(),
    |value, _| (value / 16.0).trunc(),
    |value, _| (value / 2.0).trunc(),
    |value, _| power_of_two_at_most(value.abs()) * value.signum(),
    |value, _| value.trunc(),
    |value, _| value.abs().ceil() * value.signum(),
    |value, _| (value * 0.75).trunc(),
    |value, _| (value * 0.97).trunc(),
    |value, step| value - step * value.signum(),
    |value, _| f64::from_bits(value.to_bits() >> 48 << 48),
];

fn changes(sketch: &Sketch, step: f64, centre: f64) -> Vec<Change> {
    // Boxes and points stay what they are whatever is done to one axis. Other shapes do not.
    let are_boxes = !sketch.groups.is_empty() || sketch.shapes.is_empty();
    let mut all = if are_boxes { Vec::new() } else { convex::fewer_and_smaller(sketch, step, centre) };
    for axes in [&AXES[..], &[1], &[0]] {
        all.extend(boxes::in_order(axes, step, centre).into_iter().filter(|_| are_boxes));
        whole_scene(&mut all, axes, step, centre, are_boxes || axes == AXES);
    }
    all.push(Box::new(|sketch| {
        if let [da, db] = &mut sketch.moves[..] {
            (*da, *db) = (sub(*da, *db), [0.0; 2]);
        }
    }));
    all.extend(if are_boxes { boxes::turned() } else { convex::closer(sketch, step) });
    for axis in AXES.into_iter().filter(|_| sketch.shapes.len() <= FEW_SHAPES) {
        for smaller in SMALLER {
            let smaller = move |value| smaller(value, step);
            all.extend(if are_boxes {
                boxes::gaps_and_sizes(sketch, axis, smaller)
            } else {
                convex::single_numbers(sketch, axis, smaller)
            });
            for index in 0..sketch.shapes.len() {
                all.push(Box::new(move |sketch| {
                    sketch.put(index, axis, smaller(sketch.shapes[index].points[0][axis]))
                }));
            }
            for index in 0..sketch.moves.len() {
                all.push(Box::new(move |sketch| {
                    sketch.moves[index][axis] = smaller(sketch.moves[index][axis])
                }));
            }
        }
        all.extend(boxes::side_by_side(sketch, axis, step));
    }
    all
}

fn whole_scene(all: &mut Vec<Change>, axes: &'static [usize], step: f64, centre: f64, may_scale: bool) {
    for smaller in SMALLER {
        all.push(Box::new(move |sketch| {
            let low = sketch.bounds().low;
            for &axis in axes {
                sketch.place(axis, |at| at - low[axis] + (centre + smaller(low[axis] - centre, step)));
            }
        }));
    }
    for exponent in [-12, -6, -3, -1, 0, 1, 2, 4, 8, 16].into_iter().filter(|_| may_scale) {
        all.push(Box::new(move |sketch| {
            sketch.scale(axes, |value| (value * power_of_two(exponent)).round())
        }));
    }
    for unit in
        [1, 2, 4, 8, 12, 16, 24, 32, 40].map(|places| power_of_two(-places)).into_iter().filter(|_| may_scale)
    {
        all.push(Box::new(move |sketch| sketch.scale(axes, |value| (value / unit).round() * unit)));
    }
}
