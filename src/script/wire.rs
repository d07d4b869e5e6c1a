//! Operations as they are spelled in the protocol and in traces.

use serde_json::Value;

use crate::contract::DamageKind;
use crate::error::Result;
use crate::oracle::script::{Body, Damage, Filter, Geometry, Id, Op, Ray, Step};
use crate::shape::{Format, Kind, Shape};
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
            Self::Contact => DamageKind::Contact,
            Self::Pierce => DamageKind::Pierce,
            Self::Blast => DamageKind::Blast,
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

impl ToJson for Op<Geometry> {
    fn write(&self, out: &mut Vec<u8>) {
        let object = Object::begin(out).field("op", self.verb()).field("id", self.id());
        let object = match self {
            Self::Add(body) => {
                let filter = Some(body.filter).filter(|filter| *filter != Filter::default());
                let object = object
                    .field(body.rect.kind().name(), &body.rect)
                    .optional("layer", filter.map(|it| it.layer))
                    .optional("mask", filter.map(|it| it.mask));
                object
                    .optional("rule", body.damage.map(|damage| damage.kind().name()))
                    .optional("interval", body.damage.and_then(Damage::interval))
                    .optional("cooldown", body.cooldown)
                    .optional("on_enter", body.removes_itself.then_some("remove-self"))
            }
            Self::Move(_, to) => object.field(to.kind().name(), to),
            Self::Filter(_, filter) => object.field("layer", filter.layer).field("mask", filter.mask),
            Self::Remove(_) | Self::Disable(_) | Self::Enable(_) => object,
        };
        object.end();
    }
}

impl ToJson for Step<Geometry> {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out)
            .field("dt", self.dt)
            .field("ops", &self.ops)
            .optional("queries", Some(Vec::from_iter(self.areas())).filter(|it| !it.is_empty()))
            .optional("rays", Some(Vec::from_iter(self.rays())).filter(|it| !it.is_empty()))
            .end();
    }
}

impl ToJson for Ray {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("from", self.from).field("by", self.by).end();
    }
}

pub(crate) fn read_ray(value: &Value, format: Format) -> Result<Ray> {
    let vector = |key| value.field(key, |it| format.number.read_vector(it));
    Ok(Ray { from: vector("from")?, by: vector("by")? })
}

/// Reads layer bits. Languages with signed integers write "all" as -1.
pub(crate) fn read_bits(value: &Value) -> Result<u64> {
    let bits = value
        .integer()
        .and_then(|bits| u64::try_from(bits).ok().or(i64::try_from(bits).ok().map(|bits| bits as u64)));
    bits.ok_or_else(|| value.expected("layer bits, as a whole number"))
}

/// The shape of a body or a move, whose key is its kind.
fn read_shape(value: &Value, format: Format, kinds: &[Kind]) -> Result<Shape> {
    if let Some(rect) = value.maybe("rect", |rect| format.read(rect))? {
        return Ok(Shape::Rect(rect));
    }
    let kind = Kind::key_in(value, kinds)?;
    value.field(kind.name(), |shape| Shape::read(kind, format, shape))
}

/// The kind of convex shape that an object has a key for.
pub(crate) fn kind_in(value: &Value) -> Result<Kind> {
    Kind::key_in(value, &Kind::CONVEX)
}

pub(crate) fn read_body(value: &Value, format: Format, read_id: &mut IdReader<'_>) -> Result<Body<Geometry>> {
    read_body_among(&Kind::CONVEX, value, format, read_id)
}

fn read_body_among(
    kinds: &[Kind],
    value: &Value,
    format: Format,
    read_id: &mut IdReader<'_>,
) -> Result<Body<Geometry>> {
    let mut body = Body::new(value.field("id", read_id)?, read_shape(value, format, kinds)?);
    if value.as_object().is_some_and(|keys| keys.len() > 2) {
        body.filter.layer = value.maybe("layer", read_bits)?.unwrap_or(body.filter.layer);
        body.filter.mask = value.maybe("mask", read_bits)?.unwrap_or(body.filter.mask);
        body.damage = match value.maybe("rule", Read::named)? {
            None => None,
            Some(DamageKind::Entry) => Some(Damage::Entry),
            Some(DamageKind::Once) => Some(Damage::Once),
            Some(DamageKind::Contact) => Some(Damage::Contact),
            Some(DamageKind::Pierce) => Some(Damage::Pierce),
            Some(DamageKind::Blast) => Some(Damage::Blast),
            Some(DamageKind::Periodic) => {
                Some(Damage::Periodic { interval: value.field("interval", Read::float)? })
            }
        };
        body.cooldown = value.maybe("cooldown", Read::float)?;
        let reaction = |word: &Value| {
            same_name("remove-self", word.string()?)
                .then_some(())
                .ok_or_else(|| word.expected("\"remove-self\""))
        };
        body.removes_itself = value.maybe("on_enter", reaction)?.is_some();
    }
    Ok(body)
}

pub(crate) fn read_op(value: &Value, format: Format, read_id: &mut IdReader<'_>) -> Result<Op<Geometry>> {
    read_op_among(&Kind::CONVEX, value, format, read_id)
}

/// The same, where a body may be of these kinds.
pub(crate) fn read_op_among(
    kinds: &[Kind],
    value: &Value,
    format: Format,
    read_id: &mut IdReader<'_>,
) -> Result<Op<Geometry>> {
    let verb = value.field("op", Ok)?;
    let is = |name| verb.as_str().is_some_and(|verb| same_name(name, verb));
    if is("add") {
        return read_body_among(kinds, value, format, read_id).map(Op::Add);
    }
    let id = value.field("id", read_id)?;
    if is("move") {
        Ok(Op::Move(id, read_shape(value, format, kinds)?))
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
