//! Judges the box around a shape: it holds the shape, and is tight but for the margin.

use crate::exact::{AXES, Exact};
use crate::oracle::bounds::edges;
use crate::setup::Setup;
use crate::shape::{Form, Rect, Shape, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wrong {
    TooSmall,
    Loose,
}

/// How far each side of the box lies outside the shape.
pub(crate) fn padding(shape: &Shape, rect: &Rect) -> Vec<Exact> {
    let sides = AXES.into_iter().zip(edges(shape)).flat_map(|(axis, [low, high])| {
        [low - rect.written_edge(axis, Side::Low), rect.written_edge(axis, Side::High) - high]
    });
    sides.collect()
}

/// How far off a side may be, beside the margin.
pub(crate) fn slack(setup: &Setup, shape: &Shape) -> f64 {
    let longest = shape.sizes()[1];
    let rounding = if setup.is_integer() { 0.0 } else { setup.rounding_of(shape).slack - setup.terms.margin };
    // A margin that is added rounds too.
    let of_margin = 2.0 * setup.format.number.ulp(setup.terms.margin);
    (rounding + of_margin + setup.tolerance(longest, longest)).min(f64::MAX)
}

pub(crate) fn judge(setup: &Setup, shape: &Shape, rect: &Rect) -> Option<Wrong> {
    let (padding, slack) = (padding(shape, rect), slack(setup, shape));
    // A whole centre cannot lie in the middle of an odd width.
    let odd = if setup.is_integer() && rect.form == Form::Center { 1.0 } else { 0.0 };
    if padding.iter().any(|side| *side < Exact::from(-slack)) {
        return Some(Wrong::TooSmall);
    }
    let most = Exact::from((setup.terms.margin + odd + slack).min(f64::MAX));
    padding.iter().any(|side| *side > most).then_some(Wrong::Loose)
}
