//! What has no answer is an error of the right kind.

use hitproof::contract::{Edges, Response};
use hitproof::world::{Damage, Event, Filter, Id, Op, Step};
use hitproof::{Center, Contract, Corners, Error, ErrorKind, Rectangle, Xywh, oracle};

use crate::draw::add;

fn kind<T>(result: Result<T, Error>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

fn refuses<R: Rectangle<Number: From<f32>>>() {
    let number = R::Number::from;
    let (good, still) = (R::from_fields([1.0, 1.0, 2.0, 2.0].map(number)), [number(0.0); 2]);
    for (value, place) in
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].into_iter().flat_map(|v| (0..4).map(move |p| (v, p)))
    {
        let (mut fields, mut vector) = (good.fields(), still);
        (fields[place], vector[place % 2]) = (number(value), number(value));
        let bad = R::from_fields(fields);
        let step = Step::new(1.0, vec![Op::add(Id(1), bad)]);
        let kinds = [
            kind(oracle::overlap(bad, good)),
            kind(oracle::overlap(good, bad)),
            kind(oracle::push(bad, good)),
            kind(oracle::push(good, bad)),
            kind(oracle::point(bad, still, Edges::Open)),
            kind(oracle::point(good, vector, Edges::Open)),
            kind(oracle::sweep(bad, still, good)),
            kind(oracle::sweep(good, vector, good)),
            kind(oracle::sweep(good, still, bad)),
            kind(oracle::sweep_both(good, still, good, vector)),
            kind(oracle::walls(bad, still, &[], Response::Stop)),
            kind(oracle::walls(good, vector, &[], Response::Stop)),
            kind(oracle::walls(good, still, &[bad], Response::Stop)),
            kind(oracle::Contacts::new(&Contract::open()).unwrap().step(&step)),
            kind(oracle::Hits::new(&Contract::open()).unwrap().step(&step)),
        ];
        assert_eq!(kinds, [Some(ErrorKind::NotFinite); 15], "{bad:?}");
    }
}

#[test]
fn nan_and_infinity_are_refused_in_every_place() {
    refuses::<Corners<f32>>();
    refuses::<Xywh<f32>>();
    refuses::<Center<f32>>();
    refuses::<Corners<f64>>();
    refuses::<Xywh<f64>>();
    refuses::<Center<f64>>();
}

#[test]
fn a_step_that_is_not_valid_changes_nothing() {
    let rect = Xywh::new(0, 0, 1, 1);
    let periodic = |interval| add(Id(3), rect, |body| body.damage = Some(Damage::Periodic { interval }));
    let wrong = [
        (1.0, vec![Op::add(Id(1), rect)]),
        (1.0, vec![Op::Move(Id(3), rect)]),
        (1.0, vec![Op::Remove(Id(1)), Op::Remove(Id(1))]),
        (1.0, vec![Op::Filter(Id(3), Filter::default())]),
        (1.0, vec![Op::Disable(Id(3))]),
        (1.0, vec![Op::Enable(Id(3))]),
        (1.0, vec![periodic(0.0)]),
        (1.0, vec![periodic(-1.0)]),
        (-1.0, vec![]),
        (f64::NAN, vec![]),
        (f64::INFINITY, vec![]),
    ];
    for (dt, ops) in wrong {
        let mut world = oracle::Contacts::new(&Contract::open()).unwrap();
        world.step(&Step::new(0.0, vec![Op::add(Id(1), rect)])).unwrap();
        let step = Step::new(dt, [vec![Op::add(Id(2), rect)], ops].concat());
        assert!(world.step(&step).is_err(), "{step:?}");
        let events = world.step(&Step::new(1.0, vec![Op::add(Id(2), rect)]));
        assert_eq!(events, Ok(vec![Event::Enter(Id(1), Id(2))]), "{step:?}");
    }
}

#[test]
fn a_step_of_too_many_intervals_is_refused() {
    let hazard = |interval| {
        add(Id(1), Xywh::new(0, 0, 1, 1), |body| body.damage = Some(Damage::Periodic { interval }))
    };
    let mut world = oracle::Hits::new(&Contract::open()).unwrap();
    let mut step = |dt, ops| world.step(&Step::new(dt, ops));
    assert!(step(1.0, vec![hazard(0.0)]).unwrap_err().to_string().contains("an interval cannot be 0"));
    assert_eq!(kind(step(50_001.0, vec![hazard(0.5)])), Some(ErrorKind::Input));
    assert_eq!(step(50_000.0, vec![hazard(0.5)]), Ok(Vec::new()));
    assert_eq!(kind(step(50_001.0, Vec::new())), Some(ErrorKind::Input));
    assert_eq!(kind(step(f64::INFINITY, Vec::new())), Some(ErrorKind::NotFinite));
}
