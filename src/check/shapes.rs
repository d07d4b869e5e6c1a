//! Circles, segments, capsules, turned boxes and polygons, and rays at them.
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
mod exact;

use self::doors::Door;
pub use self::exact::ExactShape;
use super::Check;
use super::path::name_of;
use super::typed::{typed, untyped};
use crate::exact::Number;
use crate::judge::Impact;
pub use crate::shape::Kind;
pub use crate::shape::typed::{AnyShape, Capsule, Circle, Obb, Polygon, Segment, Shape};
use crate::shape::{Form, Format};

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
