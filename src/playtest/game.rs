//! One game as it is played: turns go to the driver, and each frame that comes back is judged.

use std::collections::VecDeque;

use super::Rules;
use super::evidence::Witness;
use super::film::{self, LENGTH};
use super::referee::{Cast, Events, Hero, Referee};
use crate::error::{Error, Result};
use crate::game::frame::Frame;
use crate::game::keys::{Hold, LONGEST_GAME, Script};
use crate::game::turn::{Answer, Start, Turn};
use crate::model::failure::Failure;
use crate::motion::{Doubt, Keys, Level, Lore, Remarks, Scene, Sighting, code};
use crate::report::Finding;
use crate::runner::subject::Subject;
use crate::shape::plane::Point;

/// A turn has at most this many frames, and they have at most about this many bodies.
const LONGEST_TURN: u64 = 500;
const MOST_BODIES: u64 = 20_000;
/// With no bounds, a player this many of its sizes beyond the solids has left the level.
const BEYOND: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Over,
    Left,
    /// It has crashed or hung, or its player is through a wall, so that all that follows is due to that.
    Failed,
    /// The same keys have led somewhere else than they did before.
    Strayed,
    /// It has had all the frames that it may.
    Spent,
}

/// What a game leaves behind.
#[derive(Default)]
pub(super) struct Haul {
    pub frames: u64,
    pub long_frames: u64,
    /// Those whose events were judged, of a game that has any.
    pub event_frames: u64,
    pub has_events: bool,
    pub lore: Lore,
    pub witnesses: Vec<Witness>,
    /// What it took to go on after a failure.
    pub cost: u32,
    pub end: Option<End>,
}

/// Says whether a sighting is worth its write-up.
pub(super) type Wants<'a> = &'a (dyn Fn(&Witness) -> bool + Sync);

pub(super) struct Game<'a> {
    subject: &'a mut dyn Subject,
    pub rules: &'a Rules<'a>,
    wants: Wants<'a>,
    /// The most frames that it may take.
    pub allowance: u64,
    pub level: Level,
    pub script: Script,
    pub referee: Referee,
    pub cast: Cast,
    pub haul: Haul,
    /// Whether the driver has `place` and `copy`.
    pub can: [bool; 2],
    /// Whether its level was read, and all its frames seen.
    is_whole: bool,
    events: Option<Events>,
    remarks: Remarks,
    recent: VecDeque<(Keys, Frame)>,
}

/// Stands for where the bodies of a frame are, or where its players are if it has any.
pub(super) fn mark(frame: &Frame, is_of_players: bool) -> u64 {
    let is_of_players = is_of_players && frame.bodies.iter().any(|it| it.flags.player == Some(true));
    let bodies = frame.bodies.iter().filter(|it| !is_of_players || it.flags.player == Some(true));
    let of_body = |it: &crate::game::frame::Actor| {
        super::archive::hash(it.body.rect.numbers().map(|number| number.approx().to_bits()))
    };
    bodies.map(of_body).fold(0, u64::wrapping_add)
}

impl<'a> Game<'a> {
    /// It has yet to [`start`](Self::start) or [`resume`](Self::resume).
    pub fn new(subject: &'a mut dyn Subject, rules: &'a Rules<'a>, wants: Wants<'a>, allowance: u64) -> Self {
        let (level, script, referee, cast, haul, can, is_whole, events, remarks, recent) = Default::default();
        Self {
            subject,
            rules,
            wants,
            allowance,
            level,
            script,
            referee,
            cast,
            haul,
            can,
            is_whole,
            events,
            remarks,
            recent,
        }
    }

    pub fn hero(&self) -> Option<&Hero> {
        self.referee.hero.as_ref()
    }

    pub fn last_frame(&self) -> Option<&Frame> {
        self.recent.back().map(|it| &it.1)
    }

    fn ask(&mut self, start: Start, holds: &[Hold], is_quiet: bool, keep: Option<usize>) -> Result<Answer> {
        self.subject.play(&Turn {
            start,
            names: self.rules.names(),
            dt: self.rules.dt(),
            holds,
            is_quiet,
            keep,
        })
    }

    /// Begins a new game. Its level is read unless it is `known`.
    pub fn start(&mut self, place: Option<Point>, known: Option<&Level>, judges_events: bool) -> Result<()> {
        let answer = self.ask(
            Start::New { seed: self.rules.seed, place, wants_level: known.is_none() },
            &[],
            false,
            None,
        )?;
        (self.script, self.can, self.is_whole) =
            (Script::new(place, []), [answer.can_place, answer.can_copy], known.is_none());
        self.events =
            judges_events.then(|| Events::new(self.rules.setup.format, self.rules.contract)).transpose()?;
        if let Some(failure) = answer.failure {
            let what = if place.is_some() { "a new game, with place()," } else { "a new game" };
            let lines = [vec![failure.message], failure.details].concat();
            return Err(Error::input(format!("{what} could not be started: {}", lines.join("\n  "))));
        }
        self.level = answer
            .level
            .or(known.cloned())
            .ok_or_else(|| Error::input("the answer to a turn with \"level\":true has no \"level\""))?;
        Ok(())
    }

    /// Goes on from where `script` has led before, without judging the way there. The game in the slot `from` has
    /// had so many of its frames. `arrival` is the mark of the last.
    pub fn resume(
        &mut self,
        level: &Level,
        (script, referee, arrival): (&Script, &Referee, u64),
        from: Option<(usize, u64)>,
        keep: Option<usize>,
    ) -> Result<()> {
        (self.level, self.referee) = (level.clone(), referee.clone());
        let new = Start::New { seed: self.rules.seed, place: script.place, wants_level: false };
        let (mut start, mut done) = from.map_or((new, 0), |(slot, frames)| (Start::Slot(slot), frames));
        loop {
            let until = (done + 2 * LONGEST_TURN).min(script.frames());
            let answer = self.ask(
                start,
                &script.between(done, until),
                true,
                keep.filter(|_| until == script.frames()),
            )?;
            if let Some(failure) = answer.failure {
                self.script = script.cut(until);
                self.fail(*failure);
                return Ok(());
            }
            let is_astray =
                |last: &Frame| last.is_over || (until == script.frames() && mark(last, true) != arrival);
            answer.frames.iter().for_each(|frame| self.take_solids(frame));
            self.haul.end = answer.frames.last().is_some_and(is_astray).then_some(End::Strayed);
            (start, done) = (Start::Running, until);
            if done == script.frames() || self.haul.end.is_some() {
                self.script = script.clone();
                return Ok(());
            }
        }
    }

    /// Puts a copy of the game as it is now in a slot.
    pub fn keep(&mut self, slot: usize) -> Result<Option<Box<Failure>>> {
        Ok(self.ask(Start::Running, &[], true, Some(slot))?.failure)
    }

    /// Plays these holds, as far as the game goes on. `watch` sees it after each frame.
    pub fn hold(&mut self, holds: &[Hold], watch: &mut dyn FnMut(&Self)) -> Result<()> {
        let (all, mut done) = (Script::new(None, holds.iter().copied()), 0);
        while done < all.frames() && self.haul.end.is_none() {
            let left =
                self.allowance.saturating_sub(self.haul.frames).min(LONGEST_GAME - self.script.frames());
            let bodies =
                if self.script.frames() == 0 { MOST_BODIES } else { self.referee.bodies() as u64 + 1 };
            let until = all.frames().min(done + (MOST_BODIES / bodies).clamp(1, LONGEST_TURN).min(left));
            if until == done {
                self.haul.end = Some(End::Spent);
            } else {
                self.turn(&all.between(done, until), watch)?;
            }
            done = until;
        }
        Ok(())
    }

    fn turn(&mut self, holds: &[Hold], watch: &mut dyn FnMut(&Self)) -> Result<()> {
        let Answer { frames, failure, .. } = self.ask(Start::Running, holds, false, None)?;
        let mut each = holds
            .iter()
            .flat_map(|hold| std::iter::repeat_n(Hold { frames: 1, ..*hold }, hold.frames as usize));
        self.haul.frames += frames.len() as u64;
        for (frame, hold) in frames.into_iter().zip(&mut each) {
            self.judge(frame, hold)?;
            if self.haul.end.is_some() {
                return Ok(());
            }
            watch(self);
        }
        match failure {
            // An adapter that has died or hung does not say in which frame.
            Some(failure) => {
                each.take(if failure.cost > 0 { usize::MAX } else { 1 })
                    .for_each(|hold| self.script.push(hold));
                self.haul.frames += 1;
                self.fail(*failure);
            }
            None if each.next().is_some() => {
                return Err(Error::input(
                    "a turn was answered with too few frames: give one for each, unless the last is \"over\"",
                ));
            }
            None => {}
        }
        Ok(())
    }

    fn take_solids(&mut self, frame: &Frame) {
        frame.solids.as_ref().inspect(|solids| self.level.set_solids(solids.to_vec()));
    }

    fn judge(&mut self, frame: Frame, hold: Hold) -> Result<()> {
        self.script.push(hold);
        if frame.is_over {
            // Its bodies may be in the next level already.
            self.haul.end = Some(End::Over);
            return Ok(());
        }
        self.take_solids(&frame);
        let (rules, dt) = (self.rules, hold.lag.unwrap_or(self.rules.dt()));
        let scene = Scene {
            setup: &rules.setup,
            level: &self.level,
            area: None,
            frame: self.script.frames(),
            dt,
            keys: Some(hold.keys),
        };
        self.referee.step(scene, &frame, rules.home.as_ref(), &mut self.cast, &mut self.remarks)?;
        let lore = &mut self.remarks.lore;
        lore.has_hazards |= frame.bodies.iter().any(|it| it.body.damage.is_some());
        if let Some(reported) = &frame.reported {
            lore.has_contact_events |= !(reported.events.is_empty() && reported.stays.is_empty());
            lore.has_hazards |= !reported.hits.is_empty();
        }
        self.haul.has_events |= frame.reported.is_some() || lore.has_hazards;
        if let Some(events) = &mut self.events {
            events.step(&frame, dt)?;
            self.haul.event_frames += u64::from(self.haul.has_events);
        }
        self.haul.long_frames += u64::from(hold.lag.is_some());
        if self.recent.len() == LENGTH {
            self.recent.pop_front();
        }
        self.recent.push_back((hold.keys, frame));

        for sighting in std::mem::take(&mut self.remarks.sightings) {
            self.note(&sighting);
        }
        let has_left = |(hero, area): (&Hero, crate::shape::Bounds)| {
            let near = rules.home.as_ref().map_or(area, |home| area.union(&home.bounds));
            rules.home.is_some() && !near.grown(BEYOND * hero.figure.longer_side()).meets(&hero.figure.bounds)
        };
        if self.level.bounds.is_none() && self.hero().zip(self.referee.area).is_some_and(has_left) {
            self.haul.end.get_or_insert(End::Left);
        }
        Ok(())
    }

    fn note(&mut self, it: &Sighting) {
        if it.code == code::THROUGH && self.hero().is_some_and(|hero| hero.id == it.id) {
            self.haul.end = Some(End::Failed);
        }
        let at = crate::picture::centre(&it.now.bounds());
        self.witness(it.code.name, it.doubt, at, u64::MAX, |game| {
            let name =
                |id| game.recent.iter().rev().find_map(|(_, frame)| frame.name_of(id)).unwrap_or_default();
            let others: Vec<_> = game.cast.all.iter().filter(|other| other.id != it.id).cloned().collect();
            let film =
                film::of(&game.recent, game.script.frames(), &game.level, game.rules.names(), Some(it));
            Finding { film, ..it.finding(&game.level, &others, &name) }
        });
    }

    fn fail(&mut self, Failure { code, message, details, cost }: Failure) {
        (self.haul.end, self.haul.cost) = (Some(End::Failed), cost);
        let at = self.hero().map_or([0.0; 2], |hero| hero.figure.centre());
        self.witness(code.name, Doubt::None, at, u64::MAX, |game| Finding {
            code: code.name.into(),
            why: code.why.into(),
            cause: code.cause.into(),
            got: serde_json::json!({ "error": message }).to_string(),
            want: "\"a frame\"".into(),
            details: [vec![message], details].concat(),
            step: Some(game.script.frames()),
            film: film::of(
                &game.recent,
                game.script.frames().saturating_sub(1),
                &game.level,
                game.rules.names(),
                None,
            ),
            ..Finding::default()
        });
    }

    /// Only the first of each code and group of doubts counts. Its keys end at the frame `until`.
    fn witness(
        &mut self,
        code: &str,
        doubt: Doubt,
        at: Point,
        until: u64,
        write_up: impl FnOnce(&Self) -> Finding,
    ) {
        if self.haul.witnesses.iter().all(|it| it.code != code || it.doubt.group() != doubt.group()) {
            let (script, is_whole) = (self.script.cut(until), self.is_whole);
            let mut witness = Witness { code: code.into(), doubt, script, at, is_whole, finding: None };
            witness.finding = (self.wants)(&witness).then(|| Box::new(write_up(self)));
            self.haul.witnesses.push(witness);
        }
    }

    pub fn finish(mut self) -> Haul {
        for finding in self.events.take().map(|it| it.findings()).unwrap_or_default() {
            let doubt = if finding.suite == "contacts" { Doubt::Events } else { Doubt::None };
            let at = self.hero().map_or([0.0; 2], |hero| hero.figure.centre());
            self.witness(&finding.code.clone(), doubt, at, finding.step.unwrap_or(u64::MAX), |_| finding);
        }
        Haul { lore: self.remarks.lore, ..self.haul }
    }
}
