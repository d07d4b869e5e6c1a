//! Saved cases: one line of JSON each, with all that it takes to judge the case again.

use std::collections::BTreeSet;

use serde_json::Value;

use super::tribunal::{Source, Tribunal};
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::geometry::Format;
use crate::suite::{self, Case, Setup, Suite};
use crate::text::embedded::{fault_in, find_object, mentions_key};
use crate::text::json::{Entries, Object, Read};
use crate::text::lines::Lines;
use crate::text::named::{Named, same_name, suggestion};

/// The newest version of the format.
const VERSION: u64 = 1;

#[derive(Clone, Debug)]
pub(crate) struct Saved {
    pub suite: &'static str,
    pub(super) code: String,
    format: Format,
    /// What was declared.
    pub(super) contract: Contract,
    /// What was inferred.
    pub(super) conventions: Contract,
    pub(super) case: Value,
    contrast: Option<Value>,
}

impl Saved {
    pub(super) fn line<S: Suite>(
        tribunal: &Tribunal<'_, S>,
        contract: &Contract,
        code: &str,
        case: &S::Case,
        contrast: Option<&S::Case>,
    ) -> String {
        let inferred = tribunal.choices.iter().filter(|choice| choice.source != Source::Declared);
        let conventions = inferred
            .map(|choice| (choice.rule.key(), choice.fallback().unwrap_or(&choice.rule).value()))
            .collect();
        let (contract, format, mut out) = (contract.only(S::NAME), tribunal.setup.format, Vec::new());
        Object::begin(&mut out)
            .field("version", VERSION)
            .field("suite", S::NAME)
            .field("code", code)
            .field("number", format.number.name())
            .field("form", format.form.name())
            .optional("contract", (contract != Contract::new()).then(|| contract.to_value()))
            .field("conventions", Entries(conventions))
            .field("case", case)
            .optional("contrast", contrast)
            .end();
        String::from_utf8_lossy(&out).into_owned()
    }

    /// Reads every saved case in a text, each once. It may be a whole CI log: other lines are passed over.
    pub fn read_all(source: impl std::io::Read) -> Result<Vec<Self>> {
        let (mut lines, mut all, mut seen) = (Lines::new(source)?, Vec::new(), BTreeSet::new());
        while let Some(line) = lines.next_line()? {
            let at_line = |error: Error| error.at(format_args!("line {}", line.number));
            for value in cases_in(&line.text).map_err(at_line)? {
                if seen.insert(value.to_string()) {
                    all.push(Self::read(&value).map_err(at_line)?);
                }
            }
        }
        Ok(all)
    }

    fn read(value: &Value) -> Result<Self> {
        let version = value.field("version", Read::natural)?;
        if version != VERSION {
            return Err(Error::input(format!(
                "saved case version {version} is not known; this hitproof reads version {VERSION}"
            )));
        }
        let name = value.field("suite", Read::string)?;
        let unknown = || {
            Error::input(format!(
                "unknown suite `{}`; {}",
                crate::text::excerpt(name, 40),
                suggestion(name, suite::NAMES.iter().copied())
            ))
        };
        let suite = suite::NAMES.iter().copied().find(|suite| same_name(suite, name)).ok_or_else(unknown)?;
        let conventions = |table: &Value| Contract::from_value(&serde_json::json!({ suite: table }));
        let saved = Self {
            suite,
            code: value.maybe("code", Read::string)?.unwrap_or_default().to_lowercase(),
            format: Format {
                number: value.field("number", Read::named)?,
                form: value.field("form", Read::named)?,
            },
            contract: value.maybe("contract", Contract::from_value)?.unwrap_or_default(),
            conventions: value.maybe("conventions", conventions)?.unwrap_or_default(),
            case: value.field("case", Ok)?.clone(),
            contrast: value.optional("contrast").cloned(),
        };
        suite::named(suite, Validate(&saved)).transpose()?;
        Ok(saved)
    }

    /// Whether the two hold the same case.
    #[cfg(feature = "cli")]
    pub fn same_case(&self, other: &Self) -> bool {
        (self.suite, self.format, &self.case, &self.contrast)
            == (other.suite, other.format, &other.case, &other.contrast)
    }

    /// The case and its contrast, if they were saved for a subject with this number type and form.
    pub(super) fn cases<S: Suite>(&self, format: Format) -> Result<Vec<S::Case>> {
        if format != self.format {
            let (Format { number, form }, Format { number: own_number, form: own_form }) =
                (self.format, format);
            return Err(Error::input(format!(
                "a case was saved for {number} {form}, but the subject takes {own_number} {own_form}"
            )));
        }
        std::iter::once(&self.case).chain(&self.contrast).map(|case| S::Case::read(case, format)).collect()
    }
}

/// The saved cases in a line: one, those of a JSON report, or none.
fn cases_in(line: &str) -> Result<Vec<Value>> {
    // Other tools' JSON may have any one of these keys, and a case that is cut short or mistyped lacks some.
    let is_ours = |has: &dyn Fn(&str) -> bool| {
        let others = ["version", "code", "number", "form", "conventions", "case"];
        let count = others.into_iter().filter(|key| has(key)).count();
        count >= 4 || (has("suite") && (count >= 2 || line.trim_start().starts_with(r#"{"version":"#)))
    };
    let is_remark = line.trim_start().starts_with('#') && !line.contains("replay");
    if is_remark || !is_ours(&|key| mentions_key(line, key)) {
        return Ok(Vec::new());
    }
    let is_report = |value: &Value| value.get("verdict").is_some();
    match find_object(line, |value| is_report(value) || is_ours(&|key| value.optional(key).is_some())) {
        Some((report, _)) if is_report(&report) => {
            let suites = report["suites"].as_array().into_iter().flatten();
            let findings = suites.filter_map(|suite| suite["findings"].as_array()).flatten();
            Ok(findings.filter_map(|finding| finding.get("saved")).cloned().collect())
        }
        Some((_, rest)) if is_ours(&|key| mentions_key(rest, key)) && rest.contains("\"case\"") => {
            Err(Error::input("there is more than one saved case on this line"))
        }
        Some((case, _)) => Ok(vec![case]),
        None => fault_in(&line[line.find('{').unwrap_or(0)..]).map_or(Ok(Vec::new()), Err),
    }
}

struct Validate<'a>(&'a Saved);

impl suite::Visitor for Validate<'_> {
    type Output = Result<()>;

    fn visit<S: Suite>(self) -> Result<()> {
        let setup = Setup::new(self.0.format, &[], self.0.contract.terms(S::NAME)?);
        let valid = self
            .0
            .cases::<S>(self.0.format)
            .and_then(|cases| cases.iter().try_for_each(|case| S::reference(&setup, case).map(drop)));
        valid.map_err(|error| error.at("\"case\""))
    }
}
