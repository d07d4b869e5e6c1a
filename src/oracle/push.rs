//! The shortest move that ends an overlap.

use super::finite_box;
use super::overlap::{Relation, relation};
use crate::error::Result;
use crate::exact::Exact;
use crate::shape::Side::{High, Low};
use crate::shape::{Aabb, Rectangle};

/// The shortest move of `a` after which it only touches `b`, rounded to the nearest floats.
///
/// It is zero for boxes that touch already, and `None` for boxes that are apart. Of equally short moves it is
/// the first of left, right, down and up.
pub fn push<R: Rectangle>(a: R, b: R) -> Result<Option<[f64; 2]>> {
    let (a, b) = (finite_box(a)?, finite_box(b)?);
    Ok((relation(&a, &b) != Relation::Apart).then(|| shortest(&a, &b).map(|part| part.approx())))
}

/// The four moves that put a against a face of b, each as its axis and its signed length.
pub(crate) fn ways_out(a: &Aabb, b: &Aabb) -> [(usize, Exact); 4] {
    let before = |axis| (axis, b.edge(axis, Low) - a.edge(axis, High));
    let after = |axis| (axis, b.edge(axis, High) - a.edge(axis, Low));
    [before(0), after(0), before(1), after(1)]
}

pub(crate) fn shortest(a: &Aabb, b: &Aabb) -> [Exact; 2] {
    let mut push = [Exact::ZERO; 2];
    if let Some((axis, length)) = ways_out(a, b).into_iter().min_by_key(|(_, length)| length.abs()) {
        push[axis] = length;
    }
    push
}
