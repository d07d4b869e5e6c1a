//! One game of a round: where it starts, and how it is played by any instance of the driver.

use super::Rules;
use super::archive::Archive;
use super::controls::Effects;
use super::evidence::Evidence;
use super::game::{Game, Haul};
use super::outing::{Log, Outing};
use super::pilot::Style;
use crate::error::Result;
use crate::generate::Random;
use crate::motion::{Level, WAYS};
use crate::runner::subject::Subject;
use crate::shape::plane::{Point, scaled};

/// One game that is to be played.
pub(super) struct Plan {
    pub number: u64,
    pub entry: Option<usize>,
    /// The spot that it is placed at, and what the driver is given for that.
    pub place: Option<(usize, Point)>,
    /// A slot and what is in it, as the number of the game that put it there and its frames.
    pub from: Option<(usize, u64, u64)>,
    pub keep: Option<usize>,
    /// Whether it is judged from its first frame on, and whether its events then are.
    pub is_whole: bool,
    pub judges_events: bool,
    pub style: Style,
    /// The frames to its entry, those that it then plays, and those that a rule may ask for.
    pub frames: [u64; 3],
}

/// What the games of a round have in common.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub rules: &'a Rules<'a>,
    pub archive: &'a Archive,
    pub evidence: &'a Evidence,
    pub level: Option<&'a Level>,
    pub idle: super::outing::Idle<'a>,
    pub seed: u64,
    pub deepest: u64,
}

impl Shared<'_> {
    pub fn play(&self, plan: &Plan, subject: &mut dyn Subject, kept: &mut [u64]) -> Result<(Haul, Log)> {
        let Self { rules, archive, evidence, level, idle, seed, deepest } = *self;
        let (wants, [replayed, stay, more]) = (|it: &_| evidence.wants(it), plan.frames);
        let mut game = Game::new(subject, rules, &wants, replayed + stay);
        let entry = plan.entry.map(|at| &archive.entries[at]);
        match entry.zip(level).filter(|_| !plan.is_whole) {
            Some((entry, level)) => {
                // An instance that lacks the copy replays it all. Those frames do not count, since with one job there are none.
                let from = plan
                    .from
                    .filter(|(slot, game, _)| kept[*slot] == *game)
                    .map(|(slot, _, frames)| (slot, frames));
                game.resume(level, (&entry.script, &entry.referee, entry.mark), from, plan.keep)?;
                game.haul.frames = replayed;
                plan.keep.inspect(|&slot| kept[slot] = if game.haul.end.is_none() { plan.number } else { 0 });
            }
            None => {
                game.start(
                    entry.map_or(plan.place.map(|it| it.1), |it| it.script.place),
                    level,
                    plan.judges_events,
                )?;
                game.hold(entry.map_or(&[][..], |it| it.script.holds()), &mut |_| {})?;
            }
        }
        let mut random = Random::new(seed, plan.number);
        let has_lag =
            rules.setup.terms.max_dt > 0.0 && random.one_in(if plan.style == Style::Test { 2 } else { 5 });
        let mut log = Log::default();
        (log.is_placed, log.effects) =
            (game.script.place.is_some(), (plan.style == Style::Mash).then(Effects::default));
        let mut outing = Outing { game, archive, random, log, idle, has_lag, deepest };
        if let Some((spot, survey)) = plan.place.map(|it| it.0).zip(archive.survey.as_ref()) {
            let into = outing.towards(scaled(WAYS[survey.spots[spot].way], -1.0), 0.5);
            outing.press(into, 2)?;
            let holds = outing.crawl(into);
            outing.press_all(&holds)?;
        } else if outing.game.cast.all.is_empty() {
            // The pilot needs a frame to see the other bodies in.
            outing.press(outing.game.script.holds().last().map_or(0, |it| it.keys), 1)?;
        }
        outing.play(plan.style)?;
        let outcome = outing.finish(more)?;
        if outcome.0.cost > 0 {
            kept.fill(0);
        }
        Ok(outcome)
    }
}
