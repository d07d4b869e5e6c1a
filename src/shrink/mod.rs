//! Ways to make a case simpler, and the measure of how simple it is.

mod boxes;
mod convex;
pub(crate) mod coordinates;
pub(crate) mod script;
mod sketch;
