//! A contract as a TOML file.

use std::path::Path;

use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::read::Misplaced;
use super::{Contract, SuiteName};
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::text::lines::Lines;
use crate::text::named::same_name;

impl Contract {
    /// Reads a contract file, in UTF-8 or UTF-16. Needs the `toml` feature.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let read = || Self::from_toml(&Lines::new(std::fs::File::open(&path)?)?.into_text()?);
        read().map_err(|error| error.at(path.as_ref().display()))
    }

    /// Reads a contract from the text of a file. Needs the `toml` feature.
    pub fn from_toml(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let tree = DeTable::parse(text).map_err(|error| {
            let line = line_at(error.span().map_or(0, |span| span.start));
            let shown = excerpt(text.lines().nth(line).unwrap_or_default().trim(), 60);
            let (line, cause, hint) = (line + 1, error.message(), lookalike(&shown).unwrap_or_default());
            Error::contract(format!("line {line}: not valid TOML: {cause}, in `{shown}`{hint}"))
        })?;
        let contract = Self::read(&table_value(tree.get_ref())).map_err(|misplaced| {
            let line = line_at(offset_of(tree.get_ref(), &misplaced));
            misplaced.error.at(format_args!("line {}", line + 1))
        })?;
        SuiteName::all().iter().try_for_each(|suite| contract.terms(&suite.name).map(drop))?;
        Ok(contract)
    }
}

/// Text pasted from a page may hold characters that look right and are not.
fn lookalike(line: &str) -> Option<String> {
    let odd = line.split('#').next()?.chars().find(|c| !c.is_ascii() && !c.is_alphanumeric() && *c != '…')?;
    Some(format!("; U+{:04X} is not a plain space, quote or sign", u32::from(odd)))
}

/// Where the key, or the item of its list, starts.
fn offset_of(top: &DeTable<'_>, Misplaced { path, item, .. }: &Misplaced) -> usize {
    let Some((key, tables)) = path.split_last() else { return 0 };
    let inner = tables.iter().try_fold(top, |outer, table| outer.get(table.as_str())?.get_ref().as_table());
    let found = inner.and_then(|inner| {
        inner
            .get_key_value(key.as_str())
            .or_else(|| inner.iter().find(|(name, _)| same_name(key, name.get_ref())))
    });
    found.map_or(0, |(name, value)| {
        let item = item.and_then(|item| value.get_ref().as_array()?.get(item));
        item.map_or(name.span().start, |item| item.span().start)
    })
}

fn table_value(table: &DeTable<'_>) -> Value {
    table.iter().map(|(key, item)| (key.get_ref().to_string(), value(item.get_ref()))).collect()
}

/// What JSON cannot hold becomes a string, which the key's own reader then refuses.
fn value(item: &DeValue<'_>) -> Value {
    match item {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(whole) => match i128::from_str_radix(whole.as_str(), whole.radix()) {
            Ok(whole) => {
                serde_json::Number::from_i128(whole).map_or_else(|| whole.to_string().into(), Value::Number)
            }
            Err(_) => whole.as_str().into(),
        },
        DeValue::Float(float) => match float.as_str().parse::<f64>() {
            Ok(float) if float.is_finite() => float.into(),
            _ => float.as_str().into(),
        },
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Array(items) => items.iter().map(|item| value(item.get_ref())).collect(),
        DeValue::Table(table) => table_value(table),
    }
}
