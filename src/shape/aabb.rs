//! A rectangle as four edges that compare exactly, and nearly always at the price of floats.

use std::cmp::Ordering;

use super::{Form, Rect};
use crate::exact::{Exact, Num, greater, lesser};

/// Which of the two edges on an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Low,
    High,
}

impl Side {
    pub fn opposite(self) -> Self {
        if self == Self::Low { Self::High } else { Self::Low }
    }
}

/// Edges as floats: for making cases, drawing them, and ruling pairs out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bounds {
    pub low: [f64; 2],
    pub high: [f64; 2],
}

impl Bounds {
    pub fn new(low: [f64; 2], size: [f64; 2]) -> Self {
        Self { low, high: [low[0] + size[0], low[1] + size[1]] }
    }

    pub fn from_spans([x, y]: [[f64; 2]; 2]) -> Self {
        Self { low: [x[0], y[0]], high: [x[1], y[1]] }
    }

    pub fn size(&self) -> [f64; 2] {
        [self.high[0] - self.low[0], self.high[1] - self.low[1]]
    }

    /// The largest edge coordinate, whatever its sign.
    #[inline]
    pub fn magnitude(&self) -> f64 {
        greater(
            greater(self.low[0].abs(), self.low[1].abs()),
            greater(self.high[0].abs(), self.high[1].abs()),
        )
    }

    pub fn moved(&self, [dx, dy]: [f64; 2]) -> Self {
        Self { low: [self.low[0] + dx, self.low[1] + dy], high: [self.high[0] + dx, self.high[1] + dy] }
    }

    pub fn grown(&self, by: f64) -> Self {
        Self { low: [self.low[0] - by, self.low[1] - by], high: [self.high[0] + by, self.high[1] + by] }
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            low: [lesser(self.low[0], other.low[0]), lesser(self.low[1], other.low[1])],
            high: [greater(self.high[0], other.high[0]), greater(self.high[1], other.high[1])],
        }
    }

    /// Whether the two share a point. It has no branch to mispredict.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.low[0] <= other.high[0])
            & (other.low[0] <= self.high[0])
            & (self.low[1] <= other.high[1])
            & (other.low[1] <= self.high[1])
    }
}

/// A rectangle with its edges sorted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub rect: Rect,
    /// Each edge, rounded once. Rounding keeps order, so edges that differ here differ the same way exactly.
    pub bounds: Bounds,
}

impl Aabb {
    #[inline(always)]
    pub fn new(rect: &Rect) -> Self {
        let written = rect.written_bounds();
        Self { rect: *rect, bounds: written.union(&Bounds { low: written.high, high: written.low }) }
    }

    #[inline(always)]
    pub fn edge(&self, axis: usize, side: Side) -> Exact {
        let rounded = self.rounded_edge(axis, side);
        // Whole numbers of this size do not round, and nor do floats that need no sum.
        let is_exact = match self.rect.fields[axis] {
            Num::Int(_) => rounded.abs() < 9e15,
            Num::Float(_) => self.rect.form == Form::Corners,
        };
        if is_exact { Exact::Float(rounded) } else { self.summed_edge(axis, side) }
    }

    fn summed_edge(&self, axis: usize, side: Side) -> Exact {
        self.rect.written_edge(axis, if self.rect.size_sign(axis).is_lt() { side.opposite() } else { side })
    }

    #[inline]
    fn rounded_edge(&self, axis: usize, side: Side) -> f64 {
        if side == Side::Low { self.bounds.low[axis] } else { self.bounds.high[axis] }
    }

    /// Orders one of this box's edges and one of the other's, exactly.
    #[inline]
    pub fn compare(&self, axis: usize, side: Side, other: &Self, other_side: Side) -> Ordering {
        match self.rounded_edge(axis, side).partial_cmp(&other.rounded_edge(axis, other_side)) {
            Some(order) if order.is_ne() => order,
            _ => self.edge(axis, side).cmp(&other.edge(axis, other_side)),
        }
    }
}
