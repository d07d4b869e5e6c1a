//! Arithmetic on points and directions, in floats.

use crate::exact::{greater, lesser};

pub(crate) type Point = [f64; 2];

#[inline]
pub(crate) fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline]
pub(crate) fn sub(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

#[inline]
pub(crate) fn scaled(a: Point, by: f64) -> Point {
    [a[0] * by, a[1] * by]
}

#[inline]
pub(crate) fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline]
pub(crate) fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

/// A quarter turn clockwise, which points out of a polygon of positive area from its edge.
#[inline]
pub(crate) fn across(a: Point) -> Point {
    [a[1], -a[0]]
}

#[inline]
pub(crate) fn length(a: Point) -> f64 {
    dot(a, a).sqrt()
}

/// The larger part, whatever its sign.
#[inline]
pub(crate) fn magnitude(a: Point) -> f64 {
    greater(a[0].abs(), a[1].abs())
}

/// The same direction with length 1, or along x if it has none.
#[inline]
pub(crate) fn unit(a: Point) -> Point {
    let length = length(a);
    if length > 0.0 { [a[0] / length, a[1] / length] } else { [1.0, 0.0] }
}

/// The sine of the angle from one direction to another.
pub(crate) fn sine(a: Point, b: Point) -> f64 {
    cross(a, b) / (length(a) * length(b))
}

/// `a` turned by the angle of the unit vector `by`.
pub(crate) fn turned(a: Point, by: Point) -> Point {
    [a[0] * by[0] - a[1] * by[1], a[0] * by[1] + a[1] * by[0]]
}

/// The move from the nearest point of a segment to `point`.
#[inline]
pub(crate) fn from_segment([start, end]: [Point; 2], point: Point) -> Point {
    let (edge, offset) = (sub(end, start), sub(point, start));
    let (along, whole) = (dot(offset, edge), dot(edge, edge));
    if along <= 0.0 {
        offset
    } else if along >= whole {
        sub(point, end)
    } else {
        scaled(across(edge), cross(offset, edge) / whole)
    }
}

/// The least and the greatest product of a point with `axis`.
#[inline]
pub(crate) fn shadow(points: &[Point], axis: Point) -> [f64; 2] {
    points.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], &point| {
        let at = dot(point, axis);
        [lesser(low, at), greater(high, at)]
    })
}
