//! Reads a contract from a tree of values, which is JSON or was TOML.

use serde_json::{Map, Value};

use super::{Contract, KEYS, Key, Known, QUERIES, SuiteName, TOP, Table};
use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::text::json::Read;
use crate::text::named::{same_name, suggestion};

/// The newest version of the contract format.
pub(crate) const VERSION: u64 = 1;

/// An error, and the tables and the key where it is, as they were written.
pub(super) struct Misplaced {
    pub path: Vec<String>,
    /// Which item it is in, if the key holds a list.
    #[cfg_attr(not(feature = "toml"), allow(dead_code))]
    pub item: Option<usize>,
    pub error: Error,
}

impl Misplaced {
    fn at(name: &str) -> impl FnOnce(Error) -> Self {
        move |error| Self { path: vec![name.into()], item: None, error: Error::contract(error.to_string()) }
    }

    fn within(mut self, table: &str) -> Self {
        self.path.insert(0, table.into());
        self
    }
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
        // The version comes first: a newer file should be refused as such, not for its new keys.
        if let Some(version) = value.maybe("version", Read::natural).map_err(Misplaced::at("version"))?
            && version != VERSION
        {
            let message =
                format!("contract version {version} is not known; this hitproof reads version {VERSION}");
            return Err(Misplaced::at("version")(Error::contract(message)));
        }
        let (mut contract, is_stored) = (Self::new(), value.optional("version").is_some());
        for (name, value) in &entries(value).map_err(Misplaced::at(TOP))? {
            if same_name("known", name) {
                let misplaced =
                    |item, error: Error| Misplaced { item, ..Misplaced::at(name)(error.at("[[known]]")) };
                let list =
                    value.list().map_err(|_| misplaced(None, value.expected("tables in double brackets")))?;
                for (item, known) in list.iter().enumerate() {
                    contract = contract
                        .read_known(known, is_stored)
                        .map_err(|error| misplaced(Some(item), error))?;
                }
            } else if !same_name("version", name) {
                contract.read_entry(&Table::all()[0], name, value)?;
            }
        }
        Ok(contract)
    }

    /// Reads one key of `table`, or a table inside it.
    fn read_entry(&mut self, table: &'static Table, name: &str, value: &Value) -> Result<(), Misplaced> {
        let full = if table.name == TOP { name.into() } else { format!("{}.{}", table.name, name.trim()) };
        let Some(inner) = Table::find(&full).filter(|inner| inner.name != TOP) else {
            let names_kinds = value.is_object()
                && full.split_once('.').is_some_and(|(query, kinds)| {
                    let has_kinds =
                        SuiteName::all().iter().any(|it| !it.is_plain() && same_name(it.query, query));
                    has_kinds && !kinds.contains('.') && strsim::jaro_winkler("domain", kinds) <= 0.8
                });
            let read = match SuiteName::read(&full) {
                Err(error) if names_kinds => Err(error),
                _ => self.read_key(table, name, value),
            };
            return read.map_err(Misplaced::at(name));
        };
        for (key, value) in &entries(value).map_err(|error| Misplaced::at(name)(error.at(&inner.name)))? {
            self.read_entry(inner, key, value).map_err(|misplaced| misplaced.within(name))?;
        }
        Ok(())
    }

    fn read_key(&mut self, table: &'static Table, name: &str, value: &Value) -> Result<()> {
        let (shown, place) = (excerpt(name, 40), table.place());
        let Some(key) = KEYS.iter().find(|key| same_name(key.name, name)) else {
            let mut known: Vec<&str> =
                KEYS.iter().filter(|key| table.takes(key)).map(|key| key.name).collect();
            if table.name == TOP {
                known.extend(["domain", "limits"].into_iter().chain(QUERIES).chain(["version", "known"]));
            } else if QUERIES.contains(&table.home) {
                known.push("domain");
            }
            let kind = if value.is_object() { "table" } else { "key" };
            return Err(Error::contract(format!(
                "unknown {kind} `{shown}` {place}; {}",
                suggestion(name, known)
            )));
        };
        check_place(key, table)?;
        if self.rules_in(&table.name).any(|rule| rule.key() == key.name) {
            return Err(Error::contract(format!("`{}` stands twice {place}", key.name)));
        }
        let rule = key.read_in(table, value).map_err(|error| error.at(format_args!("`{shown}` {place}")))?;
        self.put(table, rule);
        Ok(())
    }

    fn read_known(self, known: &Value, is_stored: bool) -> Result<Self> {
        const FIELDS: [&str; 4] = ["suite", "code", "reason", "hitproof"];
        if let Some(name) =
            entries(known)?.keys().find(|name| !FIELDS.iter().any(|field| same_name(field, name)))
        {
            return Err(Error::contract(format!(
                "unknown key `{}`; {}",
                excerpt(name, 40),
                suggestion(name, FIELDS)
            )));
        }
        let suite = &SuiteName::read(known.field("suite", Read::string)?)?.name;
        let code = known.field("code", Read::string)?.trim().to_lowercase().replace('_', "-");
        let reason = known.maybe("reason", Read::string)?.unwrap_or_default().into();
        // The first release wrote a file's version, but not its own.
        let release = known.maybe("hitproof", Read::string)?.or(is_stored.then_some("0.1.0"));
        Ok(self.with_known(Known {
            suite: suite.clone(),
            code,
            reason,
            release: release.map(|it| it.trim().into()),
        }))
    }
}

/// Refuses a key that `table` does not take, and says where it belongs.
pub(super) fn check_place(key: &Key, table: &'static Table) -> Result<()> {
    if table.takes(key) {
        return Ok(());
    }
    let mend = if key.tables.contains(&table.home) {
        match key.name {
            "tile" | "bodies" => "it is for bodies in a tile map".into(),
            "nearly_parallel" => "it is for other shapes than rectangles".into(),
            _ => format!("it is for rectangles, in [{}]", table.home),
        }
    } else {
        let own = Some(table.for_key(key)).filter(|&own| own != table).map(|own| own.name.as_str());
        let homes = key.tables.iter().map(|&home| if home == TOP { "top level" } else { home });
        format!("it belongs in: {}", homes.chain(own).collect::<Vec<_>>().join(", "))
    };
    Err(Error::contract(format!("`{}` cannot stand {}; {mend}", key.name, table.place())))
}
