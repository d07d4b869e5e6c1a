//! Makes shapes simpler: fewer vertices, and small whole numbers.

use super::coordinates::SMALLER;
use crate::exact::{AXES, Num, power_of_two};
use crate::model::{Case, Edit, Setup};
use crate::oracle::convex::estimate::estimate;
use crate::shape::plane::{Point, add, dot, magnitude, scaled, sub};
use crate::shape::{Bounds, Draft, Kind};

/// Every way to simplify the shapes of a case, the boldest first.
pub(super) fn edits<C: Case>(setup: &Setup, case: &C) -> Vec<Edit<C>> {
    let shared = std::rc::Rc::new(setup.clone());
    let edit = |change: Change| -> Edit<C> {
        let setup = shared.clone();
        Box::new(move |case| {
            let mut sketch = Sketch::of(case);
            change(&mut sketch);
            sketch.written_into(&setup, case)
        })
    };
    changes(&Sketch::of(case), setup.lattice.step, setup.lattice.centre).into_iter().map(edit).collect()
}

/// The shapes of a case in floats. Its points come first, as circles of no radius, so a comes before b.
struct Sketch {
    shapes: Vec<Draft>,
    moves: Vec<Point>,
}

impl Sketch {
    fn of<C: Case>(case: &C) -> Self {
        let mut copy = case.clone();
        let parts = copy.parts();
        let points =
            parts.points.iter().map(|point| Draft::new(Kind::Circle, [point.map(Num::approx)], &[0.0]));
        let shapes = points.chain(parts.shapes.iter().map(|shape| Draft::of(shape))).collect();
        Self { shapes, moves: parts.moves.iter().map(|by| by.map(Num::approx)).collect() }
    }

    fn written_into<C: Case>(mut self, setup: &Setup, case: &C) -> Option<C> {
        // Adding zero turns a negative zero into a plain one.
        self.map(|value| value + 0.0);
        let mut changed = case.clone();
        let parts = changed.parts();
        let (points, shapes) = self.shapes.split_at(parts.points.len());
        parts
            .points
            .into_iter()
            .zip(points)
            .for_each(|(point, draft)| *point = setup.vector(draft.points[0]));
        parts.moves.into_iter().zip(&self.moves).for_each(|(by, value)| *by = setup.vector(*value));
        for (shape, draft) in parts.shapes.into_iter().zip(shapes) {
            // An untouched rectangle keeps its fields, which its rounded edges might not give back.
            if draft.kind != Kind::Rect || *draft != Draft::of(shape) {
                *shape = setup.shape(draft);
            }
        }
        Some(changed)
    }

    fn map(&mut self, map: impl Fn(f64) -> f64) {
        self.shapes.iter_mut().for_each(|shape| shape.map(&map));
        self.moves.iter_mut().flatten().for_each(|part| *part = map(*part));
    }

    fn shift(&mut self, by: Point) {
        self.shapes.iter_mut().for_each(|shape| shape.shift(by));
    }

    /// The box around every position that is written.
    fn bounds(&self) -> Bounds {
        let points = self.shapes.iter().flat_map(|shape| &shape.points);
        points.map(|&at| Bounds { low: at, high: at }).reduce(|all, one| all.union(&one)).unwrap_or_default()
    }

    /// Scales the whole case so that it is about this many steps across, at the lattice's centre.
    fn fit(&mut self, steps: f64, step: f64, centre: f64) {
        let (bounds, lengths) = (self.bounds(), self.shapes.iter().flat_map(|shape| &shape.lengths));
        let size = lengths.fold(magnitude(bounds.size()), |size, length| size.max(*length));
        self.shift(scaled(bounds.low, -1.0));
        self.map(|value| (value / size * steps).round() * step);
        self.shift([centre; 2]);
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

type Change = Box<dyn Fn(&mut Sketch)>;

fn changes(sketch: &Sketch, step: f64, centre: f64) -> Vec<Change> {
    let mut all: Vec<Change> = Vec::new();
    for (index, shape) in sketch.shapes.iter().enumerate().filter(|(_, shape)| shape.points.len() > 3) {
        for vertex in 0..shape.points.len() {
            all.push(Box::new(move |sketch| _ = sketch.shapes[index].points.remove(vertex)));
        }
    }
    whole_scene(&mut all, step, centre);
    // Bold changes leave fractions, so each is tried with everything rounded, and then as it is.
    for unit in [step, 0.0] {
        let mut bold = Vec::new();
        moves(&mut bold, sketch);
        (0..sketch.shapes.len()).for_each(|index| whole_shape(&mut bold, sketch, index));
        all.extend(bold.into_iter().map(|change| -> Change {
            Box::new(move |sketch| {
                change(sketch);
                sketch.map(|value| if unit > 0.0 { (value / unit).round() * unit } else { value });
            })
        }));
    }
    for smaller in SMALLER {
        single_numbers(&mut all, sketch, move |value| smaller(value, step));
    }
    all
}

fn whole_scene(all: &mut Vec<Change>, step: f64, centre: f64) {
    for steps in [2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 48, 64, 100, 256, 1000, 4096] {
        all.push(Box::new(move |sketch| sketch.fit(steps.into(), step, centre)));
    }
    for smaller in SMALLER {
        for axes in [[1.0, 1.0], [1.0, 0.0], [0.0, 1.0]] {
            all.push(Box::new(move |sketch| {
                let low = sketch.bounds().low;
                sketch.shift(
                    AXES.map(|axis| axes[axis] * (centre + smaller(low[axis] - centre, step) - low[axis])),
                );
            }));
        }
    }
    for exponent in [-6, -3, -1, 0, 1, 2, 4, 8, 16] {
        all.push(Box::new(move |sketch| sketch.map(|value| (value * power_of_two(exponent)).round())));
    }
    for places in [1, 2, 4, 8, 12, 16, 24, 32, 40] {
        let unit = power_of_two(-places);
        all.push(Box::new(move |sketch| sketch.map(|value| (value / unit).round() * unit)));
    }
}

fn moves(all: &mut Vec<Change>, sketch: &Sketch) {
    if sketch.moves.len() == 2 {
        all.push(Box::new(|sketch| sketch.moves = vec![sub(sketch.moves[0], sketch.moves[1]), [0.0; 2]]));
    }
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

fn single_numbers(all: &mut Vec<Change>, sketch: &Sketch, smaller: impl Fn(f64) -> f64 + Copy + 'static) {
    for (index, shape) in sketch.shapes.iter().enumerate() {
        for axis in AXES {
            all.push(Box::new(move |sketch| {
                let (shape, mut by) = (&mut sketch.shapes[index], [0.0; 2]);
                let lowest = shape.points.iter().map(|at| at[axis]).fold(f64::INFINITY, f64::min);
                by[axis] = smaller(lowest) - lowest;
                shape.shift(by);
            }));
            for at in (0..shape.points.len()).filter(|_| shape.points.len() > 1) {
                all.push(Box::new(move |sketch| {
                    let value = &mut sketch.shapes[index].points[at][axis];
                    *value = smaller(*value);
                }));
            }
        }
        for at in 0..shape.lengths.len() {
            all.push(Box::new(move |sketch| {
                sketch.shapes[index].lengths[at] = smaller(sketch.shapes[index].lengths[at])
            }));
        }
        for parts in [1.0, 4.0, 64.0].into_iter().filter(|_| shape.angle != 0.0) {
            all.push(Box::new(move |sketch| {
                let angle = &mut sketch.shapes[index].angle;
                *angle = smaller(angle.rem_euclid(std::f64::consts::PI) * parts) / parts;
            }));
        }
    }
    for (index, axis) in (0..sketch.moves.len()).flat_map(|index| AXES.map(|axis| (index, axis))) {
        all.push(Box::new(move |sketch| sketch.moves[index][axis] = smaller(sketch.moves[index][axis])));
    }
}
