//! Exact quotients, such as the time of an impact.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::dyadic::{order, ordered_by_cmp};
use super::{Exact, Num, power_of_two};

/// `above / below`, with `below` positive.
#[derive(Clone, Debug)]
pub(crate) struct Ratio {
    above: Exact,
    below: Exact,
}

impl Ratio {
    pub const ZERO: Self = Self { above: Exact::ZERO, below: Exact::ONE };
    pub const ONE: Self = Self { above: Exact::ONE, below: Exact::ONE };

    /// `below` must not be zero.
    #[inline(always)]
    pub fn new(above: &Exact, below: &Exact) -> Self {
        if below.sign().is_lt() {
            Self { above: -above, below: -below }
        } else {
            Self { above: above.clone(), below: below.clone() }
        }
    }

    #[inline]
    pub fn sign(&self) -> Ordering {
        self.above.sign()
    }

    #[inline]
    fn floats(&self) -> Option<(f64, f64)> {
        match (&self.above, &self.below) {
            (&Exact::Float(above), &Exact::Float(below)) => Some((above, below)),
            _ => None,
        }
    }

    fn cmp_exactly(&self, other: &Self) -> Ordering {
        (&self.above * &other.below).cmp(&(&other.above * &self.below))
    }

    pub fn times(&self, factor: &Exact) -> Self {
        Self { above: &self.above * factor, below: self.below.clone() }
    }

    /// The value as an integer if `integer` is set and it is one that fits, or else as the nearest finite float.
    pub fn to_num(&self, integer: bool) -> Num {
        let whole = integer
            .then(|| self.above.widened().aligned(&self.below.widened()))
            .and_then(|(above, below, _)| i64::try_from(above / below).ok());
        match whole {
            Some(whole) if Self::from(Exact::from(whole)) == *self => Num::Int(whole),
            _ => Num::Float(self.approx().clamp(f64::MIN, f64::MAX)),
        }
    }

    /// The nearest `f64`, with ties to even, or infinity past the largest.
    pub fn approx(&self) -> f64 {
        if let Some((above, below)) = self.floats() {
            // Adding zero turns a negative zero into a plain one.
            return above / below + 0.0;
        }
        let (above, below, _) = self.above.abs().widened().aligned(&self.below.widened());
        let magnitude = nearest_quotient(above, below);
        if self.sign().is_lt() { -magnitude } else { magnitude }
    }
}

/// Long division to the last bit that a float has, then one rounding.
fn nearest_quotient(above: BigInt, below: BigInt) -> f64 {
    let scaled = |exponent: i32| (&above << (-exponent).max(0) as u32, &below << exponent.max(0) as u32);
    let estimate = above.bits() as i32 - below.bits() as i32;
    let (top, bottom) = scaled(estimate);
    let leading_bit = estimate - i32::from(top < bottom);
    let last_bit = (leading_bit - 52).max(-1074);
    let (top, bottom) = scaled(last_bit);
    let (whole, twice_left) = (&top / &bottom, &top % &bottom * 2);
    let round_up = bottom < twice_left || (bottom == twice_left && whole.bit(0));
    let whole = u64::try_from(whole).unwrap_or_default() + u64::from(round_up);
    // Two factors, because the last bit of a subnormal is below the normal range.
    whole as f64 * power_of_two(last_bit / 2) * power_of_two(last_bit - last_bit / 2)
}

impl From<Exact> for Ratio {
    fn from(above: Exact) -> Self {
        Self { above, below: Exact::ONE }
    }
}

impl Ord for Ratio {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        // Rounding keeps order, so products that differ as floats differ the same way exactly.
        match (self.floats(), other.floats()) {
            (Some((a, b)), Some((c, d))) if a * d != c * b => order(a * d, c * b),
            (Some((a, b)), Some((c, d))) if b == d => order(a, c),
            _ => self.cmp_exactly(other),
        }
    }
}

ordered_by_cmp!(Ratio);
