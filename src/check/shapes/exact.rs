//! The exact answer for any two convex shapes.

use std::cmp::Ordering;

use super::{AnyShape, Shape};
use crate::error::Result;
use crate::exact::{Exact, Num};
use crate::oracle::Relation;
use crate::oracle::convex::estimate::sign_for_circles;
use crate::oracle::convex::{Clearance, Convex, Path};
use crate::shape::{self, Rectangle};

/// A valid convex shape, measured with no epsilon: every number counts as the rational that it is.
///
/// The one exception is an [`Obb`](super::Obb), whose half sizes are rounded once as they are turned.
///
/// ```
/// use hitproof::shapes::{Circle, ExactShape};
/// use hitproof::{Xywh, oracle::Relation};
///
/// let (ball, block) = (ExactShape::new(&Circle::new(0, 0, 5))?, ExactShape::new(&Xywh::new(3, 4, 10, 10))?);
/// assert_eq!(ball.relation(&block), Relation::Touching);
/// # Ok::<(), hitproof::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ExactShape(shape::Shape);

impl ExactShape {
    /// It is an error if a number is not finite, a radius is negative, or a polygon is not strictly convex.
    pub fn new(shape: &impl Shape) -> Result<Self> {
        Self::checked(shape::Shape::from_typed(shape)?)
    }

    /// The same, for a shape whose kind is known only at run time.
    pub fn from_any<R: Rectangle>(shape: &AnyShape<R>) -> Result<Self> {
        Self::checked(shape::Shape::from_any(shape)?)
    }

    fn checked(shape: shape::Shape) -> Result<Self> {
        shape.check().map(|()| Self(shape))
    }

    /// How the two lie. They overlap if it takes a move of some length to part them.
    pub fn relation(&self, other: &Self) -> Relation {
        let in_general = || Clearance::of(&Convex::new(&self.0), &Convex::new(&other.0)).compare(0.0);
        Relation::of_clearance(sign_for_circles(&self.0, &other.0).unwrap_or_else(in_general))
    }

    /// How the clearance between `other` and all that this shape covers as it moves `by` compares with `bound`.
    ///
    /// The clearance is the distance or, if negative, the length of the shortest move that parts the two.
    pub fn compare_clearance(&self, by: [f64; 2], other: &Self, bound: f64) -> Result<Ordering> {
        Num::finite([by[0], by[1], bound])?;
        let (a, b, path) = (Convex::new(&self.0), Convex::new(&other.0), Path::during(by.map(Exact::from)));
        let at_rest = Clearance::of(&a, &b);
        Ok(if by == [0.0; 2] { at_rest } else { at_rest.on(&path) }.compare(bound))
    }
}
