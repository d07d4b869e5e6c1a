//! An adapter for Avian: its queries on colliders, and sensors in a Bevy app.

#[allow(dead_code)]
#[path = "../../rust/src/protocol.rs"]
mod protocol;

use std::cell::Cell;
use std::collections::HashMap;
use std::time::Duration;

use avian2d::collision::collider::contact_query;
use avian2d::prelude::*;
use bevy::prelude::{App, Entity, Fixed, Messages, MinimalPlugins, Time, Transform, TransformPlugin, Vec2};
use bevy::time::TimeUpdateStrategy;
use protocol::{Subject, World, floats, impact, list, play, whole};
use serde_json::{Value, json};

const SUPPORTED: &str = "Avian supports these shapes";
const KINDS: &[&str] = &["circle", "capsule", "obb", "polygon"];

fn vector(numbers: &Value) -> Vec2 {
    floats(numbers).into()
}

fn placed(kind: &str, shape: &Value) -> (Collider, Vec2, Rotation) {
    let number = |index: usize| shape[index].as_f64().expect("a number") as f32;
    let pair = |index| Vec2::new(number(index), number(index + 1));
    let level = Rotation::IDENTITY;
    match kind {
        "circle" => (Collider::circle(number(2)), pair(0), level),
        "obb" => {
            (Collider::rectangle(2.0 * number(2), 2.0 * number(3)), pair(0), Rotation::radians(number(4)))
        }
        "capsule" => (Collider::capsule_endpoints(number(4), pair(0), pair(2)), Vec2::ZERO, level),
        _ => {
            let polygon = Collider::convex_polyline(list(shape).iter().map(vector).collect());
            (polygon.expect("Avian takes a convex polygon"), Vec2::ZERO, level)
        }
    }
}

fn contains(kind: &str, case: &Value) -> bool {
    let (collider, at, turn) = placed(kind, &case["shape"]);
    collider.contains_point(at, turn, vector(&case["point"]))
}

fn ray(kind: &str, case: &Value) -> Option<Value> {
    let (collider, at, turn) = placed(kind, &case["shape"]);
    let (t, normal) = collider.cast_ray(at, turn, vector(&case["from"]), vector(&case["by"]), 1.0, true)?;
    Some(impact(t, normal.into()))
}

fn intersects(kinds: [&str; 2], case: &Value) -> bool {
    let ((a, at_a, turn_a), (b, at_b, turn_b)) = (placed(kinds[0], &case["a"]), placed(kinds[1], &case["b"]));
    contact_query::intersection_test(&a, at_a, turn_a, &b, at_b, turn_b).expect(SUPPORTED)
}

fn push(kinds: [&str; 2], case: &Value) -> Option<Value> {
    let ((a, at_a, turn_a), (b, at_b, turn_b)) = (placed(kinds[0], &case["a"]), placed(kinds[1], &case["b"]));
    let contact = contact_query::contact(&a, at_a, turn_a, &b, at_b, turn_b, 0.0).expect(SUPPORTED)?;
    // The normal points from a to b, in a's own frame.
    Some(json!((turn_a * contact.local_normal1 * -contact.penetration).to_array()))
}

fn colliders() -> Subject {
    Subject::new("f32", "center", &[])
        .each_kind("point", KINDS, contains)
        .each_kind("ray", KINDS, ray)
        .each_pair("overlap", KINDS, intersects)
        .each_pair("push", &["circle", "obb"], push)
}

/// Kinematic sensors. A step of a script is one update of fixed length; nothing moves by itself.
struct Sensors {
    app: App,
    entities: HashMap<u64, Entity>,
    /// It outlives the entities, since an exit may name a despawned one.
    ids: HashMap<Entity, u64>,
}

thread_local! {
    /// Building an app takes far longer than playing a script, so each script leaves an empty one for the next.
    static SPARE: Cell<Option<App>> = const { Cell::new(None) };
}

fn new_app() -> App {
    let step = Duration::from_micros(15_625);
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
        .insert_resource(Time::<Fixed>::from_duration(step))
        .insert_resource(TimeUpdateStrategy::ManualDuration(step));
    app.finish();
    app.update(); // No time passes in the first update.
    app
}

impl Default for Sensors {
    fn default() -> Self {
        Self { app: SPARE.take().unwrap_or_else(new_app), entities: HashMap::new(), ids: HashMap::new() }
    }
}

impl Drop for Sensors {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        for entity in self.entities.values() {
            self.app.world_mut().despawn(*entity);
        }
        self.step(0.0);
        SPARE.set(Some(std::mem::replace(&mut self.app, App::empty())));
    }
}

impl World for Sensors {
    fn apply(&mut self, op: &str, id: u64, operation: &Value) {
        let world = self.app.world_mut();
        let place = || Transform::from_translation(vector(&operation["rect"]).extend(0.0));
        let layers = || {
            let [layer, mask] = ["layer", "mask"].map(|key| whole(&operation[key]) as u32);
            CollisionLayers::from_bits(layer, mask)
        };
        if op == "add" {
            let [_, _, half_w, half_h] = floats(&operation["rect"]);
            let collider = Collider::rectangle(2.0 * half_w, 2.0 * half_h);
            let layers = if operation.get("layer").is_some() { layers() } else { CollisionLayers::DEFAULT };
            let sensor = (RigidBody::Kinematic, SleepingDisabled, Sensor, CollisionEventsEnabled);
            let entity = world.spawn((sensor, collider, layers, place())).id();
            self.entities.insert(id, entity);
            self.ids.insert(entity, id);
            return;
        }
        let mut entity = world.entity_mut(self.entities[&id]);
        match op {
            "remove" => {
                entity.despawn();
                self.entities.remove(&id);
            }
            "move" => _ = entity.insert(place()),
            "filter" => _ = entity.insert(layers()),
            "disable" => _ = entity.insert(ColliderDisabled),
            _ => _ = entity.remove::<ColliderDisabled>(),
        }
    }

    fn step(&mut self, _dt: f64) -> Value {
        self.app.update();
        let event = |kind, a, b| json!([kind, self.ids[&a], self.ids[&b]]);
        let world = self.app.world_mut();
        let mut ends = world.resource_mut::<Messages<CollisionEnd>>();
        let mut events: Vec<_> = ends.drain().map(|it| event("exit", it.collider1, it.collider2)).collect();
        let mut starts = world.resource_mut::<Messages<CollisionStart>>();
        events.extend(starts.drain().map(|it| event("enter", it.collider1, it.collider2)));
        events.into()
    }
}

fn sensors() -> Subject {
    Subject::new("f32", "center", &["layers", "enable", "reuse-ids"]).suite("contacts", play::<Sensors>)
}

fn main() -> std::process::ExitCode {
    protocol::serve(&[("avian-colliders", colliders), ("avian-sensors", sensors)])
}
