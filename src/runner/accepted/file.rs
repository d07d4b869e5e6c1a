//! The accepted file: sorted JSON, with a line for each fact, so that a diff shows what has changed.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value};

use super::{Accepted, AcceptedCode, AcceptedSuite};
use crate::contract::SuiteName;
use crate::error::{Error, Result};
use crate::report::RunKey;
use crate::text::excerpt;
use crate::text::json::{Read, ToJson};
use crate::text::lines::Lines;
use crate::text::named::{same_name, suggestion};

/// The newest version of the format.
const VERSION: u64 = 1;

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
        if version != VERSION {
            return Err(Error::input(format!(
                "accepted file version {version} is not known; this hitproof reads version {VERSION}"
            )));
        }
        only_keys(&top, &["version", "suites"])?;
        let name = |written: &str| Ok(SuiteName::read(written)?.name.clone());
        Ok(Self { suites: top.field("suites", |suites| table(suites, &name, read_suite))? })
    }

    pub fn to_text(&self) -> String {
        let suites = self.suites.iter().map(|(name, AcceptedSuite { run, codes })| {
            let RunKey { seed, cases, shard: (shard, shards), generator } = run;
            let (cases, generator) = (cases.to_json(), generator.to_json());
            let run = format!(r#"{{"seed": {seed}, "cases": {cases}, "shard": [{shard}, {shards}], "generator": {generator}}}"#);
            let codes = codes.iter().map(|(name, code)| (name.as_str(), code_text(code)));
            (name.as_str(), block([("run", run), ("codes", block(codes))]))
        });
        block([("version", VERSION.to_string()), ("suites", block(suites))]) + "\n"
    }
}

fn code_text(AcceptedCode { reason, cases, classes, witness }: &AcceptedCode) -> String {
    let classes: Vec<String> =
        classes.iter().map(|(name, cases)| format!("{}: {cases}", name.to_json())).collect();
    let facts = [
        ("reason", reason.to_json()),
        ("cases", cases.to_string()),
        ("classes", format!("{{{}}}", classes.join(", "))),
    ];
    block(facts.into_iter().chain(witness.iter().map(|case| ("witness", case.to_json()))))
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
    only_keys(value, &["run", "codes"])?;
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
    Ok(AcceptedSuite { run: value.field("run", run)?, codes })
}

fn read_code(value: &Value) -> Result<AcceptedCode> {
    only_keys(value, &["reason", "cases", "classes", "witness"])?;
    Ok(AcceptedCode {
        reason: value.maybe("reason", Read::string)?.unwrap_or_default().into(),
        cases: value.field("cases", Read::natural)?,
        classes: value.field("classes", |classes| table(classes, &plain_name, Read::natural))?,
        witness: value.optional("witness").cloned(),
    })
}
