//! Judges a recording of a real game, step by step, with the judge of `contacts`.

mod dossier;
pub(crate) mod file;
mod line;
mod names;
mod scene;
mod theories;

use self::dossier::Dossier;
use self::theories::Theories;
use crate::contract::{Contract, Crossing, Order, Rule};
use crate::error::{Error, Result};
use crate::geometry::{Format, Rect};
use crate::oracle::scene::validate;
use crate::oracle::script::{Event, Id, Op, Step};
use crate::runner::report::{Report, SuiteReport, Untested};
use crate::suite::contacts::{Contacts, ledger};
use crate::suite::script::stage::Stage;
use crate::suite::{Setup, Suite};
use crate::text::count;

/// Where a step stands in its recording.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Position {
    pub step: u64,
    pub line: Option<u64>,
}

/// One step of a recording.
pub(crate) struct Frame<'a> {
    pub step: &'a Step<Rect>,
    /// Whether the operations happened in their order, or were only worked out from two whole scenes.
    pub ordered: bool,
    pub events: &'a [Event],
    pub line: Option<u64>,
    /// How the recording spells an id.
    pub name: &'a dyn Fn(Id) -> String,
}

/// A recording that is being judged. Its memory follows the bodies that are alive.
pub(crate) struct Recording {
    contract: Contract,
    format: Format,
    pub stage: Stage,
    theories: Theories,
    /// The last few steps' events, for the history of a finding.
    recent: std::collections::VecDeque<Vec<Event>>,
    /// Whether a step had an enter before an exit, and whether one had an exit before an enter.
    orders_seen: [bool; 2],
    removals: u64,
    events: u64,
    has_exits: bool,
}

impl Recording {
    pub fn new(format: Format, contract: &Contract) -> Result<Self> {
        let theories = Theories::new(&Setup::new(format, &[], contract.terms(Contacts::NAME)?));
        let (stage, recent, orders_seen) = Default::default();
        Ok(Self {
            contract: contract.clone(),
            format,
            stage,
            theories,
            recent,
            orders_seen,
            removals: 0,
            events: 0,
            has_exits: false,
        })
    }

    /// Judges a step. After an error nothing has changed.
    pub fn judge(&mut self, frame: &Frame<'_>) -> Result<()> {
        validate(frame.step, |id| self.stage.alive(id).is_some(), frame.name)?;
        if let Some(op) =
            frame.step.ops.iter().find(|op| rect_of(op).is_some_and(|rect| rect.has_negative_size()))
        {
            let (name, form) = ((frame.name)(op.id()), self.format.form);
            return Err(Error::input(format!(
                "body {name} has a negative size in the form `{form}`; is that the recording's form?"
            )));
        }
        let setup = self.theories.best().setup.clone();
        self.stage.apply(frame.step, setup.terms.latency, frame.ordered);
        ledger::react(&setup, &mut self.stage, frame.events);
        if self.recent.len() as u64 > setup.terms.latency {
            self.recent.pop_front();
        }
        self.recent.push_back(frame.events.to_vec());
        self.removals += frame.step.ops.iter().filter(|op| matches!(op, Op::Remove(_))).count() as u64;
        self.events += frame.events.len() as u64;
        self.has_exits |= frame.events.iter().any(|event| !event.is_enter());
        for pair in frame
            .events
            .windows(2)
            .filter(|pair| pair[0].is_enter() != pair[1].is_enter() && pair[0].ids() != pair[1].ids())
        {
            self.orders_seen[usize::from(pair[1].is_enter())] = true;
        }
        if !(self.stage.is_at_rest() && frame.events.is_empty()) {
            self.theories.judge(&self.stage, frame, &self.recent);
        }
        Ok(())
    }

    /// The length of a step that does not give its own.
    pub fn usual_dt(&self) -> f64 {
        self.theories.best().setup.dt()
    }

    /// Whether anything is wrong so far.
    pub fn has_findings(&self) -> bool {
        let is_known = |code: &str| {
            self.contract.known.iter().any(|known| known.suite == Contacts::NAME && known.code == code)
        };
        self.theories.best().dossier.codes().any(|code| !is_known(code))
    }

    /// The verdict so far.
    pub fn report(&self, subject: &str) -> Report {
        let theory = self.theories.best();
        let (terms, dossier): (_, &Dossier) = (&theory.setup.terms, &theory.dossier);
        let mut suite = SuiteReport {
            suite: Contacts::NAME.into(),
            cases: self.stage.step_count,
            declared: terms.declared.clone(),
            ..SuiteReport::default()
        };
        let order = match self.orders_seen {
            [false, false] => None,
            [false, true] => Some(Order::ExitsFirst),
            [true, false] => Some(Order::EntersFirst),
            [true, true] => Some(Order::Any),
        };
        let crossing = match (dossier.seen_passages, dossier.unseen_passages) {
            (0, 0) => None,
            (0, _) => Some(Crossing::Ignored),
            (_, 0) => Some(Crossing::Reported),
            _ => Some(Crossing::Either),
        };
        let observed = [
            (Rule::Crossing(terms.crossing), crossing.map(Rule::Crossing)),
            (Rule::Order(terms.order), order.map(Rule::Order)),
        ];
        for (current, found) in self.theories.conventions().into_iter().chain(observed) {
            match if terms.declares(current.key()) { Some(current.clone()) } else { found } {
                Some(rule) => suite.conventions.push(rule),
                None => suite.untested.push(Untested::new(
                    format!("{}-convention", current.key()),
                    "nothing in the recording tells",
                )),
            }
        }
        suite.untested.extend(
            (self.removals == 0)
                .then(|| Untested::new("deletion-during-contact", "the recording removes no body")),
        );
        suite.cut_short = (self.stage.step_count == 0).then(|| "the recording has no step".into());
        // One recording need not show every fault that a game has, so an accepted one is never stale here.
        suite.sort_findings(dossier.findings(&theory.setup, self.has_exits), &self.contract, false);

        let mut warnings = Vec::new();
        if let Some((position, [a, b])) = &dossier.first_unseen {
            let place = position.line.map_or_else(
                || format!("step {}", position.step),
                |line| format!("line {line}, step {}", position.step),
            );
            warnings.push(format!(
                "tunnelling: {} passed right through a body unseen, first at {place}, bodies {a} and {b}. [limits] or crossing = \"reported\" makes this a finding.",
                count(dossier.unseen_passages, "move")
            ));
        }
        warnings.extend(
            (self.events == 0 && suite.passed())
                .then(|| "the recording has no contact, so there was little to judge".to_owned()),
        );
        let subject = format!("{subject} ({}, {})", self.format.number, self.format.form);
        Report { subject, suites: vec![suite], warnings, ..Report::default() }
    }
}

fn rect_of(op: &Op<Rect>) -> Option<&Rect> {
    match op {
        Op::Add(body) => Some(&body.rect),
        Op::Move(_, rect) => Some(rect),
        _ => None,
    }
}
