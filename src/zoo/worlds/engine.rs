//! A world of any shapes, in parts that a specimen can replace.

use std::collections::BTreeSet;

use super::solid::{Any, Area, Point, area, areas_meet, around, bounds, by_separating_axes};
use crate::shape::typed::AnyShape;
use crate::world::{Body, Damage, Event, Filter, Hit, Id, World};
use crate::zoo::convex::cast_ray;
use crate::{Capability, Xywh};

/// A quarter of a default run, which keeps the zoo quick. A fault that needs a rare scene asks for more.
const CASES: u64 = 2500;

pub(super) struct Entity {
    pub id: Id,
    /// Never used again, unlike an id.
    serial: u64,
    pub shape: Any,
    /// Where the broad phase has it.
    pub filed: Area,
    filter: Filter,
    pub enabled: bool,
    damage: Option<Damage>,
    /// The steps since it was added or moved.
    pub idle: u32,
}

/// Two serial numbers, and the two ids.
pub(super) type Contact = ([u64; 2], (Id, Id));
type Cast = fn(&[Entity], Point, Point) -> Option<(Id, f64)>;
type Stays = fn(&[Entity], &BTreeSet<Contact>, &BTreeSet<Contact>) -> Vec<(Id, Id)>;

#[derive(Clone, Copy)]
pub(super) struct Design {
    /// What a move makes of a body's shape, from the old and the new one.
    pub moved: fn(&Any, Any) -> Any,
    /// Where a body is filed, from its shape and, after a move, its old state.
    pub file: fn(&Any, Option<&Entity>) -> Area,
    /// The places of two bodies that may be in contact, the lower first.
    pub candidates: fn(&[Area]) -> BTreeSet<(usize, usize)>,
    pub collide: fn(&Any, &Any) -> bool,
    pub query: fn(&[Entity], Xywh<f64>) -> Vec<Id>,
    pub ray: Cast,
    /// The stays, from the bodies, the last step's contacts and this step's.
    pub stays: Stays,
}

pub(super) const DESIGN: Design = Design {
    moved: |_, new| new,
    file: |shape, _| bounds(shape),
    candidates: |areas| {
        let all = (0..areas.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        all.filter(|&(i, j)| areas_meet(areas[i], areas[j])).collect()
    },
    collide: by_separating_axes,
    query: |bodies, rect| found(bodies, rect).filter(|it| it.enabled).map(|it| it.id).collect(),
    ray: |bodies, from, by| hits(bodies, from, by).min_by(|a, b| a.1.total_cmp(&b.1)),
    stays: |_, before, now| ids(now.intersection(before)),
};

/// The bodies in a rectangle, enabled or not.
pub(super) fn found(bodies: &[Entity], rect: Xywh<f64>) -> impl Iterator<Item = &Entity> {
    bodies.iter().filter(move |it| {
        areas_meet(it.filed, area(rect)) && by_separating_axes(&it.shape, &AnyShape::Rect(rect))
    })
}

/// Each enabled body on a ray, among those that are filed near it, with its time.
pub(super) fn hits(bodies: &[Entity], from: Point, by: Point) -> impl Iterator<Item = (Id, f64)> {
    let way = around(&[from, [from[0] + by[0], from[1] + by[1]]], 0.0);
    let near = bodies.iter().filter(move |it| it.enabled && areas_meet(it.filed, way));
    near.filter_map(move |it| Some((it.id, cast_ray(from, by, it.shape.clone())?.t)))
}

pub(super) fn ids<'a>(contacts: impl Iterator<Item = &'a Contact>) -> Vec<(Id, Id)> {
    contacts.map(|(_, ids)| *ids).collect()
}

pub(super) struct Engine<T> {
    design: Design,
    report: fn(&Self) -> Vec<T>,
    bodies: Vec<Entity>,
    added: u64,
    before: BTreeSet<Contact>,
    now: BTreeSet<Contact>,
}

impl Design {
    fn engines<T>(self, report: fn(&Engine<T>) -> Vec<T>) -> impl FnMut() -> Engine<T> {
        move || Engine {
            design: self,
            report,
            bodies: Vec::new(),
            added: 0,
            before: BTreeSet::new(),
            now: BTreeSet::new(),
        }
    }

    pub fn pairs(self, can: &[Capability]) -> crate::Check<'static> {
        crate::pairs(self.engines(|engine| ids(engine.now.iter()))).can(can).cases(CASES)
    }

    pub fn contacts(self, can: &[Capability]) -> crate::Check<'static> {
        let events = |engine: &Engine<Event>| {
            let exits = engine.before.difference(&engine.now).map(|&(_, (a, b))| Event::Exit(a, b));
            exits
                .chain(engine.now.difference(&engine.before).map(|&(_, (a, b))| Event::Enter(a, b)))
                .collect()
        };
        crate::contacts(self.engines(events)).can(can).cases(CASES)
    }

    /// A world with the rule `entry` alone.
    pub fn hits(self, can: &[Capability]) -> crate::Check<'static> {
        use crate::contract::{DamageKind, Rule};
        let hits = |engine: &Engine<Hit>| {
            let is_hazard = |id| engine.bodies.iter().any(|it| it.id == id && it.damage.is_some());
            let begun = engine.now.difference(&engine.before).flat_map(|&(_, (a, b))| [(a, b), (b, a)]);
            begun
                .filter(|&(a, b)| is_hazard(a) && !is_hazard(b))
                .map(|(hazard, target)| Hit { hazard, target })
                .collect()
        };
        let contract = crate::Contract::new().with(Rule::Rules(vec![DamageKind::Entry]));
        crate::hits(self.engines(hits)).can(can).cases(CASES).contract(contract)
    }
}

impl<T> Engine<T> {
    fn body(&mut self, id: Id) -> impl Iterator<Item = &mut Entity> {
        self.bodies.iter_mut().filter(move |it| it.id == id)
    }

    fn insert(&mut self, id: Id, shape: Any, filter: Filter, damage: Option<Damage>) {
        self.added += 1;
        let filed = (self.design.file)(&shape, None);
        self.bodies.push(Entity {
            id,
            serial: self.added,
            shape,
            filed,
            filter,
            enabled: true,
            damage,
            idle: 0,
        });
    }
}

impl<T> World for Engine<T> {
    type Rect = Xywh<f64>;
    type Output = T;

    fn add(&mut self, body: Body<Xywh<f64>>) {
        self.insert(body.id, AnyShape::Rect(body.rect), body.filter, body.damage);
    }

    fn add_shape(&mut self, body: Body<Any>) {
        self.insert(body.id, body.rect, body.filter, body.damage);
    }

    fn move_to(&mut self, id: Id, rect: Xywh<f64>) {
        self.move_shape(id, AnyShape::Rect(rect));
    }

    fn move_shape(&mut self, id: Id, shape: Any) {
        let design = self.design;
        if let Some(body) = self.body(id).next() {
            let shape = (design.moved)(&body.shape, shape);
            (body.filed, body.shape, body.idle) = ((design.file)(&shape, Some(body)), shape, 0);
        }
    }

    fn remove(&mut self, id: Id) {
        self.bodies.retain(|it| it.id != id);
    }

    fn set_filter(&mut self, id: Id, filter: Filter) {
        self.body(id).for_each(|body| body.filter = filter);
    }

    fn set_enabled(&mut self, id: Id, enabled: bool) {
        self.body(id).for_each(|body| body.enabled = enabled);
    }

    fn step(&mut self, _: f64) -> Vec<T> {
        let areas: Vec<Area> = self.bodies.iter().map(|it| it.filed).collect();
        let pairs =
            (self.design.candidates)(&areas).into_iter().map(|(i, j)| (&self.bodies[i], &self.bodies[j]));
        let contacts = pairs.filter(|(a, b)| {
            a.enabled
                && b.enabled
                && a.filter.sees(b.filter)
                && b.filter.sees(a.filter)
                && (self.design.collide)(&a.shape, &b.shape)
        });
        let now = contacts.map(|(a, b)| ([a.serial, b.serial], (a.id, b.id))).collect();
        self.before = std::mem::replace(&mut self.now, now);
        self.bodies.iter_mut().for_each(|body| body.idle += 1);
        (self.report)(self)
    }

    fn stays(&mut self) -> Vec<(Id, Id)> {
        (self.design.stays)(&self.bodies, &self.before, &self.now)
    }

    fn query(&mut self, rect: Xywh<f64>) -> Vec<Id> {
        (self.design.query)(&self.bodies, rect)
    }

    fn ray(&mut self, from: Point, by: Point) -> Option<(Id, f64)> {
        (self.design.ray)(&self.bodies, from, by)
    }
}
