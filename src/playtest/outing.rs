//! A game that explores: it notes what is new to the archive in each frame.

use super::archive::{Archive, Entry};
use super::controls::Effects;
use super::game::{End, Game, Haul, mark};
use crate::error::Result;
use crate::game::keys::{Hold, Script};
use crate::generate::Random;
use crate::motion::{Keys, Track};
use crate::shape::plane::{Point, magnitude, sub};

/// The last frames before a death are no place to go back to.
const DOOMED: u64 = 8;
/// In a game with lag spikes, one frame in this many is long.
const LAG_EVERY: u64 = 12;

/// What a game has found out, for the archive.
#[derive(Default)]
pub(super) struct Log {
    /// Each with what is left in it, if that is what it is kept for.
    pub entries: Vec<(Entry, Option<usize>)>,
    pub cells: Vec<[i64; 2]>,
    pub touched: Vec<u32>,
    pub aimed: Vec<u32>,
    /// `None` unless the keys are random.
    pub effects: Option<Effects>,
    pub leap: Point,
    /// The keys to a rest on a one-way solid.
    pub perch: Option<Script>,
    /// Whether a frame differed from that of a game with no keys.
    pub has_moved: bool,
    pub is_placed: bool,
    has_died: bool,
    last_keys: [u64; 2],
    last_ground: Option<Point>,
}

/// The marks of a game in which no key is pressed, and whether they are of the players alone.
pub(super) type Idle<'a> = Option<(&'a [u64], bool)>;

pub(super) struct Outing<'a> {
    pub game: Game<'a>,
    pub archive: &'a Archive,
    pub random: Random<'static>,
    pub log: Log,
    pub idle: Idle<'a>,
    pub has_lag: bool,
    /// No entry has more frames than this.
    pub deepest: u64,
}

impl Log {
    fn note(&mut self, game: &Game<'_>, archive: &Archive, idle: Idle<'_>, deepest: u64) {
        let (frames, keys) = (game.script.frames(), game.script.holds().last().map_or(0, |it| it.keys));
        if let Some(((marks, is_of_players), frame)) =
            idle.zip(game.last_frame()).filter(|_| !self.has_moved && !self.is_placed)
        {
            let at_rest = marks.last().filter(|last| marks.iter().rev().take(30).all(|it| it == *last));
            let is_usual = || game.script.holds().iter().all(|it| it.lag.is_none());
            self.has_moved = marks
                .get(frames as usize - 1)
                .or(at_rest)
                .is_some_and(|it| *it != mark(frame, is_of_players))
                && is_usual();
        }
        let Some(hero) = game.hero().filter(|_| !self.has_died) else { return };
        let (centre, is_grounded, side) =
            (hero.figure.centre(), archive.is_grounded(hero), hero.figure.shorter_side());
        let is_home = |home: &crate::motion::Figure| {
            magnitude(sub(home.centre(), centre)) <= 2.0 * hero.figure.longer_side()
        };
        self.has_died = hero.has_respawned && game.rules.home.as_ref().is_some_and(is_home);
        if let Some(effects) = &mut self.effects {
            effects.note(
                game.rules.names().len(),
                keys,
                hero.felt.by.map(|it| it.clamp(-side, side)),
                hero.figure.bounds.size(),
            );
        }
        if let Some((down, ground)) =
            archive.gravity.zip(self.last_ground.filter(|_| magnitude(hero.felt.by) > 0.0))
        {
            let rise = down * (ground[1] - centre[1]);
            self.leap = [
                self.leap[0].max(if rise >= 0.0 { (centre[0] - ground[0]).abs() } else { 0.0 }),
                self.leap[1].max(rise),
            ];
        }
        self.last_ground =
            if is_grounded { Some(centre) } else { self.last_ground.filter(|_| !hero.has_respawned) };
        if hero.felt.is_perched && self.perch.is_none() && keys == 0 {
            self.perch = Some(game.script.clone());
        }
        let cell = archive.cell_of(centre);
        self.cells.extend((self.cells.last() != Some(&cell)).then_some(cell));
        if let Some(survey) = archive.survey.as_ref().filter(|_| hero.felt.sides != 0) {
            for spot in (0..4)
                .filter(|way| hero.felt.sides >> way & 1 == 1)
                .flat_map(|way| survey.spots_at(centre, way))
            {
                let record = archive.records[spot as usize];
                let is_news = !(record.is_reached || (self.is_placed && record.is_touched));
                self.touched.extend((is_news && !self.touched.contains(&spot)).then_some(spot));
            }
        }
        let is_within =
            game.referee.area.is_none_or(|area| area.grown(8.0 * side).meets(&hero.figure.bounds));
        if frames <= deepest && is_within && !self.has_died {
            self.note_entries(game, archive, archive.keys(hero, self.is_placed), is_grounded);
        }
    }

    fn note_entries(
        &mut self,
        game: &Game<'_>,
        archive: &Archive,
        [state, place]: [u64; 2],
        is_grounded: bool,
    ) {
        let remaining = game.referee.remaining;
        let has_gained = remaining < archive.at_start && is_grounded;
        let all = [
            (state, None, state),
            (place, Some(remaining), if has_gained { place ^ remaining as u64 } else { 0 }),
        ];
        for ((key, remaining, now), last) in all.into_iter().zip(&mut self.last_keys) {
            let is_new = std::mem::replace(last, now) != now
                && now != 0
                && archive.wants(key, game.script.frames(), remaining);
            if is_new && !self.entries.iter().any(|(it, own)| it.key == key && *own == remaining) {
                let (script, referee, mark) = (
                    game.script.clone(),
                    game.referee.clone(),
                    game.last_frame().map_or(0, |it| mark(it, true)),
                );
                self.entries.push((Entry { key, script, referee, mark, is_grounded, chosen: 0 }, remaining));
            }
        }
    }
}

impl Outing<'_> {
    pub fn goes_on(&self) -> bool {
        self.game.haul.end.is_none() && !self.log.has_died
    }

    pub fn press(&mut self, keys: Keys, frames: u32) -> Result<()> {
        self.press_all(&[Hold::new(keys, frames)])
    }

    pub fn press_all(&mut self, holds: &[Hold]) -> Result<()> {
        let (dt, longest, mut lagged) =
            (self.game.rules.dt(), self.game.rules.setup.terms.max_dt, Script::default());
        for hold in
            holds.iter().filter(|_| self.has_lag).flat_map(|it| std::iter::repeat_n(it, it.frames as usize))
        {
            let share = self.random.one_in(LAG_EVERY).then(|| self.random.pick(&[1.0, 1.0, 0.5, 0.25]));
            lagged.push(Hold {
                frames: 1,
                lag: share.map(|share| longest * share).filter(|lag| *lag > dt),
                ..*hold
            });
        }
        let Self { game, archive, log, idle, deepest, has_lag, .. } = self;
        game.hold(if *has_lag { lagged.holds() } else { holds }, &mut |game| {
            log.note(game, archive, *idle, *deepest)
        })
    }

    /// Plays on for as long as a rule needs to be sure, with up to `more` frames.
    pub fn finish(mut self, more: u64) -> Result<(Haul, Log)> {
        let is_pending = |game: &Game<'_>, test: fn(&Track) -> bool| {
            game.haul.end.is_none() && game.referee.tracks().any(test)
        };
        self.game.haul.end.take_if(|end| *end == End::Spent);
        (self.game.allowance, self.has_lag) = (self.game.allowance + more, false);
        if is_pending(&self.game, Track::is_pending) {
            self.press(self.game.script.holds().last().map_or(0, |it| it.keys), 4)?;
        }
        for _ in 0..4 {
            if is_pending(&self.game, Track::is_leaving) {
                self.press(0, 30)?;
            }
        }
        let is_lost = self.game.referee.tracks().any(Track::is_leaving)
            || matches!(self.game.haul.end, Some(End::Over | End::Left | End::Failed));
        if is_lost || self.log.has_died {
            let last = self.game.script.frames();
            let landed = self
                .log
                .entries
                .iter()
                .rposition(|(it, _)| it.is_grounded && it.script.frames() + DOOMED < last);
            self.log.entries.truncate(landed.map_or(0, |at| at + 1));
        }
        Ok((self.game.finish(), self.log))
    }
}
