//! An answer passes exactly when a shift of b within the slack makes it right.
//!
//! The second oracle is asked about each shift. A shift after which the boxes only touch excuses either answer.

use hitproof::case::{
    ContactsCase, OverlapCase, PairsCase, PointCase, Profile, PushCase, SweepCase, WallsCase,
};
use hitproof::contract::{Edges, Response, Rule, Touch};
use hitproof::oracle::Relation;
use hitproof::world::{Event, Id, Op, Step};
use hitproof::{Corners, Impact, Rectangle, Xywh};
use num_traits::{Signed, ToPrimitive};

use crate::draw::{Random, Scalar};
use crate::second::motion::{self, Met};
use crate::second::{self, Move, Region, exact, whole};

profile!(Skin: Rule::Margin(1.0), Rule::Ulps(0.0));

/// Two boxes on the lattice that are thick enough for a margin of 1.
fn boxes(random: &mut Random) -> [Xywh<f64>; 2] {
    [(); 2].map(|()| {
        let mut draw = |low, high| f64::from(random.between(low, high));
        Xywh::new(draw(-5, 4), draw(-5, 4), draw(3, 7), draw(3, 7))
    })
}

/// On the lattice, if any shift by up to 1 changes an answer, then a whole one does.
fn shifted(b: Xywh<f64>) -> Vec<Region> {
    let b = Region::of(b);
    (0..9).map(|index| b.moved(&[whole(index / 3 - 1), whole(index % 3 - 1)])).collect()
}

#[test]
fn a_margin_excuses_an_overlap_or_a_point() {
    let mut random = Random::new(1);
    for _ in 0..150 {
        let [a, b] = boxes(&mut random);
        let (shifts, corner) = (shifted(b), [a.x, a.y]);
        for (answer, wrong, edges) in
            [(true, Relation::Apart, Edges::Closed), (false, Relation::Overlapping, Edges::Open)]
        {
            let right = shifts.iter().any(|b| second::overlap(&Region::of(a), b) != wrong);
            assert_eq!(
                OverlapCase::<Skin>::new(a, b).unwrap().judge(answer).is_ok(),
                right,
                "{a:?} {b:?} {answer}"
            );
            let right = shifts.iter().any(|b| second::point(b, &exact(corner), edges) == answer);
            assert_eq!(
                PointCase::<Skin>::new(b, corner).unwrap().judge(answer).is_ok(),
                right,
                "{b:?} {corner:?} {answer}"
            );
        }
    }
}

/// A push must end within the slack of touching, and be no longer than the depth and twice the slack.
#[test]
fn a_margin_excuses_a_push() {
    let mut random = Random::new(2);
    for _ in 0..60 {
        let [a, b] = boxes(&mut random);
        let (case, a) = (PushCase::<Skin>::new(a, b).unwrap(), Region::of(a));
        if second::overlap(&a, &Region::of(b)) != Relation::Overlapping {
            continue;
        }
        let shortest = |b: &Region| {
            let depth = second::push(&a, b).map(|way| second::length(&way));
            second::ways_out(&a, b).into_iter().filter(move |way| Some(second::length(way)) == depth)
        };
        let right: Vec<Move> = shifted(b).iter().flat_map(shortest).collect();
        let least = second::length(&second::push(&a, &Region::of(b)).unwrap());
        for (axis, length) in (-9..=9).flat_map(|length| [(0, f64::from(length)), (1, f64::from(length))]) {
            let mut push = [0.0; 2];
            push[axis] = length;
            let passes = case.judge(Some(push)).is_ok();
            assert!(passes || !right.contains(&exact(push)), "{case:?} {push:?} is right for some shift");
            let pushed = a.moved(&exact(push));
            let touches = shifted(b).iter().any(|b| second::overlap(&pushed, b) == Relation::Touching);
            assert_eq!(passes, touches && length.abs().exact() <= &least + whole(2), "{case:?} {push:?}");
        }
    }
}

fn shots(seed: u64, count: usize) -> impl Iterator<Item = (Xywh<f64>, [f64; 2], Xywh<f64>)> {
    let mut random = Random::new(seed);
    (0..count).map(move |_| {
        let [a, b] = boxes(&mut random);
        let d = [(); 2].map(|()| random.pick(&[0.0, 4.0, -4.0, 8.0, -8.0, 12.0, -12.0]));
        (Xywh { x: a.x - d[0] / 2.0, y: a.y - d[1] / 2.0, ..a }, d, b)
    })
}

#[test]
fn a_margin_excuses_a_miss() {
    profile!(BlindInside: Rule::Margin(1.0), Rule::Ulps(0.0), Rule::Inside(Touch::Miss));
    for (a, d, b) in shots(3, 100) {
        let met: Vec<Met> = shifted(b).iter().map(|b| motion::sweep(&Region::of(a), &exact(d), b)).collect();
        let right = met.iter().any(|met| matches!(met, Met::Miss | Met::At { penetrates: false, .. }));
        let case = SweepCase::<Skin>::new(a, d, b, [0.0; 2]).unwrap();
        assert_eq!(case.judge(None).is_ok(), right, "{case:?}");
        let starts_in = shifted(b).iter().any(|b| second::overlap(&Region::of(a), b) != Relation::Apart);
        let case = SweepCase::<BlindInside>::new(a, d, b, [0.0; 2]).unwrap();
        assert_eq!(case.judge(None).is_ok(), right || starts_in, "{case:?}");
    }
}

fn times_and_normals(seed: u64) {
    for (a, d, b) in shots(seed, 30) {
        let case = SweepCase::<Skin>::new(a, d, b, [0.0; 2]).unwrap();
        // At each quarter of the move the boxes are on the lattice again, so whole shifts still decide.
        let met: Vec<Met> = shifted(b).iter().map(|b| motion::sweep(&Region::of(a), &exact(d), b)).collect();
        let starts_in = shifted(b).iter().any(|b| second::overlap(&Region::of(a), b) != Relation::Apart);
        for t in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let there = Region::of(a).moved(&exact(d.map(|part| part * t)));
            let touches: Vec<Region> = shifted(b)
                .iter()
                .map(|b| there.against(b))
                .filter(|it| it.to_origin() == Relation::Touching)
                .collect();
            // Boxes that run side by side within the slack may be said to meet at any time until they must penetrate.
            let is_in_time = met.iter().any(|met| match met {
                Met::At { t: first, penetrates: true, .. } => *first >= t.exact(),
                other => *other != Met::Inside,
            });
            let is_at_once =
                starts_in && (t == 0.0 || (d != [0.0; 2] && d.iter().all(|part| part.abs() * t <= 1.0)));
            for normal in [None, Some([1, 0]), Some([-1, 0]), Some([0, 1]), Some([0, -1])] {
                let has_face = |touch: &Region, normal: [i8; 2]| {
                    (0..2).any(|axis| {
                        touch.reach(axis).is_eq() && motion::sign(&touch.centre[axis]) == normal[axis]
                    })
                };
                let right = is_at_once
                    || (is_in_time
                        && touches.iter().any(|touch| normal.is_none_or(|normal| has_face(touch, normal))));
                let impact = normal.map_or(Impact::at(t), |normal| Impact::at(t).with_normal(normal));
                // A normal may also be that of a face which lies within twice the slack.
                let passes = case.judge(Some(impact)).is_ok();
                assert!(passes == right || (passes && normal.is_some()), "{case:?} {impact:?}");
            }
        }
    }
}

#[test]
fn a_margin_excuses_a_time_and_a_normal() {
    times_and_normals(4);
}

#[test]
fn a_margin_excuses_more_times_and_normals() {
    times_and_normals(5);
}

fn shifted_walls<P: Profile<Rect = Xywh<f64>>>(response: Response) {
    let mut random = Random::new(6);
    for (a, d, b) in shots(7, 60) {
        let walls = [b, boxes(&mut random)[0]];
        let Ok(case) = WallsCase::<P>::new(a, d, &walls) else { continue };
        for shift in [[0.5, 0.5], [0.5, -0.5], [-0.5, 0.5], [-0.5, -0.5]] {
            let (a, walls) = (Region::of(a), walls.map(|wall| Region::of(wall).moved(&exact(shift))));
            if walls.iter().all(|wall| second::overlap(&a, wall) != Relation::Overlapping) {
                let made = motion::walls(&a, &exact(d), &walls, response).map(|part| part.to_f64().unwrap());
                assert_eq!(super::code(case.judge(made)), "ok", "{case:?} {shift:?} {made:?}");
            }
        }
    }
}

#[test]
fn a_margin_excuses_a_move_among_shifted_walls() {
    profile!(Stop: Rule::Margin(1.0), Rule::Response(Response::Stop));
    profile!(Slide: Rule::Margin(1.0), Rule::Response(Response::Slide));
    profile!(XThenY: Rule::Margin(1.0), Rule::Response(Response::XThenY));
    shifted_walls::<Stop>(Response::Stop);
    shifted_walls::<Slide>(Response::Slide);
    shifted_walls::<XThenY>(Response::XThenY);
}

/// Two boxes face each other at `edge`, across a gap of a whole number of `unit`. They are judged as touching up to
/// `at_rest` units, or `moving` units in a sweep.
fn gaps<P: Profile<Rect = Corners<T>>, T: Scalar>(edge: f64, unit: f64, at_rest: i32, moving: i32) {
    let size = (edge.abs() / 8.0).max(64.0 * unit);
    for units in [-moving - 1, -moving, -at_rest - 1, -at_rest, at_rest, at_rest + 1, moving, moving + 1] {
        let (start, number) = (edge + f64::from(units) * unit, T::saturating);
        let a = Corners::from_fields([edge - size, 0.0, edge, size].map(number));
        let b = Corners::from_fields([start, 0.0, edge + size, size].map(number));
        let (wrong, still) = (units >= 0, [number(0.0); 2]);
        let steps = [Step::new(1.0, vec![Op::add(Id(1), a), Op::add(Id(2), b)])];
        let verdicts = [
            OverlapCase::<P>::new(a, b).unwrap().judge(wrong),
            OverlapCase::<P>::new(b, a).unwrap().judge(wrong),
            PointCase::<P>::new(b, [edge, size / 2.0].map(number)).unwrap().judge(wrong),
            PushCase::<P>::new(a, b).unwrap().judge(wrong.then_some(still)),
            PairsCase::<P>::new(&steps).unwrap().judge(vec![Vec::from_iter(wrong.then_some((Id(1), Id(2))))]),
            ContactsCase::<P>::new(&steps)
                .unwrap()
                .judge(vec![Vec::from_iter(wrong.then_some(Event::Enter(Id(1), Id(2))))]),
        ];
        assert_eq!(
            verdicts.map(|verdict| verdict.is_ok()),
            [at_rest > 0 && units.abs() <= at_rest; 6],
            "{a:?} {b:?}"
        );
        let verdict =
            SweepCase::<P>::new(a, still, b, still).unwrap().judge(wrong.then_some(Impact::at(0.0)));
        assert_eq!(verdict.is_ok(), moving > 0 && units.abs() <= moving, "{a:?} {b:?}");
    }
}

#[test]
fn ulps_are_those_of_the_largest_edge() {
    profile!(Single in Corners<f32>);
    profile!(Double in Corners<f64>);
    profile!(Three in Corners<f64>: Rule::Ulps(3.0));
    profile!(WithMargin in Corners<f32>: Rule::Ulps(2.0), Rule::Margin(5.0 / 8192.0));
    for edge in [1.3e-9_f32, -0.3, 1300.1, -5000.1] {
        gaps::<Single, _>(edge.into(), (edge.abs().next_up() - edge.abs()).into(), 8, 8);
    }
    for edge in [1.5e-200_f64, -0.3, 1300.1] {
        gaps::<Double, _>(edge, edge.abs().next_up() - edge.abs(), 8, 8);
        gaps::<Three, _>(edge, edge.abs().next_up() - edge.abs(), 3, 3);
    }
    gaps::<WithMargin, _>(1300.1_f32.into(), 1.0 / 8192.0, 7, 7);
}

#[test]
fn integers_get_ulps_only_in_a_sweep() {
    profile!(Narrow in Corners<i32>: Rule::Full(true), Rule::MaxSize(1e18));
    profile!(Wide in Corners<i64>: Rule::Full(true), Rule::MaxSize(1e18));
    gaps::<Narrow, _>(1e7, 1.0, 0, 8);
    gaps::<Wide, _>(-4e7, 1.0, 0, 32);
}

#[test]
fn the_lattice_gets_no_ulps() {
    profile!(Rough in Corners<f32>: Rule::Ulps(65536.0));
    gaps::<Rough, _>(150.0, 1.0, 0, 0);
}

/// No contract at all.
struct Game;

impl Profile for Game {
    type Rect = Xywh<f64>;
}

#[test]
fn a_games_tolerance_follows_the_size_across_the_gap_and_the_longest_side() {
    for [across, along] in [[1.0, 1.0], [0.25, 0.5], [1024.0, 2.0], [2.0, 65_536.0_f64]] {
        let tolerance = across.max(1.0) / 16_384.0 + across.max(along) / 524_288.0;
        for (share, passes) in [(0.99, true), (1.01, false)] {
            for side in [1.0, -1.0] {
                let b = Xywh::new(across + side * share * tolerance, 0.0, across, along);
                let case = OverlapCase::<Game>::new(Xywh::new(0.0, 0.0, across, along), b).unwrap();
                assert_eq!(case.judge(side > 0.0).is_ok(), passes, "{case:?}");
            }
        }
    }
}

#[test]
fn a_games_tolerance_excuses_a_time_but_no_miss_by_speed() {
    let shot = |y: f64| {
        let (a, b) = (Xywh::new(0.0, y, 1.0, 1.0), Xywh::new(32_769.0, 0.0, 1.0, 1.0));
        SweepCase::<Game>::new(a, [65_536.0, 0.0], b, [0.0; 2]).unwrap()
    };
    let is_in_time = |off: f64| shot(0.0).judge(Some(Impact::at(0.5 + off / 16_384.0))).is_ok();
    assert_eq!([-1.1, -0.9, 0.9, 1.1].map(is_in_time), [false, true, true, false]);
    assert!(shot(0.999).judge(None).is_err() && shot(0.999_99).judge(None).is_ok());
}
