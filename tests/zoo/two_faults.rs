//! A fault that merely happens beside a callback is not blamed on it, and does not hide one that is.

use std::collections::{BTreeMap, BTreeSet};

use hitproof::world::{Body, Event, Filter, Id, World};
use hitproof::{Capability, Xywh};

use crate::codes;

#[derive(Default)]
struct Reactive {
    removes_silently: bool,
    skips_after_a_removal: bool,
    wants_every_layer: bool,
    bodies: BTreeMap<Id, Body<Xywh<i32>>>,
    contacts: BTreeSet<(Id, Id)>,
}

impl Reactive {
    fn overlapping(&self) -> BTreeSet<(Id, Id)> {
        let overlap = |a: Xywh<i32>, b: Xywh<i32>| {
            a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
        };
        let sees = |a: Filter, b: Filter| a.sees(b) && !(self.wants_every_layer && b.layer & !a.mask != 0);
        let pairs = self.bodies.values().flat_map(|a| self.bodies.range(..a.id).map(move |(_, b)| (a, b)));
        pairs
            .filter(|(a, b)| overlap(a.rect, b.rect) && sees(a.filter, b.filter) && sees(b.filter, a.filter))
            .map(|(a, b)| (a.id, b.id))
            .collect()
    }
}

impl World for Reactive {
    type Rect = Xywh<i32>;
    type Output = Event;

    const CAN: &'static [Capability] = &[Capability::Layers, Capability::Reactions];

    fn add(&mut self, body: Body<Self::Rect>) {
        self.bodies.insert(body.id, body);
    }

    fn move_to(&mut self, id: Id, rect: Self::Rect) {
        self.bodies.get_mut(&id).unwrap().rect = rect;
    }

    fn remove(&mut self, id: Id) {
        self.bodies.remove(&id);
    }

    fn set_filter(&mut self, id: Id, filter: Filter) {
        self.bodies.get_mut(&id).unwrap().filter = filter;
    }

    fn step(&mut self, _dt: f64) -> Vec<Event> {
        let now = self.overlapping();
        let exists = |(a, b): &&(Id, Id)| self.bodies.contains_key(a) && self.bodies.contains_key(b);
        let ended = self.contacts.difference(&now).filter(|pair| !self.removes_silently || exists(pair));
        let mut events: Vec<Event> = ended.map(|&(a, b)| Event::Exit(a, b)).collect();
        let mut entering = now.difference(&self.contacts);
        while let Some(&(a, b)) = entering.next() {
            events.push(Event::Enter(a, b));
            let before = self.bodies.len();
            self.bodies.retain(|id, body| !(body.removes_itself && [a, b].contains(id)));
            if self.skips_after_a_removal && self.bodies.len() < before {
                entering.next();
            }
        }
        self.contacts = now;
        events
    }
}

#[test]
fn a_silent_removal_and_an_event_lost_in_a_callback_are_told_apart() {
    let faults = [(false, false), (true, false), (false, true), (true, true)];
    for ((removes_silently, skips_after_a_removal), seed) in faults.into_iter().zip(0..) {
        let world = || Reactive { removes_silently, skips_after_a_removal, ..Reactive::default() };
        let report = hitproof::contacts(world).seed(seed).run().unwrap();
        assert_eq!(report.passed(), !removes_silently && !skips_after_a_removal, "{report}");
        let evidence = &report.suites[0].evidence;
        for (code, is_there) in [
            ("stale-contact-after-removal", removes_silently),
            ("event-lost-in-callback", skips_after_a_removal),
        ] {
            // A fault that is there has its evidence, and one that is not heads no finding.
            assert!(
                if is_there {
                    evidence.iter().any(|it| it.code == code)
                } else {
                    !codes(&report).contains(&code)
                },
                "{report}"
            );
        }
    }
}

#[test]
fn a_rare_fault_is_not_blamed_on_a_callback_in_the_same_step() {
    for seed in 0..3 {
        let world = || Reactive { wants_every_layer: true, ..Reactive::default() };
        let report = hitproof::contacts(world).seed(seed).run().unwrap();
        assert!(codes(&report).contains(&"layer-contact-missed"), "{report}");
        assert!(!codes(&report).contains(&"event-lost-in-callback"), "{report}");
    }
}
