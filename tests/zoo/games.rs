//! `play` on the zoo's whole games.

use hitproof::Report;
use hitproof::zoo::{self, Specimen};

use crate::{assert_none, codes, specimen};

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("HITPROOF_SEEDS").map_or(1, |seeds| seeds.parse().unwrap())
}

fn runs() -> impl Iterator<Item = (&'static Specimen, u64)> + Send {
    zoo::games().flat_map(|game| seeds().map(move |seed| (game, seed)))
}

/// With neither `place` nor `copy`.
fn bare(game: &Specimen, seed: u64) -> Report {
    game.check().offering(false, false).seed(seed).run().unwrap()
}

#[test]
fn every_sound_game_passes() {
    assert_none(runs().filter(|(game, _)| game.code().is_none()), |(game, seed)| {
        let reports = [bare(game, seed), game.check().seed(seed).run().unwrap()];
        let failed = reports.iter().find(|report| !report.passed())?;
        Some(format!("{} on seed {seed}: a false alarm\n{failed}", game.name()))
    });
}

#[test]
fn every_fault_in_a_game_is_found_and_replays() {
    assert_none(runs().filter(|(game, _)| game.code().is_some()), |(game, seed)| {
        let report = game.check().seed(seed).run().unwrap();
        let found = report.findings().find(|it| Some(it.code.as_str()) == game.code());
        let replayed = found.map(|it| game.check().replay(&it.saved).run().unwrap());
        let replays = replayed.is_some_and(|it| codes(&it) == [game.code().unwrap()]);
        (!replays).then(|| {
            format!("{} on seed {seed}: {:?}, found: {}", game.name(), codes(&report), found.is_some())
        })
    });
}

#[test]
fn with_neither_method_most_faults_behind_the_jumps_are_found() {
    for seed in seeds() {
        let far = zoo::games().filter(|game| game.name().starts_with("play-far"));
        let missed: Vec<&str> = far
            .filter(|game| !codes(&bare(game, seed)).contains(&game.code().unwrap()))
            .map(Specimen::name)
            .collect();
        assert!(missed.len() <= 2, "seed {seed}: {missed:?}");
    }
}

#[test]
fn with_place_and_copy_nearly_every_surface_is_touched() {
    for name in ["play-platformer", "play-platformer-metres", "play-top-down"] {
        specimen(name).check().require("surfaces=95").assert();
    }
}

#[test]
fn a_finding_that_begins_with_place_says_so() {
    let saved = r#"{"version":1,"suite":"play","code":"crash","number":"f64","form":"xywh","case":{"place":[1060,400],"keys":[[[],60]]}}"#;
    let report = specimen("play-far-index").check().replay(saved).run().unwrap();
    let text = report.to_string();
    assert_eq!(codes(&report), ["crash"]);
    assert!(text.contains("began with place(") && text.contains("there is no row"), "{text}");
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
