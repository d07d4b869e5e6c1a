//! One judge for each question, whatever the kinds of shape.
//!
//! A suite brings the cases, the conventions that hold for them and the names of its faults. Whether an answer passes
//! is decided here: [`meet`] for a point and an overlap, `push`, [`cast`] for a sweep and a ray, [`distance`],
//! [`manifold`], [`bounce`], [`bounds`] and [`moves`].

pub(crate) mod bounce;
pub(crate) mod bounds;
pub(crate) mod cast;
pub(crate) mod distance;
mod impact;
pub(crate) mod manifold;
pub(crate) mod meet;
pub(crate) mod moves;
mod push;
mod question;
#[cfg(test)]
mod tests;

pub use self::distance::Distance;
pub use self::impact::Impact;
pub use self::manifold::Manifold;
pub(crate) use self::meet::Passing;
pub(crate) use self::question::{END, Question, START, WHOLE};
