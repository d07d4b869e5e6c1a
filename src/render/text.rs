//! The report for a terminal or a log.

use super::style::{Style, labelled, listed, words};
use super::{facts, finding, suite};
use crate::report::{Finding, Report, Rerun};
use crate::text::{inert, printable};

/// At most this many findings are shown in full, and after the first only as many as fit this many lines.
const IN_FULL: usize = 3;
const SCREEN: usize = 60;

/// The verdict, the findings from the worst to the least, and then each suite.
pub(crate) fn report(report: &Report, style: Style, is_verbose: bool) -> String {
    let seed = report.seed.map_or_else(String::new, |seed| format!(", seed {seed}"));
    let head = format!("{}. Checked {}{seed}.", facts::verdict(report, style), printable(&report.subject));
    let mut tail: Vec<String> =
        report.suites.iter().flat_map(|one| suite::lines(one, report, style, is_verbose)).collect();
    tail.extend(remarks(report, style));

    let findings = facts::worst_first(report);
    let mut lines = vec![head];
    let mut rest = &findings[..];
    while let [next, later @ ..] = rest {
        let full = finding::lines(next, &report.rerun, style);
        // Only the lines of failing suites need to share the screen.
        let fits =
            lines.len() + full.len() + later.len() + other_cases(report, &[]).len() + tail.len().min(12) + 4
                <= SCREEN;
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
    let unmet = |name: &String| {
        let how = if crate::report::required_surfaces(name).is_some() {
            "fewer were touched"
        } else {
            "went untested"
        };
        format!("{} {} is required, but {how}", style.bad("unmet:"), printable(name))
    };
    lines.extend(report.unmet.iter().map(unmet));
    lines.extend(report.tip.map(|tip| format!("tip: {tip}")));
    lines
}
