//! A point in a box.

use super::finite_box;
use crate::contract::Edges;
use crate::error::Result;
use crate::exact::{AXES, Exact, Num, Vector};
use crate::shape::Side::{High, Low};
use crate::shape::{Aabb, Rectangle};

/// Whether `point` is in `rect`. [`Edges::Either`] counts as closed.
pub fn point<R: Rectangle>(rect: R, point: [R::Number; 2], edges: Edges) -> Result<bool> {
    Ok(holds(&finite_box(rect)?, &Num::finite(point)?, edges))
}

pub(crate) fn holds(rect: &Aabb, point: &Vector, edges: Edges) -> bool {
    AXES.into_iter().all(|axis| {
        let (low_counts, high_counts) = match edges {
            Edges::Closed | Edges::Either => (true, true),
            Edges::Open => (false, false),
            Edges::Min => (true, false),
            Edges::Max => (false, true),
            Edges::XMinYMax => (axis == 0, axis == 1),
            Edges::XMaxYMin => (axis == 1, axis == 0),
        };
        let (low, at, high) = (rect.edge(axis, Low), Exact::from(point[axis]), rect.edge(axis, High));
        (low < at || (low == at && low_counts)) && (at < high || (at == high && high_counts))
    })
}
