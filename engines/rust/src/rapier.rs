//! rapier2d: sensors in a `PhysicsWorld`.

use std::collections::{HashMap, HashSet};
use std::sync::mpsc::{Receiver, channel};

use hitproof::world::{Body, Event, Filter, Id, World};
use hitproof::{Capability, Center, Check};
use rapier2d::prelude::*;

/// Steps a world, and returns its collision events in hitproof's terms.
pub struct Listener {
    collector: ChannelEventCollector,
    collisions: Receiver<CollisionEvent>,
    /// It outlives the colliders, since an exit may name a removed one.
    ids: HashMap<ColliderHandle, Id>,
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
    pub fn name(&mut self, collider: ColliderHandle, id: Id) {
        self.ids.insert(collider, id);
    }

    pub fn step(&self, world: &mut PhysicsWorld) -> Vec<Event> {
        world.step_with_events(&(), &self.collector);
        self.take_events()
    }

    /// Like `step`, but nothing moves.
    pub fn detect(&self, world: &mut PhysicsWorld) -> Vec<Event> {
        world.detect_collisions(&(), &self.collector);
        self.take_events()
    }

    fn take_events(&self) -> Vec<Event> {
        let translate = |event| match event {
            CollisionEvent::Started(a, b, _) => Event::Enter(self.ids[&a], self.ids[&b]),
            CollisionEvent::Stopped(a, b, _) => Event::Exit(self.ids[&a], self.ids[&b]),
        };
        self.collisions.try_iter().map(translate).collect()
    }
}

/// A sensor that reports its contacts.
pub fn sensor(rect: Center<f32>) -> ColliderBuilder {
    ColliderBuilder::cuboid(rect.half_w, rect.half_h)
        .sensor(true)
        .active_events(ActiveEvents::COLLISION_EVENTS)
}

fn groups(filter: Filter) -> InteractionGroups {
    let [layer, mask] = [filter.layer, filter.mask].map(|bits| Group::from_bits_retain(bits as u32));
    InteractionGroups::new(layer, mask, InteractionTestMode::And)
}

/// Weightless sensors that move only when told. They are dynamic because other pairs are silent by default.
pub struct Sensors {
    world: PhysicsWorld,
    listener: Listener,
    handles: HashMap<Id, (RigidBodyHandle, ColliderHandle)>,
    removing_self: HashSet<Id>,
}

impl Default for Sensors {
    fn default() -> Self {
        Self {
            world: PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::new() },
            listener: Listener::default(),
            handles: HashMap::new(),
            removing_self: HashSet::new(),
        }
    }
}

impl World for Sensors {
    type Rect = Center<f32>;
    type Output = Event;
    const CAN: &'static [Capability] =
        &[Capability::Layers, Capability::Enable, Capability::ReuseIds, Capability::Reactions];

    fn add(&mut self, Body { id, rect, filter, removes_itself, .. }: Body<Self::Rect>) {
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(rect.cx, rect.cy)).can_sleep(false);
        let (body, collider) = self.world.insert(body, sensor(rect).collision_groups(groups(filter)));
        self.listener.name(collider, id);
        self.handles.insert(id, (body, collider));
        if removes_itself {
            self.removing_self.insert(id);
        }
    }

    fn move_to(&mut self, id: Id, rect: Self::Rect) {
        self.world.bodies[self.handles[&id].0].set_translation(Vector::new(rect.cx, rect.cy), true);
    }

    fn remove(&mut self, id: Id) {
        let (body, _) = self.handles.remove(&id).expect("a live id");
        self.world.remove_body(body);
        self.removing_self.remove(&id);
    }

    fn set_filter(&mut self, id: Id, filter: Filter) {
        self.world.colliders[self.handles[&id].1].set_collision_groups(groups(filter));
    }

    fn set_enabled(&mut self, id: Id, enabled: bool) {
        self.world.colliders[self.handles[&id].1].set_enabled(enabled);
    }

    fn step(&mut self, dt: f64) -> Vec<Event> {
        self.world.integration_parameters.dt = dt as f32;
        let events = self.listener.step(&mut self.world);
        // A handler cannot change the world, so a game reacts while it reads the events.
        for (a, b) in events.iter().filter(|event| event.is_enter()).map(|event| event.ids()) {
            for id in [a, b] {
                if self.removing_self.contains(&id) {
                    self.remove(id);
                }
            }
        }
        events
    }
}

pub(crate) fn sensors() -> Vec<Check<'static>> {
    vec![hitproof::contacts(Sensors::default)]
}
