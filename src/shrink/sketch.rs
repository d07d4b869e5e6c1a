//! The geometry of any case in floats, while it is being simplified.

use crate::exact::{AXES, Num};
use crate::model::Case;
use crate::setup::Setup;
use crate::shape::plane::Point;
use crate::shape::{Bounds, Draft, Kind, Rect, Shape};

#[derive(Clone, PartialEq)]
pub(super) struct Sketch {
    /// Rectangles, then points as circles of no radius, then other shapes part by part. So a comes before b.
    pub shapes: Vec<Draft>,
    /// For each rectangle, a number that it shares with those that must keep its size.
    pub groups: Vec<usize>,
    pub moves: Vec<Point>,
}

fn draft_of(rect: &Rect) -> Draft {
    let Bounds { low, high } = rect.written_bounds();
    Draft::new(Kind::Rect, [low, high], &[])
}

impl Sketch {
    pub fn of<C: Case>(case: &C) -> Self {
        let mut copy = case.clone();
        let parts = copy.parts();
        let rects = parts.rects.iter().map(|(_, rect)| draft_of(rect));
        let points =
            parts.points.iter().map(|point| Draft::new(Kind::Circle, [point.map(Num::approx)], &[0.0]));
        // The other bodies of a world must keep their sizes, and have edits of their own.
        let others = parts.shapes.iter().filter(|_| parts.rects.is_empty() && parts.shapes.len() <= 2);
        Self {
            shapes: rects
                .chain(points)
                .chain(others.flat_map(|shape| shape.members()).map(Draft::of))
                .collect(),
            groups: parts.rects.iter().map(|(group, _)| *group).collect(),
            moves: parts.moves.iter().map(|by| by.map(Num::approx)).collect(),
        }
    }

    pub fn written_into<C: Case>(mut self, setup: &Setup, case: &C) -> Option<C> {
        let mut sizes = std::collections::BTreeMap::new();
        for (group, draft) in self.groups.iter().zip(&mut self.shapes) {
            let own = corners(draft);
            let size = *sizes.entry(group).or_insert(own.size());
            draft.points[1] = if size == own.size() { own.high } else { Bounds::new(own.low, size).high };
        }
        // Adding zero turns a negative zero into a plain one.
        self.scale(&AXES, |value| value + 0.0);
        let points = self.shapes.iter().flat_map(|shape| &shape.points);
        if !points.chain(&self.moves).flatten().all(|value| value.abs() < 1e307) {
            return None;
        }
        let mut changed = case.clone();
        let (parts, mut drafts) = (changed.parts(), self.shapes.iter());
        parts
            .rects
            .into_iter()
            .zip(&mut drafts)
            .for_each(|((_, rect), draft)| write_rect(setup, rect, draft));
        parts
            .points
            .into_iter()
            .zip(&mut drafts)
            .for_each(|(point, draft)| *point = setup.vector(draft.points[0]));
        for (shape, draft) in parts.shapes.into_iter().flat_map(Shape::members_mut).zip(drafts) {
            match shape {
                Shape::Rect(rect) => write_rect(setup, rect, draft),
                _ => *shape = setup.shape(draft),
            }
        }
        parts.moves.into_iter().zip(&self.moves).for_each(|(by, value)| *by = setup.vector(*value));
        Some(changed)
    }

    /// The box around every position that is written.
    pub fn bounds(&self) -> Bounds {
        let points = self.shapes.iter().flat_map(|shape| &shape.points);
        points.map(|&at| Bounds { low: at, high: at }).reduce(|all, one| all.union(&one)).unwrap_or_default()
    }

    /// Maps every position on an axis, and leaves the moves.
    pub fn place(&mut self, axis: usize, map: impl Fn(f64) -> f64) {
        self.shapes.iter_mut().flat_map(|shape| &mut shape.points).for_each(|at| at[axis] = map(at[axis]));
    }

    /// Maps every position and every move on these axes alike and, if they are both, every length.
    pub fn scale(&mut self, axes: &[usize], map: impl Fn(f64) -> f64) {
        for &axis in axes {
            self.moves.iter_mut().for_each(|by| by[axis] = map(by[axis]));
            self.place(axis, &map);
        }
        let lengths = self.shapes.iter_mut().flat_map(|shape| &mut shape.lengths).filter(|_| axes == AXES);
        lengths.for_each(|length| *length = map(*length));
    }

    /// Shifts a shape on an axis, so that it starts here.
    pub fn put(&mut self, index: usize, axis: usize, start: f64) {
        let points = &mut self.shapes[index].points;
        let first = points[0][axis];
        points.iter_mut().for_each(|at| at[axis] = start + (at[axis] - first));
    }
}

/// A rectangle's corners, the wrong way round if its size is negative.
pub(super) fn corners(rect: &Draft) -> Bounds {
    Bounds { low: rect.points[0], high: rect.points[1] }
}

/// An untouched axis keeps its fields, which its rounded or clamped edges might not give back.
fn write_rect(setup: &Setup, rect: &mut Rect, draft: &Draft) {
    let (old, new) = (rect.written_bounds(), corners(draft));
    let written = setup.rect(&new);
    for axis in AXES {
        let is_touched = (new.low[axis], new.high[axis]) != (old.low[axis], old.high[axis]);
        let fields = [axis, axis + 2];
        if is_touched || fields.iter().any(|&at| rect.fields[at].approx().to_bits() == (-0.0_f64).to_bits()) {
            fields.into_iter().for_each(|at| rect.fields[at] = written.fields[at]);
        }
    }
}
