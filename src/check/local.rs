//! Rust code as a subject. A panic in it is an answer like any other.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::model::failure::{Failure, code};
use crate::runner::subject::{Halt, Subject};
use crate::suite::{Batch, Suite, TypedBatch};

/// After this many cases the runner gets to look at the clock.
const AT_ONCE: usize = 64;

thread_local! {
    /// Whether this thread is inside a subject.
    static ASKING: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Keeps a subject's panics, which may be thousands, off the terminal. All others go to the hook as before.
fn hush_subjects() {
    static INSTALL: Once = Once::new();
    // Where a panic ends the program, its message is all that the user will get.
    if cfg!(panic = "unwind") && !std::thread::panicking() {
        INSTALL.call_once(|| {
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |info| match ASKING.get() {
                true => LAST_PANIC
                    .set(info.location().map(|place| format!("at {}:{}", place.file(), place.line()))),
                false => usual(info),
            }));
        });
    }
}

type Answerer<'a, S> = Box<dyn FnMut(&<S as Suite>::Case) -> <S as Suite>::Answer + 'a>;

pub(crate) struct Local<'a, S: Suite>(Answerer<'a, S>);

impl<'a, S: Suite> Local<'a, S> {
    pub fn new(answer: impl FnMut(&S::Case) -> S::Answer + 'a) -> Self {
        Self(Box::new(answer))
    }
}

impl<S: Suite> Subject for Local<'_, S> {
    fn ask(&mut self, batch: &mut dyn Batch) -> Result<(), Halt> {
        let batch = TypedBatch::<S>::of(batch);
        let failure = catching(&mut || {
            for at in (batch.replies.len()..batch.cases.len()).take(AT_ONCE) {
                let answer = self.0(&batch.cases[at]);
                batch.answer(answer);
            }
        });
        if let Some(failure) = failure {
            batch.replies.push(Err(failure));
        }
        Ok(())
    }
}

/// The failure that a panic in `work` is, if there is one.
fn catching(work: &mut dyn FnMut()) -> Option<Box<Failure>> {
    hush_subjects();
    let was_asking = ASKING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    ASKING.set(was_asking);
    let payload = outcome.err()?;
    let message = payload
        .downcast_ref::<&str>()
        .copied()
        .or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    let mut failure =
        Failure::new(code::CRASH, format!("panicked: {}", message.unwrap_or("with no message")));
    failure.details.extend(LAST_PANIC.take());
    Some(failure)
}
