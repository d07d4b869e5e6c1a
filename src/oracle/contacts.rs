//! The contact state machine.

use super::scene::{Life, Scene, is_told};
use super::script::{Event, Geometry, Id, Step};
use crate::contract::{Contract, Events, Layers, Order, Parting, Stay, Terms};
use crate::error::Result;
use crate::shape::Rectangle;

/// A world that reports contacts as a contract says. Where the contract leaves a choice, it takes the key's
/// first value.
///
/// A step's events come in this order: exits, enters (these two swap under `order = "enters-first"`), and then
/// an enter and an exit for each pair that passed through each other. Each group is sorted by its ids.
///
/// A reused id is a new body. A contact that is broken and restored within one step gives no event. A body that
/// removes itself gets all the enters of that step, and its exits in the next.
///
/// ```
/// use hitproof::world::{Event, Id, Op, Step};
/// use hitproof::{Contract, Xywh, oracle};
///
/// let mut world = oracle::Contacts::new(&Contract::open())?;
/// let mut step = |ops| world.step(&Step::new(1.0 / 60.0, ops));
/// let (a, b) = (Id(1), Id(2));
/// let both = vec![Op::add(a, Xywh::new(0, 0, 4, 4)), Op::add(b, Xywh::new(1, 1, 2, 2))];
/// assert_eq!(step(both)?, [Event::Enter(a, b)]);
/// assert_eq!(step(vec![Op::Remove(b)])?, [Event::Exit(a, b)]);
/// # Ok::<(), hitproof::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Contacts {
    terms: Terms,
    scene: Scene,
    /// Who has been told of whom, sorted.
    open: Vec<(Life, Life)>,
    /// The same, a step earlier.
    open_before: Vec<(Life, Life)>,
}

impl Contacts {
    /// An empty world.
    pub fn new(contract: &Contract) -> Result<Self> {
        Ok(Self::under(&contract.terms("contacts")?))
    }

    pub(crate) fn under(terms: &Terms) -> Self {
        Self { terms: terms.clone(), scene: Scene::default(), open: Vec::new(), open_before: Vec::new() }
    }

    /// Applies the operations in order, then detects. After an error the world is as it was.
    pub fn step<R: Rectangle>(&mut self, step: &Step<R>) -> Result<Vec<Event>> {
        self.advance(&step.untyped()?)
    }

    pub(crate) fn advance(&mut self, step: &Step<Geometry>) -> Result<Vec<Event>> {
        self.scene.apply(step)?;
        let [now, passed] = self.detect();
        let ids = |&(a, b): &(Life, Life)| (a.0, b.0);
        let begun: Vec<&(Life, Life)> =
            now.iter().filter(|pair| self.open.binary_search(pair).is_err()).collect();
        let ended = self.open.iter().filter(|pair| now.binary_search(pair).is_err() && self.sends_exit(pair));

        let enters = begun.iter().map(|pair| Event::new(true, ids(pair)));
        let exits = ended.map(|pair| Event::new(false, ids(pair)));
        let mut events: Vec<Event> = if self.terms.order == Order::EntersFirst {
            enters.chain(exits).collect()
        } else {
            exits.chain(enters).collect()
        };
        for pair in &passed {
            events.push(Event::new(true, ids(pair)));
            events.extend(self.terms.exits.then_some(Event::new(false, ids(pair))));
        }

        let each_side = self.each_side();
        let told = begun
            .into_iter()
            .chain(&passed)
            .flat_map(|&(a, b)| [Some(a), (!each_side).then_some(b)])
            .flatten();
        for life in told {
            if self.scene.member(life).is_some_and(|member| member.removes_itself) {
                self.scene.remove(life.0);
            }
        }
        self.open_before = std::mem::replace(&mut self.open, now);
        Ok(events)
    }

    /// The contacts that get a `stay` in the last step.
    pub fn stays(&self) -> Vec<(Id, Id)> {
        let stays = |pair: &&(Life, Life)| {
            self.terms.stay == Stay::WithEnter || self.open_before.binary_search(pair).is_ok()
        };
        self.open.iter().filter(stays).map(|(a, b)| (a.0, b.0)).collect()
    }

    fn each_side(&self) -> bool {
        self.terms.events == Events::EachSide || self.terms.layers == Layers::OneWay
    }

    /// Who is in contact with whom now, and who passed through whom. Both are sorted.
    fn detect(&self) -> [Vec<(Life, Life)>; 2] {
        let mut found = [Vec::new(), Vec::new()];
        for meet in self.scene.meets(&self.terms) {
            let [a, b] = meet.members;
            for (me, other) in [Some((a, b)), self.each_side().then_some((b, a))].into_iter().flatten() {
                if is_told(self.terms.layers, me.filter, other.filter) {
                    found[usize::from(meet.passed)].push((me.life, other.life));
                }
            }
        }
        found.iter_mut().for_each(|pairs| pairs.sort_unstable_by_key(|&(a, b)| (a, b)));
        found
    }

    fn sends_exit(&self, &(a, b): &(Life, Life)) -> bool {
        let parting = |life| match self.scene.member(life) {
            None => self.terms.on_remove,
            Some(member) if !member.enabled => self.terms.on_disable,
            Some(_) => Parting::Exit,
        };
        self.terms.exits && parting(a) == Parting::Exit && parting(b) == Parting::Exit
    }
}
