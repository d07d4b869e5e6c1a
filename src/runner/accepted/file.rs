//! The accepted file: sorted JSON, with a line for each fact, so that a diff shows what has changed.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value};

use super::{Accepted, AcceptedCode, AcceptedSuite, Suites};
use crate::contract::SuiteName;
use crate::error::{Error, Result};
use crate::report::{PartCounts, RunKey};
use crate::text::excerpt;
use crate::text::json::{Read, ToJson};
use crate::text::lines::Lines;
use crate::text::named::{same_name, suggestion};

/// The newest version of the format.
const VERSION: u64 = 2;

impl Accepted {
    /// An error names the file.
    pub fn load(path: &Path) -> Result<Self> {
        let read = || Self::read(std::fs::File::open(path)?);
        read().map_err(|error| error.at(path.display()))
    }

    pub fn read(source: impl std::io::Read) -> Result<Self> {
        let text = Lines::new(source)?.into_text()?;
        let top: Value =
            serde_json::from_str(&text).map_err(|error| Error::input(format!("not valid JSON: {error}")))?;
        let version = top.field("version", Read::natural)?;
        if !(1..=VERSION).contains(&version) {
            return Err(Error::input(format!(
                "accepted file version {version} is not known; this hitproof reads versions up to {VERSION}"
            )));
        }
        only_keys(&top, &["version", "subjects", "suites"])?;
        let subjects = |subjects: &Value| table(subjects, &|name| Ok(name.to_owned()), read_suites);
        Ok(Self {
            subjects: top.maybe("subjects", subjects)?.unwrap_or_default(),
            shared: top.maybe("suites", read_suites)?.unwrap_or_default(),
        })
    }

    pub fn to_text(&self) -> String {
        let subjects = self.subjects.iter().map(|(name, suites)| (name.as_str(), suites_text(suites)));
        let shared = (!self.shared.is_empty()).then(|| ("suites", suites_text(&self.shared)));
        block([("version", VERSION.to_string()), ("subjects", block(subjects))].into_iter().chain(shared))
            + "\n"
    }
}

fn suites_text(suites: &Suites) -> String {
    block(suites.iter().map(|(name, AcceptedSuite { run, judged, codes })| {
        let RunKey { seed, cases, shard: (shard, shards), generator } = run;
        let (cases, generator) = (cases.to_json(), generator.to_json());
        let run = format!(
            r#"{{"seed": {seed}, "cases": {cases}, "shard": [{shard}, {shards}], "generator": {generator}}}"#
        );
        let codes = codes.iter().map(|(name, code)| (name.as_str(), code_text(code)));
        (name.as_str(), block([("run", run), ("judged", line(judged)), ("codes", block(codes))]))
    }))
}

fn code_text(AcceptedCode { reason, cases, classes, failed, witness }: &AcceptedCode) -> String {
    let facts = [
        ("reason", reason.to_json()),
        ("cases", cases.to_string()),
        ("classes", line(classes)),
        ("failed", line(failed)),
    ];
    block(facts.into_iter().chain(witness.iter().map(|case| ("witness", case.to_json()))))
}

/// An object on one line.
fn line(counts: &BTreeMap<String, impl ToJson>) -> String {
    let fields: Vec<String> =
        counts.iter().map(|(name, count)| format!("{}: {}", name.to_json(), count.to_json())).collect();
    format!("{{{}}}", fields.join(", "))
}

/// An object with each field on a line of its own.
fn block<'a>(fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let lines: Vec<String> =
        fields.into_iter().map(|(key, value)| format!("\n{}: {value}", key.to_json())).collect();
    if lines.is_empty() { "{}".into() } else { format!("{{{}\n}}", lines.join(",").replace('\n', "\n  ")) }
}

fn entries(value: &Value) -> Result<&Map<String, Value>> {
    value.as_object().ok_or_else(|| value.expected("an object"))
}

/// The next `accept` would drop any other key, such as a misspelt reason.
fn only_keys(value: &Value, keys: &[&str]) -> Result<()> {
    match entries(value)?.keys().find(|name| !keys.iter().any(|key| same_name(key, name))) {
        Some(name) => Err(Error::input(format!(
            "unknown key `{}`; {}",
            excerpt(name, 40),
            suggestion(name, keys.iter().copied())
        ))),
        None => Ok(()),
    }
}

fn table<T>(
    value: &Value,
    name: &dyn Fn(&str) -> Result<String>,
    read: fn(&Value) -> Result<T>,
) -> Result<BTreeMap<String, T>> {
    let entry = |(key, value): (&String, &Value)| {
        Ok((name(key)?, read(value).map_err(|error| error.at(format_args!("\"{}\"", excerpt(key, 60))))?))
    };
    entries(value)?.iter().map(entry).collect()
}

fn plain_name(written: &str) -> Result<String> {
    Ok(written.trim().to_lowercase().replace('_', "-"))
}

fn read_suite(value: &Value) -> Result<AcceptedSuite> {
    only_keys(value, &["run", "judged", "codes"])?;
    let shard = |shard: &Value| {
        let [shard, shards] = shard.tuple()?;
        Ok((shard.natural()?, shards.natural()?))
    };
    let run = |run: &Value| {
        Ok(RunKey {
            seed: run.field("seed", Read::natural)?,
            cases: run.maybe("cases", Read::natural)?,
            shard: run.field("shard", shard)?,
            generator: run.field("generator", Read::string)?.trim().to_lowercase(),
        })
    };
    let codes = value.field("codes", |codes| table(codes, &plain_name, read_code))?;
    Ok(AcceptedSuite { run: value.field("run", run)?, judged: read_parts(value, "judged")?, codes })
}

fn read_parts(value: &Value, key: &str) -> Result<PartCounts> {
    let both = |both: &Value| {
        both.tuple().and_then(|[exhaustive, seeded]| Ok([exhaustive.natural()?, seeded.natural()?]))
    };
    Ok(value.maybe(key, |counts| table(counts, &plain_name, both))?.unwrap_or_default())
}

fn read_suites(value: &Value) -> Result<Suites> {
    table(value, &|written| Ok(SuiteName::read(written)?.name.clone()), read_suite)
}

fn read_code(value: &Value) -> Result<AcceptedCode> {
    only_keys(value, &["reason", "cases", "classes", "failed", "witness"])?;
    Ok(AcceptedCode {
        reason: value.maybe("reason", Read::string)?.unwrap_or_default().into(),
        cases: value.field("cases", Read::natural)?,
        classes: value.field("classes", |classes| table(classes, &plain_name, Read::natural))?,
        failed: read_parts(value, "failed")?,
        witness: value.optional("witness").cloned(),
    })
}
