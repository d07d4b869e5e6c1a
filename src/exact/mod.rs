//! The four number types, and exact arithmetic on them.

mod dyadic;
mod float;
mod number;
mod ratio;
pub(crate) mod wide;

pub(crate) use dyadic::{Exact, order};
pub(crate) use float::{first_float, greater, lesser, to_digits, two_sum, whole};
pub(crate) use number::{Num, Sealed, Vector, power_of_two, power_of_two_at_most};
pub use number::{Number, NumberKind};
pub(crate) use ratio::Ratio;

/// The indices of x and y in a vector.
pub(crate) const AXES: [usize; 2] = [0, 1];
