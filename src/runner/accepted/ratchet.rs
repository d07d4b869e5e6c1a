//! Decides which evidence fails the run. It looks at codes and counts, and at nothing else.

use std::collections::BTreeMap;

use super::{Accepted, AcceptedCode};
use crate::contract::Contract;
use crate::model::Class;
use crate::model::failure::code;
use crate::runner::Gathered;
use crate::runner::tally::Evidence;
use crate::text::{count, thousands};

/// What a code's evidence means for the verdict.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Standing {
    /// It fails nothing, for this reason.
    Accepted(String),
    New,
    Grown(Growth),
}

/// How a code has outgrown what was accepted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Growth {
    pub how: String,
    /// The class in which it has grown most.
    pub class: Option<usize>,
}

/// The standing of each code. Accepted codes that are gone, and remarks, go into the report.
pub(crate) fn compare(
    gathered: &mut Gathered,
    contract: &Contract,
    accepted: Option<&Accepted>,
) -> BTreeMap<String, Standing> {
    let Gathered { judge, tally, report, is_complete, retried, .. } = gathered;
    let accepted = accepted.and_then(|accepted| accepted.suites.get(&report.suite));
    let difference = accepted.and_then(|accepted| accepted.difference(&report.run));
    report.notes.extend(difference.map(|why| format!("accepted codes were compared, but not counts: {why}")));
    let known = || contract.known.iter().filter(|known| known.suite == report.suite);

    let (mut standings, mut has_shrunk) = (BTreeMap::new(), false);
    for (name, evidence) in &tally.evidence {
        let standing =
            match (known().find(|known| known.code == *name), accepted.and_then(|it| it.codes.get(name))) {
                (Some(known), _) => Standing::Accepted(known.reason.clone()),
                (None, Some(old)) => {
                    has_shrunk |= evidence.counts.all < old.cases;
                    let growth =
                        growth(old, evidence, judge.suite.about().classes).filter(|_| difference.is_none());
                    growth.map_or_else(|| Standing::Accepted(old.reason.clone()), Standing::Grown)
                }
                (None, None) => Standing::New,
            };
        standings.insert(name.clone(), standing);
    }

    let is_whole = report.cut_short.is_none();
    // An answer that is wrong only at times, or too slow only at times, may well be right on its witness.
    let is_steady = |name: &str| {
        accepted.is_some_and(|it| !it.codes.contains_key(code::UNSTABLE.name)) && name != code::TIMEOUT.name
    };
    let gone_from_file =
        accepted.into_iter().flat_map(|accepted| accepted.codes.iter()).filter(|(name, old)| {
            let is_shown = retried.contains(name) || (*is_complete && old.cases > 0);
            is_whole && (difference.is_none() || (is_steady(name) && is_shown))
        });
    let gone =
        known().filter(|_| *is_complete).map(|known| &known.code).chain(gone_from_file.map(|(name, _)| name));
    let mut gone: Vec<String> = gone.filter(|name| !tally.evidence.contains_key(*name)).cloned().collect();
    gone.sort();
    gone.dedup();
    report.stale_in_contract =
        known().map(|known| known.code.clone()).filter(|name| gone.contains(name)).collect();
    report.stale_known = gone;
    let is_tighter = has_shrunk && is_whole && difference.is_none();
    report.may_tighten = is_tighter && standings.values().all(|it| matches!(it, Standing::Accepted(_)));
    standings
}

fn growth(old: &AcceptedCode, now: &Evidence, classes: &[Class]) -> Option<Growth> {
    let counts = |index: usize| {
        (old.classes.get(classes[index].name).copied().unwrap_or(0), now.counts.of_class(index))
    };
    let grown =
        || (0..classes.len()).map(|index| (index, counts(index))).filter(|(_, (before, now))| now > before);
    // Of the new classes, one that the report lists says the most.
    let new =
        grown().filter(|(_, (before, _))| *before == 0).min_by_key(|(index, _)| !classes[*index].is_listed());
    let most = grown().max_by_key(|(_, (before, now))| u128::from(*now) * 1024 / u128::from(*before).max(1));
    let more = |before: u64, now: u64| {
        format!("{}, where {} are accepted", count(now, "failing case"), thousands(before))
    };
    let how = match (new, most) {
        (Some((index, _)), _) => format!("it now fails in the class `{}` too", classes[index].name),
        _ if now.counts.all > old.cases => more(old.cases, now.counts.all),
        (_, Some((index, (before, now)))) => {
            format!("in the class `{}`, {}", classes[index].name, more(before, now))
        }
        _ => return None,
    };
    Some(Growth { how, class: new.or(most).map(|(index, _)| index) })
}
