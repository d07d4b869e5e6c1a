//! The checks of [`shapes`](super), for code that takes every kind of shape through one function.
//!
//! ```
//! use hitproof::shapes::{AnyShape, ExactShape, Kind, any};
//! use hitproof::{Xywh, oracle::Relation};
//!
//! fn overlaps(a: AnyShape<Xywh<f64>>, b: AnyShape<Xywh<f64>>) -> bool {
//!     let [a, b] = [a, b].map(|shape| ExactShape::from_any(&shape).unwrap());
//!     a.relation(&b) != Relation::Apart
//! }
//!
//! for kind in [Kind::Circle, Kind::Obb] {
//!     any::overlap([Kind::Capsule, kind], overlaps).cases(500).assert();
//! }
//! ```

use super::doors::Door;
use super::{AnyShape, Kind};
use crate::check::Check;
use crate::check::typed::{Pair, typed, untyped};
use crate::shape::{Format, Rectangle};
use crate::judge::Impact;

fn door<R: Rectangle>(kinds: [Kind; 2]) -> Door {
    // A printed test could not name the function alone, since the kinds belong to the call.
    Door { kinds, format: Format::of::<R>(), function: "{{closure}}" }
}

/// As [`shapes::point`](super::point).
pub fn point<'a, R: Rectangle>(
    kind: Kind,
    mut test: impl FnMut(AnyShape<R>, Pair<R>) -> bool + 'a,
) -> Check<'a> {
    door::<R>([kind; 2]).point(Box::new(move |shape, point| test(shape.any(), typed(point))))
}

/// As [`shapes::overlap`](super::overlap).
pub fn overlap<'a, R: Rectangle>(
    kinds: [Kind; 2],
    mut test: impl FnMut(AnyShape<R>, AnyShape<R>) -> bool + 'a,
) -> Check<'a> {
    door::<R>(kinds).overlap(Box::new(move |a, b| test(a.any(), b.any())))
}

/// As [`shapes::push`](super::push).
pub fn push<'a, R: Rectangle>(
    kinds: [Kind; 2],
    mut resolve: impl FnMut(AnyShape<R>, AnyShape<R>) -> Option<Pair<R>> + 'a,
) -> Check<'a> {
    door::<R>(kinds).push(Box::new(move |a, b| resolve(a.any(), b.any()).map(untyped)))
}

/// As [`shapes::sweep`](super::sweep).
pub fn sweep<'a, R: Rectangle>(
    kinds: [Kind; 2],
    mut cast: impl FnMut(AnyShape<R>, Pair<R>, AnyShape<R>) -> Option<Impact> + 'a,
) -> Check<'a> {
    door::<R>(kinds).sweep(Box::new(move |a, da, b, _| cast(a.any(), typed(da), b.any())))
}

/// As [`shapes::sweep_both`](super::sweep_both).
pub fn sweep_both<'a, R: Rectangle>(
    kinds: [Kind; 2],
    mut cast: impl FnMut(AnyShape<R>, Pair<R>, AnyShape<R>, Pair<R>) -> Option<Impact> + 'a,
) -> Check<'a> {
    door::<R>(kinds).sweep_both(Box::new(move |a, da, b, db| cast(a.any(), typed(da), b.any(), typed(db))))
}

/// As [`shapes::ray`](super::ray).
pub fn ray<'a, R: Rectangle>(
    kind: Kind,
    mut cast: impl FnMut(Pair<R>, Pair<R>, AnyShape<R>) -> Option<Impact> + 'a,
) -> Check<'a> {
    door::<R>([kind; 2]).ray(Box::new(move |from, by, shape| cast(typed(from), typed(by), shape.any())))
}
