//! Cuts the user's file and the protocol's file out of the sources in `adapters/`.
//!
//! A user's file is a working program for every suite that has an example, with marks in its comments:
//!
//! | Mark | Means |
//! |---|---|
//! | `#: if A B`, alone on a line | what follows, up to the next such mark or `stubs`, is for the suites A and B |
//! | `#: A`, after code | this line offers the suite A |
//! | `#: stubs`, `#: entries` | the functions of the suites without an example go here, and their table lines there |

use super::languages::Starter;
use crate::contract::SuiteName;

/// The text from the first `start` on.
pub(super) fn from<'a>(text: &'a str, start: &str) -> &'a str {
    text.find(start).map_or(text, |at| &text[at..])
}

/// The whole adapter, with an import in place of the user's part.
pub(super) fn protocol(starter: &Starter) -> String {
    let Starter { comment, yours_path, .. } = starter;
    let mut text = format!("{comment} Answers hitproof's requests with the code in {yours_path}.\n");
    text += starter.opening;
    let mut is_yours = false;
    for line in from(starter.adapter, starter.code_starts).lines() {
        if line.contains("YOUR PART") {
            is_yours = !is_yours;
            text += if is_yours { starter.import } else { "" };
        } else if !is_yours {
            text.extend([line, "\n"]);
        }
    }
    text + starter.ending
}

/// The user's file for these suites, and the names of those that have no example.
pub(super) fn yours<'a>(starter: &Starter, suites: &[&'a SuiteName]) -> (String, Vec<&'a str>) {
    let sign = format!("{}: ", starter.comment);
    let lines = || starter.yours.lines().map(|line| line.split_once(&sign).unwrap_or((line, "")));
    let is_wanted = |name: &str| suites.iter().any(|suite| suite.name == name);
    let has_example = |suite: &SuiteName| lines().any(|(_, mark)| mark.split(' ').any(|it| it == suite.name));
    let unwritten: Vec<&SuiteName> = suites.iter().copied().filter(|suite| !has_example(suite)).collect();
    let stubs: Vec<_> = unwritten.iter().map(|suite| (starter.stub)(suite)).collect();

    let (mut text, mut is_kept) = (String::new(), true);
    for (code, mark) in lines() {
        if let Some(names) = mark.strip_prefix("if ") {
            is_kept = names.split(' ').any(is_wanted);
        } else if mark == "stubs" {
            is_kept = true;
            text.extend(stubs.iter().map(|stub| stub.function.as_str()));
        } else if mark == "entries" {
            text.extend(stubs.iter().map(|stub| format!("{code}{}\n", stub.entry)));
        } else if is_kept && (mark.is_empty() || is_wanted(mark)) {
            text.extend([code.trim_end(), "\n"]);
        }
    }
    (format!("{}\n", text.trim_end()), unwritten.iter().map(|suite| suite.name.as_str()).collect())
}
