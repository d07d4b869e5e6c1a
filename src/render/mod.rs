//! A report as text, JSON, JUnit XML or an HTML page.

mod canvas;
#[cfg(feature = "cli")]
pub(crate) mod contract;
mod finding;
mod html;
mod json;
mod junit;
mod suite;
mod table;
pub(crate) mod text;
#[cfg(feature = "cli")]
pub(crate) mod tunnel;

use std::fmt;

use self::text::Style;
use crate::report::{Finding, Report, Rerun};

impl Report {
    /// The report as one JSON object, as `hitproof check --format json` prints it.
    pub fn to_json(&self) -> String {
        json::report(self)
    }

    /// The report as JUnit XML.
    pub fn to_junit(&self) -> String {
        junit::report(self)
    }

    /// The report as one HTML page that needs no network.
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

/// Escapes text for XML and HTML, in content and in attributes.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\n' | '\t' => escaped.push(c),
            // XML has no way at all to write these.
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => escaped.extend(c.escape_default()),
            _ => escaped.push(c),
        }
    }
    escaped
}
