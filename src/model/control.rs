//! Trivially broken subjects, which show that a run could have been lost.

use crate::setup::Setup;

/// A subject that no sound contract lets pass, such as one that always says no.
pub(crate) struct Control<C, A> {
    /// What it does, to follow "code that".
    pub name: &'static str,
    /// The classes that a case counts for if this control fails on it.
    pub tests: u64,
    pub answer: fn(&Setup, &C) -> A,
}

impl<C, A> Control<C, A> {
    /// A control that tests every class.
    pub fn new(name: &'static str, answer: fn(&Setup, &C) -> A) -> Self {
        Self { name, tests: u64::MAX, answer }
    }

    /// The same control, whose failure says something of these classes only.
    pub fn testing(self, tests: u64) -> Self {
        Self { tests, ..self }
    }
}

impl<C> Control<C, bool> {
    /// The controls of a question with a yes or a no.
    pub fn yes_and_no() -> Vec<Self> {
        vec![Self::new("always says no", |_, _| false), Self::new("always says yes", |_, _| true)]
    }
}
