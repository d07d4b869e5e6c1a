//! One suite of the text report, without its findings.

use super::text::{Style, amount, exhaustive, labelled, listed, words};
use crate::report::{Report, Rerun, SuiteReport, Untested};
use crate::text::{count, printable, thousands};

const INDENT: usize = 15;

/// How the accepted file is written again.
fn accept_again(rerun: &Rerun) -> &'static str {
    match rerun {
        #[cfg(feature = "cli")]
        Rerun::Command(_) => "run `hitproof accept` again",
        _ => "run the test again with HITPROOF_ACCEPT=1",
    }
}

/// What to do about each accepted code that no longer occurs.
pub(super) fn outdated(suite: &SuiteReport, report: &Report) -> Vec<String> {
    let advise = |code: &String| match suite.stale_in_contract.contains(code) {
        true => format!("the known finding {code} no longer occurs; remove it from the contract"),
        false => format!("the accepted finding {code} no longer occurs; {}", accept_again(&report.rerun)),
    };
    suite.stale_known.iter().map(advise).collect()
}

/// A suite that passes takes one line, and one more for what went untested, unless the report `is_verbose`.
pub(super) fn lines(suite: &SuiteReport, report: &Report, style: Style, is_verbose: bool) -> Vec<String> {
    let outcome = match (suite.passed(), suite.findings.is_empty() && suite.stale_known.is_empty()) {
        (true, _) => style.good("pass"),
        (false, true) => style.bad("INCOMPLETE"),
        (false, false) => style.bad("FAIL"),
    };
    let mut lines = vec![format!("{}: {outcome}, {}", suite.suite, amount(suite, report))];
    if is_verbose {
        lines.extend(coverage(suite));
    } else {
        let rules: Vec<String> =
            suite.conventions.iter().map(|rule| format!("{} = {}", rule.key(), rule.word())).collect();
        lines[0].extend((!rules.is_empty()).then(|| format!("; {}", rules.join(", "))));
        let names: Vec<&str> = suite.untested.iter().map(|it| it.name.as_str()).collect();
        lines.extend((!names.is_empty()).then(|| format!("{:INDENT$}{}", "  untested", names.join(", "))));
    }
    for known in &suite.known {
        let reason =
            known.accepted.as_deref().filter(|reason| !reason.is_empty()).unwrap_or("no reason given");
        let cases = count(known.count, if known.line.or(known.step).is_some() { "time" } else { "case" });
        lines.push(format!("{:INDENT$}{}: {} ({cases})", "  accepted", known.code, printable(reason)));
    }
    let tighten =
        format!("fewer cases fail than are accepted; to tighten that, {}", accept_again(&report.rerun));
    let notes = suite.notes.iter().cloned().chain(suite.may_tighten.then_some(tighten));
    lines.extend(notes.flat_map(|note| row("note", words(&note))));
    lines.extend(outdated(suite, report).iter().flat_map(|advice| row("outdated", words(advice))));
    for (index, line) in suite.cut_short.iter().flat_map(|reason| reason.lines()).enumerate() {
        lines.extend(row(if index == 0 { "cut short" } else { "" }, words(line)));
    }
    lines
}

fn row(label: &str, pieces: Vec<String>) -> Vec<String> {
    if pieces.is_empty() { Vec::new() } else { labelled(INDENT, &format!("  {label}"), pieces) }
}

fn coverage(suite: &SuiteReport) -> Vec<String> {
    let mut lines = Vec::new();
    for (label, declared) in [("declared", true), ("inferred", false)] {
        let rules = suite.conventions.iter().filter(|rule| suite.declared.contains(&rule.key()) == declared);
        lines.extend(row(label, listed(rules.map(|rule| format!("{} = {}", rule.key(), rule.word())))));
    }
    let described = suite.described.iter().map(|(key, behaviour)| match behaviour.as_str() {
        "other" => format!("{key} follows neither convention"),
        _ => format!("{key} = {behaviour}"),
    });
    lines.extend(row("not judged", listed(described)));
    lines.extend(row("exhaustive", exhaustive(suite).map(|text| words(&text)).unwrap_or_default()));
    let failed =
        |failed: u64| if failed > 0 { format!(" ({} failed)", thousands(failed)) } else { String::new() };
    let tested = suite.classes.iter().filter(|class| class.cases > 0);
    let counted =
        tested.map(|class| format!("{} {}{}", class.name, thousands(class.cases), failed(class.failed)));
    lines.extend(row("classes", listed(counted)));
    for (index, Untested { name, reason }) in suite.untested.iter().enumerate() {
        lines.extend(row(if index == 0 { "untested" } else { "" }, words(&format!("{name}: {reason}"))));
    }
    lines
}
