//! One suite: its findings, and what its cases covered.

use super::{finding, map, text};
use crate::render::text::{amount, exhaustive};
use crate::runner::report::{ClassCount, Report, SuiteReport};
use crate::text::thousands;

pub(super) fn section(suite: &SuiteReport, report: &Report) -> String {
    let findings = suite.findings.iter().chain(&suite.known);
    format!(
        "<section id=\"{name}\">\n<h2>{name} <small>{amount}</small></h2>\n{exhaustive}\
         <div class=\"coverage\">\n{map}{classes}</div>\n{findings}</section>\n",
        name = text(&suite.suite),
        amount = amount(suite, report),
        exhaustive =
            exhaustive(suite).map(|what| format!("<p>Exhaustive: {}</p>\n", text(&what))).unwrap_or_default(),
        map = map::figure(&suite.map),
        classes = classes(&suite.classes),
        findings = findings.map(|one| finding::article(one, &report.rerun)).collect::<String>(),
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
