//! An adapter as a subject: requests of the right size, restarts, and narrowing a failed request down to its case.

use std::cell::RefCell;
use std::ffi::OsString;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::hello::Hello;
use super::link::{Link, Sent, Setback};
use super::reply;
use super::silence::Wait;
use crate::contract::{PLAY, SuiteName};
use crate::error::{Error, ErrorKind, Result};
use crate::game::turn::{Answer, Start, Turn};
use crate::game::wire;
use crate::model::failure::{Failure, code};
use crate::runner::subject::{Halt, Subject};
use crate::setup::Setup;
use crate::suite::{self, Batch};
use crate::text::count;
use crate::text::json::ToJson;

/// The weight of a suite's first request, and of the largest, whose reply must stay within the limits.
const FIRST_REQUEST: u64 = 4;
const LARGEST_REQUEST: u64 = 1 << 12;
/// Once a hang is a finding, later ones get ten times the slowest reply, but at least this.
const SHORTEST_WAIT: Duration = Duration::from_millis(500);

const DEAF: &str = "the adapter answers its handshake and nothing else, not even a request with no cases\nRead standard input line by line until it ends, and flush each reply.";

/// How an adapter has been doing in the current suite.
#[derive(Default)]
struct Pace {
    /// The weight of the next request.
    room: u64,
    weight: u64,
    spent: Duration,
    slowest: Duration,
    has_hung: bool,
}

/// The first cases of a batch, as the JSON of one request.
struct Draft {
    /// How many cases the whole batch had.
    out_of: usize,
    cases: Range<usize>,
    json: Vec<u8>,
}

impl ToJson for Draft {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.json);
    }
}

impl Draft {
    fn of(batch: &dyn Batch, cases: Range<usize>) -> Self {
        let mut json = vec![b'['];
        for at in cases.clone() {
            json.extend((at > cases.start).then_some(b','));
            batch.write_case(at, &mut json);
        }
        json.push(b']');
        Self { out_of: batch.len(), cases, json }
    }
}

pub(crate) struct Adapter {
    link: Link,
    timeout: Duration,
    /// How long the first handshake took.
    startup: Duration,
    /// The suites as the adapter spells them.
    offered: Vec<String>,
    op: String,
    /// Which cases are judged. A hang on any other is no finding, so it must not shorten later waits.
    judged: Option<Setup>,
    deadline: Option<Instant>,
    pace: Pace,
    /// Whether it takes requests after the handshake, once that is known.
    listens: Option<bool>,
    /// The request that is likely to be begun next.
    draft: Option<Draft>,
    /// A request that was sent before it was asked, and its cases.
    begun: Option<(Sent, Range<usize>)>,
    pub reader: wire::Reader,
    /// How it has been doing with the frames of a game.
    frames: Pace,
}

impl Adapter {
    pub fn start(command: &[OsString], timeout: Duration) -> Result<(Self, Hello)> {
        let (started, mut link) = (Instant::now(), Link::new(command));
        let hello = link.greet(timeout).map_err(|Halt(reason)| Error::new(ErrorKind::Adapter, reason))?;
        let (op, judged, deadline, pace, listens, draft, begun) = Default::default();
        let (startup, offered) = (started.elapsed(), hello.suites.clone());
        let (reader, frames) = (wire::Reader::new(hello.format), Pace::default());
        Ok((
            Self {
                link,
                timeout,
                startup,
                offered,
                op,
                judged,
                deadline,
                pace,
                listens,
                draft,
                begun,
                reader,
                frames,
            },
            hello,
        ))
    }

    /// As many of the open cases as one request should hold.
    fn next_request(&self, batch: &dyn Batch) -> Draft {
        let open = batch.answered()..batch.len();
        let weights = open.clone().scan(0, |sum, at| {
            *sum += batch.weight(at);
            Some(*sum)
        });
        let fitting = weights.take_while(|&sum| sum <= self.pace.room).count().max(1).min(open.len());
        Draft::of(batch, open.start..open.start + fitting)
    }

    fn send(&mut self, batch: &dyn Batch, draft: &Draft) -> Sent {
        let (weight, pace) = (weight_of(batch, &draft.cases), &self.pace);
        let patience = (pace.slowest * 10).max(SHORTEST_WAIT);
        let usual = if pace.has_hung { patience.min(self.timeout) } else { self.timeout };
        // One long script may take a slow adapter more than the timeout, and rightly so.
        let expected = pace.spent.mul_f64(weight as f64 / pace.weight.max(1) as f64);
        let length = if weight > 200 && pace.weight > 200 { usual.max(expected * 8) } else { usual };
        let left = self
            .deadline
            .map_or(length, |deadline| deadline.saturating_duration_since(Instant::now()) + SHORTEST_WAIT);
        let wait = Wait {
            length: length.min(left),
            shortened: length < self.timeout,
            has_answered: pace.weight > 0,
        };
        self.link.send(&self.op, ("cases", draft), wait)
    }

    fn receive(&mut self, sent: &Sent, batch: &mut dyn Batch, cases: &Range<usize>) -> Result<(), Setback> {
        let (weight, batch) = (weight_of(batch, cases), RefCell::new(batch));
        let outcome = self
            .link
            .receive(sent, |line, seq| reply::read_answers(line, seq, cases.len(), *batch.borrow_mut()));
        let took = match outcome {
            Ok(((), took)) => took,
            // A wait that the time budget cut short shows nothing.
            Err(Setback::Failed(_)) if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) => {
                return Err(Setback::Halted(Halt("the time ran out".into())));
            }
            Err(setback) => return Err(setback),
        };
        self.listens = Some(true);
        let pace = &mut self.pace;
        (pace.weight, pace.spent, pace.slowest) =
            (pace.weight + weight, pace.spent + took, pace.slowest.max(took));
        if took > self.timeout / 8 {
            pace.room = (weight / 2).max(1);
        } else if took < self.timeout / 64 {
            pace.room = pace.room.max(4 * weight).min(LARGEST_REQUEST);
        }
        Ok(())
    }

    fn request(&mut self, batch: &mut dyn Batch, draft: &Draft) -> Result<(), Setback> {
        if !self.link.is_running() {
            // An engine that only just started in time once should not end the run at a restart.
            self.link.greet(self.timeout.max(4 * self.startup)).map_err(Setback::Halted)?;
        }
        let sent = self.send(batch, draft);
        self.receive(&sent, batch, &draft.cases)
    }

    /// Whether a hang is the adapter's own, and would be the same on every case. A request with no cases tells.
    fn is_deaf(&mut self, batch: &mut dyn Batch, failure: &Failure) -> Result<bool, Halt> {
        if failure.code == code::TIMEOUT && self.listens.is_none() && !self.link.is_running() {
            let nothing = Draft::of(batch, batch.answered()..batch.answered());
            self.listens = Some(match self.request(batch, &nothing) {
                Ok(()) => true,
                Err(Setback::Failed(failure)) => failure.code != code::TIMEOUT,
                Err(Setback::Halted(halt)) => return Err(halt),
            });
        }
        Ok(self.listens == Some(false))
    }

    /// Asks the cases of a failed request one by one, up to the first that needs a restart.
    fn narrow(
        &mut self,
        batch: &mut dyn Batch,
        cases: Range<usize>,
        mut of_all: Box<Failure>,
    ) -> Result<(), Halt> {
        let (started, mut explained) = (Instant::now(), false);
        for at in cases.clone() {
            let draft = Draft::of(batch, at..at + 1);
            match self.request(batch, &draft) {
                Ok(()) => {}
                Err(Setback::Halted(halt)) => return Err(halt),
                Err(Setback::Failed(failure)) => {
                    explained = true;
                    if self.give_up(batch, failure) {
                        return Ok(());
                    }
                }
            }
        }
        if of_all.code == code::TIMEOUT && started.elapsed() > self.timeout / 2 {
            // It is only slow.
            self.pace.room = (self.pace.room / 8).max(1);
        } else if !explained {
            let amount = count(cases.len() as u64, "case");
            of_all.details.insert(
                0,
                format!("This was a request of {amount}. Each is answered when it is sent alone."),
            );
            batch.unanswer(cases.end - 1);
            batch.push_reply(Err(of_all));
        }
        Ok(())
    }

    fn take_turn(&mut self, turn: &Turn<'_>) -> Result<Answer> {
        let halted = |Halt(reason)| Error::new(ErrorKind::Adapter, reason);
        if !self.link.is_running() {
            self.link.greet(self.timeout.max(4 * self.startup)).map_err(halted)?;
        }
        let (frames, pace) = (turn.holds.iter().map(|it| u64::from(it.frames)).sum::<u64>(), &self.frames);
        let is_running = turn.start == Start::Running;
        let usual = if pace.has_hung && is_running { SHORTEST_WAIT.min(self.timeout) } else { self.timeout };
        // The timeout is for one frame that hangs, and a turn has many.
        let length = usual + pace.spent.mul_f64(8.0 * frames as f64 / pace.weight.max(1) as f64);
        let sent = self.link.send(
            PLAY,
            ("cases", [turn]),
            Wait { length, shortened: usual < self.timeout, has_answered: pace.weight > 0 },
        );
        match self.link.receive(&sent, reply::read_turn) {
            Ok((text, took)) => {
                if is_running && frames > 0 {
                    (self.frames.weight, self.frames.spent) = (pace.weight + frames, pace.spent + took);
                }
                let wants_level = matches!(turn.start, Start::New { wants_level: true, .. });
                self.reader.answer(text.get(), wants_level).inspect(|answer| {
                    if answer.exits {
                        self.link.stop();
                    }
                })
            }
            Err(Setback::Halted(halt)) => Err(halted(halt)),
            Err(Setback::Failed(failure)) if failure.code == code::BAD_ANSWER => {
                Err(halted(Halt([vec![failure.message], failure.details].concat().join("\n  "))))
            }
            Err(Setback::Failed(mut failure)) => {
                self.frames.has_hung |= failure.code == code::TIMEOUT;
                // With no frames, it is not known which of them failed.
                failure.cost = failure.cost.max(1);
                Ok(Answer { failure: Some(failure), ..Answer::default() })
            }
        }
    }

    /// Records the failure of the next open case, and says whether it had a cost.
    fn give_up(&mut self, batch: &mut dyn Batch, failure: Box<Failure>) -> bool {
        let is_judged =
            |setup: &Setup| suite::of(setup.terms.suite).admits(setup, &batch.case(batch.answered()));
        self.pace.has_hung |= failure.code == code::TIMEOUT && self.judged.as_ref().is_some_and(is_judged);
        let costly = failure.cost > 0;
        batch.push_reply(Err(failure));
        costly
    }
}

fn weight_of(batch: &dyn Batch, cases: &Range<usize>) -> u64 {
    cases.clone().map(|at| batch.weight(at)).sum()
}

impl Subject for Adapter {
    fn ask(&mut self, batch: &mut dyn Batch) -> Result<(), Halt> {
        if self.listens == Some(false) {
            return Err(Halt(DEAF.into()));
        }
        let (outcome, cases) = match self.begun.take() {
            Some((sent, cases)) => (self.receive(&sent, batch, &cases), cases),
            None => {
                let draft = self.next_request(batch);
                (self.request(batch, &draft), draft.cases)
            }
        };
        match outcome {
            Ok(()) => {}
            Err(Setback::Halted(halt)) => return Err(halt),
            Err(Setback::Failed(failure)) if self.is_deaf(batch, &failure)? || cases.len() == 1 => {
                self.give_up(batch, failure);
            }
            Err(Setback::Failed(failure)) => self.narrow(batch, cases, failure)?,
        }
        Ok(())
    }

    fn play(&mut self, turn: &Turn<'_>) -> Result<Answer> {
        let answer = self.take_turn(turn)?;
        // What ended the process was the game before this one.
        let is_due_again = answer.exits && answer.frames.is_empty() && turn.start != Start::Running;
        if is_due_again { self.take_turn(turn) } else { Ok(answer) }
    }

    fn restart(&mut self) -> bool {
        self.link.stop()
    }

    fn prepare(&mut self, setup: &Setup) {
        let suite = setup.terms.suite;
        if self.judged.as_ref().is_none_or(|last| last.terms.suite != suite) {
            self.pace = Pace { room: FIRST_REQUEST, ..Pace::default() };
            // Only `overlap.rect-rect` and its like have two spellings.
            let own = self.offered.iter().find(|own| SuiteName::find(own) == Some(suite));
            let has_kinds = own.is_some_and(|own| own.contains('.')) && suite.is_plain();
            self.op = if has_kinds { format!("{}.rect-rect", suite.name) } else { suite.name.clone() };
        }
        (self.judged, self.draft) = (Some(setup.clone()), None);
    }

    fn hurry(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
    }

    fn begin(&mut self, batch: &dyn Batch) {
        let draft = self.draft.take().filter(|draft| draft.out_of == batch.len());
        if self.link.is_running() {
            let draft = draft.unwrap_or_else(|| self.next_request(batch));
            self.begun = Some((self.send(batch, &draft), draft.cases));
        }
    }

    fn foresee(&mut self, batch: Option<&dyn Batch>) {
        self.draft = batch.map(|batch| self.next_request(batch));
    }
}
