//! Code that has its own types of shape, or that names bodies by handles of its own.
//!
//! ```
//! # struct Rect { x: f32, y: f32, w: f32, h: f32 }
//! # impl Rect {
//! #     fn new(x: f32, y: f32, w: f32, h: f32) -> Self { Self { x, y, w, h } }
//! #     fn overlaps(&self, b: &Self) -> bool {
//! #         self.x < b.x + b.w && b.x < self.x + self.w && self.y < b.y + b.h && b.y < self.y + self.h
//! #     }
//! # }
//! hitproof::own::xywh(Rect::new).overlap(|a, b| a.overlaps(&b)).assert();
//! ```

mod handles;
mod shapes;

use std::marker::PhantomData;

pub use self::handles::{HandleWorld, Ids, WithIds};
pub use self::shapes::{Shapes, circle, polygon, shape};
use crate::check::Check;
use crate::check::typed::Pair;
use crate::exact::Number;
use crate::judge::Impact;
use crate::shape::typed::Shape;
use crate::shape::{Center, Corners, Rectangle, Xywh};

/// Rectangles that are made as `new(x, y, w, h)`.
pub fn xywh<T: Number, G>(new: impl Fn(T, T, T, T) -> G) -> Rects<Xywh<T>, impl Fn(Xywh<T>) -> G> {
    of_fields(new)
}

/// Rectangles that are made as `new(x0, y0, x1, y1)`.
pub fn corners<T: Number, G>(new: impl Fn(T, T, T, T) -> G) -> Rects<Corners<T>, impl Fn(Corners<T>) -> G> {
    of_fields(new)
}

/// Rectangles that are made as `new(cx, cy, half_w, half_h)`.
pub fn center<T: Number, G>(new: impl Fn(T, T, T, T) -> G) -> Rects<Center<T>, impl Fn(Center<T>) -> G> {
    of_fields(new)
}

fn of_fields<R: Rectangle<Number = T>, T, G>(new: impl Fn(T, T, T, T) -> G) -> Rects<R, impl Fn(R) -> G> {
    let make = move |rect: R| {
        let [first, second, third, fourth] = rect.fields();
        new(first, second, third, fourth)
    };
    Rects(make, PhantomData)
}

/// A way to make the code's own rectangles. Each method is the check of that name, for code that takes them.
///
/// A point or a move may be any type that converts from and to `[x, y]`, as the vectors of glam and nalgebra do.
#[derive(Clone, Copy, Debug)]
#[must_use = "choose what to check, such as `overlap`"]
pub struct Rects<R, F>(F, PhantomData<R>);

impl<'a, R: Rectangle, G, F: Fn(R) -> G + 'a> Rects<R, F> {
    /// As [`point`](crate::point).
    pub fn point<V: From<Pair<R>>>(self, mut test: impl FnMut(G, V) -> bool + 'a) -> Check<'a> {
        crate::point(move |rect, point| test(self.0(rect), point.into()))
    }

    /// As [`overlap`](crate::overlap).
    pub fn overlap(self, mut test: impl FnMut(G, G) -> bool + 'a) -> Check<'a> {
        crate::overlap(move |a, b| test(self.0(a), self.0(b)))
    }

    /// As [`sweep`](crate::sweep).
    pub fn sweep<V: From<Pair<R>>>(self, mut cast: impl FnMut(G, V, G) -> Option<Impact> + 'a) -> Check<'a> {
        crate::sweep(move |a, da, b| cast(self.0(a), da.into(), self.0(b)))
    }

    /// As [`sweep_both`](crate::sweep_both).
    pub fn sweep_both<V: From<Pair<R>>>(
        self,
        mut cast: impl FnMut(G, V, G, V) -> Option<Impact> + 'a,
    ) -> Check<'a> {
        crate::sweep_both(move |a, da, b, db| cast(self.0(a), da.into(), self.0(b), db.into()))
    }

    /// As [`push`](crate::push).
    pub fn push<V: Into<Pair<R>>>(self, mut resolve: impl FnMut(G, G) -> Option<V> + 'a) -> Check<'a> {
        crate::push(move |a, b| resolve(self.0(a), self.0(b)).map(V::into))
    }

    /// These rectangles as a, and other shapes as b.
    pub fn against<B: Shape<Number = <R as Rectangle>::Number>, H>(
        self,
        b: impl Into<Shapes<'a, B, H>>,
    ) -> Shapes<'a, R, G, B, H> {
        Shapes::from(self).against(b)
    }

    /// As [`walls`](crate::walls).
    pub fn walls<V: From<Pair<R>> + Into<Pair<R>>>(
        self,
        mut travel: impl FnMut(G, V, &[G]) -> V + 'a,
    ) -> Check<'a> {
        crate::walls(move |a, da, walls: &[R]| {
            let walls: Vec<G> = walls.iter().map(|&wall| self.0(wall)).collect();
            travel(self.0(a), da.into(), &walls).into()
        })
    }
}

/// For the checks that only [`Shapes`] has, such as a ray or a bounce.
impl<'a, R: Rectangle, G, F: Fn(R) -> G + 'a> From<Rects<R, F>> for Shapes<'a, R, G> {
    fn from(rects: Rects<R, F>) -> Self {
        shape(rects.0)
    }
}
