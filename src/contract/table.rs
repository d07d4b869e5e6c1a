//! The tables of a contract, and which suites each of them reaches.

use std::sync::LazyLock;

use super::suites::QUERIES;
use super::{Key, SuiteName};
use crate::error::Result;
use crate::text::named::same_name;

/// The name of the top level, among the names of tables.
pub(crate) const TOP: &str = "";

/// A place for keys, such as `[domain]`, `[overlap]` or `[overlap.circle-rect.domain]`.
#[derive(Debug, PartialEq)]
pub(crate) struct Table {
    pub name: String,
    /// The name under which keys list it: the top level, `domain`, `limits` or a query.
    pub home: &'static str,
    query: Option<&'static str>,
    /// The one suite that it is for, if its name has kinds.
    suite: Option<&'static SuiteName>,
}

fn of_query(query: &'static str) -> impl Iterator<Item = Table> {
    let suites = SuiteName::all().iter().filter(move |suite| suite.query == query);
    let own = suites.filter_map(|suite| Some((suite.name_with_kinds()?, Some(suite))));
    std::iter::once((query.to_owned(), None)).chain(own).flat_map(move |(name, suite)| {
        let domain = Table { name: format!("{name}.domain"), home: "domain", query: Some(query), suite };
        [Table { name, home: query, query: Some(query), suite }, domain]
    })
}

impl Table {
    /// Every table. Of two that reach one suite, the later one wins.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Table>> = LazyLock::new(|| {
            let shared = [TOP, "domain", "limits"].map(|home| Table {
                name: home.into(),
                home,
                query: None,
                suite: None,
            });
            shared.into_iter().chain(QUERIES.into_iter().flat_map(of_query)).collect()
        });
        &ALL
    }

    /// The table that this text names, in any letter case.
    pub fn find(written: &str) -> Option<&'static Self> {
        Self::all().iter().find(|table| same_name(&table.name, written))
    }

    /// The table of a query or of one suite.
    pub(super) fn of_suite(written: &str) -> Result<&'static Self> {
        match Self::find(written).filter(|table| table.query == Some(table.home)) {
            Some(table) => Ok(table),
            None => SuiteName::read(written).and_then(|suite| Self::of_suite(&suite.name)),
        }
    }

    /// This table, or the one beside it that takes keys of the domain.
    pub(super) fn for_key(&'static self, key: &Key) -> &'static Self {
        let domain = key.is_domain().then(|| Self::find(&format!("{}.domain", self.name)));
        domain.flatten().unwrap_or(self)
    }

    pub fn reaches(&self, suite: &SuiteName) -> bool {
        self.query.is_none_or(|query| query == suite.query) && self.suite.is_none_or(|own| own == suite)
    }

    /// Whether this is one suite's table, and `other` that of its whole query.
    pub(super) fn inherits_from(&self, other: &Self) -> bool {
        self.suite.is_some() && other.suite.is_none() && (self.query, self.home) == (other.query, other.home)
    }

    /// The suites that it reaches.
    pub(super) fn suites(&self) -> impl Iterator<Item = &'static SuiteName> {
        SuiteName::all().iter().filter(|suite| self.reaches(suite))
    }

    /// Whether the key may stand here.
    pub(super) fn takes(&self, key: &Key) -> bool {
        key.tables.contains(&self.home) && self.suites().any(|suite| key.bears_on(suite))
    }

    /// Where a key is, for a message.
    pub(super) fn place(&self) -> String {
        if self.name == TOP { "at the top level".into() } else { format!("in [{}]", self.name) }
    }
}
