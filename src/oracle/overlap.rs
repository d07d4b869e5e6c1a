//! Two boxes at rest.

use std::cmp::Ordering;

use super::finite_box;
use crate::contract::{NegativeSize, Terms, Touch, ZeroSize};
use crate::error::Result;
use crate::exact::{AXES, Exact};
use crate::shape::Side::{High, Low};
use crate::shape::{Aabb, Rectangle};

/// How two boxes lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// There is a gap between them.
    Apart,
    /// They share an edge or a corner, and no more.
    Touching,
    /// Each starts before the other ends, on both axes.
    Overlapping,
}

impl Relation {
    /// From how the clearance compares with zero.
    #[inline]
    pub(crate) fn of_clearance(sign: Ordering) -> Self {
        match sign {
            Ordering::Less => Self::Overlapping,
            Ordering::Equal => Self::Touching,
            Ordering::Greater => Self::Apart,
        }
    }
}

/// How `a` and `b` lie.
///
/// ```
/// use hitproof::{Xywh, oracle};
///
/// // As floats, 0.1 + 0.2 rounds to the next box's edge. Exactly, it falls short.
/// let (a, b) = (Xywh::new(0.1, 0.0, 0.2, 1.0), Xywh::new(0.1 + 0.2, 0.0, 1.0, 1.0));
/// assert_eq!(oracle::overlap(a, b)?, oracle::Relation::Apart);
/// # Ok::<(), hitproof::Error>(())
/// ```
pub fn overlap<R: Rectangle>(a: R, b: R) -> Result<Relation> {
    Ok(relation(&finite_box(a)?, &finite_box(b)?))
}

pub(crate) fn relation(a: &Aabb, b: &Aabb) -> Relation {
    let start_against_end = |axis| a.compare(axis, Low, b, High).max(b.compare(axis, Low, a, High));
    Relation::of_clearance(start_against_end(0).max(start_against_end(1)))
}

/// The relation once the contract's rules for zero and negative sizes apply.
pub(crate) fn relation_under(terms: &Terms, a: &Aabb, b: &Aabb) -> Relation {
    let is_nothing = |it: &Aabb| {
        (terms.zero_size == ZeroSize::Never && it.rect.has_zero_size())
            || (terms.negative_size == NegativeSize::Never && it.rect.has_negative_size())
    };
    if is_nothing(a) || is_nothing(b) { Relation::Apart } else { relation(a, b) }
}

/// Whether boxes that touch do so at a corner alone.
fn share_a_corner_alone(a: &Aabb, b: &Aabb) -> bool {
    AXES.into_iter()
        .all(|axis| a.compare(axis, Low, b, High).is_eq() || b.compare(axis, Low, a, High).is_eq())
}

/// What the contract says of these two boxes, which touch: `hit`, `miss` or `either`.
pub(crate) fn touch_under(terms: &Terms, a: &Aabb, b: &Aabb) -> Touch {
    terms.touching.at(terms.touching == Touch::Edge && share_a_corner_alone(a, b))
}

/// Whether two boxes collide. Where either answer passes, they do.
pub(crate) fn collide(terms: &Terms, a: &Aabb, b: &Aabb) -> bool {
    match relation_under(terms, a, b) {
        Relation::Apart => false,
        Relation::Touching => touch_under(terms, a, b).allows(true),
        Relation::Overlapping => true,
    }
}

/// The widest gap on an axis or, if negative, the least depth: how far b must shift to touch.
pub(crate) fn separation(a: &Aabb, b: &Aabb) -> Exact {
    let on = |axis| (a.edge(axis, Low) - b.edge(axis, High)).max(b.edge(axis, Low) - a.edge(axis, High));
    on(0).max(on(1))
}

/// Whether `outer` covers `inner` on an axis.
pub(crate) fn spans(outer: &Aabb, inner: &Aabb, axis: usize) -> bool {
    outer.compare(axis, Low, inner, Low).is_le() && inner.compare(axis, High, outer, High).is_le()
}

/// Whether one of the two lies wholly in the other.
pub(crate) fn nested(a: &Aabb, b: &Aabb) -> bool {
    (spans(a, b, 0) && spans(a, b, 1)) || (spans(b, a, 0) && spans(b, a, 1))
}
