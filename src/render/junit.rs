//! The report as JUnit XML: a test case for each suite, each finding, each warning and each thing that went untested.

use std::collections::BTreeMap;

use super::suite::outdated;
use super::text::{Style, amount};
use super::{escape, finding};
use crate::report::{Finding, Report, SuiteReport, Untested};
use crate::text::printable;

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Passed,
    Failure,
    Error,
    Skipped,
}

struct TestCase {
    name: String,
    outcome: Outcome,
    message: String,
    body: String,
}

struct TestSuite<'a> {
    name: &'a str,
    seconds: f64,
    cases: Vec<TestCase>,
}

/// Some readers show only the message, and some only the body.
fn test_case(name: &str, outcome: Outcome, text: &str) -> TestCase {
    let lines: Vec<String> = text.lines().map(printable).collect();
    TestCase { name: printable(name), outcome, message: lines.join(" "), body: lines.join("\n") }
}

fn of_suite<'a>(suite: &'a SuiteReport, report: &Report) -> TestSuite<'a> {
    let in_full = |one: &Finding| finding::lines(one, &report.rerun, Style::PLAIN).join("\n");
    let summary = [&[amount(suite, report)], &suite.notes[..]].concat().join("\n");
    let mut cases = Vec::from_iter(suite.passed().then(|| test_case("conforms", Outcome::Passed, &summary)));
    for one in &suite.findings {
        cases.push(TestCase { body: in_full(one), ..test_case(&one.code, Outcome::Failure, &one.why) });
    }
    let stale = suite.stale_known.iter().zip(outdated(suite, report));
    cases.extend(stale.map(|(code, advice)| test_case(code, Outcome::Failure, &advice)));
    cases.extend(suite.cut_short.iter().map(|reason| test_case("complete", Outcome::Error, reason)));
    for known in &suite.known {
        let message = format!("known: {}", known.accepted.as_deref().unwrap_or_default());
        cases.push(TestCase { body: in_full(known), ..test_case(&known.code, Outcome::Skipped, &message) });
    }
    cases.extend(skipped(&suite.untested, report));
    TestSuite { name: &suite.suite, seconds: suite.elapsed.0.as_secs_f64(), cases }
}

/// What is required fails instead, once.
fn skipped(untested: &[Untested], report: &Report) -> impl Iterator<Item = TestCase> {
    let optional = untested.iter().filter(|it| !report.unmet.contains(&it.name));
    optional.map(|it| test_case(&it.name, Outcome::Skipped, &format!("untested: {}", it.reason)))
}

fn coverage(report: &Report) -> TestSuite<'static> {
    let untested = || report.untested.iter().chain(report.suites.iter().flat_map(|suite| &suite.untested));
    let mut cases = Vec::new();
    for (index, name) in report.unmet.iter().enumerate() {
        let reason =
            untested().find(|it| it.name == *name).map_or(".".into(), |it| format!(": {}", it.reason));
        let text = format!("This is required, but went untested{reason}");
        cases.extend(
            (!report.unmet[..index].contains(name)).then(|| test_case(name, Outcome::Failure, &text)),
        );
    }
    cases.extend(skipped(&report.untested, report));
    cases.extend(
        report.warnings.iter().map(|it| test_case("warning", Outcome::Passed, &format!("warning: {it}"))),
    );
    TestSuite { name: "coverage", seconds: 0.0, cases }
}

pub(super) fn report(report: &Report) -> String {
    let suites = report.suites.iter().map(|suite| of_suite(suite, report)).chain([coverage(report)]);
    document(&report.subject, &suites.filter(|suite| !suite.cases.is_empty()).collect::<Vec<_>>())
}

#[cfg(feature = "cli")]
impl crate::Error {
    /// The file of a run that did not start.
    pub(crate) fn to_junit(&self) -> String {
        let cases = vec![test_case("starts", Outcome::Error, &self.to_string())];
        document("hitproof", &[TestSuite { name: "run", seconds: 0.0, cases }])
    }
}

fn totals(suites: &[TestSuite<'_>]) -> String {
    let cases = || suites.iter().flat_map(|suite| &suite.cases);
    let [failures, errors, skipped] = [Outcome::Failure, Outcome::Error, Outcome::Skipped]
        .map(|outcome| cases().filter(|case| case.outcome == outcome).count());
    let (tests, time) = (cases().count(), suites.iter().fold(0.0, |all, suite| all + suite.seconds));
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}" time="{time:.3}""#)
}

fn document(subject: &str, suites: &[TestSuite<'_>]) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!("<testsuites name=\"{}\" {}>\n", escape(&printable(subject)), totals(suites));
    for suite in suites {
        let group = escape(suite.name);
        xml += &format!("  <testsuite name=\"{group}\" {}>\n", totals(std::slice::from_ref(suite)));
        let mut seen: BTreeMap<&str, usize> = BTreeMap::new();
        for (index, TestCase { name, outcome, message, body }) in suite.cases.iter().enumerate() {
            // Readers keep only one test case of a name, and add up the times of the test cases.
            let repeat = match *seen.entry(name).and_modify(|count| *count += 1).or_insert(1) {
                1 => String::new(),
                count => format!(" ({count})"),
            };
            let time = if index == 0 { suite.seconds } else { 0.0 };
            let (name, message, body) = (escape(name), escape(message), escape(body));
            let inner = match outcome {
                Outcome::Passed => format!("<system-out>{body}</system-out>"),
                Outcome::Failure => {
                    format!("<failure type=\"{name}\" message=\"{message}\">{body}</failure>")
                }
                Outcome::Error => format!("<error message=\"{message}\">{body}</error>"),
                Outcome::Skipped => format!("<skipped message=\"{message}\">{body}</skipped>"),
            };
            xml += &format!(
                "    <testcase classname=\"hitproof.{group}\" name=\"{name}{repeat}\" time=\"{time:.3}\">{inner}</testcase>\n"
            );
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
