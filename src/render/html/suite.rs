//! One suite: a line with its outcome, which unfolds to its conventions, its evidence and what its cases covered.

use super::{code, facts, finding, in_one_line, map, text, with_code};
use crate::render::text::{amount, exhaustive};
use crate::report::{ClassCount, Evidence, Report, SuiteReport};
use crate::text::thousands;

/// With more suites than this, even those that failed start folded.
const MOST_UNFOLDED: usize = 8;

/// Those that did not pass come first.
pub(super) fn all(report: &Report) -> String {
    let mut suites: Vec<&SuiteReport> = report.suites.iter().collect();
    suites.sort_by_key(|suite| suite.passed());
    let failed = suites.iter().filter(|suite| !suite.passed()).count();
    let is_open = |suite: &SuiteReport| suites.len() == 1 || (!suite.passed() && failed <= MOST_UNFOLDED);
    suites.iter().map(|suite| one(suite, report, is_open(suite))).collect()
}

fn one(suite: &SuiteReport, report: &Report, is_open: bool) -> String {
    let (tone, outcome) = match (suite.passed(), suite.findings.is_empty() && suite.stale_known.is_empty()) {
        (true, _) => ("good", "pass"),
        (false, true) => ("bad", "INCOMPLETE"),
        (false, false) => ("bad", "FAIL"),
    };
    let rules = |declared: bool| {
        let rules = suite.conventions.iter().filter(|rule| suite.declared.contains(&rule.key()) == declared);
        in_one_line(rules.map(|rule| setting(rule.key(), &rule.word())))
    };
    let facts = facts([
        ("declared", rules(true)),
        ("inferred", rules(false)),
        ("not judged", in_one_line(suite.described.iter().map(|(key, behaviour)| setting(key, behaviour)))),
        ("exhaustive", exhaustive(suite).iter().map(|what| text(what)).collect()),
        ("evidence", suite.evidence.iter().map(|one| evidence(one, suite)).collect()),
        ("note", notes(suite).map(with_code).collect()),
    ]);
    format!(
        "<details class=\"suite\" id=\"{name}\"{open}><summary><b>{name}</b> <span class=\"badge {tone}\">{outcome}</span> \
         <small>{amount}</small></summary>\n{facts}<div class=\"coverage\">\n{map}{classes}</div>\n</details>\n",
        name = text(&suite.suite),
        open = if is_open { " open" } else { "" },
        amount = amount(suite, report),
        map = map::figure(&suite.map),
        classes = classes(&suite.classes),
    )
}

fn notes(suite: &SuiteReport) -> impl Iterator<Item = &str> {
    let tighten =
        suite.may_tighten.then_some("fewer cases fail than are accepted; accept again to tighten that");
    suite.notes.iter().map(String::as_str).chain(tighten)
}

fn setting(key: &str, value: &str) -> String {
    format!("<code class=\"setting\">{} = {}</code>", text(key), text(value))
}

/// A code with its count, and the finding that shows it.
fn evidence(one: &Evidence, suite: &SuiteReport) -> String {
    let link = |name: &String| {
        let found = suite.findings.iter().chain(&suite.known).find(|finding| finding.code == *name);
        found.map_or_else(|| code(name), finding::link)
    };
    format!(
        "{} {} failed{}{}",
        link(&one.code),
        thousands(one.count),
        if one.is_accepted { ", accepted" } else { "" },
        one.shown_under.as_ref().map(|other| format!(", shown under {}", link(other))).unwrap_or_default(),
    )
}

fn classes(classes: &[ClassCount]) -> String {
    let item = |class: &ClassCount| {
        let cases = thousands(class.cases);
        let amount = match class.failed {
            0 => format!("<small>{cases}</small>"),
            failed => format!("<b class=\"bad\">{} of {cases} failed</b>", thousands(failed)),
        };
        format!("<li><span>{}</span> {amount}</li>\n", text(&class.name))
    };
    let items: String = classes.iter().filter(|class| class.cases > 0).map(item).collect();
    if items.is_empty() {
        items
    } else {
        format!("<ul class=\"classes\" aria-label=\"Cases by class\">\n{items}</ul>\n")
    }
}
