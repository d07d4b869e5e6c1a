//! The judges of worlds against the second oracle, on random scripts.

use hitproof::case::{ContactsCase, HitsCase, PairsCase, Profile};
use hitproof::contract::{Crossing, Events, Layers, Order, Parting, Rule};
use hitproof::world::{Event, Op, Step};
use hitproof::{Capability, Contract, Xywh};

use super::{EVERYTHING, code};
use crate::draw::{Random, script};
use crate::second::worlds::{Habits, Model};

type Steps = Vec<Step<Xywh<i32>>>;

/// The habits that this seed draws, with a latency.
struct Drawn<const SEED: u64, const LATENCY: u64 = 0>;

impl<const SEED: u64, const LATENCY: u64> Profile for Drawn<SEED, LATENCY> {
    type Rect = Xywh<i32>;
    const CAN: &'static [Capability] = EVERYTHING;

    fn contract() -> Contract {
        habits(SEED).contract().with(Rule::Latency(LATENCY))
    }
}

/// Seed 0 leaves nothing optional, so each of its events is needed.
fn habits(seed: u64) -> Habits {
    let drawn = Habits::draw(&mut Random::new(seed));
    if seed > 0 {
        return drawn;
    }
    let (on_remove, on_disable) = (Parting::Exit, Parting::Exit);
    let (layers, events, order) = (Layers::Both, Events::Pair, Order::Any);
    Habits { layers, events, order, crossing: Crossing::Ignored, on_remove, on_disable, exits: true, ..drawn }
}

fn scripts(count: u64, reactions: bool) -> impl Iterator<Item = Steps> {
    (0..count).map(move |seed| script(&mut Random::new(seed), 4, 8, reactions))
}

fn harmless(mut steps: Steps) -> Steps {
    for op in steps.iter_mut().flat_map(|step| &mut step.ops) {
        if let Op::Add(body) = op {
            body.damage = None;
        }
    }
    steps
}

fn play<T>(seed: u64, steps: &Steps, detect: fn(&mut Model, &Step<Xywh<i32>>) -> Vec<T>) -> Vec<Vec<T>> {
    let mut model = Model::new(habits(seed));
    steps.iter().map(|step| detect(&mut model, step)).collect()
}

fn sound_worlds_pass<const SEED: u64>() {
    for steps in scripts(8, true).map(harmless) {
        let case = ContactsCase::<Drawn<SEED>>::new(&steps).unwrap();
        assert_eq!(code(case.judge(play(SEED, &steps, Model::events))), "ok", "{:?} {case:?}", habits(SEED));
    }
    for steps in scripts(8, false) {
        let case = HitsCase::<Drawn<SEED>>::new(&steps).unwrap();
        assert_eq!(code(case.judge(play(SEED, &steps, Model::hits))), "ok", "{:?} {case:?}", habits(SEED));
    }
}

#[test]
fn sound_worlds_pass_under_many_conventions() {
    sound_worlds_pass::<1>();
    sound_worlds_pass::<2>();
    sound_worlds_pass::<3>();
    sound_worlds_pass::<4>();
    sound_worlds_pass::<5>();
    sound_worlds_pass::<6>();
}

#[test]
fn a_world_that_detects_inside_each_operation_passes() {
    for steps in scripts(20, false).map(harmless) {
        let mut model = Model::new(habits(0));
        let eager = |step: &Step<_>| {
            step.ops.iter().flat_map(|&op| model.events(&Step::new(1.0, vec![op]))).collect()
        };
        let case = ContactsCase::<Drawn<0>>::new(&steps).unwrap();
        assert_eq!(code(case.judge(steps.iter().map(eager).collect())), "ok", "{case:?}");
    }
}

#[test]
fn a_world_that_lags_passes_within_its_latency() {
    for mut steps in scripts(12, false).map(harmless) {
        steps.extend(vec![Step::new(1.0, Vec::new()); 2]);
        let (case, mut events) =
            (ContactsCase::<Drawn<0, 2>>::new(&steps).unwrap(), play(0, &steps, Model::events));
        for lag in 0..=2 {
            assert_eq!(code(case.judge(events.clone())), "ok", "{lag} {case:?}");
            events.rotate_right(1);
        }
    }
}

/// Each answer that lacks one item of `right`.
fn with_one_lost<T: Clone>(right: &[Vec<T>]) -> Vec<Vec<Vec<T>>> {
    let places =
        right.iter().enumerate().flat_map(|(step, items)| (0..items.len()).map(move |item| (step, item)));
    let lose = |(step, item): (usize, usize)| {
        let mut answer = right.to_vec();
        answer[step].remove(item);
        answer
    };
    places.map(lose).collect()
}

#[test]
fn no_event_can_be_lost() {
    let mut tried = 0;
    for steps in scripts(12, false).map(harmless) {
        let case = ContactsCase::<Drawn<0>>::new(&steps).unwrap();
        for answer in with_one_lost::<Event>(&play(0, &steps, Model::events)) {
            assert!(case.judge(answer.clone()).is_err(), "{case:?} {answer:?}");
            tried += 1;
        }
    }
    assert!(tried > 20);
}

#[test]
fn no_pair_can_be_lost() {
    for steps in scripts(6, false).map(harmless) {
        let (case, right) = (PairsCase::<Drawn<0>>::new(&steps).unwrap(), play(0, &steps, Model::pairs));
        assert_eq!(code(case.judge(right.clone())), "ok", "{case:?}");
        let want: Vec<Vec<[u64; 2]>> =
            right.iter().map(|pairs| pairs.iter().map(|(a, b)| [a.0, b.0]).collect()).collect();
        for answer in with_one_lost(&right) {
            assert_eq!(
                case.judge(answer).unwrap_err().want,
                format!("{want:?}").replace(' ', ""),
                "{case:?}"
            );
        }
        assert_eq!(code(case.judge(Vec::new())), "bad-answer");
    }
}
