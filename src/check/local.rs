//! Rust code as a subject. A panic in it is an answer like any other.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::runner::subject::{Failure, Halt, Reply, Subject, code};
use crate::suite::Suite;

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

impl<S: Suite> Subject<S> for Local<'_, S> {
    fn ask(&mut self, cases: &[S::Case], replies: &mut Vec<Reply<S>>) -> Result<(), Halt> {
        hush_subjects();
        let was_asking = ASKING.replace(true);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            cases.iter().for_each(|case| replies.push(Ok(self.0(case))))
        }));
        ASKING.set(was_asking);
        if let Err(payload) = outcome {
            let message = payload
                .downcast_ref::<&str>()
                .copied()
                .or_else(|| payload.downcast_ref::<String>().map(String::as_str));
            let mut failure =
                Failure::new(code::CRASH, format!("panicked: {}", message.unwrap_or("with no message")));
            failure.details.extend(LAST_PANIC.take());
            replies.push(Err(failure));
        }
        Ok(())
    }
}
