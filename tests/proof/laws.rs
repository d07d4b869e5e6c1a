//! What must hold of any right oracle, with no second one to ask.

use std::collections::BTreeSet;

use hitproof::oracle::{self, Contacts, Relation, Sweep, Tie};
use hitproof::world::{Event, Id, Op};
use hitproof::{Center, Contract, Corners, Xywh};

use crate::draw::{Random, script};

type Shot = (Xywh<i32>, [i32; 2], Xywh<i32>);

fn shots() -> impl Iterator<Item = Shot> {
    let mut random = Random::new(1);
    let moves = [0, 0, 1, -1, 2, -2, 4, -4, 8, -8];
    (0..2000)
        .map(move |_| (random.small_box(), [random.pick(&moves), random.pick(&moves)], random.small_box()))
}

fn sweep((a, d, b): Shot) -> Sweep {
    oracle::sweep(a, d, b).unwrap()
}

fn turned(sweep: Sweep, turn: fn([i8; 2]) -> [i8; 2]) -> Sweep {
    match sweep {
        Sweep::Hit { t, normal } => Sweep::Hit { t, normal: turn(normal) },
        Sweep::Touch { t, normal, ties } => Sweep::Touch { t, normal: turn(normal), ties },
        other => other,
    }
}

#[test]
fn swapping_the_boxes_only_turns_the_normal() {
    for (a, d, b) in shots() {
        assert_eq!(oracle::overlap(a, b), oracle::overlap(b, a));
        assert_eq!(oracle::sweep_both(b, [0, 0], a, d), Ok(turned(sweep((a, d, b)), |[x, y]| [-x, -y])));
    }
}

#[test]
fn mirrors_only_turn_the_normal() {
    let flipped = |r: Xywh<i32>| Xywh { x: -r.x - r.w, ..r };
    let transposed = |r: Xywh<i32>| Xywh::new(r.y, r.x, r.h, r.w);
    for shot @ (a, [dx, dy], b) in shots() {
        assert_eq!(sweep((flipped(a), [-dx, dy], flipped(b))), turned(sweep(shot), |[x, y]| [-x, y]));
        assert_eq!(sweep((transposed(a), [dy, dx], transposed(b))), turned(sweep(shot), |[x, y]| [y, x]));
    }
}

#[test]
fn translation_changes_nothing() {
    let far = |r: Xywh<i32>| {
        Xywh::new(i64::MAX - 3 + i64::from(r.x), i64::MIN + 4 + i64::from(r.y), r.w.into(), r.h.into())
    };
    for shot @ (a, d, b) in shots() {
        assert_eq!(oracle::overlap(far(a), far(b)), oracle::overlap(a, b));
        assert_eq!(oracle::push(far(a), far(b)), oracle::push(a, b));
        assert_eq!(oracle::sweep(far(a), d.map(i64::from), far(b)), Ok(sweep(shot)));
        assert_eq!(oracle::sweep_both(a, [d[0] + 77, d[1] - 5], b, [77, -5]), Ok(sweep(shot)));
    }
}

#[test]
fn scale_and_form_change_nothing() {
    let units = [f64::from_bits(2), 2f64.powi(-500), 3.0, 2f64.powi(500), 2f64.powi(1020)];
    for (shot @ (a, d, b), unit) in shots().zip(units.into_iter().cycle()) {
        let at = |units: i32| f64::from(units) * unit;
        let corners = |r: Xywh<i32>| Corners::new(at(r.x), at(r.y), at(r.x + r.w), at(r.y + r.h));
        let center = |r: Xywh<i32>| {
            Center::new(at(2 * r.x + r.w) / 2.0, at(2 * r.y + r.h) / 2.0, at(r.w) / 2.0, at(r.h) / 2.0)
        };
        assert_eq!(oracle::overlap(center(a), center(b)), oracle::overlap(a, b));
        assert_eq!(
            oracle::push(corners(a), corners(b)).unwrap(),
            oracle::push(a, b).unwrap().map(|way| way.map(|part| part * unit))
        );
        assert_eq!(oracle::sweep(corners(a), d.map(at), corners(b)), Ok(sweep(shot)));
        assert_eq!(oracle::sweep(center(a), d.map(at), center(b)), Ok(sweep(shot)));
    }
}

#[test]
fn a_move_played_backwards_meets_the_same_box() {
    for shot @ (a, [dx, dy], b) in shots() {
        match (sweep(shot), sweep((Xywh { x: a.x + dx, y: a.y + dy, ..a }, [-dx, -dy], b))) {
            (Sweep::Miss, Sweep::Miss) | (Sweep::Inside, Sweep::Inside | Sweep::Hit { .. }) => {}
            (Sweep::Hit { t, .. }, Sweep::Inside) => assert!(t < 1.0, "{shot:?}"),
            (Sweep::Hit { t, .. }, Sweep::Hit { t: back, .. }) => assert!(t + back < 1.0, "{shot:?}"),
            (Sweep::Touch { ties, .. }, Sweep::Touch { ties: back, .. }) => {
                for (tie, reverse) in
                    [(Tie::Rest, Tie::Rest), (Tie::Leave, Tie::Arrive), (Tie::Corner, Tie::Corner)]
                {
                    assert_eq!(ties.iter().any(|t| t == tie), back.iter().any(|t| t == reverse), "{shot:?}");
                }
            }
            both => panic!("{shot:?}: {both:?}"),
        }
    }
}

#[test]
fn a_pushed_box_touches() {
    for (a, _, b) in shots() {
        let pushed =
            oracle::push(a, b).unwrap().map(|[dx, dy]| Xywh { x: a.x + dx as i32, y: a.y + dy as i32, ..a });
        let want = if pushed.is_some() { Relation::Touching } else { Relation::Apart };
        assert_eq!(oracle::overlap(pushed.unwrap_or(a), b), Ok(want), "{a:?} {b:?}");
    }
}

#[test]
fn events_alternate_and_no_contact_outlives_a_body() {
    for seed in 0..100 {
        let mut world = Contacts::new(&Contract::closed()).unwrap();
        let mut open: BTreeSet<(Id, Id)> = BTreeSet::new();
        for step in script(&mut Random::new(seed), 5, 20, false) {
            let removed = |id: Id| step.ops.contains(&Op::Remove(id));
            let mut orphans: BTreeSet<_> =
                open.iter().copied().filter(|&(a, b)| removed(a) || removed(b)).collect();
            for event in world.step(&step).unwrap() {
                match event {
                    Event::Enter(a, b) => assert!(open.insert((a, b)), "seed {seed}: {event:?}"),
                    Event::Exit(a, b) => {
                        assert!(open.remove(&(a, b)), "seed {seed}: {event:?}");
                        orphans.remove(&(a, b));
                    }
                }
            }
            assert!(orphans.is_empty(), "seed {seed}: {orphans:?}");
        }
    }
}
