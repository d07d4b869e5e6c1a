//! The changes that suit boxes: only the order of their edges matters, on each axis by itself.

use super::coordinates::Change;
use super::sketch::{Sketch, corners};
use crate::exact::AXES;

impl Sketch {
    /// The distinct positions on an axis, in order. Where the first box's move ends is one of them.
    fn positions(&self, axis: usize) -> Vec<f64> {
        let written = self.shapes.iter().flat_map(|shape| &shape.points).map(|at| at[axis]);
        let end = self
            .moves
            .iter()
            .zip(&self.shapes)
            .take(self.groups.len().min(1))
            .map(|(by, first)| first.points[0][axis] + by[axis]);
        let mut all: Vec<f64> = written.chain(end).map(|at| at + 0.0).collect();
        all.sort_by(f64::total_cmp);
        all.dedup();
        all
    }

    /// Maps every position on an axis, and each move of a box by where it ends.
    fn remap(&mut self, axis: usize, map: impl Fn(f64) -> f64) {
        for (by, rect) in self.moves.iter_mut().zip(&self.shapes[..self.groups.len()]) {
            by[axis] = map(rect.points[0][axis] + by[axis]) - map(rect.points[0][axis]);
        }
        self.place(axis, map);
    }

    fn rects(&mut self) -> impl Iterator<Item = (usize, &mut Vec<[f64; 2]>)> {
        self.groups.iter().copied().zip(self.shapes.iter_mut().map(|rect| &mut rect.points))
    }

    fn mirror(&mut self, axis: usize) {
        let all = self.positions(axis);
        let sum = all.first().zip(all.last()).map_or(0.0, |(lowest, highest)| lowest + highest);
        self.moves.iter_mut().for_each(|by| by[axis] = -by[axis]);
        self.place(axis, |at| sum - at);
        self.rects().for_each(|(_, ends)| (ends[0][axis], ends[1][axis]) = (ends[1][axis], ends[0][axis]));
    }

    /// Gives a box and those of its group another size, holding the low (0) or the high (1) edge still.
    fn resize(&mut self, index: usize, axis: usize, held: usize, size: impl Fn(f64) -> f64) {
        let (group, size) = (self.groups[index], size(corners(&self.shapes[index]).size()[axis]));
        for (_, ends) in self.rects().filter(|(other, _)| *other == group) {
            ends[1 - held][axis] = ends[held][axis] + [size, -size][held];
        }
    }
}

/// Everything in one place, or in the same order a step or two apart.
pub(super) fn in_order(axes: &'static [usize], step: f64, centre: f64) -> Vec<Change> {
    let mut all: Vec<Change> = Vec::new();
    for size in [step, 2.0 * step] {
        all.push(Box::new(move |sketch| {
            sketch.scale(axes, |_| 0.0);
            for &axis in axes {
                sketch.place(axis, |_| centre);
                sketch.rects().for_each(|(_, ends)| ends[1][axis] += size);
            }
        }));
        all.push(Box::new(move |sketch| {
            for &axis in axes {
                let order = sketch.positions(axis);
                sketch.remap(axis, |at| centre + size * order.partition_point(|&other| other < at) as f64);
            }
        }));
    }
    all
}

/// Mirrored on either axis or both, and with the axes swapped.
pub(super) fn turned() -> Vec<Change> {
    let mirrored = |axes: &'static [usize]| -> Change {
        Box::new(move |sketch| axes.iter().for_each(|&axis| sketch.mirror(axis)))
    };
    let swapped: Change = Box::new(|sketch| {
        let points = sketch.shapes.iter_mut().flat_map(|shape| &mut shape.points);
        points.chain(&mut sketch.moves).for_each(|vector| vector.swap(0, 1));
    });
    vec![mirrored(&AXES), mirrored(&[1]), mirrored(&[0]), swapped]
}

pub(super) fn gaps_and_sizes(
    sketch: &Sketch,
    axis: usize,
    smaller: impl Fn(f64) -> f64 + Copy + 'static,
) -> Vec<Change> {
    let mut all: Vec<Change> = Vec::new();
    for index in 1..sketch.positions(axis).len() {
        all.push(Box::new(move |sketch| {
            if let Some(&[below, above]) = sketch.positions(axis).get(index - 1..=index) {
                let to = below + smaller(above - below);
                sketch.remap(axis, |at| if at >= above { at - above + to } else { at });
            }
        }));
    }
    for (index, held) in (0..sketch.groups.len()).flat_map(|index| [(index, 0), (index, 1)]) {
        all.push(Box::new(move |sketch| sketch.resize(index, axis, held, smaller)));
    }
    all
}

/// Each box level with one of the first, or next to it.
pub(super) fn side_by_side(sketch: &Sketch, axis: usize, step: f64) -> Vec<Change> {
    let mut all: Vec<Change> = Vec::new();
    for (index, other) in
        (0..sketch.groups.len()).flat_map(|index| (0..index.min(3)).map(move |other| (index, other)))
    {
        for [own, beside, gap] in
            [[0.0, 0.0, 0.0], [0.0, 1.0, step], [0.0, 1.0, 0.0], [0.0, 1.0, -step], [1.0, 0.0, -step]]
        {
            all.push(Box::new(move |sketch| {
                let [moved, anchor] = [index, other].map(|at| corners(&sketch.shapes[at]));
                sketch.put(
                    index,
                    axis,
                    anchor.low[axis] + beside * anchor.size()[axis] - own * moved.size()[axis] + gap,
                );
            }));
        }
    }
    all
}
