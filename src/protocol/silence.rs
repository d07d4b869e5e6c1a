//! Says why an adapter gave no reply.

use std::process::ExitStatus;
use std::time::Duration;

use super::child::Child;
use super::reply::Trouble;
use crate::model::failure::code;
use crate::text::number;

/// More log than this, in bytes, during one wait is a flood.
const FLOOD: u64 = 1 << 20;

/// The wait for a reply.
pub(super) struct Wait {
    pub length: Duration,
    /// Whether it was shorter than the timeout, because the adapter had hung before.
    pub shortened: bool,
    /// Whether the adapter has answered any case of this suite, and so is known to read and to flush.
    pub has_answered: bool,
}

impl Wait {
    fn ran_out(&self, cause: &str, mend: &'static str) -> Trouble {
        let seconds = number((self.length.as_secs_f64() * 1000.0).round() / 1000.0);
        let remark =
            if self.shortened { " (after one hang, the wait is shorter than --timeout)" } else { "" };
        Trouble::new(code::TIMEOUT, format!("no reply within {seconds} s{remark}{cause}"), mend)
    }
}

/// The caller stopped its own function, and can go on.
pub(super) fn gave_up(wait: &Wait) -> Trouble {
    wait.ran_out(
        "",
        "Look for a loop that never ends on this case. If the code is only slow, raise the timeout.",
    )
}

pub(super) fn timed_out(child: &mut Child, wait: &Wait) -> Trouble {
    let (log, logged) = child.log();
    let (cause, mend) = if logged > FLOOD {
        (", but a flood of log", "Look for a loop that prints and never ends.")
    } else if !child.took_request() {
        (
            ", and the adapter does not read its standard input",
            "Read each request, up to its newline, before anything else.",
        )
    } else if wait.has_answered {
        ("", "Look for a loop that never ends on this case. If the adapter is only slow, raise --timeout.")
    } else if log.contains("'seq'") {
        (
            "; what it printed is not JSON",
            "Print the reply with a JSON library, such as json.dumps in Python.",
        )
    } else if child.replies_once_closed() {
        (
            "; it came only once standard input was closed, so it was not flushed, or the adapter reads to the end first",
            "End each reply with a newline and flush it: print(…, flush=True) in Python, fflush(stdout) in C, io.flush() in Lua. If the adapter is only slow, raise --timeout.",
        )
    } else {
        (
            "",
            "Read standard input line by line until it ends, and flush each reply. If the adapter is only slow, raise --timeout.",
        )
    };
    wait.ran_out(cause, mend)
}

pub(super) fn ended(status: Option<ExitStatus>) -> Trouble {
    let keep_on = "Keep answering until standard input ends.";
    let (how, mend) = match status.map(|status| (status, status.code())) {
        None => ("closed its standard output".into(), keep_on),
        Some((_, Some(0))) => ("exited with status 0".into(), keep_on),
        Some((_, Some(code @ 1..=255))) => (format!("exited with status {code}"), ""),
        // A signal, or one of Windows's exception codes.
        Some((status, _)) => (format!("died ({status})"), ""),
    };
    Trouble::new(code::CRASH, format!("the adapter {how} before it replied"), mend)
}
