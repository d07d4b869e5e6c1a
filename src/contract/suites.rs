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

/// The suite that plays a game.
pub(crate) const PLAY: &str = "play";

/// The queries, in the order in which they run.
pub(crate) const QUERIES: [&str; 15] = [
    "point", "overlap", "sweep", "push", "ray", "distance", "manifold", "bounce", "bounds", "walls", "tiles",
    "pairs", "contacts", "hits", PLAY,
];

fn of_query(query: &'static str) -> Vec<SuiteName> {
    let suite = |name: String, kinds| SuiteName { name, query, kinds };
    let of_one =
        |kinds: &[Kind]| Vec::from_iter(kinds.iter().map(|&it| suite(format!("{query}.{it}"), [it; 2])));
    let of_two = |first: &[Kind], second: &[Kind]| {
        let pairs = first.iter().flat_map(|&a| second.iter().map(move |&b| [a, b]));
        Vec::from_iter(pairs.map(|[a, b]| suite(format!("{query}.{a}-{b}"), [a, b])))
    };
    let (plain, convex, bodies) =
        (|| vec![suite(query.into(), [Kind::Rect; 2])], &Kind::CONVEX, &Kind::BODIES);
    // Where there is a plain suite of two shapes, it is the one of two rectangles.
    let lists = match query {
        "point" => vec![plain(), of_one(bodies), of_one(&[Kind::Tiles])],
        "ray" => vec![of_one(bodies), of_one(&[Kind::Tiles])],
        "overlap" => {
            vec![plain(), of_two(bodies, bodies).split_off(1), of_two(&[Kind::Rect], &[Kind::Tiles])]
        }
        "sweep" => vec![plain(), of_two(bodies, bodies).split_off(1)],
        "push" => vec![plain(), of_two(convex, convex).split_off(1)],
        "distance" => vec![of_two(&[Kind::Point], bodies), of_two(bodies, bodies)],
        "manifold" | "bounce" => vec![of_two(convex, convex)],
        "bounds" => vec![of_one(bodies)],
        _ => vec![plain()],
    };
    lists.into_iter().flatten().collect()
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
            let kinds: Vec<Result<Kind>> = kinds.map(Kind::from_name).collect();
            let query = written.split('.').next().unwrap_or_default();
            let own =
                Vec::from_iter(Self::all().iter().filter(|it| same_name(it.query, query) && !it.is_plain()));
            let is_lacking = |kind: &&Kind| !own.is_empty() && own.iter().all(|it| !it.kinds.contains(kind));
            let lacking = kinds
                .iter()
                .flatten()
                .find(is_lacking)
                .map(|kind| format!("`{}` takes no {kind}", own[0].query));
            let unknown = kinds.iter().find_map(|kind| Some(format!("the kind {}", kind.as_ref().err()?)));
            let mend = match unknown.or(lacking) {
                Some(mend) => mend,
                None if written.contains('.') || QUERIES.iter().any(|query| same_name(query, written)) => {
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
