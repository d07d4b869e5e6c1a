//! Small whole numbers, on which every sensible formula is exact and so gets no rounding allowance.

use super::whole_multiple;
use crate::contract::Terms;
use crate::exact::{Num, power_of_two_at_most, whole};
use crate::shape::{Bounds, Form, Format};

/// How far the lattice reaches for boxes at rest: sums of a few such numbers are exact even in `f32`.
pub(crate) const REACH_AT_REST: f64 = 4096.0;
/// How far it reaches for sweeps, whose products must be exact too.
pub(crate) const REACH_IN_MOTION: f64 = 256.0;

/// The lattice, fitted into a domain. By default its step is 1 and its centre is the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// The distance between neighbouring points.
    pub step: f64,
    pub centre: f64,
    /// The shortest move, in steps: 1, unless `max_move` leaves no room for four of those.
    pub pace: f64,
    /// The largest power of two that divides the step.
    grain: f64,
}

impl Lattice {
    pub fn new(format: Format, terms: &Terms, [min, max]: [f64; 2], quantum: f64) -> Self {
        // A centre lies halfway between two edges.
        let least = if format.form == Form::Center { 2.0 } else { 1.0 };
        let divides_one = quantum < 1.0 && whole_multiple(quantum).is_none_or(|least| least == 1.0);
        let mut step = least * if divides_one { 1.0 } else { whole_multiple(quantum).unwrap_or(quantum) };
        // Far from the origin, a float's own rounding makes a small box or move too fine to be judged.
        let nearest = min.max(-max);
        let rounds = nearest > 0.0 && !format.number.is_integer();
        let slack = terms.margin + if rounds { terms.ulps * format.number.ulp(nearest) } else { 0.0 };
        let too_fine = |step: f64| step < terms.min_size || step <= 3.0 * slack;
        while too_fine(step) && step < max - min {
            step *= 2.0;
        }
        let cramped = |step: f64| 16.0 * step > max - min || 7.0 * step > terms.max_size;
        let can_halve = |step: f64| step > 1e-9 && (quantum == 0.0 || (step / 2.0 / least) % quantum == 0.0);
        while cramped(step) && can_halve(step) && !too_fine(step / 2.0) {
            step /= 2.0;
        }
        let room = (32.0 * step).min((max - min) / 2.0);
        let centre = (0.0_f64.max(min + room).min(max - room) / step).round() * step;
        let mut grain = power_of_two_at_most(step);
        while step % grain != 0.0 {
            grain /= 2.0;
        }
        let can_slow = |half: f64| half > 3.0 * slack && (quantum == 0.0 || half % quantum == 0.0);
        let mut pace = 1.0;
        while 4.0 * pace * step > terms.max_move && pace > 1.0 / 1024.0 && can_slow(pace * step / 2.0) {
            pace /= 2.0;
        }
        Self { step, centre, pace, grain: grain / least }
    }

    /// A box given in steps from the centre.
    pub fn place(&self, steps: Bounds) -> Bounds {
        let at = |[x, y]: [f64; 2]| [self.centre + x * self.step, self.centre + y * self.step];
        Bounds { low: at(steps.low), high: at(steps.high) }
    }

    /// Whether all are whole numbers up to `reach`, counted in ones or in the lattice's own grain.
    pub fn holds<'a>(&self, numbers: impl IntoIterator<Item = &'a Num> + Clone, reach: f64) -> bool {
        let in_units = |unit: f64| {
            let per_unit = unit.recip();
            numbers.clone().into_iter().all(|number| {
                let count = number.approx() * per_unit;
                count.abs() <= reach && count == whole(count)
            })
        };
        in_units(1.0)
            || (self.grain != 1.0 && in_units(self.grain))
            || (self.pace != 1.0 && in_units(self.grain * self.pace))
    }
}

/// Whether dividing by the value, or multiplying by its reciprocal, is exact.
pub(crate) fn is_power_of_two_or_zero(value: f64) -> bool {
    value.abs() == power_of_two_at_most(value.abs())
}
