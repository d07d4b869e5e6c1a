//! Any shape as corners and a radius, with the textbook tests.

use crate::Xywh;
use crate::shape::typed::{AnyShape, Segment};

pub(super) type Point = [f64; 2];
/// The low and the high corner.
pub(super) type Area = [Point; 2];
pub(super) type Any = AnyShape<Xywh<f64>>;

pub(super) fn area(rect: Xywh<f64>) -> Area {
    [[rect.x, rect.y], [rect.x + rect.w, rect.y + rect.h]]
}

pub(super) fn corners(shape: &Any) -> (Vec<Point>, f64) {
    match (shape, &shape.numbers()[..]) {
        (AnyShape::Rect(_), &[x, y, w, h]) => (vec![[x, y], [x + w, y], [x + w, y + h], [x, y + h]], 0.0),
        (AnyShape::Circle(_), &[x, y, radius]) => (vec![[x, y]], radius),
        (AnyShape::Capsule(_), &[x0, y0, x1, y1, radius]) => (vec![[x0, y0], [x1, y1]], radius),
        (AnyShape::Obb(_), &[x, y, w, h, angle]) => {
            let (sin, cos) = angle.sin_cos();
            let turned = |[u, v]: Point| [x + u * cos - v * sin, y + u * sin + v * cos];
            ([[-w, -h], [w, -h], [w, h], [-w, h]].map(turned).into(), 0.0)
        }
        (_, numbers) => (numbers.as_chunks().0.to_vec(), 0.0),
    }
}

pub(super) fn around(points: &[Point], radius: f64) -> Area {
    let end = |pick: fn(f64, f64) -> f64, by: f64| {
        [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0) + by)
    };
    [end(f64::min, -radius), end(f64::max, radius)]
}

/// Each part of a compound, each edge of a chain, or the shape itself.
pub(super) fn parts(shape: &Any) -> Vec<Any> {
    match shape {
        AnyShape::Compound(it) => it.parts.clone(),
        AnyShape::Chain(it) => it
            .vertices
            .windows(2)
            .map(|it| Segment::new(it[0][0], it[0][1], it[1][0], it[1][1]).into())
            .collect(),
        _ => vec![shape.clone()],
    }
}

pub(super) fn bounds(shape: &Any) -> Area {
    if let AnyShape::Compound(it) = shape {
        return around(it.parts.iter().map(bounds).collect::<Vec<_>>().as_flattened(), 0.0);
    }
    let (points, radius) = corners(shape);
    around(&points, radius)
}

pub(super) fn areas_overlap(a: Area, b: Area) -> bool {
    (0..2).all(|axis| a[0][axis] < b[1][axis] && b[0][axis] < a[1][axis])
}

pub(super) fn areas_meet(a: Area, b: Area) -> bool {
    (0..2).all(|axis| a[0][axis] <= b[1][axis] && b[0][axis] <= a[1][axis])
}

fn edges(points: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..points.len()).map(|at| [points[at], points[(at + 1) % points.len()]])
}

fn side([start, end]: [Point; 2], point: Point) -> f64 {
    (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
}

fn distance([start, end]: [Point; 2], point: Point) -> f64 {
    let ([ex, ey], [px, py]) =
        ([end[0] - start[0], end[1] - start[1]], [point[0] - start[0], point[1] - start[1]]);
    let share = if start == end { 0.0 } else { ((px * ex + py * ey) / (ex * ex + ey * ey)).clamp(0.0, 1.0) };
    (px - share * ex).hypot(py - share * ey)
}

/// Whether no edge's normal, and no segment's own direction, separates two sets of corners.
fn cores_overlap(a: &[Point], b: &[Point]) -> bool {
    let separates = |[x, y]: Point| {
        let shadow = |points: &[Point]| {
            let all = points.iter().map(|point| (point[0] - a[0][0]) * x + (point[1] - a[0][1]) * y);
            (all.clone().fold(f64::MAX, f64::min), all.fold(f64::MIN, f64::max))
        };
        shadow(a).0 > shadow(b).1 || shadow(b).0 > shadow(a).1
    };
    let normals = edges(a).chain(edges(b)).map(|[start, end]| [end[1] - start[1], start[0] - end[0]]);
    !normals.chain([[1.0, 0.0], [0.0, 1.0]]).any(separates)
}

fn within_radii(a: &[Point], b: &[Point], radii: f64) -> bool {
    let is_near =
        |a: &[Point], b: &[Point]| edges(a).any(|edge| b.iter().any(|&point| distance(edge, point) < radii));
    is_near(a, b) || is_near(b, a)
}

fn unless_rectangles(a: &Any, b: &Any, cores: fn(&[Point], &[Point]) -> bool) -> bool {
    if let (AnyShape::Rect(a), AnyShape::Rect(b)) = (a, b) {
        return areas_overlap(area(*a), area(*b));
    }
    let ((a, a_radius), (b, b_radius)) = (corners(a), corners(b));
    cores(&a, &b) || within_radii(&a, &b, a_radius + b_radius)
}

pub(super) fn by_separating_axes(a: &Any, b: &Any) -> bool {
    unless_rectangles(a, b, cores_overlap)
}

/// Whether an edge of one crosses an edge of the other, or a corner of one is in the other.
pub(super) fn by_edges(a: &Any, b: &Any) -> bool {
    unless_rectangles(a, b, |a, b| {
        let straddles = |edge, [p, q]: [Point; 2]| (side(edge, p) > 0.0) != (side(edge, q) > 0.0);
        let holds = |outer: &[Point], inner: &[Point]| {
            let centre = [0, 1].map(|axis| inner.iter().map(|it| it[axis]).sum::<f64>() / inner.len() as f64);
            outer.len() > 2
                && inner.iter().chain([&centre]).any(|&it| edges(outer).all(|edge| side(edge, it) >= 0.0))
        };
        let cross = |p: [Point; 2], q: [Point; 2]| {
            straddles(p, q) && straddles(q, p) && areas_meet(around(&p, 0.0), around(&q, 0.0))
        };
        holds(a, b) || holds(b, a) || edges(a).any(|p| edges(b).any(|q| cross(p, q)))
    })
}
