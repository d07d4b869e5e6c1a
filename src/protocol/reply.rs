//! Reads one line from an adapter, and says what is wrong with it.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::model::failure::{Failure, code};
use crate::model::{Code, items};
use crate::suite::Batch;
use crate::text::excerpt;
use crate::text::json::{self, Read};

/// Why a request has no usable reply.
pub(super) struct Trouble {
    pub code: &'static Code,
    pub message: String,
    pub mend: Option<&'static str>,
    /// The line that came back, if one did.
    pub received: Option<String>,
    /// Whether the adapter can take the next request.
    pub in_step: bool,
}

impl Trouble {
    pub fn new(code: &'static Code, message: impl Into<String>, mend: &'static str) -> Self {
        Self {
            code,
            message: message.into(),
            mend: Some(mend).filter(|mend| !mend.is_empty()),
            received: None,
            in_step: false,
        }
    }

    fn in_step(self) -> Self {
        Self { in_step: true, ..self }
    }
}

const NOT_FINITE: &str = "JSON has no NaN or Infinity. Look for a division by zero.";

/// The most memory that one parsed reply may take, in bytes: room for about 330,000 pairs.
const LARGEST_PARSED: usize = 72 << 20;

/// Whether the line would take too much memory once it is parsed, which may be eighty times its length.
fn is_too_large(line: &[u8]) -> bool {
    let size = |byte: &u8| match byte {
        b'{' => 640,
        b'[' => 144,
        b':' => 96,
        b',' => 32,
        b'"' => 16,
        _ => 3,
    };
    line.len() > LARGEST_PARSED / 1024
        && line.iter().map(size).fold(0, usize::saturating_add) > LARGEST_PARSED
}

/// Whether this is our own request, which an adapter has printed to see it.
fn is_echo(value: &Value) -> bool {
    let has = |key| value.get(key).is_some();
    has("op") && (has("cases") || has("protocol")) && !["answers", "error", "suites"].into_iter().any(has)
}

/// A reply that parsed.
pub(super) struct Parsed {
    /// Its `answers` stand as null. They are read one by one, since a tree of them all would be large.
    pub value: Value,
    answers: Option<Box<RawValue>>,
    /// Whether it parsed only once its NaNs and infinities were put in quotes.
    had_non_finite: bool,
}

/// Adds a reply for each of the `count` cases of request `seq` to the batch, or gives `None` if the line is log.
pub(super) fn read_answers(
    line: &[u8],
    seq: u64,
    count: usize,
    batch: &mut dyn Batch,
) -> Result<Option<()>, Trouble> {
    parse(line, seq)?.map(|reply| answers(&reply, count, batch)).transpose()
}

/// What `read` makes of the reply to request `seq`, or `None` if the line turns out to be log.
pub(super) fn digest<T>(
    line: &[u8],
    seq: u64,
    read: &impl Fn(&Parsed) -> Result<T, Trouble>,
) -> Result<Option<T>, Trouble> {
    parse(line, seq)?.map(|reply| read(&reply)).transpose()
}

fn split(text: &str) -> crate::error::Result<(Value, Option<Box<RawValue>>)> {
    let Ok(mut fields) = serde_json::from_str::<BTreeMap<String, &RawValue>>(text) else {
        return Ok((json::parse(text)?, None));
    };
    let answers =
        fields.get_mut("answers").map(|answers| std::mem::replace(answers, RawValue::NULL).to_owned());
    let fields = fields.into_iter().map(|(key, raw)| Ok((key, json::parse(raw.get())?)));
    Ok((fields.collect::<crate::error::Result<_>>()?, answers))
}

/// The text of the one answer to a turn of a game, or `None` if the line is log.
pub(super) fn read_turn(line: &[u8], seq: u64) -> Result<Option<Box<RawValue>>, Trouble> {
    let only =
        |reply: Parsed| match reply.answers.as_ref().and_then(|answers| items(answers.get()).ok()).as_deref()
        {
            Some(&[answer]) => Ok(answer.to_owned()),
            _ => Err(match own_error(&reply.value) {
                Some(error) => Trouble::new(code::CRASH, error, "").in_step(),
                None => {
                    Trouble::new(code::BAD_ANSWER, "the reply has no list \"answers\" with one answer", "")
                        .in_step()
                }
            }),
        };
    parse_within(line, seq, false)?.map(only).transpose()
}

pub(super) fn parse(line: &[u8], seq: u64) -> Result<Option<Parsed>, Trouble> {
    parse_within(line, seq, true)
}

fn parse_within(line: &[u8], seq: u64, is_held_whole: bool) -> Result<Option<Parsed>, Trouble> {
    let bad = |message: String, mend| Trouble::new(code::BAD_ANSWER, message, mend);
    let text = std::str::from_utf8(line)
        .map_err(|_| bad("the reply is not UTF-8".into(), "Write standard output as UTF-8."))?;
    let text = text.trim_start_matches('\u{feff}').trim();
    if is_held_whole && is_too_large(line) {
        let message =
            format!("the reply would take more than the limit of {} MiB to hold", LARGEST_PARSED >> 20);
        return Err(bad(
            message,
            "Look for a list that is never cleared. `max_bodies` in [domain] makes scenes smaller.",
        ));
    }
    let ((value, answers), had_non_finite) = match split(text) {
        Ok(value) => (value, false),
        Err(error) => {
            let mend =
                "Write each reply as one line of JSON, with nothing else on it. Log to standard error.";
            (split(&quote_non_finite(text)).map_err(|_| bad(format!("the reply is {error}"), mend))?, true)
        }
    };
    match value.get("seq") {
        None => Ok(None),
        Some(_) if is_echo(&value) => Ok(None),
        Some(own) if own.is_number() && own.integer() == Some(seq.into()) => {
            Ok(Some(Parsed { value, answers, had_non_finite }))
        }
        Some(own) => {
            let found = excerpt(&own.to_string(), 40);
            Err(bad(
                format!("the reply has \"seq\":{found}, but the request had \"seq\":{seq}"),
                "Copy each request's seq into its reply, and send one reply a request.",
            ))
        }
    }
}

/// Puts the spellings of NaN and infinity in quotes, so that the other answers in a reply can be read.
fn quote_non_finite(text: &str) -> String {
    let is_word = |c: char| c.is_ascii_alphabetic() || matches!(c, '-' | '+');
    let mut quoted = String::with_capacity(text.len());
    for piece in text.split_inclusive(|c: char| !is_word(c)) {
        let word = piece.trim_end_matches(|c: char| !is_word(c));
        let is_non_finite = word.parse::<f64>().is_ok() && !piece.ends_with('"') && !quoted.ends_with('"');
        quoted.extend(if is_non_finite {
            ["\"", word, "\"", &piece[word.len()..]]
        } else {
            [piece, "", "", ""]
        });
    }
    quoted
}

/// The adapter's own error, if that is what stands here.
pub(super) fn own_error(value: &Value) -> Option<String> {
    let error = value.get("error").filter(|error| !error.is_null())?;
    Some(excerpt(&error.as_str().map_or_else(|| error.to_string(), str::to_owned), 300))
}

fn answers(reply: &Parsed, count: usize, batch: &mut dyn Batch) -> Result<(), Trouble> {
    let bad = |message: String, mend| Trouble::new(code::BAD_ANSWER, message, mend).in_step();
    let Some(answers) = reply.answers.as_ref().and_then(|answers| items(answers.get()).ok()) else {
        return Err(match own_error(&reply.value) {
            Some(error) => Trouble::new(code::CRASH, error, "").in_step(),
            None => bad("the reply has no list \"answers\"".into(), "Reply {\"seq\":…,\"answers\":[…]}."),
        });
    };
    if answers.len() != count {
        let message = format!(
            "the reply has {} for {}",
            crate::text::count(answers.len() as u64, "answer"),
            crate::text::count(count as u64, "case")
        );
        return Err(bad(message, "Give one answer for each case, in order, with null for a miss."));
    }
    let first = batch.answered();
    for answer in answers.into_iter().map(RawValue::get) {
        let error = answer.starts_with('{').then(|| own_error(&json::parse(answer).ok()?)).flatten();
        if let Some(error) = error {
            batch.push_reply(Err(Failure::new(code::CRASH, error)));
        } else if let Err(error) = batch.read_answer(answer) {
            let mut failure = Failure::new(code::BAD_ANSWER, error.to_string());
            failure.details.extend(reply.had_non_finite.then(|| NOT_FINITE.to_owned()));
            batch.push_reply(Err(failure));
        }
    }
    if reply.had_non_finite && (first..first + count).all(|at| batch.failure(at).is_none()) {
        batch.unanswer(first);
        return Err(bad("the reply is not valid JSON: it holds NaN or an infinity".into(), NOT_FINITE));
    }
    Ok(())
}
