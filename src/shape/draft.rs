//! A shape in floats that is being made or simplified, before it is rounded to a subject's numbers.

use super::plane::{Point, add, scaled};
use super::{Form, Kind, Outline, Rect, Shape};
use crate::exact::Num;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub kind: Kind,
    /// A rectangle's low and high corner, a centre, two ends, or the vertices.
    pub points: Vec<Point>,
    /// A radius, or an obb's half sizes.
    pub lengths: Vec<f64>,
    pub angle: f64,
}

impl Draft {
    pub fn new(kind: Kind, points: impl Into<Vec<Point>>, lengths: &[f64]) -> Self {
        Self { kind, points: points.into(), lengths: lengths.to_vec(), angle: 0.0 }
    }

    /// A compound is drafted part by part, and as a whole is its box.
    pub fn of(shape: &Shape) -> Self {
        let kind = shape.kind();
        match shape {
            Shape::Rect(_) | Shape::Compound(_) => {
                Self::new(Kind::Rect, [shape.bounds().low, shape.bounds().high], &[])
            }
            Shape::Obb { centre, half, angle } => Self {
                angle: angle.approx(),
                ..Self::new(kind, [centre.map(Num::approx)], &half.map(Num::approx))
            },
            Shape::Circle { radius, .. } | Shape::Capsule { radius, .. } => {
                Self::new(kind, &*shape.outline().points, &[radius.approx()])
            }
            Shape::Segment(_) | Shape::Polygon(_) | Shape::Point(_) => {
                Self::new(kind, &*shape.outline().points, &[])
            }
            Shape::Chain(all) => {
                Self::new(kind, Vec::from_iter(all.iter().map(|it| it.map(Num::approx))), &[])
            }
        }
    }

    /// The shape with each position and length written by `num`. A rectangle is in the form `corners`.
    pub fn written(&self, num: impl Fn(f64) -> Num, angle: Num) -> Shape {
        let (point, length) = (|at: usize| self.points[at].map(&num), |at: usize| num(self.lengths[at]));
        match self.kind {
            Kind::Rect | Kind::Tiles | Kind::Compound => {
                let [[x0, y0], [x1, y1]] = [point(0), point(1)];
                Shape::Rect(Rect { fields: [x0, y0, x1, y1], form: Form::Corners })
            }
            Kind::Circle => Shape::Circle { centre: point(0), radius: length(0) },
            Kind::Segment => Shape::Segment([point(0), point(1)]),
            Kind::Capsule => Shape::Capsule { ends: [point(0), point(1)], radius: length(0) },
            Kind::Obb => Shape::Obb { centre: point(0), half: [length(0), length(1)], angle },
            Kind::Polygon => Shape::Polygon((0..self.points.len()).map(point).collect()),
            Kind::Chain => Shape::Chain((0..self.points.len()).map(point).collect()),
            Kind::Point => Shape::Point(point(0)),
        }
    }

    pub fn outline(&self) -> Outline {
        self.written(Num::Float, Num::Float(self.angle)).outline()
    }

    /// The mean of its points.
    pub fn centre(&self) -> Point {
        scaled(self.points.iter().copied().fold([0.0; 2], add), 1.0 / self.points.len() as f64)
    }

    pub fn shift(&mut self, by: Point) {
        self.points.iter_mut().for_each(|point| *point = add(*point, by));
    }

    /// Maps every coordinate and every length alike.
    pub fn map(&mut self, map: impl Fn(f64) -> f64) {
        self.points.iter_mut().flatten().chain(&mut self.lengths).for_each(|value| *value = map(*value));
    }
}
