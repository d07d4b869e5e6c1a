//! The report as one page that needs no network.

mod closeup;
mod figure;
mod finding;
mod map;
mod shapes;
mod suite;
mod summary;
mod timeline;
mod view;

use super::escape;
use crate::runner::report::Report;
use crate::text::printable;

/// The browser itself refuses whatever the page might try to fetch.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

pub(super) fn report(report: &Report) -> String {
    let suites: String = report.suites.iter().map(|one| suite::section(one, report)).collect();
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
{summary}
{suites}
</main>
<script>
{script}</script>
</body>
</html>
"#,
        verdict = report.verdict().to_uppercase(),
        subject = text(&report.subject),
        style = include_str!("page.css"),
        definitions = figure::DEFINITIONS,
        summary = summary::summary(report),
        script = include_str!("page.js"),
    )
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
