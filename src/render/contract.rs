//! The contract that a subject follows, as commented TOML.

use crate::contract::{Contract, RELEASE, Rule, TOP, Table};
use crate::report::{Measurement, Report, SuiteReport};
use crate::text::printable;

fn line(rule: &Rule) -> String {
    let meaning = rule.definition().meaning.trim();
    format!("{:<24} # {}", rule.to_string(), meaning.replace('`', ""))
}

/// It is a comment, since only a few cases stand behind it.
fn measured(it: &Measurement, suite: &str) -> String {
    let hold = it.holds.as_ref().map(|rule| match rule.is_domain() {
        true => format!("; to hold it to less, declare in [{suite}.domain]:\n# {rule}"),
        false => format!("; to hold it to that, declare:\n# {rule}"),
    });
    let otherwise = format!("; `{} = {}` makes that a finding", it.key, it.value);
    format!("# measured: {}{}", it.text, hold.unwrap_or(otherwise))
}

/// The conventions that the report found, with the domain and allowances that were `given` for the run.
pub(crate) fn inferred(report: &Report, given: &Contract) -> String {
    let found: Vec<_> =
        report.suites.iter().map(|suite| (suite.suite.as_str(), &suite.conventions[..])).collect();
    let contract = given.clone().with_conventions(&found);
    let mut lines =
        vec![format!("# The conventions that {} follows.", printable(&report.subject)), "version = 1".into()];
    for table in Table::all().iter().map(|table| table.name.as_str()) {
        let mut body: Vec<String> = contract.rules_in(table).map(line).collect();
        for suite in report.suites.iter().filter(|suite| suite.suite == table) {
            body.extend(suite.described.iter().map(|(key, behaviour)| match behaviour.as_str() {
                "other" | "refused" => {
                    format!("# {key}: {behaviour}, which cannot be declared, so it stays untested")
                }
                _ => format!("# {key} = \"{behaviour}\" is how it behaves; declare it to have it checked"),
            }));
            body.extend(suite.measured.iter().map(|it| measured(it, &suite.suite)));
            for finding in &suite.findings {
                let remedies: String = finding
                    .remedies
                    .iter()
                    .map(|remedy| format!("; passes {}", super::facts::remedy(remedy)))
                    .collect();
                let partial = finding.partial_remedies.iter().map(|(remedy, _)| super::facts::remedy(remedy));
                let partial: String = partial.map(|remedy| format!("; it alone goes {remedy}")).collect();
                body.push(format!("# finding: {}{remedies}{partial}", finding.code));
            }
        }
        let is_exact =
            |suite: &SuiteReport| suite.passed() && suite.measured.iter().all(|it| it.key != "ulps");
        if table == TOP && report.suites.iter().all(is_exact) && !body.iter().any(|it| it.starts_with("ulps"))
        {
            body.push("# measured: exact but for rounding; to hold it to that, declare:\n# ulps = 8".into());
        }
        if table != TOP && !body.is_empty() {
            lines.push(format!("\n[{table}]"));
        }
        lines.extend(body);
    }
    for known in &contract.known {
        let release = known.release.as_deref().unwrap_or(RELEASE);
        let [suite, code, reason, release] = [&known.suite, &known.code, &known.reason, release]
            .map(|text| serde_json::Value::from(printable(text)));
        lines.push(format!(
            "\n[[known]]\nsuite = {suite}\ncode = {code}\nreason = {reason}\nhitproof = {release}"
        ));
    }
    lines.join("\n") + "\n"
}
