//! The code under test: a closure, a world or a child process.

use std::time::Instant;

use crate::game::turn::{Answer, Turn};
use crate::setup::Setup;
use crate::suite::{self, AnyCase, AnySuite, Batch, Reply};

/// Why the subject cannot be asked any more.
#[derive(Clone, Debug)]
pub(crate) struct Halt(pub String);

pub(crate) trait Subject {
    /// Answers the first open case at least, in order. It stops after a failure that has a cost.
    fn ask(&mut self, batch: &mut dyn Batch) -> Result<(), Halt>;

    /// Plays a turn of a game. An error is a mistake in its driver, or the end of the run.
    fn play(&mut self, _: &Turn<'_>) -> crate::error::Result<Answer> {
        Err(crate::Error::input("the subject is no game"))
    }

    /// Makes it forget all that it was asked, if that can be done, and says whether it could.
    fn restart(&mut self) -> bool {
        false
    }

    /// Names the suite of the next batches, and which of their cases are judged.
    fn prepare(&mut self, _: &Setup) {}

    /// From now on, no answer is waited for past this time.
    fn hurry(&mut self, _: Option<Instant>) {}

    /// Lets a subject that runs by itself begin while the runner does other work. The next `ask` has the same batch.
    fn begin(&mut self, _: &dyn Batch) {}

    /// Shows the batch that is begun next, though some of its cases may be dropped first.
    fn foresee(&mut self, _: Option<&dyn Batch>) {}

    /// An error if it has turned out to lack what it claims. No verdict is then worth giving.
    fn lack(&self) -> crate::error::Result<()> {
        Ok(())
    }
}

/// A subject, with how much more its failures may cost and until when it may be asked.
pub(crate) struct Asker<'a> {
    pub subject: &'a mut dyn Subject,
    suite: &'static dyn AnySuite,
    budget: u32,
    pub spent: u32,
    deadline: Option<Instant>,
}

impl<'a> Asker<'a> {
    pub fn new(subject: &'a mut dyn Subject, setup: &Setup, budget: u32, deadline: Option<Instant>) -> Self {
        subject.prepare(setup);
        subject.hurry(deadline);
        Self { subject, suite: suite::of(setup.terms.suite), budget, spent: 0, deadline }
    }

    fn may_go_on(&self) -> Result<(), Halt> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Halt("the time ran out".into()))
        } else if self.spent >= self.budget {
            Err(Halt("the subject crashed or hung too often to go on".into()))
        } else {
            Ok(())
        }
    }

    /// Begins the batch, which must be asked next.
    pub fn begin(&mut self, batch: &dyn Batch) {
        if self.deadline.is_none() && self.may_go_on().is_ok() && batch.len() > 0 {
            self.subject.begin(batch);
        }
    }

    /// Asks open cases, up to the first costly failure. Says whether there was one.
    pub fn ask_some(&mut self, batch: &mut dyn Batch) -> Result<bool, Halt> {
        self.may_go_on()?;
        let done = batch.answered();
        let outcome = self.subject.ask(batch);
        let last = batch.answered().checked_sub(1).filter(|&last| last >= done);
        let cost = last.and_then(|last| batch.failure(last)).map_or(0, |failure| failure.cost);
        self.spent += cost;
        outcome.map(|()| cost > 0)
    }

    /// The replies up to the first costly failure.
    pub fn ask_until_costly(&mut self, cases: &[AnyCase]) -> Result<Vec<Reply>, Halt> {
        let mut batch = self.suite.batch();
        cases.iter().for_each(|case| batch.push_case(case));
        while batch.answered() < batch.len() && !self.ask_some(&mut *batch)? {}
        Ok((0..batch.answered()).map(|at| batch.reply(at)).collect())
    }

    pub fn ask_one(&mut self, case: &AnyCase) -> Result<Reply, Halt> {
        let mut replies = self.ask_until_costly(std::slice::from_ref(case))?;
        replies.pop().ok_or_else(|| Halt("the subject gave no reply".into()))
    }
}
