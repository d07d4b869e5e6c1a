//! Puts scripts to typed Rust worlds.

use super::{Event, Hit, Id, Op, Step, World};
use crate::check::typed::typed;
use crate::error::{Error, Result};
use crate::script::answer::{Listing, Nearest, Signal};
use crate::script::{Geometry, KINDS, Script};
use crate::setup::Capability;
use crate::shape::{Rectangle, Shape};
use crate::suite::Suite;
use crate::suite::contacts::Contacts;
use crate::suite::hits::Hits;
use crate::suite::pairs::Pairs;

/// A suite whose subject is a world.
pub(crate) trait WorldSuite: Suite<Case = Script> {
    type Output;

    /// The answer of a world that reported this in each step, and nothing else.
    fn answer(outputs: Vec<Vec<Self::Output>>) -> Self::Answer;

    /// The answer of an empty world to a script.
    fn play<W: World<Output = Self::Output>>(world: W, script: &Script) -> Self::Answer {
        Self::answer(outputs(world, script))
    }
}

impl WorldSuite for Pairs {
    type Output = (Id, Id);

    fn answer(outputs: Vec<Vec<(Id, Id)>>) -> Self::Answer {
        outputs.into_iter().map(Listing::from).collect()
    }

    fn play<W: World<Output = (Id, Id)>>(mut world: W, script: &Script) -> Self::Answer {
        let listing = |step| Listing {
            pairs: advance(&mut world, step),
            found: step.areas().map(|query| world.query(query.typed())).collect(),
            first: step
                .rays()
                .map(|ray| world.ray(typed(ray.from), typed(ray.by)).map(|(id, t)| Nearest { id, t }))
                .collect(),
        };
        script.steps.iter().map(listing).collect()
    }
}

impl WorldSuite for Contacts {
    type Output = Event;

    fn answer(outputs: Vec<Vec<Event>>) -> Self::Answer {
        outputs.into_iter().map(|events| Signal::joined(events, Vec::new())).collect()
    }

    fn play<W: World<Output = Event>>(mut world: W, script: &Script) -> Self::Answer {
        let signals = |step| {
            let events = advance(&mut world, step);
            Signal::joined(events, if script.stay { world.stays() } else { Vec::new() })
        };
        script.steps.iter().map(signals).collect()
    }
}

impl WorldSuite for Hits {
    type Output = Hit;

    fn answer(outputs: Vec<Vec<Hit>>) -> Self::Answer {
        outputs
    }
}

/// Whether all that a capability adds fits a list of `Step<R>` and a list of outputs for each.
pub(crate) fn fits_plain_steps(capability: Capability) -> bool {
    !matches!(capability, Capability::Stay | Capability::Queries | Capability::Rays)
        && KINDS.iter().all(|(_, it)| *it != capability)
}

pub(crate) fn script<R: Rectangle>(steps: &[Step<R>]) -> Result<Script> {
    Ok(Script { steps: steps.iter().map(Step::untyped).collect::<Result<_>>()?, stay: false })
}

fn rectangle<R: Rectangle>(shape: &Shape) -> Result<R> {
    if let Shape::Rect(rect) = shape { Ok(rect.typed()) } else { Err(Error::input("no rectangle")) }
}

/// The steps of a script of rectangles.
pub(crate) fn steps<R: Rectangle>(script: &Script) -> impl Iterator<Item = Step<R>> {
    script.steps.iter().filter_map(|step| step.convert(rectangle).ok())
}

pub(crate) fn outputs<W: World>(mut world: W, script: &Script) -> Vec<Vec<W::Output>> {
    script.steps.iter().map(|step| advance(&mut world, step)).collect()
}

fn advance<W: World>(world: &mut W, step: &Step<Geometry>) -> Vec<W::Output> {
    if let Ok(plain) = step.convert(rectangle) {
        return world.play(&plain);
    }
    for op in &step.ops {
        match (op.convert(rectangle), op.convert(|shape| Ok(shape.any()))) {
            (Ok(plain), _) => apply(world, plain),
            (_, Ok(Op::Add(body))) => world.add_shape(body),
            (_, Ok(Op::Move(id, shape))) => world.move_shape(id, shape),
            _ => {}
        }
    }
    world.step(step.dt)
}

pub(super) fn apply<W: World + ?Sized>(world: &mut W, op: Op<W::Rect>) {
    match op {
        Op::Add(body) => world.add(body),
        Op::Move(id, rect) => world.move_to(id, rect),
        Op::Remove(id) => world.remove(id),
        Op::Filter(id, filter) => world.set_filter(id, filter),
        Op::Disable(id) => world.set_enabled(id, false),
        Op::Enable(id) => world.set_enabled(id, true),
    }
}
