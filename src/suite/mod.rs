//! What is asked and how it is judged: one folder a suite, all behind one trait.

mod any;
mod batch;
pub(crate) mod bounds;
pub(crate) mod contacts;
pub(crate) mod convex;
mod erased;
pub(crate) mod hits;
pub(crate) mod overlap;
pub(crate) mod pairs;
pub(crate) mod point;
pub(crate) mod push;
mod registry;
mod script;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;
pub(crate) mod walls;

pub(crate) use self::any::{AnyControl, AnyConvention, AnyExhaustive, AnySuite};
pub(crate) use self::batch::{Batch, TypedBatch};
pub(crate) use self::erased::{AnyAnswer, AnyCase, Reply};
#[cfg(any(test, feature = "cli"))]
pub(crate) use self::registry::all;
#[cfg(feature = "html")]
pub(crate) use self::registry::meaning;
pub(crate) use self::registry::of;
#[cfg(feature = "cli")]
pub(crate) use self::registry::requirable;
use crate::contract::Rule;
use crate::error::Result;
use crate::generate::{Exhaustive, Random};
use crate::model::{Answer, Case, Class, Code, Control, Convention, Edge, Fault, Verdict};
use crate::picture::Picture;
use crate::setup::{Capability, Setup};

/// Puts a case to the subject outside the run. Whatever becomes of it, it is no evidence.
pub(crate) type Ask<'a, S> = &'a mut dyn FnMut(&<S as Suite>::Case) -> Option<<S as Suite>::Answer>;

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

    /// Why the suite makes no sense for this subject, if it does not.
    fn refuses(_: &Setup) -> Option<String> {
        None
    }

    /// The classes that exist for these kinds of shape. The others are not listed, not even as untested.
    fn possible_classes(_: &Setup) -> u64 {
        u64::MAX
    }

    /// What is never sent or never judged, beside the classes: each name, and what it would take.
    fn untested(_: &Setup) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// The game's own constants that are not declared, as experiments find them. The run takes them as declared.
    fn constants(_: &Setup, _: Ask<'_, Self>) -> Vec<Rule> {
        Vec::new()
    }

    /// Where to look, past the ordinary game, for the place at which code that has passed stops being right.
    fn edges(_: &Setup) -> Vec<Edge<Self::Case>> {
        Vec::new()
    }

    /// The cause of a finding with this code, if an experiment shows it.
    fn confirm_cause(_: &Setup, _: &Code, _: Ask<'_, Self>) -> Option<String> {
        None
    }

    /// The suite's conventions, each after those that its probes depend on.
    fn conventions(setup: &Setup) -> Vec<Convention<Self::Case>>;

    /// The suite's own allowances, each as its values from the least to the most.
    fn allowances(_: &Setup) -> Vec<Vec<Rule>> {
        Vec::new()
    }

    /// Trivially broken subjects. A run counts only if it has cases on which the judge fails each of them.
    fn controls(setup: &Setup) -> Vec<Control<Self::Case, Self::Answer>>;

    fn exhaustive(setup: &Setup) -> Exhaustive<Self::Case>;

    /// Constructs a case. It need not be admitted.
    fn generate(setup: &Setup, random: &mut Random) -> Self::Case;

    /// Whether the case is valid, in the domain, and asks only what the subject can do.
    fn admits(setup: &Setup, case: &Self::Case) -> bool;

    /// What makes this no answer to the case at all, if anything does. Such an answer is never judged.
    fn misshapen(_: &Self::Case, answer: &Self::Answer) -> Option<String> {
        answer.misshapen()
    }

    /// A capability that this answer shows, and that all others are then held to.
    fn shown_by(_: &Self::Answer) -> Option<Capability> {
        None
    }

    fn judge(setup: &Setup, case: &Self::Case, answer: &Self::Answer) -> Verdict;

    /// For a code that names a cause, the same case without that cause. If that fails too, its code is taken.
    fn without_cause(_: &Setup, _: &Self::Case, _: &Code) -> Option<Self::Case> {
        None
    }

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
pub(crate) fn seeded_case(setup: &Setup, random: &mut Random) -> Option<AnyCase> {
    let mut batch = of(setup.terms.suite).batch();
    (0..MOST_TRIES).any(|_| batch.generate(setup, random)).then(|| batch.case(0))
}
