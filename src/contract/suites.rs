//! The name of every suite: a query and, after a dot, the kinds of shape that it is asked about.

use std::sync::LazyLock;

use crate::error::{Error, Result};
use crate::shape::Kind;
use crate::text::excerpt;
use crate::text::named::{Named, same_name, suggestion};

/// One suite, such as `overlap` or `overlap.circle-polygon`.
#[derive(Debug, PartialEq)]
pub(crate) struct SuiteName {
    pub name: String,
    /// The part before the dot.
    pub query: &'static str,
    /// Those of a and b. A suite of one shape has its kind twice.
    pub kinds: [Kind; 2],
}

/// The queries, in the order in which they run.
pub(crate) const QUERIES: [&str; 11] =
    ["point", "overlap", "sweep", "push", "ray", "walls", "tiles", "pairs", "contacts", "hits", "play"];

fn of_query(query: &'static str) -> Vec<SuiteName> {
    let suite = |name: String, kinds| SuiteName { name, query, kinds };
    let mut all = Vec::from_iter((query != "ray").then(|| suite(query.into(), [Kind::Rect; 2])));
    match query {
        "point" | "ray" => {
            all.extend(Kind::VALUES.iter().map(|&kind| suite(format!("{query}.{kind}"), [kind; 2])))
        }
        "overlap" | "sweep" | "push" => {
            let convex = Kind::CONVEX.into_iter().flat_map(|a| Kind::CONVEX.map(|b| [a, b])).skip(1);
            let pairs = convex.chain((query == "overlap").then_some([Kind::Rect, Kind::Tiles]));
            all.extend(pairs.map(|[a, b]| suite(format!("{query}.{a}-{b}"), [a, b])));
        }
        _ => {}
    }
    all
}

impl SuiteName {
    /// Every suite, in the order in which they run.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<SuiteName>> =
            LazyLock::new(|| QUERIES.into_iter().flat_map(of_query).collect());
        &ALL
    }

    /// The suite that this text names, in any letter case. `overlap.rect-rect` is `overlap`.
    pub fn find(written: &str) -> Option<&'static Self> {
        let plain = written.split_once('.').filter(|(query, kinds)| {
            same_name("rect-rect", kinds)
                && ["overlap", "sweep", "push"].iter().any(|it| same_name(it, query))
        });
        let written = plain.map_or(written, |(query, _)| query);
        Self::all().iter().find(|suite| same_name(&suite.name, written))
    }

    /// The same, with an error that names the part that is not known.
    pub fn read(written: &str) -> Result<&'static Self> {
        Self::find(written).ok_or_else(|| {
            let kinds = written.split_once('.').into_iter().flat_map(|(_, kinds)| kinds.split('-'));
            let mend = match kinds.filter_map(|kind| Kind::from_name(kind).err()).next() {
                Some(error) => format!("the kind {error}"),
                None if written.contains('.') || same_name("ray", written) => {
                    suggestion(written, Self::all().iter().map(|suite| suite.name.as_str()))
                }
                None => suggestion(written, QUERIES),
            };
            Error::contract(format!("unknown suite `{}`; {mend}", excerpt(written, 40)))
        })
    }

    /// The name that tells it from the other suites of its query, if there is one.
    pub(super) fn name_with_kinds(&self) -> Option<String> {
        match self.query {
            _ if !self.is_plain() => Some(self.name.clone()),
            "overlap" | "sweep" | "push" => Some(format!("{}.rect-rect", self.query)),
            _ => None,
        }
    }

    /// Whether it is one of the suites that have no kinds in their name.
    pub fn is_plain(&self) -> bool {
        self.name == self.query
    }
}
