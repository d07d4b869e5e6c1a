//! A game's own circles, polygons and other shapes.

use std::rc::Rc;

use crate::check::Check;
use crate::check::shapes::{self, Circle, IntoDistance, Manifold, Polygon, Shape};
use crate::exact::Number;
use crate::judge::Impact;
use crate::shape::Rectangle;

/// A point or a move.
type Pair<S> = [<S as Shape>::Number; 2];

/// Circles that are made as `new(x, y, radius)`.
///
/// ```
/// # #[derive(Clone, Copy)]
/// # struct Ball { x: f32, y: f32, r: f32 }
/// # impl Ball {
/// #     fn new(x: f32, y: f32, r: f32) -> Self { Self { x, y, r } }
/// #     fn gap(self, b: Self) -> f32 { (self.x - b.x).hypot(self.y - b.y) - self.r - b.r }
/// # }
/// hitproof::own::circle(Ball::new).distance(Ball::gap).assert();
/// ```
pub fn circle<'a, T: Number, G>(new: impl Fn(T, T, T) -> G + 'a) -> Shapes<'a, Circle<T>, G> {
    shape(move |it: Circle<T>| new(it.cx, it.cy, it.r))
}

/// Polygons that are made as `new(vertices)`. A vertex may be any type that converts from `[x, y]`.
pub fn polygon<'a, T: Number, V: From<[T; 2]>, G>(
    new: impl Fn(Vec<V>) -> G + 'a,
) -> Shapes<'a, Polygon<T>, G> {
    shape(move |it: Polygon<T>| new(it.vertices.into_iter().map(V::from).collect()))
}

/// Shapes of any kind, each made from hitproof's own.
pub fn shape<'a, S: Shape, G>(new: impl Fn(S) -> G + 'a) -> Shapes<'a, S, G> {
    let new = Rc::new(new);
    Shapes { a: new.clone(), b: new }
}

/// A way to make the code's own shapes. Each method is the check of that name in [`shapes`], for code that takes them.
///
/// Both shapes of a pair are made the same way, unless [`against`](Self::against) names another for b. A point or a
/// move may be any type that converts from and to `[x, y]`.
#[must_use = "choose what to check, such as `overlap`"]
pub struct Shapes<'a, A, G, B = A, H = G> {
    a: Rc<dyn Fn(A) -> G + 'a>,
    b: Rc<dyn Fn(B) -> H + 'a>,
}

impl<'a, A, G> Shapes<'a, A, G> {
    /// These shapes as a, and others as b, which may be [`Rects`](super::Rects).
    pub fn against<B, H>(self, b: impl Into<Shapes<'a, B, H>>) -> Shapes<'a, A, G, B, H> {
        Shapes { a: self.a, b: b.into().a }
    }
}

impl<'a, S: Shape, G: 'a> Shapes<'a, S, G> {
    /// As [`shapes::point`].
    pub fn point<V: From<Pair<S>>>(self, mut test: impl FnMut(G, V) -> bool + 'a) -> Check<'a> {
        shapes::point(move |shape, point| test((self.a)(shape), point.into()))
    }

    /// As [`shapes::ray`].
    pub fn ray<V: From<Pair<S>>>(self, mut cast: impl FnMut(V, V, G) -> Option<Impact> + 'a) -> Check<'a> {
        shapes::ray(move |from, by, shape| cast(from.into(), by.into(), (self.a)(shape)))
    }

    /// As [`shapes::bounds`].
    pub fn bounds<R: Rectangle<Number = S::Number>>(self, mut around: impl FnMut(G) -> R + 'a) -> Check<'a> {
        shapes::bounds(move |shape| around((self.a)(shape)))
    }
}

impl<'a, A: Shape, G: 'a, B: Shape<Number = A::Number>, H: 'a> Shapes<'a, A, G, B, H> {
    /// As [`shapes::overlap`].
    pub fn overlap(self, mut test: impl FnMut(G, H) -> bool + 'a) -> Check<'a> {
        shapes::overlap(move |a, b| test((self.a)(a), (self.b)(b)))
    }

    /// As [`shapes::push`].
    pub fn push<V: Into<Pair<A>>>(self, mut resolve: impl FnMut(G, H) -> Option<V> + 'a) -> Check<'a> {
        shapes::push(move |a, b| resolve((self.a)(a), (self.b)(b)).map(V::into))
    }

    /// As [`shapes::sweep`].
    pub fn sweep<V: From<Pair<A>>>(self, mut cast: impl FnMut(G, V, H) -> Option<Impact> + 'a) -> Check<'a> {
        shapes::sweep(move |a, da, b| cast((self.a)(a), da.into(), (self.b)(b)))
    }

    /// As [`shapes::sweep_both`].
    pub fn sweep_both<V: From<Pair<A>>>(
        self,
        mut cast: impl FnMut(G, V, H, V) -> Option<Impact> + 'a,
    ) -> Check<'a> {
        shapes::sweep_both(move |a, da, b, db| cast((self.a)(a), da.into(), (self.b)(b), db.into()))
    }

    /// As [`shapes::distance`].
    pub fn distance<D: IntoDistance>(self, mut measure: impl FnMut(G, H) -> D + 'a) -> Check<'a> {
        shapes::distance(move |a, b| measure((self.a)(a), (self.b)(b)))
    }

    /// As [`shapes::manifold`].
    pub fn manifold(self, mut collide: impl FnMut(G, H) -> Option<Manifold> + 'a) -> Check<'a> {
        shapes::manifold(move |a, b| collide((self.a)(a), (self.b)(b)))
    }

    /// As [`shapes::bounce`].
    pub fn bounce<V: From<Pair<A>> + Into<Pair<A>>>(
        self,
        mut respond: impl FnMut(G, V, H) -> V + 'a,
    ) -> Check<'a> {
        shapes::bounce(move |a, v, b| respond((self.a)(a), v.into(), (self.b)(b)).into())
    }
}

impl<A, G, B, H> std::fmt::Debug for Shapes<'_, A, G, B, H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shapes").finish_non_exhaustive()
    }
}
