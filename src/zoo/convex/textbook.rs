//! One implementation of every query for every kind of shape: separating axes, and casts at edges and corners.

use super::plane::*;
use crate::contract::SuiteName;
use crate::shapes::{AnyShape, Distance, Kind, any};
use crate::{Check, Impact, Xywh};

/// The hull of some points, grown by a radius.
pub(super) struct Rounded<T> {
    pub points: Vec<V<T>>,
    pub radius: T,
}

impl<T: Real> Rounded<T> {
    pub fn of(shape: impl Into<AnyShape<Xywh<T>>>) -> Self {
        let (points, radius) = match shape.into() {
            AnyShape::Rect(rect) => (rect_corners(rect), T::ZERO),
            AnyShape::Circle(circle) => (vec![centre(circle)], circle.r),
            AnyShape::Segment(segment) => (ends(segment).into(), T::ZERO),
            AnyShape::Capsule(capsule) => (spine(capsule).into(), capsule.r),
            AnyShape::Obb(obb) => (obb_corners(obb), T::ZERO),
            AnyShape::Polygon(polygon) => (vertices(&polygon), T::ZERO),
            // A point, or the hull of a chain.
            other => (other.numbers().chunks(2).map(|at| v(at[0], at[1])).collect(), T::ZERO),
        };
        Self { points, radius }
    }

    /// Each part of a compound, each edge of a chain, or the shape itself.
    pub fn parts(shape: AnyShape<Xywh<T>>) -> Vec<Self> {
        let edge = |ends: &[[T; 2]]| Self { points: vec![V::of(ends[0]), V::of(ends[1])], radius: T::ZERO };
        match shape {
            AnyShape::Compound(compound) => compound.parts.into_iter().map(Self::of).collect(),
            AnyShape::Chain(chain) => chain.vertices.windows(2).map(edge).collect(),
            _ => vec![Self::of(shape)],
        }
    }

    pub fn rect(rect: Xywh<T>) -> Self {
        Self::of(AnyShape::Rect(rect))
    }

    pub fn point(point: [T; 2]) -> Self {
        Self { points: vec![V::of(point)], radius: T::ZERO }
    }

    pub fn moved(&self, by: V<T>) -> Self {
        Self { points: self.points.iter().map(|&point| point + by).collect(), radius: self.radius }
    }

    /// The normals of its edges. A segment has its own direction too, for shapes that are in line with it.
    fn axes(&self) -> Vec<V<T>> {
        let mut axes = normals(&self.points);
        if let [first, second] = axes[..] {
            axes.extend([first.normal(), second.normal()]);
        }
        axes
    }
}

/// The directions from b to a along which the two may be apart, if neither is round.
fn face_axes<T: Real>(a: &Rounded<T>, b: &Rounded<T>) -> Vec<V<T>> {
    a.axes().into_iter().map(|axis| -axis).chain(b.axes()).collect()
}

fn gap<T: Real>(a: &Rounded<T>, b: &Rounded<T>, axis: V<T>) -> T {
    project(&a.points, axis)[0] - project(&b.points, axis)[1] - (a.radius + b.radius)
}

/// The widest gap on any axis, which is negative in an overlap, and that axis from b to a.
pub(super) fn separation<T: Real>(a: &Rounded<T>, b: &Rounded<T>) -> (T, V<T>) {
    let offsets = a.points.iter().flat_map(|&p| b.points.iter().map(move |&q| p - q));
    let corners = least(offsets, |offset| offset.squared()).filter(|offset| offset.squared() > T::ZERO);
    let axes = face_axes(a, b).into_iter().chain([corners.map_or(v(T::ONE, T::ZERO), V::unit)]);
    least(axes.map(|axis| (gap(a, b, axis), axis)), |(gap, _)| -*gap).unwrap_or_default()
}

pub(super) fn overlap<T: Real>(a: &Rounded<T>, b: &Rounded<T>) -> bool {
    separation(a, b).0 <= T::ZERO
}

pub(super) fn push<T: Real>(a: &Rounded<T>, b: &Rounded<T>) -> Option<[T; 2]> {
    let (gap, axis) = separation(a, b);
    (gap < T::ZERO).then(|| (axis * -gap).array())
}

/// A point that starts outside a circle, against it.
pub(super) fn cast_at_circle<T: Real>(from: V<T>, by: V<T>, centre: V<T>, radius: T) -> Option<Impact> {
    let offset = from - centre;
    let t = max(roots(offset, by, radius)?[0], T::ZERO);
    (offset.dot(by) < T::ZERO && t <= T::ONE).then(|| impact(t, (offset + by * t).unit()))
}

/// A point against the outer side of an edge that is moved outward by `radius`.
pub(super) fn cast_at_edge<T: Real>(from: V<T>, by: V<T>, edge: Edge<T>, radius: T) -> Option<Impact> {
    let normal = (edge[1] - edge[0]).normal().unit();
    let (height, closing) = ((from - edge[0]).dot(normal), -by.dot(normal));
    let t = max((height - radius) / closing, T::ZERO);
    let lands = closing > T::ZERO && height >= T::ZERO && t <= T::ONE && in_move(share(edge, from + by * t));
    lands.then(|| impact(t, normal))
}

pub(super) fn sweep<T: Real>(a: &Rounded<T>, by: V<T>, b: &Rounded<T>) -> Option<Impact> {
    let radius = a.radius + b.radius;
    if radius == T::ZERO {
        let clip = |window: Window<T>, axis| window.behind(axis, gap(a, b, axis), by);
        return face_axes(a, b).into_iter().fold(Window::always(), clip).hit();
    }
    if overlap(a, b) {
        return at_once();
    }
    let mut hits = Vec::new();
    for &point in &a.points {
        hits.extend(b.points.iter().map(|&corner| cast_at_circle(point, by, corner, radius)));
        hits.extend(edges(&b.points).into_iter().map(|edge| cast_at_edge(point, by, edge, radius)));
    }
    let seen_from_a = |hit: Impact| Impact { normal: hit.normal.map(|[x, y]| [-x, -y]), ..hit };
    for edge in edges(&a.points) {
        hits.extend(b.points.iter().map(|&point| cast_at_edge(point, -by, edge, radius).map(seen_from_a)));
    }
    earliest(hits)
}

/// The first hit of any part of a on any part of b.
pub(super) fn sweep_parts<T: Real>(a: &[Rounded<T>], by: V<T>, b: &[Rounded<T>]) -> Option<Impact> {
    earliest(pairs(a, b).map(|(a, b)| sweep(a, by, b)))
}

pub(in crate::zoo) fn cast_ray<T: Real>(
    from: [T; 2],
    by: [T; 2],
    shape: AnyShape<Xywh<T>>,
) -> Option<Impact> {
    sweep_parts(&[Rounded::point(from)], V::of(by), &Rounded::parts(shape))
}

pub(super) fn pairs<'a, T>(a: &'a [T], b: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    a.iter().flat_map(move |a| b.iter().map(move |b| (a, b)))
}

/// A check of the textbook implementation for each suite of shapes, with the suite's name.
pub fn textbook<T: Real>() -> Vec<(&'static str, Check<'static>)> {
    let (of, parts) = (|shape: AnyShape<Xywh<T>>| Rounded::of(shape), Rounded::<T>::parts);
    let meet = |a: &[Rounded<T>], b: &[Rounded<T>]| pairs(a, b).any(|(a, b)| overlap(a, b));
    let check = |suite: &SuiteName| {
        let kinds = suite.kinds;
        Some(match suite.query {
            _ if suite.is_plain() || kinds.contains(&Kind::Tiles) => return None,
            "point" => any::point(kinds[0], move |shape, at| meet(&[Rounded::point(at)], &parts(shape))),
            "ray" => any::ray(kinds[0], cast_ray::<T>),
            "overlap" => any::overlap(kinds, move |a, b| meet(&parts(a), &parts(b))),
            "push" => any::push(kinds, move |a, b| push(&of(a), &of(b))),
            "distance" => any::distance(kinds, move |a, b| {
                Distance::new(
                    pairs(&parts(a), &parts(b)).map(|(a, b)| separation(a, b).0).fold(T::INFINITY, min),
                )
            }),
            "manifold" => any::manifold(kinds, move |a, b| super::manifolds::by_clipping(&of(a), &of(b))),
            "bounce" => any::bounce(kinds, move |a, v, b| {
                super::bounces::off_shortest_way(&of(a), V::of(v), &of(b)).array()
            }),
            "bounds" => any::bounds(kinds[0], move |shape| super::bounds::around(&parts(shape))),
            _ => any::sweep_both(kinds, move |a, da, b, db| {
                sweep_parts(&parts(a), V::of(da) - V::of(db), &parts(b))
            }),
        })
    };
    SuiteName::all().iter().filter_map(|suite| Some((suite.name.as_str(), check(suite)?))).collect()
}
