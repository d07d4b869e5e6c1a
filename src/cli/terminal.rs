//! Standard output and standard error. Colour and the progress bar appear only on a terminal.

use std::io::Write;

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::{Error, Result};
use crate::render::style::Style;
use crate::text::{count, inert};

pub(super) fn style() -> Style {
    Style { colour: AutoStream::choice(&std::io::stdout()) != ColorChoice::Never }
}

/// Unlike `print!`, it does not panic on a closed pipe.
pub(super) fn print(text: &str) -> Result<()> {
    // Text without colour has no codes to strip, and an old Windows console needs those of the rest translated.
    let choice = if style().colour { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
    let mut out = AutoStream::new(std::io::stdout().lock(), choice);
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .map_err(|error| Error::from(error).at("cannot write to standard output"))
}

pub(super) fn complain(message: &str) {
    // With standard error closed too, the exit status is all that is left to say it with.
    let _ = message.lines().try_for_each(|line| writeln!(std::io::stderr(), "{}", inert(line)));
}

/// A progress bar on standard error, which is wiped when it is dropped.
pub(super) struct Bar(ProgressBar);

impl Bar {
    const STEPS: u64 = 1000;

    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{prefix:8} [{bar:24}] {msg}")
            .map_or_else(|_| ProgressStyle::default_bar(), |style| style.progress_chars("= "));
        Self(ProgressBar::new(Self::STEPS).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, suite: &str, cases: u64, share: f64) {
        if !self.0.is_hidden() {
            self.0.set_prefix(suite.to_owned());
            self.0.set_message(count(cases, if suite == crate::contract::PLAY { "frame" } else { "case" }));
            self.0.set_position((share * Self::STEPS as f64) as u64);
        }
    }
}
