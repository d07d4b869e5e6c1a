//! parry2d's contact manifolds, on capsules and on triangles.

use parry2d::math::{Pose, Vector};
use parry2d::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry2d::shape::{Capsule, ConvexPolygon, Shape};

fn describe(a: &dyn Shape, b: &dyn Shape) -> String {
    let mut manifold = ContactManifold::<(), ()>::new();
    DefaultQueryDispatcher
        .contact_manifold_convex_convex(&Pose::IDENTITY, a, b, None, None, 0.0, &mut manifold)
        .unwrap();
    format!("normal {:.2}, depth {:.2}", manifold.local_n1, -manifold.find_deepest_contact().unwrap().dist)
}

fn triangle(corners: [[f32; 2]; 3]) -> ConvexPolygon {
    ConvexPolygon::from_convex_polyline(corners.map(Vector::from).to_vec()).unwrap()
}

fn main() {
    println!("parry-crossed-capsules: {}", describe(&Capsule::new_x(4.0, 1.0), &Capsule::new_y(4.0, 1.0)));

    let a = triangle([[1.0, 0.0], [2.0, 0.0], [2.0, 2.0]]);
    let b = triangle([[0.0, 1.0], [0.0, 0.0], [2.0, 2.0]]);
    println!("parry-shared-vertex: {}", describe(&a, &b));
}
