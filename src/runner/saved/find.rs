//! Finds saved cases in a file of them, a report or a CI log.

use std::collections::{BTreeSet, VecDeque};

use serde_json::Value;

use crate::contract::SuiteName;
use crate::error::{Error, Result};
use crate::text::embedded::{fault_in, find_object, mentions_key};
use crate::text::json::Read;
use crate::text::spread::{Spread, SpreadLines};

/// The keys of a saved case, beside `suite`.
const KEYS: [&str; 6] = ["version", "code", "number", "form", "conventions", "case"];

/// What `read` makes of each distinct saved case. An error names its line. The suite and code of each finding of a text
/// report are added to `titles`.
pub(super) fn each_case<T>(
    source: impl std::io::Read,
    read: fn(&Value) -> Result<T>,
    titles: &mut Vec<(&'static SuiteName, String)>,
) -> Result<Vec<T>> {
    let (mut lines, mut all, mut seen) = (SpreadLines::new(source)?, Vec::new(), BTreeSet::new());
    let mut loose = LooseKeys::default();
    while let Some(line) = lines.next_line()? {
        if line.text.trim_start().starts_with('#') && !line.text.contains("replay") {
            continue;
        }
        titles.extend(title_in(&line.text).filter(|title| !titles.contains(title)));
        let at_line = |error: Error| error.at(format_args!("line {}", line.number));
        let cases = match lines.object_from(&line)? {
            Some(Spread::Whole(value)) => Ok(cases_within(&value)),
            Some(Spread::Broken(text, error)) if mentions_case(&text) || mentions_report(&text) => Err(error),
            _ => cases_in(&line.text).and_then(|cases| loose.add(&line.text).map(|()| cases)),
        };
        for value in cases.map_err(at_line)? {
            if seen.insert(value.to_string()) {
                all.push(read(&value).map_err(at_line)?);
            }
        }
    }
    Ok(all)
}

/// The suite and the code in a line such as `overlap: containment-missed (12 cases)`, which may be coloured.
fn title_in(line: &str) -> Option<(&'static SuiteName, String)> {
    let (head, rest) = line.split_once(" case").or_else(|| line.split_once(" game"))?.0.rsplit_once(" (")?;
    let (before, code) = head.rsplit_once(": ")?;
    let code = code.trim_start_matches("\x1b[1;31m").trim_end_matches("\x1b[0m");
    let is_title = rest.bytes().all(|it| it.is_ascii_digit() || it == b',')
        && code.bytes().all(|it| it.is_ascii_lowercase() || it == b'-');
    is_title.then_some((SuiteName::find(before.rsplit([' ', '\t']).next()?)?, code.to_owned()))
}

/// Other tools' JSON may have any one of the keys, and a case that is cut short or mistyped lacks some.
fn has_keys_of_case(has: impl Fn(&str) -> bool) -> bool {
    let count = KEYS.into_iter().filter(|key| has(key)).count();
    count >= 4 || (count >= 2 && has("suite"))
}

fn mentions_case(text: &str) -> bool {
    has_keys_of_case(|key| mentions_key(text, key))
        || (text.trim_start().starts_with(r#"{"version":"#) && mentions_key(text, "suite"))
}

fn mentions_report(text: &str) -> bool {
    mentions_key(text, "verdict") && mentions_key(text, "suites")
}

fn is_case(value: &Value) -> bool {
    has_keys_of_case(|key| value.optional(key).is_some())
}

fn is_report(value: &Value) -> bool {
    value.get("verdict").is_some()
}

/// The saved cases of a report, of a case, or of whatever holds either.
fn cases_within(value: &Value) -> Vec<Value> {
    match value {
        _ if is_report(value) => {
            let suites = value["suites"].as_array().into_iter().flatten();
            let lists = suites.flat_map(|suite| ["findings", "evidence"].map(|key| suite[key].as_array()));
            lists.flatten().flatten().filter_map(|item| item.optional("saved")).cloned().collect()
        }
        _ if is_case(value) => vec![value.clone()],
        Value::Array(items) => items.iter().flat_map(cases_within).collect(),
        Value::Object(entries) => entries.values().flat_map(cases_within).collect(),
        _ => Vec::new(),
    }
}

/// The saved cases in a line: one, those of a JSON report, or none.
fn cases_in(line: &str) -> Result<Vec<Value>> {
    if !mentions_case(line) {
        return Ok(Vec::new());
    }
    let begins_as_ours =
        |value: &Value| line.trim_start().starts_with(r#"{"version":"#) && value.optional("suite").is_some();
    match find_object(line, |value| is_report(value) || is_case(value) || begins_as_ours(value)) {
        Some((report, _)) if is_report(&report) => Ok(cases_within(&report)),
        Some((_, rest)) if mentions_case(rest) && rest.contains("\"case\"") => {
            Err(Error::input("there is more than one saved case on this line"))
        }
        Some((case, _)) => Ok(vec![case]),
        None => fault_in(&line[line.find('{').unwrap_or(0)..]).map_or(Ok(Vec::new()), Err),
    }
}

/// The last lines that were passed over. An indented case with a time before each line shows only in these.
#[derive(Default)]
struct LooseKeys(VecDeque<[bool; 3]>);

impl LooseKeys {
    /// These stand close together, as they are saved and when they are sorted.
    const KEYS: [&str; 3] = ["suite", "number", "form"];
    const LINES: usize = 4;

    fn add(&mut self, line: &str) -> Result<()> {
        self.0.truncate(Self::LINES - 1);
        self.0.push_front(Self::KEYS.map(|key| !line.contains('}') && mentions_key(line, key)));
        if (0..Self::KEYS.len()).all(|key| self.0.iter().any(|line| line[key])) {
            return Err(Error::input(
                "this is part of an indented saved case that is not valid JSON; remove what stands before its lines, \
                 or write it on one line",
            ));
        }
        Ok(())
    }
}
