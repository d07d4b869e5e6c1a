//! Where two convex outlines are nearest, and when they come to touch. These are found in floats.

use super::estimate::estimate;
use crate::shape::Outline;
use crate::shape::plane::{Point, across, add, dot, from_segment, length, scaled, shadow, sub, unit};

/// A nearest point of a and one of b, for outlines whose cores do not overlap.
pub(crate) fn nearest_points(a: &Outline, b: &Outline) -> [Point; 2] {
    let to_edges = |own: &Outline, other: &Outline| {
        let pairs = own.points.iter().flat_map(|&corner| other.edges().map(move |edge| (corner, edge)));
        Vec::from_iter(pairs.map(|(corner, edge)| (corner, from_segment(edge, corner))))
    };
    let from_a = to_edges(a, b).into_iter().map(|(corner, by)| (by, [corner, sub(corner, by)]));
    let from_b = to_edges(b, a).into_iter().map(|(corner, by)| (scaled(by, -1.0), [sub(corner, by), corner]));
    let (by, [on_a, on_b]) =
        from_a.chain(from_b).min_by(|x, y| length(x.0).total_cmp(&length(y.0))).unwrap_or_default();
    let normal = unit(by);
    [sub(on_a, scaled(normal, a.radius)), add(on_b, scaled(normal, b.radius))]
}

/// The ends, on b's surface, of what two faces share that lie flat on each other. `normal` runs from b to a and need
/// only be near theirs. The ends of each face are level to within `rounding`.
pub(crate) fn shared_face(a: &Outline, b: &Outline, normal: Point, rounding: f64) -> Option<[Point; 2]> {
    let face = |outline: &Outline, outwards: Point| {
        outline.edges().find(|&[start, end]| {
            let (edge, far) = (sub(end, start), shadow(&outline.points, outwards)[1]);
            let tilt = length(edge) / 256.0;
            start != end && dot(edge, outwards).abs() < tilt && far - dot(start, outwards) < tilt + rounding
        })
    };
    let (of_a, of_b) = (face(a, scaled(normal, -1.0))?, face(b, normal)?);
    let (origin, along) = (of_b[0], unit(sub(of_b[1], of_b[0])));
    let [[a0, a1], [b0, b1]] = [of_a, of_b].map(|ends| shadow(&ends.map(|end| sub(end, origin)), along));
    let outwards = scaled(across(along), dot(across(along), normal).signum());
    let (low, high) = (a0.max(b0), a1.min(b1));
    (low < high && dot(sub(of_a[1], of_a[0]), outwards).abs() <= rounding)
        .then(|| [low, high].map(|at| add(origin, add(scaled(along, at), scaled(outwards, b.radius)))))
}

/// The share of a's move at which the outlines touch, by Newton's method from `time`, forwards (1) or backwards (-1).
/// The clearance is convex in time, so it never overshoots.
pub(crate) fn time_of_touch(a: &Outline, by: Point, b: &Outline, mut time: f64, way: f64) -> f64 {
    for _ in 0..64 {
        let here = estimate(&a.moved(scaled(by, time)), b);
        let closing = -way * dot(here.normal, by);
        let next = (time + way * here.clearance / closing).clamp(0.0, 1.0);
        if here.clearance <= 0.0 || closing <= 0.0 || next == time || next.is_nan() {
            break;
        }
        time = next;
    }
    time
}
