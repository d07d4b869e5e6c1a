//! Tells the steps of a recording from the game's own log around them.

use serde_json::Value;

use crate::error::Error;
use crate::exact::NumberKind;
use crate::script::wire::kind_in;
use crate::shape::Form;
use crate::text::embedded::{fault_in, find_object, mentions_key};
use crate::text::json::Read;
use crate::text::named::Named;
use crate::text::spread::Spread;

pub(super) const STEP_KEYS: [&str; 3] = ["events", "ops", "bodies"];

/// What a line is.
pub(super) enum Kind {
    Blank,
    /// The game's own, with its value if it is JSON.
    Log(Option<Value>),
    Header(Value),
    Level(Value),
    Step(Value),
    /// JSON that stops early. If nothing in it tells it from the game's own log, with how it starts.
    CutOff {
        error: Error,
        start: Option<String>,
    },
    /// A whole step or header that is not JSON.
    Malformed(Error),
}

/// A game's log may count its "bodies", but only a step lists them.
fn is_step(value: &Value) -> bool {
    STEP_KEYS.iter().filter_map(|key| value.optional(key)).any(|own| own.is_array() || own.is_object())
}

fn is_header(value: &Value, after_a_step: bool) -> bool {
    let named = ["number", "form"].map(|key| value.optional(key).is_some_and(Value::is_string));
    // Words of the header under misspelt keys, and nothing else.
    let is_misspelt = || {
        let mut words =
            value.as_object().into_iter().flatten().filter_map(|(_, own)| own.as_str()).peekable();
        words.peek().is_some()
            && words.all(|word| Form::from_name(word).is_ok() || NumberKind::from_name(word).is_ok())
    };
    // The number type and the form have defaults.
    let is_bare = || {
        let has_others = value
            .as_object()
            .is_some_and(|keys| keys.len() > 2 + level_keys(value).iter().filter(|has| **has).count());
        !has_others && ["version", "dt"].iter().all(|key| value.optional(key).is_some_and(Value::is_number))
    };
    named == [true; 2] || (!after_a_step && (named.contains(&true) || is_misspelt() || is_bare()))
}

fn looks_like_ours(text: &str) -> bool {
    STEP_KEYS.into_iter().chain(["rect", "form", "rows"]).any(|key| mentions_key(text, key))
}

/// Whether it has a `map`, `solids` and `bounds`. A game's log may name its map, or count its solids.
pub(super) fn level_keys(value: &Value) -> [bool; 3] {
    let is_rect =
        |it: &Value| it.optional("rect").unwrap_or(it).tuple::<4>().is_ok_and(|[x, ..]| x.float().is_ok());
    let has_shapes = |list: &Value| {
        list.as_array().is_some_and(|all| all.first().is_none_or(|first| kind_in(first).is_ok()))
    };
    [
        value
            .optional("map")
            .is_some_and(|map| ["tile", "rows"].iter().any(|key| map.optional(key).is_some())),
        value.optional("solids").is_some_and(has_shapes),
        value.optional("bounds").is_some_and(is_rect),
    ]
}

fn has_level(value: &Value) -> bool {
    level_keys(value).contains(&true)
}

fn kind_of(value: Value, after_a_step: bool) -> Kind {
    match (is_step(&value), is_header(&value, after_a_step), has_level(&value)) {
        (true, ..) => Kind::Step(value),
        (_, true, _) => Kind::Header(value),
        (.., true) => Kind::Level(value),
        _ => Kind::Log(Some(value)),
    }
}

/// What an object on several lines is, unless its first line says all that there is to say.
pub(super) fn classify_spread(spread: Spread, after_a_step: bool) -> Option<Kind> {
    match spread {
        Spread::Whole(value) => Some(kind_of(value, after_a_step)),
        Spread::Broken(text, error) => {
            let is_ours = looks_like_ours(&text) || (!after_a_step && mentions_key(&text, "number"));
            (is_ours && text.lines().nth(1).is_some()).then_some(Kind::CutOff { error, start: None })
        }
    }
}

/// As much of the first key as a text has, with its closing quote if it has all.
fn first_key(text: &str) -> Option<&str> {
    let key = text[text.find("{\"")? + 2..].trim_end();
    Some(key.split_inclusive('"').next().unwrap_or(key))
}

/// Whether a line that was cut off starts with a key of a recording, or with the key that the `next` line does.
pub(super) fn starts_like_a_step(start: &str, next: &str) -> bool {
    let Some(own) = first_key(start) else { return false };
    let ours = STEP_KEYS.into_iter().chain(["dt", "map", "teleport", "version", "number", "form"]);
    ours.map(|key| format!("{key}\""))
        .chain(first_key(next).map(str::to_owned))
        .any(|key| key.starts_with(own))
}

/// Whether the text has a list under a key of a step.
fn lists_a_step(text: &str) -> bool {
    STEP_KEYS.iter().any(|key| {
        let quoted = format!("\"{key}\"");
        let mut values = text.split(&quoted).skip(1);
        values.any(|rest| {
            rest.trim_start().strip_prefix(':').is_some_and(|it| it.trim_start().starts_with('['))
        })
    })
}

/// Whether an object with a quoted key, or a string in it, is still open at the end of the text.
fn leaves_open(text: &str) -> bool {
    let (mut depth, mut in_string, mut is_escaped) = (0_i64, false, false);
    for byte in text.find("{\"").map_or("", |start| &text[start..]).bytes() {
        match (in_string, byte) {
            _ if std::mem::take(&mut is_escaped) => {}
            (true, b'\\') => is_escaped = true,
            (_, b'"') => in_string = !in_string,
            (false, b'{') => depth += 1,
            (false, b'}') => depth -= 1,
            _ => {}
        }
    }
    in_string || depth > 0
}

pub(super) fn classify(line: &str, after_a_step: bool) -> Kind {
    let text = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}'));
    if text.is_empty() {
        return Kind::Blank;
    }
    let malformed = |what: &str| Kind::Malformed(Error::input(what));
    let is_ours = |value: &Value| is_step(value) || is_header(value, after_a_step) || has_level(value);
    if let Some((value, rest)) = find_object(text, is_ours) {
        return match (looks_like_ours(rest), leaves_open(&text[..text.len() - rest.len()])) {
            (true, _) => malformed("more follows the first object; write one step a line"),
            (_, true) => malformed("JSON is cut off, and a step follows it on the same line"),
            _ => kind_of(value, after_a_step),
        };
    }
    let lost_start = |text: &str| match lists_a_step(text) && text.ends_with('}') {
        true => malformed("not valid JSON: a step has lost its start, or closes too soon"),
        false => Kind::Log(None),
    };
    let Some(start) = text.find("{\"").or(text.find('{')) else { return lost_start(text) };
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
    let ends_early = match values.next() {
        Some(Err(error)) => error.is_eof(),
        Some(Ok(value)) => {
            let around = [&text[..start], &text[start + values.byte_offset()..]].concat();
            return if lists_a_step(&around) { lost_start(text) } else { Kind::Log(Some(value)) };
        }
        None => return Kind::Log(None),
    };
    let Some(error) = fault_in(&text[start..]) else { return Kind::Log(None) };
    // The last words of a dying game may follow on the same line.
    let is_cut_off = ends_early || !text.trim_end_matches(',').ends_with('}');
    match (looks_like_ours(text), is_cut_off) {
        (true, false) => Kind::Malformed(error),
        (true, true) => Kind::CutOff { error, start: None },
        (false, true) if start == 0 || text[start..].starts_with("{\"") => {
            Kind::CutOff { error, start: Some(text[start..].chars().take(80).collect()) }
        }
        (false, _) => Kind::Log(None),
    }
}
