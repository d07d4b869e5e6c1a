//! Long games among many bodies at rest, played by the reference and fed to the checker.

use hitproof::contract::{Crossing, Events, FirstHit, Layers, Parting, Rule, Timer, Touch};
use hitproof::trace::Checker;
use hitproof::world::{Body, Damage, Filter, Id, Op, Step};
use hitproof::{Contract, Xywh, oracle};

type Steps = Vec<Step<Xywh<i32>>>;

/// Of 60 bodies a few change in each step, and now and then all of them do.
fn game(seed: u64, has_hazards: bool) -> Steps {
    let mut state = seed;
    let mut below = |bound: i32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as i32 % bound
    };
    let mut places: [Option<Xywh<i32>>; 60] = [None; 60];
    let step = |step: usize| {
        let changing: Vec<i32> = if step.is_multiple_of(50) {
            (0..60).collect()
        } else {
            (0..below(3)).map(|_| below(60)).collect()
        };
        let mut ops = Vec::new();
        for at in changing {
            let (id, place) = (Id(at as u64 + 1), &mut places[at as usize]);
            let filter = Filter { layer: 1 << below(2), mask: [1, 3, 3, 3][below(4) as usize] };
            ops.push(match (&mut *place, below(8)) {
                (None, _) => {
                    let mut body = Body::new(
                        id,
                        *place.insert(Xywh::new(below(40), below(40), 2 + below(5), 2 + below(5))),
                    );
                    let rules = [
                        Damage::Entry,
                        Damage::Once,
                        Damage::Pierce,
                        Damage::Contact,
                        Damage::Periodic { interval: 0.875 },
                    ];
                    body.damage = rules.get(below(10) as usize).copied().filter(|_| has_hazards);
                    body.cooldown = (has_hazards && body.damage.is_none()).then_some(1.5);
                    Op::Add(body)
                }
                (Some(_), 0) => {
                    *place = None;
                    Op::Remove(id)
                }
                (Some(_), 1) => Op::Filter(id, filter),
                (Some(rect), _) => {
                    *if below(2) == 0 { &mut rect.x } else { &mut rect.y } += below(25) - 12;
                    Op::Move(id, *rect)
                }
            });
        }
        Step::new(0.25, ops)
    };
    (0..140).map(step).collect()
}

fn contract(rules: &[Rule]) -> Contract {
    rules.iter().cloned().fold(Contract::open(), Contract::with)
}

#[test]
fn the_reference_passes_and_a_lost_event_fails_in_its_step() {
    let followed = [
        contract(&[]),
        contract(&[Rule::Touching(Touch::Hit), Rule::Crossing(Crossing::Reported)]),
        contract(&[Rule::Touching(Touch::Edge), Rule::Layers(Layers::Any)]),
        contract(&[
            Rule::Events(Events::EachSide),
            Rule::Layers(Layers::OneWay),
            Rule::OnRemove(Parting::Silent),
        ]),
    ];
    for (contract, seed) in followed.iter().zip(0..) {
        let (steps, mut world) = (game(seed, false), oracle::Contacts::new(contract).unwrap());
        let events: Vec<_> = steps.iter().map(|step| world.step(step).unwrap()).collect();
        let first_wrong = |contract: &Contract, lost: Option<usize>| {
            let mut checker = Checker::new(contract).unwrap();
            steps.iter().zip(&events).enumerate().position(|(at, (step, events))| {
                checker.step(step, &events[usize::from(lost == Some(at))..]).unwrap();
                checker.has_findings()
            })
        };
        assert_eq!(first_wrong(contract, None), None, "seed {seed}");
        assert_eq!(
            first_wrong(&Contract::new().with(Rule::OnRemove(Parting::Silent)), None),
            None,
            "seed {seed}"
        );
        let late_enters = (70..steps.len()).filter(|&at| events[at].first().is_some_and(|it| it.is_enter()));
        for lost in late_enters.take(4) {
            assert_eq!(first_wrong(contract, Some(lost)), Some(lost), "seed {seed}");
        }
    }
}

#[test]
fn the_hits_of_the_reference_pass_with_no_convention_declared() {
    let timers = [
        (FirstHit::OnEntry, Timer::Carry),
        (FirstHit::AfterInterval, Timer::Restart),
        (FirstHit::OnEntry, Timer::Shared),
    ];
    for ((first_hit, timer), seed) in timers.into_iter().zip(0..) {
        let mut world =
            oracle::Hits::new(&contract(&[Rule::FirstHit(first_hit), Rule::Timer(timer)])).unwrap();
        let (mut checker, mut count) = (Checker::new(&Contract::new()).unwrap(), 0);
        for step in game(seed, true) {
            for hit in world.step(&step).unwrap() {
                count += 1;
                checker.hit(hit);
            }
            checker.step(&step, &[]).unwrap();
        }
        assert!(count > 20, "the game should be busy");
        checker.report().assert();
    }
}
