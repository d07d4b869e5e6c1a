//! An adapter's process. Each pipe has a thread, so nothing that the adapter does can block the checker.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

pub(crate) use super::signals::INTERRUPTED;

/// The longest line on an adapter's standard output, in bytes.
pub(super) const LONGEST_REPLY: usize = 16 << 20;
/// The same for one that holds the solids of a level.
const LONGEST_LEVEL: usize = 256 << 20;
/// How much of the log's end is kept, in bytes.
const LOG_TAIL: usize = 4096;
/// How often a wait looks for an exit or an interrupt.
pub(super) const POLL: Duration = Duration::from_millis(20);
/// How long a process gets to end by itself, or to have its last words read. Only one that does neither costs it all.
const GRACE: Duration = Duration::from_secs(1);

/// Windows looks only for `.exe` by itself, but `npx` and the like are scripts.
const SCRIPT_SUFFIXES: &[&str] = if cfg!(windows) { &[".cmd", ".bat"] } else { &[] };

/// What came of waiting for a reply.
pub(super) enum Heard {
    /// A line that holds `"seq"`, and when it came.
    Line(Vec<u8>, Instant),
    TooLong,
    /// Its standard output is closed, or it has exited.
    Ended(Option<ExitStatus>),
    /// The time ran out.
    Silence,
    Interrupted,
}

#[derive(Default)]
pub(super) struct Log {
    tail: VecDeque<u8>,
    /// How much has come since the last request.
    bytes: u64,
}

type SharedLog = Arc<Mutex<Log>>;

fn append(log: &SharedLog, bytes: &[u8]) {
    let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
    log.bytes += bytes.len() as u64;
    log.tail.extend(&bytes[bytes.len().saturating_sub(LOG_TAIL)..]);
    let excess = log.tail.len().saturating_sub(LOG_TAIL);
    log.tail.drain(..excess);
}

pub(super) struct Child {
    process: Box<dyn ChildWrapper>,
    /// Dropping it closes the adapter's standard input.
    requests: Option<Sender<Vec<u8>>>,
    writing: Arc<AtomicBool>,
    replies: Receiver<Heard>,
    log: SharedLog,
    /// Disconnects when standard error has been read to its end.
    log_done: Receiver<()>,
}

impl Child {
    /// Starts the command in a process group of its own, or a job object on Windows, so that its children end with it.
    pub fn spawn(command: &[OsString]) -> std::io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or(std::io::ErrorKind::InvalidInput)?;
        let mut process = start(program, arguments, SCRIPT_SUFFIXES)?;
        let (Some(mut input), Some(output), Some(mut errors)) =
            (process.stdin().take(), process.stdout().take(), process.stderr().take())
        else {
            return Err(std::io::ErrorKind::BrokenPipe.into());
        };
        // In the usual 64 KiB, the adapter would wait for the writer several times in each request.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&input, 1 << 20);
        let (log, writing) = (SharedLog::default(), Arc::new(AtomicBool::new(false)));
        let ((requests, to_write), (done, log_done)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());

        let busy = writing.clone();
        std::thread::spawn(move || {
            while to_write.recv().is_ok_and(|request| input.write_all(&request).is_ok()) {
                busy.store(false, Ordering::Relaxed);
            }
        });
        let replies = listen(output, log.clone());
        let error_log = log.clone();
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = errors.read(&mut buffer) {
                append(&error_log, &buffer[..length]);
            }
            drop::<Sender<()>>(done);
        });
        Ok(Self { process, requests: Some(requests), writing, replies, log, log_done })
    }

    pub fn send(&mut self, request: Vec<u8>) {
        self.writing.store(true, Ordering::Relaxed);
        self.log.lock().unwrap_or_else(PoisonError::into_inner).bytes = 0;
        // If the writer has stopped, the adapter has closed its input, and the wait for a reply will tell.
        let _ = self.requests.as_ref().map(|requests| requests.send(request));
    }

    /// Whether the whole of the last request has gone into the pipe.
    pub fn took_request(&self) -> bool {
        !self.writing.load(Ordering::Relaxed)
    }

    /// Adds a line to the log that looked like a reply and was none.
    pub fn add_to_log(&self, line: &[u8]) {
        append(&self.log, line);
    }

    pub fn wait_for_reply(&mut self, deadline: Instant) -> Heard {
        let mut exited = None;
        loop {
            if INTERRUPTED.load(Ordering::Relaxed) {
                return Heard::Interrupted;
            }
            match self.replies.recv_timeout(POLL) {
                Ok(heard) => return heard,
                Err(RecvTimeoutError::Disconnected) => return Heard::Ended(self.wait_for_exit()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            // A child of the adapter may hold the pipe open after the adapter has gone.
            exited = exited.or_else(|| Some((self.process.inner_mut().try_wait().ok()??, Instant::now())));
            match exited {
                Some((status, when)) if when.elapsed() > GRACE => return Heard::Ended(Some(status)),
                // Once they too are gone, all that was written is read and the pipe closes.
                Some((_, when)) if when.elapsed() > POLL => drop(self.process.start_kill()),
                None if Instant::now() >= deadline => return Heard::Silence,
                _ => {}
            }
        }
    }

    fn wait_for_exit(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.process.inner_mut().try_wait() {
                Ok(None) if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Closes the adapter's input, and says whether a reply comes only now, as it does when it was never flushed.
    pub fn replies_once_closed(&mut self) -> bool {
        self.requests = None;
        matches!(self.wait_for_reply(Instant::now() + GRACE), Heard::Line(..))
    }

    /// Lets the adapter end by itself, as it should when its input closes.
    pub fn dismiss(mut self) {
        self.requests = None;
        if !INTERRUPTED.load(Ordering::Relaxed) {
            self.wait_for_exit();
        }
    }

    /// Ends the adapter and all its children, so that the log is whole.
    pub fn kill(&mut self) {
        // Either fails only if there is nothing left to do.
        let _ = self.process.start_kill();
        // The adapter itself may have left the group, and the wait must not be for ever.
        let adapter = self.process.inner_mut();
        if matches!(adapter.try_wait(), Ok(None)) {
            let _ = adapter.kill();
        }
        let _ = self.log_done.recv_timeout(GRACE);
    }

    /// The end of the log, and how many bytes there have been since the last request.
    pub fn log(&self) -> (String, u64) {
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        (String::from_utf8_lossy(log.tail.make_contiguous()).into_owned(), log.bytes)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Starts the program, or else the first script that has its name and one of the suffixes.
fn start(
    program: &OsStr,
    arguments: &[OsString],
    suffixes: &[&str],
) -> std::io::Result<Box<dyn ChildWrapper>> {
    let attempt = |program: &OsStr| {
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn()
    };
    attempt(program).or_else(|error| {
        let scripts =
            suffixes.iter().map(|suffix| [program, suffix.as_ref()].into_iter().collect::<OsString>());
        // With a path, Windows would start its shell even for a script that is not there.
        let is_worth_trying = |script: &Path| script.components().count() == 1 || script.is_file();
        scripts
            .filter(|script| is_worth_trying(script.as_ref()))
            .find_map(|script| attempt(&script).ok())
            .ok_or(error)
    })
}

/// Reads an adapter's output on a thread, and sorts its lines into replies and log.
pub(super) fn listen(output: impl Read + Send + 'static, log: SharedLog) -> Receiver<Heard> {
    let (heard, replies) = mpsc::sync_channel(0);
    std::thread::spawn(move || read_output(output, &heard, &log));
    replies
}

fn read_output(output: impl Read, heard: &SyncSender<Heard>, log: &SharedLog) {
    let mut output = BufReader::with_capacity(1 << 16, output);
    loop {
        let mut line = Vec::new();
        let Ok(1..) = output.by_ref().take(LONGEST_REPLY as u64 + 1).read_until(b'\n', &mut line) else {
            return;
        };
        let is_level = line.len() > LONGEST_REPLY && memchr::memmem::find(&line, b"\"solids\"").is_some();
        if is_level && !line.ends_with(b"\n") {
            let _ = output.by_ref().take((LONGEST_LEVEL - LONGEST_REPLY) as u64).read_until(b'\n', &mut line);
        }
        if line.len() > if is_level { LONGEST_LEVEL } else { LONGEST_REPLY } {
            let _ = heard.send(Heard::TooLong);
            return;
        }
        if memchr::memmem::find(&line, b"\"seq\"").is_none() {
            append(log, &line);
        } else if heard.send(Heard::Line(line, Instant::now())).is_err() {
            return;
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::start;

    #[test]
    fn a_script_is_found_by_its_name_without_the_suffix() {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink("/bin/sh", folder.path().join("npx.cmd")).unwrap();
        let (program, arguments) = (folder.path().join("npx"), ["-c".into(), "exit 7".into()]);
        let mut script = start(program.as_ref(), &arguments, &[".bat", ".cmd"]).unwrap();
        assert_eq!(script.wait().unwrap().code(), Some(7));
        let missing = start(program.as_ref(), &arguments, &[".bat"]).unwrap_err();
        assert_eq!(missing.kind(), std::io::ErrorKind::NotFound);
    }
}
