//! The judges of recordings. That of bodies among solids also judges played games.

mod games;
mod limits;
mod motion;
mod reference;
mod unchecked;

use hitproof::{Contract, Error, Report, trace};
use serde_json::{Value, json};

fn judge_under(contract: &str, lines: impl IntoIterator<Item = Value>) -> Result<Report, Error> {
    let text: String = lines.into_iter().map(|line| format!("{line}\n")).collect();
    trace::check(text.as_bytes(), &Contract::from_toml(contract).unwrap())
}

fn judge(lines: impl IntoIterator<Item = Value>) -> Report {
    judge_under("", lines).unwrap()
}

/// Each finding's code and step.
fn findings(report: &Report) -> Vec<(&str, u64)> {
    report.findings().map(|finding| (finding.code.as_str(), finding.step.unwrap())).collect()
}

fn codes(report: &Report) -> Vec<&str> {
    report.findings().map(|finding| finding.code.as_str()).collect()
}

fn scene(bodies: impl IntoIterator<Item = Value>, events: Value) -> Value {
    json!({ "bodies": Value::from_iter(bodies), "events": events })
}

fn rect(id: impl Into<Value>, rect: [i64; 4]) -> Value {
    json!({ "id": id.into(), "rect": rect })
}

fn with(mut value: Value, more: Value) -> Value {
    value.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    value
}
