//! The report as JUnit XML: a test case for each suite, each finding, each warning and each thing that went untested.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::style::Style;
use super::{facts, finding};
use crate::report::{Finding, Report, SuiteReport, Untested};
use crate::text::printable;

pub(super) fn report(report: &Report) -> String {
    let suites =
        report.suites.iter().map(|suite| group(&suite.suite, suite.elapsed.0, of_suite(suite, report)));
    document(&report.subject, suites.chain([group("coverage", Duration::ZERO, coverage(report))]).collect())
}

#[cfg(feature = "cli")]
impl crate::Error {
    /// The file of a run that did not start.
    pub(crate) fn to_junit(&self) -> String {
        document("hitproof", vec![group("run", Duration::ZERO, vec![error("starts", &self.to_string())])])
    }
}

fn of_suite(suite: &SuiteReport, report: &Report) -> Vec<TestCase> {
    let in_full = |one: &Finding| finding::lines(one, &report.rerun, Style::PLAIN).join("\n");
    let summary = [&[facts::amount(suite, report)], &suite.notes[..]].concat().join("\n");
    let mut cases = Vec::from_iter(suite.passed().then(|| success("conforms", &summary)));
    cases.extend(suite.findings.iter().map(|one| failure(&one.code, &one.why, &in_full(one))));
    let stale = suite.stale_known.iter().zip(facts::outdated(suite, report));
    cases.extend(stale.map(|(code, advice)| failure(code, &advice, &advice)));
    cases.extend(suite.cut_short.iter().map(|reason| error("complete", reason)));
    for known in &suite.known {
        let message = format!("known: {}", known.accepted.as_deref().unwrap_or_default());
        cases.push(test_case(&known.code, TestCaseStatus::skipped(), &message, &in_full(known)));
    }
    cases.extend(skipped(&suite.untested, report));
    cases
}

fn coverage(report: &Report) -> Vec<TestCase> {
    let untested = || report.untested.iter().chain(report.suites.iter().flat_map(|suite| &suite.untested));
    let mut cases = Vec::new();
    for (index, name) in report.unmet.iter().enumerate() {
        let reason =
            untested().find(|it| it.name == *name).map_or(".".into(), |it| format!(": {}", it.reason));
        let text = format!("This is required, but went untested{reason}");
        cases.extend((!report.unmet[..index].contains(name)).then(|| failure(name, &text, &text)));
    }
    cases.extend(skipped(&report.untested, report));
    cases.extend(report.warnings.iter().map(|it| success("warning", &format!("warning: {it}"))));
    cases
}

/// What is required fails instead, once.
fn skipped(untested: &[Untested], report: &Report) -> impl Iterator<Item = TestCase> {
    untested.iter().filter(|it| !report.unmet.contains(&it.name)).map(|it| {
        let text = format!("untested: {}", it.reason);
        test_case(&it.name, TestCaseStatus::skipped(), &text, &text)
    })
}

fn success(name: &str, text: &str) -> TestCase {
    let mut case = TestCase::new(name, TestCaseStatus::success());
    case.set_system_out(legal(text, "\n"));
    case
}

fn failure(name: &str, message: &str, body: &str) -> TestCase {
    let mut case = test_case(name, TestCaseStatus::non_success(NonSuccessKind::Failure), message, body);
    case.status.set_type(legal(name, " "));
    case
}

fn error(name: &str, text: &str) -> TestCase {
    test_case(name, TestCaseStatus::non_success(NonSuccessKind::Error), text, text)
}

/// Some readers show only the message, and some only the body.
fn test_case(name: &str, mut status: TestCaseStatus, message: &str, body: &str) -> TestCase {
    status.set_message(legal(message, " ")).set_description(legal(body, "\n"));
    TestCase::new(legal(name, " "), status)
}

/// The lines with `between` them, and with the characters spelled out that XML has no way to write.
fn legal(text: &str, between: &str) -> String {
    let lines: Vec<String> = text.lines().map(printable).collect();
    lines.join(between).replace('\u{fffe}', r"\u{fffe}").replace('\u{ffff}', r"\u{ffff}")
}

/// Readers keep only one test case of a name, and add up the times of the test cases.
fn group(name: &str, time: Duration, cases: Vec<TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(name);
    suite.set_time(time);
    for (index, case) in cases.iter().enumerate() {
        let mut case = case.clone();
        let earlier = cases[..index].iter().filter(|other| other.name == case.name).count();
        if earlier > 0 {
            case.name = format!("{} ({})", case.name.as_str(), earlier + 1).into();
        }
        case.set_classname(format!("hitproof.{name}")).set_time(if index == 0 {
            time
        } else {
            Duration::ZERO
        });
        suite.add_test_case(case);
    }
    suite
}

fn document(subject: &str, suites: Vec<TestSuite>) -> String {
    let mut document = quick_junit::Report::new(legal(subject, " "));
    document.set_time(suites.iter().filter_map(|suite| suite.time).sum());
    document.add_test_suites(suites.into_iter().filter(|suite| suite.tests > 0));
    let xml = document.to_string().expect("writing to memory cannot fail");
    // Jenkins' schema has no `skipped` on `<testsuites>`, and quick-junit always writes it.
    xml.replacen(&format!(" skipped=\"{}\"", document.skipped), "", 1)
}
