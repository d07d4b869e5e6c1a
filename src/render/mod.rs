//! A report as text, JSON, JUnit XML or an HTML page.

// Each module imports only from those below it.
#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub(crate) mod contract;
#[cfg(feature = "html")]
mod html;
mod json;
#[cfg(feature = "junit")]
mod junit;
pub(crate) mod text;
#[cfg(feature = "cli")]
pub(crate) mod tunnel;

mod finding;
mod suite;

mod letters;
mod table;

pub(crate) mod facts;
mod steps;

mod paint;
pub(crate) mod style;

use std::fmt;

use self::style::Style;
use crate::report::{Finding, Report, Rerun};

impl Report {
    /// The report as one JSON object, as `hitproof check --format json` prints it.
    pub fn to_json(&self) -> String {
        json::report(self)
    }

    /// The report as JUnit XML. Needs the `junit` feature.
    #[cfg(feature = "junit")]
    pub fn to_junit(&self) -> String {
        junit::report(self)
    }

    /// The report as one HTML page that needs no network. Needs the `html` feature.
    #[cfg(feature = "html")]
    pub fn to_html(&self) -> String {
        html::report(self)
    }
}

/// The text report. With `{:#}` it shows every finding in full, and each suite's classes.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::report(self, Style::PLAIN, f.alternate()))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&finding::lines(self, &Rerun::Never, Style::PLAIN).join("\n"))
    }
}

impl std::error::Error for Finding {}
