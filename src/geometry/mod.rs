//! Numbers, the three rectangle forms, and exact arithmetic on them.

mod aabb;
mod exact;
pub(crate) mod filter;
mod float;
mod form;
mod near;
mod number;
mod ratio;
mod rect;
#[cfg(test)]
mod tests;
mod wide;

pub(crate) use aabb::{Aabb, Bounds, Side};
pub(crate) use exact::Exact;
pub(crate) use float::{greater, lesser, whole};
pub use form::{Center, Corners, Form, Rectangle, Xywh};
pub(crate) use near::near_pairs;
pub(crate) use number::{Num, Vector, power_of_two, power_of_two_at_most};
pub use number::{Number, NumberKind};
pub(crate) use ratio::Ratio;
pub(crate) use rect::{Format, Rect};

/// The indices of x and y in a vector.
pub(crate) const AXES: [usize; 2] = [0, 1];
