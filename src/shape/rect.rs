//! A rectangle whose number type and form are known only at run time.

use std::fmt;

use serde_json::Value;

use super::{Bounds, Form, Rectangle, Side};
use crate::error::Result;
use crate::exact::Sealed;
use crate::exact::{Exact, Num, Number, NumberKind};
use crate::text::json::{Read, ToJson};

/// How a subject spells a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    pub number: NumberKind,
    pub form: Form,
}

impl Format {
    pub fn of<R: Rectangle>() -> Self {
        Self { number: R::Number::KIND, form: R::FORM }
    }

    pub fn read(self, value: &Value) -> Result<Rect> {
        let [a, b, c, d] = value.tuple()?;
        let read = |field| self.number.read(field);
        Ok(Rect { fields: [read(a)?, read(b)?, read(c)?, read(d)?], form: self.form })
    }
}

/// Four finite numbers of one type, and their form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub fields: [Num; 4],
    pub form: Form,
}

impl Rect {
    pub fn from_typed<R: Rectangle>(rect: R) -> Result<Self> {
        Ok(Self { fields: Num::finite(rect.fields())?, form: R::FORM })
    }

    pub fn typed<R: Rectangle>(&self) -> R {
        let [a, b, c, d] = self.fields;
        let typed = R::Number::from_num;
        R::from_fields([typed(a), typed(b), typed(c), typed(d)])
    }

    /// The two edges on an axis as written, so the wrong way round if the size is negative.
    #[inline]
    pub fn written_edge(&self, axis: usize, side: Side) -> Exact {
        let (first, second) = (self.fields[axis], self.fields[axis + 2]);
        match (self.form, side) {
            (Form::Corners | Form::Xywh, Side::Low) => first.into(),
            (Form::Corners, Side::High) => second.into(),
            (Form::Xywh | Form::Center, Side::High) => Exact::from(first) + Exact::from(second),
            (Form::Center, Side::Low) => Exact::from(first) - Exact::from(second),
        }
    }

    /// The edges as written, each rounded once to `f64`.
    #[inline(always)]
    pub fn written_bounds(&self) -> Bounds {
        let [x, y] = [self.rounded_edges(0), self.rounded_edges(1)];
        Bounds { low: [x[0], y[0]], high: [x[1], y[1]] }
    }

    #[inline(always)]
    fn rounded_edges(&self, axis: usize) -> [f64; 2] {
        let (first, second) = (self.fields[axis], self.fields[axis + 2]);
        let sum = |sign: i8| match (first, second) {
            // Adding before converting keeps it to one rounding.
            (Num::Int(a), Num::Int(b)) => {
                let sum = i128::from(a) + i128::from(sign) * i128::from(b);
                i64::try_from(sum).map_or_else(|_| sum as f64, |sum| sum as f64)
            }
            _ => first.approx() + f64::from(sign) * second.approx(),
        };
        match self.form {
            Form::Corners => [first.approx(), second.approx()],
            Form::Xywh => [first.approx(), sum(1)],
            Form::Center => [sum(-1), sum(1)],
        }
    }

    /// Whether the size on an axis is negative, zero or positive.
    #[inline]
    pub fn size_sign(&self, axis: usize) -> std::cmp::Ordering {
        let from = if self.form == Form::Corners { self.fields[axis] } else { Num::Int(0) };
        match (self.fields[axis + 2], from) {
            (Num::Int(a), Num::Int(b)) => a.cmp(&b),
            (a, b) => crate::exact::order(a.approx(), b.approx()),
        }
    }

    #[inline]
    pub fn has_zero_size(&self) -> bool {
        self.size_sign(0).is_eq() || self.size_sign(1).is_eq()
    }

    #[inline]
    pub fn has_negative_size(&self) -> bool {
        self.size_sign(0).is_lt() || self.size_sign(1).is_lt()
    }

    pub fn size(&self, axis: usize) -> Exact {
        self.written_edge(axis, Side::High) - self.written_edge(axis, Side::Low)
    }
}

impl ToJson for Rect {
    fn write(&self, out: &mut Vec<u8>) {
        self.fields.write(out);
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] = self.fields;
        write!(f, "[{a}, {b}, {c}, {d}]")
    }
}
