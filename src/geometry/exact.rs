//! Exact sums and products of integers and floats.
//!
//! Every finite float is a whole number times a power of two, and so are its sums and products. The whole
//! number lives in an `i128` while it fits, which is nearly always, and in a `BigInt` from then on.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;

use super::{Num, Ratio};

/// `whole × 2^exponent`.
#[derive(Clone, Debug)]
pub(crate) struct Exact {
    whole: Whole,
    exponent: i32,
}

#[derive(Clone, Debug)]
enum Whole {
    /// Never `i128::MIN`, so it can be negated.
    Small(i128),
    Big(Box<BigInt>),
}

/// The bits of an `i128` that are left after its sign and the carry of one addition.
const SMALL_BITS: u32 = 126;

#[inline]
fn bits(value: i128) -> u32 {
    128 - value.unsigned_abs().leading_zeros()
}

impl Exact {
    pub const ZERO: Self = Self::small(0, 0);
    pub const ONE: Self = Self::small(1, 0);

    #[inline]
    const fn small(whole: i128, exponent: i32) -> Self {
        Self { whole: Whole::Small(whole), exponent }
    }

    fn big(whole: BigInt, exponent: i32) -> Self {
        Self { whole: Whole::Big(Box::new(whole)), exponent }
    }

    /// The whole number that gives this value with `exponent`, which is at most its own.
    fn big_at(&self, exponent: i32) -> BigInt {
        let shift = (self.exponent - exponent) as u32;
        match &self.whole {
            Whole::Small(whole) => BigInt::from(*whole) << shift,
            Whole::Big(whole) => &**whole << shift,
        }
    }

    /// Both values as whole numbers with one exponent, if both fit.
    #[inline]
    fn aligned_small(&self, other: &Self) -> Option<(i128, i128, i32)> {
        let (&Whole::Small(a), &Whole::Small(b)) = (&self.whole, &other.whole) else { return None };
        let exponent = self.exponent.min(other.exponent);
        let (shift_a, shift_b) = ((self.exponent - exponent) as u32, (other.exponent - exponent) as u32);
        let fits = bits(a) + shift_a <= SMALL_BITS && bits(b) + shift_b <= SMALL_BITS;
        fits.then(|| (a << shift_a, b << shift_b, exponent))
    }

    /// Both values as whole numbers with one exponent.
    pub(super) fn aligned(&self, other: &Self) -> (BigInt, BigInt, i32) {
        let exponent = self.exponent.min(other.exponent);
        (self.big_at(exponent), other.big_at(exponent), exponent)
    }

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        if let Some((a, b, exponent)) = self.aligned_small(other) {
            return Self::small(a + b, exponent);
        }
        let (a, b, exponent) = self.aligned(other);
        Self::big(a + b, exponent)
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        self.plus(&-other)
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        let exponent = self.exponent + other.exponent;
        match (&self.whole, &other.whole) {
            (&Whole::Small(a), &Whole::Small(b)) if bits(a) + bits(b) <= SMALL_BITS => {
                Self::small(a * b, exponent)
            }
            _ => Self::big(self.big_at(self.exponent) * other.big_at(other.exponent), exponent),
        }
    }

    /// How the value compares with zero.
    #[inline]
    pub fn sign(&self) -> Ordering {
        match &self.whole {
            Whole::Small(whole) => whole.cmp(&0),
            Whole::Big(whole) => (**whole).cmp(&BigInt::ZERO),
        }
    }

    pub fn abs(&self) -> Self {
        if self.sign().is_lt() { -self } else { self.clone() }
    }

    /// The nearest `f64`, or infinity past the largest.
    pub fn approx(&self) -> f64 {
        self.as_float().unwrap_or_else(|| Ratio::from(self.clone()).approx())
    }

    /// The value, if it is plain to see that an `f64` holds it.
    #[inline]
    pub(super) fn as_float(&self) -> Option<f64> {
        match self.whole {
            Whole::Small(whole) if bits(whole) <= 53 && self.exponent.abs() <= 900 => {
                Some(whole as i64 as f64 * super::power_of_two(self.exponent))
            }
            _ => None,
        }
    }
}

impl From<i64> for Exact {
    #[inline]
    fn from(value: i64) -> Self {
        Self::small(value.into(), 0)
    }
}

impl From<f64> for Exact {
    /// Infinity counts as 2^1024, the next value after the largest float.
    #[inline]
    fn from(value: f64) -> Self {
        if value == 0.0 {
            return Self::ZERO;
        }
        let (fraction, biased) = (value.to_bits() % (1 << 52), (value.abs().to_bits() >> 52) as i32);
        let (whole, exponent) =
            if biased == 0 { (fraction, -1074) } else { (fraction + (1 << 52), biased - 1075) };
        // Without its trailing zeros, a round number stays small through many operations.
        let zeros = whole.trailing_zeros();
        let whole = (whole >> zeros) as i64;
        Self::small(
            i128::from(if value.is_sign_negative() { -whole } else { whole }),
            exponent + zeros as i32,
        )
    }
}

impl From<Num> for Exact {
    #[inline]
    fn from(value: Num) -> Self {
        match value {
            Num::Int(value) => value.into(),
            Num::Float(value) => value.into(),
        }
    }
}

impl Neg for &Exact {
    type Output = Exact;

    #[inline]
    fn neg(self) -> Exact {
        match &self.whole {
            Whole::Small(whole) => Exact::small(-whole, self.exponent),
            Whole::Big(whole) => Exact::big(-&**whole, self.exponent),
        }
    }
}

impl Ord for Exact {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match self.aligned_small(other) {
            Some((a, b, _)) => a.cmp(&b),
            None => self.minus(other).sign(),
        }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $inner:ident,)*) => {$(
        operators!(@one $operator $method $inner, Exact, Exact);
        operators!(@one $operator $method $inner, Exact, &Exact);
        operators!(@one $operator $method $inner, &Exact, Exact);
        operators!(@one $operator $method $inner, &Exact, &Exact);
    )*};
    (@one $operator:ident $method:ident $inner:ident, $left:ty, $right:ty) => {
        impl $operator<$right> for $left {
            type Output = Exact;

            #[inline]
            fn $method(self, other: $right) -> Exact {
                Exact::$inner(&self, &other)
            }
        }
    };
}
operators! { Add add plus, Sub sub minus, Mul mul times, }

/// Derives equality and partial order from `Ord`, for a type with many spellings of one value.
macro_rules! ordered_by_cmp {
    ($name:ty) => {
        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl Eq for $name {}
    };
}
pub(super) use ordered_by_cmp;
ordered_by_cmp!(Exact);
