//! Turns and their answers, as the protocol spells them.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::frame::{Actor, FIRST_NAMED, Flags, Frame, LeftOut, Reported, id_of};
use super::keys::{Hold, held, read_hold};
use super::spelling::{self, Spelling};
use super::turn::{Answer, Start, Turn};
use crate::error::{Error, Result};
use crate::model::failure::{Failure, code};
use crate::motion::Level;
use crate::motion::level::{Piece, Pieces, check_size, read_bounds};
use crate::oracle::script::{Id, Op};
use crate::script::wire::read_body;
use crate::shape::{Bounds, Format, TileMap};
use crate::text::excerpt;
use crate::text::json::{self, Object, Read, ToJson};
use crate::text::named::{same_name, suggestion};
use crate::text::stream::split_off_list;

impl ToJson for Turn<'_> {
    fn write(&self, out: &mut Vec<u8>) {
        let object = match self.start {
            Start::Running => Object::begin(out),
            Start::Slot(slot) => Object::begin(out).field("from", slot),
            Start::New { seed, place, wants_level } => Object::begin(out)
                .field("seed", seed)
                .optional("place", place)
                .optional("level", wants_level.then_some(true)),
        };
        let holds: Value = self
            .holds
            .iter()
            .map(|it| json!([held(self.names, it.keys), it.frames, it.lag.unwrap_or(self.dt)]))
            .collect();
        object
            .field("holds", holds)
            .optional("quiet", self.is_quiet.then_some(true))
            .optional("keep", self.keep)
            .end();
    }
}

/// The adapter's side: gives `play` the turn in a request, and spells its answer.
pub(crate) fn serve(
    value: &Value,
    names: &[String],
    play: impl FnOnce(&Turn<'_>) -> Result<Answer>,
) -> Result<String> {
    let flag = |key| value.maybe(key, Read::boolean).map(|it| it == Some(true));
    let slot = |key| value.maybe(key, Read::natural).map(|slot| slot.map(|it| it as usize));
    let place =
        value.maybe("place", |place| place.tuple().and_then(|[x, y]| Ok([x.float()?, y.float()?])))?;
    let start = match value.maybe("seed", Read::natural)? {
        Some(seed) => Start::New { seed, place, wants_level: flag("level")? },
        None => slot("from")?.map_or(Start::Running, Start::Slot),
    };
    let holds: Vec<Hold> = value.field("holds", |holds| holds.each(|hold| read_hold(hold, names)))?;
    let dt = crate::script::USUAL_DT;
    let answer =
        play(&Turn { start, names, dt, holds: &holds, is_quiet: flag("quiet")?, keep: slot("keep")? })?;
    let has =
        [("place", answer.can_place), ("copy", answer.can_copy)].into_iter().filter(|it| it.1).map(|it| it.0);
    let mut out = Vec::new();
    Object::begin(&mut out)
        .optional("level", answer.level.as_ref().map(level_value))
        .field("has", has.collect::<Vec<_>>())
        .field("frames", answer.frames.iter().map(frame_value).collect::<Value>())
        .optional("error", answer.failure.map(|it| it.message))
        .end();
    Ok(String::from_utf8_lossy(&out).into_owned())
}

/// In the form `xywh`.
fn level_value(level: &Level) -> Value {
    let rect = |it: &Bounds| json!([it.low, it.size()].as_flattened());
    let solid = |Piece { figure, one_way, .. }: &Piece| {
        let (kind, numbers) = match figure.outline.as_deref().map(|it| (&it.points[..], it.radius)) {
            None => ("rect", rect(&figure.bounds)),
            Some((&[[x, y]], radius)) => ("circle", json!([x, y, radius])),
            Some((&[[x0, y0], [x1, y1]], radius)) => ("capsule", json!([x0, y0, x1, y1, radius])),
            Some((points, _)) => ("polygon", json!(points)),
        };
        json!({ kind: numbers, "one_way": one_way })
    };
    let map = level.map.as_ref().map(|map| json!({ "tile": map.tile(), "rows": map.lines() }));
    json!({ "solids": level.pieces().iter().map(solid).collect::<Value>(), "map": map, "bounds": level.bounds.as_ref().map(rect) })
}

fn frame_value(frame: &Frame) -> Value {
    let body = |Actor { body, flags, name }: &Actor| {
        let mut value = json::parse(&Op::Add(body.clone()).to_json()).unwrap_or_default();
        let Flags { enabled, solid, one_way, collides, player, pickup, teleport, .. } = *flags;
        let more = json!({
            "id": name, "enabled": enabled, "solid": solid, "one_way": one_way, "collides": collides, "player": player,
            "pickup": pickup, "teleport": teleport.then_some(true),
        });
        for (key, own) in more.as_object().into_iter().flatten().filter(|(_, own)| !own.is_null()) {
            value[key] = own.clone();
        }
        value
    };
    let events = frame.reported.as_ref().map(|Reported { events, stays, hits }| {
        let changes = events.iter().map(|it| (if it.is_enter() { "enter" } else { "exit" }, it.ids()));
        let all = changes
            .chain(stays.iter().map(|ids| ("stay", *ids)))
            .chain(hits.iter().map(|it| ("hit", (it.hazard, it.target))));
        all.map(|(kind, (a, b))| json!([kind, a.0, b.0])).collect::<Value>()
    });
    json!({ "bodies": frame.bodies.iter().map(body).collect::<Value>(), "events": events, "teleport": frame.teleport, "over": frame.is_over })
}

/// Reads the answers of one adapter.
pub(crate) struct Reader {
    format: Format,
    spelling: Spelling,
    /// The bodies of the last frame.
    last: Vec<Actor>,
    pub left_out: LeftOut,
    /// What the driver wants the report to say.
    pub notes: Vec<String>,
}

/// A frame, whose bodies may be given as a change from the last.
type Given = (Frame, Option<Change>);

struct Change {
    /// Each with whether only its shape is given.
    changed: Vec<(Actor, bool)>,
    removed: Vec<Id>,
}

fn apply(Change { changed, removed }: Change, last: &[Actor]) -> Vec<Actor> {
    let mut all: Vec<Actor> = last.iter().filter(|it| !removed.contains(&it.body.id)).cloned().collect();
    for (actor, is_bare) in changed {
        match all.iter_mut().find(|it| it.body.id == actor.body.id) {
            Some(old) if is_bare => old.body.rect = actor.body.rect,
            Some(old) => *old = actor,
            None => all.push(actor),
        }
    }
    all
}

fn read_id(value: &Value) -> Result<Id> {
    match value.as_str() {
        Some(name) => Ok(id_of(name)),
        None => {
            let number =
                value.integer().ok_or_else(|| value.expected("an id: a whole number or a string"))?;
            Ok(Id(if number < 0 { number as u64 & !FIRST_NAMED } else { number as u64 }))
        }
    }
}

/// Whether a list of numbers has a NaN or an infinity, which JavaScript writes as null.
fn has_non_finite(value: &Value) -> bool {
    let is_one = |item: &Value| {
        item.is_null() || item.as_str().is_some_and(|it| it.parse::<f64>().is_ok_and(|it| !it.is_finite()))
    };
    match value {
        Value::Array(items) => items.iter().any(|item| is_one(item) || has_non_finite(item)),
        Value::Object(entries) => entries.iter().any(|(key, own)| key != "events" && has_non_finite(own)),
        _ => false,
    }
}

impl Reader {
    pub fn new(format: Format) -> Self {
        let (spelling, last, left_out, notes) = Default::default();
        Self { format, spelling, last, left_out, notes }
    }

    /// An error is a mistake in the driver. What the game itself does wrong is the answer's `failure`.
    pub fn answer(&mut self, text: &str, wants_level: bool) -> Result<Answer> {
        let (mut answer, mut given) = (Answer::default(), Vec::new());
        let rest = if wants_level {
            // A level may be too large to be held as a tree.
            let mut fields: BTreeMap<String, &RawValue> =
                serde_json::from_str(text).map_err(|_| not_an_answer(text))?;
            let level = fields.remove("level").map(|level| self.level(level.get()));
            answer.level = level.transpose().map_err(|error| error.at("level()"))?;
            fields
                .into_iter()
                .map(|(key, raw)| Ok((key, json::parse(raw.get())?)))
                .collect::<Result<Value>>()?
        } else if let Some((rest, frames)) = split_off_list(text, "frames", |frame| self.frame(frame)) {
            given = frames;
            rest
        } else {
            json::parse(text).ok().filter(Value::is_object).ok_or_else(|| not_an_answer(text))?
        };
        for frame in rest.maybe("frames", Read::list)?.unwrap_or_default() {
            match self.frame(frame) {
                Ok(frame) => given.push(frame),
                Err(error) if has_non_finite(frame) => {
                    answer.failure = Some(Failure::new(code::BAD_ANSWER, error.to_string()));
                    break;
                }
                Err(error) => return Err(error.at("step()")),
            }
        }
        for (mut frame, change) in given {
            if let Some(change) = change {
                let last = answer.frames.last().map_or(&self.last, |it| &it.bodies);
                frame.bodies = apply(change, last);
            }
            answer.frames.push(frame);
        }
        answer.frames.last().inspect(|it| self.last.clone_from(&it.bodies));
        self.left_out.read(&rest);
        if let Some(notes) = rest.maybe("notes", |notes| notes.each(|it| Ok(excerpt(it.string()?, 600))))? {
            self.notes = notes;
        }
        answer.exits = rest.maybe("exits", Read::boolean)? == Some(true);
        if let Some(mistake) = rest.maybe("mistake", Read::string)? {
            return Err(Error::input(excerpt(mistake, 600)));
        }
        let has = rest.maybe("has", Read::list)?.unwrap_or_default();
        (answer.can_place, answer.can_copy) =
            (has.iter().any(|it| it == "place"), has.iter().any(|it| it == "copy"));
        let crash = rest.optional("error").map(|error| {
            let text = error.as_str().map_or_else(|| error.to_string(), str::to_owned);
            let mut lines = text.lines().take(12).map(|line| excerpt(line, 300));
            let message = lines.next().unwrap_or_default();
            Box::new(Failure { code: code::CRASH, message, details: lines.collect(), cost: 0 })
        });
        Ok(Answer { failure: answer.failure.or(crash), ..answer })
    }

    fn level(&self, text: &str) -> Result<Level> {
        const KEYS: [&str; 3] = ["solids", "map", "bounds"];
        let (mut pieces, mut mistake, mut index) = (Pieces::default(), None, 0);
        let mut read = |solid: &Value| {
            index += 1;
            let outcome = pieces
                .read(solid, self.format)
                .map_err(|error| error.at(format_args!("\"solids\", item {index}")));
            outcome.inspect_err(|error| mistake = Some(error.clone()))
        };
        let streamed = split_off_list(text, "solids", &mut read).map(|(rest, _)| rest);
        let value = match (streamed, mistake) {
            (_, Some(mistake)) => return Err(mistake),
            (Some(rest), _) => rest,
            _ => json::parse(text)?,
        };
        // Lua cannot tell an empty table from an empty list.
        let keys = value.as_object().map(|it| it.keys().collect()).or(value
            .list()
            .ok()
            .filter(|it| it.is_empty())
            .map(|_| Vec::new()));
        let keys: Vec<&String> =
            keys.ok_or_else(|| value.expected(r#"an object with "solids", "map" or "bounds""#))?;
        if let Some(key) = keys.into_iter().find(|own| !KEYS.iter().any(|key| same_name(key, own))) {
            return Err(Error::input(format!(
                "unknown key \"{}\"; {}",
                excerpt(key, 40),
                suggestion(key, KEYS)
            )));
        }
        value.maybe("solids", |solids| solids.each(|solid| pieces.read(solid, self.format)))?;
        let mut level = Level::default();
        level.set_solids(pieces.all);
        level.map = value.maybe("map", TileMap::read)?;
        level.bounds = value.maybe("bounds", |bounds| read_bounds(bounds, self.format))?;
        Ok(level)
    }

    fn frame(&mut self, value: &Value) -> Result<Given> {
        let flag = |key| value.maybe(key, Read::boolean).map(|it| it == Some(true));
        let is_over = flag("over")?;
        if value.optional("bodies").is_none() || value.as_object().is_some_and(|keys| keys.len() > 1) {
            self.spelling.check_played(value, spelling::FRAME)?;
        }
        let bodies = value.maybe("bodies", |bodies| bodies.each(|body| self.actor(body)))?;
        let is_bare = |body: &Value| body.as_object().is_some_and(|keys| keys.len() == 2);
        let changed =
            value.maybe("changed", |all| all.each(|body| Ok((self.actor(body)?, is_bare(body)))))?;
        let removed = value.maybe("removed", |ids| ids.each(read_id))?.unwrap_or_default();
        let change = changed.filter(|_| bodies.is_none()).map(|changed| Change { changed, removed });
        let mut pieces = Pieces::default();
        let solids = value.maybe("solids", |solids| solids.each(|solid| pieces.read(solid, self.format)))?;
        let frame = Frame {
            solids: solids.map(|_| pieces.all),
            bodies: bodies
                .or((is_over || change.is_some()).then(Vec::new))
                .ok_or_else(|| value.expected("an object with \"bodies\""))?,
            reported: value.maybe("events", |events| Reported::read(events, &mut read_id))?,
            teleport: flag("teleport")?,
            is_over,
        };
        Ok((frame, change))
    }

    fn actor(&mut self, value: &Value) -> Result<Actor> {
        let name = value.optional("id").and_then(Value::as_str);
        let mut read = || {
            if value.as_object().is_some_and(|keys| keys.len() > 2) {
                self.spelling.check_played(value, spelling::ROLES)?;
            }
            let body = read_body(value, self.format, &mut read_id)?;
            check_size(&body.rect)?;
            Ok(Actor {
                body,
                flags: Flags::read(value, 2, &mut self.spelling, false)?,
                name: name.map(|it| it.to_owned().into()),
            })
        };
        read().map_err(|error: Error| match value.optional("id") {
            Some(id) => error.at(format_args!("body {}", excerpt(&id.to_string(), 60))),
            None => error,
        })
    }
}

fn not_an_answer(text: &str) -> Error {
    Error::input(format!("expected an object with \"frames\", found {}", excerpt(text, 80)))
}
