//! A frame of a game, as a driver or a recording gives it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::Value;

use super::spelling::{self, Spelling};
use crate::error::Result;
use crate::motion::Role;
use crate::motion::level::{Piece, read_side};
use crate::oracle::script::{Body, Event, Geometry, Hit, Id};
use crate::script::answer::{Signal, read_signal};
use crate::script::wire::IdReader;
use crate::shape::plane::Point;
use crate::text::excerpt;
use crate::text::json::Read;
use crate::text::named::same_name;

/// Ids from here on stand for names.
pub(crate) const FIRST_NAMED: u64 = 1 << 63;

/// What a game reported in a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reported {
    pub events: Vec<Event>,
    pub stays: Vec<(Id, Id)>,
    pub hits: Vec<Hit>,
}

impl Reported {
    pub fn read(events: &Value, read_id: &mut IdReader<'_>) -> Result<Self> {
        let mut reported = Self::default();
        for event in events.list()? {
            let [kind, a, b] = event.tuple()?;
            let is = |name| kind.as_str().is_some_and(|kind| same_name(name, kind));
            if is("hit") {
                reported.hits.push(Hit { hazard: read_id(a)?, target: read_id(b)? });
            } else if !["enter", "exit", "stay"].into_iter().any(is) {
                return Err(kind.expected(r#""enter" or "exit", "stay" or "hit""#));
            } else {
                match read_signal(event, read_id)? {
                    Signal::Change(event) => reported.events.push(event),
                    Signal::Stay(a, b) => reported.stays.push((a, b)),
                }
            }
        }
        Ok(reported)
    }
}

/// The keys of a body that only whole games have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flags {
    pub enabled: Option<bool>,
    pub solid: Option<bool>,
    pub one_way: Option<Point>,
    pub collides: Option<bool>,
    pub player: Option<bool>,
    pub pickup: Option<bool>,
    pub teleport: bool,
    pub no_events: bool,
}

impl Flags {
    /// `plain` is how many keys the value has without any. A recording that `is_log` may use `player`, `pickup` and
    /// `one_way` for things of its own, such as a player's number.
    pub fn read(value: &Value, plain: usize, spelling: &mut Spelling, is_log: bool) -> Result<Self> {
        if value.as_object().is_none_or(|keys| keys.len() <= plain) {
            return Ok(Self::default());
        }
        spelling.check(value, spelling::BODY)?;
        let flag = |key| value.maybe(key, Read::boolean);
        let or_own = |key| flag(key).or_else(|error| if is_log { Ok(None) } else { Err(error) });
        let one_way =
            value.maybe("one_way", read_side).or_else(|error| if is_log { Ok(None) } else { Err(error) });
        Ok(Self {
            enabled: flag("enabled")?,
            solid: flag("solid")?,
            one_way: one_way?.flatten(),
            collides: flag("collides")?,
            player: or_own("player")?,
            pickup: or_own("pickup")?,
            teleport: flag("teleport")?.unwrap_or(false),
            no_events: or_own("no_events")?.unwrap_or(false),
        })
    }

    /// What they leave unsaid is as in `or`.
    #[inline]
    pub fn role(&self, or: Role) -> Role {
        let solid = self.solid.unwrap_or(or.solid || self.one_way.is_some());
        Role {
            solid,
            one_way: self.one_way.or(or.one_way).filter(|_| solid),
            collides: self.collides.unwrap_or(or.collides || self.player == Some(true)),
            player: self.player.unwrap_or(or.player),
            pickup: self.pickup.unwrap_or(or.pickup),
            no_events: self.no_events || or.no_events,
        }
    }
}

/// A body in a frame of a played game.
#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub body: Body<Geometry>,
    pub flags: Flags,
    /// `None` if its id is a number.
    pub name: Option<Cow<'static, str>>,
}

impl Actor {
    pub fn is_enabled(&self) -> bool {
        self.flags.enabled != Some(false)
    }

    pub fn shown_name(&self) -> String {
        self.name
            .as_ref()
            .map_or_else(|| self.body.id.to_string(), |name| format!("\"{}\"", excerpt(name, 60)))
    }
}

/// The same in every game and every process. This is FNV-1a.
pub(crate) fn id_of(name: &str) -> Id {
    Id(name
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
        | FIRST_NAMED)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub bodies: Vec<Actor>,
    /// `None` if it has no list of events.
    pub reported: Option<Reported>,
    /// Every body was put where it is on purpose.
    pub teleport: bool,
    pub is_over: bool,
    /// The level's solids from now on, if they have changed.
    pub solids: Option<Vec<Piece>>,
}

/// What a game says that it has left out, by name, and why.
#[derive(Default)]
pub(crate) struct LeftOut(pub BTreeMap<String, String>);

impl LeftOut {
    const MOST: usize = 32;

    /// Anything but reasons under the key `untested` is the game's own.
    pub fn read(&mut self, value: &Value) {
        for (name, reason) in value.optional("untested").and_then(Value::as_object).into_iter().flatten() {
            if let Some(reason) = reason.as_str().filter(|_| self.0.len() < Self::MOST) {
                self.0.entry(excerpt(name, 40)).or_insert_with(|| excerpt(reason, 300));
            }
        }
    }
}

impl Frame {
    pub fn name_of(&self, id: Id) -> Option<String> {
        self.bodies.iter().find(|it| it.body.id == id).map(Actor::shown_name)
    }
}
