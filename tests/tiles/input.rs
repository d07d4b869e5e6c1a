//! Bad input is refused with its place.

use hitproof::case::TilesCase;
use hitproof::contract::Rule;
use hitproof::{Contract, TileMap, Xywh};

use crate::{body, map, sound};

#[test]
fn a_bad_map_is_refused_by_row_and_column() {
    let error = |tile, rows: &[&str]| TileMap::new(tile, rows).unwrap_err().to_string();
    assert_eq!(error(16.0, &["###", "#.#", "##"]), "row 2 has 2 tiles, but row 0 has 3");
    assert!(error(16.0, &["###", "#é#"]).starts_with("row 1, column 1: unknown tile `é`"));
    assert!(error(16.0, &[]).contains("at least one tile"));
    assert!(error(16.0, &["", ""]).contains("at least one tile"));
    for tile in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(error(tile, &["#"]).contains("a tile's side"));
    }
}

#[test]
fn a_body_that_does_not_fit_is_refused_with_the_tile_that_it_is_in() {
    let case =
        TilesCase::<Xywh<f64>>::new(map("#### #.## ####"), body([20.0, 16.0, 16.0, 16.0]), &[[1.0, 0.0]]);
    assert!(case.unwrap_err().to_string().ends_with("the solid tile at row 1, column 2"));
}

#[test]
fn a_declared_body_past_the_limit_is_refused() {
    let contract = Contract::new().with(Rule::Bodies(vec![[8.0, 8.0], [8.0, 1e6]]));
    let error = hitproof::tiles(sound).contract(contract).run().unwrap_err().to_string();
    assert!(error.contains("8 by 1000000 is past the limit"), "{error}");
}

#[test]
fn a_margin_that_would_hide_a_tile_is_refused() {
    let error = hitproof::tiles(sound).contract(Contract::new().with(Rule::Margin(1e4))).run().unwrap_err();
    assert!(error.to_string().contains("a quarter of a tile"), "{error}");
}

#[test]
fn only_the_declared_sizes_and_speeds_are_sent() {
    let rules = [Rule::Tile(12.0), Rule::Bodies(vec![[5.0, 30.0]]), Rule::MaxMove(2.5)];
    let step = |map: &TileMap, body: Xywh<f64>, by: [f64; 2]| {
        assert_eq!((map.tile(), body.w, body.h), (12.0, 5.0, 30.0));
        assert!(by[0].abs().max(by[1].abs()) <= 2.5);
        sound(map, body, by)
    };
    hitproof::tiles(step)
        .contract(rules.into_iter().fold(Contract::new(), Contract::with))
        .cases(1000)
        .assert();
}

#[test]
fn what_was_not_sent_is_listed() {
    let report = hitproof::tiles(sound).cases(1000).run().unwrap();
    let untested: Vec<&str> =
        report.suites[0].untested.iter().map(|untested| untested.name.as_str()).collect();
    for name in ["long-moves", "platform-landing", "slope", "on-ground", "own-levels", "tiny-moves"] {
        assert!(untested.contains(&name), "{name} is not among {untested:?}");
    }
}
