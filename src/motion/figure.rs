//! A convex shape in floats, and the gap between two.

use std::sync::Arc;

use crate::exact::{AXES, greater, lesser};
use crate::oracle::convex::estimate::estimate;
use crate::shape::plane::{Point, add, scaled, shadow};
use crate::shape::{Bounds, Outline, Shape};

/// The four ways along the axes, by their numbers.
pub(crate) const WAYS: [Point; 4] = [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]];

/// The number of the way that is nearest to a direction. A slope counts as a floor.
pub(crate) fn way_of([x, y]: Point) -> usize {
    if x.abs() > 1.2 * y.abs() { usize::from(x > 0.0) } else { 2 + usize::from(y > 0.0) }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub bounds: Bounds,
    /// `None` if the shape is its bounds.
    pub outline: Option<Arc<Outline>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// The distance or, if negative, the depth. Two boxes are measured on the axis where it is greater.
    pub clearance: f64,
    /// The way out of the other shape.
    pub normal: Point,
    /// For how long two boxes face each other. It is negative if only their corners do.
    pub facing: f64,
}

impl From<Bounds> for Figure {
    fn from(bounds: Bounds) -> Self {
        Self { bounds, outline: None }
    }
}

impl From<Outline> for Figure {
    fn from(outline: Outline) -> Self {
        let bounds = outline.bounds();
        let is_box = outline.radius == 0.0 && bounds.size().contains(&0.0);
        Self { bounds, outline: (!is_box).then(|| Arc::new(outline)) }
    }
}

impl Figure {
    pub fn of(shape: &Shape) -> Self {
        shape.as_box().map_or_else(|| shape.outline().into(), |it| it.bounds.into())
    }

    pub fn centre(&self) -> Point {
        scaled(add(self.bounds.low, self.bounds.high), 0.5)
    }

    pub fn shorter_side(&self) -> f64 {
        let [width, height] = self.bounds.size();
        lesser(width, height)
    }

    pub fn longer_side(&self) -> f64 {
        let [width, height] = self.bounds.size();
        greater(width, height)
    }

    pub fn moved(&self, by: Point) -> Self {
        Self {
            bounds: self.bounds.moved(by),
            outline: self.outline.as_ref().map(|it| Arc::new(it.moved(by))),
        }
    }

    fn with_outline<T>(&self, work: impl FnOnce(&Outline) -> T) -> T {
        let Bounds { low, high } = self.bounds;
        match &self.outline {
            Some(outline) => work(outline),
            None => work(&Outline::new([low, [high[0], low[1]], high, [low[0], high[1]]], 0.0)),
        }
    }

    /// The least and the greatest product of its points with a direction of length 1.
    pub fn shadow(&self, direction: Point) -> [f64; 2] {
        self.with_outline(|it| {
            let [low, high] = shadow(&it.points, direction);
            [low - it.radius, high + it.radius]
        })
    }

    /// The side that faces a direction of length 1, as its shadow along `tangent`. Nothing if that is a corner or a curve.
    pub fn flat_side(&self, direction: Point, tangent: Point) -> Option<[f64; 2]> {
        self.with_outline(|it| {
            let top = shadow(&it.points, direction)[1] - 1e-6 * self.longer_side();
            let on_top = it.points.iter().filter(|point| shadow(&[**point], direction)[0] >= top);
            let spans = on_top.map(|point| shadow(&[*point], tangent));
            spans.reduce(|all, it| [all[0].min(it[0]), all[1].max(it[1])]).filter(|[low, high]| low < high)
        })
    }

    #[inline]
    pub fn gap(&self, other: &Self) -> Gap {
        if self.outline.is_some() || other.outline.is_some() {
            let it = self.with_outline(|own| other.with_outline(|other| estimate(own, other)));
            return Gap { clearance: it.clearance, normal: it.normal, facing: f64::INFINITY };
        }
        let [x, y] = AXES.map(|axis| {
            let below = other.bounds.low[axis] - self.bounds.high[axis];
            let above = self.bounds.low[axis] - other.bounds.high[axis];
            (greater(below, above), WAYS[2 * axis + usize::from(above > below)])
        });
        let (across, along) = if x.0 > y.0 { (x, y) } else { (y, x) };
        Gap { clearance: across.0, normal: across.1, facing: -along.0 }
    }
}

/// How a box has moved. An edge that stays while the box grows or shrinks means that it has not.
pub(super) fn travel(before: &Bounds, now: &Bounds) -> Point {
    AXES.map(|axis| {
        let (low, high) = (now.low[axis] - before.low[axis], now.high[axis] - before.high[axis]);
        greater(lesser(low, high), 0.0) + lesser(greater(low, high), 0.0)
    })
}

pub(super) fn point(at: Point) -> Figure {
    Bounds { low: at, high: at }.into()
}
