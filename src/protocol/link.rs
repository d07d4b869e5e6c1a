//! One request to an adapter's process and its reply, in lockstep, and the write-up of a request that fails.

use std::ffi::OsString;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::VERSION;
use super::child::{Child, Heard, INTERRUPTED, LONGEST_REPLY};
use super::hello::Hello;
use super::reply::{self, Parsed, Trouble};
use super::silence::{self, Wait};
use crate::error::Error;
use crate::runner::subject::{Failure, Halt, code};
use crate::text::excerpt;
use crate::text::json::{Object, ToJson};

/// What a restart costs, and what a hang does, against a suite's budget.
const RESTART_COST: u32 = 1;
const HANG_COST: u32 = 4;
/// How many lines of the log's end are shown.
const LOG_LINES: usize = 8;

/// A request that got no usable reply.
pub(super) enum Setback {
    Failed(Box<Failure>),
    Halted(Halt),
}

/// A request that is under way.
pub(super) struct Sent {
    seq: u64,
    shown: String,
    at: Instant,
    wait: Wait,
}

pub(super) struct Link {
    command: Vec<OsString>,
    /// `None` between a failure and the next handshake.
    child: Option<Child>,
    seq: u64,
}

impl Link {
    pub fn new(command: &[OsString]) -> Self {
        Self { command: command.to_vec(), child: None, seq: 0 }
    }

    pub fn is_running(&self) -> bool {
        self.child.is_some()
    }

    /// Starts the process, and shakes hands with it.
    pub fn greet(&mut self, patience: Duration) -> Result<Hello, Halt> {
        if INTERRUPTED.load(Ordering::Relaxed) {
            return Err(interrupted());
        }
        let program =
            self.command.first().map(|program| excerpt(&program.to_string_lossy(), 200)).unwrap_or_default();
        self.child = Some(Child::spawn(&self.command).map_err(|error| {
            let mend = match error.kind() {
                std::io::ErrorKind::NotFound => "Check the spelling and the PATH. Give the program and each argument as a word of its own after `--`.",
                _ => "Make the file executable, or put its interpreter in front of it.",
            };
            Halt(format!("cannot start `{program}`: {error}\n  likely mend: {mend}"))
        })?);
        self.seq = 0;
        let read = |reply: &Parsed| {
            let mend =
                "Reply with protocol, number, form and suites. `hitproof adapter python` prints an example.";
            let hello = reply::own_error(&reply.value)
                .map_or_else(|| Hello::read(&reply.value), |error| Err(Error::input(error)));
            hello.map_err(|error| Trouble::new(code::BAD_ANSWER, error.to_string(), mend))
        };
        let wait = Wait { length: patience, shortened: false, has_answered: false };
        let sent = self.send("hello", ("protocol", VERSION), wait);
        match self.receive(&sent, |line, seq| reply::digest(line, seq, &read)) {
            Ok((hello, _)) => Ok(hello),
            Err(Setback::Halted(halt)) => Err(halt),
            Err(Setback::Failed(failure)) => Err(Halt(format!(
                "the handshake with `{program}` failed: {}\n  {}",
                failure.message,
                failure.details.join("\n  ")
            ))),
        }
    }

    /// Sends a request with one field of its own. Its reply must be received before the next is sent.
    pub fn send(&mut self, op: &str, (key, value): (&str, impl ToJson), wait: Wait) -> Sent {
        let mut request = Vec::new();
        Object::begin(&mut request).field("seq", self.seq).field("op", op).field(key, value).end();
        let sent = Sent { seq: self.seq, shown: shown(&request), at: Instant::now(), wait };
        self.seq += 1;
        request.push(b'\n');
        if let Some(child) = &mut self.child {
            child.send(request);
        }
        sent
    }

    /// What `read` makes of the reply, and how long that took to come. `read` gives `None` for a line of log.
    pub fn receive<T>(
        &mut self,
        sent: &Sent,
        read: impl Fn(&[u8], u64) -> Result<Option<T>, Trouble>,
    ) -> Result<(T, Duration), Setback> {
        let Some(child) = &mut self.child else {
            return Err(Setback::Halted(Halt("the adapter is not running".into())));
        };
        // The time starts only now: while nobody listened, the adapter may have been held up by a full pipe.
        let deadline = Instant::now() + sent.wait.length;
        let trouble = loop {
            break match child.wait_for_reply(deadline) {
                Heard::Line(line, at) => match read(&line, sent.seq) {
                    Ok(None) => {
                        child.add_to_log(&line);
                        if Instant::now() < deadline {
                            continue;
                        }
                        silence::timed_out(child, &sent.wait)
                    }
                    Ok(Some(answer)) => return Ok((answer, at.saturating_duration_since(sent.at))),
                    Err(trouble) => Trouble { received: Some(shown(&line)), ..trouble },
                },
                Heard::TooLong => {
                    let message =
                        format!("a line of output is longer than the limit of {} MiB", LONGEST_REPLY >> 20);
                    Trouble::new(code::BAD_ANSWER, message, "End each reply with a newline.")
                }
                Heard::Ended(status) => silence::ended(status),
                Heard::Silence => silence::timed_out(child, &sent.wait),
                Heard::Interrupted => return Err(Setback::Halted(interrupted())),
            };
        };
        Err(Setback::Failed(self.write_up(trouble, &sent.shown)))
    }

    fn write_up(&mut self, trouble: Trouble, sent: &str) -> Box<Failure> {
        let mut stopped = self.child.take_if(|_| !trouble.in_step);
        stopped.iter_mut().for_each(Child::kill);
        let log = stopped.as_ref().or(self.child.as_ref()).map(|child| child.log().0).unwrap_or_default();
        let lines: Vec<&str> = log.lines().filter(|line| !line.trim().is_empty()).collect();
        let mut details = vec![
            format!("sent: {sent}"),
            format!("received: {}", trouble.received.as_deref().unwrap_or("nothing")),
        ];
        details.extend(
            lines[lines.len().saturating_sub(LOG_LINES)..]
                .iter()
                .map(|line| format!("log: {}", excerpt(line, 200))),
        );
        details.extend(trouble.mend.map(|mend| format!("likely mend: {mend}")));
        let cost = if trouble.code == code::TIMEOUT {
            HANG_COST
        } else if trouble.in_step {
            0
        } else {
            RESTART_COST
        };
        Box::new(Failure { code: trouble.code, message: trouble.message, details, cost })
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some(child) = self.child.take() {
            child.dismiss();
        }
    }
}

fn shown(line: &[u8]) -> String {
    excerpt(String::from_utf8_lossy(&line[..line.len().min(1024)]).trim_end(), 240)
}

fn interrupted() -> Halt {
    Halt("interrupted".into())
}
