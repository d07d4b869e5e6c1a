//! One textbook implementation passes every query for every pair of kinds.
//!
//! With `HITPROOF_SEEDS` it gets the default budget on each seed, and otherwise a small one in every third suite.

use hitproof::{Check, zoo};

use crate::assert_none;

fn assert_all_pass(checks: fn() -> Vec<(&'static str, Check<'static>)>, third: usize) {
    let seeds =
        std::env::var("HITPROOF_SEEDS").ok().map(|text| text.parse().expect("HITPROOF_SEEDS is a count"));
    let prefix = std::env::var("HITPROOF_SPECIMENS").unwrap_or_default();
    let count = checks().len();
    assert_eq!(
        count,
        2 * (8 * 8 - 1) + 9 * 8 + (3 * 6 * 6 - 1) + 3 * 8,
        "six queries of two shapes, and three of one"
    );
    let is_chosen = |at: &usize| seeds.is_some() || at % 3 == third;
    let runs =
        (0..seeds.unwrap_or(1)).flat_map(|seed| (0..count).filter(is_chosen).map(move |at| (seed, at)));
    assert_none(runs, |(seed, at)| {
        let (suite, check) = checks().swap_remove(at);
        let check = if seeds.is_some() { check } else { check.cases(400) };
        let report = suite.starts_with(&prefix).then(|| check.seed(seed).run().unwrap())?;
        (!report.passed()).then(|| format!("{suite} on seed {seed}: a false alarm\n{report}"))
    });
}

#[test]
fn the_textbook_passes_in_f64() {
    assert_all_pass(zoo::textbook::<f64>, 0);
}

#[test]
fn the_textbook_passes_in_f32() {
    assert_all_pass(zoo::textbook::<f32>, 1);
}
