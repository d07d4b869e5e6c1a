//! Avian: two overlapping kinematic sensors that stand still. One has an empty mask at first.

use std::time::Duration;

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(16)));
    app.finish();

    let sensor = |mask| {
        let parts = (RigidBody::Kinematic, SleepingDisabled, Sensor, CollidingEntities::default());
        (parts, Collider::rectangle(2.0, 2.0), CollisionLayers::from_bits(1, mask))
    };
    let zone = app.world_mut().spawn(sensor(0)).id();
    app.world_mut().spawn(sensor(1));
    (0..10).for_each(|_| app.update());
    app.world_mut().entity_mut(zone).insert(CollisionLayers::from_bits(1, 1));
    (0..10).for_each(|_| app.update());
    println!("avian-late-layer: {} colliding", app.world().get::<CollidingEntities>(zone).unwrap().len());
    app.world_mut().entity_mut(zone).insert(Transform::from_xyz(1.0, 0.0, 0.0));
    (0..10).for_each(|_| app.update());
    println!("after a move: {} colliding", app.world().get::<CollidingEntities>(zone).unwrap().len());
}
