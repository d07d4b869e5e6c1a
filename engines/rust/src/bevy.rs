//! Bevy: `Aabb2d` and its cast in bevy_shape, and `Rect` in bevy_math.

use bevy_math::{Dir2, Rect, Vec2};
use bevy_shape::{Aabb2d, AabbCast2d, IntersectsVolume};
use hitproof::{Check, Corners, Impact};

fn aabb_of(r: Corners<f32>) -> Aabb2d {
    Aabb2d { min: Vec2::new(r.x0, r.y0), max: Vec2::new(r.x1, r.y1) }
}

fn cast(a: Corners<f32>, da: [f32; 2], b: Corners<f32>) -> Option<Impact> {
    // A cast takes a direction and a distance, and a box that stands still has no direction.
    let Ok((direction, distance)) = Dir2::new_and_length(da.into()) else {
        return aabb_of(a).intersects(&aabb_of(b)).then_some(Impact::at(0.0));
    };
    let cast = AabbCast2d::new(aabb_of(a), Vec2::ZERO, direction, distance);
    cast.aabb_collision_at(aabb_of(b)).map(|travelled| Impact::at(travelled / distance))
}

pub fn aabb() -> Vec<Check<'static>> {
    vec![hitproof::overlap(|a, b| aabb_of(a).intersects(&aabb_of(b))), hitproof::sweep(cast)]
}

pub fn rect() -> Vec<Check<'static>> {
    let rect = |r: Corners<f32>| Rect::new(r.x0, r.y0, r.x1, r.y1);
    vec![
        hitproof::point(move |r, point: [f32; 2]| rect(r).contains(point.into())),
        hitproof::overlap(move |a, b| !rect(a).intersect(rect(b)).is_empty()),
    ]
}
