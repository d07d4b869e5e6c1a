//! Says why a case is wrong, and reads the likely cause from the classes that fail.

use super::report::ClassCount;
use super::tally::Counts;
use super::tribunal::{Charge, Choice, Source};
use crate::suite::Suite;

/// A class says something of the cause only if chance would put every failing case in it less often than this.
const COINCIDENCE: f64 = 1e-4;

/// Why the answer is wrong, and the likely cause.
pub(super) fn charge<C>(charge: &Charge, choices: &[Choice<C>]) -> (String, String) {
    let code = charge.fault.code;
    let place = charge
        .fault
        .place
        .map_or_else(String::new, |(step, a, b)| format!("Step {}, bodies {a} and {b}: ", step + 1));
    let (why, cause) = match &charge.breaks {
        None => (code.why.to_owned(), code.cause),
        Some((index, rival)) if choices[*index].source == Source::Declared => (
            format!("The contract declares {}, but this answer follows {rival}.", choices[*index].rule),
            "The code has changed, or the contract does not describe it.",
        ),
        Some((index, rival)) => (
            format!(
                "This answer follows {rival}, but others follow {}. Either is sound, but not both.",
                choices[*index].rule
            ),
            "Two places in the code decide this differently, such as < on one side and <= on the other.",
        ),
    };
    let why = if place.is_empty() { why } else { format!("{place}{}{}", why[..1].to_lowercase(), &why[1..]) };
    (why, cause.to_owned())
}

/// What the most telling of the classes that hold every failing case suggests.
pub(super) fn hints<S: Suite>(failing: &Counts, judged: &Counts) -> Option<&'static str> {
    let share = |index: usize| judged.of_class(index) as f64 / judged.all as f64;
    let is_telling = |index: usize| {
        failing.of_class(index) == failing.all
            && share(index) < 0.6
            && share(index).powi(failing.all.min(99) as i32) < COINCIDENCE
    };
    let telling =
        (0..S::CLASSES.len()).filter(|&index| !S::CLASSES[index].hint.is_empty() && is_telling(index));
    telling.min_by_key(|&index| judged.of_class(index)).map(|index| S::CLASSES[index].hint)
}

/// The listed classes, with how many cases each had and how many of those failed.
pub(super) fn classes<S: Suite>(failing: &Counts, judged: &Counts) -> Vec<ClassCount> {
    let listed = S::CLASSES.iter().enumerate().filter(|(_, class)| !class.needs.is_empty());
    listed
        .map(|(index, class)| ClassCount {
            name: class.name.into(),
            cases: judged.of_class(index),
            failed: failing.of_class(index),
        })
        .collect()
}
