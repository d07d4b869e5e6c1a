//! Exact sums and products that no float holds.
//!
//! Every finite float is a whole number times a power of two, and so are its sums and products. The whole
//! number lives in an `i128` while it fits, which is nearly always, and in a `BigInt` from then on.

use std::cmp::Ordering;

use num_bigint::BigInt;

/// A whole number, and the power of two that it is multiplied by.
#[derive(Clone, Debug)]
pub(crate) enum Wide {
    /// Never `i128::MIN`, so it can be negated.
    Small(i128, i32),
    Big(Box<BigInt>, i32),
}

/// The bits of an `i128` that are left after its sign and the carry of one addition.
const SMALL_BITS: u32 = 126;

fn bits(value: i128) -> u32 {
    128 - value.unsigned_abs().leading_zeros()
}

impl Wide {
    /// Infinity counts as 2^1024, the next value after the largest float.
    pub fn from_float(value: f64) -> Self {
        if value == 0.0 {
            return Self::Small(0, 0);
        }
        let (fraction, biased) = (value.to_bits() % (1 << 52), (value.abs().to_bits() >> 52) as i32);
        let (whole, exponent) =
            if biased == 0 { (fraction, -1074) } else { (fraction + (1 << 52), biased - 1075) };
        // Without its trailing zeros, a round number stays small through many operations.
        let zeros = whole.trailing_zeros();
        Self::Small(i128::from((whole >> zeros) as i64 * value.signum() as i64), exponent + zeros as i32)
    }

    fn exponent(&self) -> i32 {
        let (Self::Small(_, exponent) | Self::Big(_, exponent)) = self;
        *exponent
    }

    /// The whole number that gives this value with `exponent`, which is at most its own.
    fn whole_at(&self, exponent: i32) -> BigInt {
        let shift = (self.exponent() - exponent) as u32;
        match self {
            Self::Small(whole, _) => BigInt::from(*whole) << shift,
            Self::Big(whole, _) => &**whole << shift,
        }
    }

    /// Both values as whole numbers with one exponent, and that exponent.
    pub fn aligned(&self, other: &Self) -> (BigInt, BigInt, i32) {
        let exponent = self.exponent().min(other.exponent());
        (self.whole_at(exponent), other.whole_at(exponent), exponent)
    }

    pub fn plus(&self, other: &Self) -> Self {
        // The exponent of a zero means nothing, and must not make the other long.
        if let (Self::Small(0, _), kept) | (kept, Self::Small(0, _)) = (self, other) {
            return kept.clone();
        }
        if let (&Self::Small(a, own), &Self::Small(b, others)) = (self, other) {
            let exponent = own.min(others);
            let (shift_a, shift_b) = ((own - exponent) as u32, (others - exponent) as u32);
            if (bits(a) + shift_a).max(bits(b) + shift_b) <= SMALL_BITS {
                return Self::Small((a << shift_a) + (b << shift_b), exponent);
            }
        }
        let (fine, coarse) = if self.exponent() <= other.exponent() { (self, other) } else { (other, self) };
        let shifted = coarse.whole_at(fine.exponent());
        let sum = match fine {
            Self::Small(whole, _) => shifted + *whole,
            Self::Big(whole, _) => shifted + &**whole,
        };
        // What is left after cancelling is often small again.
        match i128::try_from(&sum) {
            Ok(small) if bits(small) <= SMALL_BITS => Self::Small(small, fine.exponent()),
            _ => Self::Big(Box::new(sum), fine.exponent()),
        }
    }

    pub fn times(&self, other: &Self) -> Self {
        let exponent = self.exponent() + other.exponent();
        let product = match (self, other) {
            (&Self::Small(a, _), &Self::Small(b, _)) if bits(a) + bits(b) <= SMALL_BITS => {
                return Self::Small(a * b, exponent);
            }
            (&Self::Small(a, _), &Self::Small(b, _)) => BigInt::from(a) * b,
            (Self::Big(a, _), &Self::Small(b, _)) | (&Self::Small(b, _), Self::Big(a, _)) => &**a * b,
            (Self::Big(a, _), Self::Big(b, _)) => &**a * &**b,
        };
        Self::Big(Box::new(product), exponent)
    }

    pub fn negated(&self) -> Self {
        match self {
            Self::Small(whole, exponent) => Self::Small(-whole, *exponent),
            Self::Big(whole, exponent) => Self::Big(Box::new(-&**whole), *exponent),
        }
    }

    pub fn sign(&self) -> Ordering {
        match self {
            Self::Small(whole, _) => whole.cmp(&0),
            Self::Big(whole, _) => (**whole).cmp(&BigInt::ZERO),
        }
    }
}
