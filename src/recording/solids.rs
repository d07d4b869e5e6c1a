//! Puts a recording's bodies before the judge of motion: those that a step has changed, and those that bear watching.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::Seen;
use super::near::Near;
use super::readings::accepted_codes;
use crate::contract::{Contract, YAxis};
use crate::motion::{Doubt, Figure, Level, Met, Mover, Other, Remarks, Role, Scene, Sighting, Track};
use crate::oracle::script::Id;
use crate::report::{Finding, SuiteReport, Untested};
use crate::script::history::{Presence, State};
use crate::script::id_table::IdMap;
use crate::setup::Setup;
use crate::shape::Bounds;

pub(super) struct Solids {
    setup: Setup,
    accepted: Vec<String>,
    level: Level,
    /// All that solid bodies have covered as they came.
    of_bodies: Option<Bounds>,
    /// Only those that have one.
    roles: IdMap<Id, Role>,
    /// Each body that collides, with those that were near it.
    tracks: IdMap<Id, (Track, Vec<Id>)>,
    /// These are judged in the next step even if nothing near them changes.
    watched: BTreeSet<Id>,
    /// Finds what is within a body's reach, as in play. There is none until some body may matter to another.
    near: Option<Near>,
    remarks: Remarks,
    /// The first of each code and group of doubts, with the count of them all.
    sighted: BTreeMap<(&'static str, [u64; 3]), (Doubt, Finding)>,
    /// What is a fault if the recording ends here.
    at_end: BTreeMap<Id, Finding>,
    has_solids: bool,
    has_colliders: bool,
    has_keys: bool,
    has_eventless: bool,
}

impl Solids {
    pub fn new(setup: Setup, contract: &Contract) -> Self {
        let (level, of_bodies, roles, tracks, watched, remarks, sighted, at_end) = Default::default();
        let (accepted, (has_solids, has_colliders, has_keys, has_eventless)) =
            (accepted_codes(contract, &setup.terms.suite.name), Default::default());
        Self {
            setup,
            accepted,
            level,
            of_bodies,
            roles,
            tracks,
            watched,
            near: None,
            remarks,
            sighted,
            at_end,
            has_solids,
            has_colliders,
            has_keys,
            has_eventless,
        }
    }

    pub fn role(&self, id: Id) -> Role {
        self.roles.get(&id).copied().unwrap_or_default()
    }

    /// Those of these pairs that contact events may be about.
    pub fn with_events<'a>(&self, pairs: &'a [(Id, Id)]) -> Cow<'a, [(Id, Id)]> {
        let has_events = |&(a, b): &(Id, Id)| !(self.role(a).no_events || self.role(b).no_events);
        if self.has_eventless { pairs.iter().copied().filter(has_events).collect() } else { pairs.into() }
    }

    /// Whether the recording has had a level, a solid body, a pickup or a body that collides.
    pub fn is_in_use(&self) -> bool {
        self.has_solids || self.has_colliders
    }

    /// Whether it has had both a body that collides and something for it to meet.
    pub fn can_fail(&self) -> bool {
        self.has_solids && self.has_colliders
    }

    pub fn has_met(&self) -> bool {
        self.remarks.lore.met != [0; 4]
    }

    /// Of those that no later step can excuse.
    pub fn has_findings(&self) -> bool {
        self.sighted.values().any(|(doubt, it)| *doubt == Doubt::None && !self.accepted.contains(&it.code))
    }

    /// Says whether the step changes the level.
    fn take_level(&mut self, seen: &Seen<'_>) -> bool {
        let (new, level) = (&seen.frame.notes.level, &mut self.level);
        let solids = new.solids.as_ref().filter(|solids| solids[..] != *level.pieces());
        let is_new = solids.is_some() || (new.map.is_some() && new.map != level.map);
        if let Some(solids) = solids {
            level.set_solids(solids.clone());
        }
        (level.map, level.bounds) = (new.map.clone().or(level.map.take()), new.bounds.or(level.bounds));
        self.has_solids |= is_new || level.bounds.is_some();
        is_new
    }

    /// Gives the bodies that were put where they are, or may have moved under another role.
    fn take_roles(&mut self, seen: &Seen<'_>) -> BTreeSet<Id> {
        let (history, notes) = (seen.history, seen.frame.notes);
        for id in history.recent() {
            if history.alive(*id).is_none_or(|track| track.born >= history.start()) {
                self.roles.remove(id);
                self.forget(*id);
            }
        }
        let mut exempt: BTreeSet<Id> = notes.teleported.iter().copied().collect();
        for (id, role, track) in
            notes.roles.iter().filter_map(|&(id, role)| Some((id, role, history.alive(id)?)))
        {
            exempt.extend((self.roles.insert(id, role) != Some(role)).then_some(id));
            self.has_colliders |= role.collides;
            self.has_solids |= role.solid || role.pickup;
            let own = role.solid.then(|| track.now().aabb.bounds);
            self.of_bodies = self.of_bodies.into_iter().chain(own).reduce(|a, b| a.union(&b));
            if !role.collides {
                self.forget(id);
            }
        }
        exempt
    }

    fn forget(&mut self, id: Id) {
        if self.tracks.remove(&id).is_some() {
            self.watched.remove(&id);
            self.at_end.remove(&id);
        }
    }

    pub fn judge(&mut self, seen: &Seen<'_>) {
        let (history, notes, is_new_level) = (seen.history, seen.frame.notes, self.take_level(seen));
        if !self.is_in_use() && notes.roles.is_empty() {
            return;
        }
        let exempt = self.take_roles(seen);
        self.has_keys |= notes.keys.is_some();
        self.has_eventless |= notes.roles.iter().any(|(_, role)| role.no_events);
        let matters = |role: Role| role.solid || role.pickup || notes.keys.is_some();
        if self.near.is_none() && (self.has_keys || notes.roles.iter().any(|(_, role)| matters(*role))) {
            self.near = Some(Near::new());
        }
        let reach = |id: Id, own: &Bounds| {
            let [width, height] = own.size();
            if self.roles.get(&id).is_some_and(|it| it.collides) { width.min(height) / 2.0 } else { 0.0 }
        };
        let near = self.near.as_mut().and_then(|near| near.pairs(&self.setup, history, reach));
        let both_ways = near.as_deref().unwrap_or(seen.near).iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let mut pairs: Vec<(Id, Id)> =
            both_ways.filter(|&(a, b)| self.role(a).collides && matters(self.role(b))).collect();
        pairs.sort_unstable();
        let mut movers = std::mem::take(&mut self.watched);
        movers.extend(
            pairs
                .iter()
                .map(|pair| pair.0)
                .chain(history.recent().iter().copied().filter(|id| self.role(*id).collides)),
        );
        if is_new_level {
            movers.extend(self.roles.iter().filter(|(_, role)| role.collides).map(|(id, _)| id));
        }

        let area = self.level.bounds.or(self
            .level
            .extent()
            .into_iter()
            .chain(self.of_bodies)
            .reduce(|a, b| a.union(&b)));
        let respawns = |id: &Id| {
            let returns = |((track, _), (_, now)): (&(Track, _), (_, &State))| {
                track.respawns(area, &Figure::of(&now.shape()))
            };
            self.role(*id).player && self.tracks.get(id).zip(places(seen, *id)).is_some_and(returns)
        };
        let is_reset = notes.all_teleported || is_new_level || movers.iter().any(respawns);
        for id in movers {
            let own =
                &pairs[pairs.partition_point(|pair| pair.0 < id)..pairs.partition_point(|pair| pair.0 <= id)];
            self.judge_body(seen, area, id, own, &|id| is_reset || exempt.contains(&id));
        }
    }

    fn judge_body(
        &mut self,
        seen: &Seen<'_>,
        area: Option<Bounds>,
        id: Id,
        pairs: &[(Id, Id)],
        has_jumped: &dyn Fn(Id) -> bool,
    ) {
        let Some((before, now)) = places(seen, id) else { return self.forget(id) };
        let (shape, role, frame) = (now.shape(), self.role(id), seen.history.step_count);
        let figure = &Figure::of(&shape);
        let mover = Mover {
            id,
            shape: &shape,
            figure,
            role,
            mask: now.filter.mask,
            has_jumped: before.is_none() || has_jumped(id),
        };
        let (track, company) =
            self.tracks.entry(id).or_insert_with(|| (Track::new(&mover, None, frame), Vec::new()));
        // A pair of which neither has changed is not among those that are near.
        company.extend(pairs.iter().map(|pair| pair.1));
        company.sort_unstable();
        company.dedup();
        let reach = track.reach(&mover);
        let other = |&id: &Id| {
            let (before, own) = places(seen, id)
                .filter(|(_, it)| it.filter.sees(now.filter) && now.filter.sees(it.filter))?;
            // Not its `aabb`, which may be a little larger: a shape at rest would seem to move.
            let before = before.filter(|_| !has_jumped(id)).map(|it| Figure::of(&it.shape()).bounds);
            let role = self.roles.get(&id).copied();
            let is_near = before.map_or(own.aabb.bounds, |it| it.union(&own.aabb.bounds)).meets(&reach);
            is_near.then(|| Other {
                id,
                figure: Figure::of(&own.shape()),
                before,
                role: role.unwrap_or_default(),
            })
        };
        let others: Vec<Other> = company.iter().filter_map(other).collect();
        *company = others.iter().map(|it| it.id).collect();

        let (dt, keys) = (Some(seen.frame.step.dt).filter(|dt| *dt > 0.0), seen.frame.notes.keys);
        let scene =
            Scene { setup: &self.setup, level: &self.level, area, frame, dt: dt.unwrap_or(1.0), keys };
        track.step(&scene, &mover, &others, &mut self.remarks);
        self.watched.extend((role.player || track.is_pending()).then_some(id));
        let write_up = |it: &Sighting| write_up(it, &scene, &others, seen);
        for it in self.remarks.sightings.drain(..) {
            let key = (it.code.name, it.doubt.group());
            self.sighted
                .entry(key)
                .or_insert_with(|| (it.doubt, Finding { count: 0, ..write_up(&it) }))
                .1
                .count += 1;
        }
        let old = self.at_end.remove(&id);
        let standing = track
            .at_end(id, &scene)
            .map(|it| old.filter(|old| old.code == it.code.name).unwrap_or_else(|| write_up(&it)));
        self.at_end.extend(standing.map(|finding| (id, finding)));
    }

    pub fn report(&self, contract: &Contract, steps: u64) -> SuiteReport {
        let (lore, suite) = (&self.remarks.lore, self.setup.terms.suite.name.clone());
        let mut suite = SuiteReport { suite, cases: steps, notes: lore.notes(), ..SuiteReport::default() };
        let untested = [
            (!self.has_colliders, "solids", "no body has \"collides\":true"),
            (
                !self.has_solids,
                "solids",
                "the recording has no \"map\" or \"solids\", and no body has \"solid\":true",
            ),
            (
                true,
                "movement",
                "a recording does not say where a body was asked to go; a depth within the skin passes",
            ),
            (
                !self.has_keys,
                "keys",
                "without the \"keys\" of each step, `seam-snag` and `shakes` are not judged",
            ),
            (
                lore.unjudged_falls > 0 && lore.met[Met::OneWay as usize] > 0,
                "drops",
                "a body at rest went down through a platform; mark it as the \"player\", and log the \"keys\" of each step",
            ),
        ];
        suite
            .untested
            .extend(untested.into_iter().filter(|it| it.0).map(|(_, name, why)| Untested::new(name, why)));
        let confirmed =
            self.sighted.values().filter(|(doubt, _)| lore.confirms(doubt)).map(|(_, finding)| finding);
        suite.sort_findings(
            super::log::one_for_each_code(confirmed.chain(self.at_end.values()).cloned().collect()),
            contract,
        );
        suite
    }
}

/// An active body's state now, and before this step if it was active all through it and moved at most once.
fn places<'a>(seen: &Seen<'a>, id: Id) -> Option<(Option<&'a State>, &'a State)> {
    let (track, start) = (seen.history.alive(id)?, seen.history.start());
    let states = track.during(start, u64::MAX);
    let is_steady = states[0].since < start
        && states.iter().all(|it| it.presence == Presence::Active && it.filter == states[0].filter)
        && states.windows(2).filter(|pair| pair[0].place != pair[1].place).count() <= 1;
    (track.now().presence == Presence::Active).then_some((is_steady.then_some(&states[0]), track.now()))
}

fn write_up(it: &Sighting, scene: &Scene<'_>, others: &[Other], seen: &Seen<'_>) -> Finding {
    let terms = &scene.setup.terms;
    Finding {
        suite: terms.suite.name.clone(),
        line: seen.frame.line.map(|line| if it.frame < scene.frame { seen.last_line } else { line }),
        y_down: terms.y == YAxis::Down,
        ..it.finding(scene.level, others, seen.frame.name)
    }
}
