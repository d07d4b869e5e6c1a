//! Decides which evidence fails the run. It looks at codes and counts, and at nothing else.

use std::collections::BTreeMap;

use super::shares::Share;
use super::{AcceptedCode, AcceptedSuite};
use crate::contract::RELEASE;
use crate::model::Class;
use crate::model::failure::code;
use crate::report::{ALL_CASES, PartCounts, SuiteReport};
use crate::runner::tally::Evidence;
use crate::runner::{Gathered, Run};
use crate::text::{count, excerpt, thousands};

/// An accepted code may show in this many times as many games before chance is even asked.
const GAMES_GROW_BY: u64 = 3;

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
pub(crate) fn compare(gathered: &mut Gathered, run: &Run<'_>) -> BTreeMap<String, Standing> {
    let Gathered { judge, tally, report, default_mix, .. } = gathered;
    let (accepted, classes) = (run.accepted(&report.suite), judge.suite.about().classes);
    let difference = accepted.and_then(|accepted| accepted.difference(&report.run));

    let (mut standings, mut has_shrunk) = (BTreeMap::new(), false);
    for (name, evidence) in &tally.evidence {
        let known = run.contract.known.iter().find(|it| it.suite == report.suite && it.code == *name);
        let standing = match (known, accepted.and_then(|entry| Some((entry, entry.codes.get(name)?)))) {
            (Some(known), _) => Standing::Accepted(known.reason.clone()),
            (None, Some((entry, old))) => {
                has_shrunk |= evidence.counts.all < old.cases;
                let failed = evidence.counts.by_part(classes);
                let growth = match difference {
                    None => growth(old, evidence, classes),
                    Some(_) if entry.judged.is_empty() => {
                        overall_growth(entry, old, [&failed, &report.judged], *default_mix)
                    }
                    Some(_) => {
                        growth_of_shares([&old.failed, &entry.judged], [&failed, &report.judged], classes)
                    }
                };
                growth.map_or_else(|| Standing::Accepted(old.reason.clone()), Standing::Grown)
            }
            (None, None) => Standing::New,
        };
        standings.insert(name.clone(), standing);
    }
    let is_tighter = has_shrunk && report.cut_short.is_none() && difference.is_none();
    report.may_tighten = is_tighter && standings.values().all(|it| matches!(it, Standing::Accepted(_)));

    let compared = difference.filter(|_| accepted.is_some_and(|it| !it.codes.is_empty()));
    report
        .notes
        .extend(compared.map(|why| format!("shares of failing cases were compared, not counts: {why}")));
    let others = run.options.accepted.into_iter().flat_map(|it| &it.subjects);
    let mut others = others.filter(|(_, own)| own.contains_key(&report.suite)).map(|(name, _)| name);
    if let (Some(other), None, false) = (others.next(), accepted, standings.is_empty()) {
        report
            .notes
            .push(format!("findings are accepted for `{}`, but not for this subject", excerpt(other, 80)));
    }
    let Gathered { tally, report, is_complete, retried, .. } = gathered;
    let occurs = |code: &str| tally.evidence.contains_key(code);
    note_what_is_gone(report, run, &occurs, retried, [*is_complete; 2], difference.is_none());
    standings
}

/// The same for `play`, from the games that showed each code. `retried` are the accepted codes whose game was played.
pub(crate) fn compare_games(
    report: &mut SuiteReport,
    run: &Run<'_>,
    counts: &[(&str, u64)],
    retried: &[String],
    is_complete: bool,
) -> Vec<Standing> {
    let (accepted, games) = (run.accepted(&report.suite), report.cases);
    let standing = |&(name, failed): &(&str, u64)| {
        let known = run.contract.known.iter().find(|it| it.suite == report.suite && it.code == name);
        match (known, accepted.and_then(|entry| Some((entry, entry.codes.get(name)?)))) {
            (Some(known), _) => Standing::Accepted(known.reason.clone()),
            _ if run.options.accepts_all => Standing::Accepted(String::new()),
            (_, None) => Standing::New,
            (_, Some((entry, old))) => {
                let (of, now) =
                    (entry.judged.get(ALL_CASES).map_or(games, |it| it[1]), Share::new(failed, games));
                // The search goes back to what it has found, so its games are far from independent.
                let (before, roomy) =
                    (Share::new(old.cases, of), Share::new((GAMES_GROW_BY * old.cases).min(of), of));
                let how = format!("{} of games fail, where {} are accepted", now.percent(), before.percent());
                now.growth_over(roomy).map_or(Standing::Accepted(old.reason.clone()), |_| {
                    Standing::Grown(Growth { how, class: None })
                })
            }
        }
    };
    let standings = counts.iter().map(standing).collect();
    let occurs = |code: &str| counts.iter().any(|it| it.0 == code);
    note_what_is_gone(
        report,
        run,
        &occurs,
        retried,
        [is_complete && report.cut_short.is_none(), false],
        false,
    );
    if run.options.accepts_all {
        report.stale_known = report.stale_in_contract.clone();
    }
    standings
}

/// A code that is gone fails the run, so that it cannot come back unseen. But another version of hitproof may have
/// taken it away, and an upgrade must not fail.
///
/// `is_enough` says whether the run was long enough to miss no known code, and no accepted one.
fn note_what_is_gone(
    report: &mut SuiteReport,
    run: &Run<'_>,
    occurs: &dyn Fn(&str) -> bool,
    retried: &[String],
    is_enough: [bool; 2],
    has_same_cases: bool,
) {
    let accepted = run.accepted(&report.suite);
    let in_contract = run.contract.known.iter().filter(|known| known.suite == report.suite && is_enough[0]);
    let release = accepted.map_or(RELEASE, AcceptedSuite::release);
    let mut gone: Vec<_> =
        in_contract.map(|known| (&known.code, known.release.as_deref().unwrap_or(release), true)).collect();
    for (entry, (name, old)) in
        accepted.into_iter().flat_map(|it| it.codes.iter().map(move |code| (it, code)))
    {
        // An answer that is wrong only at times, or too slow only at times, may well be right on its witness.
        let is_steady = !entry.codes.contains_key(code::UNSTABLE.name) && name != code::TIMEOUT.name;
        let is_shown = retried.contains(name) || (is_enough[1] && old.cases > 0);
        if report.cut_short.is_none() && (has_same_cases || (is_steady && is_shown)) {
            gone.push((name, release, false));
        }
    }
    for (name, release, is_known) in gone.into_iter().filter(|(name, ..)| !occurs(name)) {
        if release == RELEASE {
            report.stale_known.extend((!report.stale_known.contains(name)).then(|| name.clone()));
            report.stale_in_contract.extend(is_known.then(|| name.clone()));
        } else {
            let mend = if is_known { "remove it from the contract" } else { "accept again" };
            let (name, release) = (excerpt(name, 60), excerpt(release, 20));
            report.notes.push(format!("{name}, accepted under hitproof {release}, no longer occurs; {mend}"));
        }
    }
    report.stale_known.sort();
}

fn more_often(before: Share, now: Share) -> String {
    format!("{} of cases fail, where {} are accepted", now.percent(), before.percent())
}

/// Each pair is the failing cases, and all that were judged.
fn growth_of_shares(old: [&PartCounts; 2], now: [&PartCounts; 2], classes: &[Class]) -> Option<Growth> {
    let share = |counts: [&PartCounts; 2], name: &str, part: usize| {
        let [failed, of] = counts.map(|counts| counts.get(name).map_or(0, |both| both[part]));
        Share::new(failed, of)
    };
    let mut strongest: Option<(f64, Growth)> = None;
    for (name, part) in now[0].keys().flat_map(|name| [(name, 0), (name, 1)]) {
        let (before, now) = (share(old, name, part), share(now, name, part));
        let Some(strength) = now.growth_over(before) else { continue };
        if strongest.as_ref().is_none_or(|(most, _)| strength > *most) {
            let class = classes.iter().position(|class| class.name == name);
            let place = class.map(|_| format!("in the class `{name}`, ")).unwrap_or_default();
            strongest = Some((strength, Growth { how: place + &more_often(before, now), class }));
        }
    }
    strongest.map(|(_, growth)| growth)
}

/// For an entry that has no totals. `mix` is how many exhaustive and seeded cases a default run has.
fn overall_growth(
    entry: &AcceptedSuite,
    old: &AcceptedCode,
    now: [&PartCounts; 2],
    mix: [u64; 2],
) -> Option<Growth> {
    let default = mix[0] + mix[1];
    let budget = entry.run.cases.unwrap_or(default);
    let before = Share::new(old.cases, budget / entry.run.shard.1.max(1));
    // Past the default budget all cases are seeded, so this run's parts are weighed as that run mixed them.
    let exhaustive = mix[0] as f64 / default.max(budget) as f64;
    let [failed, of] = now.map(|counts| counts[ALL_CASES].map(|count| count as f64));
    let weighed = [(0, exhaustive), (1, 1.0 - exhaustive)].into_iter().filter(|&(part, _)| of[part] > 0.0);
    let size = weighed.clone().map(|(part, weight)| of[part] / weight).reduce(f64::min)?;
    let now = Share {
        failed: weighed.map(|(part, weight)| size * weight * failed[part] / of[part]).sum(),
        of: size,
    };
    now.growth_over(before).map(|_| Growth { how: more_often(before, now), class: None })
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
