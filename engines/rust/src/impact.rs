//! impact-rs: rays and sweeps against a rectangle, in fixed point.

use fixed32_math::{Rect, Vector};
use impact_rs::{RayIntersectionResult, ray_vs_rect, swept_rect_vs_rect};
use serde_json::{Value, json};

use crate::protocol::{Subject, floats};

fn rect(numbers: &Value) -> Rect {
    <(f32, f32, f32, f32)>::from(floats(numbers)).into()
}

fn vector(numbers: &Value) -> Vector {
    <(f32, f32)>::from(floats(numbers)).into()
}

fn time(hit: &RayIntersectionResult) -> f32 {
    hit.closest_time.into()
}

fn sweep(case: &Value) -> Option<Value> {
    let hit = swept_rect_vs_rect(rect(&case["a"]), rect(&case["b"]), vector(&case["da"]))?;
    Some(json!({"t": time(&hit)}))
}

fn ray(case: &Value) -> Option<Value> {
    let hit = ray_vs_rect(vector(&case["from"]), vector(&case["by"]), rect(&case["shape"]))?;
    // The time is not bounded, so the caller keeps what lies on the ray, as the crate's own sweep does.
    (0.0..1.0).contains(&time(&hit)).then(|| json!({"t": time(&hit)}))
}

pub fn casts() -> Subject {
    Subject::new("f32", "xywh", &[]).suite("sweep", sweep).suite("ray.rect", ray)
}
