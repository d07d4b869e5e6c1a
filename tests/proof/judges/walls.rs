//! Moves among walls.

use hitproof::Xywh;
use hitproof::case::{Profile, WallsCase};
use hitproof::contract::{Response, Rule};
use hitproof::oracle::Relation;
use num_traits::ToPrimitive;

use super::code;
use super::table::{Box64, numbers, singles};
use crate::draw::Random;
use crate::second::{self, Region, exact, motion};

profile!(Stop: Rule::Response(Response::Stop));
profile!(Slide: Rule::Response(Response::Slide));
profile!(XThenY: Rule::Response(Response::XThenY));
profile!(YThenX: Rule::Response(Response::YThenX));

/// Rows are `a | da | wall | wall…`. The walls are judged in both orders.
#[track_caller]
fn moves<P: Profile<Rect = Box64>>(table: &str) {
    singles(table, |view, case, answer| {
        let mut walls: Vec<Box64> = case[2..].iter().map(|wall| view.rect(wall)).collect();
        let judge = |walls: &[Box64]| {
            let case = WallsCase::<P>::new(view.rect(&case[0]), view.vector(&case[1]), walls)?;
            Ok(case.judge(view.vector(&numbers(answer))))
        };
        let verdict = judge(&walls);
        walls.reverse();
        assert_eq!(judge(&walls).map(code), verdict.clone().map(code));
        verdict
    });
}

#[test]
fn moves_get_their_codes() {
    let along_one_axis = "
        ok: 0 0 2 2 | 8 0 | 6 0 1 2 => 4 0
        ok: 0 0 2 2 | 8 0 | 6 2 1 2 => 8 0
        ok: 0 0 2 2 | -8 0 | 2 0 1 2 => -8 0
        ok: 0 0 2 2 | 8 0 | 2 0 1 2 => 0 0
        ends-inside-wall: 0 0 2 2 | 8 0 | 6 0 1 2 => 5 0
        passes-through-wall: 0 0 2 2 | 8 0 | 6 0 1 2 => 8 0
        passes-through-wall: 0 0 2 2 | 16 0 | 6 0 1 2 | 12 0 1 2 => 10 0
        stopped-short: 0 0 2 2 | 8 0 | 6 0 1 2 => 3 0
        stopped-short: 0 0 2 2 | 8 0 | 6 2 1 2 => 4 0
        stopped-short: 0 0 2 2 | -8 0 | 2 0 1 2 => 0 0
        wrong-move: 0 0 2 2 | 8 0 | 6 0 1 2 => -1 0
        wrong-move: 0 0 2 2 | 8 0 | 6 0 1 2 => 4 1
        wrong-move: 0 0 2 2 | 8 0 | 6 2 1 2 => 9 0
        ok: 0 0 2 2 | 8 0 | -2 -2 8 2 | 6 -2 8 2 => 8 0
        seam-snag: 0 0 2 2 | 8 0 | -2 -2 8 2 | 6 -2 8 2 => 4 0
        seam-snag: 0 0 2 2 | 7 0 | -2 -2 8 2 | 6 -2 8 2 => 4 0
        stopped-short: 0 0 2 2 | 8 0 | -2 -2 8 2 | 6 -2 8 2 => 3 0
        stopped-short: 0 0 2 2 | 8 0 | -2 -2 2 2 | 6 -2 8 2 => 4 0
        bad-answer: 0 0 2 2 | 8 0 | 6 0 1 2 => inf 0
    ";
    moves::<Stop>(along_one_axis);
    moves::<Slide>(along_one_axis);
    moves::<XThenY>(along_one_axis);
}

#[test]
fn each_response_has_its_own_end() {
    moves::<Stop>(
        "
        ok: 0 0 2 2 | 8 4 | 6 -9 1 20 => 4 2
        wrong-move: 0 0 2 2 | 8 4 | 6 -9 1 20 => 4 4
        wrong-move: 0 0 2 2 | 8 4 | 6 -9 1 20 => 4 1
        wrong-move: 0 0 2 2 | 8 4 | 6 -9 1 20 => 4 3
        # The end lies beyond the wall, but there is a clear way to it.
        stopped-short: 0 0 2 2 | 8 8 | 4 3 1 9 => 8 0
    ",
    );
    moves::<Slide>("
        ok: 0 0 2 2 | 8 4 | 6 -9 1 20 => 4 4
        stopped-short: 0 0 2 2 | 8 4 | 6 -9 1 20 => 4 2
        stopped-short: 0 0 2 2 | 8 4 | 6 -9 1 20 => 4 3
        wrong-move: 0 0 2 2 | 8 4 | 6 -9 1 20 => 4 6
        ok: 0 0 2 2 | 8 4 | 6 -9 1 20 | 0 5 6 1 => 4 3
        # Where a lone corner is met exactly, either way round passes. At a seam, only the way along the face does.
        ok: 0 0 2 2 | 8 8 | 6 6 9 9 => 4 8
        ok: 0 0 2 2 | 8 8 | 6 6 9 9 => 8 4
        ok: 0 0 2 2 | 8 8 | 6 6 9 9 | -3 6 9 9 => 8 4
        seam-snag: 0 0 2 2 | 8 -1 | -2 -2 8 2 | 6 -2 8 2 => 4 0
    ");
}

/// On the lattice nothing passes but the second oracle's answer, and its answer with the axes swapped.
fn only_the_right_end_passes<P: Profile<Rect = Box64>>(response: Response, swapped: Response) {
    let mut random = Random::new(1);
    for _ in 0..25 {
        let mut draw = || {
            let Xywh { x, y, w, h } = random.small_box();
            Xywh::new(x.into(), y.into(), w.min(2).into(), h.min(2).into())
        };
        let (a, mut walls): (Box64, Vec<Box64>) = (draw(), (0..9).map(|_| draw()).collect());
        walls.retain(|&wall| second::overlap(&Region::of(a), &Region::of(wall)) != Relation::Overlapping);
        let d = [a.x, a.y].map(|at| -at.signum() * random.pick(&[0.0, 2.0, 4.0, 4.0, 4.0]));
        let end = |view: fn(Box64) -> Box64, d: [f64; 2], response| {
            let walls: Vec<Region> = walls.iter().map(|&wall| Region::of(view(wall))).collect();
            motion::walls(&Region::of(view(a)), &exact(d), &walls, response)
                .map(|part| part.to_f64().unwrap())
        };
        let [y, x] = end(|r| Xywh::new(r.y, r.x, r.h, r.w), [d[1], d[0]], swapped);
        let right = [end(|rect| rect, d, response), [x, y]];
        let case = WallsCase::<P>::new(a, d, &walls).unwrap();
        let ends =
            (0..25).map(|index| [f64::from(index / 5) * d[0] / 4.0, f64::from(index % 5) * d[1] / 4.0]);
        for answer in ends.chain(right) {
            assert_eq!(
                case.judge(answer).is_ok(),
                right.contains(&answer),
                "{case:?} {answer:?}, not {right:?}"
            );
        }
    }
}

#[test]
fn only_the_right_stop_passes() {
    only_the_right_end_passes::<Stop>(Response::Stop, Response::Stop);
}

#[test]
fn only_the_right_slide_passes() {
    only_the_right_end_passes::<Slide>(Response::Slide, Response::Slide);
}

#[test]
fn only_the_right_move_on_x_then_y_passes() {
    only_the_right_end_passes::<XThenY>(Response::XThenY, Response::YThenX);
}

#[test]
fn only_the_right_move_on_y_then_x_passes() {
    only_the_right_end_passes::<YThenX>(Response::YThenX, Response::XThenY);
}

#[test]
fn rounding_may_snag_a_slide_unless_its_arithmetic_is_exact() {
    moves::<Slide>(
        "
        seam-snag: 0 0 2 2 | 8 16 | 6 -9 2 20 | 6 11 2 20 => 4 9
        ok: 0 0 2 2 | 6 16 | 5 -9 2 20 | 5 11 2 20 => 3 9
        ok: 0 0 2 2 | 8 16 | 6 -9 2 20 | 6 11 2 20 | -0.1 -20 1 1 => 4 9
        seam-snag: 0 0 2 2 | 8 12 | 6 -9 2 20 | 6 11 2 20 => 4 9
    ",
    );
}

#[test]
fn far_out_even_whole_numbers_may_round() {
    profile!(Full: Rule::Response(Response::Slide), Rule::Full(true));
    let huge = |text: &str| {
        let scale =
            |word: &str| word.parse::<i64>().map_or(word.to_owned(), |number| (number << 48).to_string());
        text.split(' ').map(scale).collect::<Vec<_>>().join(" ")
    };
    moves::<Full>(&huge("seam-snag: 0 0 2 2 | 8 16 | 6 -9 2 20 | 6 11 2 20 => 4 9"));
    moves::<Full>(&huge("ok: 0 0 2 2 | 8 16 | 6 -9 2 20 | 6 11 2 20 | -1.0 -20 1 1 => 4 9"));
}

#[test]
fn a_wall_within_the_margin_may_stop_a_move_or_not() {
    profile!(Thin: Rule::Response(Response::Stop), Rule::Margin(1.0));
    profile!(Thick: Rule::Response(Response::Stop), Rule::Margin(4.0));
    moves::<Thin>(
        "
        ok: 0 0 4 4 | 16 0 | 10 4.5 4 4 => 6 0
        stopped-short: 0 0 4 4 | 16 0 | 10 5.5 4 4 => 6 0
        ok: 0 0 4 4 | 16 0 | 10 3.5 4 4 => 16 0
        passes-through-wall: 0 0 4 4 | 16 0 | 10 2.5 4 4 => 16 0
        # The end of a diagonal move may be off its line by twice the slack on each axis, and no more.
        ok: 0 0 4 4 | 16 8 | 12 -20 4 60 => 9 6
        wrong-move: 0 0 4 4 | 16 8 | 12 -20 4 60 => 9 7.75
    ",
    );
    profile!(Sliding: Rule::Response(Response::Slide), Rule::Margin(1.0), Rule::Ulps(0.0));
    moves::<Sliding>(
        "
        seam-snag: 0 0 4 4 | 6 24 | 5 -9 4 30 | 5 21 4 20 => 1 17
        stopped-short: 0 0 4 4 | 16 16 | 12 -20 4 60 => 9 12
    ",
    );
    moves::<Thick>("ok: 0 0 9 9 | 64 0 | 30 12 9 9 => 21 0");
}
