//! A shape in floats: for making cases, drawing them, and the filter in front of the oracle.

use std::ops::{Deref, DerefMut};

use super::Bounds;
use super::plane::{Point, add};

/// All that lies within `radius` of a point, a segment or a polygon.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outline {
    /// At least one, in order around the shape.
    pub points: Points,
    pub radius: f64,
}

impl Outline {
    pub fn new(points: impl IntoIterator<Item = Point>, radius: f64) -> Self {
        Self { points: points.into_iter().collect(), radius }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        let around = |&point: &Point| Bounds { low: point, high: point };
        let first = around(&self.points[0]);
        self.points[1..].iter().fold(first, |bounds, point| bounds.union(&around(point))).grown(self.radius)
    }

    pub fn moved(&self, by: Point) -> Self {
        Self { points: self.points.iter().map(|&point| add(point, by)).collect(), radius: self.radius }
    }

    /// Each edge as its two ends. A segment has one, and a point has one of no length.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = [Point; 2]> + Clone {
        let points = &*self.points;
        let closing = (points.len() != 2).then(|| [points[points.len() - 1], points[0]]);
        points.windows(2).map(|ends| [ends[0], ends[1]]).chain(closing)
    }
}

const FEW: usize = 8;

/// A list that needs no allocation while it is short.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Points {
    Few(usize, [Point; FEW]),
    Many(Vec<Point>),
}

impl Points {
    #[inline]
    pub fn one(point: Point) -> Self {
        let mut few = [[0.0; 2]; FEW];
        few[0] = point;
        Self::Few(1, few)
    }
}

impl FromIterator<Point> for Points {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let (mut points, mut few, mut count) = (points.into_iter(), [[0.0; 2]; FEW], 0);
        while let Some(point) = points.next() {
            if count == FEW {
                return Self::Many(few.into_iter().chain([point]).chain(points).collect());
            }
            few[count] = point;
            count += 1;
        }
        Self::Few(count, few)
    }
}

impl Deref for Points {
    type Target = [Point];

    #[inline]
    fn deref(&self) -> &[Point] {
        match self {
            Self::Few(count, few) => &few[..*count],
            Self::Many(many) => many,
        }
    }
}

impl DerefMut for Points {
    fn deref_mut(&mut self) -> &mut [Point] {
        match self {
            Self::Few(count, few) => &mut few[..*count],
            Self::Many(many) => many,
        }
    }
}
