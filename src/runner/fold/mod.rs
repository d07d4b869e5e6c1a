//! One fault breaks several rules. This decides which codes are the same fault.

mod merge;
mod pare;

use std::collections::BTreeMap;

use super::subject::Subject;
use super::tally::{Evidence, Tally};
use super::tribunal::{Charge, Source, Tribunal};
use crate::contract::Contract;
use crate::suite::Suite;

/// A wider fault that is this many times rarer than a narrow one is not its cause. A diagnosis may be rarer still.
const RARITY: u64 = 6;
const DIAGNOSIS_RARITY: u64 = 30;
/// Fewer cases than this are too few to tell that a wider fault is frequent enough, unless they are the most.
const TELLING: u64 = 10;

pub(super) struct Folder<'a, S: Suite> {
    pub tribunal: &'a Tribunal<'a, S>,
    pub contract: &'a Contract,
    pub tally: &'a Tally<S>,
}

impl<'a, S: Suite> Folder<'a, S> {
    /// An accepted finding neither explains another nor is explained.
    fn is_known(&self, name: &str) -> bool {
        self.contract.known.iter().any(|known| known.suite == S::NAME && known.code == name)
    }

    /// The codes that are reported, each with those that it explains.
    pub fn groups(&self, subject: &mut dyn Subject<S>) -> BTreeMap<&'a str, Vec<String>> {
        let mut causes: BTreeMap<&'a str, &'a str> = BTreeMap::new();
        let root = |causes: &BTreeMap<&str, &'a str>, name: &'a str| {
            std::iter::successors(Some(name), |name| causes.get(name).copied()).last().unwrap_or(name)
        };
        for name in self.tally.evidence.keys().filter(|name| !self.is_known(name)) {
            let cause = self.wider(name).or_else(|| self.sibling(name, subject));
            // No circles.
            causes.extend(
                cause.filter(|cause| root(&causes, cause) != name).map(|cause| (name.as_str(), cause)),
            );
        }
        // Along a chain of causes, each a little rarer than the last, the root may be far too rare.
        let count = |name: &str| self.tally.evidence[name].counts.all;
        let outweighs_root = |name: &&'a str| {
            let root = root(&causes, name);
            let is_diagnosis =
                self.tally.evidence[*name].witnesses[0].charge.fault.code.symptom_of.contains(&root);
            causes[name] != root
                && count(root) * if is_diagnosis { DIAGNOSIS_RARITY } else { RARITY } < count(name)
        };
        let apart: Vec<&str> = causes.keys().copied().filter(outweighs_root).collect();
        causes.retain(|name, _| !apart.contains(name));
        let mut groups: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for name in self.tally.evidence.keys() {
            groups
                .entry(root(&causes, name))
                .or_default()
                .extend(causes.contains_key(name.as_str()).then(|| name.clone()));
        }
        groups
    }

    /// A wider fault that was found too, and is frequent enough to explain this one.
    fn wider(&self, name: &str) -> Option<&'a str> {
        let evidence = &self.tally.evidence[name];
        let Charge { breaks, fault, .. } = &evidence.witnesses[0].charge;
        let (wider, diagnoses): (Vec<&str>, &[&str]) = match breaks {
            None => (fault.code.part_of.to_vec(), fault.code.symptom_of),
            // Some cases of a plain fault happen to look like the other convention.
            Some((index, _)) if self.tribunal.choices[*index].source == Source::Inferred => {
                (evidence.plain_codes.iter().copied().collect(), &[])
            }
            Some(_) => return None,
        };
        let explains = |(other, its): &(&String, &Evidence<S>)| {
            let is_among = |codes: &[&str], rarity: u64| {
                codes.contains(&other.as_str()) && its.counts.all * rarity >= evidence.counts.all
            };
            let is_telling = its.counts.all >= TELLING.min(evidence.counts.all);
            *other != name
                && !self.is_known(other)
                && ((is_telling && is_among(&wider, RARITY))
                    || is_among(diagnoses, DIAGNOSIS_RARITY)
                    || is_among(fault.code.follows, 1))
        };
        self.tally
            .evidence
            .iter()
            .filter(explains)
            .max_by_key(|(_, its)| its.counts.all)
            .map(|(other, _)| other.as_str())
    }
}
