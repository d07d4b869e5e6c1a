//! rapier2d's character controller, among tiles of 16 by 16.

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

/// Where a box ends, to a hundredth. It is `[x, y, half width, half height]`, and tiles are given by their centres.
fn walk(up: Vector, tiles: &[[f32; 2]], [x, y, half_w, half_h]: [f32; 4], moves: &[[f32; 2]]) -> String {
    let mut world = PhysicsWorld::new();
    for &centre in tiles {
        world.colliders.insert(ColliderBuilder::cuboid(8.0, 8.0).translation(centre.into()));
    }
    world.step();
    let offset = CharacterLength::Absolute(0.01);
    let controller = KinematicCharacterController { up, offset, snap_to_ground: None, ..Default::default() };
    let (mut at, shape) = (Vector::new(x, y), Cuboid::new(Vector::new(half_w, half_h)));
    for &wanted in moves {
        let (queries, pose) = (world.query_pipeline(), Pose::from_translation(at));
        at += controller.move_shape(1.0 / 60.0, &queries, &shape, &pose, wanted.into(), |_| {}).translation;
    }
    format!("({:.2}, {:.2})", at.x, at.y)
}

fn main() {
    let wall = [[0.0, -8.0], [0.0, 8.0]];
    let fall = |side: f32| walk(Vector::Y, &wall, [15.0 * side, 0.0, 4.0, 4.0], &[[-4.0 * side, -4.0]]);
    println!("rapier-sticks-to-wall: {} from the left, {} from the right", fall(-1.0), fall(1.0));
    println!("rapier-creeps: {}", walk(Vector::Y, &wall, [13.0, 8.0, 4.0, 4.0], &[[-1.0, 0.0], [-8.0, 0.0]]));
    let floor = [[24.0, 40.0], [40.0, 40.0]];
    println!("rapier-stops-on-landing: {}", walk(-Vector::Y, &floor, [30.0, 27.0, 9.0, 4.0], &[[4.0, 2.0]]));
}
