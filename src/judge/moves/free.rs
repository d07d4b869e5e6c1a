//! What every move must be, whatever was asked for: in no solid, and at the end of a free path.

use crate::exact::AXES;
use crate::oracle::path::Obstacles;
use crate::oracle::solids::Solids;
use crate::shape::plane::{Point, across, add, cross, dot, length, magnitude, scaled, sub};
use crate::shape::{Bounds, Outline};

/// The search for a free path takes in at most this many boxes, since it costs their square.
const MOST_OBSTACLES: usize = 1024;

/// A box within a convex shape: the largest about its centre that is in proportion.
pub(crate) fn inner_box(outline: &Outline) -> Bounds {
    let centre =
        scaled(outline.points.iter().copied().fold([0.0; 2], add), 1.0 / outline.points.len() as f64);
    let half = scaled(outline.bounds().grown(-outline.radius).size(), 0.5);
    let room = |[start, end]: [Point; 2]| {
        let normal = across(sub(end, start));
        cross(sub(end, start), sub(centre, start)).abs() / dot(normal.map(f64::abs), half)
    };
    let share = outline.edges().map(room).fold(1.0, f64::min);
    // The core of a capsule is a line, which has its own box only where it lies along an axis.
    let share = if outline.points.len() == 2 { f64::from(half.contains(&0.0)) } else { share };
    Bounds { low: sub(centre, scaled(half, share)), high: add(centre, scaled(half, share)) }
        .grown(0.7 * outline.radius)
}

/// Boxes within a solid that a body of this size cannot slip between, as far as they lie in `reach`.
pub(crate) fn boxes_along(outline: &Outline, body: Point, reach: &Bounds) -> Vec<Bounds> {
    let spacing = (body[0].min(body[1]) / 2.0 + outline.radius).max(magnitude(reach.size()) / 256.0);
    let mut boxes = Vec::new();
    for [start, end] in outline.edges() {
        // Only the stretch of the edge that is in reach, however long it is.
        let (edge, near) = (sub(end, start), reach.grown(outline.radius));
        let shares = AXES.map(|axis| {
            let [low, high] = [near.low[axis], near.high[axis]].map(|at| (at - start[axis]) / edge[axis]);
            [low.min(high), low.max(high)]
        });
        let (first, last) =
            (shares[0][0].max(shares[1][0]).max(0.0), shares[0][1].min(shares[1][1]).min(1.0));
        let count = if first <= last {
            ((last - first) * length(edge) / spacing).min(1024.0) as u32 + 1
        } else {
            continue;
        };
        boxes.extend((0..=count).map(|at| {
            let point = add(start, scaled(edge, first + (last - first) * f64::from(at) / f64::from(count)));
            Bounds { low: point, high: point }.grown(0.7 * outline.radius)
        }));
    }
    boxes
}

/// Whether the straight line, or a path that turns back on neither axis, takes the box `from` by this offset.
pub(crate) fn has_path(from: &Bounds, by: Point, all: &[Solids<'_>], slack: f64) -> bool {
    let mut obstacles = Obstacles::default();
    for &solids in all {
        obstacles.add_solids(solids, from, by, slack);
    }
    obstacles.allow_line([0.0; 2], by) || obstacles.keep_first(MOST_OBSTACLES).allow_path(by)
}
