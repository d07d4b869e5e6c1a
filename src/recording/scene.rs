//! A step that lists the whole scene in place of its operations.

use serde_json::Value;

use super::names::Names;
use crate::error::{Error, Result};
use crate::geometry::{Format, Rect};
use crate::oracle::script::{Body, Id, Op};
use crate::suite::script::roster::IdMap;
use crate::suite::script::stage::{Presence, Stage};
use crate::suite::script::wire::read_body;

use crate::text::json::Read;

/// A body as a scene lists it, and whether it is enabled.
pub(super) type Listed = (Body<Rect>, bool);

pub(super) fn read_listed(value: &Value, format: Format, names: &mut Names) -> Result<Listed> {
    let body = read_body(value, format, &mut |id| names.id(id))?;
    Ok((body, value.maybe("enabled", Read::boolean)?.unwrap_or(true)))
}

/// The operations that turn the last scene into this one.
pub(super) fn changes(stage: &Stage, bodies: &[Listed], names: &Names) -> Result<Vec<Op<Rect>>> {
    let mut ops = Vec::with_capacity(bodies.len());
    let mut listed: IdMap<Id, ()> = IdMap::with_capacity_and_hasher(bodies.len(), Default::default());
    for &(body, enabled) in bodies {
        if listed.insert(body.id, ()).is_some() {
            return Err(Error::input(format!("\"bodies\": the id {} stands twice", names.show(body.id))));
        }
        let before = stage.alive(body.id).map(|track| track.now());
        match before {
            None => ops.push(Op::Add(body)),
            Some(before) => {
                ops.extend((before.aabb.rect != body.rect).then_some(Op::Move(body.id, body.rect)));
                ops.extend((before.filter != body.filter).then_some(Op::Filter(body.id, body.filter)));
            }
        }
        if enabled != before.is_none_or(|before| before.presence == Presence::Active) {
            ops.push(if enabled { Op::Enable(body.id) } else { Op::Disable(body.id) });
        }
    }
    ops.extend(stage.living().filter(|id| !listed.contains_key(id)).map(Op::Remove));
    Ok(ops)
}
