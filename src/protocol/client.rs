//! An adapter as a subject: batches, restarts, and narrowing a failed batch down to its case.

use std::ffi::OsString;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::VERSION;
pub(crate) use super::child::INTERRUPTED;
use super::child::{Child, Heard, LONGEST_REPLY};
use super::hello::Hello;
use super::reply::{self, Parsed, Trouble};
use super::silence::{self, Wait};
use crate::error::{Error, ErrorKind, Result};
use crate::runner::subject::{Failure, Halt, Reply, Subject, code};
use crate::suite::{Case, Setup, Suite};
use crate::text::json::Object;
use crate::text::{count, excerpt};

/// The weight of a suite's first batch, and of the largest, whose reply must stay within the limits.
const FIRST_BATCH: u64 = 4;
const LARGEST_BATCH: u64 = 1 << 12;
/// What a restart costs, and what a hang does, against a suite's budget.
const RESTART_COST: u32 = 1;
const HANG_COST: u32 = 4;
/// Once a hang is a finding, later ones get ten times the slowest reply, but at least this.
const SHORTEST_WAIT: Duration = Duration::from_millis(500);
/// How many lines of the log's end are shown.
const LOG_LINES: usize = 8;

/// How an adapter has been doing in the current suite.
#[derive(Default)]
struct Pace {
    suite: &'static str,
    /// The weight of the next batch.
    room: u64,
    weight: u64,
    spent: Duration,
    slowest: Duration,
    has_hung: bool,
}

pub(crate) struct Adapter {
    command: Vec<OsString>,
    timeout: Duration,
    /// How long the first handshake took.
    startup: Duration,
    /// `None` between a failure and the next request.
    child: Option<Child>,
    seq: u64,
    pace: Pace,
    /// Which cases are judged. A hang on any other is no finding, so it must not shorten later waits.
    pub judged: Option<Setup>,
}

/// A request that got no usable reply.
enum Setback {
    Failed(Box<Failure>),
    Halted(Halt),
}

impl Adapter {
    pub fn start(command: &[OsString], timeout: Duration) -> Result<(Self, Hello)> {
        let (started, startup) = (Instant::now(), Duration::ZERO);
        let mut adapter = Self {
            command: command.to_vec(),
            timeout,
            startup,
            child: None,
            seq: 0,
            pace: Pace::default(),
            judged: None,
        };
        let hello = adapter.greet().map_err(|Halt(reason)| Error::new(ErrorKind::Adapter, reason))?;
        adapter.startup = started.elapsed();
        Ok((adapter, hello))
    }

    fn greet(&mut self) -> Result<Hello, Halt> {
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
        // An engine that only just started in time once should not end the run at a restart.
        let patience = self.timeout.max(4 * self.startup);
        self.exchange("hello", |request| request.field("protocol", VERSION), patience, read).map_err(
            |setback| match setback {
                Setback::Halted(halt) => halt,
                Setback::Failed(failure) => Halt(format!(
                    "the handshake with `{program}` failed: {}\n  {}",
                    failure.message,
                    failure.details.join("\n  ")
                )),
            },
        )
    }

    /// Sends one request and reads its reply.
    fn exchange<T: Send>(
        &mut self,
        op: &str,
        fields: impl FnOnce(Object<'_>) -> Object<'_>,
        patience: Duration,
        read: impl Fn(&Parsed) -> Result<T, Trouble> + Sync,
    ) -> Result<T, Setback> {
        let Some(child) = &mut self.child else {
            return Err(Setback::Halted(Halt("the adapter is not running".into())));
        };
        let (seq, mut request) = (self.seq, Vec::new());
        self.seq += 1;
        fields(Object::begin(&mut request).field("seq", seq).field("op", op)).end();
        let sent = shown(&request);
        request.push(b'\n');
        let deadline = Instant::now() + patience;
        let wait = Wait {
            length: patience,
            shortened: patience < self.timeout,
            has_answered: seq > 0 && self.pace.weight > 0,
            logged_before: child.log().1,
        };
        child.send(request);
        let trouble = loop {
            break match child.wait_for_reply(deadline) {
                Heard::Line(line) => match reply::digest(&line, seq, &read) {
                    Ok(None) => {
                        child.add_to_log(&line);
                        if Instant::now() < deadline {
                            continue;
                        }
                        silence::timed_out(child, &wait)
                    }
                    Ok(Some(answer)) => return Ok(answer),
                    Err(trouble) => Trouble { received: Some(shown(&line)), ..trouble },
                },
                Heard::TooLong => {
                    let message =
                        format!("a line of output is longer than the limit of {} MiB", LONGEST_REPLY >> 20);
                    Trouble::new(code::BAD_ANSWER, message, "End each reply with a newline.")
                }
                Heard::Ended(status) => silence::ended(status),
                Heard::Silence => silence::timed_out(child, &wait),
                Heard::Interrupted => return Err(Setback::Halted(interrupted())),
            };
        };
        Err(Setback::Failed(self.write_up(trouble, &sent)))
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

    /// Asks the cases in one request.
    fn batch<S: Suite>(&mut self, cases: &[S::Case]) -> Result<Vec<Reply<S>>, Setback> {
        if self.child.is_none() {
            self.greet().map_err(Setback::Halted)?;
        }
        let (weight, pace) = (cases.iter().map(Case::weight).sum::<u64>(), &self.pace);
        let usual = if pace.has_hung {
            (pace.slowest * 10).max(SHORTEST_WAIT).min(self.timeout)
        } else {
            self.timeout
        };
        // One long script may take a slow adapter more than the timeout, and rightly so.
        let expected = pace.spent.mul_f64(weight as f64 / pace.weight.max(1) as f64);
        let patience = if weight > 200 && pace.weight > 200 { usual.max(expected * 8) } else { usual };
        let started = Instant::now();
        let replies = self.exchange(
            S::NAME,
            |request| request.field("cases", cases),
            patience,
            |reply| reply::answers::<S>(reply, cases.len()),
        )?;
        let (took, pace) = (started.elapsed(), &mut self.pace);
        (pace.weight, pace.spent, pace.slowest) =
            (pace.weight + weight, pace.spent + took, pace.slowest.max(took));
        if took > self.timeout / 8 {
            pace.room = (weight / 2).max(1);
        } else if took < self.timeout / 64 {
            pace.room = pace.room.max(4 * weight).min(LARGEST_BATCH);
        }
        Ok(replies)
    }

    /// Asks the cases of a failed batch one by one, up to the first that needs a restart.
    fn narrow<S: Suite>(
        &mut self,
        cases: &[S::Case],
        mut of_batch: Box<Failure>,
        replies: &mut Vec<Reply<S>>,
    ) -> Result<(), Halt> {
        let (started, first, mut explained) = (Instant::now(), replies.len(), false);
        for case in cases.chunks(1) {
            match self.batch::<S>(case) {
                Ok(reply) => replies.extend(reply),
                Err(Setback::Halted(halt)) => return Err(halt),
                Err(Setback::Failed(failure)) => {
                    explained = true;
                    if self.give_up::<S>(&case[0], failure, replies) {
                        return Ok(());
                    }
                }
            }
        }
        if of_batch.code == code::TIMEOUT && started.elapsed() > self.timeout / 2 {
            // It is only slow.
            self.pace.room = (self.pace.room / 8).max(1);
        } else if let (false, Some(last)) = (explained, replies[first..].last_mut()) {
            of_batch.details.insert(
                0,
                format!(
                    "This was a request of {}. Each is answered when it is sent alone.",
                    count(cases.len() as u64, "case")
                ),
            );
            *last = Err(of_batch);
        }
        Ok(())
    }

    /// Records a case's failure, and says whether it had a cost.
    fn give_up<S: Suite>(
        &mut self,
        case: &S::Case,
        failure: Box<Failure>,
        replies: &mut Vec<Reply<S>>,
    ) -> bool {
        self.pace.has_hung |=
            failure.code == code::TIMEOUT && self.judged.as_ref().is_some_and(|setup| S::admits(setup, case));
        let costly = failure.cost > 0;
        replies.push(Err(failure));
        costly
    }
}

fn shown(line: &[u8]) -> String {
    excerpt(String::from_utf8_lossy(&line[..line.len().min(1024)]).trim_end(), 240)
}

fn interrupted() -> Halt {
    Halt("interrupted".into())
}

impl<S: Suite> Subject<S> for Adapter {
    fn ask(&mut self, cases: &[S::Case], replies: &mut Vec<Reply<S>>) -> Result<(), Halt> {
        if self.pace.suite != S::NAME {
            self.pace = Pace { suite: S::NAME, room: FIRST_BATCH, ..Pace::default() };
        }
        let weights = cases.iter().scan(0, |sum, case| {
            *sum += case.weight();
            Some(*sum)
        });
        let batch = &cases[..weights.take_while(|&sum| sum <= self.pace.room).count().max(1)];
        match self.batch::<S>(batch) {
            Ok(answers) => replies.extend(answers),
            Err(Setback::Halted(halt)) => return Err(halt),
            Err(Setback::Failed(failure)) if batch.len() == 1 => {
                self.give_up::<S>(&batch[0], failure, replies);
            }
            Err(Setback::Failed(failure)) => self.narrow::<S>(batch, failure, replies)?,
        }
        Ok(())
    }
}

impl Drop for Adapter {
    fn drop(&mut self) {
        if let Some(child) = self.child.take() {
            child.dismiss();
        }
    }
}
