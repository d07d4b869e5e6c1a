//! A point and a simple polygon that need not be convex.

use super::{Clearance, Convex};
use crate::exact::Vector;
use crate::shape::Shape;
use crate::shape::polygon::{compare, edges, turn};

/// Whether a point that is not on the outline is inside: a ray from it towards +x crosses an odd number of edges.
pub(crate) fn encloses(vertices: &[Vector], point: &Vector) -> bool {
    let is_above = |vertex: &Vector| compare(vertex[1], point[1]).is_gt();
    let is_crossed = |[start, end]: &[&Vector; 2]| {
        is_above(start) != is_above(end) && turn(start, end, point).is_gt() == is_above(end)
    };
    edges(vertices).filter(is_crossed).count() % 2 == 1
}

/// Whether the outline comes within a distance of the point.
pub(crate) fn is_near_outline(vertices: &[Vector], point: &Convex<'_>, distance: f64) -> bool {
    edges(vertices).any(|[start, end]| {
        Clearance::of(point, &Convex::new(&Shape::Segment([*start, *end]))).compare(distance).is_le()
    })
}
