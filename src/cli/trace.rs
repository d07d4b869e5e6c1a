//! `hitproof trace`: judges a recording, from a file or from a game that is still running.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::files;
use crate::contract::Contract;
use crate::error::Result;
use crate::protocol::signals::{INTERRUPTED, catch_interrupts};
use crate::recording::file::{CUT_OFF, check};
use crate::report::Report;

/// How often a wait for input looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);
/// For how long after Ctrl-C it goes on reading what the game has already written.
const GRACE: Duration = Duration::from_millis(500);

pub(super) fn judge(file: &Path, contract: &Contract) -> Result<Report> {
    if file != Path::new("-") {
        return files::read(file, |source, name| check(source, contract, name));
    }
    catch_interrupts()?;
    let name = "standard input";
    let mut report = check(Input::start(), contract, name).map_err(|error| error.at(name))?;
    if INTERRUPTED.load(Ordering::Relaxed) {
        // Ctrl-C ends the game too, wherever it is in a line.
        report.suites[0].cut_short.take_if(|reason| reason == CUT_OFF);
        report.warnings.push("interrupted: the verdict is on the steps that were read until then".into());
    }
    Ok(report)
}

/// Standard input, which ends at Ctrl-C. A signal does not end a read, so another thread does the reading.
struct Input {
    chunks: Receiver<io::Result<Vec<u8>>>,
    unread: Cursor<Vec<u8>>,
    interrupted_at: Option<Instant>,
    has_ended: bool,
}

impl Input {
    fn start() -> Self {
        let (sender, chunks) = mpsc::sync_channel(2);
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            loop {
                let chunk = match io::stdin().read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        });
        Self { chunks, unread: Cursor::default(), interrupted_at: None, has_ended: false }
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 && !self.has_ended {
            if INTERRUPTED.load(Ordering::Relaxed) {
                self.has_ended = self.interrupted_at.get_or_insert_with(Instant::now).elapsed() > GRACE;
            }
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => self.unread = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => self.has_ended = true,
            }
        }
        self.unread.read(buffer)
    }
}
