//! Every short script on two and three bodies.

use super::builder::Builder;
use crate::generate::Exhaustive;
use crate::oracle::script::{Filter, Id};
use crate::script::{Purpose, Script};
use crate::setup::{Capability, Setup};
use crate::shape::Bounds;

pub(crate) const WHAT: &str = "short scripts on two and three bodies";

/// Each body's size, its place at home, where all three overlap, and its place away from the others.
const BODIES: [[[f64; 2]; 3]; 3] = [
    [[4.0, 4.0], [0.0, 0.0], [-5.0, 0.0]],
    [[3.0, 3.0], [2.0, -1.0], [5.0, -1.0]],
    [[2.0, 2.0], [1.0, 1.0], [1.0, 5.0]],
];

#[derive(Clone, Copy)]
enum Verb {
    Move,
    Remove,
    Filter,
    Toggle,
}

/// All scripts that start with each body at home or away and go on with a few operations, split into steps in
/// every way. An operation on a removed body adds it again.
pub(crate) struct ShortScripts {
    setup: Setup,
    verbs: Vec<Verb>,
    /// For two bodies and for three: how many operations follow the start, and how many scripts that gives.
    families: [(u32, u64); 2],
}

impl ShortScripts {
    pub fn new(setup: &Setup, purpose: Purpose) -> Self {
        let mut verbs = vec![Verb::Move, Verb::Remove];
        verbs.extend(setup.can(Capability::Layers).then_some(Verb::Filter));
        verbs.extend(setup.can(Capability::Enable).then_some(Verb::Toggle));
        let budget = if purpose == Purpose::Hits { 1200 } else { 4200 };
        let family = |bodies: u32| {
            let count = |ops: u32| {
                (1 << (bodies - 1)) * (u64::from(bodies) * verbs.len() as u64).pow(ops) * (1 << (ops - 1))
            };
            let ops = if count(3) <= budget { 3 } else { 2 };
            (ops, if u64::from(bodies) <= setup.terms.max_bodies { count(ops) } else { 0 })
        };
        Self { setup: setup.clone(), families: [family(2), family(3)], verbs }
    }

    pub fn count(&self) -> u64 {
        self.families[0].1 + self.families[1].1
    }

    pub fn all(self) -> Exhaustive<Script> {
        Exhaustive {
            count: self.count(),
            what: WHAT,
            proves: None,
            case: Box::new(move |index| self.script(index)),
        }
    }

    pub fn script(&self, index: u64) -> Script {
        let (bodies, (ops, _), mut rest) = match index.checked_sub(self.families[0].1) {
            None => (2, self.families[0], index),
            Some(index) => (3, self.families[1], index),
        };
        let mut choose = |options: usize| {
            let choice = rest % options as u64;
            rest /= options as u64;
            choice as usize
        };
        let on =
            if self.setup.can(Capability::Layers) { Filter { layer: 1, mask: 1 } } else { Filter::default() };
        let off = Filter { layer: 2 & self.setup.all_layers(), mask: 0 };
        let mut builder = Builder::on_lattice(&self.setup);
        let add = |builder: &mut Builder<'_>, id, body: usize, place: usize| {
            builder
                .add_with(id, Bounds::new(BODIES[body][1 + place], BODIES[body][0]), |body| body.filter = on);
        };
        let mut ids = [1, 2, 3].map(Id);
        for (body, &id) in ids.iter().enumerate().take(bodies) {
            add(&mut builder, id, body, if body == 0 { 0 } else { choose(2) });
        }
        for op in 0..ops {
            if op == 0 || choose(2) == 0 {
                builder.hold();
            }
            let (body, verb) = (choose(bodies), choose(self.verbs.len()));
            let Some(actor) = builder.actor(ids[body]) else {
                // An id keeps its remainder by three, which tells the bodies apart.
                ids[body].0 += if verb < 2 && self.setup.can(Capability::ReuseIds) { 0 } else { 3 };
                add(&mut builder, ids[body], body, verb % 2);
                continue;
            };
            match self.verbs[verb] {
                Verb::Move => {
                    builder.move_to(actor.id, BODIES[body][1 + usize::from(actor.at.low == BODIES[body][1])])
                }
                Verb::Remove => builder.remove(actor.id),
                Verb::Filter => builder.filter(actor.id, if actor.filter == on { off } else { on }),
                Verb::Toggle => builder.toggle(actor.id),
            };
        }
        builder.finish()
    }
}
