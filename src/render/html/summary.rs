//! The top of the page: the verdict, each suite's conventions, and what went untested.

use super::{code, facts, finding, in_one_line, text, with_code};
use crate::render::text::{Style, amount, verdict};
use crate::runner::report::{Report, SuiteReport};

pub(super) fn summary(report: &Report) -> String {
    let seed = report.seed.map_or_else(String::new, |seed| format!(", seed {seed}"));
    let unmet = report.unmet.iter().map(|name| format!("{} is required, but went untested", code(name)));
    format!(
        "<header class=\"{tone}\">\n<h1>{verdict}</h1>\n<p>hitproof on <b id=\"subject\">{subject}</b>{seed}</p>\n\
         </header>\n<div class=\"overview\">\n{suites}</div>\n{notes}{untested}",
        tone = if report.passed() { "good" } else { "bad" },
        verdict = text(&verdict(report, Style::PLAIN)),
        subject = text(&report.subject),
        suites = report.suites.iter().map(|suite| overview(suite, report)).collect::<String>(),
        notes = facts([
            ("unmet", unmet.collect()),
            ("warning", report.warnings.iter().map(|warning| text(warning)).collect()),
        ]),
        untested = untested(report),
    )
}

fn overview(suite: &SuiteReport, report: &Report) -> String {
    let (tone, outcome) = match (suite.passed(), suite.findings.is_empty() && suite.stale_known.is_empty()) {
        (true, _) => ("good", "pass"),
        (false, true) => ("bad", "CUT SHORT"),
        (false, false) => ("bad", "FAIL"),
    };
    let rules = |declared: bool| {
        let rules = suite.conventions.iter().filter(|rule| suite.declared.contains(&rule.key()) == declared);
        in_one_line(rules.map(|rule| setting(rule.key(), &rule.word())))
    };
    let outdated = |stale: &String| format!("{} no longer occurs; remove it from the contract", code(stale));
    let facts = facts([
        ("declared", rules(true)),
        ("inferred", rules(false)),
        ("not judged", in_one_line(suite.described.iter().map(|(key, behaviour)| setting(key, behaviour)))),
        ("findings", in_one_line(suite.findings.iter().map(finding::link))),
        ("known", in_one_line(suite.known.iter().map(finding::link))),
        ("outdated", suite.stale_known.iter().map(outdated).collect()),
        ("cut short", suite.cut_short.iter().flat_map(|reason| reason.lines()).map(text).collect()),
    ]);
    format!(
        "<div><p><a href=\"#{name}\"><b>{name}</b></a> <span class=\"badge {tone}\">{outcome}</span>\
         <small>{amount}</small></p>\n{facts}</div>\n",
        name = text(&suite.suite),
        amount = amount(suite, report),
    )
}

fn setting(key: &str, value: &str) -> String {
    format!("<code class=\"setting\">{} = {}</code>", text(key), text(value))
}

fn untested(report: &Report) -> String {
    let within = report.suites.iter().map(|suite| {
        let lines = suite.untested.iter().map(|it| format!("{}: {}", code(&it.name), with_code(&it.reason)));
        (suite.suite.as_str(), lines.collect())
    });
    let not_offered = ("not offered", in_one_line(report.untested.iter().map(|it| code(&it.name))));
    let list = facts(within.chain([not_offered]));
    if list.is_empty() {
        list
    } else {
        format!("<section id=\"untested\">\n<h2>Untested</h2>\n{list}</section>\n")
    }
}
