//! The four number types, and one value that holds any of them exactly.

use std::fmt;

use serde_json::Value;

use super::whole;
use crate::error::{Error, ErrorKind, Result};
use crate::text::json::{Read, ToJson};
use crate::text::named::named_enum;

named_enum! {
    /// The number type that a subject computes in.
    NumberKind {
        /// 32-bit integers.
        I32 = "i32",
        /// 64-bit integers.
        I64 = "i64",
        /// Single-precision floats.
        F32 = "f32",
        /// Double-precision floats.
        F64 = "f64",
    }
}

impl NumberKind {
    pub(crate) fn is_integer(self) -> bool {
        matches!(self, Self::I32 | Self::I64)
    }

    /// The largest value, as the nearest `f64`.
    pub(crate) fn largest(self) -> f64 {
        match self {
            Self::I32 => f64::from(i32::MAX),
            Self::I64 => i64::MAX as f64,
            Self::F32 => f64::from(f32::MAX),
            Self::F64 => f64::MAX,
        }
    }

    /// The distance between neighbouring floats of this magnitude. Integers count as `f32`.
    #[inline]
    pub(crate) fn ulp(self, magnitude: f64) -> f64 {
        let (epsilon, smallest_normal) = match self {
            Self::F64 => (f64::EPSILON, f64::MIN_POSITIVE),
            _ => (f64::from(f32::EPSILON), f64::from(f32::MIN_POSITIVE)),
        };
        power_of_two_at_most(magnitude.clamp(smallest_normal, f64::MAX)) * epsilon
    }

    /// The value of this type nearest to `value`. Sums that overflowed both ways leave NaN, which gives zero.
    #[inline]
    pub(crate) fn nearest(self, value: f64) -> Num {
        let value = if value.is_nan() { 0.0 } else { value };
        match self {
            Self::I32 => Num::Int(i64::from(whole(value) as i32)),
            Self::I64 => Num::Int(whole(value) as i64),
            Self::F32 => Num::Float(f64::from((value as f32).clamp(f32::MIN, f32::MAX))),
            Self::F64 => Num::Float(value.clamp(f64::MIN, f64::MAX)),
        }
    }

    /// The value of this type that equals `value`, for an integer type.
    pub(crate) fn integer(self, value: i128) -> Option<Num> {
        match self {
            Self::I32 => i32::try_from(value).ok().map(|value| Num::Int(value.into())),
            _ => i64::try_from(value).ok().map(Num::Int),
        }
    }

    /// Reads an input. A float may be written with fewer digits, as long as it rounds to a finite one.
    #[inline]
    pub(crate) fn read(self, value: &Value) -> Result<Num> {
        let number = match self {
            Self::I32 | Self::I64 => value.integer().and_then(|value| self.integer(value)),
            Self::F32 => Some(Num::Float(f64::from(value.float()? as f32))).filter(|float| float.is_finite()),
            Self::F64 => Some(Num::Float(value.float()?)),
        };
        number.ok_or_else(|| value.expected(&format!("a number that {self} holds")))
    }

    pub(crate) fn read_vector(self, value: &Value) -> Result<Vector> {
        let [x, y] = value.tuple()?;
        Ok([self.read(x)?, self.read(y)?])
    }
}

/// The largest power of two that is at most `value`, which must be positive and normal.
pub(crate) fn power_of_two_at_most(value: f64) -> f64 {
    f64::from_bits(value.to_bits() >> 52 << 52)
}

/// Two to the power of `exponent`, which is clamped to the normal range.
pub(crate) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent.clamp(-1022, 1023) + 1023) as u64) << 52)
}

/// A value of any [`NumberKind`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Num {
    Int(i64),
    Float(f64),
}

/// A move or a point.
pub(crate) type Vector = [Num; 2];

impl Num {
    /// The nearest `f64`: exact, except for integers past 2^53.
    #[inline]
    pub(crate) fn approx(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    pub(crate) fn is_finite(self) -> bool {
        self.approx().is_finite()
    }

    /// Passes typed input on, or refuses NaN and infinity.
    pub(crate) fn finite<T: Number, const N: usize>(values: [T; N]) -> Result<[Self; N]> {
        let numbers = values.map(T::into_num);
        if numbers.iter().all(|number| number.is_finite()) {
            return Ok(numbers);
        }
        Err(Error::new(ErrorKind::NotFinite, format!("{values:?} holds a number that is not finite")))
    }

    /// Reads a vector in an answer, which is taken as it is written, whatever the subject's type.
    pub(crate) fn read_answer(value: &Value) -> Result<Vector> {
        let [x, y] = value.tuple()?;
        Ok([Self::read_answered(x)?, Self::read_answered(y)?])
    }

    /// The same, for one number.
    pub(crate) fn read_answered(item: &Value) -> Result<Self> {
        match item {
            Value::Number(number) => {
                number.as_i64().map_or_else(|| item.float().map(Self::Float), |n| Ok(Self::Int(n)))
            }
            _ => Err(item.expected("a finite number")),
        }
    }
}

impl ToJson for Num {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Int(value) => value.write(out),
            Self::Float(value) => value.write(out),
        }
    }
}

impl fmt::Display for Num {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => f.write_str(&crate::text::number(value)),
        }
    }
}

pub trait Sealed {
    #[doc(hidden)]
    fn into_num(self) -> Num;
    #[doc(hidden)]
    fn from_num(number: Num) -> Self;
}

/// A coordinate type: `i32`, `i64`, `f32` or `f64`.
pub trait Number: Sealed + Copy + PartialOrd + Default + fmt::Debug + 'static {
    /// The type's name in the protocol.
    const KIND: NumberKind;
}

macro_rules! numbers {
    ($($primitive:ty: $kind:ident in $variant:ident,)*) => {$(
        impl Number for $primitive {
            const KIND: NumberKind = NumberKind::$kind;
        }

        impl Sealed for $primitive {
            #[inline]
            fn into_num(self) -> Num {
                Num::$variant(self.into())
            }

            #[inline]
            fn from_num(number: Num) -> Self {
                match number {
                    Num::Int(value) => value as Self,
                    Num::Float(value) => value as Self,
                }
            }
        }
    )*};
}
numbers! {
    i32: I32 in Int,
    i64: I64 in Int,
    f32: F32 in Float,
    f64: F64 in Float,
}
