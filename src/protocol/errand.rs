//! A process that is asked nothing, and runs until it says one thing or ends.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::child::{Child, Heard};

pub(crate) enum Outcome {
    /// Its first line of JSON with a `seq`.
    Said(Value),
    Ended {
        is_success: bool,
    },
    TimedOut,
    Interrupted,
}

/// What came of it, and the end of its log.
pub(crate) fn run(command: &[OsString], patience: Duration) -> std::io::Result<(Outcome, String)> {
    let (mut child, deadline) = (Child::spawn(command)?, Instant::now() + patience);
    let outcome = loop {
        break match child.wait_for_reply(deadline) {
            Heard::Line(line, _) => match serde_json::from_slice::<Value>(&line) {
                Ok(value) if value["seq"] == 0 => Outcome::Said(value),
                _ if Instant::now() < deadline => continue,
                _ => Outcome::TimedOut,
            },
            Heard::Ended(status) => Outcome::Ended { is_success: status.is_some_and(|it| it.success()) },
            Heard::TooLong => Outcome::Ended { is_success: false },
            Heard::Silence => Outcome::TimedOut,
            Heard::Interrupted => Outcome::Interrupted,
        };
    };
    child.kill();
    Ok((outcome, child.log().0))
}
