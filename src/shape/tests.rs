//! What the public oracle cannot show: the arithmetic by itself, and that the filter does answer.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::filter::{self, Clear};
use super::*;
use crate::exact::wide::Wide;
use crate::exact::*;

fn rational(value: &Exact) -> BigRational {
    let (whole, exponent) = match value.widened().into_owned() {
        Wide::Small(whole, exponent) => (whole.into(), exponent),
        Wide::Big(whole, exponent) => (*whole, exponent),
    };
    BigRational::from_integer(whole) * BigRational::from_integer(2.into()).pow(exponent)
}

/// Values on both sides of each change of representation, each with the rational that it is.
fn values() -> Vec<(Exact, BigRational)> {
    let floats =
        [0.0, 1.0, -3.0, 0.1, 134_217_727.0, 2f64.powi(-64), 2f64.powi(73), 5e-324, -1.5e-308, f64::MAX];
    let integers = [(1 << 53) + 1, -(1 << 53) - 3, i64::MAX, i64::MIN];
    let mut values: Vec<_> = floats.map(|it| (it.into(), BigRational::from_float(it).unwrap())).into();
    values.extend(integers.map(|it| (it.into(), BigRational::from_integer(it.into()))));
    let square = (&values[12].0 * &values[12].0, &values[12].1 * &values[12].1);
    values.push((&square.0 + &square.0, &square.1 + &square.1));
    values.push(square);
    values
}

#[test]
fn sums_and_products_are_those_of_the_rationals() {
    for (a, p) in &values() {
        for (b, q) in &values() {
            assert_eq!([a + b, a - b, a * b].map(|it| rational(&it)), [p + q, p - q, p * q], "{a:?} {b:?}");
            assert_eq!(a.cmp(b), p.cmp(q), "{a:?} {b:?}");
        }
    }
}

#[test]
fn quotients_compare_exactly_and_round_to_nearest() {
    let third = Ratio::new(&Exact::ONE, &Exact::from(3_i64));
    for (a, p) in &values() {
        for (b, q) in values().iter().filter(|(b, _)| b.sign().is_ne()) {
            assert_eq!(Some(Ratio::new(a, b).approx()), (p / q).to_f64(), "{a:?} {b:?}");
        }
    }
    assert!(Ratio::from(Exact::from(1.0 / 3.0)) < third);
    assert!(Ratio::new(&Exact::ZERO, &Exact::from(-1.0)).approx().is_sign_positive());
    assert_eq!(third.to_num(true), Num::Float(1.0 / 3.0));
    assert_eq!(third.times(&Exact::from(6_i64)).to_num(true), Num::Int(2));
    assert_eq!(Exact::from(f64::INFINITY), Exact::from(2f64.powi(1023)) * Exact::from(2_i64));
}

#[test]
fn plain_arithmetic_stays_in_the_quick_representations() {
    let (three, tenth) = (Exact::from(3_i64), Exact::from(0.1));
    let widest_product = Exact::from(134_217_727.0) * Exact::from(67_108_863.0);
    for value in
        [&three + &three, &three - &Exact::ONE, &tenth * &Exact::ZERO, Exact::ZERO * &tenth, widest_product]
    {
        assert!(matches!(value, Exact::Float(_)), "{value:?}");
    }
    for value in [&three + &tenth, &tenth * &tenth, &tenth * &tenth + Exact::ONE] {
        assert!(matches!(value, Exact::Wide(Wide::Small(..))), "{value:?}");
    }
}

#[test]
fn the_filter_settles_plain_sweeps_in_every_form() {
    let forms = [
        (Form::Corners, [0.1, 0.1, 2.1, 2.1], [6.1, -0.9, 8.1, 7.1]),
        (Form::Xywh, [0.1, 0.1, 2.0, 2.0], [6.1, -0.9, 2.0, 8.0]),
        (Form::Center, [1.1, 1.1, 1.0, 1.0], [7.1, 3.1, 1.0, 4.0]),
    ];
    for (form, a, b) in forms {
        for d in [[5.0, 0.0], [40.0, 3.0]] {
            let Some(Clear::Hit { t, axis: 0 }) = filter::sweep(form, a, d, b) else {
                panic!("{form} {d:?}")
            };
            assert!((t - 4.0 / d[0]).abs() < 1e-15);
        }
        for d in [[3.9, 0.0], [-8.0, 1.0], [8.0, 40.0], [0.0, 0.0]] {
            assert_eq!(filter::sweep(form, a, d, b), Some(Clear::Miss), "{form} {d:?}");
        }
        assert_eq!(filter::sweep(form, a, [1.0, 2.0], a), Some(Clear::Inside), "{form}");
    }
}

#[test]
fn the_filter_trusts_a_small_gap_only_if_it_is_exact_or_not_cancelled() {
    let across = |x: f64, width: f64, other: f64| {
        filter::sweep(Form::Xywh, [x, 0.0, width, 1.0], [0.0; 2], [other, 0.0, 1.0, 1.0])
    };
    assert_eq!(across(1000.0, 1.0, 1001.0_f64.next_up()), Some(Clear::Miss));
    assert_eq!(across(1000.0, 0.1, 1000.1 + 1e-9), Some(Clear::Miss));
    assert_eq!(across(1000.0, 0.1, 1000.1 + 1e-11), None);
}

#[test]
fn the_filter_leaves_ties_and_extreme_times_alone() {
    let unit = [0.0, 0.0, 1.0, 1.0];
    for (d, b) in [
        ([4.0, 0.0], [5.0, 0.0, 6.0, 1.0]),
        ([4.0_f64.next_up(), 0.0], [5.0, 0.0, 6.0, 1.0]),
        ([4.0_f64.next_down(), 0.0], [5.0, 0.0, 6.0, 1.0]),
        ([8.0, 8.0_f64.next_up()], [5.0, 5.0, 9.0, 9.0]),
        ([1e-160, 0.0], [5.0, 0.0, 6.0, 1.0]),
        ([1e160, 0.0], [5.0, 0.0, 6.0, 1.0]),
        ([8.0, 0.0], [5.0, 1.0, 6.0, 2.0]),
        ([8.0, 0.0], [5.0, 0.0, 5.0, 1.0]),
    ] {
        assert_eq!(filter::sweep(Form::Corners, unit, d, b), None, "{d:?} {b:?}");
    }
    let (flat, wide) = ([5.0, 0.0, 0.0, 1.0], [5.0, 0.0, 6.0, 1.0]);
    for (form, flat) in [(Form::Corners, [5.0, 0.0, 5.0, 1.0]), (Form::Xywh, flat), (Form::Center, flat)] {
        assert_eq!(filter::sweep(form, unit, [8.0, 0.0], flat), None, "{form}");
        assert_eq!(filter::sweep(form, flat, [8.0, 0.0], wide.map(|field| field + 0.25)), None, "{form}");
    }
}

#[test]
fn a_turn_is_exact_where_floats_cancel() {
    use super::polygon::{lies_on, turn};
    let point = |x: f64, y: f64| [Num::Float(x), Num::Float(y)];
    let (start, end) = (point(12.0, 12.0), point(24.0, 24.0));
    for [x, y] in (0..256).map(|at| [at / 16, at % 16].map(|ulps| 0.5 + f64::from(ulps) * f64::EPSILON / 2.0))
    {
        assert_eq!(turn(&point(x, y), &start, &end), y.total_cmp(&x), "{x} {y}");
        assert_eq!(lies_on([&point(x, y), &end], &start), x == y, "{x} {y}");
    }
    let large = |x: i64, y: i64| [Num::Int((1 << 60) + x), Num::Int((1 << 60) + y)];
    assert!(turn(&large(0, 0), &large(127, 129), &large(1000, 1010)).is_lt());
}

#[test]
fn a_star_turns_one_way_and_is_not_convex() {
    let pentagon = [[0, 0], [4, 0], [5, 3], [2, 5], [-1, 3]].map(|vertex| vertex.map(Num::Int));
    assert!(super::polygon::check_convex(&pentagon).is_ok());
    let star = [0, 2, 4, 1, 3].map(|at| pentagon[at]);
    assert!(super::polygon::check_convex(&star).unwrap_err().to_string().contains("crosses itself"));
}

#[test]
fn bounds_move_and_grow_on_both_axes() {
    let bounds = Bounds::new([3.0, -7.0], [5.0, 4.0]);
    assert_eq!(bounds, Bounds::from_spans([[3.0, 8.0], [-7.0, -3.0]]));
    assert_eq!((bounds.size(), bounds.magnitude()), ([5.0, 4.0], 8.0));
    assert_eq!(bounds.moved([2.0, -5.0]), Bounds { low: [5.0, -12.0], high: [10.0, -8.0] });
    assert_eq!(bounds.grown(2.0), Bounds { low: [1.0, -9.0], high: [10.0, -1.0] });
}

#[test]
fn numbers_round_to_their_type() {
    for value in [0.3, 0.5, 1.5, -2.5, -2.7, 4_503_599_627_370_495.5, 4_503_599_627_370_497.0, 1e300] {
        assert_eq!(whole(value), f64::round_ties_even(value));
    }
    assert_eq!(NumberKind::I32.nearest(-1e10), Num::Int(i32::MIN.into()));
    assert_eq!(NumberKind::I64.nearest(2.6), Num::Int(3));
    assert_eq!(NumberKind::F32.nearest(0.1), Num::Float(0.1_f32.into()));
    assert_eq!(NumberKind::I32.integer(1 << 31), None);
    assert_eq!(NumberKind::I64.integer(1 << 31), Some(Num::Int(1 << 31)));
    assert_eq!([-2000, -3, 2000].map(power_of_two), [f64::MIN_POSITIVE, 0.125, 2f64.powi(1023)]);
}

#[test]
fn a_turn_is_exact_for_whole_numbers_that_no_float_holds() {
    let at = |x: i64, y: i64| [Num::Int((1 << 53) + x), Num::Int(y)];
    let turns = [1, 2, 3].map(|y| polygon::turn(&at(0, 0), &at(1, 1), &at(2, y)));
    assert_eq!(turns, [1, 2, 3].map(|y| y.cmp(&2)));
}
