//! The answer to a sweep or a ray.

use serde_json::Value;

use crate::error::Result;
use crate::exact::Num;
use crate::model::Answer;
use crate::text::json::{Object, Read, ToJson};

/// A sweep's answer when there is a hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The share of the move that is made before the boxes meet, from 0 to 1.
    pub t: f64,
    /// The outward normal of the face of b that was hit. It is checked if it is given.
    pub normal: Option<[f64; 2]>,
    /// Whether `t` was given.
    pub(crate) is_timed: bool,
}

impl Impact {
    /// A hit at this time, with no normal.
    pub fn at(t: impl Into<f64>) -> Self {
        Self { t: t.into(), normal: None, is_timed: true }
    }

    /// A hit at some time, from code that says only yes or no: `sees_wall.then(Impact::untimed)`. Its `t` is not used.
    pub fn untimed() -> Self {
        Self { is_timed: false, ..Self::at(0.0) }
    }

    /// Where it puts a shape whose move is `by`.
    pub(crate) fn shift(self, by: [f64; 2]) -> Option<[f64; 2]> {
        self.is_timed.then(|| by.map(|part| part * self.t))
    }

    /// The same hit with a normal.
    #[must_use]
    pub fn with_normal(self, normal: [impl Into<f64>; 2]) -> Self {
        Self { normal: Some(normal.map(Into::into)), ..self }
    }
}

impl ToJson for Impact {
    fn write(&self, out: &mut Vec<u8>) {
        if !self.is_timed {
            return true.write(out);
        }
        let tidy =
            |part: f64| if part == f64::from(part as i8) { Num::Int(part as i64) } else { Num::Float(part) };
        Object::begin(out)
            .field("t", self.t)
            .optional("normal", self.normal.map(|normal| normal.map(tidy)))
            .end();
    }
}

impl Answer for Option<Impact> {
    fn read(value: &Value) -> Result<Self> {
        match value {
            Value::Null | Value::Bool(false) => return Ok(None),
            Value::Bool(true) => return Ok(Some(Impact::untimed())),
            _ => {}
        }
        let t = value
            .get("t")
            .and_then(Value::as_f64)
            .ok_or_else(|| value.expected("null, true, false, or an object with a finite \"t\""))?;
        Ok(Some(Impact {
            t,
            is_timed: true,
            normal: value.maybe("normal", Num::read_answer)?.map(|normal| normal.map(Num::approx)),
        }))
    }

    fn misshapen(&self) -> Option<String> {
        let impact = self.as_ref()?;
        let is_finite = impact.t.is_finite() && impact.normal.iter().flatten().all(|part| part.is_finite());
        (!is_finite).then(|| format!("expected finite numbers, found {}", impact.to_json()))
    }
}
