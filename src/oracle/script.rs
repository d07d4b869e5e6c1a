//! What is done to a world, and what it reports.

use std::fmt;

use crate::error::Result;
use crate::exact::{Num, Vector};
use crate::shape::plane::add;
use crate::shape::{Rect, Rectangle, Shape};

/// The place and shape of a body.
pub(crate) type Geometry = Shape;

/// The name of a body. After a removal it may name a new body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The layers that a body is on, and those that it looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Filter {
    /// The bits of its own layers.
    pub layer: u64,
    /// The bits of the layers that it looks for.
    pub mask: u64,
}

impl Filter {
    /// Whether this mask holds one of the other's layers.
    pub fn sees(self, other: Self) -> bool {
        self.mask & other.layer != 0
    }
}

/// The first layer, looking for all.
impl Default for Filter {
    fn default() -> Self {
        Self { layer: 1, mask: u64::MAX }
    }
}

/// How a hazard deals hits to the targets that it touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Damage {
    /// One hit each time a contact begins.
    Entry,
    /// Hits while the contact lasts, with a timer for each target.
    Periodic {
        /// The seconds between hits.
        interval: f64,
    },
    /// One hit on one target in the hazard's life.
    Once,
    /// One hit on a target that touches any such hazard, which is then invulnerable for its [`Body::cooldown`].
    Contact,
    /// One hit on each target in the hazard's life.
    Pierce,
    /// One hit on every target that it touches, in the first step in which it touches any. It is then spent.
    Blast,
}

/// A body as it is added.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body<R> {
    /// Its name.
    pub id: Id,
    /// Where it is: its rectangle or, in a `Body<AnyShape<_>>`, its shape.
    pub rect: R,
    /// Its layers and mask.
    pub filter: Filter,
    /// In `hits`, its rule if it is a hazard, and `None` if it is a target.
    pub damage: Option<Damage>,
    /// In `hits`, the seconds for which a target is invulnerable after a hit under [`Damage::Contact`].
    pub cooldown: Option<f64>,
    /// In `contacts`, whether it is removed from inside its first enter callback.
    pub removes_itself: bool,
}

impl<R> Body<R> {
    /// A plain body. Set the other fields afterwards.
    pub fn new(id: Id, rect: R) -> Self {
        Self { id, rect, filter: Filter::default(), damage: None, cooldown: None, removes_itself: false }
    }
}

/// One change to a world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Op<R> {
    /// A new body.
    Add(Body<R>),
    /// A body jumps to a new place.
    Move(Id, R),
    /// A body ceases to exist.
    Remove(Id),
    /// A body gets other layers and another mask.
    Filter(Id, Filter),
    /// A body stays, but touches nothing.
    Disable(Id),
    /// A disabled body takes part again.
    Enable(Id),
}

impl<R> Op<R> {
    /// Adds a plain body.
    pub fn add(id: Id, rect: R) -> Self {
        Self::Add(Body::new(id, rect))
    }

    /// The body that the operation is about.
    pub fn id(&self) -> Id {
        match *self {
            Self::Add(Body { id, .. })
            | Self::Move(id, _)
            | Self::Remove(id)
            | Self::Filter(id, _)
            | Self::Disable(id)
            | Self::Enable(id) => id,
        }
    }

    /// Where it puts the body, if it does.
    pub(crate) fn place(&self) -> Option<&R> {
        match self {
            Self::Add(Body { rect, .. }) | Self::Move(_, rect) => Some(rect),
            _ => None,
        }
    }

    pub(crate) fn place_mut(&mut self) -> Option<&mut R> {
        match self {
            Self::Add(Body { rect, .. }) | Self::Move(_, rect) => Some(rect),
            _ => None,
        }
    }

    /// The same operation with another kind of rectangle.
    pub(crate) fn convert<T>(&self, convert: impl Fn(&R) -> Result<T>) -> Result<Op<T>> {
        Ok(match *self {
            Self::Add(Body { id, ref rect, filter, damage, cooldown, removes_itself }) => {
                Op::Add(Body { id, rect: convert(rect)?, filter, damage, cooldown, removes_itself })
            }
            Self::Move(id, ref rect) => Op::Move(id, convert(rect)?),
            Self::Remove(id) => Op::Remove(id),
            Self::Filter(id, filter) => Op::Filter(id, filter),
            Self::Disable(id) => Op::Disable(id),
            Self::Enable(id) => Op::Enable(id),
        })
    }
}

/// Operations that are applied in order, after which the world detects.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step<R> {
    /// How long the step lasts, in seconds.
    pub dt: f64,
    /// What happens in it.
    pub ops: Vec<Op<R>>,
    /// In `pairs`, what is asked of the world after the step.
    pub(crate) queries: Vec<Query>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Query {
    /// Which bodies overlap this rectangle?
    Area(Rect),
    /// Which body is the nearest on this ray?
    Ray(Ray),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ray {
    pub from: Vector,
    pub by: Vector,
}

impl Ray {
    /// Its start and its end, rounded.
    pub fn ends(&self) -> [[f64; 2]; 2] {
        let [from, by] = [self.from, self.by].map(|it| it.map(Num::approx));
        [from, add(from, by)]
    }
}

impl<R> Step<R> {
    /// A step of `dt` seconds.
    pub fn new(dt: f64, ops: Vec<Op<R>>) -> Self {
        Self { dt, ops, queries: Vec::new() }
    }

    pub(crate) fn areas(&self) -> impl Iterator<Item = &Rect> {
        self.queries.iter().filter_map(|it| if let Query::Area(rect) = it { Some(rect) } else { None })
    }

    pub(crate) fn rays(&self) -> impl Iterator<Item = &Ray> {
        self.queries.iter().filter_map(|it| if let Query::Ray(ray) = it { Some(ray) } else { None })
    }

    pub(crate) fn convert<T>(&self, convert: impl Fn(&R) -> Result<T>) -> Result<Step<T>> {
        Ok(Step::new(self.dt, self.ops.iter().map(|op| op.convert(&convert)).collect::<Result<_>>()?))
    }
}

impl<R: Rectangle> Step<R> {
    pub(crate) fn untyped(&self) -> Result<Step<Geometry>> {
        self.convert(|&rect| Rect::from_typed(rect).map(Shape::Rect))
    }
}

/// A change of contact. Where each side gets its own event, the first id is the body that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    /// The contact begins.
    Enter(Id, Id),
    /// The contact ends.
    Exit(Id, Id),
}

impl Event {
    /// The two ids, in the event's order.
    pub fn ids(self) -> (Id, Id) {
        match self {
            Self::Enter(a, b) | Self::Exit(a, b) => (a, b),
        }
    }

    /// Whether the contact begins.
    pub fn is_enter(self) -> bool {
        matches!(self, Self::Enter(..))
    }

    pub(crate) fn new(enter: bool, (a, b): (Id, Id)) -> Self {
        if enter { Self::Enter(a, b) } else { Self::Exit(a, b) }
    }
}

/// One hit that a hazard deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hit {
    /// The body that has the rule.
    pub hazard: Id,
    /// The body that is hit.
    pub target: Id,
}
