//! Rust code as a subject. A panic in it is an answer like any other.

use std::rc::Rc;

use super::panics;
use crate::error::{Error, Result};
use crate::runner::subject::{Halt, Subject};
use crate::suite::{Batch, Suite, TypedBatch};
use crate::text::json::ToJson;

/// After this many cases the runner gets to look at the clock.
const AT_ONCE: usize = 64;
/// How the panic of [`lacks`] starts, which is the one that is no answer.
const LACK: &str = "the world's capabilities include ";

/// The default of a method that a capability needs.
pub(crate) fn lacks(claim: &str, method: &str) -> ! {
    panic!("{LACK}{claim}, but it does not implement `{method}`; write that method, or drop the capability")
}

type Answerer<'a, S> = Box<dyn FnMut(&<S as Suite>::Case) -> <S as Suite>::Answer + 'a>;

pub(crate) struct Local<'a, S: Suite> {
    answer: Answerer<'a, S>,
    lack: Option<String>,
}

impl<'a, S: Suite> Local<'a, S> {
    pub fn new(answer: impl FnMut(&S::Case) -> S::Answer + 'a) -> Self {
        Self { answer: Box::new(answer), lack: None }
    }
}

impl<S: Suite> Subject for Local<'_, S> {
    fn ask(&mut self, batch: &mut dyn Batch) -> Result<(), Halt> {
        self.lack.clone().map_or(Ok(()), |lack| Err(Halt(lack)))?;
        let batch = TypedBatch::<S>::of(batch);
        // The panic hook shares the cases, so that none is written out until the subject aborts on it.
        let cases = Rc::new(std::mem::take(&mut batch.cases));
        let (shared, mut answers) = (Rc::clone(&cases), Vec::with_capacity(AT_ONCE));
        let show = Box::new(move |at: usize| format!("`{}`: {}", S::NAME, shared[at].to_json()));
        let outcome = panics::catching(show, &mut || {
            for (at, case) in cases.iter().enumerate().skip(batch.replies.len()).take(AT_ONCE) {
                panics::now_asking(at);
                answers.push((self.answer)(case));
            }
        });
        batch.cases = Rc::unwrap_or_clone(cases);
        answers.into_iter().for_each(|answer| batch.answer(answer));
        match outcome {
            Ok(()) => {}
            Err(panic) if panic.message.starts_with(LACK) => {
                return Err(Halt(self.lack.insert(panic.message).clone()));
            }
            Err(panic) => batch.replies.push(Err(panic.into_failure())),
        }
        Ok(())
    }

    fn lack(&self) -> Result<()> {
        self.lack.clone().map_or(Ok(()), |lack| Err(Error::input(lack)))
    }
}
