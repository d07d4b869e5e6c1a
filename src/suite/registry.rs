//! Which code serves which suite's name.

use super::any::{AnySuite, erased};
use super::{bounds, contacts, convex, hits, overlap, pairs, point, push, sweep, tiles, walls};
use crate::contract::SuiteName;
use crate::shape::Kind;

pub(crate) fn of(suite: &SuiteName) -> &'static dyn AnySuite {
    let in_map = suite.kinds[1] == Kind::Tiles;
    match (suite.query, suite.is_plain()) {
        ("overlap", _) if in_map => erased::<tiles::RectInMap>(),
        ("point", _) if in_map => erased::<tiles::PointInMap>(),
        ("ray", _) if in_map => erased::<tiles::RayInMap>(),
        ("point", false) => erased::<convex::Point>(),
        ("overlap", false) => erased::<convex::Overlap>(),
        ("sweep", false) => erased::<convex::Sweep>(),
        ("push", false) => erased::<convex::Push>(),
        ("ray", _) => erased::<convex::Ray>(),
        ("distance", _) => erased::<convex::Distance>(),
        ("manifold", _) => erased::<convex::Manifold>(),
        ("bounce", _) => erased::<convex::Bounce>(),
        ("bounds", _) => erased::<bounds::Bounds>(),
        ("point", _) => erased::<point::Point>(),
        ("overlap", _) => erased::<overlap::Overlap>(),
        ("sweep", _) => erased::<sweep::Sweep>(),
        ("push", _) => erased::<push::Push>(),
        ("walls", _) => erased::<walls::Walls>(),
        ("tiles", _) => erased::<tiles::Tiles>(),
        ("pairs", _) => erased::<pairs::Pairs>(),
        ("contacts", _) => erased::<contacts::Contacts>(),
        ("hits", _) => erased::<hits::Hits>(),
        (query, _) => unreachable!("`{query}` is not among the queries"),
    }
}

/// Every suite that asks cases, in the order in which they run.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn all() -> impl Iterator<Item = &'static SuiteName> {
    SuiteName::all().iter().filter(|suite| suite.query != crate::contract::PLAY)
}

/// All that a run can be required to test: capabilities, suites and classes.
#[cfg(feature = "cli")]
pub(crate) fn requirable() -> Vec<&'static str> {
    use crate::text::named::Named;
    let classes = all().flat_map(|suite| of(suite).about().classes).filter(|class| class.is_listed());
    let capabilities = crate::setup::Capability::VALUES.iter().map(|it| it.name());
    let suites = all().flat_map(|suite| [suite.query, &suite.name]);
    let mut seen = std::collections::BTreeSet::new();
    capabilities
        .chain(suites)
        .chain(classes.map(|class| class.name))
        .filter(|name| seen.insert(*name))
        .collect()
}

/// What an answer of this suite means, if it is a bare word on the wire.
#[cfg(feature = "cli")]
pub(crate) fn meaning(suite: &str, answer: &str) -> Option<&'static str> {
    let words = of(all().find(|it| it.name == suite)?).about().words;
    words.iter().find(|(word, _)| *word == answer).map(|(_, meaning)| *meaning)
}
