//! A fast box leaves a sensor in a straight line, in a rapier2d world with the default settings.

use std::sync::mpsc::channel;

use rapier2d::prelude::*;

fn main() {
    let mut world = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::new() };
    let zone = ColliderBuilder::cuboid(1.0, 1.0).sensor(true).active_events(ActiveEvents::COLLISION_EVENTS);
    world.insert(RigidBodyBuilder::fixed(), zone);
    // It moves 1 a step, so after the first step there is a gap of 0.002.
    let body =
        RigidBodyBuilder::dynamic().translation(Vector::new(0.502, 0.0)).linvel(Vector::new(60.0, 0.0));
    world.insert(body, ColliderBuilder::cuboid(0.5, 0.5));

    let (sender, receiver) = channel();
    let collector = ChannelEventCollector::new(sender, channel().0, channel().0);
    for _ in 0..5 {
        world.step_with_events(&(), &collector);
    }
    let events: Vec<_> =
        receiver.try_iter().map(|it| if it.started() { "Started" } else { "Stopped" }).collect();
    println!("rapier-second-enter: {}", events.join(", "));
}
