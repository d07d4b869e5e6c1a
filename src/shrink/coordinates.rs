//! Makes the coordinates of any case smaller and rounder.
//!
//! One number at a time would stall on touching edges, so most edits move or scale everything together.

use crate::exact::{AXES, Num, power_of_two, power_of_two_at_most};
use crate::model::{Case, Edit, Parts, Setup};
use crate::shape::Bounds;

/// Edits of single boxes are tried on cases with at most this many.
const FEW_BOXES: usize = 24;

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
    let mut edits = case.edits(setup);
    let mut copy = case.clone();
    if matches!(copy.parts(), Parts { rects, shapes, .. } if rects.is_empty() && (1..=2).contains(&shapes.len()))
    {
        edits.extend(super::convex::edits(setup, case));
        return edits;
    }
    let shared = std::rc::Rc::new(setup.clone());
    for change in changes(&Sketch::of(case), setup.lattice.step, setup.lattice.centre) {
        let setup = shared.clone();
        edits.push(Box::new(move |case| {
            let before = Sketch::of(case);
            let mut after = before.clone();
            change(&mut after);
            after.written_into(&setup, case, &before)
        }));
    }
    edits
}

/// The coordinates of a case, as floats.
#[derive(Clone, PartialEq)]
struct Sketch {
    /// Each with the number that it shares with boxes of the same size.
    boxes: Vec<(usize, Bounds)>,
    moves: Vec<[f64; 2]>,
    points: Vec<[f64; 2]>,
}

impl Sketch {
    fn of<C: Case>(case: &C) -> Self {
        let mut copy = case.clone();
        let parts = copy.parts();
        let floats =
            |vectors: Vec<&mut [Num; 2]>| vectors.iter().map(|vector| vector.map(Num::approx)).collect();
        let boxes = parts.rects.iter().map(|(group, rect)| (*group, rect.written_bounds())).collect();
        Self { boxes, moves: floats(parts.moves), points: floats(parts.points) }
    }

    fn written_into<C: Case>(mut self, setup: &Setup, case: &C, before: &Self) -> Option<C> {
        // Adding zero turns a negative zero into a plain one.
        let plain = |[x, y]: [f64; 2]| [x + 0.0, y + 0.0];
        let mut sizes = std::collections::BTreeMap::new();
        for (group, bounds) in &mut self.boxes {
            let size = *sizes.entry(*group).or_insert(bounds.size());
            let high = if size == bounds.size() { bounds.high } else { Bounds::new(bounds.low, size).high };
            *bounds = Bounds { low: plain(bounds.low), high: plain(high) };
        }
        let corners = self.boxes.iter().flat_map(|(_, bounds)| [bounds.low, bounds.high]);
        if !corners
            .chain(self.moves.iter().chain(&self.points).copied())
            .flatten()
            .all(|value| value.abs() < 1e307)
        {
            return None;
        }
        let mut changed = case.clone();
        let parts = changed.parts();
        for (((_, rect), (_, bounds)), (_, old)) in
            parts.rects.into_iter().zip(&self.boxes).zip(&before.boxes)
        {
            let written = setup.rect(bounds);
            for axis in AXES {
                // An untouched axis keeps its fields, which its rounded or clamped edges might not give back.
                let touched = (bounds.low[axis], bounds.high[axis]) != (old.low[axis], old.high[axis]);
                let fields = [axis, axis + 2];
                let is_negative_zero =
                    |&at: &usize| rect.fields[at].approx().to_bits() == (-0.0_f64).to_bits();
                if touched || fields.iter().any(is_negative_zero) {
                    fields.into_iter().for_each(|at| rect.fields[at] = written.fields[at]);
                }
            }
        }
        for (vector, value) in
            parts.moves.into_iter().chain(parts.points).zip(self.moves.iter().chain(&self.points))
        {
            *vector = setup.vector(plain(*value));
        }
        Some(changed)
    }

    /// The distinct positions on an axis, in order. Where the first box's move ends is one of them.
    fn positions(&self, axis: usize) -> Vec<f64> {
        let edges = self.boxes.iter().flat_map(|(_, bounds)| [bounds.low[axis], bounds.high[axis]]);
        let end =
            self.moves.iter().zip(&self.boxes).take(1).map(|(by, (_, bounds))| bounds.low[axis] + by[axis]);
        let mut all: Vec<f64> =
            edges.chain(end).chain(self.points.iter().map(|at| at[axis])).map(|at| at + 0.0).collect();
        all.sort_by(f64::total_cmp);
        all.dedup();
        all
    }

    /// Maps every position on an axis, and each move by where it ends.
    fn remap(&mut self, axis: usize, map: impl Fn(f64) -> f64) {
        for (by, (_, bounds)) in self.moves.iter_mut().zip(&self.boxes) {
            by[axis] = map(bounds.low[axis] + by[axis]) - map(bounds.low[axis]);
        }
        self.place(axis, map);
    }

    /// Maps every position on an axis, and leaves the moves.
    fn place(&mut self, axis: usize, map: impl Fn(f64) -> f64) {
        for (_, bounds) in &mut self.boxes {
            (bounds.low[axis], bounds.high[axis]) = (map(bounds.low[axis]), map(bounds.high[axis]));
        }
        self.points.iter_mut().for_each(|at| at[axis] = map(at[axis]));
    }

    /// Maps every position and every move on an axis alike.
    fn scale(&mut self, axis: usize, map: impl Fn(f64) -> f64) {
        self.moves.iter_mut().for_each(|by| by[axis] = map(by[axis]));
        self.place(axis, map);
    }

    fn mirror(&mut self, axis: usize) {
        let all = self.positions(axis);
        let sum = all.first().zip(all.last()).map_or(0.0, |(lowest, highest)| lowest + highest);
        self.moves.iter_mut().for_each(|by| by[axis] = -by[axis]);
        self.place(axis, |at| sum - at);
        self.boxes
            .iter_mut()
            .for_each(|(_, bounds)| std::mem::swap(&mut bounds.low[axis], &mut bounds.high[axis]));
    }

    /// Gives a box and those of its group another size, holding the low or the high edge still.
    fn resize(&mut self, index: usize, axis: usize, hold_low: bool, size: impl Fn(f64) -> f64) {
        let (group, size) = (self.boxes[index].0, size(self.boxes[index].1.size()[axis]));
        for (_, bounds) in self.boxes.iter_mut().filter(|(other, _)| *other == group) {
            if hold_low {
                bounds.high[axis] = bounds.low[axis] + size;
            } else {
                bounds.low[axis] = bounds.high[axis] - size;
            }
        }
    }

    fn shift_box(&mut self, index: usize, axis: usize, to: f64) {
        let bounds = &mut self.boxes[index].1;
        (bounds.low[axis], bounds.high[axis]) = (to, to + bounds.size()[axis]);
    }
}

type Change = Box<dyn Fn(&mut Sketch)>;
type ChangeOnAxis = Box<dyn Fn(&mut Sketch, usize)>;
type Smaller = fn(f64, f64) -> f64;

/// Ways to make a value smaller or rounder, given the lattice's step.
pub(super) const SMALLER: [Smaller; 11] = [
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
    let mut all = Vec::new();
    for axes in [&AXES[..], &[1], &[0]] {
        whole_scene(&mut all, axes, step, centre);
    }
    all.push(Box::new(|sketch| {
        let corners = sketch.boxes.iter_mut().flat_map(|(_, bounds)| [&mut bounds.low, &mut bounds.high]);
        corners.chain(&mut sketch.moves).chain(&mut sketch.points).for_each(|vector| vector.swap(0, 1));
    }));
    all.push(Box::new(|sketch| {
        if let [da, db] = &mut sketch.moves[..] {
            (*da, *db) = ([da[0] - db[0], da[1] - db[1]], [0.0; 2]);
        }
    }));
    for axis in AXES.into_iter().filter(|_| sketch.boxes.len() <= FEW_BOXES) {
        for smaller in SMALLER {
            single_parts(&mut all, sketch, axis, move |value| smaller(value, step));
        }
        for (index, other) in
            (0..sketch.boxes.len()).flat_map(|index| (0..index.min(3)).map(move |other| (index, other)))
        {
            for [own, beside, gap] in
                [[0.0, 0.0, 0.0], [0.0, 1.0, step], [0.0, 1.0, 0.0], [0.0, 1.0, -step], [1.0, 0.0, -step]]
            {
                all.push(Box::new(move |sketch| {
                    let (size, anchor) = (sketch.boxes[index].1.size()[axis], sketch.boxes[other].1);
                    sketch.shift_box(
                        index,
                        axis,
                        anchor.low[axis] + beside * anchor.size()[axis] - own * size + gap,
                    );
                }));
            }
        }
    }
    all
}

fn whole_scene(all: &mut Vec<Change>, axes: &'static [usize], step: f64, centre: f64) {
    let mut on_axes = |change: ChangeOnAxis| {
        all.push(Box::new(move |sketch| axes.iter().for_each(|&axis| change(sketch, axis))));
    };
    for size in [step, 2.0 * step] {
        on_axes(Box::new(move |sketch, axis| {
            sketch.scale(axis, |_| 0.0);
            sketch.place(axis, |_| centre);
            sketch.boxes.iter_mut().for_each(|(_, bounds)| bounds.high[axis] += size);
        }));
        on_axes(Box::new(move |sketch, axis| {
            let order = sketch.positions(axis);
            sketch.remap(axis, |at| centre + size * order.partition_point(|&other| other < at) as f64);
        }));
    }
    for smaller in SMALLER {
        on_axes(Box::new(move |sketch, axis| {
            let lowest = sketch.positions(axis).first().copied().unwrap_or(0.0);
            let to = centre + smaller(lowest - centre, step);
            sketch.place(axis, |at| at - lowest + to);
        }));
    }
    for exponent in [-12, -6, -3, -1, 0, 1, 2, 4, 8, 16] {
        on_axes(Box::new(move |sketch, axis| {
            sketch.scale(axis, |value| (value * power_of_two(exponent)).round())
        }));
    }
    for places in [1, 2, 4, 8, 12, 16, 24, 32, 40] {
        let unit = power_of_two(-places);
        on_axes(Box::new(move |sketch, axis| sketch.scale(axis, |value| (value / unit).round() * unit)));
    }
    on_axes(Box::new(Sketch::mirror));
}

fn single_parts(
    all: &mut Vec<Change>,
    sketch: &Sketch,
    axis: usize,
    smaller: impl Fn(f64) -> f64 + Copy + 'static,
) {
    for index in 1..sketch.positions(axis).len() {
        all.push(Box::new(move |sketch| {
            if let Some(&[below, above]) = sketch.positions(axis).get(index - 1..=index) {
                let to = below + smaller(above - below);
                sketch.remap(axis, |at| if at >= above { at - above + to } else { at });
            }
        }));
    }
    for index in 0..sketch.boxes.len() {
        all.push(Box::new(move |sketch| {
            sketch.shift_box(index, axis, smaller(sketch.boxes[index].1.low[axis]))
        }));
        all.push(Box::new(move |sketch| sketch.resize(index, axis, true, smaller)));
        all.push(Box::new(move |sketch| sketch.resize(index, axis, false, smaller)));
    }
    for index in 0..sketch.moves.len() {
        all.push(Box::new(move |sketch| sketch.moves[index][axis] = smaller(sketch.moves[index][axis])));
    }
    for index in 0..sketch.points.len() {
        all.push(Box::new(move |sketch| sketch.points[index][axis] = smaller(sketch.points[index][axis])));
    }
}
