//! The two oracles for convex shapes agree, and on rectangles they agree with the one for rectangles.

mod queries;
mod second;

use std::cmp::Ordering;

use hitproof::oracle::{self, Relation, Sweep};
use hitproof::shapes::{AnyShape, Capsule, Circle, ExactShape, Obb, Polygon, Segment};
use hitproof::{Center, Corners, ErrorKind, Rectangle, Xywh};
use num_traits::{Signed, ToPrimitive};

use self::second::{Clearance, Rounded};
use crate::draw::{Grid, Random, Scalar, Style};
use crate::second::{Region, relation_of};

/// The extreme styles are rarer, since their numbers have thousands of bits.
fn style(random: &mut Random) -> Style {
    use Style::{Lattice, Neighbours, Scaled, Scattered, Wild};
    let styles: &[Style] = if random.one_in(12) {
        &[Scaled, Scaled, Wild]
    } else {
        &[Lattice, Neighbours, Neighbours, Scattered]
    };
    random.pick(styles)
}

fn case_count() -> u64 {
    let count = |text: String| text.parse().expect("HITPROOF_PROOF_CASES must be a whole number");
    std::env::var("HITPROOF_PROOF_CASES").map_or(0, count).max(8_000)
}

fn float<T: Scalar>(number: T) -> f64 {
    number.exact().to_f64().unwrap()
}

fn size<T: Scalar>(grid: &mut Grid<'_>) -> T {
    T::saturating(float(grid.shift::<T>()[0]).abs() / f64::from(grid.random.pick(&[1, 2, 4])))
}

fn shape<R: Rectangle<Number = T>, T: Scalar>(grid: &mut Grid<'_>) -> AnyShape<R> {
    let ([x0, y0], [x1, y1]) = (grid.point(), grid.point());
    match grid.random.between(0, 5) {
        0 => AnyShape::Rect(grid.rect()),
        1 => Circle::new(x0, y0, size(grid)).into(),
        2 => Segment::new(x0, y0, x1, y1).into(),
        3 => Capsule::new(x0, y0, x1, y1, size(grid)).into(),
        4 => {
            let (any, quarter) = (14.0 * grid.random.fraction() - 7.0, std::f64::consts::FRAC_PI_2);
            let angle = T::saturating(grid.random.pick(&[0.0, quarter, -2.0 * quarter, any, any]));
            Obb::new(x0, y0, size(grid), size(grid), angle).into()
        }
        _ => {
            let points: Vec<[T; 2]> = (0..grid.random.between(3, 9)).map(|_| grid.point()).collect();
            let mut vertices = second::corners(&points);
            let first = grid.random.between(0, vertices.len() as i32 - 1);
            vertices.rotate_left(first as usize);
            if grid.random.one_in(4) {
                vertices.reverse();
            }
            if vertices.len() < 3 { shape(grid) } else { Polygon::new(vertices).into() }
        }
    }
}

/// Grows a round shape until it touches, as nearly as its type allows, or to a neighbour of that radius.
fn grow_to_touch<R: Rectangle<Number = T>, T: Scalar>(
    shape: &mut AnyShape<R>,
    gap: f64,
    random: &mut Random,
) {
    if let AnyShape::Circle(Circle { r, .. }) | AnyShape::Capsule(Capsule { r, .. }) = shape {
        let touching = T::saturating(float(*r) + gap);
        let radius = random.pick(&[touching, touching.neighbour(true), touching.neighbour(false)]);
        *r = if radius < T::default() { *r } else { radius };
    }
}

#[derive(Debug, Default)]
struct Tally {
    apart: u64,
    touching: u64,
    overlapping: u64,
    /// Not touching, but within four ulps of it.
    nearly_touching: u64,
}

fn compare<R: Rectangle<Number = T>, T: Scalar>(seed: u64, tally: &mut Tally) {
    let mut random = Random::new(seed);
    let style = style(&mut random);
    let grid = &mut Grid::new::<T>(&mut random, style);
    let (mut a, b) = (shape::<R, T>(grid), shape::<R, T>(grid));
    let by = if grid.random.one_in(4) { grid.shift::<T>().map(float) } else { [0.0; 2] };
    let measure = |a: &AnyShape<R>| Clearance::of(&Rounded::of(a).swept(by), &Rounded::of(&b));
    if matches!(a, AnyShape::Circle(_) | AnyShape::Capsule(_)) && grid.random.one_in(2) {
        let gap = measure(&a).rounded();
        grow_to_touch(&mut a, gap, grid.random);
    }
    let second = measure(&a);
    let [first_a, first_b] = [&a, &b].map(|shape| ExactShape::from_any(shape).unwrap());
    // A bound at the clearance itself makes a tie, or a neighbour of one, of every case.
    let near = second.rounded();
    for bound in [0.0, near, near.neighbour(true), near.neighbour(false), near * (1.0 - 1e-12)] {
        let first = first_a.compare_clearance(by, &first_b, bound).unwrap();
        assert_eq!(first, second.compare(bound), "seed {seed}: {a:?} by {by:?}, {b:?}, against {bound:e}");
    }
    let largest = b.numbers().into_iter().map(|number| T::saturating(float(number).abs()));
    let ulp = largest.map(|number| float(number.neighbour(true)) - float(number)).fold(0.0, f64::max);
    let order = second.compare(0.0);
    if by == [0.0; 2] {
        assert_eq!(first_a.relation(&first_b), relation_of(order), "seed {seed}: {a:?}, {b:?}");
        let distance = oracle::distance(&first_a, &first_b);
        let [low, high] =
            [-1.0, 1.0].map(|sign| distance + sign * (distance / f64::from(1 << 30)).max(5e-324));
        let is_right = match order {
            Ordering::Greater => {
                distance > 0.0
                    && second.compare(low).is_ge()
                    && (high.is_infinite() || second.compare(high).is_le())
            }
            _ => distance == 0.0,
        };
        assert!(is_right, "seed {seed}: {a:?}, {b:?} are not {distance:e} apart");
    }
    tally.nearly_touching += u64::from(T::EXPONENTS[0] < 0 && order.is_ne() && near.abs() <= 4.0 * ulp);
    *match order {
        Ordering::Less => &mut tally.overlapping,
        Ordering::Equal => &mut tally.touching,
        Ordering::Greater => &mut tally.apart,
    } += 1;
}

#[test]
fn the_two_oracles_agree_on_every_pair_of_kinds() {
    let (count, mut tally) = (case_count(), Tally::default());
    let formats = [
        compare::<Corners<f64>, f64>,
        compare::<Xywh<f64>, f64>,
        compare::<Center<f32>, f32>,
        compare::<Xywh<f32>, f32>,
        compare::<Corners<i32>, i32>,
        compare::<Center<i64>, i64>,
    ];
    (0..count).zip(formats.iter().cycle()).for_each(|(seed, compare)| compare(seed, &mut tally));
    println!("{count} cases: {tally:?}");
    let rarest = [tally.apart, tally.touching, tally.overlapping, tally.nearly_touching].into_iter().min();
    assert!(rarest >= Some(count / 50), "one outcome is hardly tested: {tally:?}");
}

fn compare_rectangles<R: Rectangle<Number: Scalar>>(seed: u64) {
    let mut random = Random::new(seed);
    let style = style(&mut random);
    let grid = &mut Grid::new::<R::Number>(&mut random, style);
    let (a, b, by) = (grid.rect::<R>(), grid.rect::<R>(), grid.shift::<R::Number>());
    let has_area = |rect| Region::of(rect).half.iter().all(Signed::is_positive);
    let is_float = |part: R::Number| float(part).exact() == part.exact();
    if !(has_area(a) && has_area(b) && by.into_iter().all(is_float)) {
        return;
    }
    let [first_a, first_b] = [&a, &b].map(|rect| ExactShape::new(rect).unwrap());
    assert_eq!(first_a.relation(&first_b), oracle::overlap(a, b).unwrap(), "{a:?}, {b:?}");
    let swept = match oracle::sweep(a, by, b).unwrap() {
        Sweep::Miss => Ordering::Greater,
        Sweep::Touch { .. } => Ordering::Equal,
        _ => Ordering::Less,
    };
    let by = by.map(float);
    let [a, b] = [a, b].map(AnyShape::Rect);
    let second = Clearance::of(&Rounded::of(&a).swept(by), &Rounded::of(&b)).compare(0.0);
    let first = first_a.compare_clearance(by, &first_b, 0.0).unwrap();
    assert_eq!([first, second], [swept; 2], "{a:?} by {by:?}, {b:?}");
}

#[test]
fn on_rectangles_both_agree_with_the_oracle_for_rectangles() {
    let formats = [
        compare_rectangles::<Corners<f64>>,
        compare_rectangles::<Xywh<f32>>,
        compare_rectangles::<Center<i64>>,
    ];
    (0..case_count() / 4).zip(formats.iter().cycle()).for_each(|(seed, compare)| compare(seed));
}

#[test]
fn circles_that_touch_before_rounding_lie_as_the_second_oracle_says() {
    let mut seen = Vec::new();
    for unit in (1..400).map(|at| 0.1 * 1.07_f64.powi(at - 100)) {
        let circles = [Circle::new(unit, unit, 2.0 * unit), Circle::new(4.0 * unit, 5.0 * unit, 3.0 * unit)];
        let [a, b] = circles.map(AnyShape::<Xywh<f64>>::from);
        let order = Clearance::of(&Rounded::of(&a), &Rounded::of(&b)).compare(0.0);
        let [first_a, first_b] = [&a, &b].map(|shape| ExactShape::from_any(shape).unwrap());
        assert_eq!(first_a.relation(&first_b), relation_of(order), "{a:?}, {b:?}");
        seen.push(order);
    }
    assert!(seen.contains(&Ordering::Less) && seen.contains(&Ordering::Greater));
}

#[test]
fn reported_cases_get_their_right_answers() {
    let relation = |a: AnyShape<Xywh<f64>>, b: AnyShape<Xywh<f64>>| {
        ExactShape::from_any(&a).unwrap().relation(&ExactShape::from_any(&b).unwrap())
    };
    let rect = |x, y, w, h| AnyShape::Rect(Xywh::new(x, y, w, h));
    assert_eq!(relation(Circle::new(0.0, 0.0, 5.0).into(), rect(4.0, 4.0, 10.0, 10.0)), Relation::Apart);
    let upright = Obb::new(0.0, 0.0, 50.0, 1.0, std::f64::consts::FRAC_PI_2);
    assert_eq!(relation(upright.into(), rect(-1.0, 40.0, 2.0, 2.0)), Relation::Overlapping);
    let (lying, standing) = (Capsule::new(0.0, 0.0, 2.0, 0.0, 0.75), Capsule::new(1.0, 1.0, 1.0, 3.0, 0.75));
    assert_eq!(relation(lying.into(), standing.into()), Relation::Overlapping);
}

#[test]
fn a_shape_that_is_not_valid_is_refused_with_the_cause() {
    for (outcome, cause) in [
        (ExactShape::new(&Circle::new(0, 0, -1)), "negative radius"),
        (ExactShape::new(&Polygon::new([[0, 0], [4, 0], [1, 1], [0, 4]])), "convex"),
        (ExactShape::new(&Polygon::new([[0, 0], [4, 0], [4, 0], [0, 4]])), "repeat"),
        (ExactShape::new(&Polygon::<i32>::new([])), "3"),
        (ExactShape::new(&Segment::new(0.0, f32::NAN, 1.0, 1.0)), "not finite"),
    ] {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let ball = ExactShape::new(&Circle::new(0, 0, 1)).unwrap();
    assert_eq!(ball.compare_clearance([0.0; 2], &ball, f64::NAN).unwrap_err().kind(), ErrorKind::NotFinite);
}
