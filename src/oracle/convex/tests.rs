//! The filter never changes an answer.

use std::cmp::Ordering;

use super::{Clearance, Convex, Path, dot};
use crate::exact::{Exact, Num};
use crate::shape::{Form, Kind, Shape};

/// The definition, with no floats: every line is tried.
fn unfiltered(clearance: &Clearance<'_>, bound: f64) -> Option<Ordering> {
    let cores = clearance.cores();
    let radii = Exact::from(clearance.a.shape.radius()) + Exact::from(clearance.b.shape.radius());
    let apart = radii + Exact::from(bound);
    let directions = cores.lines().map(|line| cores.direction(line)).filter(|it| dot(it, it).sign().is_gt());
    let compare = |direction: [Exact; 2]| {
        let shadow = |points: &[[Exact; 2]]| Vec::from_iter(points.iter().map(|it| dot(it, &direction)));
        let gap = shadow(&cores.a).iter().min()? + shadow(&cores.path).iter().min()?
            - shadow(&cores.b).iter().max()?;
        Some((&gap * gap.abs()).cmp(&(&apart * apart.abs() * dot(&direction, &direction))))
    };
    directions.flat_map(|it| [it.each_ref().map(|part| -part), it]).map(compare).max()?
}

#[test]
fn the_filter_agrees_with_the_definition_around_the_true_clearance() {
    let mut state = 1_u64;
    let mut whole = move |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 33) % bound) as f64
    };
    for round in 0..360 {
        let (scale, offset) =
            [(1.0, 0.0), (0.1, 0.0), (0.1, 1e9), (1e-200, 0.0), (1e200, 0.0), (1e-9, 1e7)][round % 6];
        let mut shape = || loop {
            let kind = Kind::CONVEX[whole(6) as usize];
            let (positions, lengths) = match kind {
                Kind::Circle => (2, 1),
                Kind::Capsule => (4, 1),
                Kind::Obb => (2, 3),
                Kind::Polygon => (6 + 2 * whole(2) as usize, 0),
                _ => (4, 0),
            };
            let number =
                |at| Num::Float(if at < positions { offset + scale * whole(9) } else { scale * whole(4) });
            let numbers: Vec<Num> = (0..positions + lengths).map(number).collect();
            let shape = Shape::from_numbers(kind, Form::Corners, &numbers).unwrap();
            if shape.check().is_ok() {
                return shape;
            }
        };
        let (a, b) = (shape(), shape());
        let (a, b) = (Convex::new(&a), Convex::new(&b));
        let path = Path::during([(); 2].map(|()| Exact::from(scale * (whole(9) - 4.0)) * Exact::from(0.7)));
        let clearance = if whole(2) == 0.0 { Clearance::of(&a, &b) } else { Clearance::of(&a, &b).on(&path) };
        let rough = Some(clearance.estimate().clearance).filter(|it| it.is_finite()).unwrap_or(scale);
        let step = (offset + 8.0 * scale) * f64::EPSILON * 2.0_f64.powf(whole(12));
        for bound in [0.0, rough, rough - step, rough + step] {
            assert_eq!(
                Some(clearance.compare(bound)),
                unfiltered(&clearance, bound),
                "{} {} {bound}",
                a.shape,
                b.shape
            );
        }
    }
}

#[test]
fn the_estimate_along_a_path_points_from_b_to_where_a_passes_nearest() {
    let circle = |numbers: [f64; 3]| {
        Shape::from_numbers(Kind::Circle, Form::Corners, &numbers.map(Num::Float)).unwrap()
    };
    let (a, b) = (circle([0.0, 0.0, 1.0]), circle([4.0, 3.0, 1.0]));
    let (a, b, path) = (Convex::new(&a), Convex::new(&b), Path::during([8.0, 0.0].map(Exact::from)));
    let nearest = Clearance::of(&a, &b).on(&path).estimate();
    assert_eq!((nearest.clearance, nearest.normal), (1.0, [0.0, -1.0]));
}
