//! The least box around a shape.

use crate::exact::{AXES, Exact};
use crate::shape::Shape;

/// The low and the high edge on each axis.
pub(crate) fn edges(shape: &Shape) -> [[Exact; 2]; 2] {
    AXES.map(|axis| {
        let mut extremes = Vec::new();
        for part in shape.members() {
            let radius = Exact::from(part.radius());
            extremes.extend(part.core().iter().flat_map(|at| [&at[axis] - &radius, &at[axis] + &radius]));
        }
        [extremes.iter().min(), extremes.iter().max()].map(|edge| edge.cloned().unwrap_or(Exact::ZERO))
    })
}
