//! Whole suites on one core: generate, ask, judge.

use divan::Bencher;
use hitproof::Check;
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};

use crate::baseline::{self, Rect};
use crate::turns::{Side, compare};

/// The default budget of both suites.
const CASES: u64 = 70_000;
const PROPTEST_CASES: u32 = 5_000;

pub fn suite(cases: u64, check: fn() -> Check<'static>) -> Side<impl FnMut()> {
    Side(cases, move || assert!(check().cases(cases).run().is_ok_and(|report| report.passed())))
}

pub fn property<S: Strategy>(
    cases: u32,
    strategy: S,
    agrees: impl Fn(S::Value) -> bool,
) -> Side<impl FnMut()> {
    Side(cases.into(), move || {
        let mut runner = TestRunner::new(Config { cases, failure_persistence: None, ..Config::default() });
        let outcome = runner.run(&strategy, |case| {
            prop_assert!(agrees(case));
            Ok(())
        });
        assert!(outcome.is_ok());
    })
}

/// Two boxes, each as position and size.
fn boxes() -> impl Strategy<Value = [f64; 8]> {
    let (place, size) = (-100.0..100.0_f64, 1.0..100.0_f64);
    [&place, &place, &size, &size, &place, &place, &size, &size].map(Clone::clone)
}

fn corners([ax, ay, aw, ah, bx, by, bw, bh]: [f64; 8]) -> (Rect, Rect) {
    (Rect::new(ax, ay, ax + aw, ay + ah), Rect::new(bx, by, bx + bw, by + bh))
}

#[divan::bench(sample_count = 1)]
fn overlap_beside_proptest(bencher: Bencher<'_, '_>) {
    let baseline = property(PROPTEST_CASES, boxes(), |fields| {
        let (a, b) = corners(fields);
        baseline::float_overlap(a, b) == baseline::rational_overlap(fields)
    });
    compare(bencher, 41, suite(CASES, || hitproof::overlap(baseline::float_overlap)), baseline);
}

#[divan::bench(sample_count = 1)]
fn sweep_beside_proptest(bencher: Bencher<'_, '_>) {
    let baseline =
        property(PROPTEST_CASES, (boxes(), [-200.0..200.0_f64, -200.0..200.0_f64]), |(fields, d)| {
            let (a, b) = corners(fields);
            baseline::float_sweep(a, d, b).is_some() == baseline::rational_sweep(a, d, b).is_some()
        });
    compare(bencher, 41, suite(CASES, || hitproof::sweep(baseline::float_sweep)), baseline);
}

/// The default runs of a user's first tests. Run this group with `--profile dev` to see what they cost unoptimised.
#[divan::bench_group(sample_count = 3)]
mod defaults {
    use std::collections::{BTreeMap, BTreeSet};

    use hitproof::world::{Body, Event, Id, World};

    use super::*;

    #[derive(Default)]
    struct Sensors {
        bodies: BTreeMap<Id, Rect>,
        touching: BTreeSet<(Id, Id)>,
    }

    impl World for Sensors {
        type Rect = Rect;
        type Output = Event;

        fn add(&mut self, body: Body<Rect>) {
            self.bodies.insert(body.id, body.rect);
        }

        fn move_to(&mut self, id: Id, rect: Rect) {
            self.bodies.insert(id, rect);
        }

        fn remove(&mut self, id: Id) {
            self.bodies.remove(&id);
        }

        fn step(&mut self, _: f64) -> Vec<Event> {
            let (bodies, mut now): (Vec<_>, _) = (self.bodies.iter().collect(), BTreeSet::new());
            for (index, &(&second, &b)) in bodies.iter().enumerate() {
                for &(&first, &a) in &bodies[..index] {
                    if baseline::float_overlap(a, b) {
                        now.insert((first, second));
                    }
                }
            }
            let before = std::mem::replace(&mut self.touching, now);
            let exits = before.difference(&self.touching).map(|&(a, b)| Event::Exit(a, b));
            exits.chain(self.touching.difference(&before).map(|&(a, b)| Event::Enter(a, b))).collect()
        }
    }

    #[divan::bench(args = ["overlap", "sweep", "contacts"])]
    fn default_run(suite: &str) {
        let check = match suite {
            "overlap" => hitproof::overlap(baseline::float_overlap),
            "sweep" => hitproof::sweep(baseline::float_sweep),
            _ => hitproof::contacts(Sensors::default),
        };
        assert!(check.run().is_ok_and(|report| report.passed()));
    }
}
