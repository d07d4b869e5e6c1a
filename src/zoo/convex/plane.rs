//! The vector arithmetic that every game has, in `f32` or `f64`. It shares nothing with the oracle.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::shapes::{Capsule, Circle, Obb, Polygon, Segment};
use crate::{Impact, Number, Xywh};

/// A float of either width.
pub trait Real:
    Number
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    #[doc(hidden)]
    const ZERO: Self;
    #[doc(hidden)]
    const ONE: Self;
    #[doc(hidden)]
    const INFINITY: Self;

    /// The nearest value.
    fn of(value: f64) -> Self;
}

macro_rules! reals {
    ($($float:ty)*) => {$(
        impl Real for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const INFINITY: Self = Self::INFINITY;

            fn of(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}
reals!(f32 f64);

pub(in crate::zoo) fn sqrt<T: Real>(value: T) -> T {
    T::of(value.into().sqrt())
}

pub(in crate::zoo) fn abs<T: Real>(value: T) -> T {
    max(value, -value)
}

pub(in crate::zoo) fn min<T: Real>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

pub(in crate::zoo) fn max<T: Real>(a: T, b: T) -> T {
    if b > a { b } else { a }
}

pub(in crate::zoo) fn clamp<T: Real>(value: T, low: T, high: T) -> T {
    min(max(value, low), high)
}

/// The first item whose key is least.
pub(in crate::zoo) fn least<I, T: Real>(
    items: impl IntoIterator<Item = I>,
    key: impl Fn(&I) -> T,
) -> Option<I> {
    items.into_iter().reduce(|best, item| if key(&item) < key(&best) { item } else { best })
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::zoo) struct V<T> {
    pub x: T,
    pub y: T,
}

pub(in crate::zoo) const fn v<T>(x: T, y: T) -> V<T> {
    V { x, y }
}

impl<T: Real> V<T> {
    pub fn of([x, y]: [T; 2]) -> Self {
        v(x, y)
    }

    pub fn array(self) -> [T; 2] {
        [self.x, self.y]
    }

    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> T {
        self.x * other.y - self.y * other.x
    }

    pub fn squared(self) -> T {
        self.dot(self)
    }

    pub fn length(self) -> T {
        sqrt(self.squared())
    }

    pub fn unit(self) -> Self {
        let length = self.length();
        v(self.x / length, self.y / length)
    }

    /// Of an edge of a polygon with positive area, this points outward.
    pub fn normal(self) -> Self {
        v(self.y, -self.x)
    }

    pub fn turned(self, angle: T) -> Self {
        let (sin, cos) = angle.into().sin_cos();
        let (sin, cos) = (T::of(sin), T::of(cos));
        v(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    pub fn clamped(self, low: Self, high: Self) -> Self {
        v(clamp(self.x, low.x, high.x), clamp(self.y, low.y, high.y))
    }
}

impl<T: Real> Add for V<T> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        v(self.x + other.x, self.y + other.y)
    }
}

impl<T: Real> Sub for V<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        v(self.x - other.x, self.y - other.y)
    }
}

impl<T: Real> Mul<T> for V<T> {
    type Output = Self;

    fn mul(self, factor: T) -> Self {
        v(self.x * factor, self.y * factor)
    }
}

impl<T: Real> Neg for V<T> {
    type Output = Self;

    fn neg(self) -> Self {
        v(-self.x, -self.y)
    }
}

/// The two ends of a segment or an edge.
pub(in crate::zoo) type Edge<T> = [V<T>; 2];

pub(in crate::zoo) fn centre<T: Real>(circle: Circle<T>) -> V<T> {
    v(circle.cx, circle.cy)
}

pub(in crate::zoo) fn ends<T: Real>(segment: Segment<T>) -> Edge<T> {
    [v(segment.x0, segment.y0), v(segment.x1, segment.y1)]
}

pub(in crate::zoo) fn spine<T: Real>(capsule: Capsule<T>) -> Edge<T> {
    [v(capsule.x0, capsule.y0), v(capsule.x1, capsule.y1)]
}

/// The low and the high corner.
pub(in crate::zoo) fn extremes<T: Real>(rect: Xywh<T>) -> [V<T>; 2] {
    [v(rect.x, rect.y), v(rect.x + rect.w, rect.y + rect.h)]
}

pub(in crate::zoo) fn rect_corners<T: Real>(rect: Xywh<T>) -> Vec<V<T>> {
    let [low, high] = extremes(rect);
    vec![low, v(high.x, low.y), high, v(low.x, high.y)]
}

pub(in crate::zoo) fn obb_corners<T: Real>(obb: Obb<T>) -> Vec<V<T>> {
    let (w, h) = (obb.half_w, obb.half_h);
    [v(-w, -h), v(w, -h), v(w, h), v(-w, h)].map(|arm| v(obb.cx, obb.cy) + arm.turned(obb.angle)).into()
}

/// A point as seen from a box's centre, along the box's sides.
pub(in crate::zoo) fn local<T: Real>(obb: Obb<T>, point: V<T>) -> V<T> {
    (point - v(obb.cx, obb.cy)).turned(-obb.angle)
}

pub(in crate::zoo) fn vertices<T: Real>(polygon: &Polygon<T>) -> Vec<V<T>> {
    polygon.vertices.iter().copied().map(V::of).collect()
}

/// Every edge, the closing one last. Two points give their edge both ways.
pub(in crate::zoo) fn edges<T: Real>(points: &[V<T>]) -> Vec<Edge<T>> {
    let count = if points.len() > 1 { points.len() } else { 0 };
    (0..count).map(|at| [points[at], points[(at + 1) % count]]).collect()
}

/// The outward unit normal of every edge.
pub(in crate::zoo) fn normals<T: Real>(points: &[V<T>]) -> Vec<V<T>> {
    edges(points).into_iter().map(|[from, to]| (to - from).normal().unit()).collect()
}

pub(in crate::zoo) fn mean<T: Real>(points: &[V<T>]) -> V<T> {
    points.iter().fold(V::default(), |sum, &point| sum + point) * T::of(1.0 / points.len() as f64)
}

/// The lowest and the highest projection on an axis.
pub(in crate::zoo) fn project<T: Real>(points: &[V<T>], axis: V<T>) -> [T; 2] {
    let widen = |[low, high]: [T; 2], point: &V<T>| [min(low, point.dot(axis)), max(high, point.dot(axis))];
    points.iter().fold([T::INFINITY, -T::INFINITY], widen)
}

/// Positive if the point is on the inner side of the edge.
pub(in crate::zoo) fn side<T: Real>([from, to]: Edge<T>, point: V<T>) -> T {
    (to - from).cross(point - from)
}

/// Whether a convex polygon holds the point.
pub(in crate::zoo) fn holds<T: Real>(points: &[V<T>], point: V<T>) -> bool {
    edges(points).into_iter().all(|edge| side(edge, point) >= T::ZERO)
}

/// How far along an edge's line the point lies, from 0 at its start to 1 at its end.
pub(in crate::zoo) fn share<T: Real>([from, to]: Edge<T>, point: V<T>) -> T {
    (point - from).dot(to - from) / (to - from).squared()
}

pub(in crate::zoo) fn along<T: Real>([from, to]: Edge<T>, share: T) -> V<T> {
    from + (to - from) * share
}

/// The point of an edge that is nearest to `point`.
pub(in crate::zoo) fn nearest<T: Real>(edge: Edge<T>, point: V<T>) -> V<T> {
    along(edge, clamp(share(edge, point), T::ZERO, T::ONE))
}

pub(in crate::zoo) fn within<T: Real>(a: V<T>, b: V<T>, reach: T) -> bool {
    (a - b).squared() <= reach * reach
}

/// Both times at which `from + by t` is at this distance from the origin, if there are any.
pub(in crate::zoo) fn roots<T: Real>(from: V<T>, by: V<T>, radius: T) -> Option<[T; 2]> {
    let (a, half_b, c) = (by.squared(), from.dot(by), from.squared() - radius * radius);
    let discriminant = half_b * half_b - a * c;
    (a > T::ZERO && discriminant >= T::ZERO)
        .then(|| [(-half_b - sqrt(discriminant)) / a, (-half_b + sqrt(discriminant)) / a])
}

/// Whether a time is within the move.
pub(in crate::zoo) fn in_move<T: Real>(t: T) -> bool {
    T::ZERO <= t && t <= T::ONE
}

pub(in crate::zoo) fn impact<T: Real>(t: T, normal: V<T>) -> Impact {
    Impact::at(t).with_normal(normal.array())
}

/// The answer for shapes that meet before they move.
pub(in crate::zoo) fn at_once() -> Option<Impact> {
    Some(Impact::at(0.0))
}

pub(in crate::zoo) fn earliest(hits: impl IntoIterator<Item = Option<Impact>>) -> Option<Impact> {
    least(hits.into_iter().flatten(), |hit| hit.t)
}

/// The times at which a move is behind every plane so far, and the normal of the plane that it passes last.
#[derive(Clone, Copy)]
pub(in crate::zoo) struct Window<T> {
    pub enter: T,
    pub exit: T,
    pub normal: V<T>,
}

impl<T: Real> Window<T> {
    pub fn always() -> Self {
        Self { enter: -T::INFINITY, exit: T::INFINITY, normal: V::default() }
    }

    /// Adds a plane that the move starts `gap` in front of.
    pub fn behind(self, normal: V<T>, gap: T, by: V<T>) -> Self {
        let closing = -by.dot(normal);
        if closing == T::ZERO {
            return if gap > T::ZERO { Self { exit: -T::INFINITY, ..self } } else { self };
        }
        match gap / closing {
            t if closing < T::ZERO => Self { exit: min(self.exit, t), ..self },
            t if t > self.enter => Self { enter: t, normal, ..self },
            _ => self,
        }
    }

    /// Adds the four faces of a box.
    pub fn in_box(self, from: V<T>, by: V<T>, [low, high]: [V<T>; 2]) -> Self {
        let (x, y) = (v(T::ONE, T::ZERO), v(T::ZERO, T::ONE));
        let faces = [(-x, low.x - from.x), (x, from.x - high.x), (-y, low.y - from.y), (y, from.y - high.y)];
        faces.into_iter().fold(self, |window, (normal, gap)| window.behind(normal, gap, by))
    }

    pub fn hit(self) -> Option<Impact> {
        let meets = max(self.enter, T::ZERO) <= min(self.exit, T::ONE);
        meets.then(|| if self.enter > T::ZERO { impact(self.enter, self.normal) } else { Impact::at(0.0) })
    }
}
