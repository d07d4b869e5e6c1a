//! The recent past of every body, from which a judge reads what could be true of any pair.
//!
//! Each operation takes two ticks: an odd one while a moved body is under way, and an even one when it has arrived.

use std::collections::VecDeque;

use crate::contract::{Crossing, Parting};
use crate::judge::{Passing, meet};
use crate::oracle::near::near_pairs;
use crate::oracle::scene::is_told;
use crate::oracle::scene::place::Place;
use crate::oracle::script::{Body, Damage, Filter, Geometry, Id, Op, Step};
use crate::script::id_table::{IdMap, IdTable};
use crate::setup::Setup;
use crate::shape::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Presence {
    Active,
    /// It removed itself in this step, and the world may or may not have acted on that yet.
    Leaving,
    Disabled,
    Removed,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    /// The tick from which it holds.
    pub since: u64,
    pub place: Place,
    pub filter: Filter,
    pub presence: Presence,
}

impl std::ops::Deref for State {
    type Target = Place;

    fn deref(&self) -> &Place {
        &self.place
    }
}

impl Place {
    /// Whether two rectangles touch and no more, with no slack to blur that.
    pub fn touches_exactly(&self, setup: &Setup, other: &Self) -> bool {
        self.touches(other) && setup.slack_of_pair(&self.aabb, &other.aabb) == 0.0
    }

    /// Which answers to "do they collide?" pass.
    pub fn passing(&self, setup: &Setup, other: &Self) -> Passing {
        if self.is_nothing(&setup.terms) || other.is_nothing(&setup.terms) {
            Passing::NO
        } else if self.is_rect() && other.is_rect() {
            meet::boxes(setup, &self.aabb, &other.aabb)
        } else {
            meet::shapes(setup, &self.shape(), &other.shape())
        }
    }
}

/// One body's life.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    /// The tick at which it was added, which tells it from the id's other lives.
    pub born: u64,
    /// Whether an earlier body had its id.
    pub reused: bool,
    pub damage: Option<Damage>,
    pub cooldown: Option<f64>,
    pub removes_itself: bool,
    /// The oldest first. The first is from before the remembered steps, if the body is that old.
    pub states: Vec<State>,
}

impl Track {
    pub fn now(&self) -> &State {
        &self.states[self.states.len() - 1]
    }

    pub fn at(&self, tick: u64) -> Option<&State> {
        self.states.iter().rev().find(|state| state.since <= tick)
    }

    /// The state before tick `first`, if any, and all from then up to tick `last`.
    pub fn during(&self, first: u64, last: u64) -> &[State] {
        let start = self.states.iter().rposition(|state| state.since < first).unwrap_or(0);
        &self.states[start..self.states.partition_point(|state| state.since <= last).max(start)]
    }
}

/// Why two bodies are not in contact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacle {
    Gap,
    Layers,
    Disabled,
    Removed,
}

/// What may be said of a pair at one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub tick: u64,
    pub contact: Passing,
    /// What stands in the way, unless they must be in contact.
    pub obstacle: Obstacle,
    /// Whether a contact may end here without an exit.
    pub silent: bool,
    /// Whether a world may still be showing this state, given its latency.
    pub current: bool,
}

/// The lives of one id, the oldest first.
#[derive(Clone, Debug, Default)]
struct Lives {
    tracks: Vec<Track>,
    is_recent: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    tracks: IdTable<Lives>,
    /// The ids whose bodies changed in the remembered steps.
    recent: Vec<Id>,
    /// The first and last tick of each remembered step.
    steps: VecDeque<(u64, u64)>,
    /// How many steps have been applied.
    pub step_count: u64,
    pub dt: f64,
    /// Whether the last step had no operations.
    pub quiet: bool,
    /// Whether a body removed itself in the last step.
    pub reacted: bool,
    tick: u64,
    /// Ids that bodies have had, as far as memory allows.
    used: IdMap<Id, ()>,
    /// The tick of the newest change.
    changed: u64,
}

/// Beyond this, old ids are forgotten. They only help to name a fault.
pub(crate) const MOST_REMEMBERED: usize = 50_000;

impl History {
    pub fn lives(&self, id: Id) -> &[Track] {
        self.tracks.get(id).map_or(&[], |lives| &lives.tracks)
    }

    pub fn alive(&self, id: Id) -> Option<&Track> {
        self.lives(id)
            .last()
            .filter(|track| !matches!(track.now().presence, Presence::Removed | Presence::Leaving))
    }

    pub fn living(&self) -> impl Iterator<Item = Id> {
        let alive = self
            .newest()
            .filter(|(_, it)| !matches!(it.now().presence, Presence::Removed | Presence::Leaving));
        alive.map(|(id, _)| id)
    }

    /// The newest life of each id.
    pub fn newest(&self) -> impl Iterator<Item = (Id, &Track)> {
        self.tracks.entries().iter().filter_map(|(id, lives)| Some((*id, lives.tracks.last()?)))
    }

    /// Gives a body another rule and cooldown, as a recording may.
    pub fn set_rule(&mut self, id: Id, damage: Option<Damage>, cooldown: Option<f64>) {
        if let Some(track) = self.tracks.get_mut(id).and_then(|lives| lives.tracks.last_mut()) {
            (track.damage, track.cooldown) = (damage, cooldown);
        }
    }

    /// The ids whose bodies changed in the remembered steps, removed ones among them.
    pub fn recent(&self) -> &[Id] {
        &self.recent
    }

    /// How many ids have a body, or had one in the remembered steps.
    pub fn len(&self) -> usize {
        self.tracks.entries().len()
    }

    /// The first and last tick of each remembered step, the oldest first.
    pub fn remembered(&self) -> &VecDeque<(u64, u64)> {
        &self.steps
    }

    /// The first tick of the last step.
    pub fn start(&self) -> u64 {
        self.steps.back().map_or(0, |step| step.0)
    }

    /// The first tick of the oldest remembered step.
    pub fn horizon(&self) -> u64 {
        self.steps.front().map_or(0, |step| step.0)
    }

    /// Whether nothing has changed in the remembered steps.
    pub fn is_at_rest(&self) -> bool {
        self.changed < self.horizon()
    }

    /// Applies a valid step. Its operations happen one after another if `ordered`, or else all at once.
    pub fn apply(&mut self, step: &Step<Geometry>, latency: u64, ordered: bool) {
        let first = self.tick + 1;
        // The last tick is kept free for bodies that remove themselves.
        self.tick += 2 * step.ops.len().max(1) as u64 + 2;
        let had_history = !self.is_at_rest();
        self.steps.push_back((first, self.tick));
        if self.steps.len() as u64 > latency + 1 {
            self.steps.pop_front();
        }
        if had_history {
            self.forget(first + 1);
        }
        (self.step_count, self.dt, self.quiet, self.reacted) =
            (self.step_count + 1, step.dt, step.ops.is_empty(), false);
        for (index, op) in step.ops.iter().enumerate() {
            self.change(op, first + 1 + if ordered { 2 * index as u64 } else { 0 });
        }
    }

    /// Drops what lies before the remembered steps, and removes the bodies that were leaving.
    fn forget(&mut self, tick: u64) {
        let horizon = self.horizon();
        let Self { tracks, recent, changed, .. } = self;
        recent.retain(|&id| {
            let Some(lives) = tracks.get_mut(id) else { return false };
            lives.tracks.retain_mut(|track| {
                if track.now().presence == Presence::Leaving {
                    let gone = State { since: tick, presence: Presence::Removed, ..track.now().clone() };
                    track.states.push(gone);
                    *changed = tick;
                }
                let outdated = track.states.iter().rposition(|state| state.since < horizon).unwrap_or(0);
                track.states.drain(..outdated);
                track.now().presence != Presence::Removed || track.now().since >= horizon
            });
            let is_recent = lives.tracks.iter().any(|track| track.now().since >= horizon);
            lives.is_recent = is_recent;
            if lives.tracks.is_empty() {
                tracks.remove(id);
            }
            is_recent
        });
    }

    /// The lives of an id, which is about to change.
    fn changing(&mut self, id: Id) -> &mut Vec<Track> {
        let lives = self.tracks.get_or_default(id);
        if !std::mem::replace(&mut lives.is_recent, true) {
            self.recent.push(id);
        }
        &mut lives.tracks
    }

    fn change(&mut self, op: &Op<Geometry>, since: u64) {
        self.changed = since;
        if let Op::Add(body) = op {
            return self.add(body, since);
        }
        let Some(track) = self.changing(op.id()).last_mut() else { return };
        let State { ref place, filter, presence, .. } = *track.now();
        let place = op.place().map_or_else(|| place.clone(), Place::new);
        let mut state = State { since, place, filter, presence };
        match op {
            Op::Move(..) => {}
            Op::Filter(_, filter) => state.filter = *filter,
            Op::Disable(_) => state.presence = Presence::Disabled,
            Op::Enable(_) => state.presence = Presence::Active,
            Op::Add(_) | Op::Remove(_) => state.presence = Presence::Removed,
        }
        track.states.push(state);
    }

    fn add(&mut self, body: &Body<Geometry>, since: u64) {
        if self.used.len() > MOST_REMEMBERED {
            self.used.clear();
        }
        let reused = self.used.insert(body.id, ()).is_some();
        let state =
            State { since, place: Place::new(&body.rect), filter: body.filter, presence: Presence::Active };
        // A body that moves has two states, and making room later would scatter them.
        let mut states = Vec::with_capacity(2);
        states.push(state);
        let track = Track {
            born: since,
            reused,
            damage: body.damage,
            cooldown: body.cooldown,
            removes_itself: body.removes_itself,
            states,
        };
        let lives = self.changing(body.id);
        lives.reserve_exact(1);
        lives.push(track);
    }

    /// The body was told of an enter. If it removes itself then, it now starts to leave.
    pub fn tell(&mut self, id: Id) {
        let tick = self.tick;
        if self.alive(id).is_some_and(|it| it.removes_itself && it.now().presence == Presence::Active)
            && let Some(track) = self.changing(id).last_mut()
        {
            track.states.push(State { since: tick, presence: Presence::Leaving, ..track.now().clone() });
            (self.reacted, self.changed) = (true, self.tick);
        }
    }

    /// The active bodies that are within the slack of each other or, if `swept`, may have been in this step.
    /// Each pair has its lower id first, and the pairs are sorted.
    pub fn near(&self, setup: &Setup, swept: bool) -> Vec<(Id, Id)> {
        let (mut ids, mut boxes) = (Vec::with_capacity(self.len()), Vec::with_capacity(self.len()));
        for (id, track) in self.newest() {
            if track.now().presence == Presence::Active {
                let bounds =
                    if swept { hull(track.during(self.start(), self.tick)) } else { track.now().aabb.bounds };
                ids.push(id);
                boxes.push(setup.with_slack(&bounds));
            }
        }
        let mut pairs = Vec::new();
        near_pairs(&boxes, |a, b| pairs.push((ids[a].min(ids[b]), ids[a].max(ids[b]))));
        pairs.sort_unstable();
        pairs
    }

    /// All that `me` could be told of `other` in the remembered steps, in order. The last sample is the present.
    pub fn samples(&self, setup: &Setup, me: &Track, other: &Track) -> Vec<Sample> {
        let (horizon, end_of_oldest) = self.steps.front().copied().unwrap_or_default();
        // In its first steps, a late world may still show the empty one that it started as.
        let is_young = self.step_count <= setup.terms.latency;
        let deadline = if is_young { 0 } else { end_of_oldest };
        let changes =
            me.states.iter().chain(&other.states).map(|state| state.since).filter(|&since| since > horizon);
        let mut ticks: Vec<u64> = changes.chain([horizon + 1]).chain(is_young.then_some(0)).collect();
        ticks.sort_unstable();
        ticks.dedup();
        let mut samples = Vec::with_capacity(ticks.len() + 1);
        for (index, &tick) in ticks.iter().enumerate() {
            if setup.may_cross()
                && let Some(&(first, last)) = self.steps.iter().find(|step| tick <= step.1)
                && [me, other].iter().any(|track| moves_at(track, tick))
                && super::crossing::may_meet(setup, me.during(first, last), other.during(first, last))
            {
                samples.push(Sample {
                    tick: tick - 1,
                    contact: Passing::YES,
                    obstacle: Obstacle::Gap,
                    silent: false,
                    current: tick > deadline,
                });
            }
            let current = ticks.get(index + 1).is_none_or(|&next| next > deadline);
            samples.push(Sample { tick, current, ..sample(setup, me.at(tick), other.at(tick)) });
        }
        samples
    }
}

impl Setup {
    /// Whether a move through a body may be reported.
    pub fn may_cross(&self) -> bool {
        self.terms.crossing != Crossing::Ignored || self.terms.has_limits()
    }
}

fn moves_at(track: &Track, tick: u64) -> bool {
    track.states.windows(2).any(|pair| pair[1].since == tick && pair[0].place != pair[1].place)
}

/// All that the states cover. There must be at least one.
pub(crate) fn hull(states: &[State]) -> Bounds {
    states[1..].iter().fold(states[0].aabb.bounds, |all, state| all.union(&state.aabb.bounds))
}

/// What `me` may be told of `other` when they are in these states.
pub(crate) fn sample(setup: &Setup, me: Option<&State>, other: Option<&State>) -> Sample {
    let terms = &setup.terms;
    let presences = [me, other].map(|state| state.map_or(Presence::Removed, |state| state.presence));
    let (contact, obstacle) = match (me, other, presences[0].max(presences[1])) {
        (_, _, Presence::Disabled) => (Passing::NO, Obstacle::Disabled),
        (Some(me), Some(other), presence @ (Presence::Active | Presence::Leaving)) => {
            let meets = me.passing(setup, other);
            if meets.yes && !is_told(terms.layers, me.filter, other.filter) {
                (Passing::NO, Obstacle::Layers)
            } else if presence == Presence::Leaving {
                (meets.and(Passing::EITHER), Obstacle::Removed)
            } else {
                (meets, Obstacle::Gap)
            }
        }
        _ => (Passing::NO, Obstacle::Removed),
    };
    let is_silent = |presence: &Presence| match presence {
        Presence::Active => false,
        Presence::Disabled => terms.on_disable == Parting::Silent,
        Presence::Leaving | Presence::Removed => terms.on_remove == Parting::Silent,
    };
    Sample {
        tick: 0,
        contact,
        obstacle,
        silent: contact.no && (!terms.exits || presences.iter().any(is_silent)),
        current: true,
    }
}
