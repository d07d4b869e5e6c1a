//! Worlds that report enters and exits.

mod eager;
mod faulty;
mod sound;

pub(super) use faulty::FAULTY;
pub(super) use sound::SOUND;

use super::game::{PHYSICS, Pair, Pairs, Physics, Scene};
use crate::world::Event;
use crate::{Capability, Check, contacts};

const WITH_REACTIONS: &[Capability] =
    &[Capability::Layers, Capability::Enable, Capability::ReuseIds, Capability::Reactions];

fn enter(&(a, b): &Pair) -> Event {
    Event::Enter(a.id, b.id)
}

fn exit(&(a, b): &Pair) -> Event {
    Event::Exit(a.id, b.id)
}

/// The exits and then the enters that lead from `known` to `now`, which it remembers.
fn update(known: &mut Pairs, now: Pairs) -> Vec<Event> {
    let events = known.difference(&now).map(exit).chain(now.difference(known).map(enter)).collect();
    *known = now;
    events
}

/// A world whose `track` is given the scene, the contacts that it knew and those that there are now.
fn tracked_on(
    physics: Physics,
    mut track: impl FnMut(&mut Scene, &mut Pairs, Pairs) -> Vec<Event> + Clone + 'static,
) -> Check<'static> {
    let mut known = Pairs::new();
    contacts(physics.worlds(move |scene, found, _| track(scene, &mut known, found.into_iter().collect())))
}

/// Sound physics, with other bookkeeping.
fn tracked(
    track: impl FnMut(&mut Scene, &mut Pairs, Pairs) -> Vec<Event> + Clone + 'static,
) -> Check<'static> {
    tracked_on(PHYSICS, track)
}

/// Sound bookkeeping, with other physics.
fn built_on(physics: Physics) -> Check<'static> {
    tracked_on(physics, |_, known, now| update(known, now))
}

/// A sound world whose events go through `deliver`.
fn delivered(mut deliver: impl FnMut(Vec<Event>) -> Vec<Event> + Clone + 'static) -> Check<'static> {
    tracked(move |_, known, now| deliver(update(known, now)))
}

/// Runs the enter callbacks of a pair. Says whether one of them removed its body.
fn react(scene: &mut Scene, (a, b): Pair) -> bool {
    let before = scene.actors.len();
    scene.actors.retain(|actor| !(actor.body.removes_itself && [a, b].contains(&actor.handle)));
    scene.actors.len() < before
}

// These worlds are sound or faulty by their contract alone.

fn silent_removal() -> Check<'static> {
    tracked(|scene, known, now| {
        known.retain(|&pair| scene.both(pair, |_| true));
        update(known, now)
    })
}

fn silent_disabling() -> Check<'static> {
    tracked(|scene, known, now| {
        known.retain(|&(a, b)| [a, b].iter().all(|&it| scene.get(it).is_none_or(|actor| actor.enabled)));
        update(known, now)
    })
}

fn enters_only() -> Check<'static> {
    delivered(|events| events.into_iter().filter(|event| event.is_enter()).collect())
}

fn one_step_late() -> Check<'static> {
    let mut queue = Vec::new();
    delivered(move |events| std::mem::replace(&mut queue, events))
}

fn with_skin() -> Check<'static> {
    use super::shapes::{grown, overlaps};
    built_on(Physics { collide: |a, b| overlaps(grown(a, 0.02), b), ..PHYSICS })
}

fn eight_layers() -> Check<'static> {
    built_on(Physics {
        layers_match: |a, b| (a.mask & b.layer) as u8 != 0 && (b.mask & a.layer) as u8 != 0,
        ..PHYSICS
    })
}
