//! An adapter as a subject: batches, restarts, and narrowing a failed batch down to its case.

use std::any::Any;
use std::ffi::OsString;
use std::time::{Duration, Instant};

pub(crate) use super::child::INTERRUPTED;
use super::hello::Hello;
use super::link::{Link, Sent, Setback};
use super::reply;
use super::silence::Wait;
use crate::error::{Error, ErrorKind, Result};
use crate::runner::subject::{Failure, Halt, Reply, Subject, code};
use crate::suite::{Case, Setup, Suite};
use crate::text::count;
use crate::text::json::{Raw, ToJson};

/// The weight of a suite's first batch, and of the largest, whose reply must stay within the limits.
const FIRST_BATCH: u64 = 4;
const LARGEST_BATCH: u64 = 1 << 12;
/// Once a hang is a finding, later ones get ten times the slowest reply, but at least this.
const SHORTEST_WAIT: Duration = Duration::from_millis(500);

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
    link: Link,
    timeout: Duration,
    /// How long the first handshake took.
    startup: Duration,
    pace: Pace,
    /// The cases of a batch that is likely to be next, and their JSON.
    draft: Option<(Box<dyn Any + Send>, String)>,
    /// A batch that was sent before it was asked, and its number of cases.
    begun: Option<(Sent, usize)>,
    /// Which cases are judged. A hang on any other is no finding, so it must not shorten later waits.
    pub judged: Option<Setup>,
}

impl Adapter {
    pub fn start(command: &[OsString], timeout: Duration) -> Result<(Self, Hello)> {
        let (started, mut link) = (Instant::now(), Link::new(command));
        let hello = link.greet(timeout).map_err(|Halt(reason)| Error::new(ErrorKind::Adapter, reason))?;
        let (pace, draft, begun, judged) = Default::default();
        Ok((Self { link, timeout, startup: started.elapsed(), pace, draft, begun, judged }, hello))
    }

    /// As many of the first cases as one request should hold.
    fn first_batch<'a, S: Suite>(&mut self, cases: &'a [S::Case]) -> &'a [S::Case] {
        if self.pace.suite != S::NAME {
            self.pace = Pace { suite: S::NAME, room: FIRST_BATCH, ..Pace::default() };
        }
        let weights = cases.iter().scan(0, |sum, case| {
            *sum += case.weight();
            Some(*sum)
        });
        &cases[..weights.take_while(|&sum| sum <= self.pace.room).count().max(1).min(cases.len())]
    }

    fn send<S: Suite>(&mut self, cases: &[S::Case]) -> Sent {
        let (weight, pace) = (cases.iter().map(Case::weight).sum::<u64>(), &self.pace);
        let usual = if pace.has_hung {
            (pace.slowest * 10).max(SHORTEST_WAIT).min(self.timeout)
        } else {
            self.timeout
        };
        // One long script may take a slow adapter more than the timeout, and rightly so.
        let expected = pace.spent.mul_f64(weight as f64 / pace.weight.max(1) as f64);
        let length = if weight > 200 && pace.weight > 200 { usual.max(expected * 8) } else { usual };
        let wait = Wait { length, shortened: length < self.timeout, has_answered: pace.weight > 0 };
        match self
            .draft
            .take_if(|(own, _)| own.downcast_ref::<Vec<S::Case>>().is_some_and(|own| own == cases))
        {
            Some((_, json)) => self.link.send(S::NAME, ("cases", Raw(&json)), wait),
            None => self.link.send(S::NAME, ("cases", cases), wait),
        }
    }

    fn receive<S: Suite>(&mut self, sent: &Sent, cases: &[S::Case]) -> Result<Vec<Reply<S>>, Setback> {
        let (replies, took) =
            self.link.receive(sent, |line, seq| reply::read_answers::<S>(line, seq, cases.len()))?;
        let (weight, pace) = (cases.iter().map(Case::weight).sum::<u64>(), &mut self.pace);
        (pace.weight, pace.spent, pace.slowest) =
            (pace.weight + weight, pace.spent + took, pace.slowest.max(took));
        if took > self.timeout / 8 {
            pace.room = (weight / 2).max(1);
        } else if took < self.timeout / 64 {
            pace.room = pace.room.max(4 * weight).min(LARGEST_BATCH);
        }
        Ok(replies)
    }

    /// Asks the cases in one request.
    fn batch<S: Suite>(&mut self, cases: &[S::Case]) -> Result<Vec<Reply<S>>, Setback> {
        if !self.link.is_running() {
            // An engine that only just started in time once should not end the run at a restart.
            self.link.greet(self.timeout.max(4 * self.startup)).map_err(Setback::Halted)?;
        }
        let sent = self.send::<S>(cases);
        self.receive::<S>(&sent, cases)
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

impl<S: Suite> Subject<S> for Adapter {
    fn ask(&mut self, cases: &[S::Case], replies: &mut Vec<Reply<S>>) -> Result<(), Halt> {
        let (batch, outcome) = match self.begun.take() {
            Some((sent, count)) => (&cases[..count], self.receive::<S>(&sent, &cases[..count])),
            None => {
                let batch = self.first_batch::<S>(cases);
                (batch, self.batch::<S>(batch))
            }
        };
        match outcome {
            Ok(answers) => replies.extend(answers),
            Err(Setback::Halted(halt)) => return Err(halt),
            Err(Setback::Failed(failure)) if batch.len() == 1 => {
                self.give_up::<S>(&batch[0], failure, replies);
            }
            Err(Setback::Failed(failure)) => self.narrow::<S>(batch, failure, replies)?,
        }
        Ok(())
    }

    fn begin(&mut self, cases: &[S::Case]) {
        if self.link.is_running() {
            let batch = self.first_batch::<S>(cases);
            self.begun = Some((self.send::<S>(batch), batch.len()));
        }
    }

    fn foresee(&mut self, cases: &[S::Case]) {
        let batch = self.first_batch::<S>(cases);
        self.draft = Some((Box::new(batch.to_vec()), batch.to_json()));
    }
}
