//! The bodies of a world, and which of them are in contact.

pub(crate) mod place;

use std::collections::HashMap;

use self::place::{Place, overlap_on_the_way};
use super::near::near_pairs;
use super::script::{Body, Damage, Filter, Geometry, Id, Op, Step};
use crate::contract::{Crossing, Layers, Terms};
use crate::error::{Error, ErrorKind, Result};
use crate::shape::Bounds;

/// One life of an id: the id, and how many bodies were added before this one.
pub(crate) type Life = (Id, u64);

/// A living body.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub life: Life,
    pub filter: Filter,
    pub enabled: bool,
    pub damage: Option<Damage>,
    pub cooldown: Option<f64>,
    pub removes_itself: bool,
    place: Place,
    /// Where it was at the last detection, if it took part in it.
    before: Option<Place>,
}

/// Two bodies in contact, the lower id first.
pub(super) struct Meet<'a> {
    pub members: [&'a Member; 2],
    /// They are apart again: one passed right through the other in this step.
    pub passed: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    members: Vec<Member>,
    index: HashMap<Id, usize>,
    added: u64,
}

/// Whether `me` is told of `other`.
pub(crate) fn is_told(layers: Layers, me: Filter, other: Filter) -> bool {
    match layers {
        Layers::Both => me.sees(other) && other.sees(me),
        Layers::Any => me.sees(other) || other.sees(me),
        Layers::OneWay => me.sees(other),
    }
}

fn seconds(what: &str, value: f64, valid: bool) -> Result<()> {
    match (value.is_finite(), valid) {
        (true, true) => Ok(()),
        (true, false) => Err(Error::input(format!("{what} cannot be {value}"))),
        (false, _) => Err(Error::new(ErrorKind::NotFinite, format!("{what} is {value}"))),
    }
}

pub(crate) fn validate_timers(damage: Option<Damage>, cooldown: Option<f64>) -> Result<()> {
    if let Some(Damage::Periodic { interval }) = damage {
        seconds("an interval", interval, interval > 0.0)?;
    }
    cooldown.map_or(Ok(()), |cooldown| seconds("a cooldown", cooldown, cooldown >= 0.0))
}

/// Refuses a step that names a dead id, adds a living one, or has no usable time.
pub(crate) fn validate(
    step: &Step<Geometry>,
    is_alive: impl Fn(Id) -> bool,
    name: &dyn Fn(Id) -> String,
) -> Result<()> {
    seconds("dt", step.dt, step.dt >= 0.0)?;
    let mut changed: HashMap<Id, bool> = HashMap::new();
    for op in &step.ops {
        let id = op.id();
        match (op, changed.get(&id).copied().unwrap_or_else(|| is_alive(id))) {
            (Op::Add(_), true) => {
                return Err(Error::input(format!("body {} is added, but exists already", name(id))));
            }
            (Op::Add(body), false) => {
                validate_timers(body.damage, body.cooldown)?;
                changed.insert(id, true);
            }
            (_, false) => {
                return Err(Error::input(format!("body {} is named, but does not exist", name(id))));
            }
            (Op::Remove(_), true) => drop(changed.insert(id, false)),
            (_, true) => {}
        }
    }
    Ok(())
}

impl Scene {
    /// Applies a whole step, or nothing of it.
    pub fn apply(&mut self, step: &Step<Geometry>) -> Result<()> {
        validate(step, |id| self.index.contains_key(&id), &|id| id.to_string())?;
        for member in &mut self.members {
            member.before = member.enabled.then(|| member.place.clone());
        }
        for op in &step.ops {
            match (op, self.index.get(&op.id()).map(|&at| &mut self.members[at])) {
                (Op::Add(body), _) => self.add(body),
                (Op::Remove(id), _) => self.remove(*id),
                (Op::Move(_, rect), Some(member)) => member.place = Place::new(rect),
                (Op::Filter(_, filter), Some(member)) => member.filter = *filter,
                (Op::Disable(_), Some(member)) => member.enabled = false,
                (Op::Enable(_), Some(member)) => member.enabled = true,
                (_, None) => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, &Body { id, ref rect, filter, damage, cooldown, removes_itself }: &Body<Geometry>) {
        self.index.insert(id, self.members.len());
        let (life, place) = ((id, self.added), Place::new(rect));
        self.members.push(Member {
            life,
            filter,
            enabled: true,
            damage,
            cooldown,
            removes_itself,
            place,
            before: None,
        });
        self.added += 1;
    }

    pub(super) fn remove(&mut self, id: Id) {
        if let Some(at) = self.index.remove(&id) {
            self.members.swap_remove(at);
            if let Some(moved) = self.members.get(at) {
                self.index.insert(moved.life.0, at);
            }
        }
    }

    /// The body, unless this life has ended.
    pub(super) fn member(&self, life: Life) -> Option<&Member> {
        self.index.get(&life.0).map(|&at| &self.members[at]).filter(|member| member.life == life)
    }

    /// The enabled bodies that meet, whatever their layers, in no particular order.
    pub(super) fn meets(&self, terms: &Terms) -> Vec<Meet<'_>> {
        let sweeps = terms.crossing == Crossing::Reported || terms.has_limits();
        let enabled: Vec<&Member> =
            self.members.iter().filter(|member| member.enabled && !member.place.is_nothing(terms)).collect();
        let reach = |member: &&Member| match &member.before {
            Some(before) if sweeps => before.aabb.bounds.union(&member.place.aabb.bounds),
            _ => member.place.aabb.bounds,
        };
        let mut meets = Vec::new();
        near_pairs(&enabled.iter().map(reach).collect::<Vec<Bounds>>(), |first, second| {
            let mut members = [enabled[first], enabled[second]];
            members.sort_by_key(|member| member.life);
            let [a, b] = members;
            if a.place.collides(&b.place, terms) {
                meets.push(Meet { members, passed: false });
            } else if let (true, Some(a_before), Some(b_before)) = (sweeps, &a.before, &b.before)
                && !a_before.collides(b_before, terms)
                && overlap_on_the_way([a_before, b_before], [&a.place, &b.place])
            {
                meets.push(Meet { members, passed: true });
            }
        });
        meets
    }

    /// The enabled bodies that overlap a place, whatever their layers, sorted.
    pub fn found(&self, place: &Place, terms: &Terms) -> Vec<Id> {
        let found = self.members.iter().filter(|it| it.enabled && it.place.collides(place, terms));
        let mut ids: Vec<Id> = found.map(|member| member.life.0).collect();
        ids.sort_unstable();
        ids
    }

    /// The enabled bodies, whatever their layers.
    pub fn places(&self) -> impl Iterator<Item = (Id, &Place)> {
        self.members.iter().filter(|it| it.enabled).map(|it| (it.life.0, &it.place))
    }

    /// The pairs that overlap and interact, sorted.
    pub fn pairs(&self, terms: &Terms) -> Vec<(Id, Id)> {
        let meets = self.meets(terms).into_iter().filter(|meet| !meet.passed).map(|meet| meet.members);
        let mut pairs: Vec<(Id, Id)> = meets
            .filter(|[a, b]| is_told(terms.layers, a.filter, b.filter))
            .map(|[a, b]| (a.life.0, b.life.0))
            .collect();
        pairs.sort_unstable();
        pairs
    }
}
