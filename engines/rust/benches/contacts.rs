//! Times `oracle::Contacts` beside rapier2d's sensors, on one scene of 10,000 moving bodies.
//!
//! The contenders take turns step by step, so that a busy machine slows them alike, and they must agree on
//! every event.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use hitproof::world::{Body, Event, Id, Op, Step, World};
use hitproof::{Center, Contract, oracle};
use hitproof_engines::{Listener, sensor};
use rapier2d::prelude::*;

const BODIES: u64 = 10_000;
const STEPS: usize = 200;
const ARENA: f32 = 1024.0;

/// Every number is a multiple of 1/64, so rapier's `f32` arithmetic is exact and the events can be compared.
fn scene() -> Vec<Step<Center<f32>>> {
    let mut state = 1_u64;
    let mut between = |low: f32, high: f32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + ((state >> 33) % ((high - low) * 64.0) as u64) as f32 / 64.0
    };
    let mut movers: Vec<_> = (1..=BODIES)
        .map(|id| {
            let rect =
                Center::new(between(0.0, ARENA), between(0.0, ARENA), between(1.0, 4.0), between(1.0, 4.0));
            (Id(id), rect, [between(-0.5, 0.5), between(-0.5, 0.5)])
        })
        .collect();
    let dt = 1.0 / 60.0;
    let mut steps = vec![Step::new(dt, movers.iter().map(|&(id, rect, _)| Op::add(id, rect)).collect())];
    for _ in 0..STEPS {
        let moves = movers.iter_mut().map(|(id, rect, [dx, dy])| {
            (rect.cx, rect.cy) = (rect.cx + *dx, rect.cy + *dy);
            Op::Move(*id, *rect)
        });
        steps.push(Step::new(dt, moves.collect()));
    }
    steps
}

/// Weightless sensors on dynamic bodies, or Rapier's cheapest way to the same events: colliders with no bodies,
/// and detection with no simulation.
struct Sensors {
    has_bodies: bool,
    world: PhysicsWorld,
    listener: Listener,
    handles: HashMap<Id, ColliderHandle>,
}

impl Sensors {
    fn new(has_bodies: bool) -> Self {
        let world = PhysicsWorld { gravity: Vector::ZERO, ..PhysicsWorld::new() };
        Self { has_bodies, world, listener: Listener::default(), handles: HashMap::new() }
    }
}

impl World for Sensors {
    type Rect = Center<f32>;
    type Output = Event;

    fn add(&mut self, Body { id, rect, .. }: Body<Self::Rect>) {
        let collider = sensor(ColliderBuilder::cuboid(rect.half_w, rect.half_h));
        let at = Vector::new(rect.cx, rect.cy);
        let handle = if self.has_bodies {
            self.world.insert(RigidBodyBuilder::dynamic().translation(at).can_sleep(false), collider).1
        } else {
            let collider = collider.translation(at).active_collision_types(ActiveCollisionTypes::all());
            self.world.colliders.insert(collider)
        };
        self.listener.name(handle, id.0);
        self.handles.insert(id, handle);
    }

    fn move_to(&mut self, id: Id, rect: Self::Rect) {
        let (handle, at) = (self.handles[&id], Vector::new(rect.cx, rect.cy));
        match self.world.colliders[handle].parent() {
            Some(body) => self.world.bodies[body].set_translation(at, true),
            None => self.world.colliders[handle].set_translation(at),
        }
    }

    fn remove(&mut self, id: Id) {
        self.world.remove_collider(self.handles[&id]);
    }

    fn step(&mut self, _dt: f64) -> Vec<Event> {
        let advance = if self.has_bodies { Listener::step } else { Listener::detect };
        let event =
            |(began, a, b)| if began { Event::Enter(Id(a), Id(b)) } else { Event::Exit(Id(a), Id(b)) };
        advance(&self.listener, &mut self.world).into_iter().map(event).collect()
    }
}

fn in_order(events: Vec<Event>) -> Vec<(bool, Id, Id)> {
    let key = |event: Event| {
        let (a, b) = event.ids();
        (event.is_enter(), a.min(b), a.max(b))
    };
    let mut keys: Vec<_> = events.into_iter().map(key).collect();
    keys.sort_unstable();
    keys
}

fn timed(times: &mut Vec<Duration>, play: impl FnOnce() -> Vec<Event>) -> Vec<(bool, Id, Id)> {
    let start = Instant::now();
    let events = play();
    times.push(start.elapsed());
    in_order(events)
}

fn main() -> Result<(), hitproof::Error> {
    let mut reference = oracle::Contacts::new(&Contract::closed())?;
    let (mut sensors, mut bare_sensors) = (Sensors::new(true), Sensors::new(false));
    let mut times: [Vec<Duration>; 3] = Default::default();
    let mut event_count = 0;
    for (index, step) in scene().iter().enumerate() {
        let want = timed(&mut times[0], || reference.step(step).expect("a valid step"));
        assert!(timed(&mut times[1], || sensors.play(step)) == want, "sensors differ in step {index}");
        assert!(
            timed(&mut times[2], || bare_sensors.play(step)) == want,
            "bare sensors differ in step {index}"
        );
        event_count += want.len();
    }

    println!("{BODIES} bodies, each moved in each of {STEPS} steps; {event_count} events, the same from all");
    let medians = times.map(|mut times| {
        times.sort_unstable();
        times[times.len() / 2].as_secs_f64()
    });
    let names =
        ["oracle::Contacts", "rapier2d, sensors on dynamic bodies", "rapier2d, detect_collisions alone"];
    for (name, median) in names.iter().zip(medians) {
        println!("{name:<38}{:>7.2} ms a step (median){:>7.2}x", median * 1e3, median / medians[0]);
    }
    Ok(())
}
