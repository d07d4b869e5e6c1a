//! What a driver gives: its level, and the bodies and events of a frame. A mistake in them shows when they are judged.

use std::borrow::Cow;

use crate::error::{Error, ErrorKind, Result};
use crate::exact::{Num, Sealed};
use crate::game::frame::{self, Actor, Flags, id_of};
use crate::motion::level::{self, Pieces, check_size};
use crate::oracle::script::{self, Damage, Event, Filter, Hit, Id};
use crate::recording::NewLevel;
use crate::shape::typed::Shape;
use crate::shape::{self, Bounds, Form, Rectangle, TileMap};

/// In `f64`, so that the shapes of one game may be of several number types.
#[inline]
fn untyped<S: Shape>(shape: &S) -> Result<shape::Shape> {
    let numbers: Vec<Num> =
        shape.numbers().into_iter().map(|number| Num::Float(number.into_num().approx())).collect();
    if let Some(wrong) = numbers.iter().find(|it| !it.is_finite()) {
        return Err(Error::new(
            ErrorKind::NotFinite,
            format!("the {} has the number {}", S::KIND, wrong.approx()),
        ));
    }
    shape::Shape::from_numbers(S::KIND, S::FORM.unwrap_or(Form::Xywh), &numbers)
}

/// What stands still in a game.
#[derive(Default)]
#[must_use]
pub struct Level {
    pieces: Pieces,
    map: Option<TileMap>,
    bounds: Option<Bounds>,
    mistake: Option<Error>,
}

impl Level {
    /// A level with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds solids. A polygon may be concave.
    pub fn solids<'a, S: Shape>(self, shapes: impl IntoIterator<Item = &'a S>) -> Self {
        self.add(shapes, None)
    }

    /// Adds solids that block only what comes from this side, such as `[0.0, -1.0]` for the top where y grows downwards.
    pub fn one_way<'a, S: Shape>(self, shapes: impl IntoIterator<Item = &'a S>, side: [f64; 2]) -> Self {
        self.add(shapes, Some(side))
    }

    fn add<'a, S: Shape>(mut self, shapes: impl IntoIterator<Item = &'a S>, side: Option<[f64; 2]>) -> Self {
        let mut add = |shape: &S| self.pieces.add(&untyped(shape)?, side.map(level::side).transpose()?);
        let outcome = shapes.into_iter().try_for_each(&mut add);
        Self { mistake: self.mistake.or(outcome.err()), ..self }
    }

    /// Sets its tile map.
    pub fn map(self, map: TileMap) -> Self {
        Self { map: Some(map), ..self }
    }

    /// Sets the rectangle that nothing may leave.
    pub fn bounds<R: Rectangle>(self, rect: R) -> Self {
        let bounds = untyped(&rect).and_then(|it| check_size(&it).map(|()| it.bounds()));
        Self { bounds: bounds.clone().ok(), mistake: self.mistake.or(bounds.err()), ..self }
    }

    pub(crate) fn parts(self) -> Result<NewLevel> {
        self.mistake
            .map_or(Ok(NewLevel { map: self.map, solids: Some(self.pieces.all), bounds: self.bounds }), Err)
    }

    pub(super) fn whole(self) -> Result<level::Level> {
        let (NewLevel { map, solids, bounds }, mut level) = (self.parts()?, level::Level::default());
        level.set_solids(solids.unwrap_or_default());
        (level.map, level.bounds) = (map, bounds);
        Ok(level)
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Level").field("solids", &self.pieces.all.len()).finish_non_exhaustive()
    }
}

/// What tells a body from the others, in every frame: a string or a whole number.
#[derive(Clone, Debug)]
pub struct Name(Id, Option<Cow<'static, str>>);

impl From<&'static str> for Name {
    #[inline]
    fn from(name: &'static str) -> Self {
        Self(id_of(name), Some(name.into()))
    }
}

impl From<String> for Name {
    fn from(name: String) -> Self {
        Self(id_of(&name), Some(name.into()))
    }
}

macro_rules! name_from_number {
    ($($kind:ty)*) => {$(
        impl From<$kind> for Name {
            fn from(number: $kind) -> Self {
                Self(Id(number as u64), None)
            }
        }
    )*};
}
name_from_number!(i32 u32 u64 usize);

/// A body in one frame. Unless it is given a role, it is only seen.
#[derive(Clone, Debug)]
#[must_use]
pub struct Body(Result<Actor>);

impl Body {
    /// A body with this convex shape.
    #[inline]
    pub fn new(id: impl Into<Name>, shape: &impl Shape) -> Self {
        let Name(id, name) = id.into();
        match untyped(shape).and_then(|it| check_size(&it).map(|()| it)) {
            Ok(shape) => {
                Self(Ok(Actor { body: script::Body::new(id, shape), flags: Flags::default(), name }))
            }
            Err(error) => Self(Err(error.at(format_args!(
                "body {}",
                name.map_or(id.to_string(), |it| crate::text::excerpt(&it, 60))
            )))),
        }
    }

    #[inline]
    fn with(mut self, change: impl FnOnce(&mut Actor)) -> Self {
        if let Ok(actor) = &mut self.0 {
            change(actor);
        }
        self
    }

    /// The keys move it. It collides.
    #[inline]
    pub fn player(self) -> Self {
        self.with(|it| it.flags.player = Some(true))
    }

    /// Whether it must stay out of solids.
    pub fn collides(self, collides: bool) -> Self {
        self.with(|it| it.flags.collides = Some(collides))
    }

    /// It is a solid, which may move.
    pub fn solid(self) -> Self {
        self.with(|it| it.flags.solid = Some(true))
    }

    /// It is a solid that blocks only what comes from this side.
    pub fn one_way(self, side: [f64; 2]) -> Self {
        level::side(side)
            .map_or_else(|error| Self(Err(error)), |side| self.with(|it| it.flags.one_way = Some(side)))
    }

    /// It vanishes when a player meets it.
    pub fn pickup(self) -> Self {
        self.with(|it| it.flags.pickup = Some(true))
    }

    /// Whether the game has put it here on purpose, in this frame.
    pub fn teleport(self, teleport: bool) -> Self {
        self.with(|it| it.flags.teleport = teleport)
    }

    /// Whether it touches anything.
    pub fn enabled(self, enabled: bool) -> Self {
        self.with(|it| it.flags.enabled = Some(enabled))
    }

    /// Its layers, and those that it looks for.
    pub fn filter(self, filter: Filter) -> Self {
        self.with(|it| it.body.filter = filter)
    }

    /// It is a hazard with this rule.
    pub fn rule(self, damage: Damage) -> Self {
        self.with(|it| it.body.damage = Some(damage))
    }

    /// A hit makes it invulnerable for this many seconds.
    pub fn cooldown(self, seconds: f64) -> Self {
        self.with(|it| it.body.cooldown = Some(seconds))
    }
}

/// One frame of a game.
#[derive(Clone, Debug)]
#[must_use]
pub struct Frame(pub(super) Result<frame::Frame>);

impl Frame {
    /// A frame with every body that is alive.
    #[inline]
    pub fn new(bodies: impl IntoIterator<Item = Body>) -> Self {
        let (bodies, mut all) = (bodies.into_iter(), frame::Frame::default());
        all.bodies.reserve_exact(bodies.size_hint().0);
        for Body(actor) in bodies {
            match actor {
                Ok(actor) => all.bodies.push(actor),
                Err(error) => return Self(Err(error)),
            }
        }
        Self(Ok(all))
    }

    fn with(mut self, change: impl FnOnce(&mut frame::Frame)) -> Self {
        if let Ok(frame) = &mut self.0 {
            change(frame);
        }
        self
    }

    /// Whether the game has ended, or its level has changed. Such a frame is not judged.
    pub fn over(self, is_over: bool) -> Self {
        self.with(|it| it.is_over = is_over)
    }

    /// Whether the game has put every body where it is on purpose.
    pub fn teleport(self, teleport: bool) -> Self {
        self.with(|it| it.teleport = teleport)
    }

    /// The contacts that end in this frame, and those that begin. Call it in every frame, even with none.
    pub fn contacts<A: Into<Name>, B: Into<Name>>(
        self,
        exits: impl IntoIterator<Item = (A, B)>,
        enters: impl IntoIterator<Item = (A, B)>,
    ) -> Self {
        let all =
            exits.into_iter().map(|pair| (false, pair)).chain(enters.into_iter().map(|pair| (true, pair)));
        let events = all.map(|(enters, (a, b))| Event::new(enters, (a.into().0, b.into().0)));
        self.with(|it| it.reported.get_or_insert_default().events.extend(events))
    }

    /// The hits of this frame, each as its hazard and its target.
    pub fn hits<A: Into<Name>, B: Into<Name>>(self, hits: impl IntoIterator<Item = (A, B)>) -> Self {
        let hits =
            hits.into_iter().map(|(hazard, target)| Hit { hazard: hazard.into().0, target: target.into().0 });
        self.with(|it| it.reported.get_or_insert_default().hits.extend(hits))
    }
}
