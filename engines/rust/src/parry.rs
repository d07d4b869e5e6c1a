//! parry2d: `Aabb`, the queries on shapes, and the `Bvh`.

use std::collections::BTreeMap;

use parry2d::bounding_volume::{Aabb, BoundingVolume};
use parry2d::math::{Pose, Vector};
use parry2d::partitioning::Bvh;
use parry2d::query::{
    self, ClosestPoints, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher, Ray, RayCast,
    ShapeCastOptions,
};
use parry2d::shape::SharedShape;
use serde_json::{Value, json};

use crate::protocol::{Subject, World, floats, impact, list, play};

const SUPPORTED: &str = "parry supports these shapes";
const KINDS: &[&str] = &["circle", "capsule", "segment", "obb", "polygon"];
const CUBOIDS: [&str; 2] = ["rect"; 2];

fn vector(numbers: &Value) -> Vector {
    floats(numbers).into()
}

fn aabb_of(rect: &Value) -> Aabb {
    let [x0, y0, x1, y1] = floats(rect);
    Aabb::new(Vector::new(x0, y0), Vector::new(x1, y1))
}

/// `Aabb` only casts rays, so the move is cast against the Minkowski difference.
fn sweep_aabb(case: &Value) -> Option<Value> {
    let (a, b) = (aabb_of(&case["a"]), aabb_of(&case["b"]));
    let difference = Aabb::new(b.mins - a.maxs, b.maxs - a.mins);
    let ray = Ray::new(Vector::ZERO, vector(&case["da"]));
    difference.cast_local_ray(&ray, 1.0, true).map(|t| json!({"t": t}))
}

pub fn aabb() -> Subject {
    Subject::new("f32", "corners", &[])
        .suite("point", |case| aabb_of(&case["rect"]).contains_local_point(vector(&case["point"])))
        .suite("overlap", |case| aabb_of(&case["a"]).intersects(&aabb_of(&case["b"])))
        .suite("sweep", sweep_aabb)
}

fn placed(kind: &str, shape: &Value) -> (Pose, SharedShape) {
    let number = |index: usize| shape[index].as_f64().expect("a number") as f32;
    let pair = |index| Vector::new(number(index), number(index + 1));
    match kind {
        "circle" => (Pose::from_translation(pair(0)), SharedShape::ball(number(2))),
        "rect" => (Pose::from_translation(pair(0)), SharedShape::cuboid(number(2), number(3))),
        "obb" => (Pose::new(pair(0), number(4)), SharedShape::cuboid(number(2), number(3))),
        "segment" => (Pose::IDENTITY, SharedShape::segment(pair(0), pair(2))),
        "capsule" => (Pose::IDENTITY, SharedShape::capsule(pair(0), pair(2), number(4))),
        "chain" => (Pose::IDENTITY, SharedShape::polyline(list(shape).iter().map(vector).collect(), None)),
        "compound" => {
            let parts = list(shape).iter().flat_map(|part| part.as_object().expect("a kind and a shape"));
            (Pose::IDENTITY, SharedShape::compound(parts.map(|(kind, part)| placed(kind, part)).collect()))
        }
        _ => {
            let polygon = SharedShape::convex_polyline(list(shape).iter().map(vector).collect());
            (Pose::IDENTITY, polygon.expect("parry takes a convex polygon"))
        }
    }
}

fn both(kinds: [&str; 2], case: &Value) -> [(Pose, SharedShape); 2] {
    [placed(kinds[0], &case["a"]), placed(kinds[1], &case["b"])]
}

fn contains(kind: &str, shape: &Value, point: &Value) -> bool {
    let (pose, shape) = placed(kind, shape);
    shape.contains_point(&pose, vector(point))
}

fn ray(kind: &str, case: &Value) -> Option<Value> {
    let (pose, shape) = placed(kind, &case["shape"]);
    let ray = Ray::new(vector(&case["from"]), vector(&case["by"]));
    let hit = shape.cast_ray_and_get_normal(&pose, &ray, 1.0, true)?;
    Some(impact(hit.time_of_impact, hit.normal.into()))
}

fn intersects(kinds: [&str; 2], case: &Value) -> bool {
    let [(pose_a, a), (pose_b, b)] = both(kinds, case);
    query::intersection_test(&pose_a, &*a, &pose_b, &*b).expect(SUPPORTED).intersecting
}

fn push(kinds: [&str; 2], case: &Value) -> Option<Value> {
    let [(pose_a, a), (pose_b, b)] = both(kinds, case);
    let contact = query::contact(&pose_a, &*a, &pose_b, &*b, 0.0).expect(SUPPORTED)?;
    // The normal points from a to b, and a depth is a negative distance.
    Some(json!((contact.normal1 * contact.dist).to_array()))
}

fn cast(kinds: [&str; 2], case: &Value) -> Option<Value> {
    let [(pose_a, a), (pose_b, b)] = both(kinds, case);
    let (da, db) = (vector(&case["da"]), case.get("db").map_or(Vector::ZERO, vector));
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let hit = query::cast_shapes(&pose_a, da, &*a, &pose_b, db, &*b, options).expect(SUPPORTED)?;
    // The normal is in b's own frame.
    Some(impact(hit.time_of_impact, (pose_b.rotation * hit.normal2).into()))
}

fn distance(kinds: [&str; 2], case: &Value) -> f32 {
    let [(pose_a, a), (pose_b, b)] = both(kinds, case);
    query::distance(&pose_a, &*a, &pose_b, &*b).expect(SUPPORTED).distance
}

fn closest_points(kinds: [&str; 2], case: &Value) -> Value {
    let [(pose_a, a), (pose_b, b)] = both(kinds, case);
    match query::closest_points(&pose_a, &*a, &pose_b, &*b, f32::MAX).expect(SUPPORTED) {
        ClosestPoints::WithinMargin(on_a, on_b) => {
            json!({"distance": on_a.distance(on_b), "on_a": on_a.to_array(), "on_b": on_b.to_array()})
        }
        ClosestPoints::Intersecting => json!(0),
        ClosestPoints::Disjoint => json!({"error": "Disjoint, with no limit on the distance"}),
    }
}

fn projection([_, kind]: [&str; 2], case: &Value) -> Value {
    let ((pose, shape), point) = (placed(kind, &case["b"]), vector(&case["a"]));
    let nearest = shape.project_point(&pose, point, true).point;
    json!({"distance": nearest.distance(point), "on_b": nearest.to_array()})
}

fn manifold(kinds: [&str; 2], case: &Value) -> Option<Value> {
    let [(pose_a, a), (pose_b, b)] = both(kinds, case);
    let mut found = ContactManifold::<(), ()>::new();
    DefaultQueryDispatcher
        .contact_manifold_convex_convex(&pose_a.inv_mul(&pose_b), &*a, &*b, None, None, 0.0, &mut found)
        .expect(SUPPORTED);
    // A positive distance marks a point that is only predicted.
    let touching = || found.points.iter().filter(|point| point.dist <= 0.0);
    let depth = touching().map(|point| -point.dist).reduce(f32::max)?;
    let points: Vec<_> = touching().map(|point| (pose_a * point.local_p1).to_array()).collect();
    Some(json!({"normal": (pose_a.rotation * found.local_n1).to_array(), "depth": depth, "points": points}))
}

fn bounds(kind: &str, case: &Value) -> Value {
    let (pose, shape) = placed(kind, &case["shape"]);
    let aabb = shape.compute_aabb(&pose);
    json!([aabb.center().to_array(), aabb.half_extents().to_array()].concat())
}

pub fn cuboid() -> Subject {
    Subject::new("f32", "center", &[])
        .suite("point", |case| contains("rect", &case["rect"], &case["point"]))
        .suite("overlap", |case| intersects(CUBOIDS, case))
        .suite("push", |case| push(CUBOIDS, case))
}

pub fn cast_cuboids() -> Subject {
    Subject::new("f32", "center", &["both-move"]).suite("sweep", |case| cast(CUBOIDS, case))
}

pub fn shapes() -> Subject {
    let with_area = ["circle", "capsule", "obb", "polygon"];
    Subject::new("f32", "center", &[])
        .each_kind("point", &with_area, |kind, case| contains(kind, &case["shape"], &case["point"]))
        .each_kind("ray", KINDS, ray)
        .each_pair("overlap", KINDS, intersects)
}

pub fn contact() -> Subject {
    Subject::new("f32", "center", &[]).each_pair("push", &["circle", "capsule", "obb", "polygon"], push)
}

pub fn cast_shapes() -> Subject {
    Subject::new("f32", "center", &[]).each_pair("sweep", &["circle", "capsule", "polygon"], cast)
}

pub fn distances() -> Subject {
    let pairs = ["circle-polygon", "segment-segment", "obb-obb", "polygon-polygon", "chain-compound"];
    Subject::new("f32", "center", &[]).chosen_pairs("distance", &pairs, distance).chosen_pairs(
        "distance",
        &["point-capsule", "point-polygon", "point-chain"],
        projection,
    )
}

pub fn nearest() -> Subject {
    let pairs = ["circle-polygon", "segment-segment", "capsule-obb", "circle-compound"];
    Subject::new("f32", "center", &[]).chosen_pairs("distance", &pairs, closest_points)
}

pub fn manifolds() -> Subject {
    let pairs = ["rect-rect", "circle-obb", "capsule-capsule", "obb-obb", "polygon-polygon"];
    Subject::new("f32", "center", &[]).chosen_pairs("manifold", &pairs, manifold)
}

pub fn parts() -> Subject {
    Subject::new("f32", "center", &[])
        .each_kind("point", &["compound"], |kind, case| contains(kind, &case["shape"], &case["point"]))
        .each_kind("ray", &["compound", "chain"], ray)
        .each_kind("bounds", &["capsule", "obb", "compound", "chain"], bounds)
        .chosen_pairs("overlap", &["compound-compound", "obb-chain"], intersects)
        .chosen_pairs("sweep", &["circle-chain"], cast)
}

#[derive(Default)]
struct Tree {
    bvh: Bvh,
    leaves: BTreeMap<u32, Aabb>,
}

impl World for Tree {
    fn apply(&mut self, op: &str, id: u64, operation: &Value) {
        let leaf = id.try_into().expect("the contract's max_id fits in 32 bits");
        if op == "remove" {
            self.leaves.remove(&leaf);
            self.bvh.remove(leaf);
        } else {
            self.leaves.insert(leaf, aabb_of(&operation["rect"]));
            self.bvh.insert(self.leaves[&leaf], leaf);
        }
    }

    fn step(&mut self, _dt: f64) -> Value {
        let mut pairs = Vec::new();
        for (&id, aabb) in &self.leaves {
            // Each pair is found from both ends.
            pairs.extend(self.bvh.intersect_aabb(aabb).filter(|&other| id < other).map(|other| [id, other]));
        }
        json!(pairs)
    }

    fn ray(&self, cast: &Value) -> Value {
        let ray = Ray::new(vector(&cast["from"]), vector(&cast["by"]));
        let first =
            self.bvh.cast_ray(&ray, 1.0, |id, best| self.leaves[&id].cast_local_ray(&ray, best, true));
        first.map(|(id, t)| json!({"id": id, "t": t})).into()
    }
}

pub fn bvh() -> Subject {
    Subject::new("f32", "corners", &["reuse-ids", "rays"]).suite("pairs", play::<Tree>)
}
