//! An adapter at the other end of a pair of streams: the test process that started this one.
//!
//! It cannot be ended or restarted from here, so it keeps its own time, and says when that ran out.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};

use serde_json::Value;

use super::child::{self, Heard, POLL};
use super::signals::INTERRUPTED;

/// The command that stands for the adapter on this process's own standard streams.
pub(super) const COMMAND: &str = "-";

pub(super) struct Caller {
    requests: Box<dyn Write + Send>,
    replies: Receiver<Heard>,
}

impl Caller {
    pub fn new(replies: impl Read + Send + 'static, requests: impl Write + Send + 'static) -> Self {
        Self { requests: Box::new(requests), replies: child::listen(replies, Default::default()) }
    }

    /// `None` after the first time, since two readers would take each other's replies.
    pub fn on_standard_streams() -> Option<Self> {
        static TAKEN: AtomicBool = AtomicBool::new(false);
        (!TAKEN.swap(true, Ordering::Relaxed)).then(|| Self::new(std::io::stdin(), std::io::stdout()))
    }

    pub fn send(&mut self, request: &[u8]) {
        // If the caller has gone, the wait for a reply will tell.
        let _ = self.requests.write_all(request).and_then(|()| self.requests.flush());
    }

    /// Waits without a limit, as the caller may stand at a breakpoint.
    pub fn wait_for_reply(&mut self) -> Heard {
        while !INTERRUPTED.load(Ordering::Relaxed) {
            match self.replies.recv_timeout(POLL) {
                Ok(Heard::Line(line, _)) if says_timed_out(&line) => return Heard::Silence,
                Ok(heard) => return heard,
                Err(RecvTimeoutError::Disconnected) => return Heard::Ended(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Heard::Interrupted
    }
}

fn says_timed_out(line: &[u8]) -> bool {
    memchr::memmem::find(line, b"\"timed_out\"").is_some()
        && serde_json::from_slice::<Value>(line).is_ok_and(|reply| reply["timed_out"] == true)
}
