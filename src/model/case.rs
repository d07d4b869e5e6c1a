//! What is asked of a subject, and what it answers.

use serde_json::Value;
use serde_json::value::RawValue;

use super::extent::Extent;
use crate::error::Result;
use crate::exact::{Num, Vector};
use crate::setup::Setup;
use crate::shape::Rect;
use crate::text::json::{self, Read, ToJson};

/// The coordinates of a case, for work that needs no more: shrinking, shifting, measuring.
#[derive(Default)]
pub(crate) struct Parts<'a> {
    /// Each with a number that it shares with the rectangles that must keep its size.
    pub rects: Vec<(usize, &'a mut Rect)>,
    /// The move of the first rectangle, then of the second.
    pub moves: Vec<&'a mut Vector>,
    pub points: Vec<&'a mut Vector>,
    pub shapes: Vec<&'a mut crate::shape::Shape>,
}

/// One way to change a case, if it applies.
pub(crate) type Edit<C> = Box<dyn Fn(&C) -> Option<C>>;

pub(crate) trait Case: Clone + PartialEq + ToJson + Send + Sync + 'static {
    /// Whether the subject starts afresh for each case. If not, it may be keeping a cache between them.
    const STARTS_AFRESH: bool = false;

    fn read(value: &Value, setup: &Setup) -> Result<Self>;

    fn parts(&mut self) -> Parts<'_>;

    /// Roughly the work of answering, where one pair of boxes is 1.
    fn weight(&self) -> u64 {
        1
    }

    /// Ways to simplify all that is not a coordinate, the boldest first.
    fn edits(&self, _: &Setup) -> Vec<Edit<Self>> {
        Vec::new()
    }

    /// How much there is to read beside the coordinates. Each edit must lower it.
    fn clutter(&self) -> f64 {
        0.0
    }

    /// The case with one thing changed that should not matter, and what is wrong with a subject that then passes.
    fn variant(&self) -> Option<(Self, &'static str)> {
        None
    }

    /// Where the case is from, if that is a place in a file of the user's.
    fn origin(&self) -> Option<String> {
        None
    }

    /// Fills in what its coordinates do not show.
    fn measure(&self, _: &mut Extent) {}
}

pub(crate) trait Answer: Clone + PartialEq + ToJson + Send + Sync + 'static {
    fn read(value: &Value) -> Result<Self>;

    /// Reads its text. A bulky answer is taken apart with [`items`] here, so that no tree of all of it is built.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    fn parse(json: &str) -> Result<Self> {
        Self::read(&json::parse(json)?)
    }

    /// What makes it no answer to any case, if anything does.
    fn misshapen(&self) -> Option<String> {
        None
    }
}

/// A move.
impl Answer for Vector {
    fn read(value: &Value) -> Result<Self> {
        Num::read_answer(value)
    }

    fn misshapen(&self) -> Option<String> {
        (!self.iter().all(|part| part.is_finite()))
            .then(|| format!("expected finite numbers, found {}", self.to_json()))
    }
}

/// A push, if there is one.
impl Answer for Option<Vector> {
    fn read(value: &Value) -> Result<Self> {
        (!value.is_null()).then(|| Num::read_answer(value)).transpose()
    }

    fn misshapen(&self) -> Option<String> {
        self.as_ref()?.misshapen()
    }
}

impl Answer for bool {
    fn read(value: &Value) -> Result<Self> {
        value.as_bool().ok_or_else(|| value.expected("true or false"))
    }
}

/// The text of each item of a list.
pub(crate) fn items(json: &str) -> Result<Vec<&RawValue>> {
    serde_json::from_str(json).or_else(|_| json::parse(json)?.list().map(|_| Vec::new()))
}
