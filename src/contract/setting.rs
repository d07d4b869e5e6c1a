//! The values that keys take, and the range of each.

use std::fmt::Debug;

use serde_json::Value;

use super::choice::*;
use super::{Key, Rule, SuiteName, Table};
use crate::error::{Error, Result};
use crate::shape::Kind;
use crate::text::excerpt;
use crate::text::json::Read;
use crate::text::named::Named;

/// The most steps by which events may be declared late.
const MOST_LATENCY: u64 = 64;
const MOST_VERTICES: u64 = 32;

/// The type of a key's value.
pub(super) trait Setting: Sized + Debug {
    fn read(value: &Value) -> Result<Self>;
    fn value(&self) -> Value;

    fn to_rust(&self) -> String {
        format!("{self:?}")
    }

    /// All values, if they are words.
    fn words() -> Vec<Self> {
        Vec::new()
    }
}

impl<T: Named + Debug> Setting for T {
    fn read(value: &Value) -> Result<Self> {
        match value.as_str() {
            Some(word) => T::from_name(word),
            None => T::from_name(&value.to_string()),
        }
    }

    fn value(&self) -> Value {
        self.name().into()
    }

    fn to_rust(&self) -> String {
        format!("{}::{self:?}", std::any::type_name::<T>().rsplit("::").next().unwrap_or_default())
    }

    fn words() -> Vec<Self> {
        T::VALUES.to_vec()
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

impl<T: Named + Debug> Setting for Vec<T> {
    fn read(value: &Value) -> Result<Self> {
        value.each(Read::named)
    }

    fn value(&self) -> Value {
        self.iter().map(Setting::value).collect()
    }

    fn to_rust(&self) -> String {
        format!("vec![{}]", self.iter().map(Setting::to_rust).collect::<Vec<_>>().join(", "))
    }
}

impl Setting for String {
    fn read(value: &Value) -> Result<Self> {
        value.string().map(str::to_owned)
    }

    fn value(&self) -> Value {
        self.as_str().into()
    }

    fn to_rust(&self) -> String {
        format!("{self:?}.into()")
    }
}

impl Setting for Vec<String> {
    fn read(value: &Value) -> Result<Self> {
        value.each(String::read)
    }

    fn value(&self) -> Value {
        self.as_slice().into()
    }

    fn to_rust(&self) -> String {
        format!("{self:?}.map(String::from).into()")
    }
}

impl Setting for Vec<[f64; 2]> {
    fn read(value: &Value) -> Result<Self> {
        value.each(|size| match size.list() {
            Ok([width, height]) => Ok([width.float()?, height.float()?]),
            _ => Err(size.expected("[width, height]")),
        })
    }

    fn value(&self) -> Value {
        self.iter().map(|size| size.iter().map(Setting::value).collect::<Value>()).collect()
    }

    fn to_rust(&self) -> String {
        format!("vec!{self:?}")
    }
}

impl Key {
    /// Reads the key's value as it stands in `table`.
    pub(super) fn read_in(&self, table: &Table, value: &Value) -> Result<Rule> {
        match (self.read)(value) {
            Ok(rule) => rule.check_range(table).map(|()| rule),
            Err(error) if (self.words)().is_empty() => Err(error),
            Err(_) => Err(self.refusal(table, value)),
        }
    }

    fn refusal(&self, table: &Table, value: &Value) -> Error {
        let words = (self.words)();
        let words: Vec<String> =
            words.iter().filter(|rule| rule.is_meant_in(table)).map(Rule::word).collect();
        let written = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Error::contract(format!("\"{}\" is not one of {}", excerpt(&written, 40), words.join(", ")))
    }
}

impl Rule {
    /// Whether this word has a meaning for a suite that has its key.
    pub(super) fn is_meant_for(&self, suite: &SuiteName) -> bool {
        use Rule::{Arrive, Corner, Graze, Leave, Rest, Slide};
        match *self {
            Self::Touching(value) => {
                value != Touch::Exit
                    && (value != Touch::Edge
                        || (suite.is_plain() && !matches!(suite.query, "point" | "sweep")))
            }
            Self::Inside(value) => value != Touch::Edge,
            Rest(value) | Slide(value) | Graze(value) | Leave(value) | Arrive(value) | Corner(value) => {
                !matches!(value, Touch::Edge | Touch::Exit)
            }
            Self::ZeroSize(value) => suite.query != "sweep" || value == ZeroSize::AsPoint,
            Self::Layers(value) => suite.query != "pairs" || value != Layers::OneWay,
            Self::Response(value) => suite.query == "tiles" || value != Response::Other,
            _ => true,
        }
    }

    fn is_meant_in(&self, table: &Table) -> bool {
        let key = self.definition();
        table.suites().any(|suite| key.bears_on(suite) && self.is_meant_for(suite))
    }

    /// Refuses a value that the key's type holds but that has no meaning in `table`.
    pub(super) fn check_range(&self, table: &Table) -> Result<()> {
        if !self.is_meant_in(table) {
            return Err(self.definition().refusal(table, &self.value()));
        }
        let must = |holds: bool, what: &str| match holds {
            true => Ok(()),
            false => Err(Error::contract(format!("must be {what}, not {}", self.value()))),
        };
        match *self {
            Self::Min(value) | Self::Max(value) => must(value.is_finite(), "finite"),
            Self::Ulps(value)
            | Self::Margin(value)
            | Self::MinSize(value)
            | Self::Size(value)
            | Self::Assist(value)
            | Self::Restitution(value)
            | Self::Friction(value)
            | Self::Snap(value) => must(value.is_finite() && value >= 0.0, "0 or more"),
            Self::MaxSize(value)
            | Self::MaxMove(value)
            | Self::Quantum(value)
            | Self::Dt(value)
            | Self::MaxDt(value)
            | Self::Tile(value)
            | Self::Speed(value)
            | Self::Hz(value)
            | Self::Wall(value) => must(value.is_finite() && value > 0.0, "more than 0"),
            Self::MaxId(value) | Self::MaxBodies(value) => must(value >= 2, "2 or more"),
            Self::LayerBits(value) => must((1..=64).contains(&value), "from 1 to 64"),
            Self::Latency(value) => must(value <= MOST_LATENCY, &format!("at most {MOST_LATENCY}")),
            Self::Rules(ref rules) => must(!rules.is_empty(), "a list of at least one rule"),
            Self::Parts(ref kinds) => must(
                !kinds.is_empty() && kinds.iter().all(|kind| Kind::CONVEX.contains(kind)),
                "a list of at least one of rect, circle, segment, capsule, obb and polygon",
            ),
            Self::Keys(ref keys) => must(
                (1..=32).contains(&keys.len()) && (1..keys.len()).all(|at| !keys[..at].contains(&keys[at])),
                "a list of 1 to 32 different names",
            ),
            Self::MaxVertices(value) => {
                must((3..=MOST_VERTICES).contains(&value), &format!("from 3 to {MOST_VERTICES}"))
            }
            Self::Bodies(ref sizes) => must(
                !sizes.is_empty() && sizes.as_flattened().iter().all(|&side| side.is_finite() && side > 0.0),
                "a list of at least one [width, height], each more than 0",
            ),
            _ => Ok(()),
        }
    }
}
