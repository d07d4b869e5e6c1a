//! Records a rapier2d simulation as a trace and checks it, both from the file and step by step.
//!
//! Crates are thrown through sensor zones and fall under gravity. Rapier moves them; this program only watches.
//!
//! ```text
//! cargo run --example record_rapier -- rapier.jsonl
//! hitproof trace rapier.jsonl
//! ```
//!
//! Continuous detection is off, because its events belong to the next scene and some are false. `--ccd` after
//! the file leaves it on, and the check then fails.

use std::collections::{BTreeMap, VecDeque};
use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};

use hitproof::trace::{self, Checker};
use hitproof::world::{Event, Id, Op, Step};
use hitproof::{Center, Contract, Rectangle};
use hitproof_engines::{Listener, sensor};
use rapier2d::prelude::*;
use serde_json::{Value, json};

const STEPS: u64 = 600;
const ZONES: u64 = 6;
const STEPS_BETWEEN_THROWS: u64 = 5;
const MOST_CRATES: usize = 20;

type Scene = BTreeMap<Id, Center<f32>>;

#[derive(Default)]
struct Game {
    world: PhysicsWorld,
    listener: Listener,
    crates: VecDeque<RigidBodyHandle>,
    last_id: u64,
}

impl Game {
    fn spawn(&mut self, body: RigidBodyBuilder, rect: Center<f32>) -> RigidBodyHandle {
        self.last_id += 1;
        // hitproof judges boxes that do not turn.
        let body = body.translation(Vector::new(rect.cx, rect.cy)).lock_rotations();
        let collider = sensor(ColliderBuilder::cuboid(rect.half_w, rect.half_h));
        let (body, collider) = self.world.insert(body, collider.user_data(self.last_id.into()));
        self.listener.name(collider, self.last_id);
        body
    }

    /// The oldest crate makes room, wherever it is and whatever it touches.
    fn throw_crate(&mut self) {
        let spread = self.last_id as f32;
        let velocity = Vector::new(7.0 + 4.0 * spread.sin(), 8.0 + 3.0 * (1.7 * spread).cos());
        let body = self.spawn(RigidBodyBuilder::dynamic().linvel(velocity), Center::new(0.0, 0.0, 0.4, 0.3));
        self.crates.push_back(body);
        if self.crates.len() > MOST_CRATES {
            self.world.remove_body(self.crates.pop_front().expect("there are crates"));
        }
    }

    fn scene(&self) -> Scene {
        let entry = |(_, collider): (_, &Collider)| {
            let centre = collider.translation();
            let half = collider.shape().as_cuboid().expect("every shape is a cuboid").half_extents;
            (Id(collider.user_data as u64), Center::new(centre.x, centre.y, half.x, half.y))
        };
        self.world.colliders.iter().map(entry).collect()
    }
}

fn trace_line(scene: &Scene, events: &[Event]) -> Value {
    let body = |(id, rect): (&Id, &Center<f32>)| json!({"id": id.0, "rect": rect.fields()});
    let event = |event: &Event| {
        let (a, b) = event.ids();
        json!([if event.is_enter() { "enter" } else { "exit" }, a.0, b.0])
    };
    json!({"bodies": Value::from_iter(scene.iter().map(body)), "events": Value::from_iter(events.iter().map(event))})
}

fn changes(before: &Scene, now: &Scene) -> Vec<Op<Center<f32>>> {
    let removed = before.keys().filter(|id| !now.contains_key(id)).map(|&id| Op::Remove(id));
    let placed = now.iter().map(|(&id, &rect)| match before.contains_key(&id) {
        true => Op::Move(id, rect),
        false => Op::add(id, rect),
    });
    removed.chain(placed).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: record_rapier FILE [--ccd]")?;
    let keep_ccd = std::env::args().any(|argument| argument == "--ccd");
    let mut file = BufWriter::new(File::create(&path)?);
    writeln!(file, "{}", json!({"number": "f32", "form": "center"}))?;
    let contract = Contract::new();
    let mut checker = Checker::new(&contract)?;

    let mut game = Game::default();
    if !keep_ccd {
        game.world.integration_parameters.max_ccd_substeps = 0;
    }
    for zone in 1..=ZONES {
        game.spawn(RigidBodyBuilder::fixed(), Center::new(2.5 * zone as f32, 2.0, 0.75, 2.5));
    }
    let mut before = Scene::new();
    for step in 0..STEPS {
        if step % STEPS_BETWEEN_THROWS == 0 {
            game.throw_crate();
        }
        // Rapier detects first and moves afterwards, so a step's events are about the scene before it.
        let scene = game.scene();
        let event =
            |(began, a, b)| if began { Event::Enter(Id(a), Id(b)) } else { Event::Exit(Id(a), Id(b)) };
        let events: Vec<_> = game.listener.step(&mut game.world).into_iter().map(event).collect();

        writeln!(file, "{}", trace_line(&scene, &events))?;
        let dt = game.world.integration_parameters.dt.into();
        checker.step(&Step::new(dt, changes(&before, &scene)), &events)?;
        before = scene;
    }
    file.flush()?;

    checker.report().assert();
    trace::check(File::open(&path)?, &contract)?.assert();
    Ok(())
}
