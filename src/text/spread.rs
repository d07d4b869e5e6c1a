//! Reads lines among which a JSON object may be spread over several, as `jq` or an editor leaves it.

use std::collections::VecDeque;
use std::io::Read;

use serde_json::Value;

use super::lines::{LONGEST_LINE, Line, Lines};
use crate::error::{Error, Result};

/// An object that begins on one line and does not end there.
pub(crate) enum Spread {
    Whole(Value),
    /// The lines before the one where it stops being JSON, and why it stops.
    Broken(String, Error),
}

/// [`Lines`] that can look ahead.
pub(crate) struct SpreadLines<R> {
    lines: Lines<R>,
    ahead: VecDeque<Line>,
}

impl<R: Read> SpreadLines<R> {
    pub fn new(source: R) -> Result<Self> {
        Ok(Self { lines: Lines::new(source)?, ahead: VecDeque::new() })
    }

    pub fn next_line(&mut self) -> Result<Option<Line>> {
        self.ahead.pop_front().map_or_else(|| self.lines.next_line(), |line| Ok(Some(line)))
    }

    /// The object that the line just read leaves open, if any. Only a whole one uses up the lines that it is on.
    pub fn object_from(&mut self, first: &Line) -> Result<Option<Spread>> {
        let Some(start) = first.text.find('{') else { return Ok(None) };
        let (mut text, mut taken) = (first.text[start..].to_owned(), 0);
        loop {
            super::json::refuse_if_vast(&text)
                .map_err(|error| error.at(format_args!("line {}", first.number)))?;
            let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
            let error = match values.next() {
                Some(Ok(value)) if taken > 0 => {
                    let (object, rest) = text.split_at(values.byte_offset());
                    self.ahead.drain(..object.matches('\n').count() - 1);
                    self.ahead[0].text = rest.split('\n').next().unwrap_or_default().to_owned();
                    return Ok(Some(Spread::Whole(value)));
                }
                Some(Err(error)) if taken > 0 || error.is_eof() => error,
                _ => return Ok(None),
            };
            // Twice the text each time, so that parsing it again costs little.
            let (before, goal) = (taken, 2 * text.len());
            while error.is_eof() && text.len() < goal.min(LONGEST_LINE) {
                if taken == self.ahead.len() {
                    self.ahead.extend(self.lines.next_line()?);
                }
                let Some(line) = self.ahead.get(taken) else { break };
                text.extend(["\n", &line.text]);
                taken += 1;
            }
            if taken == before {
                return Ok(Some(broken(&text, &error, first.number)));
            }
        }
    }
}

fn broken(text: &str, error: &serde_json::Error, first: u64) -> Spread {
    let passed = error.line().saturating_sub(1);
    let message = error.to_string();
    let cause = match message.split(" at line ").next() {
        Some(cause) if text.len() < LONGEST_LINE || !error.is_eof() => cause.to_owned(),
        _ => format!("it passes the limit of {} MiB", LONGEST_LINE >> 20),
    };
    Spread::Broken(
        text.split_inclusive('\n').take(passed).collect(),
        Error::input(format!("not valid JSON: {cause} at line {}", first + passed as u64)),
    )
}
