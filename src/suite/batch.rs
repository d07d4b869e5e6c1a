//! The hot loop's side of a suite: cases that are made, asked and judged in place, in their own type.

use std::any::Any;

use super::Suite;
use super::erased::{AnyAnswer, AnyCase, OWN_TYPE, Reply};
#[cfg(any(test, feature = "cli"))]
use crate::error::Result;
use crate::generate::Random;
use crate::model::failure::{Failure, code};
use crate::model::{Case, Verdict};
use crate::setup::Setup;
#[cfg(feature = "cli")]
use crate::text::json::ToJson;

/// Cases of one suite, and the replies to the first of them.
pub(crate) trait Batch: Any + Send {
    fn len(&self) -> usize;
    fn answered(&self) -> usize;
    /// Keeps the first cases, with those of their replies that have come.
    fn truncate(&mut self, length: usize);
    /// Forgets every reply from this place on.
    #[cfg(feature = "cli")]
    fn unanswer(&mut self, from: usize);

    fn case(&self, at: usize) -> AnyCase;
    fn weight(&self, at: usize) -> u64;
    #[cfg(feature = "cli")]
    fn write_case(&self, at: usize, out: &mut Vec<u8>);
    fn push_case(&mut self, case: &AnyCase);
    /// Constructs a case, and says whether it was admitted and so kept.
    fn generate(&mut self, setup: &Setup, random: &mut Random) -> bool;

    fn reply(&self, at: usize) -> Reply;
    fn failure(&self, at: usize) -> Option<&Failure>;
    fn push_reply(&mut self, reply: Reply);
    /// Takes the next case's answer from the wire. After an error that case is still open.
    #[cfg(any(test, feature = "cli"))]
    fn read_answer(&mut self, json: &str) -> Result<()>;

    /// The verdict on a reply, if it is an answer.
    fn judge(&self, setup: &Setup, at: usize) -> Option<Verdict>;
}

pub(crate) struct TypedBatch<S: Suite> {
    pub cases: Vec<S::Case>,
    pub replies: Vec<Reply<S::Answer>>,
}

impl<S: Suite> TypedBatch<S> {
    pub fn of(batch: &mut dyn Batch) -> &mut Self {
        (batch as &mut dyn Any).downcast_mut().expect(OWN_TYPE)
    }

    /// Takes the answer to the next case.
    #[inline]
    pub fn answer(&mut self, answer: S::Answer) {
        self.replies.push(match S::misshapen(&self.cases[self.replies.len()], &answer) {
            None => Ok(answer),
            Some(complaint) => Err(Failure::new(code::BAD_ANSWER, complaint)),
        });
    }

    /// Keeps the case if the suite admits it.
    #[inline]
    pub(super) fn offer(&mut self, setup: &Setup, case: S::Case) -> bool {
        let is_admitted = S::admits(setup, &case);
        if is_admitted {
            self.cases.push(case);
        }
        is_admitted
    }
}

impl<S: Suite> Batch for TypedBatch<S> {
    fn len(&self) -> usize {
        self.cases.len()
    }

    fn answered(&self) -> usize {
        self.replies.len()
    }

    fn truncate(&mut self, length: usize) {
        self.cases.truncate(length);
        self.replies.truncate(length);
    }

    #[cfg(feature = "cli")]
    fn unanswer(&mut self, from: usize) {
        self.replies.truncate(from);
    }

    fn case(&self, at: usize) -> AnyCase {
        AnyCase::new(self.cases[at].clone())
    }

    fn weight(&self, at: usize) -> u64 {
        self.cases[at].weight()
    }

    #[cfg(feature = "cli")]
    fn write_case(&self, at: usize, out: &mut Vec<u8>) {
        self.cases[at].write(out);
    }

    fn push_case(&mut self, case: &AnyCase) {
        self.cases.push(case.typed::<S::Case>().clone());
    }

    fn generate(&mut self, setup: &Setup, random: &mut Random) -> bool {
        self.offer(setup, S::generate(setup, random))
    }

    fn reply(&self, at: usize) -> Reply {
        self.replies[at].clone().map(AnyAnswer::new)
    }

    fn failure(&self, at: usize) -> Option<&Failure> {
        self.replies[at].as_ref().err().map(|failure| &**failure)
    }

    fn push_reply(&mut self, reply: Reply) {
        match reply {
            Ok(answer) => self.answer(answer.typed::<S::Answer>().clone()),
            Err(failure) => self.replies.push(Err(failure)),
        }
    }

    #[cfg(any(test, feature = "cli"))]
    fn read_answer(&mut self, json: &str) -> Result<()> {
        self.answer(crate::model::Answer::parse(json)?);
        Ok(())
    }

    fn judge(&self, setup: &Setup, at: usize) -> Option<Verdict> {
        Some(S::judge(setup, &self.cases[at], self.replies[at].as_ref().ok()?))
    }
}
