//! parry2d: `Aabb`, the queries on cuboids, and the `Bvh`.

use std::collections::BTreeMap;

use hitproof::world::{Body, Id, World};
use hitproof::{Capability, Center, Check, Corners, Impact};
use parry2d::bounding_volume::{Aabb, BoundingVolume};
use parry2d::math::{Pose, Vector};
use parry2d::partitioning::Bvh;
use parry2d::query::{self, PointQuery, Ray, RayCast, ShapeCastOptions};
use parry2d::shape::Cuboid;

const SUPPORTED: &str = "parry supports two cuboids";

fn aabb_of(r: Corners<f32>) -> Aabb {
    Aabb::new(Vector::new(r.x0, r.y0), Vector::new(r.x1, r.y1))
}

fn pose(r: Center<f32>) -> Pose {
    Pose::translation(r.cx, r.cy)
}

fn shape(r: Center<f32>) -> Cuboid {
    Cuboid::new(Vector::new(r.half_w, r.half_h))
}

/// `Aabb` only casts rays, so the move is cast against the Minkowski difference.
fn cast_ray(a: Corners<f32>, da: [f32; 2], b: Corners<f32>) -> Option<Impact> {
    let (a, b) = (aabb_of(a), aabb_of(b));
    let difference = Aabb::new(b.mins - a.maxs, b.maxs - a.mins);
    difference.cast_local_ray(&Ray::new(Vector::ZERO, da.into()), 1.0, true).map(Impact::at)
}

pub fn aabb() -> Vec<Check<'static>> {
    vec![
        hitproof::point(|r, point: [f32; 2]| aabb_of(r).contains_local_point(point.into())),
        hitproof::overlap(|a, b| aabb_of(a).intersects(&aabb_of(b))),
        hitproof::sweep(cast_ray),
    ]
}

fn intersects(a: Center<f32>, b: Center<f32>) -> bool {
    query::intersection_test(&pose(a), &shape(a), &pose(b), &shape(b)).expect(SUPPORTED).intersecting
}

fn push(a: Center<f32>, b: Center<f32>) -> Option<[f32; 2]> {
    let contact = query::contact(&pose(a), &shape(a), &pose(b), &shape(b), 0.0).expect(SUPPORTED)?;
    // The normal points from a to b, and a depth is a negative distance.
    Some((contact.normal1 * contact.dist).into())
}

pub fn cuboid() -> Vec<Check<'static>> {
    vec![
        hitproof::point(|r, point: [f32; 2]| shape(r).contains_point(&pose(r), point.into())),
        hitproof::overlap(intersects),
        hitproof::push(push),
    ]
}

fn cast(a: Center<f32>, da: [f32; 2], b: Center<f32>, db: [f32; 2]) -> Option<Impact> {
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let hit = query::cast_shapes(&pose(a), da.into(), &shape(a), &pose(b), db.into(), &shape(b), options);
    hit.expect(SUPPORTED).map(|hit| Impact::at(hit.time_of_impact).with_normal(hit.normal2.to_array()))
}

pub fn cast_shapes() -> Vec<Check<'static>> {
    vec![hitproof::sweep_both(cast)]
}

#[derive(Default)]
struct Tree {
    bvh: Bvh,
    leaves: BTreeMap<Id, Aabb>,
}

fn leaf_index(id: Id) -> u32 {
    id.0.try_into().expect("the contract's max_id fits in 32 bits")
}

impl World for Tree {
    type Rect = Corners<f32>;
    type Output = (Id, Id);
    const CAN: &'static [Capability] = &[Capability::ReuseIds];

    fn add(&mut self, body: Body<Self::Rect>) {
        self.move_to(body.id, body.rect);
    }

    fn move_to(&mut self, id: Id, rect: Self::Rect) {
        self.leaves.insert(id, aabb_of(rect));
        self.bvh.insert(aabb_of(rect), leaf_index(id));
    }

    fn remove(&mut self, id: Id) {
        self.leaves.remove(&id);
        self.bvh.remove(leaf_index(id));
    }

    fn step(&mut self, _dt: f64) -> Vec<(Id, Id)> {
        let mut pairs = Vec::new();
        for (&id, aabb) in &self.leaves {
            let found = self.bvh.intersect_aabb(aabb).map(|leaf| Id(leaf.into()));
            // Each pair is found from both ends.
            pairs.extend(found.filter(|&other| id < other).map(|other| (id, other)));
        }
        pairs
    }
}

pub fn bvh() -> Vec<Check<'static>> {
    vec![hitproof::pairs(Tree::default)]
}
