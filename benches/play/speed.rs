//! Judged frames a second, on a game that costs next to nothing, in a level and in one ten times as large.

use std::hint::black_box;
use std::time::Instant;

use hitproof::Xywh;
use hitproof::play::{Body, Driver, Frame, Level};

const FRAMES: u64 = 1_000_000;
const RUNS: usize = 5;

/// A floor of tiles between two walls.
#[derive(Clone)]
struct Game {
    columns: u32,
    hero: Xywh<f64>,
    fall: f64,
}

impl Game {
    fn new(columns: u32) -> Self {
        Self { columns, hero: Xywh::new(40.0, 146.0, 12.0, 14.0), fall: 0.0 }
    }
}

impl Driver for Game {
    fn level(&self) -> Level {
        let floor = (0..self.columns).flat_map(|column| (10..15).map(move |row| (column, row)));
        let walls = (0..10).flat_map(|row| [(0, row), (self.columns - 1, row)]);
        let tile = |(column, row): (u32, u32)| {
            Xywh::new(16.0 * f64::from(column), 16.0 * f64::from(row), 16.0, 16.0)
        };
        Level::new().solids(&floor.chain(walls).map(tile).collect::<Vec<_>>())
    }

    fn step(&mut self, keys: &[&str], _: f64) -> Frame {
        let way = f64::from(keys.contains(&"right")) - f64::from(keys.contains(&"left"));
        self.hero.x = (self.hero.x + 2.5 * way).clamp(16.0, 16.0 * f64::from(self.columns) - 28.0);
        self.fall =
            if self.hero.y < 146.0 { self.fall + 0.45 } else { -7.0 * f64::from(keys.contains(&"jump")) };
        self.hero.y = (self.hero.y + self.fall).min(146.0);
        Frame::new([Body::new("hero", &self.hero).player()])
    }

    // With it, hardly a frame is replayed, so nearly all are judged.
    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}

pub fn run() {
    let bare = || {
        let mut game = Game::new(200);
        (0..FRAMES).for_each(|frame| {
            drop(black_box(
                game.step(black_box(&["right", "jump", "left"][(frame / 50 % 3) as usize..]), 0.016),
            ))
        });
    };
    let play = |columns| {
        assert!(
            hitproof::play(|| Game::new(columns), &["left", "right", "jump"])
                .frames(FRAMES)
                .run()
                .unwrap()
                .passed()
        )
    };
    let all: [(&str, &dyn Fn()); 3] = [
        ("the game's own loop", &bare),
        ("play, 1,020 solids", &|| play(200)),
        ("play, 10,020 solids", &|| play(2000)),
    ];
    let mut least = [f64::INFINITY; 3];
    for (at, (_, work)) in (0..RUNS).flat_map(|_| all.iter().enumerate()) {
        let started = Instant::now();
        work();
        least[at] = least[at].min(started.elapsed().as_secs_f64());
    }
    all.iter().zip(least).for_each(|((name, _), seconds)| {
        println!("{name:24}{:>12.0} frames a second", FRAMES as f64 / seconds)
    });
}
