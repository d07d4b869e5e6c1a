//! The keys of one game from its start: what is replayed, shrunk and saved.

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::motion::Keys;
use crate::shape::plane::Point;
use crate::text::json::Read;
use crate::text::named::suggestion;
use crate::text::{excerpt, number, thousands};

/// No game is played for more frames than this.
pub(crate) const LONGEST_GAME: u64 = 100_000;

/// Keys that are held for some frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hold {
    pub keys: Keys,
    pub frames: u32,
    /// The length of each, if that is not the usual one.
    pub lag: Option<f64>,
}

impl Hold {
    pub fn new(keys: Keys, frames: u32) -> Self {
        Self { keys, frames, lag: None }
    }
}

pub(crate) fn held(names: &[String], keys: Keys) -> Vec<&str> {
    names.iter().enumerate().filter(|(bit, _)| keys >> bit & 1 == 1).map(|(_, name)| name.as_str()).collect()
}

/// Such as `right+jump`.
pub(crate) fn spelled(names: &[String], keys: Keys) -> String {
    if keys == 0 { "nothing".into() } else { held(names, keys).join("+") }
}

pub(crate) fn bit_of(names: &[String], key: &str) -> Result<Keys> {
    let unknown = || {
        Error::input(format!(
            "`{}` is not among the keys; {}",
            excerpt(key, 40),
            suggestion(key, names.iter().map(String::as_str))
        ))
    };
    names.iter().position(|name| name == key).map(|bit| 1 << bit).ok_or_else(unknown)
}

/// `[keys, frames]` or `[keys, frames, dt]`.
pub(crate) fn read_hold(value: &Value, names: &[String]) -> Result<Hold> {
    let (keys, frames, lag) = match value.list() {
        Ok([keys, frames]) => (keys, frames, None),
        Ok([keys, frames, dt]) => (keys, frames, Some(dt.float()?)),
        _ => return Err(value.expected("[keys, frames] or [keys, frames, dt]")),
    };
    let keys = keys.each(|key| bit_of(names, key.string()?))?.into_iter().fold(0, |all, bit| all | bit);
    let frames = frames.natural()?.min(LONGEST_GAME + 1) as u32;
    if lag.is_some_and(|dt| dt <= 0.0) {
        Err(value.expected("a dt above 0"))
    } else {
        Ok(Hold { keys, frames, lag })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Script {
    /// What the driver's `place` is given before the first frame.
    pub place: Option<Point>,
    holds: Vec<Hold>,
    frames: u64,
}

impl Script {
    pub fn new(place: Option<Point>, holds: impl IntoIterator<Item = Hold>) -> Self {
        let mut script = Self { place, ..Self::default() };
        holds.into_iter().for_each(|hold| script.push(hold));
        script
    }

    pub fn holds(&self) -> &[Hold] {
        &self.holds
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    #[inline]
    pub fn push(&mut self, hold: Hold) {
        self.frames += u64::from(hold.frames);
        match self.holds.last_mut() {
            Some(last) if (last.keys, last.lag) == (hold.keys, hold.lag) => last.frames += hold.frames,
            _ if hold.frames > 0 => self.holds.push(hold),
            _ => {}
        }
    }

    /// The holds of the frames after `from`, up to `to`.
    pub fn between(&self, from: u64, to: u64) -> Vec<Hold> {
        let mut start = 0;
        let part = |hold: &Hold| {
            let end = start + u64::from(hold.frames);
            let frames = end.min(to).saturating_sub(std::mem::replace(&mut start, end).max(from)) as u32;
            (frames > 0).then_some(Hold { frames, ..*hold })
        };
        self.holds.iter().filter_map(part).collect()
    }

    pub fn cut(&self, frames: u64) -> Self {
        Self::new(self.place, self.between(0, frames))
    }

    pub fn starts_with(&self, other: &Self) -> bool {
        let Some((last, first)) = other.holds.split_last() else { return false };
        other.frames <= self.frames
            && self.place == other.place
            && self
                .holds
                .get(first.len())
                .is_some_and(|own| (own.keys, own.lag) == (last.keys, last.lag) && own.frames >= last.frames)
            && self.holds.starts_with(first)
    }

    /// Lower is simpler: from the real start, short, and with few keys.
    pub fn rank(&self) -> (bool, u64, usize, u32) {
        let effort = self.holds.iter().map(|it| it.keys.count_ones() + u32::from(it.lag.is_some())).sum();
        (self.place.is_some(), self.frames, self.holds.len(), effort)
    }

    /// Such as `right 41, right+jump 6, nothing 3`.
    pub fn spelled(&self, names: &[String]) -> String {
        let lag = |dt: f64| format!(" (dt {})", number((dt * 1e4).round() / 1e4));
        let hold = |it: &Hold| {
            format!("{} {}{}", spelled(names, it.keys), it.frames, it.lag.map(lag).unwrap_or_default())
        };
        self.holds.iter().map(hold).collect::<Vec<_>>().join(", ")
    }
}

/// A game to be played again, with what it took a whole run to learn.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Case {
    pub seed: u64,
    pub script: Script,
    /// For `thrown`: the top speed that way in the open.
    pub pace: Option<f64>,
    /// Whether nothing falls, so that no body is carried on a slope.
    pub is_top_down: bool,
}

impl Case {
    pub fn to_value(&self, names: &[String]) -> Value {
        let hold = |it: &Hold| match it.lag {
            Some(dt) => json!([held(names, it.keys), it.frames, dt]),
            None => json!([held(names, it.keys), it.frames]),
        };
        let mut value =
            json!({ "seed": self.seed, "keys": self.script.holds.iter().map(hold).collect::<Value>() });
        let more = [
            ("place", json!(self.script.place)),
            ("pace", json!(self.pace)),
            ("top_down", json!(self.is_top_down.then_some(true))),
        ];
        more.into_iter().filter(|(_, own)| !own.is_null()).for_each(|(key, own)| value[key] = own);
        value
    }

    pub fn read(value: &Value, names: &[String]) -> Result<Self> {
        let holds = value.field("keys", |holds| holds.each(|hold| read_hold(hold, names)))?;
        if holds.iter().map(|it| u64::from(it.frames)).sum::<u64>() > LONGEST_GAME {
            return Err(Error::input(format!("it is past the limit of {} frames", thousands(LONGEST_GAME))));
        }
        let place =
            value.maybe("place", |place| place.tuple().and_then(|[x, y]| Ok([x.float()?, y.float()?])))?;
        let script = Script::new(place, holds);
        if script.frames == 0 {
            return Err(Error::input("\"keys\": it has no frame"));
        }
        Ok(Self {
            seed: value.maybe("seed", Read::natural)?.unwrap_or(0),
            script,
            pace: value.maybe("pace", Read::float)?,
            is_top_down: value.maybe("top_down", Read::boolean)?.unwrap_or(false),
        })
    }
}
