//! Pairs, contacts and hits, by trying every pair in every step.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use hitproof::contract::{Crossing, Events, FirstHit, Layers, Order, Parting, Rule, Timer, Touch};
use hitproof::oracle::Relation;
use hitproof::world::{Body, Damage, Event, Hit, Id, Op, Step};
use hitproof::{Contract, Rectangle};

use super::motion::{Met, sweep};
use super::{Q, Region, overlap, whole};
use crate::draw::{Random, Scalar};

/// Every choice that a world makes.
#[derive(Clone, Copy, Debug)]
pub struct Habits {
    pub touching: Touch,
    pub layers: Layers,
    pub events: Events,
    pub order: Order,
    pub crossing: Crossing,
    pub on_remove: Parting,
    pub on_disable: Parting,
    pub exits: bool,
    pub first_hit: FirstHit,
    pub timer: Timer,
}

impl Habits {
    pub fn draw(random: &mut Random) -> Self {
        let layers = random.pick(&[Layers::Both, Layers::Any, Layers::OneWay]);
        let events = random.pick(&[Events::Pair, Events::EachSide]);
        Self {
            touching: random.pick(&[Touch::Hit, Touch::Miss]),
            layers,
            events: if layers == Layers::OneWay { Events::EachSide } else { events },
            order: random.pick(&[Order::ExitsFirst, Order::EntersFirst, Order::Any]),
            crossing: random.pick(&[Crossing::Ignored, Crossing::Reported]),
            on_remove: random.pick(&[Parting::Exit, Parting::Exit, Parting::Silent]),
            on_disable: random.pick(&[Parting::Exit, Parting::Exit, Parting::Silent]),
            exits: !random.one_in(8),
            first_hit: random.pick(&[FirstHit::OnEntry, FirstHit::AfterInterval]),
            timer: random.pick(&[Timer::Carry, Timer::Restart]),
        }
    }

    pub fn contract(&self) -> Contract {
        let rules = [
            Rule::Touching(self.touching),
            Rule::Layers(self.layers),
            Rule::Events(self.events),
            Rule::Order(self.order),
            Rule::Crossing(self.crossing),
            Rule::OnRemove(self.on_remove),
            Rule::OnDisable(self.on_disable),
            Rule::Exits(self.exits),
            Rule::FirstHit(self.first_hit),
            Rule::Timer(self.timer),
        ];
        rules.into_iter().fold(Contract::new(), Contract::with)
    }
}

struct Thing {
    body: Body<Region>,
    alive: bool,
    enabled: bool,
    spent: bool,
    /// Where it was at the last detection, if it took part.
    seen: Option<Region>,
}

/// Two places in the list of every body that was ever added.
type Couple = (usize, usize);

pub struct Model {
    habits: Habits,
    things: Vec<Thing>,
    /// Each contact, with the seconds on its timer.
    contacts: BTreeMap<Couple, Q>,
}

impl Model {
    pub fn new(habits: Habits) -> Self {
        Self { habits, things: Vec::new(), contacts: BTreeMap::new() }
    }

    fn living(&mut self, id: Id) -> &mut Thing {
        self.things.iter_mut().find(|thing| thing.alive && thing.body.id == id).unwrap()
    }

    fn apply<R: Rectangle<Number: Scalar>>(&mut self, step: &Step<R>) {
        for thing in &mut self.things {
            thing.seen = (thing.alive && thing.enabled).then(|| thing.body.rect.clone());
        }
        for &op in &step.ops {
            match op {
                Op::Add(Body { id, rect, filter, damage, removes_itself, .. }) => {
                    let mut body = Body::new(id, Region::of(rect));
                    (body.filter, body.damage, body.removes_itself) = (filter, damage, removes_itself);
                    self.things.push(Thing { body, alive: true, enabled: true, spent: false, seen: None });
                }
                Op::Move(id, rect) => self.living(id).body.rect = Region::of(rect),
                Op::Remove(id) => self.living(id).alive = false,
                Op::Filter(id, filter) => self.living(id).body.filter = filter,
                Op::Disable(id) => self.living(id).enabled = false,
                Op::Enable(id) => self.living(id).enabled = true,
                other => panic!("no model of {other:?}"),
            }
        }
    }

    fn ids(&self, (me, other): Couple) -> (Id, Id) {
        (self.things[me].body.id, self.things[other].body.id)
    }

    /// The ordered couples that `wanted` holds for and whose layers interact, sorted by their ids.
    fn couples(&self, wanted: impl Fn(&Thing, &Thing) -> bool) -> Vec<Couple> {
        let active = || self.things.iter().enumerate().filter(|(_, thing)| thing.alive && thing.enabled);
        let looks_for = |me: &Thing, other: &Thing| me.body.filter.mask & other.body.filter.layer != 0;
        let mut found = Vec::new();
        for ((i, me), (j, other)) in active().flat_map(|me| active().map(move |other| (me, other))) {
            let interact = match self.habits.layers {
                Layers::Both => looks_for(me, other) && looks_for(other, me),
                Layers::Any => looks_for(me, other) || looks_for(other, me),
                Layers::OneWay => looks_for(me, other),
                other => panic!("no model of {other:?}"),
            };
            if i != j && interact && wanted(me, other) {
                found.push((i, j));
            }
        }
        found.sort_by_key(|&couple| self.ids(couple));
        found
    }

    fn collide(&self, a: &Region, b: &Region) -> bool {
        match overlap(a, b) {
            Relation::Touching => self.habits.touching == Touch::Hit,
            relation => relation == Relation::Overlapping,
        }
    }

    fn passed_through(&self, me: &Thing, other: &Thing) -> bool {
        let (Some(a), Some(b)) = (&me.seen, &other.seen) else { return false };
        let (before, after) = (a.against(b), me.body.rect.against(&other.body.rect));
        let d = from_fn(|axis| &after.centre[axis] - &before.centre[axis]);
        !self.collide(a, b)
            && !self.collide(&me.body.rect, &other.body.rect)
            && matches!(sweep(a, &d, b), Met::At { penetrates: true, .. })
    }

    pub fn pairs<R: Rectangle<Number: Scalar>>(&mut self, step: &Step<R>) -> Vec<(Id, Id)> {
        self.apply(step);
        let met = self.couples(|a, b| a.body.id < b.body.id && self.collide(&a.body.rect, &b.body.rect));
        met.into_iter().map(|couple| self.ids(couple)).collect()
    }

    fn ends_silently(&self, (me, other): Couple) -> bool {
        [&self.things[me], &self.things[other]].iter().any(|thing| {
            (!thing.alive && self.habits.on_remove == Parting::Silent)
                || (thing.alive && !thing.enabled && self.habits.on_disable == Parting::Silent)
        })
    }

    pub fn events<R: Rectangle<Number: Scalar>>(&mut self, step: &Step<R>) -> Vec<Event> {
        self.apply(step);
        let told = |a: &Thing, b: &Thing| self.habits.events == Events::EachSide || a.body.id < b.body.id;
        let now = self.couples(|a, b| told(a, b) && self.collide(&a.body.rect, &b.body.rect));
        let reported = self.habits.crossing == Crossing::Reported;
        let passed = self.couples(|a, b| reported && told(a, b) && self.passed_through(a, b));
        let begun: Vec<Couple> = now.iter().copied().filter(|c| !self.contacts.contains_key(c)).collect();
        let ended = self.contacts.keys().filter(|&&c| !now.contains(&c) && !self.ends_silently(c));
        let exits: BTreeSet<Event> = ended.map(|&c| self.ids(c)).map(|(a, b)| Event::Exit(a, b)).collect();
        let enters = begun.iter().map(|&c| self.ids(c)).map(|(a, b)| Event::Enter(a, b));
        let mut events: Vec<Event> = match self.habits.order {
            Order::EntersFirst => enters.chain(exits).collect(),
            _ => exits.into_iter().chain(enters).collect(),
        };
        events.extend(
            passed.iter().map(|&c| self.ids(c)).flat_map(|(a, b)| [Event::Enter(a, b), Event::Exit(a, b)]),
        );
        events.retain(|event| self.habits.exits || matches!(event, Event::Enter(..)));
        for (me, other) in begun.into_iter().chain(passed) {
            let both = [me, other];
            for &index in &both[..if self.habits.events == Events::Pair { 2 } else { 1 }] {
                let thing = &mut self.things[index];
                thing.alive &= !thing.body.removes_itself;
            }
        }
        self.contacts = now.into_iter().map(|couple| (couple, whole(0))).collect();
        events
    }

    pub fn hits<R: Rectangle<Number: Scalar>>(&mut self, step: &Step<R>) -> Vec<Hit> {
        self.apply(step);
        let now = self.couples(|a, b| {
            a.body.damage.is_some() && b.body.damage.is_none() && self.collide(&a.body.rect, &b.body.rect)
        });
        let (before, mut hits) = (std::mem::take(&mut self.contacts), Vec::new());
        for couple in now {
            let (hazard, target) = self.ids(couple);
            let (fresh, thing) = (!before.contains_key(&couple), &mut self.things[couple.0]);
            let mut timer = before.get(&couple).map_or(whole(0), |timer| timer + step.dt.exact());
            let mut deal = || hits.push(Hit { hazard, target });
            match thing.body.damage.unwrap() {
                Damage::Entry if fresh => deal(),
                Damage::Once if !std::mem::replace(&mut thing.spent, true) => deal(),
                Damage::Periodic { .. } if fresh && self.habits.first_hit == FirstHit::OnEntry => deal(),
                Damage::Periodic { interval } => {
                    while timer >= interval.exact() {
                        deal();
                        timer = if self.habits.timer == Timer::Carry {
                            timer - interval.exact()
                        } else {
                            whole(0)
                        };
                    }
                }
                _ => {}
            }
            self.contacts.insert(couple, timer);
        }
        hits
    }
}
