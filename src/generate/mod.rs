//! Constructs cases: what the generators of several suites share.

pub(crate) mod boxes;
pub(crate) mod convex;
mod exhaustive;
pub(crate) mod extremes;
pub(crate) mod frame;
pub(crate) mod orderings;
pub(crate) mod random;
pub(crate) mod script;

pub(crate) use exhaustive::{Exhaustive, digits};
pub(crate) use random::Random;
