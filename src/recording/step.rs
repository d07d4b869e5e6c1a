//! Reads one step of a recording: its operations or its whole scene, and what the game reported.

use serde_json::Value;

use super::names::Names;
use super::{Notes, Recording};
use crate::error::{Error, Result};
use crate::game::frame::{Flags, Reported};
use crate::game::spelling::{self, Spelling};
use crate::motion::Role;
use crate::oracle::script::{Body, Geometry, Id, Op};
use crate::script::history::Presence;
use crate::script::id_table::IdMap;
use crate::script::wire::{read_body, read_op};
use crate::shape::Format;
use crate::text::json::Read;
use crate::text::stream::split_off_list;

/// The long list of a step.
#[derive(Default)]
pub(super) struct Lists {
    ops: Option<Vec<(Op<Geometry>, Flags)>>,
    bodies: Option<Vec<(Body<Geometry>, Flags)>>,
}

pub(super) struct StepReader<'a> {
    pub format: Format,
    pub names: &'a mut Names,
    pub spelling: &'a mut Spelling,
    pub recording: &'a Recording,
}

impl StepReader<'_> {
    fn op(&mut self, value: &Value) -> Result<(Op<Geometry>, Flags)> {
        Ok((read_op(value, self.format, &mut |id| self.names.id(id))?, self.flags(value, 3)?))
    }

    fn body(&mut self, value: &Value) -> Result<(Body<Geometry>, Flags)> {
        Ok((read_body(value, self.format, &mut |id| self.names.id(id))?, self.flags(value, 2)?))
    }

    fn flags(&mut self, value: &Value, plain: usize) -> Result<Flags> {
        Flags::read(value, plain, self.spelling, true)
    }

    /// A line that is a clean step and nothing else, as nearly all are, with its long list read item by item.
    pub fn read_ahead(&mut self, text: &str) -> Option<(Value, Lists)> {
        if let Some((rest, bodies)) = split_off_list(text, "bodies", |body| self.body(body)) {
            return Some((rest, Lists { ops: None, bodies: Some(bodies) }));
        }
        let (rest, ops) = split_off_list(text, "ops", |op| self.op(op))?;
        Some((rest, Lists { ops: Some(ops), bodies: None }))
    }

    pub fn reported(&mut self, value: &Value) -> Result<Option<Reported>> {
        value.maybe("events", |events| Reported::read(events, &mut |id| self.names.id(id)))
    }

    /// The step's operations, and whether they happened in their order.
    pub fn operations(
        &mut self,
        value: &Value,
        ahead: Lists,
        notes: &mut Notes,
    ) -> Result<(Vec<Op<Geometry>>, bool)> {
        let ops = value.maybe("ops", |ops| ops.each(|op| self.op(op)))?.or(ahead.ops);
        let bodies = value.maybe("bodies", |bodies| bodies.each(|body| self.body(body)))?.or(ahead.bodies);
        self.spelling.check(value, spelling::STEP)?;
        if ops.is_none() && bodies.is_none() {
            self.spelling.check(value, spelling::LISTS)?;
        }
        notes.all_teleported = value.maybe("teleport", Read::boolean)?.unwrap_or(false);
        match (ops, bodies) {
            (Some(_), Some(_)) => Err(Error::input("a step has either \"ops\" or \"bodies\", not both")),
            (None, Some(bodies)) => {
                Ok((self.recording.changes(bodies, notes, &|id| self.names.show(id))?, false))
            }
            (ops, None) => Ok((self.noted(ops.unwrap_or_default(), notes), true)),
        }
    }

    fn noted(&self, ops: Vec<(Op<Geometry>, Flags)>, notes: &mut Notes) -> Vec<Op<Geometry>> {
        let mut roles: IdMap<Id, Role> = IdMap::default();
        for (op, flags) in &ops {
            let id = op.id();
            notes.teleported.extend(flags.teleport.then_some(id));
            if matches!(op, Op::Add(_)) {
                roles.insert(id, flags.role(Role::default()));
            } else if flags.solid.or(flags.collides).or(flags.player).or(flags.pickup).is_some()
                || flags.one_way.is_some()
                || flags.no_events
            {
                roles.insert(
                    id,
                    flags.role(roles.get(&id).copied().unwrap_or_else(|| self.recording.role(id))),
                );
            }
        }
        let is_news = |&(id, role): &(Id, Role)| role != Role::default() || role != self.recording.role(id);
        notes.roles.extend(roles.into_iter().filter(is_news));
        let with_state = |(op, flags): (Op<Geometry>, Flags)| {
            let disable = matches!(op, Op::Add(_)) && flags.enabled == Some(false);
            let then = disable.then_some(Op::Disable(op.id()));
            std::iter::once(op).chain(then)
        };
        ops.into_iter().flat_map(with_state).collect()
    }
}

impl Recording {
    /// The operations that turn the last scene into this one.
    pub fn changes(
        &self,
        bodies: Vec<(Body<Geometry>, Flags)>,
        notes: &mut Notes,
        name: &dyn Fn(Id) -> String,
    ) -> Result<Vec<Op<Geometry>>> {
        let history = &self.history;
        let mut ops = Vec::with_capacity(bodies.len());
        let mut listed: IdMap<Id, ()> = IdMap::with_capacity_and_hasher(bodies.len(), Default::default());
        for (body, flags) in &bodies {
            let (id, role, enabled) = (body.id, flags.role(Role::default()), flags.enabled.unwrap_or(true));
            if listed.insert(id, ()).is_some() {
                return Err(Error::input(format!("\"bodies\": the id {} stands twice", name(id))));
            }
            let (track, has_new_role) = (history.alive(id), role != self.role(id));
            notes.roles.extend(has_new_role.then_some((id, role)));
            notes.teleported.extend(flags.teleport.then_some(id));
            match track {
                None => ops.push(Op::Add(body.clone())),
                Some(track) => {
                    let has_new_rule = (track.damage, track.cooldown) != (body.damage, body.cooldown);
                    notes.rules.extend(has_new_rule.then_some((id, body.damage, body.cooldown)));
                    // A move to the same place has the body's pairs looked at again.
                    if has_new_role || has_new_rule || *track.now().shape() != body.rect {
                        ops.push(Op::Move(id, body.rect.clone()));
                    }
                    if track.now().filter != body.filter {
                        ops.push(Op::Filter(id, body.filter));
                    }
                }
            }
            if enabled != track.is_none_or(|track| track.now().presence == Presence::Active) {
                ops.push(if enabled { Op::Enable(id) } else { Op::Disable(id) });
            }
        }
        ops.extend(history.living().filter(|id| !listed.contains_key(id)).map(Op::Remove));
        Ok(ops)
    }
}
