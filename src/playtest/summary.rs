//! Turns what a search has seen into its report: doubts settled, findings shrunk, and what was covered.

use super::DEFAULT_FRAMES;
use super::evidence::Witness;
use super::retrial::{Retrial, drop_rule};
use super::search::Search;
use crate::contract::{PLAY, Rule, YAxis};
use crate::error::{Error, Result};
use crate::game::keys::{Case, Hold, Script};
use crate::motion::write_up::scenery;
use crate::motion::{Doubt, Keys, Met, code};
use crate::picture::Chart;
use crate::report::{ALL_CASES, ClassCount, Evidence, Finding, Played, RunKey, SuiteReport, Untested};
use crate::runner::accepted::{self, Standing};
use crate::shape::Bounds;
use crate::shape::plane::Point;
use crate::text::count;

/// A chart has at most this many solids, and as many of each kind of mark.
const MOST_CHARTED: usize = 20_000;
/// Of the keys that may drop a player, only so many are tried in pairs.
const MOST_PAIRED: usize = 6;

impl Search<'_> {
    /// The saved games, and the witness of each accepted code, go first. They do not count against the budget.
    pub(super) fn play_saved(&mut self) -> Result<()> {
        let saved = self
            .run
            .options
            .saved
            .iter()
            .filter(|it| it.suite.query == PLAY)
            .map(|it| (it.code.as_str(), &it.case, false));
        let accepted = self
            .run
            .accepted(PLAY)
            .into_iter()
            .flat_map(|it| it.witnesses())
            .map(|(code, case)| (code, case, true));
        for (code, value, is_accepted) in saved.chain(accepted) {
            let Ok(case) = Case::read(value, self.rules.names()) else {
                self.notes.push(format!(
                    "a saved game of {} was not played: it has a key that is not among the keys",
                    crate::text::excerpt(code, 60)
                ));
                continue;
            };
            let drops = self.rules.declared_drops()?.unwrap_or_default();
            let found = Retrial::new(&self.rules, self.subject, code, drops, None).findings(&case)?;
            self.recurring.extend(found.into_iter().map(|(_, witness)| (witness, case.clone())));
            self.retried.extend(is_accepted.then(|| code.to_owned()));
        }
        Ok(())
    }

    /// Finds the keys that drop a player, by trying each alone and in pairs from a rest on a platform.
    fn try_drop_keys(&mut self) -> Result<()> {
        let falls = self
            .evidence
            .charges(&self.lore)
            .into_iter()
            .find(|it| it.best.code == code::FALLS.name)
            .map(|it| it.best.doubt);
        let suspects = self
            .lore
            .drops
            .iter()
            .fold(if let Some(Doubt::Drop { keys }) = falls { keys } else { 0 }, |all, keys| all | keys);
        let Some(perch) = self.perch.clone().filter(|_| suspects != 0) else { return Ok(()) };
        let all = || (0..self.rules.names().len()).map(|bit| 1 << bit);
        let paired: Vec<Keys> = all().filter(|key| key & suspects != 0).take(MOST_PAIRED).collect();
        let pairs = paired
            .iter()
            .flat_map(|&first| paired.iter().map(move |&second| (first, second)))
            .filter(|it| it.0 != it.1);
        let mut retrial =
            Retrial::new(&self.rules, self.subject, code::FALLS.name, Vec::new(), self.level.as_ref());
        for (first, second) in all().map(|key| (0, key)).chain(pairs).collect::<Vec<_>>() {
            if !self.lore.drops.contains(&first) && !self.lore.drops.contains(&second) {
                let holds =
                    perch.holds().iter().copied().chain([Hold::new(first, 3), Hold::new(first | second, 40)]);
                let haul = retrial.play(&Script::new(perch.place, holds), &|_| false)?;
                haul.lore.drops.iter().for_each(|&keys| self.lore.note_drop(keys));
            }
        }
        // No game asks for three keys: those were only held as the platform failed.
        self.lore.drops.retain(|keys| keys.count_ones() <= 2);
        Ok(())
    }

    /// Replays and shrinks a witness. Nothing if it was seen only in part of a game, and does not replay.
    fn confirm(&mut self, witness: &Witness, case: &Case, frames: u64) -> Result<Option<Finding>> {
        let (drops, deadline) =
            (self.lore.drops.clone(), self.run.options.time.and_then(|time| self.started.checked_add(time)));
        // A replay has a new process, in which nothing is left over from other games.
        self.subject.restart();
        let mut retrial = Retrial::new(&self.rules, self.subject, &witness.code, drops.clone(), None);
        let own = |found: Vec<(Finding, Witness)>| {
            found.into_iter().map(|it| it.0).find(|it| it.code == witness.code)
        };
        let Some(whole) = own(retrial.findings(case)?) else {
            return Ok(witness.is_whole.then(|| retrial.write_up(witness, case, false)));
        };
        let rules = super::Rules { seed: case.seed, ..self.rules.clone() };
        let level = self.level.as_ref().filter(|_| case.seed == self.rules.seed);
        let mut retrial = Retrial::new(&rules, self.subject, &witness.code, drops, level);
        let (script, is_done) = retrial.shrink(case, witness.doubt, frames, deadline)?;
        retrial.subject.restart();
        let shrunk = own(retrial.findings(&Case { script, ..case.clone() })?);
        let unshrunk = (!is_done || shrunk.is_none()).then(|| "the frames for that ran out".into());
        // A game that does not always repeat itself may have done so by chance.
        let history = self.evidence.needs_whole.then(|| {
            "the game does not always do the same under the same keys, so this may not replay".into()
        });
        Ok(Some(Finding { unshrunk, history, ..shrunk.unwrap_or(whole) }))
    }

    fn findings(&mut self, halt: &mut Option<String>) -> Result<Vec<(Finding, Point)>> {
        let case = |witness: &Witness| Case {
            seed: self.rules.seed,
            script: witness.script.clone(),
            pace: if let Doubt::Pace { kind, way, .. } = witness.doubt {
                Some(self.lore.pace(kind, way))
            } else {
                None
            },
            is_top_down: witness.doubt == Doubt::OnSlope,
        };
        let charges = self.evidence.charges(&self.lore).into_iter();
        let mut all: Vec<_> = charges
            .map(|it| (it.best.clone(), case(it.best), it.games.min(self.games), Some(it.first)))
            .collect();
        for (witness, case) in std::mem::take(&mut self.recurring) {
            let is_excused =
                matches!(witness.doubt, Doubt::Drop { .. }) && !self.lore.confirms(&witness.doubt);
            all.extend(
                (!is_excused && all.iter().all(|it| it.0.code != witness.code))
                    .then_some((witness, case, 0, None)),
            );
        }
        let (frames, mut findings) =
            (self.frames.clamp(80_000, DEFAULT_FRAMES) / all.len().max(2) as u64, Vec::new());
        for (witness, case, games, first_case) in all {
            let is_accepted =
                self.run.contract.known.iter().any(|it| it.suite == PLAY && it.code == witness.code)
                    || (!self.run.options.accepts_all
                        && self.run.accepted(PLAY).is_some_and(|it| it.has(&witness.code)));
            let found = match self.confirm(&witness, &case, if is_accepted { frames / 16 } else { frames }) {
                Ok(found) => found,
                Err(error) => {
                    halt.get_or_insert(error.to_string());
                    let retrial =
                        Retrial::new(&self.rules, self.subject, &witness.code, self.lore.drops.clone(), None);
                    Some(Finding {
                        unshrunk: Some("the run was cut short".into()),
                        ..retrial.write_up(&witness, &case, true)
                    })
                }
            };
            let lost = format!(
                "{} showed in a game that was copied or replayed, but not in a new one with the same keys; is all its state in the game's own object, and all its chance from the seeded generator?",
                witness.code
            );
            *halt = halt.take().or(found.is_none().then_some(lost));
            findings.extend(found.map(|it| {
                (Finding { count: games, first_case, y_down: self.is_y_down(), ..it }, witness.at)
            }));
        }
        Ok(findings)
    }

    fn is_y_down(&self) -> bool {
        let terms = &self.rules.setup.terms;
        if terms.declares("y") { terms.y == YAxis::Down } else { self.archive.gravity != Some(-1.0) }
    }

    /// `halt` is what ended the search early, if anything did.
    pub(super) fn report(mut self, halt: Option<Error>) -> Result<SuiteReport> {
        let (declared, mut halt) = (
            self.rules.declared_drops()?.filter(|_| !self.run.options.reinfer),
            halt.map(|it| it.to_string()),
        );
        match declared.clone() {
            Some(drops) => self.lore.drops = drops,
            None if halt.is_none() => self.try_drop_keys()?,
            None => {}
        }
        let findings = self.findings(&mut halt)?;
        let idle = self.idle.as_ref().map(|_| {
            let frames = count(self.frames, "frame");
            format!("no key moves anything in {frames}; are those enough, and are the keys spelt as the driver's `step` reads them?")
        });
        let unmet = (self.lore.met[Met::Solid as usize] == 0)
            .then_some("no body that is the \"player\" or \"collides\" has met a solid");
        let rule = declared.as_ref().map(|_| Rule::DropKey(self.rules.setup.terms.drop_key.clone()));
        let mut report = SuiteReport {
            suite: PLAY.into(),
            cases: self.games,
            conventions: Vec::from_iter(rule.or(drop_rule(self.rules.names(), &self.lore.drops))),
            declared: Vec::from_iter(declared.map(|_| "drop_key")),
            cut_short: halt.or(idle).or(unmet.map(str::to_owned)),
            played: Some(self.played(&findings)),
            judged: [(ALL_CASES.into(), [0, self.games])].into(),
            run: RunKey::of_play(self.run),
            ..SuiteReport::default()
        };
        self.note_coverage(&mut report);
        let is_complete = self.run.options.shard.is_none() && self.frames >= DEFAULT_FRAMES;
        let counts: Vec<(&str, u64)> = findings.iter().map(|(it, _)| (it.code.as_str(), it.count)).collect();
        let standings = accepted::compare_games(&mut report, self.run, &counts, &self.retried, is_complete);
        for ((finding, _), standing) in findings.iter().zip(standings) {
            let (accepted, grown) = match standing {
                Standing::Accepted(reason) => (Some(reason), None),
                Standing::Grown(growth) => (None, Some(growth.how)),
                Standing::New => (None, None),
            };
            let failed = [(ALL_CASES.into(), [0, finding.count])].into();
            report.evidence.push(Evidence {
                is_accepted: accepted.is_some(),
                failed,
                ..Evidence::of(finding)
            });
            let list = if accepted.is_some() { &mut report.known } else { &mut report.findings };
            list.push(Finding { accepted, grown, count: finding.count.max(1), ..finding.clone() });
        }
        Ok(report)
    }

    fn note_coverage(&mut self, report: &mut SuiteReport) {
        let met = |what: Met| self.lore.met[what as usize];
        let bounded = if self.scenery.bounds.is_some() { self.frames } else { 0 };
        let frames = [
            met(Met::Solid),
            met(Met::OneWay),
            met(Met::Moving),
            met(Met::Pickup),
            bounded,
            self.total.long_frames,
            self.total.event_frames,
        ];
        for ((name, needs), cases) in crate::game::CLASSES.into_iter().zip(frames) {
            report.classes.push(ClassCount { name: name.into(), cases, failed: 0 });
            report.requirable.push((name, cases > 0));
            report.untested.extend((cases == 0).then(|| Untested::new(name, format!("needs {needs}"))));
        }
        let doubts = [
            (
                self.rules.home.is_none(),
                "player",
                "no body in the first frame is the \"player\", so the keys were only pressed at random",
            ),
            (
                self.lore.unjudged_falls > 0,
                "drops",
                "a body that is no player went down through a platform from rest, which may be meant",
            ),
        ];
        report
            .untested
            .extend(doubts.into_iter().filter(|it| it.0).map(|(_, name, why)| Untested::new(name, why)));
        let notes = [
            (self.left_level > 0).then(|| format!("the player left the level in {}; with \"bounds\" that is judged", count(self.left_level, "game"))),
            self.evidence.needs_whole.then(|| "the game does not do the same under the same keys, so each was played and judged from its start".into()),
            self.archive.survey.as_ref().filter(|it| it.is_partial).map(|_| "the level is so large that only the surfaces around the start are counted".into()),
        ];
        report.notes.extend(
            self.lore
                .notes()
                .into_iter()
                .chain(notes.into_iter().flatten())
                .chain(std::mem::take(&mut self.notes)),
        );
    }

    fn played(&self, findings: &[(Finding, Point)]) -> Played {
        let (archive, records) = (&self.archive, &self.archive.records);
        let spots = archive.survey.as_ref().map_or(&[][..], |it| &it.spots);
        let some = |all: Vec<_>| all.iter().step_by(1 + all.len() / MOST_CHARTED).copied().collect();
        let surfaces = |is_touched: bool| {
            some(
                spots
                    .iter()
                    .zip(records)
                    .filter(|it| it.1.is_touched == is_touched)
                    .map(|(it, _)| (it.centre, it.way))
                    .collect(),
            )
        };
        let mut cells: Vec<_> = archive.visits.iter().map(|(cell, visits)| (*cell, visits[0] > 0)).collect();
        cells.sort_unstable();
        let square = |&(cell, is_reached): &([i64; 2], bool)| {
            (Bounds::new(cell.map(|it| (it as f64 - 0.29) * archive.cell), [archive.cell; 2]), is_reached)
        };
        let chart = archive.survey.as_ref().zip(self.rules.home.as_ref()).map(|(survey, home)| Chart {
            window: survey.area(),
            scenery: scenery(&self.scenery, &survey.area(), MOST_CHARTED),
            player: home.bounds,
            visited: cells.iter().step_by(1 + cells.len() / MOST_CHARTED).map(square).collect(),
            touched: surfaces(true),
            untouched: surfaces(false),
            findings: findings.iter().map(|(it, at)| (it.code.clone(), *at)).collect(),
            y_down: self.is_y_down(),
        });
        Played {
            frames: self.frames,
            surfaces: spots.len() as u64,
            touched: records.iter().filter(|it| it.is_touched).count() as u64,
            chart,
        }
    }
}
