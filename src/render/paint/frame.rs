//! Which part of the plane a figure shows, and where each coordinate falls in it, whatever the magnitudes.

use crate::exact::AXES;
use crate::picture::{Outline, finite};
use crate::shape::Bounds;
use crate::shape::plane::Point;

/// The rows between two edges of boxes that leave room for a letter.
const ROOMY: f64 = 2.0;
/// What lies further out of sight than this many rows is brought nearer.
const FARTHEST: f64 = 1e12;
/// Less than this many rows is rounding.
const NOISE: f64 = 1e-9;

pub(super) struct Frame {
    /// The length that one row stands for.
    pub row: f64,
    /// On each axis, the edges in order, each with its place. There is at least one.
    edges: [Vec<(f64, f64)>; 2],
    pub is_to_scale: bool,
}

impl Frame {
    pub fn to_scale(world: &Bounds, row: f64) -> Self {
        Self::spaced(&edges(&[*world]), row, [0.0; 2])
    }

    /// The largest picture of all the shapes that fits in `room`.
    pub fn fitting(shapes: &[Bounds], room: Point) -> Self {
        let world = shapes.iter().fold(shapes[0], |all, next| all.union(next));
        let [x, y] = AXES.map(|axis| steps(finite(world.low[axis]), finite(world.high[axis]), room[axis]));
        let row = x.max(y).next_up();
        // With a whole number of rows to a unit, whole numbers fall on letters.
        let whole = (1.0 / row + NOISE).floor();
        Self::to_scale(&world, if (1.0..=room[1]).contains(&whole) { 1.0 / whole } else { row })
    }

    /// A picture of boxes in which all edges can be told apart: if two are closer than `least` rows, the scale is given up.
    pub fn of_boxes(boxes: &[Bounds], room: Point, least: f64) -> Self {
        let (edges, fitting) = (edges(boxes), Self::fitting(boxes, room));
        let gaps = edges.iter().flat_map(|edges| edges.windows(2).map(|pair| pair[1] - pair[0]));
        let closest = gaps.fold(f64::MAX, f64::min);
        if closest / fitting.row > least - NOISE {
            return Self::spaced(&edges, fitting.row.max(closest / ROOMY), [0.0; 2]);
        }
        let spacing = AXES.map(|axis| (room[axis] / (edges[axis].len() - 1) as f64).floor().min(ROOMY));
        if spacing.contains(&0.0) {
            return fitting;
        }
        // The wide gaps shrink until there is room to widen the narrow ones.
        let mut frame = Self::spaced(&edges, 2.0 * fitting.row, spacing);
        while AXES.iter().any(|&axis| frame.size()[axis] > room[axis]) {
            frame = Self::spaced(&edges, (1.25 * frame.row).next_up(), spacing);
        }
        frame
    }

    fn spaced(edges: &[Vec<f64>; 2], row: f64, spacing: Point) -> Self {
        let edges = AXES.map(|axis| {
            let mut placed = vec![(edges[axis][0], 0.0)];
            for (index, &edge) in edges[axis][1..].iter().enumerate() {
                let (before, place) = placed[index];
                placed.push((edge, place + steps(before, edge, row).max(spacing[axis])));
            }
            placed
        });
        Self { row, edges, is_to_scale: spacing == [0.0; 2] }
    }

    pub fn size(&self) -> Point {
        self.edges.each_ref().map(|edges| edges[edges.len() - 1].1)
    }

    pub fn place(&self, axis: usize, at: f64) -> f64 {
        let edges = &self.edges[axis];
        let (edge, place) = edges[edges.partition_point(|(edge, _)| *edge <= at).saturating_sub(1)];
        (place + steps(edge, finite(at), self.row)).clamp(-FARTHEST, FARTHEST)
    }

    pub fn outline(&self, outline: &Outline) -> Outline {
        let points = outline.points.iter().map(|point| AXES.map(|axis| self.place(axis, point[axis])));
        Outline::new(points, (finite(outline.radius) / self.row).min(FARTHEST))
    }
}

/// How many steps lead from one coordinate to another, even if their difference overflows.
fn steps(from: f64, to: f64, step: f64) -> f64 {
    if (to - from).is_finite() { (to - from) / step } else { to / step - from / step }
}

fn edges(boxes: &[Bounds]) -> [Vec<f64>; 2] {
    AXES.map(|axis| {
        let mut edges: Vec<f64> =
            boxes.iter().flat_map(|it| [it.low[axis], it.high[axis]]).map(finite).collect();
        edges.sort_by(f64::total_cmp);
        edges.dedup();
        edges
    })
}
