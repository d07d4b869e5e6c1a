//! Reads a contract from a tree of values, which is JSON or was TOML.

use serde_json::{Map, Value};

use super::{Contract, KEYS, SUITE_TABLES, TOP};
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::text::json::Read;
use crate::text::named::{same_name, suggestion};

/// The newest version of the contract format.
pub(crate) const VERSION: u64 = 1;

/// An error, and the table and key where it is, as they were written.
pub(super) struct Misplaced {
    pub path: [String; 2],
    /// Which item it is in, if the key holds a list.
    pub item: Option<usize>,
    pub error: Error,
}

fn tables() -> impl Iterator<Item = &'static str> {
    ["domain", "limits"].into_iter().chain(SUITE_TABLES)
}

fn entries(value: &Value) -> Result<Map<String, Value>> {
    match value {
        Value::Object(entries) => Ok(entries.clone()),
        // Lua cannot tell an empty table from an empty list.
        Value::Array(items) if items.is_empty() => Ok(Map::new()),
        _ => Err(value.expected("a table of keys")),
    }
}

impl Contract {
    pub(crate) fn from_value(value: &Value) -> Result<Self> {
        Self::read(value).map_err(|misplaced| misplaced.error)
    }

    pub(super) fn read(value: &Value) -> Result<Self, Misplaced> {
        let within = |table: &str, key: &str| {
            let path = [table.to_owned(), key.to_owned()];
            move |error: Error| Misplaced { path, item: None, error: Error::contract(error.to_string()) }
        };
        // The version comes first: a newer file should be refused as such, not for its new keys.
        if let Some(version) = value.maybe("version", Read::natural).map_err(within(TOP, "version"))?
            && version != VERSION
        {
            let message =
                format!("contract version {version} is not known; this hitproof reads version {VERSION}");
            return Err(within(TOP, "version")(Error::contract(message)));
        }
        let mut contract = Self::new();
        for (name, value) in &entries(value).map_err(within(TOP, TOP))? {
            if same_name("known", name) {
                let misplaced =
                    |item, error: Error| Misplaced { item, ..within(TOP, name)(error.at("[[known]]")) };
                let list =
                    value.list().map_err(|_| misplaced(None, value.expected("tables in double brackets")))?;
                for (item, known) in list.iter().enumerate() {
                    contract = contract.read_known(known).map_err(|error| misplaced(Some(item), error))?;
                }
            } else if let Some(table) = tables().find(|table| same_name(table, name)) {
                for (key, value) in &entries(value).map_err(|error| within(TOP, name)(error.at(table)))? {
                    contract.read_key(table, key, value).map_err(within(name, key))?;
                }
            } else if !same_name("version", name) {
                contract.read_key(TOP, name, value).map_err(within(TOP, name))?;
            }
        }
        Ok(contract)
    }

    fn read_key(&mut self, table: &'static str, name: &str, value: &Value) -> Result<()> {
        let shown = excerpt(name, 40);
        let place = if table == TOP { "at the top level".into() } else { format!("in [{table}]") };
        let Some(key) = KEYS.iter().find(|key| same_name(key.name, name)) else {
            let mut known: Vec<&str> =
                KEYS.iter().filter(|key| key.tables.contains(&table)).map(|key| key.name).collect();
            if table == TOP {
                known.extend(tables().chain(["version", "known"]));
            }
            let kind = if value.is_object() { "table" } else { "key" };
            return Err(Error::contract(format!(
                "unknown {kind} `{shown}` {place}; {}",
                suggestion(name, known)
            )));
        };
        if !key.tables.contains(&table) {
            let homes: Vec<&str> =
                key.tables.iter().map(|&home| if home == TOP { "top level" } else { home }).collect();
            return Err(Error::contract(format!(
                "`{shown}` cannot stand {place}; it belongs in: {}",
                homes.join(", ")
            )));
        }
        if self.rules_in(table).any(|rule| rule.key() == key.name) {
            return Err(Error::contract(format!("`{}` stands twice {place}", key.name)));
        }
        let rule = (key.read)(value).and_then(|rule| rule.check_range(table).map(|()| rule));
        self.set(table, rule.map_err(|error| error.at(format_args!("`{shown}` {place}")))?);
        Ok(())
    }

    fn read_known(self, known: &Value) -> Result<Self> {
        const FIELDS: [&str; 3] = ["suite", "code", "reason"];
        if let Some(name) =
            entries(known)?.keys().find(|name| !FIELDS.iter().any(|field| same_name(field, name)))
        {
            return Err(Error::contract(format!(
                "unknown key `{}`; {}",
                excerpt(name, 40),
                suggestion(name, FIELDS)
            )));
        }
        let suite = suite_table(known.field("suite", Read::string)?)?;
        let code = known.field("code", Read::string)?.trim().to_lowercase().replace('_', "-");
        Ok(self.known(suite, &code, known.maybe("reason", Read::string)?.unwrap_or_default()))
    }
}

pub(super) fn suite_table(written: &str) -> Result<&'static str> {
    SUITE_TABLES.into_iter().find(|suite| same_name(suite, written)).ok_or_else(|| {
        Error::contract(format!(
            "unknown suite `{}`; {}",
            excerpt(written, 40),
            suggestion(written, SUITE_TABLES)
        ))
    })
}
