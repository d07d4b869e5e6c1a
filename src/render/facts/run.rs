//! What is said of a whole run, and of each of its suites.

use super::fact::Fact;
use super::fact::Kind::{List, Prose};
use crate::render::style::Style;
use crate::report::{Finding, Report, Rerun, SuiteReport};
use crate::text::{count, thousands};

pub(crate) fn verdict(report: &Report, style: Style) -> String {
    let total = |each: fn(&SuiteReport) -> usize| report.suites.iter().map(each).sum::<usize>() as u64;
    let counts = [
        (worst_first(report).len() as u64, "finding"),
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

pub(in crate::render) fn worst_first(report: &Report) -> Vec<&Finding> {
    let mut findings: Vec<&Finding> = report.findings().filter(|it| it.same_as.is_none()).collect();
    findings.sort_by_key(|finding| finding.severity());
    findings
}

pub(in crate::render) fn outcome(suite: &SuiteReport) -> &'static str {
    match (suite.passed(), suite.findings.is_empty() && suite.stale_known.is_empty()) {
        (true, _) => "pass",
        (false, true) => "INCOMPLETE",
        (false, false) => "FAIL",
    }
}

/// How much a suite judged, with its unit.
pub(in crate::render) fn amount(suite: &SuiteReport, report: &Report) -> String {
    if let Some(played) = &suite.played {
        return format!("{} in {}", count(played.frames, "frame"), count(suite.cases, "game"));
    }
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
fn exhaustive(suite: &SuiteReport) -> Option<String> {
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

/// The conventions that a suite was judged by, and what it has proved.
pub(in crate::render) fn coverage(suite: &SuiteReport) -> Vec<Fact> {
    let rules = |declared: bool| {
        let rules =
            suite.conventions.iter().filter(move |rule| suite.declared.contains(&rule.key()) == declared);
        rules.map(|rule| format!("{} = {}", rule.key(), rule.word()))
    };
    let described = suite.described.iter().map(|(key, behaviour)| match behaviour.as_str() {
        "other" => format!("{key} follows neither convention"),
        _ => format!("{key} = {behaviour}"),
    });
    vec![
        Fact::new("declared", List, rules(true)),
        Fact::new("inferred", List, rules(false)),
        Fact::new("not judged", List, described),
        measured(suite),
        Fact::new("exhaustive", Prose, exhaustive(suite)),
    ]
}

pub(in crate::render) fn measured(suite: &SuiteReport) -> Fact {
    let touched = suite.played.iter().filter(|it| it.surfaces > 0).map(|it| {
        let counts = format!("{} of {}", thousands(it.touched), thousands(it.surfaces));
        format!("touched {}% of the reachable surfaces ({counts})", 100 * it.touched / it.surfaces)
    });
    let all: Vec<String> = suite.measured.iter().map(|it| it.text.clone()).chain(touched).collect();
    Fact::new("measured", Prose, (!all.is_empty()).then(|| all.join("; ")))
}

pub(in crate::render) fn notes(suite: &SuiteReport, report: &Report) -> Fact {
    let tighten =
        format!("fewer cases fail than are accepted; to tighten that, {}", accept_again(&report.rerun));
    Fact::new("note", Prose, suite.notes.iter().cloned().chain(suite.may_tighten.then_some(tighten)))
}

/// How the accepted file is written again.
fn accept_again(rerun: &Rerun) -> String {
    match rerun {
        #[cfg(feature = "cli")]
        Rerun::Command { accept, .. } => format!("run `{accept}` again"),
        _ => "run the test again with HITPROOF_ACCEPT=1".into(),
    }
}

/// What to do about each accepted code that no longer occurs.
pub(in crate::render) fn outdated(suite: &SuiteReport, report: &Report) -> Vec<String> {
    let advise = |code: &String| match suite.stale_in_contract.contains(code) {
        true => format!("the known finding {code} no longer occurs; remove it from the contract"),
        false => format!("the accepted finding {code} no longer occurs; {}", accept_again(&report.rerun)),
    };
    suite.stale_known.iter().map(advise).collect()
}
