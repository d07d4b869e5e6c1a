//! c2: overlaps, distances, manifolds and rays.

use c2::prelude::*;
use c2::{AABB, Capsule, Circle, Poly, Ray, Vec2};
use serde_json::{Value, json};

use crate::protocol::{Subject, floats, impact, list};

fn circle(shape: &Value) -> Circle {
    let [x, y, radius] = floats(shape);
    Circle::new([x, y], radius)
}

fn rect(shape: &Value) -> AABB {
    let [x0, y0, x1, y1] = floats(shape);
    AABB::new([x0, y0], [x1, y1])
}

fn capsule(shape: &Value) -> Capsule {
    let [x0, y0, x1, y1, radius] = floats(shape);
    Capsule::new([x0, y0], [x1, y1], radius)
}

fn polygon(shape: &Value) -> Poly {
    Poly::from_slice(&list(shape).iter().map(floats::<2>).collect::<Vec<_>>())
}

fn numbers(vector: Vec2) -> [f32; 2] {
    [vector.x(), vector.y()]
}

fn distance(a: &impl AdvancedShape, b: &impl Shape) -> Value {
    let found = a.gjk(b).run();
    let (on_a, on_b) = found.closest_points();
    json!({"distance": found.distance(), "on_a": numbers(on_a), "on_b": numbers(on_b)})
}

fn manifold(a: &impl BasicShape, b: &impl Shape) -> Option<Value> {
    let found = a.manifold(b);
    let count = usize::try_from(found.count()).expect("a count");
    let depth = found.depths().into_iter().take(count).reduce(f32::max)?;
    let points = &found.contact_points().map(numbers)[..count];
    Some(json!({"normal": numbers(found.normal()), "depth": depth, "points": points}))
}

fn ray(shape: impl AdvancedShape, case: &Value) -> Option<Value> {
    let by @ [dx, dy] = floats(&case["by"]);
    let hit = Ray::new(floats(&case["from"]), by).cast(shape)?;
    // The time is a distance along the ray.
    Some(impact(hit.time_of_impact() / dx.hypot(dy), numbers(hit.normal())))
}

pub fn queries() -> Subject {
    Subject::new("f32", "corners", &[])
        .suite("overlap.circle-polygon", |it| circle(&it["a"]).collides_with(&polygon(&it["b"])))
        .suite("distance.circle-rect", |it| distance(&circle(&it["a"]), &rect(&it["b"])))
        .suite("distance.capsule-capsule", |it| distance(&capsule(&it["a"]), &capsule(&it["b"])))
        .suite("distance.polygon-polygon", |it| distance(&polygon(&it["a"]), &polygon(&it["b"])))
        .suite("ray.circle", |it| ray(circle(&it["shape"]), it))
}

pub fn contacts() -> Subject {
    Subject::new("f32", "corners", &[])
        .suite("manifold.circle-circle", |it| manifold(&circle(&it["a"]), &circle(&it["b"])))
        .suite("manifold.circle-rect", |it| manifold(&circle(&it["a"]), &rect(&it["b"])))
        .suite("manifold.rect-rect", |it| manifold(&rect(&it["a"]), &rect(&it["b"])))
        .suite("manifold.polygon-polygon", |it| manifold(&polygon(&it["a"]), &polygon(&it["b"])))
}
