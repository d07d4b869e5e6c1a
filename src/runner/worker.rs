//! Asks a subject, and tallies its answers, a chunk at a time.

use std::sync::atomic::Ordering;

use super::controls::Controls;
use super::judge::{Judge, Outcome, Violation};
use super::queue::{Chunk, Queue};
use super::subject::{Asker, Halt};
use super::tally::{Place, Tally, Witness};
use crate::model::failure::code;
use crate::setup::Setup;
use crate::suite::{AnyCase, Reply};

/// Once failures have cost this much, all cases that share the classes common to them are skipped.
const WIDEN_AFTER: u32 = 12;
/// Cases up to this weight are asked a second time now and then.
const LIGHT: u64 = 200;

pub(super) struct Worker<'a> {
    pub asker: Asker<'a>,
    judge: &'a Judge,
    controls: Controls<'a>,
    /// The setup without a game's tolerance, if the answers that need it are to be noted.
    pub strict: Option<Setup>,
    /// The classes that the report lists, and that so need a case on which a control fails.
    pub listed: u64,
    /// The classes of each case that crashed or hung the subject.
    costly: Vec<u64>,
    /// Failing cases whose code names a cause, each with the same case without that cause, which is yet to be asked.
    unproven: Vec<(Judged, AnyCase)>,
    pub tally: Tally,
}

type Judged = (Place, AnyCase, Reply, Outcome);

impl<'a> Worker<'a> {
    pub fn new(asker: Asker<'a>, judge: &'a Judge) -> Self {
        let classes = judge.suite.about().classes;
        let listed = classes.iter().zip(0..).map(|(class, bit)| u64::from(class.is_listed()) << bit).sum();
        let tally = Tally::new(classes.len());
        Self {
            asker,
            judge,
            controls: Controls::new(judge),
            strict: Some(judge.setup.strict()).filter(|_| !judge.setup.is_strict),
            listed,
            costly: Vec::new(),
            unproven: Vec::new(),
            tally,
        }
    }

    fn empty_chunk(&self) -> Chunk {
        Chunk { places: Vec::new(), batch: self.judge.suite.batch(), has_repeats: true }
    }

    /// While the subject answers one chunk, the last one is judged and the next one made in its place. It ends early
    /// once the tally `is_enough`.
    pub fn drain(&mut self, queue: &Queue<'_>, is_enough: &dyn Fn(&Tally) -> bool) -> Result<(), Halt> {
        let (mut current, mut other) = (self.empty_chunk(), self.empty_chunk());
        let (mut has_more, mut outcome) = (!is_enough(&self.tally) && queue.fill(&mut current), Ok(()));
        while has_more {
            self.skip_costly(&mut current);
            self.asker.begin(&*current.batch);
            self.judge(&mut other);
            queue.has_failed.fetch_or(!self.tally.evidence.is_empty(), Ordering::Relaxed);
            has_more = !is_enough(&self.tally) && queue.fill(&mut other);
            self.asker.subject.foresee(has_more.then_some(&*other.batch));
            outcome = self.ask(&mut current, &|| queue.is_overdue());
            self.test_causes();
            has_more &= outcome.is_ok() && !queue.is_overdue();
            std::mem::swap(&mut current, &mut other);
        }
        self.judge(&mut other);
        self.test_causes();
        outcome
    }

    /// Runs cases that have no number.
    pub fn run(&mut self, place: Place, cases: &[AnyCase]) -> Result<(), Halt> {
        let mut chunk = self.empty_chunk();
        cases.iter().for_each(|case| chunk.batch.push_case(case));
        chunk.places.resize(cases.len(), place);
        let outcome = self.ask(&mut chunk, &|| false);
        self.judge(&mut chunk);
        self.test_causes();
        outcome
    }

    /// Tallies a reply that has come already.
    pub fn record(&mut self, place: Place, case: AnyCase, reply: Reply) {
        let outcome = self.judge.assess(&case, &reply);
        self.note_tested(place, outcome.verdict.classes, || case.clone());
        self.keep((place, case, reply, outcome));
    }

    fn keep(&mut self, judged: Judged) {
        let (_, case, _, outcome) = &judged;
        let Judge { suite, setup, .. } = self.judge;
        let plain = match &outcome.violations[..] {
            [only] if only.breaks.is_none() => suite.without_cause(setup, case, only.fault.code),
            _ => None,
        };
        match (plain.filter(|plain| self.judge.admits(plain)), judged) {
            (Some(plain), judged) => self.unproven.push((judged, plain)),
            (None, (place, case, reply, outcome)) => self.tally.record(place, case, reply, outcome),
        }
    }

    /// A case that fails without its supposed cause too counts for the code that it then gets.
    fn test_causes(&mut self) {
        let (judged, plain): (Vec<Judged>, Vec<AnyCase>) = self.unproven.drain(..).unzip();
        let mut replies = self.asker.ask_until_costly(&plain).unwrap_or_default().into_iter();
        for ((place, case, reply, outcome), plain) in judged.into_iter().zip(plain) {
            let again =
                replies.next().filter(Result::is_ok).map(|reply| (self.judge.assess(&plain, &reply), reply));
            match again.filter(|(again, _)| !again.violations.is_empty()) {
                Some((Outcome { violations, .. }, reply)) => {
                    self.tally.record(place, plain, reply, Outcome { violations, ..outcome })
                }
                None => self.tally.record(place, case, reply, outcome),
            }
        }
    }

    #[inline]
    fn note_tested(&mut self, place: Place, classes: u64, case: impl FnOnce() -> AnyCase) {
        let open = classes & self.listed & !self.tally.tested;
        if open != 0 {
            self.tally.tested |= self.controls.tested_by(&case(), open);
            // Every run has the fixed cases, so what is given up does not depend on the jobs.
            if place == Place::Fixed {
                self.listed &= !self.controls.hopeless();
            }
        }
    }

    fn ask(&mut self, chunk: &mut Chunk, is_overdue: &dyn Fn() -> bool) -> Result<(), Halt> {
        while chunk.batch.answered() < chunk.batch.len() {
            if self.asker.ask_some(&mut *chunk.batch)? {
                let last = chunk.batch.answered() - 1;
                // What an extra case costs must not change which cases are counted.
                if chunk.places[last] != Place::Extra {
                    self.costly.push(self.judge.classes(&chunk.batch.case(last)));
                }
                self.skip_costly(chunk);
            }
            if is_overdue() {
                chunk.batch.truncate(chunk.batch.answered());
                return Ok(());
            }
        }
        if chunk.has_repeats { self.ask_again(chunk) } else { Ok(()) }
    }

    /// Tallies the cases that have a reply, and empties the chunk.
    fn judge(&mut self, Chunk { places, batch, .. }: &mut Chunk) {
        // Judging a case twice is slow, so in each chunk only a few are. An inexact one counts for a quarter of them.
        let most_twice = places.len().div_ceil(8);
        let mut twice = 0;
        for (at, &place) in places[..batch.answered()].iter().enumerate() {
            let strict = self.strict.as_ref().filter(|_| twice < most_twice);
            let first = batch.judge(strict.unwrap_or(&self.judge.setup), at);
            let Some(mut verdict) = first.filter(|_| place != Place::Extra) else {
                self.record(place, batch.case(at), batch.reply(at));
                continue;
            };
            if strict.is_some() && !verdict.faults.is_empty() {
                verdict = batch.judge(&self.judge.setup, at).unwrap_or(verdict);
                twice += 1;
                if verdict.faults.is_empty() {
                    self.tally.add_inexact(place, (batch.case(at), batch.reply(at)));
                    twice += most_twice / 4;
                }
            }
            self.note_tested(place, verdict.classes, || batch.case(at));
            if verdict.faults.is_empty() {
                self.tally.count(place, &verdict, false);
            } else if let (case, Ok(answer)) = (batch.case(at), batch.reply(at)) {
                let outcome = self.judge.review(&case, &answer, verdict);
                self.keep((place, case, Ok(answer), outcome));
            }
        }
        places.clear();
        batch.truncate(0);
    }

    /// Restarts are slow, so numbered cases like those that needed one are left out, and the run goes on with the rest.
    fn skip_costly(&mut self, Chunk { places, batch, .. }: &mut Chunk) {
        if self.costly.is_empty() {
            return;
        }
        let common = self.costly.iter().fold(u64::MAX, |common, classes| common & classes);
        let widen = self.asker.spent >= WIDEN_AFTER && common != 0;
        let done = batch.answered();
        let open: Vec<AnyCase> = (done..batch.len()).map(|at| batch.case(at)).collect();
        batch.truncate(done);
        for (place, case) in places.split_off(done).into_iter().zip(open) {
            let classes = self.judge.classes(&case);
            let is_alike = self.costly.contains(&classes) || (widen && classes & common == common);
            if is_alike && place != Place::Fixed {
                self.tally.skipped += 1;
            } else {
                places.push(place);
                batch.push_case(&case);
            }
        }
    }

    /// Repeats the chunk's last case and its first, which passed, to see whether they still do.
    fn ask_again(&mut self, Chunk { batch, .. }: &Chunk) -> Result<(), Halt> {
        let ends = [batch.len().saturating_sub(1), 0].into_iter();
        let repeats: Vec<AnyCase> = ends
            .filter(|&at| at < batch.len() && batch.weight(at) <= LIGHT)
            .filter_map(|at| Some(batch.case(at)).filter(|case| self.judge.passes(case, &batch.reply(at))))
            .collect();
        let replies = self.asker.ask_until_costly(&repeats)?;
        for (case, reply) in repeats.into_iter().zip(replies) {
            if !self.judge.passes(&case, &reply) {
                let violation =
                    Violation::plain(reply.as_ref().err().map_or(code::UNSTABLE, |failure| failure.code));
                self.tally.add_witness(Witness { place: Place::Extra, case, reply, violation }, 0);
            }
        }
        Ok(())
    }
}
