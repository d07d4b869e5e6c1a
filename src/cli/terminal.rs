//! Standard output and standard error. Colour and the progress bar appear only on a terminal.

use std::io::{IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::render::text::Style;
use crate::text::thousands;

fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

pub(super) fn style() -> Style {
    let unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    // The old Windows console would show the escape codes as text.
    let understood = !cfg!(windows)
        || ["WT_SESSION", "TERM", "TERM_PROGRAM"].iter().any(|name| std::env::var_os(name).is_some());
    Style { colour: std::io::stdout().is_terminal() && understood && !unwanted && !is_dumb() }
}

/// Unlike `print!`, it does not panic on a closed pipe.
pub(super) fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .map_err(|error| Error::from(error).at("cannot write to standard output"))
}

pub(super) fn complain(message: &str) {
    // With standard error closed too, the exit status is all that is left to say it with.
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// A progress bar on standard error, which is wiped when it is dropped.
pub(super) struct Bar {
    /// When it may be drawn next, or `None` if never.
    due: Option<Mutex<Instant>>,
}

impl Bar {
    const WIDTH: usize = 60;
    const INTERVAL: Duration = Duration::from_millis(100);

    pub fn new() -> Self {
        Self { due: (std::io::stderr().is_terminal() && !is_dumb()).then(|| Mutex::new(Instant::now())) }
    }

    pub fn show(&self, suite: &str, cases: u64, share: f64) {
        if let Some(mut due) =
            self.due.as_ref().and_then(|due| due.try_lock().ok()).filter(|due| **due <= Instant::now())
        {
            *due = Instant::now() + Self::INTERVAL;
            Self::draw(&format!(
                "{suite:9}[{:24}] {} cases",
                "=".repeat((share.min(1.0) * 24.0) as usize),
                thousands(cases)
            ));
        }
    }

    fn draw(text: &str) {
        let _ = write!(std::io::stderr(), "\r{text:width$}\r", width = Self::WIDTH);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if self.due.is_some() {
            Self::draw("");
        }
    }
}
