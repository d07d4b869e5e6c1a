//! Writes a script operation by operation, and keeps track of its bodies.

use crate::generate::frame::Frame;
use crate::oracle::script::{Body, Filter, Id, Op, Step};
use crate::script::{Geometry, Script};
use crate::setup::Setup;
use crate::shape::{Bounds, Rect, Shape};

/// A living body, in the builder's own coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Actor {
    pub id: Id,
    pub at: Bounds,
    /// Where it was before its last move.
    pub came_from: [f64; 2],
    pub filter: Filter,
    /// What that was before its last change.
    pub former_filter: Filter,
    pub enabled: bool,
    /// It removes itself, so no operation may name it.
    pub fleeting: bool,
}

pub(crate) struct Builder<'a> {
    pub setup: &'a Setup,
    /// Without a frame, coordinates are lattice steps.
    frame: Option<&'a Frame<'a>>,
    pub actors: Vec<Actor>,
    /// The length of the steps to come.
    pub dt: f64,
    /// What each target gets that is added without one.
    pub cooldown: Option<f64>,
    script: Script,
    ops: Vec<Op<Geometry>>,
}

impl<'a> Builder<'a> {
    pub fn on_lattice(setup: &'a Setup) -> Self {
        Self {
            setup,
            frame: None,
            actors: Vec::new(),
            dt: setup.dt(),
            cooldown: None,
            script: Script::default(),
            ops: Vec::new(),
        }
    }

    pub fn in_frame(frame: &'a Frame<'a>) -> Self {
        Self { frame: Some(frame), ..Self::on_lattice(frame.setup) }
    }

    pub fn rect(&self, at: Bounds) -> Rect {
        self.frame.map_or_else(|| self.setup.rect(&self.setup.lattice.place(at)), |frame| frame.rect(at))
    }

    pub fn actor(&self, id: Id) -> Option<Actor> {
        self.actors.iter().rev().find(|actor| actor.id == id).copied()
    }

    fn change(&mut self, id: Id, change: impl FnOnce(&mut Actor)) {
        self.actors.iter_mut().find(|actor| actor.id == id).map(change);
    }

    pub fn add(&mut self, id: Id, at: Bounds) -> &mut Self {
        self.add_with(id, at, |_| {})
    }

    pub fn add_with(&mut self, id: Id, at: Bounds, adjust: impl FnOnce(&mut Body<Geometry>)) -> &mut Self {
        let mut body = Body::new(id, Shape::Rect(self.rect(at)));
        adjust(&mut body);
        body.cooldown = body.cooldown.or(self.cooldown).filter(|_| body.damage.is_none());
        self.actors.push(Actor {
            id,
            at,
            came_from: at.low,
            filter: body.filter,
            former_filter: body.filter,
            enabled: true,
            fleeting: body.removes_itself,
        });
        self.ops.push(Op::Add(body));
        self
    }

    pub fn move_to(&mut self, id: Id, low: [f64; 2]) -> &mut Self {
        if let Some(actor) = self.actor(id) {
            let at = Bounds::new(low, actor.at.size());
            self.change(id, |actor| (actor.came_from, actor.at) = (actor.at.low, at));
            self.ops.push(Op::Move(id, Shape::Rect(self.rect(at))));
        }
        self
    }

    pub fn remove(&mut self, id: Id) -> &mut Self {
        self.actors.retain(|actor| actor.id != id);
        self.ops.push(Op::Remove(id));
        self
    }

    pub fn filter(&mut self, id: Id, filter: Filter) -> &mut Self {
        self.change(id, |actor| (actor.former_filter, actor.filter) = (actor.filter, filter));
        self.ops.push(Op::Filter(id, filter));
        self
    }

    /// Disables the body if it is enabled, or else enables it.
    pub fn toggle(&mut self, id: Id) -> &mut Self {
        self.change(id, |actor| actor.enabled = !actor.enabled);
        self.ops.push(if self.actor(id).is_some_and(|actor| actor.enabled) {
            Op::Enable(id)
        } else {
            Op::Disable(id)
        });
        self
    }

    pub fn step(&mut self) -> &mut Self {
        self.script.steps.push(Step::new(self.dt, std::mem::take(&mut self.ops)));
        self
    }

    pub fn wait(&mut self, steps: u64) -> &mut Self {
        (0..steps).fold(self, |builder, _| builder.step())
    }

    /// Ends the step, and waits until even the latest event is due.
    pub fn hold(&mut self) -> &mut Self {
        self.wait(1 + self.setup.terms.latency)
    }

    /// Ends the script with a quiet step, in which a world that repeats itself shows it.
    pub fn finish(&mut self) -> Script {
        if !self.ops.is_empty() {
            self.step();
        }
        std::mem::take(&mut self.script).settled(1 + self.setup.terms.latency)
    }
}
