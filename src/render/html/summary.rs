//! What the page says of the whole run: the verdict, what stands in the way of a pass, and what went untested.

use std::collections::BTreeMap;

use super::{code, facts, finding, folded, in_one_line, section, text, with_code};
use crate::render::suite::outdated;
use crate::render::text::{Style, verdict};
use crate::report::{Finding, Report, SuiteReport};
use crate::text::count;

/// A longer list of names is folded away.
const MOST_NAMES: usize = 8;

pub(super) fn header(report: &Report) -> String {
    format!(
        "<header class=\"{tone}\">\n<h1>{verdict}</h1>\n<p>hitproof on <b id=\"subject\">{subject}</b>{seed}</p>\n\
         </header>\n",
        tone = if report.passed() { "good" } else { "bad" },
        verdict = text(&verdict(report, Style::PLAIN)),
        subject = text(&report.subject),
        seed = report.seed.map_or_else(String::new, |seed| format!(", seed {seed}")),
    )
}

/// Links to the findings. It is folded, so that the first of them stays on the first screen.
pub(super) fn index(findings: &[&Finding]) -> String {
    let item = |one: &&Finding| {
        format!("<li>{}: {} {}</li>\n", text(&one.suite), finding::link(one), text(&one.why))
    };
    match findings.len() {
        0 | 1 => String::new(),
        all => {
            let items: String = findings.iter().map(item).collect();
            folded(&format!("List all {}", count(all as u64, "finding")), &format!("<ol>\n{items}</ol>"))
        }
    }
}

pub(super) fn remarks(report: &Report) -> String {
    let unmet = report.unmet.iter().map(|name| format!("{} is required, but went untested", code(name)));
    let lines = |reason: &String| reason.lines().map(with_code).collect::<Vec<_>>().join("<br>");
    let remarks = facts([
        ("incomplete", by_suites(report, |suite| suite.cut_short.iter().map(lines).collect())),
        ("outdated", by_suites(report, |suite| outdated(suite, report).iter().map(lines).collect())),
        ("unmet", unmet.collect()),
        ("warning", report.warnings.iter().map(|warning| text(warning)).collect()),
    ]);
    section("remarks", "Remarks", &remarks)
}

pub(super) fn untested(report: &Report) -> String {
    let within = by_suites(report, |suite| {
        suite.untested.iter().map(|it| format!("{}: {}", code(&it.name), with_code(&it.reason))).collect()
    });
    let not_offered: Vec<&str> = report.untested.iter().map(|it| it.name.as_str()).collect();
    let not_offered = Vec::from_iter((!not_offered.is_empty()).then(|| names(&not_offered)));
    section("untested", "Untested", &facts([("in suites", within), ("not offered", not_offered)]))
}

/// Each line once, with the suites that have it.
fn by_suites(report: &Report, lines: impl Fn(&SuiteReport) -> Vec<String>) -> Vec<String> {
    let mut suites_of: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for suite in &report.suites {
        lines(suite).into_iter().for_each(|line| suites_of.entry(line).or_default().push(&suite.suite));
    }
    let mut lines: Vec<(String, Vec<&str>)> = suites_of.into_iter().collect();
    lines.sort_by_key(|(_, suites)| report.suites.iter().position(|suite| suite.suite == suites[0]));
    lines
        .iter()
        .map(|(line, suites)| format!("{line} <div class=\"suites\">{}</div>", names(suites)))
        .collect()
}

fn names(suites: &[&str]) -> String {
    let all = in_one_line(suites.iter().map(|name| text(name))).concat();
    if suites.len() > MOST_NAMES { folded(&count(suites.len() as u64, "suite"), &all) } else { all }
}
