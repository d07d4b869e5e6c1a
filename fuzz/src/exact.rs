//! The public oracle as a subject. Its judge must pass it under every contract.

use hitproof::case::Profile;
use hitproof::oracle::{self, Relation, Sweep};
use hitproof::world::{Body, Event, Filter, Hit, Id, Op, Step, World};
use hitproof::{Impact, Rectangle};

type Pair<R> = [<R as Rectangle>::Number; 2];

pub fn overlap<R: Rectangle>(a: R, b: R) -> bool {
    oracle::overlap(a, b).unwrap() == Relation::Overlapping
}

pub fn sweep<R: Rectangle>(touching_hits: bool) -> impl Fn(R, Pair<R>, R, Pair<R>) -> Option<Impact> {
    let impact = |t: f64, [x, y]: [i8; 2]| match (x, y) {
        (0, 0) => Impact::at(t),
        (0, _) => Impact::at(t).with_normal([0, y]),
        _ => Impact::at(t).with_normal([x, 0]),
    };
    move |a, da, b, db| match oracle::sweep_both(a, da, b, db).unwrap() {
        Sweep::Miss => None,
        Sweep::Inside => Some(Impact::at(0)),
        Sweep::Hit { t, normal } => Some(impact(t, normal)),
        Sweep::Touch { t, normal, .. } => touching_hits.then(|| impact(t, normal)),
    }
}

pub fn contacts<P: Profile>() -> impl World<Rect = P::Rect, Output = Event> {
    let mut world = oracle::Contacts::new(&P::contract()).unwrap();
    Stepwise { ops: Vec::new(), advance: move |step: &Step<P::Rect>| world.step(step).unwrap() }
}

pub fn hits<P: Profile>() -> impl World<Rect = P::Rect, Output = Hit> {
    let mut world = oracle::Hits::new(&P::contract()).unwrap();
    Stepwise { ops: Vec::new(), advance: move |step: &Step<P::Rect>| world.step(step).unwrap() }
}

/// A world around something that takes a whole step at once.
struct Stepwise<R, F> {
    ops: Vec<Op<R>>,
    advance: F,
}

impl<R: Rectangle, T, F: FnMut(&Step<R>) -> Vec<T>> World for Stepwise<R, F> {
    type Rect = R;
    type Output = T;

    fn add(&mut self, body: Body<R>) {
        self.ops.push(Op::Add(body));
    }

    fn move_to(&mut self, id: Id, rect: R) {
        self.ops.push(Op::Move(id, rect));
    }

    fn remove(&mut self, id: Id) {
        self.ops.push(Op::Remove(id));
    }

    fn set_filter(&mut self, id: Id, filter: Filter) {
        self.ops.push(Op::Filter(id, filter));
    }

    fn set_enabled(&mut self, id: Id, enabled: bool) {
        self.ops.push(if enabled { Op::Enable(id) } else { Op::Disable(id) });
    }

    fn step(&mut self, dt: f64) -> Vec<T> {
        (self.advance)(&Step::new(dt, std::mem::take(&mut self.ops)))
    }
}
