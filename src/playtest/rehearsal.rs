//! The first games, which find out what the search can rely on: that the game repeats itself, `copy` and `place`.

use super::game::{Game, mark};
use super::pilot::random_holds;
use super::search::Search;
use super::survey::Survey;
use crate::error::Result;
use crate::game::keys::{Hold, Script};
use crate::generate::Random;
use crate::motion::level::Piece;
use crate::motion::{Figure, Level, Other};
use crate::shape::plane::{Point, add, magnitude, sub};
use crate::shape::{Bounds, Form, Shape};

const IDLE: u32 = 240;
const TRIAL: u32 = 160;
/// A level of more solids than this is read only twice before it is taken to be the same in every game.
const SMALL_LEVEL: usize = 2000;

/// What a game that was only watched has shown.
#[derive(Default)]
struct Watched {
    /// Of each frame: that of all bodies, and that of the players.
    marks: Vec<[u64; 2]>,
    first: Vec<Other>,
    /// The first frame's solid bodies that have not moved since.
    still: Vec<Other>,
    /// The player in the first frame, and where the first two of its numbers put it.
    player: Option<(Figure, Point)>,
    remaining: usize,
    level: Level,
    can: [bool; 2],
}

impl Watched {
    fn note(&mut self, game: &Game<'_>) {
        let Some(frame) = game.last_frame() else { return };
        if self.marks.is_empty() {
            (self.first, self.remaining) = (game.cast.all.clone(), game.referee.remaining);
            self.still = self.first.iter().filter(|it| it.role.solid && !it.role.player).cloned().collect();
            let own = game
                .hero()
                .and_then(|hero| Some((hero, frame.bodies.iter().find(|it| it.body.id == hero.id)?)));
            self.player = own.map(|(hero, actor)| match actor.body.rect {
                Shape::Rect(rect) if rect.form != Form::Center => {
                    (hero.figure.clone(), hero.figure.bounds.low)
                }
                _ => (hero.figure.clone(), hero.figure.centre()),
            });
        }
        let moved: Vec<_> = game
            .cast
            .all
            .iter()
            .filter(|it| it.role.solid && it.before.is_some_and(|was| was != it.figure.bounds))
            .collect();
        self.still.retain(|own| moved.iter().all(|it| it.id != own.id));
        self.marks.push([false, true].map(|is_of_players| mark(frame, is_of_players)));
    }
}

impl Search<'_> {
    /// Plays and judges a whole game. `keep` is a frame after which it is copied to the first slot.
    fn watch(&mut self, script: &Script, keep: Option<u64>) -> Result<Watched> {
        let (mut watched, left, evidence) = (Watched::default(), self.frames_left(), &self.evidence);
        let wants = |it: &_| evidence.wants(it);
        let mut game = Game::new(self.subject, &self.rules, &wants, left);
        game.start(script.place, self.level.as_ref(), true)?;
        watched.level = game.level.clone();
        game.hold(&script.between(0, keep.unwrap_or(0)), &mut |game| watched.note(game))?;
        if let Some(failure) =
            keep.filter(|_| game.haul.end.is_none()).map(|_| game.keep(0)).transpose()?.flatten()
        {
            return Err(crate::Error::input(format!(
                "copy() failed: {}",
                [vec![failure.message], failure.details].concat().join("\n  ")
            )));
        }
        game.hold(&script.between(keep.unwrap_or(0), u64::MAX), &mut |game| watched.note(game))?;
        watched.can = [0, 1].map(|it| game.can[it] && !self.run.options.withheld[it]);
        let haul = game.finish();
        self.take_haul(haul)?;
        Ok(watched)
    }

    pub(super) fn rehearse(&mut self) -> Result<()> {
        let idle = self.watch(&Script::new(None, [Hold::new(0, IDLE)]), None)?;
        self.rules.home = idle.player.as_ref().map(|it| it.0.clone());
        let sizes =
            self.rules.home.iter().chain(idle.first.iter().map(|it| &it.figure)).map(Figure::longer_side);
        (self.archive.cell, self.archive.at_start) =
            (sizes.into_iter().find(|size| *size > 0.0).unwrap_or(1.0), idle.remaining);

        let trial = Script::new(
            None,
            random_holds(&mut Random::new(self.seed, u64::MAX), self.rules.names().len(), TRIAL),
        );
        let first = self.watch(&trial, None)?;
        let mut is_same_level = first.level == idle.level;
        for _ in 0..if idle.level.pieces().len() <= SMALL_LEVEL { 6 } else { 0 } {
            is_same_level &= self.watch(&Script::default(), None)?.level == idle.level;
        }
        self.level = is_same_level.then(|| idle.level.clone());
        let half = Some(first.marks.len() as u64 / 2).filter(|half| *half > 0 && idle.can[1]);
        let second = self.watch(&trial, half)?;
        if !is_same_level || (first.marks != second.marks && self.frames_left() > 0) {
            self.distrust();
        }
        let is_of_players = self.evidence.needs_whole;
        self.idle =
            Some((idle.marks.iter().map(|it| it[usize::from(is_of_players)]).collect(), is_of_players));
        if let Some(half) =
            half.filter(|_| !self.evidence.needs_whole && self.frames_left() > 2 * u64::from(TRIAL))
        {
            self.can_copy = self.copies_truly(&trial, half, &first)?;
            let advice = "copy() was not used: a copy did not go on as the game itself did, so something in it is shared or left out";
            self.notes.extend((!self.can_copy).then(|| advice.into()));
        }
        self.learn_controls()?;
        self.survey(&idle, is_same_level)
    }

    /// The game that was copied has gone on since, and the first copy goes on before the second is made.
    fn copies_truly(&mut self, trial: &Script, half: u64, whole: &Watched) -> Result<bool> {
        let mut is_true = true;
        for _ in 0..2 {
            let (mut copy, referee) = (Watched::default(), Default::default());
            let mut game = Game::new(self.subject, &self.rules, &|_| false, u64::MAX);
            game.resume(&whole.level, (&trial.cut(half), &referee, 0), Some((0, half)), None)?;
            game.hold(&trial.between(half, whole.marks.len() as u64), &mut |game| copy.note(game))?;
            self.frames += game.haul.frames;
            is_true &= copy.marks == whole.marks[half as usize..];
        }
        Ok(is_true)
    }

    fn survey(&mut self, idle: &Watched, is_same_level: bool) -> Result<()> {
        let mut bodies = Level::default();
        bodies
            .set_solids(idle.still.iter().map(|it| Piece::new(it.figure.clone(), it.role.one_way)).collect());
        let Some((player, anchor)) = idle.player.as_ref().filter(|_| is_same_level) else { return Ok(()) };
        let extent = idle
            .level
            .extent()
            .into_iter()
            .chain(bodies.extent())
            .fold(player.bounds, |all, it| all.union(&it));
        let sky = self.archive.gravity.map_or(0.0, |down| -down * player.longer_side());
        let half = player.bounds.size().map(|side| 0.375 * side);
        let within =
            |it: Bounds| Bounds { low: add(it.low, half), high: sub(it.high, half) }.union(&player.bounds);
        let mut area = idle.level.bounds.map(within).unwrap_or(extent.union(&extent.moved([0.0, sky])));
        // A paddle is held to its line by no solid.
        if let Some(range) = self.lore.range() {
            for axis in crate::exact::AXES
                .into_iter()
                .filter(|&axis| range.size()[axis] <= player.bounds.size()[axis] * 1.001)
            {
                let line =
                    Bounds { low: player.centre(), high: player.centre() }.grown(player.shorter_side() / 8.0);
                (area.low[axis], area.high[axis]) = (line.low[axis], line.high[axis]);
            }
        }
        self.archive.survey = Survey::new([idle.level.clone(), bodies], player, area);
        self.archive.records =
            vec![Default::default(); self.archive.survey.as_ref().map_or(0, |it| it.spots.len())];
        self.scenery = idle.level.clone();
        let moving = idle
            .first
            .iter()
            .filter(|it| it.role.solid && !it.role.player && idle.still.iter().all(|own| own.id != it.id));
        self.no_place = moving.map(|it| it.figure.bounds.grown(player.shorter_side())).collect();
        if idle.can[0] && self.frames_left() > 0 {
            self.find_anchor(player, sub(*anchor, player.centre()))
        } else {
            Ok(())
        }
    }

    /// Drivers mean different points of the player by `x` and `y`, so one game is started in the open to see which.
    fn find_anchor(&mut self, player: &Figure, guess: Point) -> Result<()> {
        let Some(survey) = &self.archive.survey else { return Ok(()) };
        let away = survey
            .spots
            .iter()
            .map(|it| it.centre)
            .find(|it| magnitude(sub(*it, player.centre())) > 3.0 * player.longer_side());
        let Some(wanted) =
            survey.roomy.into_iter().chain(away).find_map(|it| survey.player_at(it)).map(|it| it.centre())
        else {
            return Ok(());
        };
        let mut game = Game::new(self.subject, &self.rules, &|_| false, 1);
        game.start(Some(add(wanted, guess)), self.level.as_ref(), false)?;
        game.hold(&[Hold::new(0, 1)], &mut |_| {})?;
        self.frames += game.haul.frames;
        let off = game.hero().map_or([f64::NAN; 2], |hero| sub(hero.figure.centre(), wanted));
        let halves = [0, 1].map(|axis| (2.0 * off[axis] / player.bounds.size()[axis]).round());
        let shift = [0, 1].map(|axis| halves[axis] * player.bounds.size()[axis] / 2.0);
        let has_stayed = game.hero().is_some_and(|hero| hero.figure.bounds == player.bounds);
        let is_there = !has_stayed
            && magnitude(halves) <= 2.0
            && magnitude(sub(off, shift)) <= player.shorter_side() / 4.0;
        self.anchor = (game.can[0] && is_there).then(|| sub(guess, shift));
        let advice = "place() was not used: a frame later, the player was not at the place that it was given";
        self.notes.extend((game.can[0] && !is_there).then(|| advice.into()));
        Ok(())
    }
}
