//! Tells code that rounds its exact ties from code that decides them in two ways.

use super::subject::Asker;
use crate::exact::Num;
use crate::model::Case;
use crate::setup::Setup;
use crate::shape::{Bounds, Shape};
use crate::suite::{self, AnyCase, AnyConvention, Reply};

/// How many of a convention's probes are moved about, and to how many places on each side of the origin.
const ARRANGEMENTS: usize = 8;
const PLACES: u32 = 24;

/// Whether the answer to one arrangement flips among positive places, and also among negative ones. Code that
/// truncates answers in one way on each side, and so is not taken for this. The cases are added to those `asked`.
pub(super) fn are_rounded(
    setup: &Setup,
    convention: &AnyConvention,
    asker: &mut Asker<'_>,
    asked: &mut Vec<(AnyCase, Reply)>,
) -> bool {
    let suite = suite::of(setup.terms.suite);
    let readings = [0, 1].map(|value| setup.with(&convention.values[value]));
    let mut flips = |probe: &AnyCase, scale: f64, sign: f64| {
        // Odd places keep the shared edge off the lines of a grid, where a broad phase may have a real fault.
        let places = (0..PLACES).map(|place| sign * f64::from(17 + 2 * place));
        let cases: Vec<AnyCase> =
            places.map(|by| placed(setup, probe, scale, by)).filter(|it| suite.admits(setup, it)).collect();
        let replies = asker.ask_until_costly(&cases).unwrap_or_default();
        let follows = cases.iter().zip(&replies).filter_map(|(case, reply)| {
            let answer = reply.as_ref().ok()?;
            Some(readings.each_ref().map(|reading| suite.judge(reading, case, answer).faults.is_empty()))
        });
        let follows: Vec<[bool; 2]> = follows.collect();
        asked.extend(cases.into_iter().zip(replies));
        follows.contains(&[true, false]) && follows.contains(&[false, true])
    };
    let arrangements = convention.probes.iter().step_by((convention.probes.len() / ARRANGEMENTS) | 1);
    let arrangements = arrangements.zip([1.0, 3.0, 5.0].into_iter().cycle());
    // A domain may have no room on the negative side.
    let mut sides = [1.0, -1.0].into_iter().filter(|&sign| sign > 0.0 || setup.range[0] < 0.0);
    sides.all(|sign| arrangements.clone().any(|(probe, scale)| flips(probe, scale, sign)))
}

/// The probe made larger about the lattice's centre, and then moved by some steps on both axes.
fn placed(setup: &Setup, probe: &AnyCase, scale: f64, steps: f64) -> AnyCase {
    let (centre, mut case) = (setup.lattice.centre, probe.clone());
    let place = |at: f64| centre + (at - centre) * scale + steps * setup.lattice.step;
    let parts = case.parts();
    let among_shapes =
        parts.shapes.into_iter().filter_map(|it| if let Shape::Rect(rect) = it { Some(rect) } else { None });
    for rect in parts.rects.into_iter().map(|(_, rect)| rect).chain(among_shapes) {
        let Bounds { low, high } = rect.written_bounds();
        *rect = setup.rect(&Bounds { low: low.map(place), high: high.map(place) });
    }
    for point in parts.points {
        *point = setup.vector(point.map(Num::approx).map(place));
    }
    case
}
