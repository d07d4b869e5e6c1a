//! Conventions, allowances and the domain, and the file that holds them.

mod choice;
#[cfg(feature = "toml")]
mod file;
mod read;
mod rule;
mod setting;
mod suites;
mod table;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

pub use choice::*;
pub use rule::Rule;
pub(crate) use rule::{KEYS, Key, Terms};
pub(crate) use suites::{PLAY, QUERIES, SuiteName};
pub(crate) use table::{TOP, Table};

use crate::error::{Error, Result};
#[doc(no_inline)]
pub use crate::shape::Kind;

/// The version of hitproof.
pub(crate) const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The keys of the six ways in which a sweep of rectangles can touch.
pub(crate) const TIES: [fn(Touch) -> Rule; 6] =
    [Rule::Rest, Rule::Slide, Rule::Graze, Rule::Leave, Rule::Arrive, Rule::Corner];

/// What a subject promises, what it is excused, and which inputs it takes.
///
/// A convention that is not declared is inferred, and must then hold everywhere. Unless `ulps` is
/// declared, a few allowances, such as a mover's `margin`, are found by experiment.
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
    entries: Vec<Entry>,
    pub(crate) known: Vec<Known>,
    /// The first mistake made in building it, which is reported when it is used.
    mistake: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    table: &'static Table,
    rule: Rule,
    /// A built-in contract declares its ties for rectangles alone. For other shapes they are only defaults.
    built_in: bool,
}

impl Entry {
    fn bears_on(&self, suite: &SuiteName) -> bool {
        self.table.reaches(suite) && self.rule.definition().bears_on(suite)
    }

    fn is_declared_for(&self, suite: &SuiteName) -> bool {
        self.bears_on(suite) && (!self.built_in || suite.is_plain())
    }

    fn is_declared(&self) -> bool {
        !self.built_in || self.table.suites().any(|suite| self.is_declared_for(suite))
    }
}

/// A finding that is accepted for now.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Known {
    pub suite: String,
    pub code: String,
    pub reason: String,
    /// The version of hitproof that it was written for, if that is known.
    pub release: Option<String>,
}

impl Contract {
    /// A contract that declares nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Touching never counts: not at rest, not in a sweep, not for a point on an edge. Code for shapes other than
    /// rectangles fails only if it always does the opposite.
    pub fn open() -> Self {
        Self::built_in(Touch::Miss, [Rule::Edges(Edges::Open)])
    }

    /// Touching always counts. In `overlap` and `sweep` a box of zero size is a point, and in `overlap` one of
    /// negative size is sorted. Code for shapes other than rectangles fails only if it always does the opposite.
    pub fn closed() -> Self {
        let sizes = [Rule::ZeroSize(ZeroSize::AsPoint), Rule::NegativeSize(NegativeSize::Sorted)];
        Self::built_in(Touch::Hit, [Rule::Edges(Edges::Closed)].into_iter().chain(sizes))
    }

    fn built_in(touch: Touch, more: impl IntoIterator<Item = Rule>) -> Self {
        let ties = TIES.into_iter().map(|key| key(touch));
        let mut contract = ties.chain([Rule::Touching(touch)]).chain(more).fold(Self::new(), Self::with);
        contract.entries.retain(|it| it.rule.key() != "zero_size" || !rule::SCRIPTS.contains(&it.table.home));
        contract.entries.iter_mut().for_each(|entry| entry.built_in = true);
        contract
    }

    /// Sets a key for every suite that has it. A value out of range is an error when the contract is used.
    #[must_use]
    pub fn with(mut self, rule: Rule) -> Self {
        let tables = rule.definition().tables.iter().filter_map(|name| Table::find(name));
        let mut chosen: Vec<_> = tables.clone().filter(|table| rule.check_range(table).is_ok()).collect();
        if chosen.first().is_none_or(|first| first.name == TOP || rule.is_domain()) {
            chosen = tables.take(1).collect();
        }
        self.entries.retain(|entry| entry.rule.key() != rule.key());
        for table in chosen {
            self.put(table, rule.clone());
        }
        self
    }

    /// Sets a key for one suite, such as `"overlap.circle-rect"`, or for all of one query, such as `"overlap"`.
    /// An unknown suite, or a key that it does not have, is an error when the contract is used.
    ///
    /// ```
    /// use hitproof::Contract;
    /// use hitproof::contract::Rule;
    ///
    /// let contract = Contract::new().with_for("tiles", Rule::MaxMove(8.0)).with_for("ray.circle", Rule::Margin(0.01));
    /// # assert_ne!(contract, Contract::new());
    /// ```
    #[must_use]
    pub fn with_for(mut self, suite: &str, rule: Rule) -> Self {
        self.set(suite, rule);
        self
    }

    /// Accepts a finding for now. A complete run in which it no longer occurs fails.
    /// An unknown suite is an error when the contract is used.
    #[must_use]
    pub fn known(self, suite: &str, code: &str, reason: &str) -> Self {
        let suite = SuiteName::find(suite).map_or(suite, |found| &found.name);
        self.with_known(Known {
            suite: suite.into(),
            code: code.into(),
            reason: reason.into(),
            release: None,
        })
    }

    fn with_known(mut self, new: Known) -> Self {
        self.known.retain(|known| known.suite != new.suite || known.code != new.code);
        self.known.push(new);
        self
    }

    /// Sets a key in the table of this name. A key of the domain goes to that suite's own domain.
    pub(crate) fn set(&mut self, table: &str, rule: Rule) {
        let key = rule.definition();
        let table = Table::find(table).map_or_else(|| Table::of_suite(table), Ok).map(|it| it.for_key(key));
        match table.and_then(|table| read::check_place(key, table).map(|()| table)) {
            Ok(table) => self.put(table, rule),
            Err(error) => drop(self.mistake.get_or_insert(error.to_string())),
        }
    }

    fn put(&mut self, table: &'static Table, rule: Rule) {
        self.insert(Entry { table, rule, built_in: false });
    }

    fn insert(&mut self, entry: Entry) {
        self.entries.retain(|other| (other.table, other.rule.key()) != (entry.table, entry.rule.key()));
        self.entries.push(entry);
    }

    /// This contract with the conventions that were found for these suites. None of them reaches another of the
    /// suites: beside other shapes, those of rectangles go to a table such as `overlap.rect-rect`.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn with_conventions(mut self, found: &[(&str, &[Rule])]) -> Self {
        let suites = || found.iter().filter_map(|&(name, rules)| Some((SuiteName::find(name)?, rules)));
        for (suite, rules) in suites() {
            let has_siblings = suites().any(|(other, _)| other.query == suite.query && other != suite);
            let own = suite.name_with_kinds().filter(|_| has_siblings).unwrap_or(suite.name.clone());
            let built_in = self.entries.extract_if(.., |it| it.built_in && it.is_declared_for(suite));
            for rule in built_in.map(|entry| entry.rule).collect::<Vec<_>>().iter().chain(rules) {
                // A narrower table would win over what is set here.
                let is_stale = |it: &Entry| it.rule.key() == rule.key() && it.table.suites().eq([suite]);
                self.entries.retain(|entry| !is_stale(entry));
                self.set(&own, rule.clone());
            }
        }
        self
    }

    /// The keys that stand in the table of this name.
    pub(crate) fn rules_in<'a>(&'a self, table: &'a str) -> impl Iterator<Item = &'a Rule> {
        self.entries.iter().filter(move |it| it.table.name == table && it.is_declared()).map(|it| &it.rule)
    }

    /// This contract with every key of `other` in place of its own. A key for a whole query replaces those for its
    /// single suites.
    pub(crate) fn overridden_by(mut self, other: &Self) -> Self {
        let replaces = |new: &Entry, old: &Entry| {
            new.rule.key() == old.rule.key()
                && old.table.inherits_from(new.table)
                && old.table.suites().all(|suite| new.is_declared_for(suite))
        };
        self.entries.retain(|old| !other.entries.iter().any(|new| replaces(new, old)));
        other.entries.iter().for_each(|entry| self.insert(entry.clone()));
        self.mistake = self.mistake.or_else(|| other.mistake.clone());
        other.known.iter().cloned().fold(self, Self::with_known)
    }

    /// What a built-in contract says of touching, if that does not bind this suite by itself.
    pub(crate) fn unbound_touching(&self, suite: &SuiteName) -> Option<Touch> {
        let terms = self.terms(&suite.name).ok().filter(|terms| !terms.declares("touching"))?;
        let is_built_in = |it: &Entry| it.built_in && it.rule.key() == "touching" && it.bears_on(suite);
        (!suite.is_plain() && self.entries.iter().any(is_built_in)).then_some(terms.touching)
    }

    /// The part that bears on one suite's answers.
    pub(crate) fn only(&self, suite: &str) -> Self {
        let suite = SuiteName::find(suite);
        let entries = self.entries.iter().filter(|entry| suite.is_some_and(|it| entry.is_declared_for(it)));
        Self { entries: entries.map(|it| Entry { built_in: false, ..it.clone() }).collect(), ..Self::new() }
    }

    /// The value of every key for one suite.
    pub(crate) fn terms(&self, suite: &str) -> Result<Terms> {
        if let Some(mistake) = &self.mistake {
            return Err(Error::contract(mistake.clone()));
        }
        self.known.iter().try_for_each(|known| SuiteName::read(&known.suite).map(drop))?;
        let suite = SuiteName::read(suite)?;
        let mut terms = Terms { suite, ..Terms::default() };
        for table in Table::all().iter().filter(|table| table.reaches(suite)) {
            for entry in self.entries.iter().filter(|entry| entry.table == table && entry.bears_on(suite)) {
                let rule = &entry.rule;
                rule.check_range(table).map_err(|error| error.at(format_args!("`{}`", rule.key())))?;
                // `touching = "edge"` says nothing about other shapes.
                if rule.is_meant_for(suite) {
                    terms.set(rule);
                    terms.declared.extend(entry.is_declared_for(suite).then_some(rule.key()));
                }
            }
        }
        terms.spread_touching();
        terms.fit_defaults();
        terms.check_together()?;
        Ok(terms)
    }

    /// The contract as it stands in a handshake: nested as its TOML tables are.
    pub(crate) fn to_value(&self) -> Value {
        let mut top = json!({});
        for Entry { table, rule, .. } in self.entries.iter().filter(|entry| entry.is_declared()) {
            let path = table.name.split('.').filter(|part| !part.is_empty());
            path.fold(&mut top, |outer, part| &mut outer[part])[rule.key()] = rule.value();
        }
        top
    }
}

impl Terms {
    /// For a point or a sweep of rectangles, `touching` stands for each of their own keys that is not declared.
    fn spread_touching(&mut self) {
        let edges = match self.touching {
            Touch::Hit => Edges::Closed,
            Touch::Miss => Edges::Open,
            _ => Edges::Either,
        };
        let own = match self.suite.name.as_str() {
            _ if !self.declares("touching") => return,
            "point" => vec![Rule::Edges(edges)],
            "sweep" => TIES.map(|tie| tie(self.touching)).to_vec(),
            _ => return,
        };
        for rule in own {
            if !self.declares(rule.key()) {
                self.set(&rule);
                self.declared.push(rule.key());
            }
        }
    }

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
