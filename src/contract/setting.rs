//! The values that keys take, and the range of each.

use serde_json::Value;

use super::Rule;
use super::choice::*;
use crate::error::{Error, Result};
use crate::text::json::Read;
use crate::text::named::Named;

/// The most steps by which events may be declared late.
const MOST_LATENCY: u64 = 64;

/// The type of a key's value.
pub(super) trait Setting: Sized {
    fn read(value: &Value) -> Result<Self>;
    fn value(&self) -> Value;
}

impl<T: Named> Setting for T {
    fn read(value: &Value) -> Result<Self> {
        match value.as_str() {
            Some(word) => T::from_name(word),
            None => T::from_name(&value.to_string()),
        }
    }

    fn value(&self) -> Value {
        self.name().into()
    }
}

impl Setting for f64 {
    fn read(value: &Value) -> Result<Self> {
        value.float()
    }

    fn value(&self) -> Value {
        if self.fract() == 0.0 && self.abs() < 1e15 { (*self as i64).into() } else { (*self).into() }
    }
}

impl Setting for u64 {
    fn read(value: &Value) -> Result<Self> {
        value.natural()
    }

    fn value(&self) -> Value {
        (*self).into()
    }
}

impl Setting for bool {
    fn read(value: &Value) -> Result<Self> {
        value.boolean()
    }

    fn value(&self) -> Value {
        (*self).into()
    }
}

impl Setting for Vec<DamageKind> {
    fn read(value: &Value) -> Result<Self> {
        value.each(Read::named)
    }

    fn value(&self) -> Value {
        self.iter().map(Setting::value).collect()
    }
}

impl Rule {
    /// Refuses a value that the key's type holds but that has no meaning in `table`.
    pub(super) fn check_range(&self, table: &str) -> Result<()> {
        let must = |holds: bool, what: &str| match holds {
            true => Ok(()),
            false => Err(Error::contract(format!("must be {what}, not {}", self.value()))),
        };
        match *self {
            Self::Min(value) | Self::Max(value) => must(value.is_finite(), "finite"),
            Self::Ulps(value) | Self::Margin(value) | Self::MinSize(value) | Self::Size(value) => {
                must(value.is_finite() && value >= 0.0, "0 or more")
            }
            Self::MaxSize(value)
            | Self::MaxMove(value)
            | Self::Quantum(value)
            | Self::Dt(value)
            | Self::Speed(value)
            | Self::Hz(value)
            | Self::Wall(value) => must(value.is_finite() && value > 0.0, "more than 0"),
            Self::MaxId(value) | Self::MaxBodies(value) => must(value >= 2, "2 or more"),
            Self::LayerBits(value) => must((1..=64).contains(&value), "from 1 to 64"),
            Self::Latency(value) => must(value <= MOST_LATENCY, &format!("at most {MOST_LATENCY}")),
            Self::Rules(ref rules) => must(!rules.is_empty(), "a list of at least one rule"),
            Self::ZeroSize(value) => must(table != "sweep" || value == ZeroSize::AsPoint, "\"as-point\""),
            Self::Layers(value) => must(table != "pairs" || value != Layers::OneWay, "\"both\" or \"any\""),
            _ => Ok(()),
        }
    }
}
