//! Exact sums and products of integers and floats. A value stays a plain float until a result would round.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use super::wide::Wide;
use super::{Num, Ratio, power_of_two, two_sum};

#[derive(Clone, Debug)]
pub(crate) enum Exact {
    /// Always finite.
    Float(f64),
    Wide(Wide),
}

/// Orders two floats, neither of which is NaN.
#[inline]
pub(crate) fn order(a: f64, b: f64) -> Ordering {
    (i8::from(a > b) - i8::from(a < b)).cmp(&0)
}

/// How many bits lie from a normal float's highest set bit to its lowest.
#[inline]
fn significant_bits(value: f64) -> u32 {
    53 - value.to_bits().trailing_zeros().min(52)
}

impl Exact {
    pub const ZERO: Self = Self::Float(0.0);
    pub const ONE: Self = Self::Float(1.0);

    #[inline]
    pub(crate) fn widened(&self) -> Cow<'_, Wide> {
        match self {
            Self::Float(value) => Cow::Owned(Wide::from_float(*value)),
            Self::Wide(value) => Cow::Borrowed(value),
        }
    }

    /// The slow way, kept apart so that the quick one is small enough to inline.
    #[inline(never)]
    fn widely(&self, other: &Self, operation: fn(&Wide, &Wide) -> Wide) -> Self {
        Self::Wide(operation(&self.widened(), &other.widened()))
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            // An overflow leaves NaN for the error, which is not zero either.
            (&Self::Float(a), &Self::Float(b)) if two_sum(a, b).1 == 0.0 => Self::Float(a + b),
            _ => self.widely(other, Wide::plus),
        }
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        match (self, other) {
            (&Self::Float(a), &Self::Float(b)) if two_sum(a, -b).1 == 0.0 => Self::Float(a - b),
            _ => self.widely(other, |a, b| a.plus(&b.negated())),
        }
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (&Self::Float(a), &Self::Float(b)) if a == 0.0 || b == 0.0 => Self::ZERO,
            (&Self::Float(a), &Self::Float(b))
                if significant_bits(a) + significant_bits(b) <= 53 && (a * b).is_normal() =>
            {
                Self::Float(a * b)
            }
            _ => self.widely(other, Wide::times),
        }
    }

    /// How the value compares with zero.
    #[inline]
    pub fn sign(&self) -> Ordering {
        match self {
            Self::Float(value) => order(*value, 0.0),
            Self::Wide(value) => value.sign(),
        }
    }

    pub fn abs(&self) -> Self {
        if self.sign().is_lt() { -self } else { self.clone() }
    }

    /// The value to within two roundings, quickly.
    #[inline]
    pub fn rough(&self) -> f64 {
        match *self {
            Self::Float(value) => value,
            Self::Wide(Wide::Small(whole, exponent @ -800..800)) => whole as f64 * power_of_two(exponent),
            Self::Wide(Wide::Big(ref whole, exponent @ -800..0)) if whole.bits() < 800 => {
                let dropped = whole.bits().saturating_sub(120) as i32;
                i128::try_from(&**whole >> dropped).unwrap_or_default() as f64
                    * power_of_two(exponent + dropped)
            }
            Self::Wide(_) => self.approx(),
        }
    }

    /// The product with a finite float, to within three roundings, quickly.
    #[inline]
    pub fn rough_times(&self, factor: f64) -> f64 {
        let rough = self.rough();
        if rough.is_normal() { rough * factor + 0.0 } else { (self * Self::from(factor)).rough() }
    }

    /// The nearest `f64`, or infinity past the largest.
    pub fn approx(&self) -> f64 {
        Ratio::from(self.clone()).approx()
    }
}

impl From<i64> for Exact {
    #[inline]
    fn from(value: i64) -> Self {
        if value.unsigned_abs() >> 53 == 0 {
            Self::Float(value as f64)
        } else {
            Self::Wide(Wide::Small(value.into(), 0))
        }
    }
}

impl From<f64> for Exact {
    #[inline]
    fn from(value: f64) -> Self {
        if value.is_finite() { Self::Float(value) } else { Self::Wide(Wide::from_float(value)) }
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
        match self {
            Exact::Float(value) => Exact::Float(-value),
            Exact::Wide(value) => Exact::Wide(value.negated()),
        }
    }
}

impl Ord for Exact {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (&Self::Float(a), &Self::Float(b)) => order(a, b),
            _ => self.minus(other).sign(),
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

            #[inline(always)]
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
pub(crate) use ordered_by_cmp;
ordered_by_cmp!(Exact);
