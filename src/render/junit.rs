//! The report as JUnit XML: a test case for each suite, each finding and each thing that went untested.

use super::text::{Style, amount};
use super::{escape, finding};
use crate::runner::report::{Report, SuiteReport};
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

fn test_case(name: &str, outcome: Outcome, message: &str) -> TestCase {
    TestCase { name: printable(name), outcome, message: printable(message), body: String::new() }
}

fn cases(suite: &SuiteReport, report: &Report) -> Vec<TestCase> {
    let mut cases: Vec<TestCase> = suite
        .passed()
        .then(|| test_case("conforms", Outcome::Passed, &amount(suite, report)))
        .into_iter()
        .collect();
    for one in &suite.findings {
        let body = finding::lines(one, &report.rerun, Style::PLAIN).join("\n");
        cases.push(TestCase { body, ..test_case(&one.code, Outcome::Failure, &one.why) });
    }
    cases.extend(
        suite
            .stale_known
            .iter()
            .map(|code| test_case(code, Outcome::Failure, "This known finding no longer occurs.")),
    );
    cases.extend(suite.cut_short.iter().map(|reason| test_case("complete", Outcome::Error, reason)));
    let known = suite
        .known
        .iter()
        .map(|known| (&known.code, format!("known: {}", known.accepted.as_deref().unwrap_or_default())));
    let untested = suite.untested.iter().map(|it| (&it.name, format!("untested: {}", it.reason)));
    cases.extend(known.chain(untested).map(|(name, message)| test_case(name, Outcome::Skipped, &message)));
    cases
}

fn totals<'a>(cases: impl Iterator<Item = &'a TestCase> + Clone) -> String {
    let count = |outcome| cases.clone().filter(|case| case.outcome == outcome).count();
    let (failures, errors, skipped) =
        (count(Outcome::Failure), count(Outcome::Error), count(Outcome::Skipped));
    format!(
        r#"tests="{}" failures="{failures}" errors="{errors}" skipped="{skipped}""#,
        cases.clone().count()
    )
}

pub(super) fn report(report: &Report) -> String {
    let mut suites: Vec<(&str, Vec<TestCase>)> =
        report.suites.iter().map(|suite| (suite.suite.as_str(), cases(suite, report))).collect();
    let unmet = report
        .unmet
        .iter()
        .map(|name| test_case(name, Outcome::Failure, "This is required, but went untested."));
    let not_offered = report
        .untested
        .iter()
        .map(|it| test_case(&it.name, Outcome::Skipped, &format!("untested: {}", it.reason)));
    suites.push(("coverage", unmet.chain(not_offered).collect()));
    suites.retain(|(_, cases)| !cases.is_empty());

    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml += &format!(
        "<testsuites name=\"{}\" {}>\n",
        escape(&printable(&report.subject)),
        totals(suites.iter().flat_map(|(_, cases)| cases))
    );
    for (suite, cases) in &suites {
        xml += &format!("  <testsuite name=\"{suite}\" {}>\n", totals(cases.iter()));
        for TestCase { name, outcome, message, body } in cases {
            let (name, message, body) = (escape(name), escape(message), escape(body));
            let inner = match outcome {
                Outcome::Passed => format!("<system-out>{message}</system-out>"),
                Outcome::Failure => {
                    format!("<failure type=\"{name}\" message=\"{message}\">{body}</failure>")
                }
                Outcome::Error => format!("<error message=\"{message}\"/>"),
                Outcome::Skipped => format!("<skipped message=\"{message}\"/>"),
            };
            xml +=
                &format!("    <testcase classname=\"hitproof.{suite}\" name=\"{name}\">{inner}</testcase>\n");
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
