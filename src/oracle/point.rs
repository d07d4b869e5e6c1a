//! A point in a box.

use super::finite_box;
use crate::contract::Edges;
use crate::error::Result;
use crate::geometry::Side::{High, Low};
use crate::geometry::{AXES, Aabb, Exact, Num, Rectangle, Vector};

/// Whether `point` is in `rect`. [`Edges::Either`] counts as closed.
pub fn point<R: Rectangle>(rect: R, point: [R::Number; 2], edges: Edges) -> Result<bool> {
    Ok(holds(&finite_box(rect)?, &Num::finite(point)?, edges))
}

pub(crate) fn holds(rect: &Aabb, point: &Vector, edges: Edges) -> bool {
    let low_counts = !matches!(edges, Edges::Open | Edges::Max);
    let high_counts = !matches!(edges, Edges::Open | Edges::Min);
    AXES.into_iter().all(|axis| {
        let (low, at, high) = (rect.edge(axis, Low), Exact::from(point[axis]), rect.edge(axis, High));
        (low < at || (low == at && low_counts)) && (at < high || (at == high && high_counts))
    })
}
