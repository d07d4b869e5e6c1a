//! Catches a subject's panics quietly, since they may be thousands, but shows the one that ends the program.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::io::Write;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

use crate::model::failure::{Failure, code};

/// A panic, one in a destructor while it unwinds, and the abort that follows.
const MOST_KEPT: usize = 3;

pub(super) struct Panic {
    pub message: String,
    place: Option<String>,
}

impl Panic {
    fn new(payload: &dyn Any, place: Option<String>) -> Self {
        let text = payload.downcast_ref::<&str>().copied();
        let text = text.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
        Self { message: text.unwrap_or("with no message").into(), place }
    }

    pub fn into_failure(self) -> Box<Failure> {
        let mut failure = Failure::new(code::CRASH, format!("panicked: {}", self.message));
        failure.details.extend(self.place);
        failure
    }
}

/// Writes out the case with this number.
type Show = Box<dyn Fn(usize) -> String>;

struct Asking {
    show: Show,
    /// The latest panics, each with the number of its case.
    panics: Vec<(usize, Panic)>,
}

thread_local! {
    /// There while this thread is inside a subject.
    static ASKING: RefCell<Option<Asking>> = const { RefCell::new(None) };
    static CASE: Cell<usize> = const { Cell::new(0) };
}

#[inline]
pub(super) fn now_asking(case: usize) {
    CASE.set(case);
}

pub(super) fn catching(show: Show, work: &mut dyn FnMut()) -> Result<(), Panic> {
    static INSTALL: Once = Once::new();
    if !std::thread::panicking() {
        INSTALL.call_once(|| {
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                let is_quiet = ASKING.try_with(|it| it.borrow_mut().as_mut().is_some_and(|it| it.note(info)));
                if is_quiet != Ok(true) {
                    usual(info);
                }
            }));
        });
    }
    let outer = (ASKING.replace(Some(Asking { show, panics: Vec::new() })), CASE.get());
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let last = ASKING.replace(outer.0).and_then(|mut asking| asking.panics.pop());
    CASE.set(outer.1);
    outcome.map_err(|payload| Panic::new(&*payload, last.and_then(|(_, panic)| panic.place)))
}

impl Asking {
    /// Says whether the panic may be caught.
    fn note(&mut self, info: &PanicHookInfo<'_>) -> bool {
        let case = CASE.get();
        let place = info.location().map(|place| format!("at {}:{}", place.file(), place.line()));
        self.panics.retain(|(own, _)| *own == case);
        self.panics.drain(..self.panics.len().saturating_sub(MOST_KEPT - 1));
        self.panics.push((case, Panic::new(info.payload(), place)));
        // The method `can_unwind` is not stable, but `Debug` shows its field.
        let aborts = cfg!(panic = "abort") || format!("{info:?}").contains("can_unwind: false");
        if aborts {
            let mut text = format!("\nhitproof: the subject aborts on this case of {}\n", (self.show)(case));
            for (_, Panic { message, place }) in &self.panics {
                text += &format!("  panicked {}: {message}\n", place.as_deref().unwrap_or("somewhere"));
            }
            // What `eprintln!` writes in a test is held back, and lost in an abort.
            let _ = std::io::stderr().write_all(text.as_bytes());
        }
        !aborts
    }
}
