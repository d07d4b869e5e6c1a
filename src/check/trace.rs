//! Judges the contacts, the hits and the solids of a real game, from its log or as it runs.

use super::world::{Event, Hit, Id, Step};
use crate::contract::Contract;
use crate::error::Result;
use crate::game::frame::Reported;
use crate::motion::Role;
use crate::oracle::script::Geometry;
use crate::recording::{Frame, Listing, Notes, Recording, file};
use crate::report::Report;
use crate::shape::typed::AnyShape;
use crate::shape::{Format, Rectangle, Shape, TileMap};

/// Judges a recording in JSON Lines. It streams, so the recording may be of any length.
///
/// ```
/// let log = r#"
/// {"bodies":[{"id":"hero","rect":[0,0,2,2]},{"id":"lava","rect":[1,1,4,4]}],"events":[["enter","hero","lava"]]}
/// {"bodies":[{"id":"lava","rect":[1,1,4,4]}],"events":[]}
/// "#;
/// let report = hitproof::trace::check(log.as_bytes(), &hitproof::Contract::new())?;
/// let finding = report.findings().next().unwrap();
/// assert_eq!((finding.code.as_str(), finding.line), ("stale-contact-after-removal", Some(3)));
/// # Ok::<(), hitproof::Error>(())
/// ```
pub fn check(recording: impl std::io::Read, contract: &Contract) -> Result<Report> {
    file::check(recording, contract, "the recording")
}

/// A judge to feed step by step, inside a test or a debug build.
///
/// ```
/// use hitproof::world::{Event, Id, Op, Step};
/// use hitproof::{Contract, Xywh, trace::Checker};
///
/// let mut checker = Checker::new(&Contract::new())?;
/// let ops = vec![Op::add(Id(1), Xywh::new(0, 0, 2, 2)), Op::add(Id(2), Xywh::new(1, 1, 2, 2))];
/// checker.step(&Step::new(1.0 / 60.0, ops), &[Event::Enter(Id(1), Id(2))])?;
/// checker.report().assert();
/// # Ok::<(), hitproof::Error>(())
/// ```
pub struct Checker<R> {
    recording: Recording,
    /// What has been said of the next step so far.
    reported: Reported,
    notes: Notes,
    rectangle: std::marker::PhantomData<fn(R)>,
}

impl<R: Rectangle> Checker<R> {
    /// A judge of an empty world.
    pub fn new(contract: &Contract) -> Result<Self> {
        Ok(Self {
            recording: Recording::new(Format::of::<R>(), contract)?,
            reported: Reported::default(),
            notes: Notes::default(),
            rectangle: std::marker::PhantomData,
        })
    }

    /// Judges the events that the game gave for a step.
    ///
    /// Wrong events go into the report. An error means that the step itself is not valid, and changes nothing.
    pub fn step(&mut self, step: &Step<R>, events: &[Event]) -> Result<()> {
        self.judge(step.untyped()?, events)
    }

    /// The same for a step with any shapes.
    pub fn step_shapes(&mut self, step: &Step<AnyShape<R>>, events: &[Event]) -> Result<()> {
        let untyped = |shape: &AnyShape<R>| Shape::from_any(shape).and_then(|it| it.check().map(|()| it));
        self.judge(step.convert(untyped)?, events)
    }

    /// Notes a hit of the next step. Hits are judged, from the first step on, once this or [`hits`](Self::hits) is called.
    pub fn hit(&mut self, hit: Hit) {
        self.hits(&[hit]);
    }

    /// Notes the hits of the next step, even if there are none. So a game that never deals one fails too.
    pub fn hits(&mut self, hits: &[Hit]) {
        self.reported.hits.extend(hits);
        self.notes.has_hits = true;
    }

    /// Notes a `stay` event of the next step.
    pub fn stay(&mut self, a: Id, b: Id) {
        self.reported.stays.push((a, b));
    }

    /// Sets the tile map, from the next step on.
    pub fn set_map(&mut self, map: TileMap) {
        self.notes.level.map = Some(map);
    }

    /// Sets the solids that stand still, and the map and the bounds if the level has them, from the next step on.
    pub fn set_level(&mut self, level: super::play::Level) -> Result<()> {
        self.notes.level = level.parts()?;
        Ok(())
    }

    /// Makes a body a solid that blocks only what comes from this side, such as `[0.0, -1.0]`, from the next step on.
    pub fn set_one_way(&mut self, id: Id, side: [f64; 2]) -> Result<()> {
        let one_way = Some(crate::motion::level::side(side)?);
        self.notes.roles.push((id, Role { solid: true, one_way, ..self.role(id) }));
        Ok(())
    }

    /// Makes a body a player, which collides and takes pickups, from the next step on.
    pub fn set_player(&mut self, id: Id) {
        self.notes.roles.push((id, Role { player: true, collides: true, ..self.role(id) }));
    }

    /// Makes a body one that vanishes when a player meets it, from the next step on.
    pub fn set_pickup(&mut self, id: Id) {
        self.notes.roles.push((id, Role { pickup: true, ..self.role(id) }));
    }

    /// Says whether a body is solid, from the next step on. That step may be the one that adds it.
    pub fn set_solid(&mut self, id: Id, solid: bool) {
        self.notes.roles.push((id, Role { solid, one_way: None, ..self.role(id) }));
    }

    /// Says whether a body must stay out of solids, from the next step on.
    pub fn set_collides(&mut self, id: Id, collides: bool) {
        self.notes.roles.push((id, Role { collides, ..self.role(id) }));
    }

    /// Lets a body pass through solids in the next step.
    pub fn teleport(&mut self, id: Id) {
        self.notes.teleported.push(id);
    }

    fn role(&self, id: Id) -> Role {
        let noted = self.notes.roles.iter().rfind(|(own, _)| *own == id);
        noted.map_or_else(|| self.recording.role(id), |(_, role)| *role)
    }

    fn judge(&mut self, step: Step<Geometry>, events: &[Event]) -> Result<()> {
        self.reported.events = events.to_vec();
        self.notes.listing = Listing::Always;
        let (reported, notes, name) = (&self.reported, &self.notes, &|id: Id| id.to_string());
        self.recording.judge(&Frame { step: &step, ordered: true, reported, notes, line: None, name })?;
        (self.reported, self.notes) = Default::default();
        Ok(())
    }

    /// Whether anything has been wrong so far that no later step can excuse. It is cheap enough to ask after every step.
    pub fn has_findings(&self) -> bool {
        self.recording.has_findings()
    }

    /// The verdict so far.
    pub fn report(&self) -> Report {
        self.recording.report("the game")
    }
}

impl<R> std::fmt::Debug for Checker<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checker").field("steps", &self.recording.history.step_count).finish_non_exhaustive()
    }
}
