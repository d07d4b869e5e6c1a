//! Cuts a starter in `adapters/` down to the suites that are wanted, and into the files of `init`.
//!
//! A starter is a working adapter for every suite that has an example, with marks in its comments:
//!
//! | Mark | Means |
//! |---|---|
//! | `#: if A B`, alone on a line | what follows, up to the next such mark or `stubs`, is for the suites A and B |
//! | `#: A`, after code | this line offers the suite A |
//! | `#: stubs`, `#: entries` | the functions of the suites without an example go here, and their table lines there |
//! | `#: with A: CODE` | CODE is a line only with the suite A |
//! | `#: turns` | the code that answers the turns of `play` goes here |
//!
//! `play` is in `adapters/play/`, in parts that begin at `#: game` and `#: turns`. The game goes where the stubs do.

use super::languages::{Play, Starter};
use crate::contract::{PLAY, SuiteName};

/// The text from the first `start` on.
pub(super) fn from<'a>(text: &'a str, start: &str) -> &'a str {
    text.find(start).map_or(text, |at| &text[at..])
}

/// The user's file and the protocol's file.
pub(super) fn split(starter: &Starter, adapter: &str) -> (String, String) {
    let Starter { comment, yours, protocol, import, .. } = starter;
    let (mut part, mut rest, mut is_yours) = (String::new(), String::new(), false);
    for line in from(adapter, starter.code_starts).split_inclusive('\n') {
        if line.contains("YOUR PART") {
            is_yours = !is_yours;
            rest += if is_yours { import } else { "" };
        } else if is_yours {
            part += line;
        } else {
            rest += line;
        }
    }
    let title = format!("{comment} Answers hitproof's requests with the code in {}.\n\n", yours.path);
    (
        [yours.opening, part.trim_end(), "\n", yours.ending].concat(),
        [&title, protocol.opening, &rest, protocol.ending].concat(),
    )
}

/// The lines between this mark and the next.
fn part(source: &str, sign: &str, name: &str) -> String {
    let lines = source.lines().skip_while(|line| line.trim().strip_prefix(sign) != Some(name)).skip(1);
    lines.take_while(|line| !line.contains(sign)).flat_map(|line| [line, "\n"]).collect()
}

/// The adapter for these suites as one file, and the names of those that have no example.
pub(super) fn adapter<'a>(starter: &Starter, suites: &[&'a SuiteName]) -> (String, Vec<&'a str>) {
    let sign = format!("{}: ", starter.comment);
    let lines = || starter.source.lines().map(|line| line.split_once(&sign).unwrap_or((line, "")));
    let is_wanted = |name: &str| suites.iter().any(|suite| suite.name == name);
    let has_example = |suite: &SuiteName| {
        suite.name == PLAY || lines().any(|(_, mark)| mark.split(' ').any(|it| it == suite.name))
    };
    let (game, turns) = match starter.play {
        Play::Driver { game, turns } if is_wanted(PLAY) => {
            (part(game, &sign, "game"), part(turns, &sign, "turns"))
        }
        _ => Default::default(),
    };
    let unwritten: Vec<&SuiteName> = suites.iter().copied().filter(|suite| !has_example(suite)).collect();
    let stubs: Vec<_> = unwritten.iter().map(|suite| (starter.stub)(suite)).collect();

    let (mut text, mut is_kept) = (String::new(), true);
    for (code, mark) in lines() {
        if let Some(names) = mark.strip_prefix("if ") {
            is_kept = names.split(' ').any(is_wanted);
        } else if mark == "stubs" {
            is_kept = true;
            text.extend(stubs.iter().map(|stub| stub.function.as_str()));
            text += &game;
        } else if mark == "turns" {
            text += &turns;
        } else if let Some((name, line)) = mark.strip_prefix("with ").and_then(|it| it.split_once(": ")) {
            text.extend(is_wanted(name).then(|| format!("{code}{line}\n")));
        } else if mark == "entries" {
            text.extend(stubs.iter().map(|stub| format!("{code}{}\n", stub.entry)));
        } else if is_kept && (mark.is_empty() || is_wanted(mark)) {
            text.extend([code.trim_end(), "\n"]);
        }
    }
    (text, unwritten.iter().map(|suite| suite.name.as_str()).collect())
}
