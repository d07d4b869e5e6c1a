//! The changes that suit other shapes than boxes: fewer vertices, and smaller about the place where they meet.

use super::coordinates::Change;
use super::sketch::Sketch;
use crate::exact::AXES;
use crate::oracle::convex::estimate::estimate;
use crate::shape::plane::{Point, add, dot, magnitude, scaled, sub};

impl Sketch {
    /// Scales the whole case so that it is about this many steps across, at the lattice's centre.
    fn fit(&mut self, steps: f64, step: f64, centre: f64) {
        let (bounds, lengths) = (self.bounds(), self.shapes.iter().flat_map(|shape| &shape.lengths));
        let size = lengths.fold(magnitude(bounds.size()), |size, length| size.max(*length));
        AXES.into_iter().for_each(|axis| self.place(axis, |at| at - bounds.low[axis]));
        self.scale(&AXES, |value| (value / size * steps).round() * step);
        AXES.into_iter().for_each(|axis| self.place(axis, |at| at + centre));
    }

    /// Shrinks a shape towards the place where it is nearest to the next, which keeps the gap between them.
    fn contract(&mut self, index: usize, share: f64) {
        let (own, other) =
            (self.shapes[index].outline(), self.shapes[(index + 1) % self.shapes.len()].outline());
        let outwards = estimate(&other, &own).normal;
        let by_depth = |a: &&Point, b: &&Point| dot(**a, outwards).total_cmp(&dot(**b, outwards));
        let (Some(&corner), Some(&facing)) =
            (own.points.iter().max_by(by_depth), other.points.iter().min_by(by_depth))
        else {
            return;
        };
        // Against a face, that place is opposite the other's corner.
        let is_face = own
            .points
            .iter()
            .filter(|&&it| dot(sub(corner, it), outwards) < 1e-9 * magnitude(sub(corner, it)))
            .count()
            > 0;
        let on_core =
            if is_face { add(facing, scaled(outwards, dot(sub(corner, facing), outwards))) } else { corner };
        self.scale_about(index, add(on_core, scaled(outwards, own.radius)), share);
    }

    fn scale_about(&mut self, index: usize, fixed: Point, share: f64) {
        let shape = &mut self.shapes[index];
        shape.map(|value| value * share);
        shape.shift(scaled(fixed, 1.0 - share));
    }
}

pub(super) fn fewer_and_smaller(sketch: &Sketch, step: f64, centre: f64) -> Vec<Change> {
    let mut all: Vec<Change> = Vec::new();
    for (index, shape) in sketch.shapes.iter().enumerate().filter(|(_, shape)| shape.points.len() > 3) {
        for vertex in 0..shape.points.len() {
            all.push(Box::new(move |sketch| _ = sketch.shapes[index].points.remove(vertex)));
        }
    }
    for steps in [2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 48, 64, 100, 256, 1000, 4096] {
        all.push(Box::new(move |sketch| sketch.fit(steps.into(), step, centre)));
    }
    all
}

/// Shorter moves and smaller shapes.
pub(super) fn closer(sketch: &Sketch, step: f64) -> Vec<Change> {
    let mut all = Vec::new();
    // Bold changes leave fractions, so each is tried with everything rounded, and then as it is.
    for unit in [step, 0.0] {
        let mut bold = Vec::new();
        moves(&mut bold, sketch);
        (0..sketch.shapes.len()).for_each(|index| whole_shape(&mut bold, sketch, index));
        all.extend(bold.into_iter().map(|change| -> Change {
            Box::new(move |sketch| {
                change(sketch);
                sketch.scale(&AXES, |value| if unit > 0.0 { (value / unit).round() * unit } else { value });
            })
        }));
    }
    all
}

fn moves(all: &mut Vec<Change>, sketch: &Sketch) {
    for share in [1.0 / 16.0, 0.5, 0.75, 0.9].into_iter().filter(|_| !sketch.moves.is_empty()) {
        all.push(Box::new(move |sketch| sketch.moves.iter_mut().for_each(|by| *by = scaled(*by, share))));
        // The same end, from a later start.
        all.push(Box::new(move |sketch| {
            for (shape, by) in sketch.shapes.iter_mut().zip(&mut sketch.moves) {
                shape.shift(scaled(*by, 1.0 - share));
                *by = scaled(*by, share);
            }
        }));
    }
}

fn whole_shape(all: &mut Vec<Change>, sketch: &Sketch, index: usize) {
    let count = sketch.shapes[index].points.len();
    for share in [1.0 / 16.0, 0.5, 0.75] {
        all.push(Box::new(move |sketch| sketch.contract(index, share)));
        all.push(Box::new(move |sketch| {
            let towards = sketch.shapes[(index + 1) % sketch.shapes.len()].centre();
            sketch.scale_about(index, towards, share);
        }));
        // An end or a vertex slides along either of its edges.
        for (vertex, next) in (0..count).flat_map(|at| [(at, (at + 1) % count), ((at + 1) % count, at)]) {
            all.push(Box::new(move |sketch| {
                let points = &mut sketch.shapes[index].points;
                points[vertex] = add(points[next], scaled(sub(points[vertex], points[next]), share));
            }));
        }
    }
}

/// Each vertex or end on an axis; and with the first axis, each length and angle.
pub(super) fn single_numbers(
    sketch: &Sketch,
    axis: usize,
    smaller: impl Fn(f64) -> f64 + Copy + 'static,
) -> Vec<Change> {
    let mut all: Vec<Change> = Vec::new();
    for (index, shape) in sketch.shapes.iter().enumerate() {
        for at in (0..shape.points.len()).filter(|_| shape.points.len() > 1) {
            all.push(Box::new(move |sketch| {
                let value = &mut sketch.shapes[index].points[at][axis];
                *value = smaller(*value);
            }));
        }
        for at in (0..shape.lengths.len()).filter(|_| axis == 0) {
            all.push(Box::new(move |sketch| {
                sketch.shapes[index].lengths[at] = smaller(sketch.shapes[index].lengths[at])
            }));
        }
        for parts in [1.0, 4.0, 64.0].into_iter().filter(|_| shape.angle != 0.0 && axis == 0) {
            all.push(Box::new(move |sketch| {
                let angle = &mut sketch.shapes[index].angle;
                *angle = smaller(angle.rem_euclid(std::f64::consts::PI) * parts) / parts;
            }));
        }
    }
    all
}
