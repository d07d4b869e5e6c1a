//! Circles, segments, capsules, turned boxes, polygons, compounds and chains, and all that can be asked about them.
//!
//! The types of a function's arguments choose the suite. Every [`Rectangle`](crate::Rectangle) is a shape too.
//!
//! ```
//! use hitproof::Xywh;
//! use hitproof::shapes::{self, Circle};
//!
//! fn touches(ball: Circle<f32>, block: Xywh<f32>) -> bool {
//!     let x = ball.cx - ball.cx.clamp(block.x, block.x + block.w);
//!     let y = ball.cy - ball.cy.clamp(block.y, block.y + block.h);
//!     x.hypot(y) <= ball.r
//! }
//!
//! shapes::overlap(touches).assert();
//! ```
//!
//! [`any`] has the same checks for kinds that are chosen at run time, and [`ExactShape`] gives the exact answer.

pub mod any;
pub(crate) mod doors;

use self::doors::Door;
use super::Check;
use super::path::name_of;
use super::typed::{typed, untyped};
use crate::exact::{Num, Number, Sealed};
use crate::judge::Impact;
pub use crate::judge::{Distance, Manifold};
pub use crate::oracle::shapes::ExactShape;
pub use crate::shape::Kind;
pub use crate::shape::typed::{AnyShape, Capsule, Circle, Obb, Polygon, Segment, Shape};
pub use crate::shape::typed_parts::{Chain, Compound};
use crate::shape::{Form, Format, Rectangle};

/// How the two types write their numbers and, if either is one, a rectangle.
pub(crate) fn format<A: Shape, B: Shape<Number = A::Number>>() -> Format {
    const {
        if let (Some(a), Some(b)) = (A::FORM, B::FORM) {
            assert!(a as u8 == b as u8, "two rectangles must have the same form");
        }
    }
    Format { number: A::Number::KIND, form: A::FORM.or(B::FORM).unwrap_or(Form::Xywh) }
}

fn door<A: Shape, B: Shape<Number = A::Number>>(function: &'static str) -> Door {
    Door { pairs: vec![[A::KIND, B::KIND]], format: format::<A, B>(), function, names_kinds: true }
}

/// What a function for [`distance`] may return: an `f32`, an `f64`, a [`Distance`], or an `Option` of one, which is
/// `None` for shapes that overlap.
pub trait IntoDistance {
    /// The answer in its full form.
    fn into_distance(self) -> Option<Distance>;
}

impl<T: Into<Distance>> IntoDistance for Option<T> {
    fn into_distance(self) -> Option<Distance> {
        self.map(T::into)
    }
}

macro_rules! bare_distances {
    ($($kind:ty)*) => {$(
        impl IntoDistance for $kind {
            fn into_distance(self) -> Option<Distance> {
                Some(self.into())
            }
        }
    )*};
}
bare_distances!(f32 f64 Distance);

pub(crate) fn fields<R: Rectangle>(rect: R) -> [Num; 4] {
    rect.fields().map(Sealed::into_num)
}

/// Checks whether a point is in a shape. With [`Capability::Concave`](crate::Capability), a polygon may be concave.
pub fn point<'a, S: Shape>(mut test: impl FnMut(S, [S::Number; 2]) -> bool + 'a) -> Check<'a> {
    door::<S, S>(name_of(&test)).point(Box::new(move |shape, point| test(shape.typed(), typed(point))))
}

/// Checks whether two shapes overlap.
pub fn overlap<'a, A: Shape, B: Shape<Number = A::Number>>(
    mut test: impl FnMut(A, B) -> bool + 'a,
) -> Check<'a> {
    door::<A, B>(name_of(&test)).overlap(Box::new(move |a, b| test(a.typed(), b.typed())))
}

/// Checks a push-out: `resolve(a, b)` is the shortest move of `a` that ends the overlap, if there is one.
pub fn push<'a, A: Shape, B: Shape<Number = A::Number>>(
    mut resolve: impl FnMut(A, B) -> Option<[A::Number; 2]> + 'a,
) -> Check<'a> {
    door::<A, B>(name_of(&resolve)).push(Box::new(move |a, b| resolve(a.typed(), b.typed()).map(untyped)))
}

/// Checks a sweep: `cast(a, da, b)` moves `a` by `da` against `b`, which stands still.
pub fn sweep<'a, A: Shape, B: Shape<Number = A::Number>>(
    mut cast: impl FnMut(A, [A::Number; 2], B) -> Option<Impact> + 'a,
) -> Check<'a> {
    door::<A, B>(name_of(&cast)).sweep(Box::new(move |a, da, b, _| cast(a.typed(), typed(da), b.typed())))
}

/// Checks a sweep in which both move: `cast(a, da, b, db)`.
pub fn sweep_both<'a, A: Shape, B: Shape<Number = A::Number>>(
    mut cast: impl FnMut(A, [A::Number; 2], B, [A::Number; 2]) -> Option<Impact> + 'a,
) -> Check<'a> {
    door::<A, B>(name_of(&cast))
        .sweep_both(Box::new(move |a, da, b, db| cast(a.typed(), typed(da), b.typed(), typed(db))))
}

/// Checks a ray: `cast(from, by, shape)` is the share of `by` at which it meets the shape, which is 0 from inside.
pub fn ray<'a, S: Shape>(
    mut cast: impl FnMut([S::Number; 2], [S::Number; 2], S) -> Option<Impact> + 'a,
) -> Check<'a> {
    door::<S, S>(name_of(&cast))
        .ray(Box::new(move |from, by, shape| cast(typed(from), typed(by), shape.typed())))
}

/// Checks the distance between two shapes, and their nearest points if it gives them. `a` may be a point, `[x, y]`.
pub fn distance<'a, A: Shape, B: Shape<Number = A::Number>, D: IntoDistance>(
    mut measure: impl FnMut(A, B) -> D + 'a,
) -> Check<'a> {
    door::<A, B>(name_of(&measure))
        .distance(Box::new(move |a, b| measure(a.typed(), b.typed()).into_distance()))
}

/// Checks the normal, the depth and the contact points of two convex shapes.
pub fn manifold<'a, A: Shape, B: Shape<Number = A::Number>>(
    mut collide: impl FnMut(A, B) -> Option<Manifold> + 'a,
) -> Check<'a> {
    door::<A, B>(name_of(&collide)).manifold(Box::new(move |a, b| collide(a.typed(), b.typed())))
}

/// Checks a bounce: `respond(a, v, b)` is the velocity of `a` afterwards, which is `v` unless it is moving into `b`.
pub fn bounce<'a, A: Shape, B: Shape<Number = A::Number>>(
    mut respond: impl FnMut(A, [A::Number; 2], B) -> [A::Number; 2] + 'a,
) -> Check<'a> {
    door::<A, B>(name_of(&respond))
        .bounce(Box::new(move |a, v, b| untyped(respond(a.typed(), typed(v), b.typed()))))
}

/// Checks the rectangle around a shape.
pub fn bounds<'a, S: Shape, R: Rectangle<Number = S::Number>>(
    mut around: impl FnMut(S) -> R + 'a,
) -> Check<'a> {
    let door = Door { format: format::<S, R>(), ..door::<S, S>(name_of(&around)) };
    door.bounds(Box::new(move |shape| fields(around(shape.typed()))))
}
