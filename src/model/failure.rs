//! What stands in place of an answer when a subject gives none.

use super::Code;

pub(crate) mod code {
    crate::model::codes! {
        CRASH = "crash",
            "The subject gave no answer: it panicked, raised an error or died.",
            "An assertion, an index, a division by zero or an overflow that this input reaches.";
        TIMEOUT = "timeout",
            "The subject did not answer in time.",
            "A loop that never ends on this input, or a reply that is not flushed.";
        BAD_ANSWER = "bad-answer",
            "The reply is not an answer to this case.",
            "A reply of the wrong shape; or a NaN or an infinity, such as from 0/0 on an axis without motion.";
        UNSTABLE = "unstable-answer",
            "The same case is answered rightly at one time and wrongly at another.",
            "State survives from one case to the next, such as a cache or a world that is not reset; or the answer depends on chance, time or addresses.";
    }
}

/// Whether the code is one of those that any suite can give.
pub(crate) fn is_failure(name: &str) -> bool {
    code::ALL.iter().any(|code| code.name == name)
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
