//! Infers conventions from a recording, which cannot be probed.
//!
//! When a convention first matters, the judging forks into one theory for each of its values. Those that fall
//! behind are dropped, so a long recording is judged only once.

use std::collections::VecDeque;

use super::Frame;
use super::dossier::Dossier;
use crate::contract::{Crossing, Events, Layers, Order, Rule, Touch};
use crate::oracle::overlap::{Relation, relation};
use crate::oracle::script::{Event, Id};
use crate::suite::Setup;
use crate::suite::contacts::ledger::Ledger;
use crate::suite::script::stage::{Stage, State};

/// A theory is dropped when it has this many more faults than the best, or has had more for this many steps.
const HOPELESS_FAULTS: u64 = 16;
const HOPELESS_STEPS: u64 = 256;

#[derive(Clone)]
pub(super) struct Theory {
    pub setup: Setup,
    ledger: Ledger,
    pub dossier: Dossier,
    steps_behind: u64,
}

pub(super) struct Theories {
    all: Vec<Theory>,
    /// The values of each convention that has not mattered yet.
    open: Vec<Vec<Rule>>,
}

impl Theories {
    pub fn new(setup: &Setup) -> Self {
        let is_open = |rule: &Rule| !setup.terms.declares(rule.key());
        let loose = [
            Rule::Touching(Touch::Either),
            Rule::Layers(Layers::Any),
            Rule::Crossing(Crossing::Either),
            Rule::Order(Order::Any),
        ];
        let loosened =
            loose.iter().filter(|rule| is_open(rule)).fold(setup.clone(), |setup, rule| setup.with(rule));
        let mut open = vec![
            [Events::Pair, Events::EachSide].map(Rule::Events).to_vec(),
            [Touch::Hit, Touch::Miss].map(Rule::Touching).to_vec(),
            [Layers::Both, Layers::Any, Layers::OneWay].map(Rule::Layers).to_vec(),
        ];
        open.retain(|values| is_open(&values[0]));
        Self {
            all: vec![Theory {
                setup: loosened,
                ledger: Ledger::default(),
                dossier: Dossier::default(),
                steps_behind: 0,
            }],
            open,
        }
    }

    /// The theory with the fewest faults. Of equals, the one with the first values.
    pub fn best(&self) -> &Theory {
        self.all.iter().fold(&self.all[0], |best, theory| {
            if theory.dossier.faults < best.dossier.faults { theory } else { best }
        })
    }

    /// Each convention's value in the best theory, and that value again if the recording has decided it.
    pub fn conventions(&self) -> Vec<(Rule, Option<Rule>)> {
        let best = self.best();
        let terms = &best.setup.terms;
        let is_decided = |rule: &Rule| {
            let mut equals = self.all.iter().filter(|theory| theory.dossier.faults == best.dossier.faults);
            self.open.iter().all(|values| values[0].key() != rule.key())
                && equals.all(|theory| theory.setup.terms.current(rule) == *rule)
        };
        [Rule::Events(terms.events), Rule::Touching(terms.touching), Rule::Layers(terms.layers)]
            .map(|rule| (rule.clone(), is_decided(&rule).then_some(rule)))
            .to_vec()
    }

    pub fn judge(&mut self, stage: &Stage, frame: &Frame<'_>, recent: &VecDeque<Vec<Event>>) {
        let setup = self.all[0].setup.clone();
        let near = stage.near(&setup, true);
        for values in
            self.open.extract_if(.., |values| matters(&values[0], &setup, stage, &near, frame.events))
        {
            let forks = self.all.iter().flat_map(|theory| {
                values.iter().map(|rule| Theory { setup: theory.setup.with(rule), ..theory.clone() })
            });
            // One-way layers go with each-side events.
            self.all = forks
                .filter(|theory| {
                    theory.setup.terms.layers != Layers::OneWay
                        || theory.setup.terms.events == Events::EachSide
                })
                .collect();
        }
        for theory in &mut self.all {
            let lapses = theory.ledger.judge(&theory.setup, stage, &near, frame.events);
            theory.dossier.record(&theory.setup, stage, frame, recent, &lapses, &theory.ledger.passages);
        }
        let fewest = self.best().dossier.faults;
        self.all.retain_mut(|theory| {
            theory.steps_behind = if theory.dossier.faults > fewest { theory.steps_behind + 1 } else { 0 };
            theory.dossier.faults < fewest + HOPELESS_FAULTS && theory.steps_behind < HOPELESS_STEPS
        });
    }
}

/// Whether the values of the convention of `rule` may differ over this step.
fn matters(rule: &Rule, setup: &Setup, stage: &Stage, near: &[(Id, Id)], events: &[Event]) -> bool {
    let any_pair = |holds: &dyn Fn(&State, &State) -> bool| {
        near.iter()
            .any(|&(a, b)| stage.alive(a).zip(stage.alive(b)).is_some_and(|(a, b)| holds(a.now(), b.now())))
    };
    match rule {
        Rule::Touching(_) => any_pair(&|a, b| {
            relation(&a.aabb, &b.aabb) == Relation::Touching && setup.slack_of_pair(&a.aabb, &b.aabb) == 0.0
        }),
        Rule::Layers(_) => any_pair(&|a, b| a.filter.sees(b.filter) != b.filter.sees(a.filter)),
        _ => !(events.is_empty() && near.is_empty()),
    }
}
