//! `play` on the zoo's whole games, with neither `place` nor `copy` unless a test says so.

use hitproof::Report;
use hitproof::zoo::{self, Specimen};

use crate::{assert_none, codes, specimen};

fn runs() -> impl Iterator<Item = (&'static Specimen, u64)> + Send {
    let seeds: u64 = std::env::var("HITPROOF_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    zoo::games().flat_map(move |game| (0..seeds).map(move |seed| (game, seed)))
}

fn bare(game: &Specimen, seed: u64) -> Report {
    game.check().offering(false, false).seed(seed).run().unwrap()
}

#[test]
fn every_sound_game_passes() {
    assert_none(runs().filter(|(game, _)| game.code().is_none()), |(game, seed)| {
        let report = bare(game, seed);
        (!report.passed()).then(|| format!("{} on seed {seed}: a false alarm\n{report}", game.name()))
    });
}

#[test]
fn every_fault_in_a_game_is_found_and_replays() {
    assert_none(runs().filter(|(game, _)| game.code().is_some()), |(game, seed)| {
        let report = bare(game, seed);
        let found = report.findings().find(|it| Some(it.code.as_str()) == game.code());
        let replayed = found.map(|it| game.check().replay(&it.saved).run().unwrap());
        let replays = replayed.is_some_and(|it| codes(&it) == [game.code().unwrap()]);
        (!replays).then(|| {
            format!("{} on seed {seed}: {:?}, found: {}", game.name(), codes(&report), found.is_some())
        })
    });
}

#[test]
fn with_place_and_copy_nearly_every_surface_is_touched() {
    for name in ["play-platformer", "play-platformer-metres", "play-top-down"] {
        specimen(name).check().frames(100_000).require("surfaces=95").assert();
    }
}

#[test]
fn a_finding_that_begins_with_place_says_so() {
    let report = specimen("play-far-index").check().frames(12_000).run().unwrap();
    let text = report.to_string();
    assert_eq!(codes(&report), ["crash"]);
    assert!(text.contains("began with place(") && text.contains("there is no row 32"), "{text}");
}

#[test]
fn the_key_that_drops_the_player_is_found_and_can_be_denied() {
    use hitproof::contract::Rule;
    for (name, keys) in [("play-platformer", "down"), ("play-platformer-down-and-jump", "jump+down")] {
        let report = specimen(name).check().frames(100_000).run().unwrap();
        assert_eq!(report.suites[0].conventions, [Rule::DropKey(keys.into())], "{report}");
    }
    let none = hitproof::Contract::new().with(Rule::DropKey("none".into()));
    let report = specimen("play-platformer").check_with(&none).frames(100_000).run().unwrap();
    assert_eq!(codes(&report), ["falls-through-platform"]);
}

#[test]
fn a_seed_gives_the_same_report_again() {
    let run = |seed| specimen("play-platformer-y-first").check().frames(20_000).seed(seed).run().unwrap();
    assert_eq!(run(1), run(1));
    assert_ne!(run(1).suites, run(2).suites);
}
