//! Sound code as a game would write it, in `f32`. A finding against it is a false alarm.

use std::collections::{BTreeMap, BTreeSet};

use hitproof::Impact;
use hitproof::world::{Body, Event, Filter, Id, World};

pub type Rect = hitproof::Xywh<f32>;

pub fn point(rect: Rect, [x, y]: [f32; 2]) -> bool {
    rect.x < x && x < rect.x + rect.w && rect.y < y && y < rect.y + rect.h
}

pub fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
}

/// On each axis, the moves of a between which the two overlap.
fn windows(a: Rect, b: Rect) -> [[f32; 2]; 2] {
    [[b.x - (a.x + a.w), b.x + b.w - a.x], [b.y - (a.y + a.h), b.y + b.h - a.y]]
}

pub fn sweep(a: Rect, da: [f32; 2], b: Rect) -> Option<Impact> {
    let (mut enter, mut exit) = (0.0_f32, 1.0_f32);
    for ([low, high], speed) in windows(a, b).into_iter().zip(da) {
        if speed != 0.0 {
            enter = enter.max((low / speed).min(high / speed));
            exit = exit.min((low / speed).max(high / speed));
        } else if low >= 0.0 || high <= 0.0 {
            return None;
        }
    }
    (enter < exit).then(|| Impact::at(enter))
}

pub fn push(a: Rect, b: Rect) -> Option<[f32; 2]> {
    let [x, y] = windows(a, b).map(|[low, high]| if -low < high { low } else { high });
    overlap(a, b).then(|| if x.abs() < y.abs() { [x, 0.0] } else { [0.0, y] })
}

/// Tests every pair.
#[derive(Default)]
pub struct Pairs {
    bodies: BTreeMap<Id, Body<Rect>>,
    disabled: BTreeSet<Id>,
}

impl World for Pairs {
    type Rect = Rect;
    type Output = (Id, Id);

    fn add(&mut self, body: Body<Rect>) {
        self.bodies.insert(body.id, body);
    }

    fn move_to(&mut self, id: Id, rect: Rect) {
        self.bodies.get_mut(&id).unwrap().rect = rect;
    }

    fn remove(&mut self, id: Id) {
        self.bodies.remove(&id);
        self.disabled.remove(&id);
    }

    fn set_filter(&mut self, id: Id, filter: Filter) {
        self.bodies.get_mut(&id).unwrap().filter = filter;
    }

    fn set_enabled(&mut self, id: Id, enabled: bool) {
        if enabled {
            self.disabled.remove(&id);
        } else {
            self.disabled.insert(id);
        }
    }

    fn step(&mut self, _dt: f64) -> Vec<(Id, Id)> {
        let live: Vec<_> = self.bodies.values().filter(|body| !self.disabled.contains(&body.id)).collect();
        let pairs = live.iter().enumerate().flat_map(|(index, b)| live[..index].iter().map(move |a| (a, b)));
        pairs
            .filter(|(a, b)| overlap(a.rect, b.rect) && a.filter.sees(b.filter) && b.filter.sees(a.filter))
            .map(|(a, b)| (a.id, b.id))
            .collect()
    }
}

/// Compares each step's pairs with those of the step before.
#[derive(Default)]
pub struct Contacts {
    pairs: Pairs,
    open: BTreeSet<(Id, Id)>,
    removed: Vec<(Id, Id)>,
}

impl World for Contacts {
    type Rect = Rect;
    type Output = Event;

    fn add(&mut self, body: Body<Rect>) {
        self.pairs.add(body);
    }

    fn move_to(&mut self, id: Id, rect: Rect) {
        self.pairs.move_to(id, rect);
    }

    fn remove(&mut self, id: Id) {
        self.pairs.remove(id);
        let is_own = |&(a, b): &(Id, Id)| a == id || b == id;
        self.removed.extend(self.open.iter().copied().filter(is_own));
        self.open.retain(|pair| !is_own(pair));
    }

    fn set_filter(&mut self, id: Id, filter: Filter) {
        self.pairs.set_filter(id, filter);
    }

    fn set_enabled(&mut self, id: Id, enabled: bool) {
        self.pairs.set_enabled(id, enabled);
    }

    fn step(&mut self, dt: f64) -> Vec<Event> {
        let before = std::mem::replace(&mut self.open, self.pairs.step(dt).into_iter().collect());
        let exits = self.removed.drain(..).chain(before.difference(&self.open).copied());
        let enters = self.open.difference(&before).map(|&(a, b)| Event::Enter(a, b));
        exits.map(|(a, b)| Event::Exit(a, b)).chain(enters).collect()
    }
}
