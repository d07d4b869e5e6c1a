//! How `play` fares: the frames until each fault in the zoo's games is first seen, and its speed beside a bare loop.
//!
//! `cargo bench --features zoo --bench play -- [search|speed] [the start of a name]`. `HITPROOF_SEEDS` is 3 by default.

mod speed;

use hitproof::Check;
use hitproof::zoo::{self, Specimen};

type Way = (&'static str, fn(Check<'static>) -> Check<'static>);

const WAYS: [Way; 4] = [
    ("random keys", |check| check.offering(false, false).only_random_keys()),
    ("neither", |check| check.offering(false, false)),
    ("copy", |check| check.offering(false, true)),
    ("place", |check| check.offering(true, false)),
];

/// For a fault, the median of the frames to it, and on how many seeds it was found. Else the least share of surfaces.
fn cell(game: &Specimen, way: &Way, seeds: u64) -> String {
    let reports: Vec<_> = (0..seeds).map(|seed| way.1(game.check()).seed(seed).run().unwrap()).collect();
    let Some(code) = game.code() else {
        let alarms: Vec<&str> =
            reports.iter().flat_map(|it| it.findings()).map(|it| it.code.as_str()).collect();
        let shares = reports
            .iter()
            .filter_map(|it| it.suites[0].played.as_ref())
            .map(|it| 100 * it.touched / it.surfaces.max(1));
        return format!("{}% {}", shares.min().unwrap_or(0), alarms.first().unwrap_or(&""));
    };
    let mut frames: Vec<u64> =
        reports.iter().filter_map(|it| it.findings().find(|it| it.code == code)?.first_case).collect();
    frames.sort_unstable();
    frames.get(frames.len() / 2).map_or("-".into(), |median| format!("{median} ({}/{seeds})", frames.len()))
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let runs = |part: &str| words.first().is_none_or(|word| word == part);
    if runs("search") {
        let seeds = std::env::var("HITPROOF_SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
        println!("{:32}{}", "", WAYS.map(|way| format!("{:>18}", way.0)).concat());
        for game in
            zoo::games().filter(|game| words.get(1).is_none_or(|start| game.name().starts_with(start)))
        {
            let cells = std::thread::scope(|scope| {
                WAYS.each_ref()
                    .map(|way| scope.spawn(move || cell(game, way, seeds)))
                    .map(|it| it.join().unwrap())
            });
            println!("{:32}{}", game.name(), cells.map(|cell| format!("{cell:>18}")).concat());
        }
    }
    if runs("speed") {
        speed::run();
    }
}
