//! rapier2d: sensors in a `PhysicsWorld`, and its character controller.

use std::collections::{HashMap, HashSet};

use hitproof_engines::{Listener, sensor};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;
use serde_json::{Value, json};

use crate::protocol::{Subject, World, floats, list, play, whole};

fn groups(operation: &Value) -> InteractionGroups {
    let [layer, mask] = ["layer", "mask"].map(|key| Group::from_bits_retain(whole(&operation[key]) as u32));
    InteractionGroups::new(layer, mask, InteractionTestMode::And)
}

/// Weightless sensors that move only when told. They are dynamic because other pairs are silent by default.
struct Sensors {
    world: PhysicsWorld,
    listener: Listener,
    handles: HashMap<u64, (RigidBodyHandle, ColliderHandle)>,
    removing_self: HashSet<u64>,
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

impl Sensors {
    fn add(&mut self, id: u64, operation: &Value) {
        let [x, y, half_w, half_h] = floats(&operation["rect"]);
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(x, y)).can_sleep(false);
        let mut collider = sensor(ColliderBuilder::cuboid(half_w, half_h));
        if operation.get("layer").is_some() {
            collider = collider.collision_groups(groups(operation));
        }
        let (body, collider) = self.world.insert(body, collider);
        self.listener.name(collider, id);
        self.handles.insert(id, (body, collider));
        if operation["on_enter"] == "remove-self" {
            self.removing_self.insert(id);
        }
    }

    fn remove(&mut self, id: u64) {
        let (body, _) = self.handles.remove(&id).expect("a live id");
        self.world.remove_body(body);
        self.removing_self.remove(&id);
    }
}

impl World for Sensors {
    fn apply(&mut self, op: &str, id: u64, operation: &Value) {
        match op {
            "add" => self.add(id, operation),
            "remove" => self.remove(id),
            "move" => self.world.bodies[self.handles[&id].0]
                .set_translation(floats(&operation["rect"]).into(), true),
            "filter" => self.world.colliders[self.handles[&id].1].set_collision_groups(groups(operation)),
            _ => self.world.colliders[self.handles[&id].1].set_enabled(op == "enable"),
        }
    }

    fn step(&mut self, dt: f64) -> Value {
        self.world.integration_parameters.dt = dt as f32;
        let events = self.listener.step(&mut self.world);
        // A handler cannot change the world, so a game reacts while it reads the events.
        for id in events.iter().filter(|event| event.0).flat_map(|&(_, a, b)| [a, b]) {
            if self.removing_self.contains(&id) {
                self.remove(id);
            }
        }
        events.iter().map(|&(began, a, b)| json!([if began { "enter" } else { "exit" }, a, b])).collect()
    }
}

pub fn sensors() -> Subject {
    Subject::new("f32", "center", &["layers", "enable", "reuse-ids", "reactions"])
        .suite("contacts", play::<Sensors>)
}

/// A fixed cuboid for each solid tile.
fn level(case: &Value) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    let side = case["tile"].as_f64().expect("a number") as f32;
    for (row, tiles) in list(&case["rows"]).iter().enumerate() {
        for (column, _) in tiles.as_str().expect("a row").match_indices('#') {
            let centre = (Vector::new(column as f32, row as f32) + 0.5) * side;
            world.colliders.insert(ColliderBuilder::cuboid(side / 2.0, side / 2.0).translation(centre));
        }
    }
    world.detect_collisions(&(), &()); // Queries see a collider only after this, or a step.
    world
}

fn walk(case: &Value) -> Value {
    let world = level(case);
    let controller = KinematicCharacterController {
        up: -Vector::Y,
        offset: CharacterLength::Absolute(0.01),
        // Snapping makes a move that was not asked for.
        snap_to_ground: None,
        ..Default::default()
    };
    let [x, y, half_w, half_h] = floats(&case["a"]);
    let (mut at, shape) = (Vector::new(x, y), Cuboid::new(Vector::new(half_w, half_h)));
    let step = |wanted| {
        let (queries, pose) = (world.query_pipeline(), Pose::from_translation(at));
        at += controller
            .move_shape(1.0 / 60.0, &queries, &shape, &pose, floats(wanted).into(), |_| {})
            .translation;
        json!({"at": at.to_array()})
    };
    list(&case["moves"]).iter().map(step).collect()
}

pub fn character() -> Subject {
    Subject::new("f32", "center", &[]).suite("tiles", walk)
}
