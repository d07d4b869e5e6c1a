//! parry2d on balls, capsules and convex polygons.

use parry2d::math::{Pose, Vector};
use parry2d::query::{self, Ray, RayCast};
use parry2d::shape::{Ball, Capsule, ConvexPolygon};

fn main() {
    let origin = Pose::IDENTITY;
    let corners = vec![Vector::new(1.0, 1.0), Vector::ZERO, Vector::new(2.0, 1.0)];
    let triangle = ConvexPolygon::from_convex_polyline(corners).unwrap();
    let contact = query::contact(&origin, &triangle, &origin, &triangle, 0.0).unwrap().unwrap();
    println!("parry-epa-depth: depth {:.3}", contact.dist.abs());

    let capsule = Capsule::new(Vector::Y, Vector::ZERO, 1.0);
    let contact = query::contact(&origin, &capsule, &Pose::translation(1.0, 1.0), &Ball::new(1.0), 0.0);
    println!("parry-capsule-normal: {:.2}", contact.unwrap().unwrap().normal1);

    let hit = Ball::new(1.0).cast_local_ray_and_get_normal(&Ray::new(Vector::ZERO, Vector::X), 1.0, true);
    println!("parry-ray-from-centre: {}", hit.unwrap().normal);
}
