//! Single questions, in every number type and form.

use std::collections::BTreeMap;

use hitproof::contract::{Edges, Response};
use hitproof::oracle::{self, Relation, Sweep, Tie};
use hitproof::{Center, Corners, ErrorKind, Rectangle, Xywh};
use num_traits::{Signed, ToPrimitive, Zero};

use super::share;
use crate::draw::{Grid, Random, Scalar, Style};
use crate::second::motion::{self, Met};
use crate::second::{self, Move, Region, exact};

/// Compares the oracles on one case, and says what kind of case it was.
type Comparison = fn(&mut Random, Style) -> String;

macro_rules! in_every_format {
    ($compare:ident) => {
        in_every_format!($compare, i32 i64 f32 f64)
    };
    ($compare:ident, $($number:ty)*) => {
        [$($compare::<Corners<$number>>, $compare::<Xywh<$number>>, $compare::<Center<$number>>,)*]
    };
}

/// Fails also if one of the `kinds` never came up.
fn compare(count: u64, formats: [Comparison; 12], kinds: &[&str]) {
    let (mut random, mut seen) = (Random::new(count), BTreeMap::<String, u64>::new());
    for index in 0..count as usize {
        let style = match index / 12 % 20 {
            0..6 => Style::Lattice,
            6..14 => Style::Neighbours,
            14..17 => Style::Scattered,
            17..19 => Style::Scaled,
            _ => Style::Wild,
        };
        *seen.entry(formats[index % 12](&mut random, style)).or_default() += 1;
    }
    println!("{count} cases agree: {seen:?}");
    for kind in kinds {
        assert!(seen.keys().any(|seen| seen.contains(kind)), "no case was {kind}");
    }
}

fn nearest(vector: Move) -> [f64; 2] {
    vector.map(|part| part.to_f64().unwrap())
}

fn overlap<R: Rectangle<Number: Scalar>>(random: &mut Random, style: Style) -> String {
    let mut grid = Grid::new::<R::Number>(random, style);
    let (a, b): (R, R) = (grid.rect(), grid.rect());
    let want = second::overlap(&Region::of(a), &Region::of(b));
    assert_eq!(oracle::overlap(a, b), Ok(want), "{a:?} {b:?}");
    format!("{want:?}")
}

fn point<R: Rectangle<Number: Scalar>>(random: &mut Random, style: Style) -> String {
    let edges = random.pick(&[Edges::Closed, Edges::Open, Edges::Min, Edges::Max, Edges::Either]);
    let mut grid = Grid::new::<R::Number>(random, style);
    let (rect, point): (R, _) = (grid.rect(), grid.point());
    let want = second::point(&Region::of(rect), &exact(point), edges);
    assert_eq!(oracle::point(rect, point, edges), Ok(want), "{rect:?} {point:?} {edges:?}");
    want.to_string()
}

fn push<R: Rectangle<Number: Scalar>>(random: &mut Random, style: Style) -> String {
    let mut grid = Grid::new::<R::Number>(random, style);
    let (a, b): (R, R) = (grid.rect(), grid.rect());
    let want = second::push(&Region::of(a), &Region::of(b));
    let kind = format!("{:?}", want.as_ref().map(|way| way.each_ref().map(motion::sign)));
    assert_eq!(oracle::push(a, b), Ok(want.map(nearest)), "{a:?} {b:?}");
    kind
}

fn sweep<R: Rectangle<Number: Scalar>>(random: &mut Random, style: Style) -> String {
    let mut grid = Grid::new::<R::Number>(random, style);
    let (a, da, b): (R, _, R) = (grid.rect(), grid.shift(), grid.rect());
    let db = grid.random.one_in(3).then(|| grid.shift());
    let got = db.map_or_else(|| oracle::sweep(a, da, b), |db| oracle::sweep_both(a, da, b, db)).unwrap();
    let ([ax, ay], [bx, by]) = (exact(da), exact(db.unwrap_or_default()));
    let regions = (Region::of(a), Region::of(b));
    let want = motion::sweep(&regions.0, &[ax - bx, ay - by], &regions.1);
    let case = || format!("{a:?} by {da:?}, {b:?} by {db:?}: {got:?}, not {want:?}");
    let (got_t, got_normal, got_ties) = match (got, &want) {
        (Sweep::Miss, Met::Miss) | (Sweep::Inside, Met::Inside) => return format!("{got:?}"),
        (Sweep::Hit { t, normal }, Met::At { penetrates: true, .. }) => (t, normal, Vec::new()),
        (Sweep::Touch { t, normal, ties }, Met::At { penetrates: false, .. }) => {
            (t, normal, ties.iter().collect())
        }
        _ => panic!("{}", case()),
    };
    let Met::At { t, normal, ties, .. } = &want else { unreachable!() };
    assert!((got_t.exact() - t).abs() <= t * 1e-15.exact() + f64::from_bits(1).exact(), "{}", case());
    // Two boxes with no width between them have no faces on that axis.
    if regions.0.against(&regions.1).half.iter().any(Zero::is_zero) {
        return "Flat".into();
    }
    // Where corner passes corner, either face will do.
    let is_one_face = ties.contains(&Tie::Corner) && [[normal[0], 0], [0, normal[1]]].contains(&got_normal);
    assert!((got_normal == *normal || is_one_face) && got_ties == *ties, "{}", case());
    if ties.is_empty() { "Hit".into() } else { format!("{ties:?}") }
}

fn walls<R: Rectangle<Number: Scalar>>(random: &mut Random, style: Style) -> String {
    let response =
        random.pick(&[Response::Stop, Response::Slide, Response::Slide, Response::XThenY, Response::YThenX]);
    let mut grid = Grid::new::<R::Number>(random, style);
    let (a, da): (R, _) = (grid.rect(), grid.shift());
    let (start, mut walls) = (Region::of(a), (0..4).map(|_| grid.rect()).collect::<Vec<R>>());
    let holds_a = |wall: &R| second::overlap(&start, &Region::of(*wall)) == Relation::Overlapping;
    if walls.iter().any(holds_a) {
        assert_eq!(
            oracle::walls(a, da, &walls, response).map_err(|error| error.kind()),
            Err(ErrorKind::Input)
        );
        walls.retain(|wall| !holds_a(wall));
    }
    let regions: Vec<Region> = walls.iter().copied().map(Region::of).collect();
    let want = motion::walls(&start, &exact(da), &regions, response);
    let kind = if want == exact(da) { "Free".into() } else { format!("{response:?}") };
    assert_eq!(
        oracle::walls(a, da, &walls, response),
        Ok(nearest(want)),
        "{a:?} {da:?} {walls:?} {response:?}"
    );
    kind
}

#[test]
fn overlaps_agree() {
    compare(share(450, 1200), in_every_format!(overlap), &["Apart", "Touching", "Overlapping"]);
}

#[test]
fn points_agree() {
    compare(share(350, 1200), in_every_format!(point), &["true", "false"]);
}

#[test]
fn pushes_agree() {
    compare(
        share(100, 1200),
        in_every_format!(push),
        &["None", "[0, 0]", "[-1, 0]", "[1, 0]", "[0, -1]", "[0, 1]"],
    );
}

#[test]
fn sweeps_agree() {
    let kinds = ["Miss", "Inside", "Hit", "Rest", "Slide", "Graze", "Leave", "Arrive", "Corner"];
    compare(share(95, 3600), in_every_format!(sweep), &kinds);
}

#[test]
fn moves_among_walls_agree() {
    compare(share(5, 960), in_every_format!(walls), &["Free", "Stop", "Slide", "XThenY", "YThenX"]);
}

#[test]
fn integers_that_no_float_holds_are_not_rounded() {
    let (a, b) = (Xywh::new((1_i64 << 60) + 100, 0, 100, 9), Xywh::new((1 << 60) + 150, 1, 100, 9));
    assert_eq!(motion::sweep(&Region::of(a), &exact([1, 1]), &Region::of(b)), Met::Inside);
    assert_eq!(oracle::sweep(a, [1, 1], b), Ok(Sweep::Inside));
    assert_eq!(oracle::overlap(a, b), Ok(Relation::Overlapping));
    let (a, b) = (Corners::new(0, 0, (1_i64 << 60) + 100, 9), Corners::new((1 << 60) + 200, 1, 1 << 61, 9));
    assert_eq!(oracle::sweep(a, [200, 1], b), Ok(Sweep::Hit { t: 0.5, normal: [-1, 0] }));
}

#[test]
fn a_slide_that_lands_on_a_seam_goes_on() {
    let (a, floor) = (Xywh::new(0, 0, 2, 2), [Xywh::new(6, 6, 9, 9), Xywh::new(-3, 6, 9, 9)]);
    let want = motion::walls(&Region::of(a), &exact([8, 8]), &floor.map(Region::of), Response::Slide);
    assert_eq!(nearest(want), [8.0, 4.0]);
    assert_eq!(oracle::walls(a, [8, 8], &floor, Response::Slide), Ok([8.0, 4.0]));
}
