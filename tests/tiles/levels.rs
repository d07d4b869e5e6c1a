//! Walks in the user's own levels.

use hitproof::contract::Rule;
use hitproof::{Contract, TileMap, Xywh};

use crate::{cancel, map, sound};

#[test]
fn a_large_level_is_sent_in_small_parts() {
    let row = |row: usize| {
        (0..1000)
            .map(|column| if row.is_multiple_of(7) && column % 9 < 6 { '#' } else { '.' })
            .collect::<String>()
    };
    let level = TileMap::new(20.0, (0..1000).map(row)).unwrap();
    let mut largest = 0;
    let step = |map: &TileMap, body, by| {
        largest = if map.tile() == 20.0 { largest.max(map.columns()).max(map.rows()) } else { largest };
        sound(map, body, by)
    };
    hitproof::tiles(step).map("large", level).require("own-levels").cases(1000).assert();
    assert!((3..=32).contains(&largest), "{largest}");
}

#[test]
fn a_finding_gives_its_place_in_the_level() {
    let row = |row: usize| {
        (0..60)
            .map(|column| if row >= 30 && (40..43).contains(&column) && row < 33 { '.' } else { '#' })
            .collect::<String>()
    };
    let level = TileMap::new(20.0, (0..50).map(row)).unwrap();
    // No constructed map has tiles of this size, so only the level can show the fault.
    let step = |map: &TileMap, body: Xywh<f64>, by| cancel(map, body, by, |_, _| map.tile() != 20.0);
    let report = hitproof::tiles(step).map("cave", level).cases(3000).run().unwrap().to_string();
    let is_named = |(column, row)| report.contains(&format!("cave, column {column}, row {row}"));
    assert!((40..43).flat_map(|column| (30..33).map(move |row| (column, row))).any(is_named), "{report}");
}

#[test]
fn a_body_that_fits_nowhere_in_a_level_is_an_error_that_names_it() {
    let contract = Contract::new().with(Rule::Bodies(vec![[12.0, 20.0]]));
    let error =
        hitproof::tiles(sound).contract(contract).map("crawl", map("#### #..# ####")).run().unwrap_err();
    assert!(error.to_string().contains("crawl: a body of 12 by 20 fits nowhere"), "{error}");
}
