//! Hits, misses, ties, times and normals.

use hitproof::case::{Profile, SweepCase};
use hitproof::contract::{Rule, Touch};
use hitproof::oracle::Tie;
use hitproof::{Contract, Impact, Xywh};
use num_traits::ToPrimitive;

use super::table::{Box64, numbers, singles};
use super::{Plain, code};
use crate::draw::Random;
use crate::second::motion::{self, Met};
use crate::second::{Region, exact};

/// Rows are `a | da | b`, perhaps with `| db`, and `miss` or a time, perhaps with a normal.
#[track_caller]
fn sweeps<P: Profile<Rect = Box64>>(table: &str) {
    singles(table, |view, case, answer| {
        let db = case.get(3).map_or([0.0; 2], |db| view.vector(db));
        let impact = numbers(answer).split_first().map(|(&t, normal)| match normal {
            [] => Impact::at(t),
            normal => Impact::at(t).with_normal(view.vector(normal)),
        });
        Ok(SweepCase::<P>::new(view.rect(&case[0]), view.vector(&case[1]), view.rect(&case[2]), db)?
            .judge(impact))
    });
}

#[test]
fn hits_and_misses_get_their_codes() {
    sweeps::<Plain>(
        "
        ok: 0 0 2 2 | 8 0 | 6 0 8 2 => 0.5
        ok: 0 0 2 2 | 2 0 | 6 0 8 2 => miss
        ok: 0 0 2 2 | 12 1 | 6 0 8 2 | 4 1 => 0.5
        ok: 0 0 2 2 | 8 0 | 6 0 8 2 | 8 0 => miss
        hit-missed: 0 0 2 2 | 8 0 | 6 0 8 2 => miss
        tunnelling: 0 0 2 2 | 16 0 | 6 0 1 2 => miss
        resting-contact-missed: 0 0 2 2 | 1 0 | 2 0 2 2 => miss
        inside-missed: 0 0 2 2 | 1 0 | 1 0 2 2 => miss
        false-hit: 0 0 2 2 | 2 0 | 6 0 8 2 => 1
        false-hit: 0 0 2 2 | -8 0 | 6 0 8 2 => 0
        false-hit: 0 0 2 2 | 8 0 | 6 3 8 2 => 0.5
        bad-answer: 0 0 2 2 | 8 0 | 6 0 8 2 => NaN
        # Rounding may decide a tie unless the move is a power of two, on the lattice.
        arrive-mismatch: 0 0 2 2 | 4 0 | 6 0 8 2 => 1
        ok: 0 0 2 2 | 3 0 | 5 0 8 2 => 1
        ok: 0 0 2 2 | 4 0 | 6 0 8.5 2 => 1
        ok: 300 0 2 2 | 4 0 | 306 0 8 2 => 1
        # No shift lets a move clear a wall, however thin.
        tunnelling: 90000 0 0.01 9 | 8 0 | 90004 0 0.01 9 => miss
    ",
    );
}

#[test]
fn times_and_normals_get_their_codes() {
    sweeps::<Plain>(
        "
        ok: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5 -1 0
        ok: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5000000000000006 -1 0
        ok: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5000000000000016 -1 0
        imprecise: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.500000000000002
        imprecise: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.499999999999998
        # Up to a sixteenth of the lattice's step, and a sixty-fourth of the two sizes, an error is imprecision.
        imprecise: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5075
        wrong-time: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.508
        imprecise: 0 0 0.5 9 | 8 0 | 4.5 0 1.5 9 => 0.5035
        wrong-time: 0 0 0.5 9 | 8 0 | 4.5 0 1.5 9 => 0.504
        imprecise: 90000 0 2 2 | 8 1 | 90006 0 8 4 => 0.515
        wrong-time: 90000 0 2 2 | 8 1 | 90006 0 8 4 => 0.516
        imprecise: 0 0 2 2 | 8 0 | 6 2.01 8 4 => 0.5
        wrong-time: 0 0 2 2 | 8 1 | 6 0 8 4 => 0
        wrong-time: 0 0 4 4 | 8 0 | 2 0 8 4 => 0.25
        wrong-time: 0 0 4 4 | 0 0 | 2 0 8 4 => 0.25
        time-out-of-range: 0 0 2 2 | 8 1 | 6 0 8 4 => 4
        time-out-of-range: 0 0 4 4 | 8 0 | 2 0 8 4 => -0.25
        time-out-of-range: 0 0 4 4 | 0 0 | 2 0 8 4 => -0.25
        ok: 0 0 4 4 | 8 0 | 2 0 8 4 => -0.00001
        ok: 0 0 4 4 | 1e-15 0 | 2 0 8 4 => -2
        wrong-normal: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5 1 0
        wrong-normal: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5 0 -1
        wrong-normal: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5 0 0
        # A normal may be as rough as an iterative solver leaves it.
        ok: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5 -0.96 0.04
        ok: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5 -1.04 0
        wrong-normal: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5 -1.06 0
        wrong-normal: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5 -0.94 0
        wrong-normal: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5 -0.96 0.28
        # On a corner either normal passes, or one between them; starting inside, any.
        ok: 0 0 2 2 | 8 8 | 6 6 4 4 => 0.5 -1 0
        ok: 0 0 2 2 | 8 8 | 6 6 4 4 => 0.5 0 -1
        ok: 0 0 2 2 | 8 8 | 6 6 4 4 => 0.5 -0.7 -0.7
        wrong-normal: 0 0 2 2 | 8 8 | 6 6 4 4 => 0.5 -0.6 -0.6
        wrong-normal: 0 0 2 2 | 8 8 | 6 6 4 4 => 0.5 0 1
        ok: 0 0 4 4 | 8 0 | 2 0 8 4 => 0 0 1
        # A time may be out of range by a distance within the slack, which is 2^-46 here.
        ok: 0 0 4 4 | 1.4210854715202004e-14 0 | 2 0 8 4 => -1
    ",
    );
}

#[test]
fn starting_inside_is_an_allowance() {
    profile!(Blind: Rule::Inside(Touch::Miss));
    profile!(Either: Rule::Inside(Touch::Either));
    profile!(Skin: Rule::Inside(Touch::Miss), Rule::Margin(1.0), Rule::Ulps(0.0));
    sweeps::<Blind>(
        "
        ok: 0 0 4 4 | 8 0 | 2 0 8 4 => miss
        inside-hit: 0 0 4 4 | 8 0 | 2 0 8 4 => 0
        resting-contact-missed: 0 0 2 2 | 1 0 | 2 0 2 2 => miss
    ",
    );
    sweeps::<Either>(
        "
        ok: 0 0 4 4 | 8 0 | 2 0 8 4 => miss
        ok: 0 0 4 4 | 8 0 | 2 0 8 4 => 0
    ",
    );
    sweeps::<Skin>(
        "
        ok: 0 0 4 4 | 8 0 | 3 0 8 4 => 0
        inside-hit: 0 0 4 4 | 8 0 | 2 0 8 4 => 0
    ",
    );
}

#[test]
fn only_a_speed_that_both_share_widens_the_slack() {
    // The boxes overlap by 2^-40, which is 256 ulps of 16 and one of 4096.
    sweeps::<Plain>(
        "
        ok: 0 0 8 8 | 0 4096 | 7.9999999999990905 0 8 8 | 0 4096 => miss
        imprecise: 0 0 8 8 | 0 4096 | 7.9999999999990905 0 8 8 => miss
        imprecise: 0 0 8 8 | 0 4096 | 7.9999999999990905 0 8 8 | 0 -4096 => miss
    ",
    );
}

type Key = fn(Touch) -> Rule;

const TIES: [(Tie, Key, &str); 6] = [
    (Tie::Rest, Rule::Rest, "rest"),
    (Tie::Slide, Rule::Slide, "slide"),
    (Tie::Graze, Rule::Graze, "graze"),
    (Tie::Leave, Rule::Leave, "leave"),
    (Tie::Arrive, Rule::Arrive, "arrive"),
    (Tie::Corner, Rule::Corner, "corner"),
];

/// Only this one of the ties is a hit.
struct Only<const TIE: usize>;

impl<const TIE: usize> Profile for Only<TIE> {
    type Rect = Xywh<i32>;

    fn contract() -> Contract {
        Contract::open().with(TIES[TIE].1(Touch::Hit))
    }
}

#[test]
fn each_tie_follows_its_own_rule() {
    fn judge<const TIE: usize>(a: Xywh<i32>, d: [i32; 2], b: Xywh<i32>, answer: Option<Impact>) -> String {
        code(SweepCase::<Only<TIE>>::new(a, d, b, [0, 0]).unwrap().judge(answer))
    }
    let (mut random, mut seen) = (Random::new(1), Vec::new());
    // Every set of ties that a touch can have, once.
    while seen.len() < 11 {
        let (a, b) = (random.small_box(), random.small_box());
        let d = [(); 2].map(|()| random.pick(&[0, 0, 2, -2, 4, -4]));
        let Met::At { t, ties, penetrates: false, .. } =
            motion::sweep(&Region::of(a), &exact(d), &Region::of(b))
        else {
            continue;
        };
        if seen.contains(&ties) {
            continue;
        }
        for (judge, (only, ..)) in
            [judge::<0>, judge::<1>, judge::<2>, judge::<3>, judge::<4>, judge::<5>].iter().zip(TIES)
        {
            for hit in [false, true] {
                let first = TIES.iter().find(|(tie, ..)| *tie == ties[0]).unwrap().2;
                let passes = ties.iter().any(|&tie| (tie == only) == hit);
                let want = if passes { "ok".into() } else { format!("{first}-mismatch") };
                assert_eq!(
                    judge(a, d, b, hit.then(|| Impact::at(t.to_f64().unwrap()))),
                    want,
                    "{a:?} {d:?} {b:?} {only:?}"
                );
            }
        }
        seen.push(ties);
    }
}

#[test]
fn with_no_slack_only_the_nearest_time_passes() {
    profile!(Strict: Rule::Ulps(0.0));
    profile!(Sliding: Rule::Slide(Touch::Hit));
    sweeps::<Strict>(
        "
        ok: 0 0 2 2 | 3 0 | 3 0 8 4 => 0.3333333333333333
        imprecise: 0 0 2 2 | 8 1 | 6 0 8 4 => 0.5000000000000001
    ",
    );
    sweeps::<Sliding>(
        "
        ok: 0 0 2 2 | 4 0 | -4 2 20 4 => 0
        wrong-time: 0 0 2 2 | 4 0 | -4 2 20 4 => 0.5
        ok: 0 0 2 2 | 4 0 | -4 2 20.5 4 => 0.5
    ",
    );
}

#[test]
fn the_normal_of_a_resting_box_must_not_point_into_the_face() {
    sweeps::<Plain>(
        "
        ok: 0 0 2 2 | 3 1 | 2 -4 8 9 => 0 -1 0
        wrong-normal: 0 0 2 2 | 3 1 | 2 -4 8 9 => 0 1 0
        wrong-normal: 0 0 2 2 | 3 1 | 2 -4 8 9 => 0 0.95 0.32
        wrong-normal: 0 0 2 2 | 3 1 | 2 2 8 9 => 0 0 1
        # Code that takes the start for one inside may give no normal, or one that only opposes the move.
        ok: 0 0 2 2 | 3 1 | 2 -4 8 9 => 0 0 0
        ok: 0 0 2 2 | 3 1 | 2 -4 8 9 => 0 -0.95 -0.32
        ok: 0 0 2 2 | 1 3 | 2 -4 8 9 => 0 0 -1
        # Where rounding may put the box inside, any passes.
        ok: 0.1 0 2 2 | 3 1 | 2.1 -4 8 9 => 0 1 0
    ",
    );
}

#[test]
fn from_inside_the_time_of_leaving_may_be_asked_for() {
    profile!(Exit: Rule::Inside(Touch::Exit));
    profile!(Either: Rule::Inside(Touch::Either));
    let right = "
        ok: 0 0 2 2 | 8 0 | -4 -4 8 8 => 0.5
        ok: 0 0 2 2 | 8 16 | -4 -4 8 8 => 0.25 1 0
        ok: 0 0 2 2 | 3 0 | -4 -4 8 8 => miss
        ok: 0 0 2 2 | 0 0 | -4 -4 8 8 => miss
        ok: 0 0 2 2 | 4 0 | -4 -4 8 8 => miss
        ok: 0 0 2 2 | 4 0 | -4 -4 8 8 => 1
        # A start that only touches may count as inside.
        ok: 0 0 2 2 | 8 0 | 2 0 2 2 => 0
        ok: 0 0 2 2 | 8 0 | 2 0 2 2 => 0.5
        ok: 0 0 2 2 | 1 0 | 2 0 2 2 => miss
        resting-contact-missed: 0 0 2 2 | 8 0 | 2 0 2 2 => miss
        wrong-time: 0 0 2 2 | 8 0 | 4 0 2 2 => 0.75
        leave-mismatch: 0 0 2 2 | -8 0 | 2 0 2 2 => 0
    ";
    sweeps::<Exit>(right);
    sweeps::<Either>(right);
    sweeps::<Exit>(
        "
        wrong-exit: 0 0 2 2 | 8 0 | -4 -4 8 8 => 0
        wrong-exit: 0 0 2 2 | 8 0 | -4 -4 8 8 => miss
        wrong-exit: 0 0 2 2 | 8 16 | -4 -4 8 8 => 0.5
        wrong-exit: 0 0 2 2 | 2 0 | -4 -4 8 8 => 1
    ",
    );
}
