//! parry2d on two cuboids. A box is `[x, y, half width, half height]`.

use parry2d::math::{Pose, Vector};
use parry2d::query::{self, ShapeCastHit, ShapeCastOptions};
use parry2d::shape::Cuboid;

fn parts([x, y, half_w, half_h]: [f32; 4]) -> (Pose, Cuboid) {
    (Pose::translation(x, y), Cuboid::new(Vector::new(half_w, half_h)))
}

fn cast(a: [f32; 4], da: [f32; 2], b: [f32; 4]) -> Option<ShapeCastHit> {
    let ((pose_a, a), (pose_b, b)) = (parts(a), parts(b));
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    query::cast_shapes(&pose_a, da.into(), &a, &pose_b, Vector::ZERO, &b, options).unwrap()
}

fn distance(a: [f32; 4], b: [f32; 4]) -> Option<f32> {
    let ((pose_a, a), (pose_b, b)) = (parts(a), parts(b));
    query::contact(&pose_a, &a, &pose_b, &b, 0.0).unwrap().map(|contact| contact.dist)
}

fn main() {
    let time = |a, da, b| cast(a, da, b).map(|hit| hit.time_of_impact);
    let normal = |a, da, b| cast(a, da, b).map(|hit| hit.normal2.round());
    println!("parry-falls-through: {:?}", time([13., 3., 19., 1.], [0., -1.], [14., 0., 16., 2.]));
    println!("parry-still-overlap: {:?}", time([0., 0., 1., 1.], [0., 0.], [1., 0., 1., 1.]));
    println!("parry-cast-normal: {:?}", normal([0., 3., 4105., 1.], [-1., -1.], [4097., 0., 1., 2.]));
    println!(
        "parry-gjk-tolerance: {:?}",
        time([0., 0., 0.5, 0.5], [0., -1.], [0.562_500_7, 0., 0.0625, 0.5])
    );
    println!("parry-contact-apart: {:?}", distance([-520., 0., 6144., 1.], [1., 3., 1., 1.]));
    println!("parry-contact-depth: {:.4?}", distance([1., 0., 1., 53248.], [1., 1., 1., 1.]));
}
