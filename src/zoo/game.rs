//! A small game world, in parts that a specimen can replace.
//!
//! [`Physics`] keeps the bodies and finds the pairs in contact. A closure on top of it turns those pairs into what
//! the suite asks for. Whatever that closure owns is the world's memory, and is new for each script.

use std::collections::BTreeSet;

use super::shapes::{Rect, overlaps, shifted};
use crate::world::{Body, Filter, Id, Op, World};
use crate::{Capability, Contract};

/// Names a body for good: an id may be used again, a serial number never is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Handle {
    pub serial: u64,
    pub id: Id,
}

pub(super) type Pair = (Handle, Handle);
pub(super) type Pairs = BTreeSet<Pair>;

#[derive(Clone, Copy)]
pub(super) struct Actor {
    pub handle: Handle,
    pub body: Body<Rect>,
    /// Where it was in the last step, or where it was added.
    pub last: Rect,
    pub enabled: bool,
    /// The steps since an operation named it.
    pub idle: u32,
}

/// The bodies, oldest first.
#[derive(Clone, Default)]
pub(super) struct Scene {
    pub actors: Vec<Actor>,
    added: u64,
    /// The removed bodies that [`Scene::apply_leakily`] has left among the actors.
    pub freed: Vec<Id>,
}

impl Scene {
    pub fn apply(&mut self, op: Op<Rect>) {
        if let Op::Add(body) = op {
            self.added += 1;
            let handle = Handle { serial: self.added, id: body.id };
            self.actors.push(Actor { handle, body, last: body.rect, enabled: true, idle: 0 });
        } else if let Op::Remove(id) = op {
            self.actors.retain(|actor| actor.body.id != id);
        } else if let Some(actor) = self.actors.iter_mut().find(|actor| actor.body.id == op.id()) {
            actor.idle = 0;
            match op {
                Op::Move(_, rect) => actor.body.rect = rect,
                Op::Filter(_, filter) => actor.body.filter = filter,
                _ => actor.enabled = matches!(op, Op::Enable(_)),
            }
        }
    }

    /// The faulty way: a removed body stays in its slot until a new body takes it.
    pub fn apply_leakily(&mut self, op: Op<Rect>) {
        if let Op::Remove(id) = op {
            return self.freed.push(id);
        }
        if let Some(id) = self.freed.pop_if(|_| matches!(op, Op::Add(_))) {
            self.apply(Op::Remove(id));
        }
        self.apply(op);
    }

    /// The body, unless it has been removed.
    pub fn get(&self, handle: Handle) -> Option<&Actor> {
        let place = self.actors.binary_search_by_key(&handle, |actor| actor.handle);
        place.ok().map(|index| &self.actors[index])
    }

    /// Whether both bodies exist and pass the test.
    pub fn both(&self, (a, b): Pair, test: impl Fn(&Actor) -> bool) -> bool {
        self.get(a).is_some_and(&test) && self.get(b).is_some_and(&test)
    }
}

/// Is given the places of two bodies that may be in contact.
pub(super) type Visit<'a> = &'a mut dyn FnMut(usize, usize);

#[derive(Clone, Copy)]
pub(super) struct Physics {
    pub apply: fn(&mut Scene, Op<Rect>),
    pub broad_phase: fn(&[Actor], Visit<'_>),
    pub takes_part: fn(&Actor) -> bool,
    pub layers_match: fn(Filter, Filter) -> bool,
    pub collide: fn(Rect, Rect) -> bool,
}

pub(super) const PHYSICS: Physics = Physics {
    apply: Scene::apply,
    broad_phase: every_pair,
    takes_part: |actor| actor.enabled,
    layers_match: |a, b| a.sees(b) && b.sees(a),
    collide: overlaps,
};

pub(super) fn every_pair(actors: &[Actor], visit: Visit<'_>) {
    (0..actors.len()).for_each(|j| (0..j).for_each(|i| visit(i, j)));
}

impl Physics {
    /// The pairs in contact, as the broad phase lists them.
    pub fn find(&self, scene: &Scene) -> Vec<Pair> {
        let mut found = Vec::new();
        (self.broad_phase)(&scene.actors, &mut |i, j| {
            let (a, b) = (&scene.actors[i], &scene.actors[j]);
            if (self.collide)(a.body.rect, b.body.rect) && self.interact(a, b) {
                found.push((a.handle, b.handle));
            }
        });
        found
    }

    pub fn interact(&self, a: &Actor, b: &Actor) -> bool {
        (self.takes_part)(a) && (self.takes_part)(b) && (self.layers_match)(a.body.filter, b.body.filter)
    }

    /// Makes empty worlds. In each step `report` is given the scene, the pairs in contact and the step's length.
    pub fn worlds<T>(
        self,
        report: impl FnMut(&mut Scene, Vec<Pair>, f64) -> Vec<T> + Clone + 'static,
    ) -> impl FnMut() -> Game<T> {
        move || Game { physics: self, scene: Scene::default(), report: Box::new(report.clone()) }
    }
}

type Reporter<T> = Box<dyn FnMut(&mut Scene, Vec<Pair>, f64) -> Vec<T>>;

pub(super) struct Game<T> {
    physics: Physics,
    scene: Scene,
    report: Reporter<T>,
}

impl<T> Game<T> {
    fn apply(&mut self, op: Op<Rect>) {
        (self.physics.apply)(&mut self.scene, op);
    }
}

impl<T> World for Game<T> {
    type Rect = Rect;
    type Output = T;

    const CAN: &'static [Capability] = &[Capability::Layers, Capability::Enable, Capability::ReuseIds];

    fn add(&mut self, body: Body<Rect>) {
        self.apply(Op::Add(body));
    }

    fn move_to(&mut self, id: Id, rect: Rect) {
        self.apply(Op::Move(id, rect));
    }

    fn remove(&mut self, id: Id) {
        self.apply(Op::Remove(id));
    }

    fn set_filter(&mut self, id: Id, filter: Filter) {
        self.apply(Op::Filter(id, filter));
    }

    fn set_enabled(&mut self, id: Id, enabled: bool) {
        self.apply(if enabled { Op::Enable(id) } else { Op::Disable(id) });
    }

    fn step(&mut self, dt: f64) -> Vec<T> {
        let found = self.physics.find(&self.scene);
        let output = (self.report)(&mut self.scene, found, dt);
        for actor in &mut self.scene.actors {
            actor.last = actor.body.rect;
            actor.idle += 1;
        }
        output
    }
}

/// The scene part of the way through its step, with each body on the line from its last place.
pub(super) fn partway(scene: &Scene, share: f64) -> Scene {
    let mut then = scene.clone();
    for Actor { body: Body { rect, .. }, last, .. } in &mut then.actors {
        let back = [(last.x0 - rect.x0) * (1.0 - share), (last.y0 - rect.y0) * (1.0 - share)];
        *rect = shifted(*rect, back);
    }
    then
}

/// A shot of 15 units a step, 2 wide, at a wall of 4: it takes three substeps to see every one.
pub(super) fn limits() -> Contract {
    use crate::contract::Rule::{Hz, Size, Speed, Wall};
    [Speed(900.0), Hz(60.0), Wall(4.0), Size(2.0)].into_iter().fold(Contract::new(), Contract::with)
}
