//! One suite of the text report, without its findings.

use super::facts::{self, Fact, Kind};
use super::style::Style;
use crate::report::{Report, SuiteReport};
use crate::text::{count, printable, thousands};

const INDENT: usize = 15;

/// A suite that passes takes one line, and one more each for what was measured and what went untested,
/// unless the report `is_verbose`.
pub(super) fn lines(suite: &SuiteReport, report: &Report, style: Style, is_verbose: bool) -> Vec<String> {
    let outcome =
        if suite.passed() { style.good(facts::outcome(suite)) } else { style.bad(facts::outcome(suite)) };
    let mut lines = vec![format!("{}: {outcome}, {}", suite.suite, facts::amount(suite, report))];
    if is_verbose {
        coverage(suite).iter().for_each(|fact| lines.extend(fact.to_text(INDENT)));
    } else {
        let rules: Vec<String> =
            suite.conventions.iter().map(|rule| format!("{} = {}", rule.key(), rule.word())).collect();
        lines[0].extend((!rules.is_empty()).then(|| format!("; {}", rules.join(", "))));
        lines.extend(facts::measured(suite).to_text(INDENT));
        let names = suite.untested.iter().map(|it| it.name.as_str());
        let names: Vec<&str> = names.filter(|name| !suite.is_measured.contains(name)).collect();
        lines.extend((!names.is_empty()).then(|| format!("{:INDENT$}{}", "  untested", names.join(", "))));
    }
    for known in &suite.known {
        let reason =
            known.accepted.as_deref().filter(|reason| !reason.is_empty()).unwrap_or("no reason given");
        let unit = if known.line.or(known.step).is_some() { "time" } else { "case" };
        let cases = count(known.count, if known.keys.is_some() { "game" } else { unit });
        lines.push(format!("{:INDENT$}{}: {} ({cases})", "  accepted", known.code, printable(reason)));
    }
    let reasons = suite.cut_short.iter().flat_map(|reason| reason.lines()).map(str::to_owned);
    let remarks = [
        facts::notes(suite, report),
        Fact::new("outdated", Kind::Prose, facts::outdated(suite, report)),
        Fact::new("cut short", Kind::Prose, reasons),
    ];
    remarks.iter().for_each(|fact| lines.extend(fact.to_text(INDENT)));
    lines
}

fn coverage(suite: &SuiteReport) -> Vec<Fact> {
    let failed =
        |failed: u64| if failed > 0 { format!(" ({} failed)", thousands(failed)) } else { String::new() };
    let tested = suite.classes.iter().filter(|class| class.cases > 0);
    let counted =
        tested.map(|class| format!("{} {}{}", class.name, thousands(class.cases), failed(class.failed)));
    let untested = suite.untested.iter().map(|it| format!("{}: {}", it.name, it.reason));
    let mut all = facts::coverage(suite);
    all.extend([Fact::new("classes", Kind::List, counted), Fact::new("untested", Kind::Prose, untested)]);
    all
}
