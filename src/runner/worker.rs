//! Makes cases, asks a subject, and tallies its answers, a chunk at a time.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::options::Options;
use super::plan::Plan;
use super::subject::{Asker, Halt, Reply, code};
use super::tally::Tally;
use super::tribunal::{Charge, Tribunal};
use crate::suite::{Case, Suite};

/// Once failures have cost this much, all cases that share the classes common to them are skipped.
const WIDEN_AFTER: u32 = 12;
/// Cases up to this weight are asked a second time now and then.
const LIGHT: u64 = 200;

/// The chunks of a run, which its workers take in turn.
pub(super) struct Queue<'a, S: Suite> {
    pub plan: &'a Plan<'a, S>,
    pub options: &'a Options<'a>,
    pub started: Instant,
    /// The number of the next chunk.
    pub next: AtomicU64,
}

impl<S: Suite> Queue<'_, S> {
    /// One past the number of the last case.
    fn end(&self) -> u64 {
        self.options.cases.unwrap_or(if self.options.time.is_some() {
            u64::MAX
        } else {
            self.plan.default_cases()
        })
    }

    fn is_overdue(&self) -> bool {
        self.options.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// Makes the next chunk's cases, if there is one.
    fn fill(&self, chunk: &mut Chunk<S>) -> bool {
        let Some(indices) = self.take() else { return false };
        for index in indices {
            if let Some(exhaustive) = self.plan.push_case(index, &mut chunk.cases) {
                chunk.tickets.push(Some((index, exhaustive)));
            }
        }
        true
    }

    /// The numbers of this shard's cases in the next chunk.
    fn take(&self) -> Option<impl Iterator<Item = u64> + use<S>> {
        let (shard, shards) = self.options.shard.unwrap_or((1, 1));
        let chunk = self.next.fetch_add(1, Ordering::Relaxed);
        let start = chunk.checked_mul(S::CHUNK.saturating_mul(shards))?;
        let time_used =
            self.options.time.map_or(0.0, |time| self.started.elapsed().as_secs_f64() / time.as_secs_f64());
        if let Some(progress) = self.options.progress {
            progress(
                S::NAME,
                (start / shards).min(self.end()),
                time_used.max(start as f64 / self.end() as f64),
            );
        }
        let end = self.end().min(start.saturating_add(S::CHUNK.saturating_mul(shards)));
        (start < end && (time_used < 1.0 || chunk == 0))
            .then(|| (start.saturating_add(shard - 1)..end).step_by(shards as usize))
    }
}

pub(super) struct Worker<'a, S: Suite> {
    asker: Asker<'a, S>,
    tribunal: &'a Tribunal<'a, S>,
    /// The classes of each case that crashed or hung the subject.
    costly: Vec<u64>,
    pub tally: Tally<S>,
}

/// A case's place in the run, and whether it is an exhaustive one.
type Ticket = Option<(u64, bool)>;

/// Cases that are asked together, and the replies to the first of them.
struct Chunk<S: Suite> {
    tickets: Vec<Ticket>,
    cases: Vec<S::Case>,
    replies: Vec<Reply<S>>,
}

impl<S: Suite> Chunk<S> {
    fn unnumbered(cases: Vec<S::Case>) -> Self {
        Self { tickets: vec![None; cases.len()], cases, replies: Vec::new() }
    }
}

impl<'a, S: Suite> Worker<'a, S> {
    pub fn new(asker: Asker<'a, S>, tribunal: &'a Tribunal<'a, S>) -> Self {
        Self { asker, tribunal, costly: Vec::new(), tally: Tally::new() }
    }

    /// While the subject answers one chunk, the last one is judged and the next one made in its place.
    pub fn drain(&mut self, queue: &Queue<'_, S>) -> Result<(), Halt> {
        let (mut current, mut other) = (Chunk::unnumbered(Vec::new()), Chunk::unnumbered(Vec::new()));
        let (mut has_more, mut outcome) = (queue.fill(&mut current), Ok(()));
        while has_more {
            self.skip_costly(&mut current);
            self.asker.begin(&current.cases);
            self.judge(&mut other);
            has_more = queue.fill(&mut other);
            self.asker.foresee(&other.cases);
            outcome = self.ask(&mut current, || queue.is_overdue());
            has_more &= outcome.is_ok() && !queue.is_overdue();
            std::mem::swap(&mut current, &mut other);
        }
        self.judge(&mut other);
        outcome
    }

    /// Runs cases that have no number, such as saved ones.
    pub fn run_extra(&mut self, cases: Vec<S::Case>) -> Result<(), Halt> {
        let mut chunk = Chunk::unnumbered(cases);
        let outcome = self.ask(&mut chunk, || false);
        self.judge(&mut chunk);
        outcome
    }

    fn ask(&mut self, chunk: &mut Chunk<S>, is_overdue: impl Fn() -> bool) -> Result<(), Halt> {
        while chunk.replies.len() < chunk.cases.len() {
            if self.asker.ask_some(&chunk.cases, &mut chunk.replies)? {
                self.costly.push(self.tribunal.classes(&chunk.cases[chunk.replies.len() - 1]));
                self.skip_costly(chunk);
            }
            if is_overdue() {
                chunk.cases.truncate(chunk.replies.len());
            }
        }
        self.ask_again(chunk)
    }

    /// Tallies the cases that have a reply, and empties the chunk.
    fn judge(&mut self, Chunk { tickets, cases, replies }: &mut Chunk<S>) {
        for ((case, reply), ticket) in cases.iter().zip(replies.iter()).zip(tickets.iter()) {
            self.tally.record(ticket.map(|(index, _)| index), case, reply, self.tribunal.rule(case, reply));
            self.tally.cases += u64::from(ticket.is_some());
            self.tally.exhaustive += u64::from(ticket.is_some_and(|(_, exhaustive)| exhaustive));
        }
        tickets.clear();
        cases.clear();
        replies.clear();
    }

    /// Restarts are slow, so cases like those that needed one are left out, and the run goes on with the rest.
    fn skip_costly(&mut self, Chunk { tickets, cases, replies }: &mut Chunk<S>) {
        if self.costly.is_empty() {
            return;
        }
        let common = self.costly.iter().fold(u64::MAX, |common, classes| common & classes);
        let widen = self.asker.spent >= WIDEN_AFTER && common != 0;
        for (ticket, case) in tickets.split_off(replies.len()).into_iter().zip(cases.split_off(replies.len()))
        {
            let classes = self.tribunal.classes(&case);
            if self.costly.contains(&classes) || (widen && classes & common == common) {
                self.tally.skipped += 1;
            } else {
                tickets.push(ticket);
                cases.push(case);
            }
        }
    }

    /// Repeats the chunk's last case and its first, which passed, to see whether they still do.
    fn ask_again(&mut self, Chunk { tickets, cases, replies }: &Chunk<S>) -> Result<(), Halt> {
        let passes = |case: &S::Case, reply: &Reply<S>| self.tribunal.rule(case, reply).charges.is_empty();
        let ends = [cases.len().saturating_sub(1), 0].into_iter().filter(|&at| at < cases.len());
        let places: Vec<usize> =
            ends.filter(|&at| cases[at].weight() <= LIGHT && passes(&cases[at], &replies[at])).collect();
        let repeats: Vec<S::Case> = places.iter().map(|&at| cases[at].clone()).collect();
        for (&at, reply) in places.iter().zip(self.asker.ask_until_costly(&repeats)?) {
            if !passes(&cases[at], &reply) {
                let charge =
                    Charge::plain(reply.as_ref().err().map_or(code::UNSTABLE, |failure| failure.code));
                self.tally.accuse(tickets[at].map(|(index, _)| index), &cases[at], &reply, charge, 0);
            }
        }
        Ok(())
    }
}
