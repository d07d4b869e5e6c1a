//! The float filter in front of the exact sweep. It answers only where rounding cannot have mattered.

use super::Form;
use crate::exact::two_sum;

/// What the filter is sure of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clear {
    Miss,
    Inside,
    /// The boxes start apart and penetrate after meeting at `t`, within 2^-49 of it, on a face across `axis`.
    Hit {
        t: f64,
        axis: usize,
    },
}

/// Each time below has at most five roundings, so times this far apart are in their true order.
const SEPARATION: f64 = 1e-14;
/// Times within this range neither overflowed nor lost bits to underflow.
const SAFE_TIMES: [f64; 2] = [1e-150, 1e150];
/// A gap below this share of its terms may have been left by cancellation, with no correct bits.
const CANCELLED: f64 = 1e-13;

/// `from + from_size` to `to - to_size`, with a small relative error, or NaN.
#[inline]
fn gap(from: f64, from_size: f64, to: f64, to_size: f64) -> f64 {
    let ((start, start_error), (end, end_error)) = (two_sum(from, from_size), two_sum(to, -to_size));
    let gap = (end - start) + (end_error - start_error);
    let exact = start_error == 0.0 && end_error == 0.0;
    if exact || gap.abs() > CANCELLED * start.abs() { gap } else { f64::NAN }
}

/// The moves along an axis between which a overlaps b, or NaN unless both sizes are positive.
#[inline]
fn window(form: Form, [a, a2]: [f64; 2], [b, b2]: [f64; 2]) -> [f64; 2] {
    match form {
        Form::Corners if a < a2 && b < b2 => [b - a2, b2 - a],
        Form::Xywh if a2 > 0.0 && b2 > 0.0 => [gap(a, a2, b, 0.0), -gap(b, b2, a, 0.0)],
        Form::Center if a2 > 0.0 && b2 > 0.0 => [gap(a, a2, b, b2), -gap(b, b2, a, a2)],
        _ => [f64::NAN; 2],
    }
}

/// When a enters and leaves the window, and whether both times can be trusted.
#[inline]
fn times([low, high]: [f64; 2], d: f64) -> (f64, f64, bool) {
    let safe = |value: f64| (SAFE_TIMES[0] < value.abs()) & (value.abs() < SAFE_TIMES[1]);
    // On a still axis the division gives the infinities that say "always" or "never".
    let (first, second) = (low / d, high / d);
    let trusted = if d == 0.0 { safe(low) & safe(high) } else { safe(first) & safe(second) };
    if first < second { (first, second, trusted) } else { (second, first, trusted) }
}

/// Sweeps a by `d`, which may carry one rounding, against b. The fields must be exact.
#[inline]
pub(crate) fn sweep(form: Form, a: [f64; 4], d: [f64; 2], b: [f64; 4]) -> Option<Clear> {
    let (enter_x, leave_x, trusted_x) = times(window(form, [a[0], a[2]], [b[0], b[2]]), d[0]);
    let (enter_y, leave_y, trusted_y) = times(window(form, [a[1], a[3]], [b[1], b[3]]), d[1]);
    if !(trusted_x & trusted_y) {
        return None;
    }
    let (earlier, enter, axis) =
        if enter_x < enter_y { (enter_x, enter_y, 1) } else { (enter_y, enter_x, 0) };
    let leave = if leave_x < leave_y { leave_x } else { leave_y };
    let end = if leave < 1.0 { leave } else { 1.0 };
    let (before, after) = (enter * (1.0 - SEPARATION), enter * (1.0 + SEPARATION));
    if (leave < 0.0) | (before > end) {
        Some(Clear::Miss)
    } else if enter < 0.0 {
        Some(Clear::Inside)
    } else {
        (after < end && earlier < before).then_some(Clear::Hit { t: enter, axis })
    }
}
