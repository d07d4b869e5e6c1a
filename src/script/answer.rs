//! What a world reports in a step, as it is spelled in the protocol and in traces.

use serde_json::Value;

use super::wire::{IdReader, read_id};
use crate::error::Result;
use crate::model::{Answer, items};
use crate::oracle::script::{Event, Hit, Id};
use crate::text::json::{self, Object, Read, ToJson};
use crate::text::named::same_name;

pub(crate) fn read_signal(value: &Value, read_id: &mut IdReader<'_>) -> Result<Signal> {
    let [kind, a, b] = value.tuple()?;
    let is = |name| kind.as_str().is_some_and(|kind| same_name(name, kind));
    if is("enter") || is("exit") {
        Ok(Signal::Change(Event::new(is("enter"), (read_id(a)?, read_id(b)?))))
    } else if is("stay") {
        Ok(Signal::Stay(read_id(a)?, read_id(b)?))
    } else {
        Err(kind.expected(r#""enter" or "exit", or "stay""#))
    }
}

/// One thing that a world reports in a step.
pub(crate) trait Output: Copy + PartialEq + ToJson + Send + Sync + 'static {
    fn read(value: &Value) -> Result<Self>;

    /// In words, with each id shown by `name`.
    fn describe(self, name: &dyn Fn(Id) -> String) -> String;
}

impl<T: Output> Answer for Vec<Vec<T>> {
    fn read(value: &Value) -> Result<Self> {
        value.each(|step| step.each(T::read))
    }

    fn parse(json: &str) -> Result<Self> {
        items(json)?.into_iter().map(|step| parse_list(step.get())).collect()
    }
}

/// Reads a list item by item, since a crowd's is long.
fn parse_list<T: Output>(json: &str) -> Result<Vec<T>> {
    items(json)?.into_iter().map(|item| T::read(&json::parse(item.get())?)).collect()
}

/// In an answer an id is a number, never a string of digits.
fn read_answered_id(value: &Value) -> Result<Id> {
    if value.is_number() { read_id(value) } else { Err(value.expected("an id, as a number")) }
}

impl Event {
    fn verb(self) -> &'static str {
        if self.is_enter() { "enter" } else { "exit" }
    }
}

impl ToJson for Event {
    fn write(&self, out: &mut Vec<u8>) {
        let (a, b) = self.ids();
        [&self.verb() as &dyn ToJson, &a, &b].write(out);
    }
}

impl ToJson for (Id, Id) {
    fn write(&self, out: &mut Vec<u8>) {
        [self.0, self.1].write(out);
    }
}

impl Output for (Id, Id) {
    fn read(value: &Value) -> Result<Self> {
        let [a, b] = value.tuple()?;
        Ok((read_answered_id(a)?, read_answered_id(b)?))
    }

    fn describe(self, name: &dyn Fn(Id) -> String) -> String {
        format!("{},{}", name(self.0), name(self.1))
    }
}

impl ToJson for Hit {
    fn write(&self, out: &mut Vec<u8>) {
        (self.hazard, self.target).write(out);
    }
}

impl Output for Hit {
    fn read(value: &Value) -> Result<Self> {
        <(Id, Id)>::read(value).map(|(hazard, target)| Self { hazard, target })
    }

    fn describe(self, name: &dyn Fn(Id) -> String) -> String {
        format!("{} hits {}", name(self.hazard), name(self.target))
    }
}

/// An event of `contacts`: a change, or a contact that lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Signal {
    Change(Event),
    Stay(Id, Id),
}

impl Signal {
    /// The enters and exits, and the stays.
    pub fn split(signals: &[Self]) -> (Vec<Event>, Vec<(Id, Id)>) {
        let (mut events, mut stays) = (Vec::new(), Vec::new());
        for &signal in signals {
            match signal {
                Self::Change(event) => events.push(event),
                Self::Stay(a, b) => stays.push((a, b)),
            }
        }
        (events, stays)
    }

    pub fn joined(events: Vec<Event>, stays: Vec<(Id, Id)>) -> Vec<Self> {
        events.into_iter().map(Self::Change).chain(stays.into_iter().map(|(a, b)| Self::Stay(a, b))).collect()
    }
}

impl ToJson for Signal {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Change(event) => event.write(out),
            Self::Stay(a, b) => [&"stay" as &dyn ToJson, a, b].write(out),
        }
    }
}

impl Output for Signal {
    fn read(value: &Value) -> Result<Self> {
        read_signal(value, &mut read_answered_id)
    }

    fn describe(self, name: &dyn Fn(Id) -> String) -> String {
        match self {
            Self::Change(event) => format!("{} {}", event.verb(), event.ids().describe(name)),
            Self::Stay(a, b) => format!("stay {}", (a, b).describe(name)),
        }
    }
}

/// A step's answer in `pairs`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Listing {
    pub pairs: Vec<(Id, Id)>,
    /// The bodies that each query found.
    pub found: Vec<Vec<Id>>,
    /// The nearest body on each ray.
    pub first: Vec<Option<Nearest>>,
}

/// A body, and the share of a ray at which it is met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Nearest {
    pub id: Id,
    pub t: f64,
}

impl ToJson for Nearest {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("id", self.id).field("t", self.t).end();
    }
}

impl Nearest {
    fn read(value: &Value) -> Result<Option<Self>> {
        if matches!(value, Value::Null | Value::Bool(false)) {
            return Ok(None);
        }
        Ok(Some(Self { id: value.field("id", read_answered_id)?, t: value.field("t", Read::float)? }))
    }
}

impl From<Vec<(Id, Id)>> for Listing {
    fn from(pairs: Vec<(Id, Id)>) -> Self {
        Self { pairs, ..Self::default() }
    }
}

impl ToJson for Listing {
    fn write(&self, out: &mut Vec<u8>) {
        if self.found.is_empty() && self.first.is_empty() {
            return self.pairs.write(out);
        }
        Object::begin(out)
            .field("pairs", &self.pairs)
            .optional("found", Some(&self.found).filter(|it| !it.is_empty()))
            .optional("first", Some(&self.first).filter(|it| !it.is_empty()))
            .end();
    }
}

impl Listing {
    fn read(step: &Value) -> Result<Self> {
        let pairs = |list: &Value| list.each(<(Id, Id)>::read);
        let Some(pairs) = step.maybe("pairs", pairs)? else { return pairs(step).map(Self::from) };
        let found = step.maybe("found", |all| all.each(|ids| ids.each(read_answered_id)))?;
        let first = step.maybe("first", |all| all.each(Nearest::read))?;
        Ok(Self { pairs, found: found.unwrap_or_default(), first: first.unwrap_or_default() })
    }
}

impl Answer for Vec<Listing> {
    fn read(value: &Value) -> Result<Self> {
        value.each(Listing::read)
    }

    fn parse(json: &str) -> Result<Self> {
        let listing = |step: &str| match step.starts_with('[') {
            true => parse_list(step).map(Listing::from),
            false => Listing::read(&json::parse(step)?),
        };
        items(json)?.into_iter().map(|step| listing(step.get())).collect()
    }
}
