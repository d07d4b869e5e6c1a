//! The contract that a subject follows, as commented TOML.

use crate::contract::{Contract, KEYS, Rule, SUITE_TABLES, TOP};
use crate::runner::report::Report;
use crate::text::printable;

fn line(rule: &Rule) -> String {
    let meaning = KEYS.iter().find(|key| key.name == rule.key()).map_or("", |key| key.meaning.trim());
    format!("{:<24} # {}", rule.to_string(), meaning.replace('`', ""))
}

/// The conventions that the report found, with the domain and allowances that were `given` for the run.
pub(crate) fn inferred(report: &Report, given: &Contract) -> String {
    let mut contract = given.clone();
    for (table, suite) in SUITE_TABLES.iter().flat_map(|&table| {
        report.suites.iter().filter(move |it| it.suite == table).map(move |it| (table, it))
    }) {
        suite.conventions.iter().for_each(|rule| contract.set(table, rule.clone()));
    }
    let mut lines =
        vec![format!("# The conventions that {} follows.", printable(&report.subject)), "version = 1".into()];
    for table in [TOP, "domain", "limits"].into_iter().chain(SUITE_TABLES) {
        let mut body: Vec<String> = contract.rules_in(table).map(line).collect();
        for suite in report.suites.iter().filter(|suite| suite.suite == table) {
            body.extend(suite.described.iter().map(|(key, behaviour)| match behaviour.as_str() {
                "other" | "refused" => {
                    format!("# {key}: {behaviour}, which cannot be declared, so it stays untested")
                }
                _ => format!("# {key} = \"{behaviour}\" is how it behaves; declare it to have it checked"),
            }));
            for finding in &suite.findings {
                let remedies: String = finding
                    .remedies
                    .iter()
                    .map(|remedy| format!("; passes {}", super::finding::remedy(remedy)))
                    .collect();
                body.push(format!("# finding: {}{remedies}", finding.code));
            }
        }
        if table != TOP && !body.is_empty() {
            lines.push(format!("\n[{table}]"));
        }
        lines.extend(body);
    }
    for known in &contract.known {
        let [suite, code, reason] =
            [&known.suite, &known.code, &known.reason].map(|text| serde_json::Value::from(printable(text)));
        lines.push(format!("\n[[known]]\nsuite = {suite}\ncode = {code}\nreason = {reason}"));
    }
    lines.join("\n") + "\n"
}
