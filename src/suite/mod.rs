//! What is asked and how it is judged: one folder a suite, all behind one trait.

pub(crate) mod contacts;
pub(crate) mod hits;
pub(crate) mod overlap;
pub(crate) mod pairs;
pub(crate) mod point;
pub(crate) mod push;
pub(crate) mod script;
pub(crate) mod shared;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod walls;

use serde_json::Value;

pub(crate) use shared::picture::Picture;
pub(crate) use shared::random::Random;
pub use shared::setup::Capability;
pub(crate) use shared::setup::Setup;
pub(crate) use shared::verdict::{Class, Code, Fault, Verdict, classes, codes};

use crate::contract::Rule;
use crate::error::Result;
use crate::geometry::{Format, Rect, Vector};
use crate::text::json::{Read, ToJson};

/// Lists the suites, in the order in which they run.
macro_rules! suites {
    ($($suite:ty),*) => {
        pub(crate) const NAMES: &[&str] = &[$(<$suite>::NAME),*];

        /// All that a run can be required to test: capabilities, suites and classes.
        #[cfg(feature = "cli")]
        pub(crate) fn requirable() -> Vec<&'static str> {
            use crate::text::named::Named;
            let classes = [$(<$suite>::CLASSES),*].into_iter().flatten().filter(|class| !class.needs.is_empty());
            let all = Capability::VALUES.iter().map(|it| it.name()).chain(NAMES.iter().copied()).chain(classes.map(|class| class.name));
            let mut seen = std::collections::BTreeSet::new();
            all.filter(|name| seen.insert(*name)).collect()
        }

        /// Visits the suite of this name, if there is one.
        pub(crate) fn named<V: Visitor>(name: &str, visitor: V) -> Option<V::Output> {
            $(if name == <$suite>::NAME {
                return Some(visitor.visit::<$suite>());
            })*
            None
        }
    };
}
suites!(
    point::Point,
    overlap::Overlap,
    sweep::Sweep,
    push::Push,
    walls::Walls,
    pairs::Pairs,
    contacts::Contacts,
    hits::Hits
);

/// What an answer of this suite means, if it is a bare word on the wire.
pub(crate) fn meaning(suite: &str, answer: &str) -> Option<&'static str> {
    struct Words;
    impl Visitor for Words {
        type Output = &'static [(&'static str, &'static str)];

        fn visit<S: Suite>(self) -> Self::Output {
            S::WORDS
        }
    }
    named(suite, Words)?.iter().find(|(word, _)| *word == answer).map(|(_, meaning)| *meaning)
}

/// Work that is written once for all suites.
pub(crate) trait Visitor {
    type Output;
    fn visit<S: Suite>(self) -> Self::Output;
}

/// A case in, an answer out.
pub(crate) trait Suite: 'static {
    type Case: Case;
    type Answer: Answer;

    const NAME: &'static str;
    const CODES: &'static [&'static Code];
    const CLASSES: &'static [Class];
    /// How many seeded cases a default run has, beside the exhaustive ones.
    const SEEDED: u64;
    /// How many cases are made and asked together.
    const CHUNK: u64 = 1000;
    /// The answers that are a bare word on the wire, each with what it means.
    const WORDS: &'static [(&'static str, &'static str)] = &[];

    /// The suite's conventions, each after those that its probes depend on.
    fn conventions(setup: &Setup) -> Vec<Convention<Self::Case>>;

    /// The suite's own allowances, each as its values from the least to the most.
    fn allowances(_: &Setup) -> Vec<Vec<Rule>> {
        Vec::new()
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<Self::Case>;

    /// Constructs a case. It need not be admitted.
    fn generate(setup: &Setup, random: &mut Random) -> Self::Case;

    /// Whether the case is valid, in the domain, and asks only what the subject can do.
    fn admits(setup: &Setup, case: &Self::Case) -> bool;

    /// What makes this no answer to the case at all, if anything does. Such an answer is never judged.
    fn misshapen(_: &Self::Case, _: &Self::Answer) -> Option<String> {
        None
    }

    fn judge(setup: &Setup, case: &Self::Case, answer: &Self::Answer) -> Verdict;

    /// A right answer. It is an error if the case is not valid.
    fn reference(setup: &Setup, case: &Self::Case) -> Result<Self::Answer>;

    fn picture(
        case: &Self::Case,
        got: Option<&Self::Answer>,
        want: &Self::Answer,
        fault: Option<&Fault>,
    ) -> Picture;
}

/// How many cases are made in search of one that the suite admits.
pub(crate) const MOST_TRIES: usize = 64;

/// A case that the suite admits, unless the domain is so narrow that none turns up.
pub(crate) fn seeded_case<S: Suite>(setup: &Setup, random: &mut Random) -> Option<S::Case> {
    (0..MOST_TRIES).map(|_| S::generate(setup, random)).find(|case| S::admits(setup, case))
}

/// The coordinates of a case, for work that needs no more: shrinking, shifting, measuring.
#[derive(Default)]
pub(crate) struct Parts<'a> {
    /// Each with a number that it shares with the rectangles that must keep its size.
    pub rects: Vec<(usize, &'a mut Rect)>,
    /// The move of the first rectangle, then of the second.
    pub moves: Vec<&'a mut Vector>,
    pub points: Vec<&'a mut Vector>,
}

/// One way to change a case, if it applies.
pub(crate) type Edit<C> = Box<dyn Fn(&C) -> Option<C>>;

pub(crate) trait Case: Clone + PartialEq + ToJson + Send + Sync + 'static {
    /// Whether the subject starts afresh for each case. If not, it may be keeping a cache between them.
    const STARTS_AFRESH: bool = false;

    fn read(value: &Value, format: Format) -> Result<Self>;

    fn parts(&mut self) -> Parts<'_>;

    /// Roughly the work of answering, where one pair of boxes is 1.
    fn weight(&self) -> u64 {
        1
    }

    /// Ways to simplify all that is not a coordinate, the boldest first.
    fn edits(&self, _: &Setup) -> Vec<Edit<Self>> {
        Vec::new()
    }

    /// How much there is to read beside the coordinates. Each edit must lower it.
    fn clutter(&self) -> f64 {
        0.0
    }

    /// The case with one thing changed that should not matter, and what is wrong with a subject that then passes.
    fn control(&self) -> Option<(Self, &'static str)> {
        None
    }

    /// Fills in what its coordinates do not show.
    fn measure(&self, _: &mut shared::extent::Extent) {}
}

pub(crate) trait Answer: Clone + PartialEq + ToJson + Send + Sync + 'static {
    fn read(value: &Value) -> Result<Self>;

    /// A list of answers, straight from its JSON. `None` leaves it to `read`, which must agree.
    fn read_plain(_: &str) -> Option<Vec<Self>> {
        None
    }
}

impl Answer for bool {
    fn read_plain(json: &str) -> Option<Vec<Self>> {
        serde_json::from_str(json).ok()
    }

    fn read(value: &Value) -> Result<Self> {
        value.as_bool().ok_or_else(|| value.expected("true or false"))
    }
}

/// A choice among harmless behaviours, and the cases that show which one a subject made.
pub(crate) struct Convention<C> {
    /// Of several that fit the probes, the first is taken.
    pub values: Vec<Rule>,
    /// The value under which every other passes.
    pub loose: Option<Rule>,
    pub strictness: Strictness,
    pub probes: Vec<C>,
    /// Whether a fault that another value would excuse is named after the convention, given whether that is declared.
    pub names: fn(&C, &Fault, bool) -> bool,
}

/// What follows from a convention that is not declared.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strictness {
    /// It must hold everywhere.
    Enforced,
    /// It must hold everywhere, and its values differ in most cases. A stray answer that happens to fit another
    /// value is then a plain fault, not a sign that the subject wavers.
    Pervasive,
    /// If it does not hold everywhere, it is reported with its loose value.
    MayMix,
    /// Its inputs lie outside the contract. What the subject does with them is only described.
    Described,
}

impl<C> Convention<C> {
    pub fn enforced(values: Vec<Rule>, probes: Vec<C>) -> Self {
        Self { values, loose: None, strictness: Strictness::Enforced, probes, names: |_, _, _| true }
    }

    pub fn pervasive(values: Vec<Rule>, probes: Vec<C>) -> Self {
        Self { strictness: Strictness::Pervasive, ..Self::enforced(values, probes) }
    }

    /// A convention of hit or miss.
    pub fn touch(key: fn(crate::contract::Touch) -> Rule, probes: Vec<C>) -> Self {
        use crate::contract::Touch::{Either, Hit, Miss};
        Self { loose: Some(key(Either)), ..Self::enforced(vec![key(Hit), key(Miss)], probes) }
    }
}

/// A numbered family of cases that is run whole.
pub(crate) struct Exhaustive<C> {
    pub count: u64,
    /// What the cases are, to follow "all 23,917".
    pub what: &'static str,
    /// What follows if all of them pass.
    pub proves: Option<&'static str>,
    pub case: Box<dyn Fn(u64) -> C + Sync>,
}

/// Splits an index into digits, the first changing fastest.
pub(crate) fn digits<const N: usize>(mut index: u64, bases: [u64; N]) -> [usize; N] {
    bases.map(|base| {
        let digit = index % base;
        index /= base;
        digit as usize
    })
}
