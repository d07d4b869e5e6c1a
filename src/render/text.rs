//! The report for a terminal or a log.

use super::{finding, suite};
use crate::report::{Finding, Report, Rerun, SuiteReport};
use crate::text::{count, inert, printable, thousands};

/// Lines are broken at this width.
const WIDTH: usize = 100;
/// At most this many findings are shown in full, and after the first only as many as fit this many lines.
const IN_FULL: usize = 3;
const SCREEN: usize = 60;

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

/// The verdict, the findings from the worst to the least, and then each suite.
pub(crate) fn report(report: &Report, style: Style, is_verbose: bool) -> String {
    let seed = report.seed.map_or_else(String::new, |seed| format!(", seed {seed}"));
    let head = format!("{}. Checked {}{seed}.", verdict(report, style), printable(&report.subject));
    let mut tail: Vec<String> =
        report.suites.iter().flat_map(|one| suite::lines(one, report, style, is_verbose)).collect();
    tail.extend(remarks(report, style));

    let mut findings: Vec<&Finding> = report.findings().collect();
    findings.sort_by_key(|finding| finding.severity());
    let mut lines = vec![head];
    let mut rest = &findings[..];
    while let [next, later @ ..] = rest {
        let full = finding::lines(next, &report.rerun, style);
        // Only the lines of failing suites need to share the screen.
        let fits = lines.len() + full.len() + later.len() + tail.len().min(12) + 4 <= SCREEN;
        let shown = findings.len() - rest.len();
        if !(is_verbose || shown == 0 || (shown < IN_FULL && fits)) {
            break;
        }
        lines.push(String::new());
        lines.extend(full);
        rest = later;
    }
    if !rest.is_empty() {
        let how = if matches!(report.rerun, Rerun::Rust(_)) { "`{report:#}`" } else { "--verbose" };
        lines.extend([String::new(), format!("More findings, which {how} shows in full:")]);
        lines
            .extend(rest.iter().map(|it| format!("  {}: {}", finding::title(it, style), printable(&it.why))));
    }
    lines.extend(other_cases(report, &findings[..findings.len() - rest.len()]));
    lines.extend((!findings.is_empty()).then(String::new));
    lines.extend(tail);
    lines.iter().map(|line| inert(line) + "\n").collect()
}

/// The saved case of each failing code that is not `shown` in full, so that a log of the report replays them all.
fn other_cases(report: &Report, shown: &[&Finding]) -> Vec<String> {
    let failing = report.suites.iter().flat_map(|suite| &suite.evidence).filter(|it| !it.is_accepted);
    let others = failing.filter(|it| !it.saved.is_empty() && shown.iter().all(|own| own.saved != it.saved));
    let cases: Vec<String> = others.map(|it| format!("  {}", it.saved)).collect();
    let head =
        [String::new(), "Saved cases of the other codes, which a replay of this report runs too:".into()];
    if cases.is_empty() { cases } else { head.into_iter().chain(cases).collect() }
}

fn remarks(report: &Report, style: Style) -> Vec<String> {
    let mut lines: Vec<String> =
        report.warnings.iter().flat_map(|warning| labelled(9, "warning:", words(warning))).collect();
    if !report.untested.is_empty() {
        lines.extend(labelled(
            26,
            "not offered, so untested:",
            listed(report.untested.iter().map(|it| it.name.clone())),
        ));
    }
    let unmet =
        |name: &String| format!("{} {} is required, but went untested", style.bad("unmet:"), printable(name));
    lines.extend(report.unmet.iter().map(unmet));
    lines.extend(report.tip.map(|tip| format!("tip: {tip}")));
    lines
}

pub(crate) fn verdict(report: &Report, style: Style) -> String {
    let total = |each: fn(&SuiteReport) -> usize| report.suites.iter().map(each).sum::<usize>() as u64;
    let counts = [
        (total(|suite| suite.findings.len()), "finding"),
        (total(|suite| suite.known.len()), "accepted finding"),
        (total(|suite| suite.stale_known.len()), "outdated accepted finding"),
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
    } else if report.rerun == Rerun::Never {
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
