//! Tells the steps of a recording from the game's own log around them.

use serde_json::Value;

use crate::error::Error;
use crate::geometry::{Form, NumberKind};
use crate::text::embedded::{fault_in, find_object, mentions_key};
use crate::text::json::Read;
use crate::text::named::Named;

pub(super) const STEP_KEYS: [&str; 3] = ["events", "ops", "bodies"];

/// What a line is.
pub(super) enum Kind {
    Blank,
    Log,
    Header(Value),
    Step(Value),
    /// JSON that stops early. It may stop too early to tell it from the game's own log.
    CutOff {
        error: Error,
        may_be_log: bool,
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
    named == [true; 2] || (!after_a_step && (named.contains(&true) || is_misspelt()))
}

fn looks_like_ours(text: &str) -> bool {
    STEP_KEYS.into_iter().chain(["rect", "form"]).any(|key| mentions_key(text, key))
}

pub(super) fn classify(line: &str, after_a_step: bool) -> Kind {
    let text = line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}'));
    if text.is_empty() {
        return Kind::Blank;
    }
    if let Some((value, rest)) = find_object(text, |value| is_step(value) || is_header(value, after_a_step)) {
        return match (looks_like_ours(rest), is_step(&value)) {
            (true, _) => {
                Kind::Malformed(Error::input("more follows the first object; write one step a line"))
            }
            (false, true) => Kind::Step(value),
            (false, false) => Kind::Header(value),
        };
    }
    let Some(start) = text.find('{') else { return Kind::Log };
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
    let ends_early = match values.next() {
        Some(Err(error)) => error.is_eof(),
        // A step whose closing brace came too soon has more of its keys after it.
        Some(Ok(_))
            if start == 0 && STEP_KEYS.iter().any(|key| mentions_key(&text[values.byte_offset()..], key)) =>
        {
            false
        }
        _ => return Kind::Log,
    };
    let Some(error) = fault_in(&text[start..]) else { return Kind::Log };
    // The last words of a dying game may follow on the same line.
    let is_cut_off = ends_early || !text.trim_end_matches(',').ends_with('}');
    match (looks_like_ours(text), is_cut_off) {
        (true, false) => Kind::Malformed(error),
        (true, true) => Kind::CutOff { error, may_be_log: false },
        (false, true) if start == 0 => Kind::CutOff { error, may_be_log: true },
        (false, _) => Kind::Log,
    }
}
