//! rapier2d's sensors, as the subject, the recording and the benchmark use them.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, channel};

use rapier2d::prelude::*;

/// Whether a contact began or ended, and the ids of its two colliders.
pub type Change = (bool, u64, u64);

/// Steps a world, and returns its collision events.
pub struct Listener {
    collector: ChannelEventCollector,
    collisions: Receiver<CollisionEvent>,
    /// It outlives the colliders, since an exit may name a removed one.
    ids: HashMap<ColliderHandle, u64>,
}

impl Default for Listener {
    fn default() -> Self {
        let (sender, collisions) = channel();
        let collector = ChannelEventCollector::new(sender, channel().0, channel().0);
        Self { collector, collisions, ids: HashMap::new() }
    }
}

impl Listener {
    /// Says what events are to call this collider.
    pub fn name(&mut self, collider: ColliderHandle, id: u64) {
        self.ids.insert(collider, id);
    }

    pub fn step(&self, world: &mut PhysicsWorld) -> Vec<Change> {
        world.step_with_events(&(), &self.collector);
        self.take_events()
    }

    /// Like `step`, but nothing moves.
    pub fn detect(&self, world: &mut PhysicsWorld) -> Vec<Change> {
        world.detect_collisions(&(), &self.collector);
        self.take_events()
    }

    fn take_events(&self) -> Vec<Change> {
        let change =
            |it: CollisionEvent| (it.started(), self.ids[&it.collider1()], self.ids[&it.collider2()]);
        self.collisions.try_iter().map(change).collect()
    }
}

/// Makes a collider a sensor that reports its contacts.
pub fn sensor(collider: ColliderBuilder) -> ColliderBuilder {
    collider.sensor(true).active_events(ActiveEvents::COLLISION_EVENTS)
}
