//! One fault breaks several rules. This guesses which codes are the same fault, to keep the report short.

use std::collections::{BTreeMap, BTreeSet};

use super::Inquiry;
use super::findings::Group;
use crate::model::failure::{code, is_failure};
use crate::runner::judge::{Source, Violation};
use crate::runner::tally::Evidence;

/// A wider fault that is this many times rarer than a narrow one is not its cause. A diagnosis may be rarer still.
pub(super) const RARITY: u64 = 6;
const DIAGNOSIS_RARITY: u64 = 30;
/// A code that is this many times rarer than another is taken for a side effect of it.
const STRAY_RARITY: u64 = 40;
/// Fewer cases than this are too few to tell that a wider fault is frequent enough, unless they are the most.
const TELLING: u64 = 10;

impl<'a> Inquiry<'a> {
    /// The codes that head a finding, each with the others of the `failing` ones that are shown under it.
    pub(super) fn group(&mut self, failing: &BTreeSet<&'a str>) -> Vec<(String, Vec<String>)> {
        let all = &self.gathered.tally.evidence;
        let mut causes: BTreeMap<&'a str, &'a str> = BTreeMap::new();
        let root = |causes: &BTreeMap<&str, &'a str>, name: &'a str| {
            std::iter::successors(Some(name), |name| causes.get(name).copied()).last().unwrap_or(name)
        };
        for &name in failing.iter().filter(|name| !is_failure(name)) {
            let cause = match all[name].wavers {
                true => Some(code::UNSTABLE.name),
                false => self.wider(name, failing).or_else(|| self.sibling(name)),
            };
            let is_no_circle = |cause: &&'a str| failing.contains(cause) && root(&causes, cause) != name;
            causes.extend(cause.filter(is_no_circle).map(|cause| (name, cause)));
        }
        // Along a chain of causes, each a little rarer than the last, the root may be far too rare.
        let outweighs_root = |name: &&'a str| {
            let root = root(&causes, name);
            let is_diagnosis = all[*name].violation().fault.code.symptom_of.contains(&root);
            // The other symptoms on the way speak for a diagnosis too.
            let chain = std::iter::successors(Some(causes[name]), |name| causes.get(name).copied());
            let weight = match is_diagnosis {
                true => DIAGNOSIS_RARITY * chain.map(|name| all[name].total()).sum::<u64>(),
                false => RARITY * all[root].total(),
            };
            causes[name] != root && !is_failure(root) && weight < all[*name].total()
        };
        let apart: Vec<&str> = causes.keys().copied().filter(outweighs_root).collect();
        causes.retain(|name, _| !apart.contains(name));
        let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for &name in failing {
            let group = groups.entry(root(&causes, name).to_owned()).or_default();
            group.extend(causes.contains_key(name).then(|| name.to_owned()));
        }
        groups.into_iter().collect()
    }

    /// A wider fault that was found too, and is frequent enough to explain this one.
    fn wider(&self, name: &str, failing: &BTreeSet<&'a str>) -> Option<&'a str> {
        let all = &self.gathered.tally.evidence;
        let evidence = &all[name];
        let Violation { breaks, fault, .. } = evidence.violation();
        let (wider, diagnoses): (Vec<&str>, &[&str]) = match breaks {
            None => (fault.code.part_of.to_vec(), fault.code.symptom_of),
            // Some cases of a plain fault happen to look like the other convention.
            Some((index, _)) if self.judge.choices[*index].source == Source::Inferred => {
                (evidence.plain_codes.iter().copied().collect(), &[])
            }
            Some(_) => return None,
        };
        let explains = |other: &&str| {
            let its: &Evidence = &all[*other];
            let is_among = |codes: &[&str], rarity: u64| {
                codes.contains(other) && its.total() * rarity >= evidence.total()
            };
            let is_telling = its.total() >= TELLING.min(evidence.total());
            *other != name
                && ((is_telling && is_among(&wider, RARITY))
                    || is_among(diagnoses, DIAGNOSIS_RARITY)
                    || is_among(fault.code.follows, 1))
        };
        failing.iter().copied().filter(explains).max_by_key(|other| all[*other].total())
    }

    /// Puts rare codes under the commonest one. The groups are sorted by their count.
    pub(super) fn join_strays(&self, groups: &mut Vec<Group>) {
        let Some(main) = groups.iter().position(|group| !is_failure(group.code())) else { return };
        let most = groups[main].smallest.finding.count;
        let is_stray = |group: &mut Group| {
            let finding = &group.smallest.finding;
            let is_own_news =
                finding.contrast.is_some() || finding.code.ends_with("-mismatch") || finding.grown.is_some();
            most > finding.count * STRAY_RARITY
                && !is_failure(&finding.code)
                && !is_own_news
                && !self.needs_much(group)
        };
        let strays: Vec<Group> = groups.extract_if(main + 1.., is_stray).collect();
        groups[main].includes.extend(strays.iter().flat_map(Group::codes).cloned());
    }
}
