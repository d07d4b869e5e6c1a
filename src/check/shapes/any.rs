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
//! any::overlap([Kind::Capsule, Kind::Obb], overlaps).cases(500).assert();
//! any::overlap(any::every([Kind::Rect, Kind::Circle, Kind::Polygon]), overlaps).cases(500).assert();
//! ```

use std::collections::BTreeSet;

use super::doors::Door;
use super::{AnyShape, IntoDistance, Kind, Manifold, fields};
use crate::check::Check;
use crate::check::path::name_of;
use crate::check::typed::{Pair, typed, untyped};
use crate::judge::Impact;
use crate::shape::{Format, Rectangle};

/// The kinds that a check asks about: one [`Kind`], those of a and b as `[a, b]`, or [`every`] pair.
#[derive(Clone, Debug)]
pub struct Kinds(Vec<[Kind; 2]>);

/// Every pair of these kinds, in both orders, or each kind for a question about one. They get one report, in which a fault
/// that shows in many pairs stands once.
pub fn every(kinds: impl IntoIterator<Item = Kind>) -> Kinds {
    let kinds: BTreeSet<Kind> = kinds.into_iter().collect();
    Kinds(kinds.iter().flat_map(|&a| kinds.iter().map(move |&b| [a, b])).collect())
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Self {
        Self(vec![[kind; 2]])
    }
}

impl From<[Kind; 2]> for Kinds {
    fn from(pair: [Kind; 2]) -> Self {
        Self(vec![pair])
    }
}

fn door<R: Rectangle>(Kinds(pairs): Kinds, function: &'static str) -> Door {
    Door { pairs, format: Format::of::<R>(), function, names_kinds: false }
}

/// As [`shapes::point`](super::point).
pub fn point<'a, R: Rectangle>(
    kinds: impl Into<Kinds>,
    mut test: impl FnMut(AnyShape<R>, Pair<R>) -> bool + 'a,
) -> Check<'a> {
    door::<R>(kinds.into(), name_of(&test))
        .point(Box::new(move |shape, point| test(shape.any(), typed(point))))
}

/// As [`shapes::overlap`](super::overlap).
pub fn overlap<'a, R: Rectangle>(
    kinds: impl Into<Kinds>,
    mut test: impl FnMut(AnyShape<R>, AnyShape<R>) -> bool + 'a,
) -> Check<'a> {
    door::<R>(kinds.into(), name_of(&test)).overlap(Box::new(move |a, b| test(a.any(), b.any())))
}

/// As [`shapes::push`](super::push).
pub fn push<'a, R: Rectangle>(
    kinds: impl Into<Kinds>,
    mut resolve: impl FnMut(AnyShape<R>, AnyShape<R>) -> Option<Pair<R>> + 'a,
) -> Check<'a> {
    door::<R>(kinds.into(), name_of(&resolve))
        .push(Box::new(move |a, b| resolve(a.any(), b.any()).map(untyped)))
}

/// As [`shapes::sweep`](super::sweep).
pub fn sweep<'a, R: Rectangle>(
    kinds: impl Into<Kinds>,
    mut cast: impl FnMut(AnyShape<R>, Pair<R>, AnyShape<R>) -> Option<Impact> + 'a,
) -> Check<'a> {
    door::<R>(kinds.into(), name_of(&cast))
        .sweep(Box::new(move |a, da, b, _| cast(a.any(), typed(da), b.any())))
}

/// As [`shapes::sweep_both`](super::sweep_both).
pub fn sweep_both<'a, R: Rectangle>(
    kinds: impl Into<Kinds>,
    mut cast: impl FnMut(AnyShape<R>, Pair<R>, AnyShape<R>, Pair<R>) -> Option<Impact> + 'a,
) -> Check<'a> {
    door::<R>(kinds.into(), name_of(&cast))
        .sweep_both(Box::new(move |a, da, b, db| cast(a.any(), typed(da), b.any(), typed(db))))
}

/// As [`shapes::ray`](super::ray).
pub fn ray<'a, R: Rectangle>(
    kinds: impl Into<Kinds>,
    mut cast: impl FnMut(Pair<R>, Pair<R>, AnyShape<R>) -> Option<Impact> + 'a,
) -> Check<'a> {
    door::<R>(kinds.into(), name_of(&cast))
        .ray(Box::new(move |from, by, shape| cast(typed(from), typed(by), shape.any())))
}

/// As [`shapes::distance`](super::distance).
pub fn distance<'a, R: Rectangle, D: IntoDistance>(
    kinds: impl Into<Kinds>,
    mut measure: impl FnMut(AnyShape<R>, AnyShape<R>) -> D + 'a,
) -> Check<'a> {
    door::<R>(kinds.into(), name_of(&measure))
        .distance(Box::new(move |a, b| measure(a.any(), b.any()).into_distance()))
}

/// As [`shapes::manifold`](super::manifold).
pub fn manifold<'a, R: Rectangle>(
    kinds: impl Into<Kinds>,
    mut collide: impl FnMut(AnyShape<R>, AnyShape<R>) -> Option<Manifold> + 'a,
) -> Check<'a> {
    door::<R>(kinds.into(), name_of(&collide)).manifold(Box::new(move |a, b| collide(a.any(), b.any())))
}

/// As [`shapes::bounce`](super::bounce).
pub fn bounce<'a, R: Rectangle>(
    kinds: impl Into<Kinds>,
    mut respond: impl FnMut(AnyShape<R>, Pair<R>, AnyShape<R>) -> Pair<R> + 'a,
) -> Check<'a> {
    door::<R>(kinds.into(), name_of(&respond))
        .bounce(Box::new(move |a, v, b| untyped(respond(a.any(), typed(v), b.any()))))
}

/// As [`shapes::bounds`](super::bounds).
pub fn bounds<'a, R: Rectangle>(
    kinds: impl Into<Kinds>,
    mut around: impl FnMut(AnyShape<R>) -> R + 'a,
) -> Check<'a> {
    door::<R>(kinds.into(), name_of(&around)).bounds(Box::new(move |shape| fields(around(shape.any()))))
}
