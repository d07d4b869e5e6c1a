//! Plays the keys of a finding again from a new game: to replay them, and to shrink them.

use std::time::Instant;

use super::Rules;
use super::evidence::Witness;
use super::game::{Game, Haul, Wants};
use crate::contract::{PLAY, Rule};
use crate::error::Result;
use crate::game::keys::{Case, Hold, Script, spelled};
use crate::model::failure;
use crate::motion::{Doubt, Keys, Level, code};
use crate::report::Finding;
use crate::runner::saved::Saved;
use crate::runner::subject::Subject;
use crate::shrink::script::chunks;
use crate::text::number;

/// What crashes and hangs may cost while one finding is shrunk.
const MOST_COST: u32 = 32;

pub(super) struct Retrial<'a> {
    rules: Rules<'a>,
    pub subject: &'a mut dyn Subject,
    code: &'a str,
    drops: Vec<Keys>,
    level: Option<&'a Level>,
    frames: u64,
    cost: u32,
}

impl<'a> Retrial<'a> {
    pub fn new(
        rules: &Rules<'a>,
        subject: &'a mut dyn Subject,
        code: &'a str,
        drops: Vec<Keys>,
        level: Option<&'a Level>,
    ) -> Self {
        Self { rules: rules.clone(), subject, code, drops, level, frames: 0, cost: 0 }
    }

    pub fn play(&mut self, script: &Script, wants: Wants<'_>) -> Result<Haul> {
        if script.place.is_some() && self.rules.home.is_none() {
            let mut game = Game::new(self.subject, &self.rules, &|_| false, 1);
            game.start(None, self.level, false)?;
            game.hold(&[Hold::new(0, 1)], &mut |_| {})?;
            self.rules.home = game.hero().map(|hero| hero.figure.clone());
        }
        let is_of_events = code::ALL.iter().chain(failure::code::ALL).all(|it| it.name != self.code);
        let mut game = Game::new(self.subject, &self.rules, wants, u64::MAX);
        game.start(script.place, self.level, is_of_events)?;
        game.hold(script.holds(), &mut |_| {})?;
        let haul = game.finish();
        (self.frames, self.cost) = (self.frames + haul.frames, self.cost + haul.cost);
        Ok(haul)
    }

    /// Whatever its doubts.
    pub fn is_seen_again(&mut self, script: &Script) -> Result<bool> {
        Ok(self.play(script, &|_| false)?.witnesses.iter().any(|it| it.code == self.code))
    }

    /// One game cannot settle a doubt. Those of the code that is tried are settled as the run that found it did.
    fn stands(&self, witness: &Witness, case: &Case) -> bool {
        match witness.doubt {
            Doubt::None => true,
            Doubt::OnSlope => case.is_top_down,
            Doubt::Pace { speed, .. } => case.pace.is_some_and(|pace| speed > pace),
            Doubt::Drop { keys } => {
                witness.code == self.code && self.drops.iter().all(|drop| keys & drop != *drop)
            }
            Doubt::Lands { .. } | Doubt::Stall { .. } | Doubt::Events => witness.code == self.code,
        }
    }

    /// What the case shows of the code that is tried or, if nothing, of any other.
    pub fn findings(&mut self, case: &Case) -> Result<Vec<(Finding, Witness)>> {
        self.rules.seed = case.seed;
        let mut all = self.play(&case.script, &|_| true)?.witnesses;
        all.retain(|it| self.stands(it, case));
        let first = all.iter().find(|it| it.code == self.code).or(all.first());
        Ok(first.into_iter().map(|it| (self.write_up(it, case, true), it.clone())).collect())
    }

    /// The simplest keys that are found within so many frames and by the deadline, and whether it got to the end.
    pub fn shrink(
        &mut self,
        case: &Case,
        like: Doubt,
        frames: u64,
        deadline: Option<Instant>,
    ) -> Result<(Script, bool)> {
        // The case has the pace of one kind of body and one way.
        let is_alike = |doubt: &Doubt| {
            matches!(doubt, Doubt::None)
                || !matches!(like, Doubt::Pace { .. })
                || doubt.group()[..2] == like.group()[..2]
        };
        let (mut best, until) = (case.script.clone(), self.frames + frames);
        let (mut next, mut fruitless) = (0, 0);
        let mut all = simpler(&best);
        while fruitless < all.len() {
            if self.frames >= until
                || self.cost >= MOST_COST
                || deadline.is_some_and(|it| Instant::now() >= it)
            {
                return Ok((best, false));
            }
            let witnesses = self.play(&all[next % all.len()].script(&best), &|_| false)?.witnesses;
            match witnesses
                .into_iter()
                .find(|it| it.code == self.code && self.stands(it, case) && is_alike(&it.doubt))
            {
                Some(witness) if witness.script.rank() < best.rank() => {
                    (best, fruitless) = (witness.script, 0);
                    all = simpler(&best);
                }
                _ => (next, fruitless) = (next + 1, fruitless + 1),
            }
        }
        Ok((best, true))
    }

    /// `replays` is false if the game did not do the same again.
    pub fn write_up(&self, witness: &Witness, case: &Case, replays: bool) -> Finding {
        let (names, own) = (self.rules.names(), witness.finding.as_deref().cloned().unwrap_or_default());
        let case = Case { script: witness.script.clone(), ..case.clone() }.to_value(names);
        let origin = witness
            .script
            .place
            .map(|[x, y]| format!("a game that began with place({}, {})", number(x), number(y)));
        let history = "the game did not do the same again under the same keys, so this does not replay; its last frames are kept";
        let conventions = Vec::from_iter(
            drop_rule(names, &self.drops).filter(|_| !self.rules.setup.terms.declares("drop_key")),
        );
        Finding {
            suite: PLAY.into(),
            case: case.to_string(),
            keys: Some(witness.script.spelled(names)),
            saved: Saved::line_of_play(
                self.rules.setup.format,
                self.rules.contract,
                &conventions,
                &witness.code,
                &case,
                replays,
            ),
            origin,
            history: (!replays).then(|| history.into()),
            count: 1,
            y_down: self.rules.setup.terms.y == crate::contract::YAxis::Down
                || !self.rules.setup.terms.declares("y"),
            ..own
        }
    }
}

pub(super) fn drop_rule(names: &[String], drops: &[Keys]) -> Option<Rule> {
    (!drops.is_empty())
        .then(|| Rule::DropKey(drops.iter().map(|keys| spelled(names, *keys)).collect::<Vec<_>>().join(", ")))
}

/// One way to make keys simpler.
enum Change {
    FromStart,
    /// Only so many frames are played.
    Cut(u64),
    Drop(std::ops::Range<usize>),
    /// These holds all get the keys of the first.
    Join(std::ops::Range<usize>),
    /// Those of these holds that have the same keys become one.
    Gather(std::ops::Range<usize>),
    Replace(usize, Hold),
}

impl Change {
    /// The last keys are held for a little longer, since a fault may now come later.
    fn script(&self, old: &Script) -> Script {
        let mut holds = old.holds().to_vec();
        match self {
            Self::FromStart => return Script::new(None, holds),
            Self::Cut(frames) => return old.cut(*frames),
            Self::Drop(range) => drop(holds.drain(range.clone())),
            Self::Join(range) => holds[range.clone()]
                .iter_mut()
                .for_each(|it| *it = Hold::new(old.holds()[range.start].keys, it.frames)),
            Self::Gather(range) => {
                let own = &old.holds()[range.clone()];
                holds[range.clone()].sort_by_key(|hold| own.iter().position(|it| it.keys == hold.keys));
            }
            Self::Replace(at, hold) => holds[*at] = *hold,
        }
        let rest = Hold::new(holds.last().map_or(0, |it| it.keys), 30);
        Script::new(old.place, holds.into_iter().chain([rest])).cut(old.frames())
    }
}

/// The boldest first.
fn simpler(script: &Script) -> Vec<Change> {
    let (holds, frames) = (script.holds(), script.frames());
    let mut all = Vec::from_iter(script.place.map(|_| Change::FromStart));
    all.extend(
        [frames / 2, frames - frames / 8, frames - 1]
            .into_iter()
            .filter(|&it| 0 < it && it < frames)
            .map(Change::Cut),
    );
    for range in chunks(holds.len()) {
        all.push(Change::Drop(range.clone()));
        all.extend((range.len() > 2).then(|| Change::Gather(range.clone())));
        all.extend(
            Some(range.start.saturating_sub(1)..range.end).filter(|it| it.len() > 1).map(Change::Join),
        );
    }
    for (at, hold) in holds.iter().enumerate() {
        let fewer = (0..Keys::BITS)
            .filter(|bit| hold.keys >> bit & 1 == 1)
            .map(|bit| Hold { keys: hold.keys & !(1 << bit), ..*hold });
        let mut lengths = vec![hold.frames / 2, hold.frames - hold.frames.div_ceil(6), hold.frames - 1];
        lengths.dedup();
        let shorter = lengths.into_iter().filter(|frames| *frames > 0).map(|frames| Hold { frames, ..*hold });
        all.extend(
            fewer
                .chain(hold.lag.map(|_| Hold { lag: None, ..*hold }))
                .chain(shorter)
                .map(|new| Change::Replace(at, new)),
        );
    }
    all
}
