//! Bevy: the bounding volumes and their casts in bevy_shape, and `Rect` in bevy_math.

use bevy_math::{Dir2, Rect, Vec2};
use bevy_shape::{Aabb2d, AabbCast2d, BoundingCircle, BoundingCircleCast, IntersectsVolume, RayCast2d};
use serde_json::{Value, json};

use crate::protocol::{Subject, floats};

fn vector(numbers: &Value) -> Vec2 {
    floats(numbers).into()
}

fn aabb_of(rect: &Value) -> Aabb2d {
    let [x0, y0, x1, y1] = floats(rect);
    Aabb2d { min: Vec2::new(x0, y0), max: Vec2::new(x1, y1) }
}

fn circle(circle: &Value) -> BoundingCircle {
    let [x, y, radius] = floats(circle);
    BoundingCircle::new(Vec2::new(x, y), radius)
}

/// A cast takes a direction and a distance. What stands still has no direction, so any will do.
fn along(path: &Value, cast: impl FnOnce(Dir2, f32) -> Option<f32>) -> Option<Value> {
    let (direction, distance) = Dir2::new_and_length(vector(path)).unwrap_or((Dir2::X, 0.0));
    cast(direction, distance).map(|gone| json!({"t": if distance > 0.0 { gone / distance } else { 0.0 }}))
}

fn sweep_aabb(case: &Value) -> Option<Value> {
    let (a, b) = (aabb_of(&case["a"]), aabb_of(&case["b"]));
    along(&case["da"], |way, far| AabbCast2d::new(a, Vec2::ZERO, way, far).aabb_collision_at(b))
}

fn sweep_circle(case: &Value) -> Option<Value> {
    let (a, b) = (circle(&case["a"]), circle(&case["b"]));
    along(&case["da"], |way, far| BoundingCircleCast::new(a, Vec2::ZERO, way, far).circle_collision_at(b))
}

fn ray(case: &Value, meet: impl FnOnce(RayCast2d) -> Option<f32>) -> Option<Value> {
    along(&case["by"], |way, far| meet(RayCast2d::new(vector(&case["from"]), way, far)))
}

pub fn aabb() -> Subject {
    Subject::new("f32", "corners", &[])
        .suite("overlap", |case| aabb_of(&case["a"]).intersects(&aabb_of(&case["b"])))
        .suite("sweep", sweep_aabb)
}

pub fn round() -> Subject {
    Subject::new("f32", "corners", &[])
        .suite("overlap.circle-circle", |case| circle(&case["a"]).intersects(&circle(&case["b"])))
        .suite("overlap.rect-circle", |case| aabb_of(&case["a"]).intersects(&circle(&case["b"])))
        .suite("sweep.circle-circle", sweep_circle)
        .suite("ray.rect", |case| ray(case, |ray| ray.aabb_intersection_at(&aabb_of(&case["shape"]))))
        .suite("ray.circle", |case| ray(case, |ray| ray.circle_intersection_at(&circle(&case["shape"]))))
}

pub fn rect() -> Subject {
    let rect = |rect: &Value| Rect::from_corners(aabb_of(rect).min, aabb_of(rect).max);
    Subject::new("f32", "corners", &[])
        .suite("point", move |case| rect(&case["rect"]).contains(vector(&case["point"])))
        .suite("overlap", move |case| !rect(&case["a"]).intersect(rect(&case["b"])).is_empty())
}
