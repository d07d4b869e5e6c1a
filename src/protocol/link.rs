//! One request to an adapter and its reply, in lockstep, and the write-up of a request that fails.

use std::ffi::OsString;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::VERSION;
use super::caller::{self, Caller};
use super::child::{Child, Heard, INTERRUPTED, LONGEST_REPLY};
use super::hello::Hello;
use super::reply::{self, Parsed, Trouble};
use super::silence::{self, Wait};
use crate::error::Error;
use crate::model::failure::{Failure, code};
use crate::runner::subject::Halt;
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

enum Peer {
    Child(Child),
    Caller(Caller),
    /// Between a child's failure and the next handshake.
    Stopped,
}

pub(super) struct Link {
    command: Vec<OsString>,
    peer: Peer,
    seq: u64,
}

impl Link {
    pub fn new(command: &[OsString]) -> Self {
        Self { command: command.to_vec(), peer: Peer::Stopped, seq: 0 }
    }

    pub fn is_running(&self) -> bool {
        !matches!(self.peer, Peer::Stopped)
    }

    /// Ends a child, so that the next request starts another. A caller cannot be ended.
    pub fn stop(&mut self) -> bool {
        let is_own = !matches!(self.peer, Peer::Caller(_));
        if is_own {
            self.peer = Peer::Stopped;
        }
        is_own
    }

    /// Starts the process, and shakes hands with it.
    pub fn greet(&mut self, patience: Duration) -> Result<Hello, Halt> {
        if INTERRUPTED.load(Ordering::Relaxed) {
            return Err(interrupted());
        }
        let program =
            self.command.first().map(|program| excerpt(&program.to_string_lossy(), 200)).unwrap_or_default();
        self.peer = self.connect(&program)?;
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

    fn connect(&self, program: &str) -> Result<Peer, Halt> {
        if self.command == [caller::COMMAND] {
            let only_one = || Halt("the adapter `-` cannot be started twice, so --jobs must be 1".into());
            return Caller::on_standard_streams().map(Peer::Caller).ok_or_else(only_one);
        }
        Child::spawn(&self.command).map(Peer::Child).map_err(|error| {
            let mend = match error.kind() {
                std::io::ErrorKind::NotFound => "Check the spelling and the PATH. Give the program and each argument as a word of its own after `--`.",
                _ => "Make the file executable, or put its interpreter in front of it.",
            };
            Halt(format!("cannot start `{program}`: {error}\n  likely mend: {mend}"))
        })
    }

    /// Sends a request with one field of its own. Its reply must be received before the next is sent.
    pub fn send(&mut self, op: &str, (key, value): (&str, impl ToJson), wait: Wait) -> Sent {
        let mut request = Vec::new();
        let fields = Object::begin(&mut request).field("seq", self.seq).field("op", op).field(key, value);
        match self.peer {
            Peer::Caller(_) => fields.field("within_ms", wait.length.as_millis() as u64).end(),
            _ => fields.end(),
        }
        let sent = Sent { seq: self.seq, shown: shown(&request), at: Instant::now(), wait };
        self.seq += 1;
        request.push(b'\n');
        match &mut self.peer {
            Peer::Child(child) => child.send(request),
            Peer::Caller(caller) => caller.send(&request),
            Peer::Stopped => {}
        }
        sent
    }

    /// What `read` makes of the reply, and how long that took to come. `read` gives `None` for a line of log.
    pub fn receive<T>(
        &mut self,
        sent: &Sent,
        read: impl Fn(&[u8], u64) -> Result<Option<T>, Trouble>,
    ) -> Result<(T, Duration), Setback> {
        // The time starts only now: while nobody listened, the adapter may have been held up by a full pipe.
        let deadline = Instant::now() + sent.wait.length;
        let trouble = loop {
            let (heard, child) = match &mut self.peer {
                Peer::Child(child) => (child.wait_for_reply(deadline), Some(child)),
                Peer::Caller(caller) => (caller.wait_for_reply(), None),
                Peer::Stopped => return Err(Setback::Halted(Halt("the adapter is not running".into()))),
            };
            break match heard {
                Heard::Line(line, at) => match read(&line, sent.seq) {
                    Ok(None) => {
                        let Some(child) = child else { continue };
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
                Heard::Ended(_) if child.is_none() => {
                    return Err(Setback::Halted(Halt("standard input ended before the reply came".into())));
                }
                Heard::Ended(status) => silence::ended(status),
                Heard::Silence => match child {
                    Some(child) => silence::timed_out(child, &sent.wait),
                    None => silence::gave_up(&sent.wait),
                },
                Heard::Interrupted => return Err(Setback::Halted(interrupted())),
            };
        };
        Err(Setback::Failed(self.write_up(trouble, &sent.shown)))
    }

    fn write_up(&mut self, trouble: Trouble, sent: &str) -> Box<Failure> {
        let log = match &mut self.peer {
            Peer::Child(child) if trouble.in_step => child.log().0,
            Peer::Child(child) => {
                child.kill();
                let (log, _) = child.log();
                self.peer = Peer::Stopped;
                log
            }
            _ => String::new(),
        };
        let mut details = vec![
            format!("sent: {sent}"),
            format!("received: {}", trouble.received.as_deref().unwrap_or("nothing")),
        ];
        details.extend(log_tail(&log, LOG_LINES));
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
        if let Peer::Child(child) = std::mem::replace(&mut self.peer, Peer::Stopped) {
            child.dismiss();
        }
    }
}

/// The last lines of a process's log, as a report shows them.
pub(crate) fn log_tail(log: &str, most: usize) -> Vec<String> {
    let lines: Vec<&str> = log.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(most)..]
        .iter()
        .map(|line| format!("log: {}", excerpt(line, 200)))
        .collect()
}

fn shown(line: &[u8]) -> String {
    excerpt(String::from_utf8_lossy(&line[..line.len().min(1024)]).trim_end(), 240)
}

fn interrupted() -> Halt {
    Halt("interrupted".into())
}
