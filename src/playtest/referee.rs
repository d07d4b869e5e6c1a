//! Judges the frames of one game: its motion always, and its events where the whole game is seen.

use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::game::frame::Frame;
use crate::motion::{Felt, Figure, Mover, Other, Remarks, Role, Scene, Track};
use crate::oracle::near::{Reach, Tree};
use crate::oracle::script::{Id, Step};
use crate::recording::{self, Listing, Notes, Recording};
use crate::report::Finding;
use crate::script::id_table::IdMap;
use crate::shape::{Bounds, Format};

/// With more pairs of bodies than this, a tree finds those that are near.
const FEW_PAIRS: usize = 4096;

#[derive(Clone)]
struct Known {
    id: Id,
    /// `None` before its first frame.
    last: Option<(Bounds, Role)>,
    track: Option<Box<Track>>,
}

/// The body that the search follows: the first player.
#[derive(Clone)]
pub(super) struct Hero {
    pub id: Id,
    pub figure: Figure,
    pub felt: Felt,
    pub has_respawned: bool,
}

/// The bodies of the last frame, in its order.
#[derive(Default)]
pub(super) struct Cast {
    pub all: Vec<Other>,
    near: Vec<Other>,
}

/// A clone goes on from the same frame.
#[derive(Clone, Default)]
pub(super) struct Referee {
    known: Vec<Known>,
    /// The level's bounds, or else the box around its solids and the first frame's.
    pub area: Option<Bounds>,
    pub hero: Option<Hero>,
    /// The pickups and solid bodies that are left. Fewer is further.
    pub remaining: usize,
}

impl Referee {
    pub fn bodies(&self) -> usize {
        self.known.len()
    }

    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.known.iter().filter_map(|it| it.track.as_deref())
    }

    /// Puts the bodies that it knows in the frame's order.
    fn align(&mut self, frame: &Frame) -> Result<()> {
        if self.known.iter().map(|it| it.id).eq(frame.bodies.iter().map(|it| it.body.id)) {
            return Ok(());
        }
        let mut old: IdMap<Id, Option<Known>> = self.known.drain(..).map(|it| (it.id, Some(it))).collect();
        for actor in &frame.bodies {
            let id = actor.body.id;
            let known = old.insert(id, None).unwrap_or(Some(Known { id, last: None, track: None }));
            let twice =
                || Error::input(format!("step(): the id {} stands twice in \"bodies\"", actor.shown_name()));
            self.known.push(known.ok_or_else(twice)?);
        }
        Ok(())
    }

    pub fn step(
        &mut self,
        scene: Scene<'_>,
        frame: &Frame,
        home: Option<&Figure>,
        cast: &mut Cast,
        remarks: &mut Remarks,
    ) -> Result<()> {
        self.align(frame)?;
        cast.all.clear();
        let (mut is_reset, mut colliders, mut has_respawned) =
            (frame.teleport || frame.solids.is_some(), 0, false);
        self.remaining = 0;
        for (actor, known) in frame.bodies.iter().zip(&mut self.known) {
            let figure = Figure::of(&actor.body.rect);
            let role = if actor.is_enabled() { actor.flags.role(Role::default()) } else { Role::default() };
            let last = known
                .last
                .replace((figure.bounds, role))
                .filter(|last| last.1 == role && !actor.flags.teleport);
            let respawns =
                role.player && known.track.as_ref().is_some_and(|it| it.respawns(self.area, &figure));
            (is_reset, has_respawned) = (is_reset || respawns, has_respawned || respawns);
            known.track.take_if(|_| !role.collides);
            colliders += usize::from(role.collides);
            self.remaining += usize::from(role.pickup || role.solid);
            cast.all.push(Other { id: known.id, figure, before: last.map(|last| last.0), role });
        }
        cast.all.iter_mut().filter(|_| is_reset).for_each(|it| it.before = None);
        if self.area.is_none() {
            let first = cast.all.iter().filter(|it| it.role.solid).map(|it| it.figure.bounds);
            self.area = scene.level.bounds.or(first.chain(scene.level.extent()).reduce(|a, b| a.union(&b)));
        }

        let scene = &Scene { area: self.area, ..scene };
        let filter = |at: usize| frame.bodies[at].body.filter;
        let swept = |at: usize, it: &Other| Reach {
            bounds: it.before.map_or(it.figure.bounds, |was| was.union(&it.figure.bounds)),
            filter: filter(at),
        };
        let tree = (colliders * cast.all.len() > FEW_PAIRS)
            .then(|| Tree::new(cast.all.iter().enumerate().map(|(at, it)| (swept(at, it), at)).collect()));
        self.hero = None;
        for (at, (own, known)) in cast.all.iter().zip(&mut self.known).enumerate() {
            let (shape, role) = (&frame.bodies[at].body.rect, own.role);
            let mut felt = Felt::default();
            if role.collides {
                let mover = Mover {
                    id: own.id,
                    shape,
                    figure: &own.figure,
                    role,
                    mask: filter(at).mask,
                    has_jumped: own.before.is_none(),
                };
                let track = known.track.get_or_insert_with(|| {
                    Box::new(Track::new(&mover, home.filter(|_| role.player), scene.frame))
                });
                let reach = Reach { bounds: track.reach(&mover), filter: filter(at) };
                cast.near.clear();
                let mut add = |other: usize| {
                    if other != at
                        && frame.bodies[other].is_enabled()
                        && filter(at).sees(filter(other))
                        && filter(other).sees(filter(at))
                    {
                        cast.near.push(cast.all[other].clone());
                    }
                };
                match &tree {
                    Some(tree) => tree.visit(&reach, &mut |_, other| add(other)),
                    None => cast
                        .all
                        .iter()
                        .enumerate()
                        .filter(|(other, it)| swept(*other, it).meets(&reach))
                        .for_each(|(other, _)| add(other)),
                }
                felt = track.step(scene, &mover, &cast.near, remarks);
            }
            if role.player && self.hero.is_none() {
                self.hero = Some(Hero { id: own.id, figure: own.figure.clone(), felt, has_respawned });
            }
        }
        Ok(())
    }
}

/// A game's events and hits, judged as those of a recording are.
pub(super) struct Events {
    recording: Recording,
    names: IdMap<Id, String>,
}

impl Events {
    pub fn new(format: Format, contract: &Contract) -> Result<Self> {
        Ok(Self { recording: Recording::new(format, contract)?, names: IdMap::default() })
    }

    pub fn step(&mut self, frame: &Frame, dt: f64) -> Result<()> {
        let actors = || frame.bodies.iter().filter(|it| !it.flags.no_events);
        for actor in actors() {
            self.names.entry(actor.body.id).or_insert_with(|| actor.shown_name());
        }
        let name = &|id: Id| self.names.get(&id).cloned().unwrap_or_else(|| "that is in no frame".into());
        let listing = if frame.reported.is_some() { Listing::Chosen } else { Listing::Absent };
        let mut notes = Notes { listing, has_hits: true, all_teleported: frame.teleport, ..Notes::default() };
        let bodies = actors().map(|it| (it.body.clone(), it.flags)).collect();
        let step = &Step::new(dt, self.recording.changes(bodies, &mut notes, name)?);
        let reported = &frame.reported.clone().unwrap_or_default();
        let frame = recording::Frame { step, ordered: false, reported, notes: &notes, line: None, name };
        self.recording.judge(&frame).map_err(|error| error.at("step()"))
    }

    /// The judge of motion has seen the same frames with their level, so its findings here are left out.
    pub fn findings(&self) -> Vec<Finding> {
        let report = self.recording.has_findings().then(|| self.recording.report(""));
        report
            .into_iter()
            .flat_map(|it| it.suites)
            .filter(|it| it.suite != "tiles")
            .flat_map(|it| it.findings)
            .collect()
    }
}
