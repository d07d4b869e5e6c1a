//! Judges a recording of a real game, step by step: its contacts, its hits, and its bodies among solids.

mod contacts;
pub(crate) mod file;
mod hits;
mod line;
mod log;
mod names;
mod near;
mod readings;
mod solids;
mod step;
mod write_up;

use std::collections::VecDeque;

use self::contacts::ContactJudge;
use self::hits::DamageJudge;
use self::near::{MOST_PAIRS, Near};
use self::readings::Readings;
use self::solids::Solids;
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::game::frame::Reported;
use crate::motion::level::Piece;
use crate::motion::{Keys, Role};
use crate::oracle::scene::{validate, validate_timers};
use crate::oracle::script::{Damage, Geometry, Id, Op, Step};
use crate::report::{Report, SuiteReport, Untested};
use crate::script::history::History;
use crate::setup::Setup;
use crate::shape::{Bounds, Format, Shape, TileMap};
use crate::suite::contacts::ledger;
use crate::text::thousands;

const NOTHING_TO_JUDGE: &str = "there is nothing to judge: no step has the key \"events\", no body has a \"rule\", and none has \"collides\":true with a \"map\", \"solids\" or a \"solid\" body to stay out of";

/// The parts of a level that a step gives. Each holds until the next.
#[derive(Default)]
pub(crate) struct NewLevel {
    pub map: Option<TileMap>,
    pub solids: Option<Vec<Piece>>,
    pub bounds: Option<Bounds>,
}

/// Whether a step has a list of events, even an empty one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Listing {
    #[default]
    Absent,
    /// It cannot be left out, so an empty one says little.
    Always,
    Chosen,
}

/// What a step says beside its operations.
#[derive(Default)]
pub(crate) struct Notes {
    pub level: NewLevel,
    pub keys: Option<Keys>,
    /// Of new bodies, and of those whose role changes.
    pub roles: Vec<(Id, Role)>,
    /// The bodies whose rule or cooldown changes, with the new ones.
    pub rules: Vec<(Id, Option<Damage>, Option<f64>)>,
    pub teleported: Vec<Id>,
    pub all_teleported: bool,
    pub listing: Listing,
    /// Whether a hit would have been told, had there been one.
    pub has_hits: bool,
}

/// One step of a recording.
pub(crate) struct Frame<'a> {
    pub step: &'a Step<Geometry>,
    /// Whether the operations happened in their order, or were only worked out from two whole scenes.
    pub ordered: bool,
    pub reported: &'a Reported,
    pub notes: &'a Notes,
    pub line: Option<u64>,
    /// How the recording spells an id.
    pub name: &'a dyn Fn(Id) -> String,
}

/// A step as a judge gets it.
#[derive(Clone, Copy)]
struct Seen<'a> {
    /// With the step applied.
    history: &'a History,
    frame: &'a Frame<'a>,
    /// The pairs that the remembered steps may have changed.
    near: &'a [(Id, Id)],
    /// What was reported in the remembered steps.
    recent: &'a VecDeque<Reported>,
    /// The line of the step before.
    last_line: u64,
}

/// What a recording has had so far.
#[derive(Default)]
struct Content {
    bodies: bool,
    removals: bool,
    listing: Listing,
    lists_hits: bool,
    contact_events: bool,
    /// Two bodies in contact, and two such of which neither is solid.
    meetings: bool,
    free_meetings: bool,
    /// A hazard or a hit.
    damage: bool,
    periodic: bool,
    /// A hazard with the rule `contact`.
    cooldowns: bool,
    hits: bool,
    /// A body that both deals hits and takes them.
    both: bool,
}

/// A recording that is being judged. Its memory follows the bodies that are alive, and its time those that change.
pub(crate) struct Recording {
    contract: Contract,
    format: Format,
    pub history: History,
    /// The setup with the most slack, which decides what is near.
    widest: Setup,
    near: Near,
    recent: VecDeque<Reported>,
    contacts: Readings<ContactJudge>,
    /// Hits have no latency, so they need a history of their own where contacts have one.
    prompt: Option<History>,
    hits: Readings<DamageJudge>,
    solids: Solids,
    content: Content,
    last_line: u64,
    /// The limit that a step went past. Nothing is judged after that.
    refusal: Option<String>,
}

impl Recording {
    pub fn new(format: Format, contract: &Contract) -> Result<Self> {
        let setup = |suite| Ok::<_, Error>(Setup::new(format, &[], contract.terms(suite)?));
        let (contacts, hits, tiles) = (setup("contacts")?, setup("hits")?, setup("tiles")?);
        let mut widest = contacts.clone();
        widest.terms.margin = widest.terms.margin.max(hits.terms.margin);
        widest.terms.ulps = widest.terms.ulps.max(hits.terms.ulps);
        Ok(Self {
            contract: contract.clone(),
            format,
            history: History::default(),
            widest,
            near: Near::new(),
            recent: VecDeque::new(),
            prompt: (contacts.terms.latency > 0).then(History::default),
            contacts: Readings::of_contacts(&contacts, contract),
            hits: Readings::of_hits(&hits, contract),
            solids: Solids::new(tiles, contract),
            content: Content::default(),
            last_line: 0,
            refusal: None,
        })
    }

    /// Judges a step. After an error nothing has changed, unless the step was past a limit.
    pub fn judge(&mut self, frame: &Frame<'_>) -> Result<()> {
        self.validate(frame)?;
        let (reported, latency) = (frame.reported, self.widest.terms.latency);
        for (history, latency) in
            std::iter::once((&mut self.history, latency)).chain(self.prompt.as_mut().zip(Some(0)))
        {
            history.apply(frame.step, latency, frame.ordered);
            frame
                .notes
                .rules
                .iter()
                .for_each(|&(id, damage, cooldown)| history.set_rule(id, damage, cooldown));
            ledger::react(&self.contacts.best().setup, history, &reported.events);
        }
        self.note(frame);
        if self.recent.len() as u64 > latency {
            self.recent.pop_front();
        }
        self.recent.push_back(reported.clone());

        let Some(near) = self.near.pairs(&self.widest, &self.history, |_, _: &_| 0.0) else {
            return self.refuse();
        };
        let last_line = std::mem::replace(&mut self.last_line, frame.line.unwrap_or(0));
        let seen = Seen { history: &self.history, frame, near: &near, recent: &self.recent, last_line };
        let last = VecDeque::from_iter(self.prompt.as_ref().map(|_| reported.clone()));
        let (late, seen) =
            (seen, self.prompt.as_ref().map_or(seen, |history| Seen { history, recent: &last, ..seen }));
        self.solids.judge(&seen);
        let near = self.solids.with_events(&near);
        self.contacts.judge(&Seen { near: &near, ..late });
        let exposed =
            if self.content.damage { hits::exposed(seen.history, &self.solids, &near) } else { Vec::new() };
        self.hits.judge(&Seen { near: &exposed, ..seen });
        self.note_meetings(&near);
        if self.contacts.iter().any(|reading| reading.judge.pairs(&reading.setup) > MOST_PAIRS) {
            return self.refuse();
        }
        Ok(())
    }

    fn validate(&self, frame: &Frame<'_>) -> Result<()> {
        if let Some(refusal) = &self.refusal {
            return Err(Error::input(refusal.clone()));
        }
        validate(frame.step, |id| self.history.alive(id).is_some(), frame.name)?;
        for &(_, damage, cooldown) in &frame.notes.rules {
            validate_timers(damage, cooldown)?;
        }
        let is_negative =
            |op: &&Op<Geometry>| matches!(op.place(), Some(Shape::Rect(it)) if it.has_negative_size());
        frame.step.ops.iter().find(is_negative).map_or(Ok(()), |op| {
            let (name, form) = ((frame.name)(op.id()), self.format.form);
            Err(Error::input(format!(
                "body {name} has a negative size in the form `{form}`; is that the recording's form?"
            )))
        })
    }

    fn refuse(&mut self) -> Result<()> {
        let refusal = format!(
            "more than the limit of {} pairs of bodies are in contact at once; if they should ignore each other, log their \"layer\" and \"mask\", or \"enabled\":false",
            thousands(MOST_PAIRS as u64)
        );
        Err(Error::input(self.refusal.insert(refusal).clone()))
    }

    fn note(&mut self, Frame { step, reported, notes, .. }: &Frame<'_>) {
        let content = &mut self.content;
        let added = step.ops.iter().filter_map(|op| match op {
            Op::Add(body) => Some((body.id, body.damage, body.cooldown)),
            _ => None,
        });
        for (_, damage, cooldown) in added.chain(notes.rules.iter().copied()) {
            content.bodies = true;
            content.both |= damage.is_some() && cooldown.is_some();
            content.damage |= damage.is_some();
            content.cooldowns |= damage == Some(Damage::Contact);
            content.periodic |= matches!(damage, Some(Damage::Periodic { .. }));
        }
        content.removals = content.removals || step.ops.iter().any(|op| matches!(op, Op::Remove(_)));
        content.contact_events |= !(reported.events.is_empty() && reported.stays.is_empty());
        content.hits |= !reported.hits.is_empty();
        content.damage |= content.hits;
        content.listing = content.listing.max(notes.listing);
        content.lists_hits |= notes.has_hits;
    }

    /// It matters only for as long as the game has told of no contact itself.
    fn note_meetings(&mut self, near: &[(Id, Id)]) {
        let Self { content, history, solids, widest, .. } = self;
        for &(a, b) in near {
            if content.contact_events || content.free_meetings {
                return;
            }
            let is_free = [a, b].map(|id| solids.role(id)).iter().all(|role| !(role.solid || role.pickup));
            let meet = |(a, b)| history.samples(widest, a, b).iter().any(|it| it.contact.yes);
            if (is_free || !content.meetings) && history.alive(a).zip(history.alive(b)).is_some_and(meet) {
                (content.meetings, content.free_meetings) = (true, is_free);
            }
        }
    }

    /// The length of a step that does not give its own, if the contract has one.
    pub fn declared_dt(&self) -> Option<f64> {
        (self.widest.terms.dt > 0.0 || self.widest.terms.has_limits()).then(|| self.widest.dt())
    }

    pub fn role(&self, id: Id) -> Role {
        self.solids.role(id)
    }

    pub fn has_bodies(&self) -> bool {
        self.content.bodies
    }

    /// Whether anything in it runs on a timer, so that the length of its steps matters.
    pub fn is_timed(&self) -> bool {
        self.content.periodic || self.content.cooldowns
    }

    fn judges_hits(&self) -> bool {
        self.content.damage && self.content.lists_hits
    }

    /// Lists of events with no contact event in them may be those of hits, or of a game that only keeps bodies out of
    /// solids. Otherwise the events are missing.
    fn judges_contacts(&self) -> bool {
        let is_due = match self.content.listing {
            Listing::Absent => false,
            Listing::Always => !self.solids.can_fail(),
            Listing::Chosen => !self.solids.can_fail() || self.content.free_meetings,
        };
        self.content.contact_events || (is_due && !self.judges_hits())
    }

    /// Whether anything is wrong so far.
    pub fn has_findings(&self) -> bool {
        (self.judges_contacts() && self.contacts.has_findings())
            || (self.judges_hits() && self.hits.has_findings())
            || self.solids.has_findings()
    }

    /// The verdict so far.
    pub fn report(&self, subject: &str) -> Report {
        let (contract, content, steps) = (&self.contract, &self.content, self.history.step_count);
        let subject = format!("{subject} ({}, {})", self.format.number, self.format.form);
        let mut report = Report { subject, ..Report::default() };
        let lacking =
            |is_lacking: bool, name: &str, reason: &str| is_lacking.then(|| Untested::new(name, reason));
        if self.judges_contacts() {
            let (mut suite, warning) = self.contacts.contacts_report(contract, steps);
            suite.untested.extend(lacking(
                !content.removals,
                "deletion-during-contact",
                "the recording removes no body",
            ));
            let advice = "every list of events is empty; if the game has no contact events, leave the key \"events\" out";
            let may_have_none = !content.contact_events && self.solids.can_fail() && !suite.passed();
            report.warnings.extend(warning.into_iter().chain(may_have_none.then(|| advice.into())));
            report.suites.push(suite);
        }
        report.untested.extend(lacking(
            !self.judges_contacts(),
            "contacts",
            "the recording has no enter or exit",
        ));
        let reason = "the checker has been given no hit; `Checker::hits` takes them, even if there are none";
        report.untested.extend(lacking(content.damage && !content.lists_hits, "hits", reason));
        if self.judges_hits() {
            let mut suite = self.hits.hits_report(contract, steps, content.periodic);
            let reason = "a body with both a rule and a cooldown need not be hit";
            suite.untested.extend(lacking(content.both, "hits-on-hazards", reason));
            report.suites.push(suite);
        }
        let is_idle = report.suites.is_empty() && !self.solids.can_fail();
        report
            .suites
            .extend(is_idle.then(|| SuiteReport { suite: "contacts".into(), ..SuiteReport::default() }));
        report.suites.extend(self.solids.is_in_use().then(|| self.solids.report(contract, steps)));
        report.suites[0].cut_short = match (steps, content.bodies) {
            (0, _) => Some("the recording has no step".into()),
            (_, false) => Some("the recording has no body".into()),
            _ if is_idle => Some(NOTHING_TO_JUDGE.into()),
            _ => self.refusal.clone(),
        };
        let has_met = content.contact_events || content.meetings || content.hits || self.solids.has_met();
        if !has_met && report.suites.iter().all(|suite| SuiteReport::passed(suite) && suite.known.is_empty())
        {
            report.warnings.push(
                "the recording has no contact: no two bodies meet, so there was little to judge".into(),
            );
        }
        report
    }
}
