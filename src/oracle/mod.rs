//! The truth, with no epsilon: every input counts as the rational number that it is.
//!
//! Each function takes any finite input, in any number type and form. A negative size has its edges sorted,
//! and a zero size is a point or a line. NaN and infinity are [`ErrorKind::NotFinite`](crate::ErrorKind).

pub(crate) mod bounds;
mod contacts;
pub(crate) mod convex;
mod hits;
pub(crate) mod near;
pub(crate) mod overlap;
pub(crate) mod path;
pub(crate) mod point;
pub(crate) mod push;
pub(crate) mod scene;
pub(crate) mod script;
pub(crate) mod shapes;
pub(crate) mod solids;
pub(crate) mod sweep;
pub(crate) mod tiles;
pub(crate) mod tunnel;
pub(crate) mod walls;

pub use contacts::Contacts;
pub use hits::Hits;
pub use overlap::{Relation, overlap};
pub use point::point;
pub use push::push;
pub use shapes::distance;
pub use sweep::{Sweep, Tie, Ties, sweep, sweep_both};
pub use walls::walls;

use crate::error::Result;
use crate::shape::{Aabb, Rect, Rectangle};

fn finite_box<R: Rectangle>(rect: R) -> Result<Aabb> {
    Ok(Aabb::new(&Rect::from_typed(rect)?))
}
