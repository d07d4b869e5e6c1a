//! Spends the frames: plans a round of games from the archive, has them played, and takes in what they found.
//!
//! The games of a round do not see each other, and are taken in in their order. So the number of jobs changes nothing.

use std::time::Instant;

use super::archive::Archive;
use super::controls::Effects;
use super::evidence::{Evidence, Witness};
use super::game::{End, Haul};
use super::outing::Log;
use super::pilot::Style;
use super::plan::{Plan, Shared};
use super::retrial::Retrial;
use super::{DEFAULT_FRAMES, Rules};
use crate::contract::PLAY;
use crate::error::{Error, ErrorKind, Result};
use crate::game::keys::{Case, LONGEST_GAME, Script};
use crate::game::turn::SLOTS;
use crate::generate::Random;
use crate::motion::{Level, Lore};
use crate::runner::Run;
use crate::runner::subject::Subject;
use crate::shape::Bounds;
use crate::shape::plane::{Point, add, length, sub};

const ROUND: usize = 4;
/// What crashes and hangs may cost before the search ends.
const MOST_COST: u32 = 16;
/// A game is copied only if that saves replaying this many frames.
const WORTH_A_COPY: u64 = 24;
/// The frames that a game may get on top of its own, for a rule that needs them.
const FOLLOW_UP: u64 = 124;

pub(super) struct Search<'a> {
    pub run: &'a Run<'a>,
    pub rules: Rules<'a>,
    pub subject: &'a mut dyn Subject,
    helpers: Vec<&'a mut (dyn Subject + Send)>,
    /// For each instance of the driver and each of its slots, the number of the game that is in it.
    kept: Vec<Vec<u64>>,
    slots: Vec<(u64, Script)>,
    next_slot: usize,
    pub started: Instant,
    pub seed: u64,
    pub budget: u64,
    pub frames: u64,
    pub games: u64,
    pub archive: Archive,
    pub evidence: Evidence,
    pub lore: Lore,
    effects: Effects,
    /// `None` while it has to be read in each game.
    pub level: Option<Level>,
    /// The first game's level.
    pub scenery: Level,
    pub can_copy: bool,
    /// From the player's centre to what `place` is given.
    pub anchor: Option<Point>,
    /// Where moving solids start.
    pub no_place: Vec<Bounds>,
    /// The spots that have yet to be touched, once `place` is used.
    unvisited: Option<Vec<usize>>,
    placed_frames: u64,
    /// Dropped once a key has been seen to move something.
    pub idle: Option<(Vec<u64>, bool)>,
    pub perch: Option<Script>,
    /// The sums of all games.
    pub total: Haul,
    pub left_level: u64,
    pub notes: Vec<String>,
    /// The saved games that still fail, and the accepted codes whose game was played.
    pub recurring: Vec<(Witness, Case)>,
    pub retried: Vec<String>,
}

impl<'a> Search<'a> {
    pub fn new<'h: 'a>(
        run: &'a Run<'a>,
        rules: Rules<'a>,
        subject: &'a mut dyn Subject,
        helpers: Vec<&'h mut (dyn Subject + Send)>,
        started: Instant,
    ) -> Self {
        let (options, (shard, shards)) = (run.options, run.options.shard.unwrap_or((1, 1)));
        let (slots, next_slot, frames, games, archive, evidence, lore, effects, level, scenery) =
            Default::default();
        let (
            can_copy,
            anchor,
            no_place,
            unvisited,
            idle,
            perch,
            total,
            left_level,
            notes,
            recurring,
            retried,
        ) = Default::default();
        let budget = options
            .frames
            .unwrap_or(if options.time.is_some() { u64::MAX / 2 } else { DEFAULT_FRAMES })
            .div_ceil(shards);
        let (seed, kept) = (options.seed ^ (shard - 1) << 32, vec![vec![0; SLOTS]; helpers.len() + 1]);
        let helpers = helpers.into_iter().map(|it| it as &'a mut (dyn Subject + Send + 'a)).collect();
        Self {
            run,
            rules,
            subject,
            helpers,
            kept,
            slots,
            next_slot,
            started,
            seed,
            budget,
            frames,
            games,
            archive,
            evidence,
            lore,
            effects,
            level,
            scenery,
            can_copy,
            anchor,
            no_place,
            placed_frames: 0,
            unvisited,
            idle,
            perch,
            total,
            left_level,
            notes,
            recurring,
            retried,
        }
    }

    /// The share of the frames, the games or the time that is used. The last of the time is kept for shrinking.
    fn used(&self) -> f64 {
        let of_time =
            self.run.options.time.map_or(0.0, |time| self.started.elapsed().div_duration_f64(time) / 0.85);
        let of_games = self.run.options.cases.map_or(0.0, |games| self.games as f64 / games as f64);
        (self.frames as f64 / self.budget as f64).max(of_time).max(of_games)
    }

    pub fn frames_left(&self) -> u64 {
        self.budget.saturating_sub(self.frames)
    }

    pub fn explore(&mut self) -> Result<()> {
        self.play_saved()?;
        self.rehearse()?;
        while self.used() < 1.0 {
            self.round(self.run.options.only_random_keys)?;
            self.run.options.progress.inspect(|show| show(PLAY, self.frames, self.used()));
        }
        Ok(())
    }

    /// Plays random keys, until it is known which go left and right or that seems hopeless.
    pub fn learn_controls(&mut self) -> Result<()> {
        let (start, is_known) =
            (self.frames, |search: &Self| search.archive.controls.ways[..2].iter().all(|keys| *keys != 0));
        while self.used() < 0.5 && self.frames - start < if is_known(self) { 4000 } else { 12_000 } {
            self.round(true)?;
        }
        Ok(())
    }

    /// From now on every game is seen whole.
    pub fn distrust(&mut self) {
        (self.evidence.needs_whole, self.can_copy, self.level) = (true, false, None);
    }

    fn round(&mut self, is_random: bool) -> Result<()> {
        let mut plans: Vec<Plan> = Vec::new();
        let room = self
            .run
            .options
            .cases
            .map_or(ROUND, |games| games.saturating_sub(self.games).clamp(1, ROUND as u64) as usize);
        for _ in 0..room {
            let left = self.frames_left().saturating_sub(plans.iter().flat_map(|it| it.frames).sum());
            let number = self.games + plans.len() as u64 + 1;
            let plan = (left > 0).then(|| self.plan(number, left, is_random, &plans));
            plans.extend(plan);
        }
        let Self { subject, helpers, kept, rules, archive, evidence, level, idle, seed, budget, .. } = self;
        let deepest =
            if self.can_copy { LONGEST_GAME / 4 } else { (*budget / 50).clamp(600, LONGEST_GAME / 4) };
        let idle = idle.as_ref().map(|(marks, is_of_players)| (&marks[..], *is_of_players));
        let shared = Shared { rules, archive, evidence, level: level.as_ref(), idle, seed: *seed, deepest };
        let jobs = kept.len();
        let share = |job: usize, subject: &mut dyn Subject, kept: &mut [u64]| -> Vec<_> {
            plans
                .iter()
                .skip(job)
                .step_by(jobs)
                .map(|plan| (plan.number, shared.play(plan, subject, kept)))
                .collect()
        };
        let (own, others) = kept.split_at_mut(1);
        let mut outcomes = std::thread::scope(|scope| {
            let helpers = helpers.iter_mut().zip(others).zip(1..plans.len());
            let threads: Vec<_> = helpers
                .map(|((subject, kept), job)| scope.spawn(move || share(job, *subject, kept)))
                .collect();
            let own = share(0, *subject, &mut own[0]);
            let joined = threads
                .into_iter()
                .flat_map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            own.into_iter().chain(joined).collect::<Vec<_>>()
        });
        outcomes.sort_by_key(|it| it.0);
        for (_, outcome) in outcomes {
            let (haul, log) = outcome?;
            self.take_haul(haul)?;
            self.take_log(log);
        }
        Ok(())
    }

    fn plan(&mut self, number: u64, left: u64, is_random: bool, others: &[Plan]) -> Plan {
        let random = &mut Random::new(!self.seed, number);
        let is_whole =
            self.evidence.needs_whole || (self.total.has_events && (is_random || random.one_in(2)));
        let judges_events = is_whole && self.total.has_events;
        let new = |style, frames: u64| {
            let frames = [0, frames.min(left), FOLLOW_UP.min(left.saturating_sub(frames))];
            Plan {
                number,
                entry: None,
                place: None,
                from: None,
                keep: None,
                is_whole,
                judges_events,
                style,
                frames,
            }
        };
        if is_random {
            return new(Style::Mash, if self.run.options.only_random_keys { 1200 } else { 300 });
        }
        let (sought, turn) = (self.sought(random), random.below(100));
        if let Some(place) = (sought.is_none() && 5 * self.placed_frames <= 2 * self.frames)
            .then(|| self.spot_to_place(random, turn < 15))
            .flatten()
        {
            // All spots get a visit before about half of the frames are gone.
            let spots = self.unvisited.as_ref().map_or(0, Vec::len) as u64;
            let frames = (left / 6 / (spots + 1)).clamp(3, 150);
            self.placed_frames += frames;
            return Plan { place: Some(place), ..new(Style::Test, frames) };
        }
        let archive = &mut self.archive;
        let near = |to: Point| {
            archive.draw(random, 256, |it| {
                if it.script.place.is_some() { f64::MIN } else { -length(sub(it.centre(), to)) }
            })
        };
        let (entry, style) = match (sought.and_then(near), random.below(100)) {
            (Some(entry), turn) => (Some(entry), if turn < 30 { Style::Explore } else { Style::Test }),
            (_, turn @ 0..8) => (None, if turn < 5 { Style::Mash } else { Style::Explore }),
            (_, turn) => match (turn < 55).then(|| archive.at_frontier(random)).flatten() {
                Some(entry) => (Some(entry), Style::Explore),
                None => (
                    archive.draw(random, 8, |it| archive.rarity(it)),
                    if turn % 5 == 0 { Style::Explore } else { Style::Test },
                ),
            },
        };
        let Some(script) = entry.map(|at| &archive.entries[at].script) else { return new(style, 1200) };
        let starts = self.slots.iter().enumerate().filter(|(slot, (_, it))| {
            !is_whole && script.starts_with(it) && others.iter().all(|plan| plan.keep != Some(*slot))
        });
        let from = starts
            .map(|(slot, (game, it))| (slot, *game, it.frames()))
            .max_by_key(|it| it.2)
            .filter(|_| self.can_copy);
        let replayed = script.frames() - from.map_or(0, |it| it.2);
        if replayed >= left {
            return new(style, 400);
        }
        let is_read =
            |slot: &usize| others.iter().map(|it| it.from).chain([from]).flatten().any(|it| it.0 == *slot);
        let keep = (self.can_copy && !is_whole && replayed >= WORTH_A_COPY)
            .then(|| (self.next_slot..).map(|it| it % SLOTS).find(|it| !is_read(it)))
            .flatten();
        if let Some(slot) = keep {
            self.slots.resize(self.slots.len().max(slot + 1), Default::default());
            (self.slots[slot], self.next_slot) = ((number, script.clone()), slot + 1);
        }
        entry.inspect(|&at| archive.entries[at].chosen += 1);
        // A long way back is worth a longer stay.
        let stay = (150 + replayed / 2).min(1000).min(left - replayed);
        Plan {
            entry,
            from,
            keep,
            frames: [replayed, stay, FOLLOW_UP.min(left - replayed - stay)],
            ..new(style, 0)
        }
    }

    /// Late in the run: where a fault has shown only after `place`.
    fn sought(&self, random: &mut Random) -> Option<Point> {
        let is_due = self.anchor.is_some() && self.used() > 0.5 && !random.one_in(3);
        let placed = is_due
            .then(|| self.evidence.charges(&self.lore))?
            .into_iter()
            .filter(|it| it.best.script.place.is_some());
        let places: Vec<Point> =
            placed.flat_map(|it| [it.best.at].into_iter().chain(it.best.script.place)).collect();
        (!places.is_empty()).then(|| random.pick(&places))
    }

    /// One that is untouched, or else any if `takes_any`.
    fn spot_to_place(&mut self, random: &mut Random, takes_any: bool) -> Option<(usize, Point)> {
        let (anchor, survey, records) =
            (self.anchor?, self.archive.survey.as_ref()?, &mut self.archive.records);
        let unvisited = self.unvisited.get_or_insert_with(|| (0..survey.spots.len()).collect());
        let place = |spot: usize| {
            let player = survey
                .player_at(survey.spots[spot].centre)
                .filter(|it| self.no_place.iter().all(|zone| !zone.meets(&it.bounds)))?;
            Some((spot, add(player.centre(), anchor)))
        };
        while !unvisited.is_empty() {
            let at = random.index(unvisited.len());
            let record = &mut records[unvisited[at]];
            record.placed += 1;
            if let Some(found) =
                (!record.is_touched && record.placed <= 3).then(|| place(unvisited[at])).flatten()
            {
                return Some(found);
            }
            unvisited.swap_remove(at);
        }
        (takes_any && !survey.spots.is_empty()).then(|| place(random.index(survey.spots.len()))).flatten()
    }

    pub fn take_haul(&mut self, haul: Haul) -> Result<()> {
        (self.frames, self.games) = (self.frames + haul.frames, self.games + u64::from(haul.frames > 0));
        self.left_level += u64::from(haul.end == Some(End::Left));
        self.lore.add(&haul.lore);
        let total = &mut self.total;
        (total.long_frames, total.event_frames) =
            (total.long_frames + haul.long_frames, total.event_frames + haul.event_frames);
        (total.has_events, total.cost) = (total.has_events || haul.has_events, total.cost + haul.cost);
        if haul.end == Some(End::Strayed) {
            self.distrust();
        }
        for witness in haul.witnesses {
            // While there are frames left to see it in a whole game.
            if !(witness.is_whole
                || self.evidence.needs_whole
                || self.evidence.has(&witness.code)
                || haul.cost > 0)
            {
                let mut retrial = Retrial::new(&self.rules, self.subject, &witness.code, Vec::new(), None);
                if !retrial.is_seen_again(&witness.script)? {
                    self.distrust();
                }
            }
            self.evidence.add(witness, self.frames);
        }
        match self.total.cost >= MOST_COST {
            true => Err(Error::new(ErrorKind::Adapter, "the game crashed or hung too often to go on")),
            false => Ok(()),
        }
    }

    fn take_log(&mut self, mut log: Log) {
        let archive = &mut self.archive;
        log.entries.into_iter().for_each(|(entry, remaining)| archive.add(entry, remaining));
        log.cells.sort_unstable();
        log.cells.dedup();
        log.cells
            .into_iter()
            .for_each(|cell| archive.visits.entry(cell).or_default()[usize::from(log.is_placed)] += 1);
        for record in log.touched.into_iter().map(|spot| spot as usize) {
            (archive.records[record].is_touched, archive.records[record].is_reached) =
                (true, archive.records[record].is_reached || !log.is_placed);
        }
        for spot in log.aimed.into_iter().filter(|_| !log.is_placed) {
            archive.records[spot as usize].aimed = archive.records[spot as usize].aimed.saturating_add(1);
        }
        archive.leap = [0, 1].map(|axis| archive.leap[axis].max(log.leap[axis]));
        archive.gravity = self.lore.gravity().or(archive.gravity);
        if let Some(effects) = &log.effects {
            self.effects.add(effects);
            archive.controls = self.effects.controls(archive.gravity);
        }
        self.idle.take_if(|_| log.has_moved);
        self.perch = self.perch.take().into_iter().chain(log.perch).min_by_key(Script::frames);
    }
}
