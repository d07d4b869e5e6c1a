//! The exact answer for any two shapes.

use std::cmp::Ordering;

use crate::error::Result;
use crate::exact::{Exact, Num};
use crate::oracle::Relation;
use crate::oracle::convex::estimate::sign_for_circles;
use crate::oracle::convex::{Clearance, Convex, Path};
use crate::shape::typed::{AnyShape, Shape};
use crate::shape::{self, Rectangle};

/// A valid shape, measured with no epsilon: every number counts as the rational that it is.
///
/// The one exception is an [`Obb`](crate::shapes::Obb), whose half sizes are rounded once as they are turned.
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
pub struct ExactShape(Vec<Convex<'static>>);

impl ExactShape {
    /// It is an error if a number is not finite, a radius is negative, a polygon is not convex, or a compound
    /// or a chain has too few or too many parts.
    pub fn new(shape: &impl Shape) -> Result<Self> {
        Self::checked(shape::Shape::from_typed(shape)?)
    }

    /// The same, for a shape whose kind is known only at run time.
    pub fn from_any<R: Rectangle>(shape: &AnyShape<R>) -> Result<Self> {
        Self::checked(shape::Shape::from_any(shape)?)
    }

    fn checked(shape: shape::Shape) -> Result<Self> {
        shape.check().map(|()| Self(Convex::parts(&shape)))
    }

    /// How the two lie. They overlap if it takes a move of some length to part a part of each.
    pub fn relation(&self, other: &Self) -> Relation {
        let of_parts =
            |it: Clearance<'_>| sign_for_circles(&it.a.shape, &it.b.shape).unwrap_or_else(|| it.compare(0.0));
        Relation::of_clearance(match (&self.0[..], &other.0[..]) {
            ([a], [b]) => of_parts(Clearance::of(a, b)),
            (a, b) => Clearance::of_each(a, b).map(of_parts).fold(Ordering::Greater, Ordering::min),
        })
    }

    /// How the clearance between `other` and all that this shape covers as it moves `by` compares with `bound`.
    ///
    /// The clearance is the distance or, if negative, the length of the shortest move that parts the two. Of shapes
    /// with several parts, it is the least of any two parts.
    pub fn compare_clearance(&self, by: [f64; 2], other: &Self, bound: f64) -> Result<Ordering> {
        Num::finite([by[0], by[1], bound])?;
        let path = Path::during(by.map(Exact::from));
        let each =
            Clearance::of_each(&self.0, &other.0).map(|it| if by == [0.0; 2] { it } else { it.on(&path) });
        Ok(each.map(|it| it.compare(bound)).fold(Ordering::Greater, Ordering::min))
    }
}

/// The distance between two shapes. It is 0 if they touch or overlap, and only then.
///
/// A distance is a root, so it is rounded: by less than one part in 2^30, however small it is beside the coordinates.
/// [`ExactShape::compare_clearance`] compares it with any number without rounding.
///
/// ```
/// use hitproof::shapes::{Circle, ExactShape};
/// use hitproof::{Xywh, oracle};
///
/// let (ball, block) = (ExactShape::new(&Circle::new(0, 0, 2))?, ExactShape::new(&Xywh::new(3, 4, 10, 10))?);
/// assert_eq!(oracle::distance(&ball, &block), 3.0);
/// # Ok::<(), hitproof::Error>(())
/// ```
pub fn distance(a: &ExactShape, b: &ExactShape) -> f64 {
    match (&a.0[..], &b.0[..]) {
        ([a], [b]) => Clearance::of(a, b).distance(),
        (a, b) => Clearance::of_each(a, b).map(|it| it.distance()).fold(f64::MAX, f64::min),
    }
}
