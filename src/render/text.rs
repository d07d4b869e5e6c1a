//! The report for a terminal or a log.

use super::finding;
use crate::runner::report::{Report, SuiteReport, Untested};
use crate::text::{count, printable, thousands};

/// Lines are broken at this width.
const WIDTH: usize = 100;

/// Whether text is coloured.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub colour: bool,
}

impl Style {
    pub const PLAIN: Self = Self { colour: false };

    fn paint(self, code: &str, text: &str) -> String {
        if self.colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }

    pub fn bad(self, text: &str) -> String {
        self.paint("1;31", text)
    }

    pub fn good(self, text: &str) -> String {
        self.paint("1;32", text)
    }

    pub fn wary(self, text: &str) -> String {
        self.paint("33", text)
    }
}

/// Pieces after a label, on as many lines as they need. No piece is broken.
pub(super) fn labelled(indent: usize, label: &str, pieces: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines = vec![format!("{label:<indent$}")];
    for piece in pieces {
        match lines
            .last_mut()
            .filter(|line| line.len() <= indent || line.chars().count() + piece.chars().count() < WIDTH)
        {
            Some(line) if line.len() <= indent => line.push_str(&piece),
            Some(line) => line.extend([" ", &piece]),
            None => lines.push(format!("{:indent$}{piece}", "")),
        }
    }
    lines
}

pub(super) fn words(text: &str) -> Vec<String> {
    printable(text).split(' ').map(str::to_owned).collect()
}

/// Items with a comma after each but the last.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut items: Vec<String> = items.into_iter().collect();
    items.iter_mut().rev().skip(1).for_each(|item| item.push(','));
    items
}

pub(crate) fn report(report: &Report, style: Style) -> String {
    let seed = report.seed.map_or_else(String::new, |seed| format!(", seed {seed}"));
    let mut lines = vec![format!("hitproof: {}{seed}", printable(&report.subject))];
    for one in &report.suites {
        lines.push(String::new());
        lines.extend(suite(one, report, style));
    }
    lines.push(String::new());
    lines.extend(report.warnings.iter().flat_map(|warning| labelled(9, "warning:", words(warning))));
    if !report.untested.is_empty() {
        lines.extend(labelled(
            26,
            "not offered, so untested:",
            listed(report.untested.iter().map(|it| it.name.clone())),
        ));
    }
    lines.extend(
        report.unmet.iter().map(|name| {
            format!("{} {} is required, but went untested", style.bad("unmet:"), printable(name))
        }),
    );
    lines.push(verdict(report, style));
    lines.join("\n") + "\n"
}

pub(crate) fn verdict(report: &Report, style: Style) -> String {
    let total = |each: fn(&SuiteReport) -> usize| report.suites.iter().map(each).sum::<usize>() as u64;
    let counts = [
        (total(|suite| suite.findings.len()), "finding"),
        (total(|suite| suite.known.len()), "known finding"),
        (total(|suite| suite.stale_known.len()), "outdated known finding"),
        (report.unmet.len() as u64, "unmet requirement"),
    ];
    let mut parts: Vec<String> = counts
        .into_iter()
        .filter(|(amount, _)| *amount > 0)
        .map(|(amount, noun)| count(amount, noun))
        .collect();
    parts.extend(report.suites.iter().any(|suite| suite.cut_short.is_some()).then(|| "cut short".to_owned()));
    let untested = total(|suite| suite.untested.len()) + report.untested.len() as u64;
    parts.extend((untested > 0).then(|| format!("{untested} untested")));
    let word = report.verdict().to_uppercase();
    let word = if report.passed() { style.good(&word) } else { style.bad(&word) };
    if parts.is_empty() { word } else { format!("{word}: {}", parts.join(", ")) }
}

/// How much a suite judged, with its unit.
pub(super) fn amount(suite: &SuiteReport, report: &Report) -> String {
    let unit = if report.seed.is_some() {
        "case"
    } else if report.rerun == Default::default() {
        "step"
    } else {
        "saved case"
    };
    count(suite.cases, unit)
}

/// What the exhaustive part covered, and what follows from it.
pub(super) fn exhaustive(suite: &SuiteReport) -> Option<String> {
    let part = suite.exhaustive.as_ref()?;
    let share = if part.run == part.count {
        "all".to_owned()
    } else {
        format!("only {} of the", thousands(part.run))
    };
    Some(
        format!("{share} {} {}. {}", thousands(part.count), part.what, part.proof.unwrap_or_default())
            .trim_end()
            .to_owned(),
    )
}

fn suite(suite: &SuiteReport, report: &Report, style: Style) -> Vec<String> {
    let outcome = match (suite.passed(), suite.findings.is_empty() && suite.stale_known.is_empty()) {
        (true, _) => style.good("pass"),
        (false, true) => style.bad("CUT SHORT"),
        (false, false) => style.bad("FAIL"),
    };
    let mut lines = vec![format!("{}: {outcome}, {}", suite.suite, amount(suite, report))];
    let mut row = |label: &str, pieces: Vec<String>| {
        if !pieces.is_empty() {
            lines.extend(labelled(15, &format!("  {label}"), pieces));
        }
    };
    for (label, declared) in [("declared", true), ("inferred", false)] {
        let rules = suite.conventions.iter().filter(|rule| suite.declared.contains(&rule.key()) == declared);
        row(label, listed(rules.map(|rule| format!("{} = {}", rule.key(), rule.word()))));
    }
    row(
        "not judged",
        listed(suite.described.iter().map(|(key, behaviour)| {
            if behaviour == "other" {
                format!("{key} follows neither convention")
            } else {
                format!("{key} = {behaviour}")
            }
        })),
    );
    row("exhaustive", exhaustive(suite).map(|text| words(&text)).unwrap_or_default());
    let tested = suite.classes.iter().filter(|class| class.cases > 0);
    let failed =
        |failed: u64| if failed > 0 { format!(" ({} failed)", thousands(failed)) } else { String::new() };
    row(
        "classes",
        listed(
            tested.map(|class| format!("{} {}{}", class.name, thousands(class.cases), failed(class.failed))),
        ),
    );
    for (index, Untested { name, reason }) in suite.untested.iter().enumerate() {
        row(if index == 0 { "untested" } else { "" }, words(&format!("{name}: {reason}")));
    }
    for known in &suite.known {
        let reason = known
            .accepted
            .as_deref()
            .filter(|reason| !reason.is_empty())
            .unwrap_or("accepted by the contract");
        row("known", words(&format!("{}: {reason}", known.code)));
    }
    for code in &suite.stale_known {
        row(
            "outdated",
            words(&format!("the known finding {code} no longer occurs; remove it from the contract")),
        );
    }
    for (index, line) in suite.cut_short.iter().flat_map(|reason| reason.lines()).enumerate() {
        row(if index == 0 { "cut short" } else { "" }, words(line));
    }
    for finding in &suite.findings {
        lines.push(String::new());
        lines.extend(
            finding::lines(finding, &report.rerun, style)
                .into_iter()
                .map(|line| format!("  {line}").trim_end().to_owned()),
        );
    }
    lines
}
