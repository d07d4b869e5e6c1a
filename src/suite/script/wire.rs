//! Operations and reports as they are spelled in the protocol and in traces.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::contract::DamageKind;
use crate::error::Result;
use crate::geometry::{Format, Rect};
use crate::oracle::script::{Body, Damage, Event, Filter, Hit, Id, Op, Step};
use crate::suite::Answer;
use crate::text::json::{Object, Read, ToJson};
use crate::text::named::{Named, same_name};

/// Turns what stands for an id into one. Traces have names as well as numbers.
pub(crate) type IdReader<'a> = dyn FnMut(&Value) -> Result<Id> + 'a;

pub(crate) fn read_id(value: &Value) -> Result<Id> {
    value.natural().map(Id)
}

impl ToJson for Id {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
    }
}

impl Damage {
    pub(crate) fn kind(self) -> DamageKind {
        match self {
            Self::Entry => DamageKind::Entry,
            Self::Periodic { .. } => DamageKind::Periodic,
            Self::Once => DamageKind::Once,
        }
    }

    pub(crate) fn interval(self) -> Option<f64> {
        if let Self::Periodic { interval } = self { Some(interval) } else { None }
    }
}

impl<R> Op<R> {
    pub(crate) fn verb(&self) -> &'static str {
        match self {
            Self::Add(_) => "add",
            Self::Move(..) => "move",
            Self::Remove(_) => "remove",
            Self::Filter(..) => "filter",
            Self::Disable(_) => "disable",
            Self::Enable(_) => "enable",
        }
    }
}

impl ToJson for Op<Rect> {
    fn write(&self, out: &mut Vec<u8>) {
        let object = Object::begin(out).field("op", self.verb()).field("id", self.id());
        let object = match self {
            Self::Add(body) => {
                let filter = Some(body.filter).filter(|filter| *filter != Filter::default());
                let object = object
                    .field("rect", body.rect)
                    .optional("layer", filter.map(|it| it.layer))
                    .optional("mask", filter.map(|it| it.mask));
                object
                    .optional("rule", body.damage.map(|damage| damage.kind().name()))
                    .optional("interval", body.damage.and_then(Damage::interval))
                    .optional("on_enter", body.removes_itself.then_some("remove-self"))
            }
            Self::Move(_, rect) => object.field("rect", rect),
            Self::Filter(_, filter) => object.field("layer", filter.layer).field("mask", filter.mask),
            Self::Remove(_) | Self::Disable(_) | Self::Enable(_) => object,
        };
        object.end();
    }
}

impl ToJson for Step<Rect> {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("dt", self.dt).field("ops", &self.ops).end();
    }
}

/// Reads layer bits. Languages with signed integers write "all" as -1.
fn read_bits(value: &Value) -> Result<u64> {
    let bits = value
        .integer()
        .and_then(|bits| u64::try_from(bits).ok().or(i64::try_from(bits).ok().map(|bits| bits as u64)));
    bits.ok_or_else(|| value.expected("layer bits, as a whole number"))
}

pub(crate) fn read_body(value: &Value, format: Format, read_id: &mut IdReader<'_>) -> Result<Body<Rect>> {
    let mut body = Body::new(value.field("id", read_id)?, value.field("rect", |rect| format.read(rect))?);
    if value.as_object().is_some_and(|keys| keys.len() > 2) {
        body.filter.layer = value.maybe("layer", read_bits)?.unwrap_or(body.filter.layer);
        body.filter.mask = value.maybe("mask", read_bits)?.unwrap_or(body.filter.mask);
        body.damage = match value.maybe("rule", Read::named)? {
            None => None,
            Some(DamageKind::Entry) => Some(Damage::Entry),
            Some(DamageKind::Once) => Some(Damage::Once),
            Some(DamageKind::Periodic) => {
                Some(Damage::Periodic { interval: value.field("interval", Read::float)? })
            }
        };
        let reaction = |word: &Value| {
            same_name("remove-self", word.string()?)
                .then_some(())
                .ok_or_else(|| word.expected("\"remove-self\""))
        };
        body.removes_itself = value.maybe("on_enter", reaction)?.is_some();
    }
    Ok(body)
}

pub(crate) fn read_op(value: &Value, format: Format, read_id: &mut IdReader<'_>) -> Result<Op<Rect>> {
    let verb = value.field("op", Ok)?;
    let is = |name| verb.as_str().is_some_and(|verb| same_name(name, verb));
    if is("add") {
        return read_body(value, format, read_id).map(Op::Add);
    }
    let id = value.field("id", read_id)?;
    if is("move") {
        Ok(Op::Move(id, value.field("rect", |rect| format.read(rect))?))
    } else if is("filter") {
        Ok(Op::Filter(
            id,
            Filter { layer: value.field("layer", read_bits)?, mask: value.field("mask", read_bits)? },
        ))
    } else {
        let plain = [Op::Remove(id), Op::Disable(id), Op::Enable(id)].into_iter().find(|op| is(op.verb()));
        plain.ok_or_else(|| verb.expected("an operation: add, move, remove, filter, disable or enable"))
    }
}

pub(crate) fn read_event(value: &Value, read_id: &mut IdReader<'_>) -> Result<Event> {
    let [kind, a, b] = value.tuple()?;
    let is = |name| kind.as_str().is_some_and(|kind| same_name(name, kind));
    if !is("enter") && !is("exit") {
        return Err(kind.expected("\"enter\" or \"exit\""));
    }
    Ok(Event::new(is("enter"), (read_id(a)?, read_id(b)?)))
}

/// One thing that a world reports in a step.
pub(crate) trait Output: Copy + PartialEq + ToJson + Send + Sync + 'static {
    fn read(value: &Value) -> Result<Self>;

    /// One step's list, straight from its JSON, if it is spelled the usual way.
    fn read_plain(json: &str) -> Option<Vec<Self>>;

    /// In words, with each id shown by `name`.
    fn describe(self, name: &dyn Fn(Id) -> String) -> String;
}

impl<T: Output> Answer for Vec<Vec<T>> {
    fn read(value: &Value) -> Result<Self> {
        value.each(|step| step.each(T::read))
    }

    fn read_plain(json: &str) -> Option<Vec<Self>> {
        let answers: Vec<Vec<&RawValue>> = serde_json::from_str(json).ok()?;
        answers.iter().map(|steps| steps.iter().map(|step| T::read_plain(step.get())).collect()).collect()
    }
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

impl Output for Event {
    fn read(value: &Value) -> Result<Self> {
        read_event(value, &mut read_answered_id)
    }

    fn read_plain(json: &str) -> Option<Vec<Self>> {
        let events: Vec<(&str, u64, u64)> = serde_json::from_str(json).ok()?;
        let event =
            |(verb, a, b)| Some(Self::new(verb == "enter", (Id(a), Id(b)))).filter(|it| it.verb() == verb);
        events.into_iter().map(event).collect()
    }

    fn describe(self, name: &dyn Fn(Id) -> String) -> String {
        format!("{} {}", self.verb(), self.ids().describe(name))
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

    fn read_plain(json: &str) -> Option<Vec<Self>> {
        let pairs: Vec<(u64, u64)> = serde_json::from_str(json).ok()?;
        Some(pairs.into_iter().map(|(a, b)| (Id(a), Id(b))).collect())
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

    fn read_plain(json: &str) -> Option<Vec<Self>> {
        Some(
            <(Id, Id)>::read_plain(json)?
                .into_iter()
                .map(|(hazard, target)| Self { hazard, target })
                .collect(),
        )
    }

    fn describe(self, name: &dyn Fn(Id) -> String) -> String {
        format!("{} hits {}", name(self.hazard), name(self.target))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of the texts the quick reader takes. Whatever it takes, the careful one must read alike.
    fn taken<T: Output + PartialEq + std::fmt::Debug>(texts: &[String]) -> usize {
        let quick = texts.iter().filter_map(|text| Some((text, T::read_plain(text)?)));
        let compare = |(text, items): &(&String, Vec<T>)| {
            let careful = crate::text::json::parse(text).unwrap().each(T::read);
            assert_eq!(careful.as_ref().ok(), Some(items), "{text}");
        };
        quick.inspect(compare).count()
    }

    #[test]
    fn the_quick_reader_agrees_with_the_careful_one() {
        let plain_ids = ["0", "7", "9007199254740993", "18446744073709551615"];
        let odd_ids =
            ["18446744073709551616", "-1", "-0", "7.0", "7.5", "7e0", "\"7\"", "null", "[7]", "7,7"];
        let verbs = ["", "\"enter\",", "\"exit\",", "\"Enter\",", "\"stay\",", "\"\\u0065xit\",", "1,"];
        let ids = || plain_ids.iter().chain(&odd_ids);
        let texts: Vec<String> = verbs
            .iter()
            .flat_map(|verb| ids().flat_map(move |a| ids().map(move |b| format!("[ [{verb}{a}, {b}] ]"))))
            .collect();
        let plain_pairs = plain_ids.len().pow(2);
        assert_eq!(taken::<(Id, Id)>(&texts), plain_pairs);
        assert_eq!(taken::<Hit>(&texts), plain_pairs);
        assert_eq!(taken::<Event>(&texts), 2 * plain_pairs);
    }
}
