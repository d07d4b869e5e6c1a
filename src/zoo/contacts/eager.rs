//! A world that reports inside each operation, and shares nothing with the others.

use std::collections::{BTreeMap, BTreeSet};

use crate::world::{Body, Event, Id, World};
use crate::{Capability, Xywh};

#[derive(Default)]
pub(super) struct Eager {
    rects: BTreeMap<Id, Xywh<i32>>,
    contacts: BTreeSet<(Id, Id)>,
    events: Vec<Event>,
}

impl Eager {
    fn place(&mut self, id: Id, place: Option<Xywh<i32>>) {
        self.rects.remove(&id);
        for (&other, b) in &self.rects {
            let pair = (id.min(other), id.max(other));
            if place.is_some_and(|a| a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h)
            {
                self.events.extend(self.contacts.insert(pair).then_some(Event::Enter(id, other)));
            } else {
                self.events.extend(self.contacts.remove(&pair).then_some(Event::Exit(id, other)));
            }
        }
        self.rects.extend(place.map(|rect| (id, rect)));
    }
}

impl World for Eager {
    type Rect = Xywh<i32>;
    type Output = Event;

    const CAN: &'static [Capability] = &[Capability::ReuseIds];

    fn add(&mut self, body: Body<Self::Rect>) {
        self.place(body.id, Some(body.rect));
    }

    fn move_to(&mut self, id: Id, rect: Self::Rect) {
        self.place(id, Some(rect));
    }

    fn remove(&mut self, id: Id) {
        self.place(id, None);
    }

    fn step(&mut self, _dt: f64) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}
