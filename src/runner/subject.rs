//! The code under test: a closure, a world or a child process.

use crate::suite::{Code, Suite};

pub(crate) mod code {
    crate::suite::codes! {
        CRASH = "crash",
            "The subject gave no answer: it panicked, raised an error or died.",
            "An assertion, an index, a division by zero or an overflow that this input reaches.";
        TIMEOUT = "timeout",
            "The subject did not answer in time.",
            "A loop that never ends on this input, or a reply that is not flushed.";
        BAD_ANSWER = "bad-answer",
            "The reply is not an answer to this case.",
            "A reply of the wrong shape; or a NaN or an infinity, often from 0/0 on an axis without motion.";
        UNSTABLE = "unstable-answer",
            "The same case is answered rightly at one time and wrongly at another.",
            "State survives from one case to the next, such as a cache or a world that is not reset; or the answer depends on chance, time or addresses.";
    }
}

/// Why there is no answer to a case.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Failure {
    pub code: &'static Code,
    /// What happened, in one line.
    pub message: String,
    /// More to go on, such as the end of an adapter's log.
    pub details: Vec<String>,
    /// What it took to go on: 0 for nothing, 1 for a restart, more for a wait.
    pub cost: u32,
}

impl Failure {
    pub fn new(code: &'static Code, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { code, message: message.into(), details: Vec::new(), cost: 0 })
    }
}

pub(crate) type Reply<S> = Result<<S as Suite>::Answer, Box<Failure>>;

/// Why the subject cannot be asked any more.
#[derive(Clone, Debug)]
pub(crate) struct Halt(pub String);

pub(crate) trait Subject<S: Suite> {
    /// Answers the first case at least, in order. It stops after a failure that has a cost.
    fn ask(&mut self, cases: &[S::Case], replies: &mut Vec<Reply<S>>) -> Result<(), Halt>;

    /// Lets a subject that runs by itself begin while the runner does other work. The next `ask` has the same cases.
    fn begin(&mut self, _: &[S::Case]) {}

    /// Names the cases that are likely to be begun next.
    fn foresee(&mut self, _: &[S::Case]) {}
}

/// A subject, and how much more its failures may cost.
pub(crate) struct Asker<'a, S: Suite> {
    subject: &'a mut dyn Subject<S>,
    budget: u32,
    pub spent: u32,
}

impl<'a, S: Suite> Asker<'a, S> {
    pub fn new(subject: &'a mut dyn Subject<S>, budget: u32) -> Self {
        Self { subject, budget, spent: 0 }
    }

    /// Begins the cases, which must be asked next.
    pub fn begin(&mut self, cases: &[S::Case]) {
        if self.spent < self.budget && !cases.is_empty() {
            self.subject.begin(cases);
        }
    }

    pub fn foresee(&mut self, cases: &[S::Case]) {
        self.subject.foresee(cases);
    }

    /// Asks the cases that have no reply yet, up to the first costly failure. Says whether there was one.
    pub fn ask_some(&mut self, cases: &[S::Case], replies: &mut Vec<Reply<S>>) -> Result<bool, Halt> {
        if self.spent >= self.budget {
            return Err(Halt("the subject crashed or hung too often to go on".into()));
        }
        let done = replies.len();
        let outcome = self.subject.ask(&cases[done..], replies);
        for (case, reply) in cases.iter().zip(replies.iter_mut()).skip(done) {
            if let Some(complaint) = reply.as_ref().ok().and_then(|answer| S::misshapen(case, answer)) {
                *reply = Err(Failure::new(code::BAD_ANSWER, complaint));
            }
        }
        let cost =
            replies[done..].last().and_then(|reply| reply.as_ref().err()).map_or(0, |failure| failure.cost);
        self.spent += cost;
        outcome.map(|()| cost > 0)
    }

    /// The replies up to the first costly failure.
    pub fn ask_until_costly(&mut self, cases: &[S::Case]) -> Result<Vec<Reply<S>>, Halt> {
        let mut replies = Vec::new();
        while replies.len() < cases.len() && !self.ask_some(cases, &mut replies)? {}
        Ok(replies)
    }

    pub fn ask_one(&mut self, case: &S::Case) -> Result<Reply<S>, Halt> {
        let mut replies = self.ask_until_costly(std::slice::from_ref(case))?;
        replies.pop().ok_or_else(|| Halt("the subject gave no reply".into()))
    }
}
