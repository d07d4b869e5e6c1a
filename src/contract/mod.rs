//! Conventions, allowances and the domain, and the file that holds them.

mod choice;
#[cfg(feature = "toml")]
mod file;
mod read;
mod rule;
mod setting;

use serde_json::{Map, Value, json};

pub use choice::*;
pub use rule::Rule;
pub(crate) use rule::{KEYS, SUITE_TABLES, TOP, Terms};

use crate::error::{Error, Result};

/// The default size limit in scripts, so that real grids cope.
const SCRIPT_MAX_SIZE: f64 = 4096.0;

/// What a subject promises, what it is excused, and which inputs it takes.
///
/// A convention that is not declared is inferred, and must then hold everywhere. An allowance is never inferred.
///
/// ```
/// use hitproof::Contract;
/// use hitproof::contract::{Parting, Rule};
///
/// let contract = Contract::open().with(Rule::OnRemove(Parting::Silent)).with(Rule::Margin(0.02));
/// # assert_ne!(contract, Contract::open());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contract {
    rules: Vec<(&'static str, Rule)>,
    pub(crate) known: Vec<Known>,
}

/// A finding that is accepted for now.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Known {
    pub suite: String,
    pub code: String,
    pub reason: String,
}

impl Contract {
    /// A contract that declares nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Touching never counts: not at rest, not in a sweep, not for a point on an edge.
    pub fn open() -> Self {
        Self::touching(Touch::Miss).with(Rule::Edges(Edges::Open))
    }

    /// Touching always counts. A box of zero size is a point, and one of negative size is sorted.
    pub fn closed() -> Self {
        Self::touching(Touch::Hit)
            .with(Rule::Edges(Edges::Closed))
            .with(Rule::ZeroSize(ZeroSize::AsPoint))
            .with(Rule::NegativeSize(NegativeSize::Sorted))
    }

    fn touching(touch: Touch) -> Self {
        let keys =
            [Rule::Touching, Rule::Rest, Rule::Slide, Rule::Graze, Rule::Leave, Rule::Arrive, Rule::Corner];
        keys.into_iter().fold(Self::new(), |contract, key| contract.with(key(touch)))
    }

    /// Sets a key for every suite that has it. A value out of range is an error when the contract is used.
    #[must_use]
    pub fn with(mut self, rule: Rule) -> Self {
        let tables = KEYS.iter().find(|key| key.name == rule.key()).map_or(&[][..], |key| key.tables);
        let meaningful: Vec<&'static str> =
            tables.iter().copied().filter(|table| rule.check_range(table).is_ok()).collect();
        self.rules.retain(|(_, other)| other.key() != rule.key());
        let tables = if tables.contains(&TOP) || meaningful.is_empty() { &tables[..1] } else { &meaningful };
        for table in tables {
            self.set(table, rule.clone());
        }
        self
    }

    /// Accepts a finding for now. A complete run in which it no longer occurs fails.
    /// An unknown suite is an error when the contract is used.
    #[must_use]
    pub fn known(mut self, suite: &str, code: &str, reason: &str) -> Self {
        let suite = read::suite_table(suite).unwrap_or(suite);
        self.known.retain(|known| known.suite != suite || known.code != code);
        self.known.push(Known { suite: suite.into(), code: code.into(), reason: reason.into() });
        self
    }

    pub(crate) fn set(&mut self, table: &'static str, rule: Rule) {
        self.rules.retain(|(other_table, other)| (*other_table, other.key()) != (table, rule.key()));
        self.rules.push((table, rule));
    }

    pub(crate) fn rules_in<'a>(&'a self, table: &'a str) -> impl Iterator<Item = &'a Rule> {
        self.rules.iter().filter(move |(own, _)| *own == table).map(|(_, rule)| rule)
    }

    /// This contract with every key of `other` in place of its own.
    pub(crate) fn overridden_by(mut self, other: &Self) -> Self {
        for (table, rule) in &other.rules {
            self.set(table, rule.clone());
        }
        other
            .known
            .iter()
            .fold(self, |contract, known| contract.known(&known.suite, &known.code, &known.reason))
    }

    /// The part that bears on one suite's answers.
    pub(crate) fn only(&self, suite: &str) -> Self {
        let applies = |table: &str| table == suite || !SUITE_TABLES.contains(&table);
        Self {
            rules: self.rules.iter().filter(|(table, _)| applies(table)).cloned().collect(),
            known: Vec::new(),
        }
    }

    /// The value of every key for one suite.
    pub(crate) fn terms(&self, suite: &str) -> Result<Terms> {
        self.known.iter().try_for_each(|known| read::suite_table(&known.suite).map(drop))?;
        let mut terms = Terms::default();
        if rule::SCRIPTS.contains(&suite) {
            terms.max_size = SCRIPT_MAX_SIZE;
        }
        for table in [TOP, "domain", "limits", suite] {
            for rule in self.rules_in(table) {
                rule.check_range(table).map_err(|error| error.at(format_args!("`{}`", rule.key())))?;
                terms.set(rule);
                terms.declared.push(rule.key());
            }
        }
        if !terms.declares("max_size") {
            terms.max_size = terms.max_size.max(8.0 * terms.min_size);
        }
        terms.check_together()?;
        Ok(terms)
    }

    /// The contract as it stands in a handshake.
    pub(crate) fn to_value(&self) -> Value {
        let mut top = Map::new();
        for (table, rule) in &self.rules {
            match *table {
                TOP => drop(top.insert(rule.key().into(), rule.value())),
                _ => top.entry(*table).or_insert_with(|| json!({}))[rule.key()] = rule.value(),
            }
        }
        top.into()
    }
}

impl Terms {
    /// Refuses keys that contradict each other.
    fn check_together(&self) -> Result<()> {
        let limits = ["speed", "hz", "wall", "size"];
        let missing = limits.iter().find(|key| !self.declares(key));
        let message = if self.min >= self.max {
            format!("[domain] `min` ({}) must be less than `max` ({})", self.min, self.max)
        } else if self.min_size > self.max_size {
            format!("[domain] `min_size` ({}) is more than `max_size` ({})", self.min_size, self.max_size)
        } else if let Some(key) = missing.filter(|_| limits.iter().any(|key| self.declares(key))) {
            format!("[limits] needs speed, hz, wall and size; `{key}` is missing")
        } else if self.layers == Layers::OneWay && self.declares("events") && self.events == Events::Pair {
            "[contacts] `layers = \"one-way\"` needs `events = \"each-side\"`".into()
        } else {
            return Ok(());
        };
        Err(Error::contract(message))
    }
}
