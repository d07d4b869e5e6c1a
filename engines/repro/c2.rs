//! c2's manifolds, on boxes and on triangles.

use c2::prelude::*;
use c2::{AABB, Poly};

fn main() {
    let boxes = AABB::new([0.0, 0.0], [2.0, 10.0]).manifold(&AABB::new([1.5, 8.0], [4.0, 10.0]));
    let [point, _] = boxes.contact_points();
    println!("c2-box-point: ({}, {})", point.x(), point.y());

    let triangle = Poly::from_slice(&[[0.0, 0.0], [2.0, 0.0], [1.0, 2.0]]);
    let other = Poly::from_slice(&[[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);
    let (count, collides) = (triangle.manifold(&other).count(), triangle.collides_with(&other));
    println!("c2-first-normal: {count} points, though collides_with is {collides}");
}
