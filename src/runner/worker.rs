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

    fn deadline(&self) -> Option<Instant> {
        self.started.checked_add(self.options.time?)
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

impl<'a, S: Suite> Worker<'a, S> {
    pub fn new(asker: Asker<'a, S>, tribunal: &'a Tribunal<'a, S>) -> Self {
        Self { asker, tribunal, costly: Vec::new(), tally: Tally::new() }
    }

    pub fn drain(&mut self, queue: &Queue<'_, S>) -> Result<(), Halt> {
        let (mut tickets, mut cases) = (Vec::new(), Vec::new());
        while let Some(indices) = queue.take() {
            for index in indices {
                if let Some((case, exhaustive)) = queue.plan.case(index) {
                    tickets.push(Some((index, exhaustive)));
                    cases.push(case);
                }
            }
            self.run(&mut tickets, &mut cases, queue.deadline())?;
        }
        Ok(())
    }

    /// Runs cases that have no number, such as saved ones.
    pub fn run_extra(&mut self, mut cases: Vec<S::Case>) -> Result<(), Halt> {
        self.run(&mut vec![None; cases.len()], &mut cases, None)
    }

    /// Asks and tallies the cases, until the deadline if there is one, and empties both lists.
    fn run(
        &mut self,
        tickets: &mut Vec<Ticket>,
        cases: &mut Vec<S::Case>,
        deadline: Option<Instant>,
    ) -> Result<(), Halt> {
        let mut replies = Vec::with_capacity(cases.len());
        let mut outcome = Ok(());
        self.skip_costly(0, tickets, cases);
        while replies.len() < cases.len() && outcome.is_ok() {
            match self.asker.ask_some(cases, &mut replies) {
                Ok(false) => {}
                Ok(true) => {
                    self.costly.push(self.tribunal.classes(&cases[replies.len() - 1]));
                    self.skip_costly(replies.len(), tickets, cases);
                }
                Err(halt) => outcome = Err(halt),
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                cases.truncate(replies.len());
            }
        }
        for ((case, reply), ticket) in cases.iter().zip(&replies).zip(tickets.iter()) {
            self.tally.record(ticket.map(|(index, _)| index), case, reply, self.tribunal.rule(case, reply));
            self.tally.cases += u64::from(ticket.is_some());
            self.tally.exhaustive += u64::from(ticket.is_some_and(|(_, exhaustive)| exhaustive));
        }
        let outcome = outcome.and_then(|()| self.ask_again(tickets, cases, &replies));
        tickets.clear();
        cases.clear();
        outcome
    }

    /// Restarts are slow, so cases like those that needed one are left out, and the run goes on with the rest.
    fn skip_costly(&mut self, from: usize, tickets: &mut Vec<Ticket>, cases: &mut Vec<S::Case>) {
        if self.costly.is_empty() {
            return;
        }
        let common = self.costly.iter().fold(u64::MAX, |common, classes| common & classes);
        let widen = self.asker.spent >= WIDEN_AFTER && common != 0;
        for (ticket, case) in tickets.split_off(from).into_iter().zip(cases.split_off(from)) {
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
    fn ask_again(&mut self, tickets: &[Ticket], cases: &[S::Case], replies: &[Reply<S>]) -> Result<(), Halt> {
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
