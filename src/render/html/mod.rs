//! The report as one page that needs no network.

mod closeup;
mod figure;
mod finding;
mod map;
mod shapes;
mod suite;
mod summary;
mod tiles;
mod timeline;
mod view;

use super::escape;
use crate::report::{Finding, Report};
use crate::text::printable;

/// The browser itself refuses whatever the page might try to fetch.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

pub(super) fn report(report: &Report) -> String {
    let mut findings: Vec<&Finding> = report.findings().collect();
    findings.sort_by_key(|finding| finding.severity());
    let article = |one: &Finding| finding::article(one, &report.rerun);
    let accepted: String = report.suites.iter().flat_map(|suite| &suite.known).map(article).collect();
    let parts = [
        summary::header(report),
        summary::index(&findings),
        findings.into_iter().map(article).collect(),
        summary::remarks(report),
        section("accepted", "Accepted for now", &accepted),
        section("suites", "Suites", &suite::all(report)),
        summary::untested(report),
    ];
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{verdict}: {subject} - hitproof</title>
<style>
{style}</style>
</head>
<body>
{definitions}
<main>
{main}</main>
<script>
{script}</script>
</body>
</html>
"#,
        verdict = report.verdict().to_uppercase(),
        subject = text(&report.subject),
        style = include_str!("page.css"),
        definitions = figure::DEFINITIONS,
        main = parts.concat(),
        script = include_str!("page.js"),
    )
}

/// Nothing, if there is nothing to put in it.
fn section(id: &str, title: &str, body: &str) -> String {
    if body.is_empty() {
        String::new()
    } else {
        format!("<section id=\"{id}\">\n<h2>{title}</h2>\n{body}</section>\n")
    }
}

fn folded(summary: &str, body: &str) -> String {
    format!("<details><summary>{summary}</summary>{body}</details>\n")
}

/// Any text as markup that shows it, and does nothing else.
fn text(raw: &str) -> String {
    escape(&printable(raw))
}

fn code(raw: &str) -> String {
    format!("<code>{}</code>", text(raw))
}

/// Our own prose, in which backticks stand around code.
fn with_code(prose: &str) -> String {
    prose
        .split('`')
        .enumerate()
        .map(|(index, part)| if index % 2 == 1 { code(part) } else { text(part) })
        .collect()
}

/// A list of terms, each with its lines of markup. A term with no lines is left out.
fn facts<'a>(rows: impl IntoIterator<Item = (&'a str, Vec<String>)>) -> String {
    let row = |(term, lines): (&str, Vec<String>)| {
        let lines: String = lines.iter().map(|line| format!("<dd>{line}</dd>")).collect();
        format!("<dt>{}</dt>{lines}\n", text(term))
    };
    let rows: String = rows.into_iter().filter(|(_, lines)| !lines.is_empty()).map(row).collect();
    if rows.is_empty() { rows } else { format!("<dl>\n{rows}</dl>\n") }
}

/// Items on one line, or no line if there are none.
fn in_one_line(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let items: Vec<String> = items.into_iter().collect();
    if items.is_empty() { items } else { vec![items.join(", ")] }
}
