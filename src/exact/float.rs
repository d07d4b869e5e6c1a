//! Small operations on floats that are never NaN. They are on every hot path, and the standard ones pay for NaN.

#[inline]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The nearest whole number, with ties to even.
#[inline]
pub(crate) fn whole(value: f64) -> f64 {
    // From here on floats have no fraction, so adding it rounds.
    const NO_FRACTION: f64 = (1_u64 << 52) as f64;
    if value.abs() < NO_FRACTION { (value.abs() + NO_FRACTION - NO_FRACTION).copysign(value) } else { value }
}

/// A sum and what rounding took from it.
#[inline]
pub(crate) fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let b_part = sum - a;
    (sum, (a - (sum - b_part)) + (b - b_part))
}

/// The value with no more than this many digits, as a person would have written it.
pub(crate) fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.0$e}", digits - 1).parse().unwrap_or(value)
}

/// The first float above 0 at which a test holds that goes on holding, or `most` if there is none before it.
pub(crate) fn first_float(most: f64, holds: &dyn Fn(f64) -> bool) -> f64 {
    let (mut before, mut after) = (0, most.to_bits());
    while after - before > 1 {
        let middle = before + (after - before) / 2;
        *(if holds(f64::from_bits(middle)) { &mut after } else { &mut before }) = middle;
    }
    f64::from_bits(after)
}
