//! What a mover says, or its contract declares, is held against it; and a remedy hides nothing.

use hitproof::contract::{OnGround, Rule};
use hitproof::{Contract, Moved, Report, TileMap, Xywh};

use crate::sound;

fn codes(report: &Report) -> Vec<&str> {
    report.findings().map(|finding| finding.code.as_str()).collect()
}

/// A sound mover whose flag is what `flag` makes of the true one and of the body's x.
fn with_flag(flag: fn(bool, f64) -> Option<bool>) -> Report {
    let step = |map: &TileMap, body: Xywh<f64>, by: [f64; 2]| {
        let at = sound(map, body, by);
        let mut moved = Moved::from(at);
        moved.on_ground = flag(by[1] > 0.0 && at[1] == body.y, at[0]);
        moved
    };
    hitproof::tiles(step).cases(1500).run().unwrap()
}

#[test]
fn a_flag_that_is_left_out_of_some_steps_says_no() {
    with_flag(|is_on_ground, _| is_on_ground.then_some(true)).assert();
    with_flag(|_, _| None).assert();
    for report in
        [with_flag(|is_on, _| (!is_on).then_some(false)), with_flag(|is_on, x| (x < 500.0).then_some(is_on))]
    {
        assert_eq!(codes(&report), ["ground-missed"]);
    }
    let declared = Contract::new().with(Rule::OnGround(OnGround::Stopped));
    assert!(!hitproof::tiles(sound).contract(declared).cases(200).run().unwrap().passed());
}

#[test]
fn the_fastest_shot_of_the_limits_is_sent_through_the_map() {
    let limits = [Rule::Speed(3000.0), Rule::Hz(60.0), Rule::Wall(16.0), Rule::Size(2.0)];
    let limits = limits.into_iter().fold(Contract::new(), Contract::with);
    let report = hitproof::tiles(sound).contract(limits.clone()).cases(1500).run().unwrap();
    assert_eq!(codes(&report), ["passes-through-solid"]);
    hitproof::tiles(sound).contract(limits.with(Rule::MaxMove(7.0))).cases(1500).assert();
}

#[test]
fn only_the_declared_bodies_are_laid_over_a_map() {
    let mut sizes = Vec::new();
    let note = |a: Xywh<f64>, _: &TileMap| {
        sizes.push([a.w, a.h]);
        false
    };
    let bodies = Contract::new().with(Rule::Bodies(vec![[200.0, 3.0]]));
    assert!(!hitproof::overlap_tiles(note).contract(bodies).cases(500).run().unwrap().passed());
    assert!(sizes[..500].iter().all(|size| size.map(f64::round) == [200.0, 3.0]));
}

#[test]
fn a_remedy_can_run_and_does_not_call_a_dropped_fraction_rounding() {
    let drops = |map: &TileMap, body: Xywh<f32>, by: [f32; 2]| {
        let body = Xywh::new(body.x.into(), body.y.into(), body.w.into(), body.h.into());
        sound(map, body, by.map(|part| f64::from(part.trunc()))).map(|part| part as f32)
    };
    let contracts =
        [vec![Rule::Snap(1.0)], vec![Rule::Snap(1.0), Rule::MaxMove(160.0)], vec![Rule::MinSize(16.0)]];
    for rules in contracts {
        let contract = rules.into_iter().fold(Contract::new(), Contract::with);
        let report = hitproof::tiles(drops).contract(contract).run().unwrap();
        assert!(!report.passed() && !report.to_string().contains("Ulps"), "{report}");
    }
    // A margin of a quarter of a tile would excuse this, but no walk can be made under it.
    let lags = |map: &TileMap, body: Xywh<f64>, by: [f64; 2]| sound(map, body, by.map(|part| part * 0.8));
    let coarse = Contract::new().with(Rule::MinSize(32.0)).with(Rule::Tile(16.0));
    let report = hitproof::tiles(lags).contract(coarse).run().unwrap();
    assert!(!report.passed() && !report.to_string().contains("Margin(5"), "{report}");
}
