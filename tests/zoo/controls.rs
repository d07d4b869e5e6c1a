//! Trivially broken code never passes, whatever the contract and however small the run.

use std::marker::PhantomData;

use hitproof::contract::{Rule, Touch};
use hitproof::world::{Body, Id, World};
use hitproof::{Check, Contract, Impact, Rectangle, Xywh};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A world that never reports anything.
struct Silent<R, O>(PhantomData<(R, O)>);

impl<R: Rectangle, O> World for Silent<R, O> {
    type Rect = R;
    type Output = O;

    fn add(&mut self, _: Body<R>) {}
    fn move_to(&mut self, _: Id, _: R) {}
    fn remove(&mut self, _: Id) {}
    fn step(&mut self, _: f64) -> Vec<O> {
        Vec::new()
    }
}

fn worlds<R: Rectangle>() -> Vec<Check<'static>> {
    vec![
        hitproof::pairs(|| Silent::<R, _>(PhantomData)),
        hitproof::contacts(|| Silent::<R, _>(PhantomData)),
        hitproof::hits(|| Silent::<R, _>(PhantomData)),
    ]
}

fn broken<R: Rectangle>() -> Vec<Check<'static>> {
    let zero = [R::Number::default(); 2];
    let functions = [
        hitproof::point(|_: R, _| false),
        hitproof::point(|_: R, _| true),
        hitproof::overlap(|_: R, _| false),
        hitproof::overlap(|_: R, _| true),
        hitproof::sweep(|_: R, _, _| None),
        hitproof::sweep(|_: R, _, _| Some(Impact::at(0.0))),
        hitproof::push(|_: R, _| None),
        hitproof::push(move |_: R, _| Some(zero)),
        hitproof::walls(|_: R, by, _| by),
        hitproof::walls(move |_: R, _, _| zero),
    ];
    functions.into_iter().chain(worlds::<R>()).collect()
}

fn contract(rules: impl IntoIterator<Item = Rule>) -> Contract {
    rules.into_iter().fold(Contract::new(), Contract::with)
}

/// Why the run could not have been failed. It must not pass, and must have no finding.
#[track_caller]
fn excuse(check: Check<'_>) -> String {
    match check.run() {
        Ok(report) => {
            assert!(report.to_json().contains(r#""verdict":"incomplete""#), "{report}");
            report.suites[0].cut_short.clone().unwrap()
        }
        Err(error) => error.to_string(),
    }
}

fn drawn_contract() -> impl Strategy<Value = Contract> {
    let maybe = |rule: fn(f64) -> Rule, values: &'static [f64]| {
        proptest::option::weighted(0.35, proptest::sample::select(values).prop_map(rule))
    };
    let range = proptest::sample::select(&[[0.0, 4.0], [0.0, 320.0], [1e6, 1_001_000.0], [-1e9, 1e9]][..]);
    let rules = vec![
        maybe(Rule::Margin, &[0.01, 0.5, 1.0, 16.0, 1e6]),
        maybe(Rule::Ulps, &[0.0, 1024.0, 1e7, 1e18]),
        maybe(Rule::MinSize, &[0.5, 12.0]),
        maybe(Rule::MaxSize, &[1.0, 2.0, 16.0, 64.0]),
        maybe(Rule::MaxMove, &[1e-3, 1.0, 8.0]),
        maybe(Rule::Quantum, &[0.25, 1.0, 16.0]),
        maybe(|steps| Rule::Latency(steps as u64), &[1.0, 8.0]),
        maybe(|bodies| Rule::MaxBodies(bodies as u64), &[2.0, 3.0]),
        maybe(|_| Rule::Touching(Touch::Either), &[0.0]),
        maybe(|_| Rule::Inside(Touch::Either), &[0.0]),
        maybe(|_| Rule::Extra(true), &[0.0]),
    ];
    (rules, proptest::option::of(range)).prop_map(|(rules, range)| {
        let ends = range.into_iter().flat_map(|[min, max]| [Rule::Min(min), Rule::Max(max)]);
        contract(rules.into_iter().flatten().chain(ends))
    })
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_control_passes_under_any_contract(
        contract in drawn_contract(), number in 0..3_usize, which in 0..13_usize, seed: u64, shard in 1..=4_u64,
    ) {
        let check = [broken::<Xywh<f32>>, broken::<Xywh<f64>>, broken::<Xywh<i32>>][number]().swap_remove(which);
        // No time is left for explaining, which has no say in the verdict.
        let check = check.contract(contract).seed(seed).cases(2).shard(shard, 4).time(std::time::Duration::from_nanos(1));
        if let Ok(report) = check.run() {
            prop_assert!(!report.passed(), "{report}");
        }
    }
}

#[test]
fn the_smallest_run_fails_every_control() {
    for check in broken::<Xywh<f64>>() {
        let report = check.cases(2).shard(4, 4).run().unwrap();
        assert!(report.findings().count() > 0, "{report}");
    }
}

#[test]
fn a_contract_that_leaves_nothing_to_fail_names_its_key() {
    for check in worlds::<Xywh<f64>>() {
        let why = excuse(check.contract(contract([Rule::Margin(1.0), Rule::MaxSize(2.0)])));
        assert!(why.contains("`margin`") && why.contains("`max_size`"), "{why}");
    }
    let far = contract([Rule::Min(1e6), Rule::Max(1_001_000.0), Rule::MaxSize(1.0)]);
    for check in worlds::<Xywh<f32>>() {
        let report = check.contract(far.clone()).cases(10).run();
        assert!(!report.is_ok_and(|report| report.passed()));
    }
    let ignores_walls = || hitproof::walls(|_: Xywh<f64>, by, _| by);
    let why = excuse(ignores_walls().contract(contract([Rule::Quantum(16.0), Rule::MaxMove(8.0)])));
    assert!(why.contains("`max_move`"), "{why}");
}

#[test]
fn a_class_in_which_no_answer_could_fail_is_untested() {
    let loose = contract([Rule::Margin(1.0), Rule::MaxMove(1.0)]);
    let report = hitproof::walls(|_: Xywh<f64>, by, _| by).contract(loose).require("blocked").run().unwrap();
    assert_eq!(report.unmet, ["blocked"], "{report}");

    let either = contract([Rule::Touching(Touch::Either)]);
    let report = crate::specimen("overlap-intervals").check().contract(either).cases(500).run().unwrap();
    assert!(report.passed() && report.suites[0].untested.iter().any(|it| it.name == "touching"), "{report}");
}
