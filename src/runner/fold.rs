//! One fault breaks several rules. This decides which codes are the same fault.

use std::collections::BTreeMap;

use super::report::{Finding, Remedy};
use super::subject::{Asker, Subject};
use super::tally::{Evidence, Tally, Witness};
use super::tribunal::{Charge, Source, Tribunal};
use crate::contract::Contract;
use crate::suite::{Case, Code, Suite};

/// A wider fault that is this many times rarer than a narrow one is not its cause. A diagnosis may be rarer still.
const RARITY: u64 = 6;
const DIAGNOSIS_RARITY: u64 = 30;
/// Fewer cases than this are too few to tell that a wider fault is frequent enough, unless they are the most.
const TELLING: u64 = 10;
/// A code that is this many times rarer than the main one, and needs no special input, is that fault in odd light.
const STRAY_RARITY: u64 = 40;
/// How many of a code's simplest cases must all come down to the same other code.
const SAMPLE: usize = 3;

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

    /// A code of the same family that this one's cases come down to. The setting that named them was then incidental.
    fn sibling(&self, name: &str, subject: &mut dyn Subject<S>) -> Option<&'a str> {
        let mut cores = self.tally.evidence[name]
            .witnesses
            .iter()
            .take(SAMPLE)
            .map(|witness| self.core(witness, subject));
        let first = cores.next()?.filter(|core| *core != name && !self.is_known(core))?;
        cores.all(|core| core.is_some_and(|core| core != name)).then_some(first)
    }

    /// The code that is left when all steps and operations are dropped that some fault of its family can do without.
    fn core(&self, witness: &Witness<S>, subject: &mut dyn Subject<S>) -> Option<&'a str> {
        let family = |code: &Code| code.part_of.first().copied().unwrap_or(code.name);
        let is_kin = |charge: &Charge| {
            charge.breaks.is_none() && family(charge.fault.code) == family(witness.charge.fault.code)
        };
        if witness.reply.is_err() || witness.charge.fault.place.is_none() || witness.case.weight() > 200 {
            return None;
        }
        let (setup, mut asker) = (&self.tribunal.setup, Asker::new(subject, 1));
        let (mut case, mut name) = (witness.case.clone(), witness.charge.name.clone());
        // The widest code of a family is kept for as long as it can be, or it would drift into a special case that
        // the script merely happens to hold.
        let mut keeps_name = witness.charge.fault.code.part_of.is_empty();
        loop {
            let is_wanted = |charge: &Charge| is_kin(charge) && !(keeps_name && charge.name != name);
            let mut plainer = case
                .edits(setup)
                .into_iter()
                .filter_map(|edit| edit(&case))
                .filter(|it| it.clutter() < case.clutter() && S::admits(setup, it));
            let failing = plainer.find_map(|it| {
                Some((
                    self.tribunal.rule(&it, &asker.ask_one(&it).ok()?).charges.into_iter().find(is_wanted)?,
                    it,
                ))
            });
            match failing {
                Some((charge, plainer)) => (case, name) = (plainer, charge.name),
                None if keeps_name => keeps_name = false,
                None => break,
            }
        }
        self.tally.evidence.get_key_value(&*name).map(|(name, _)| name.as_str())
    }

    /// Merges findings that need the same bound, as with a narrow type, and strays, into the more frequent
    /// or the wider one.
    pub fn merge(&self, findings: &mut Vec<Finding>) {
        let may_merge = |finding: &Finding| {
            !self.is_known(&finding.code)
                && super::subject::code::ALL.iter().all(|code| code.name != finding.code)
        };
        let bound = |finding: &Finding| {
            finding.remedies.iter().find_map(|remedy| {
                if let Remedy::Bound(rule) = remedy {
                    rule.split(" = ").next().map(str::to_owned)
                } else {
                    None
                }
            })
        };
        let is_same = |kept: &Finding, finding: &Finding| match bound(finding) {
            Some(key) => bound(kept) == Some(key),
            None => {
                kept.count > finding.count * STRAY_RARITY
                    && finding.contrast.is_none()
                    && !finding.code.ends_with("-mismatch")
            }
        };
        // A shared bound is evidence enough for a wider code that has too few cases to be telling.
        let is_wider = |finding: &Finding, kept: &Finding| {
            let kept_code = self.tally.evidence[&kept.code].witnesses[0].charge.fault.code;
            kept_code.part_of.contains(&finding.code.as_str()) && finding.count * RARITY >= kept.count
        };
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.count));
        for mut finding in std::mem::take(findings) {
            match findings
                .iter_mut()
                .find(|kept| may_merge(kept) && may_merge(&finding) && is_same(kept, &finding))
            {
                Some(kept) => {
                    if is_wider(&finding, kept) {
                        std::mem::swap(kept, &mut finding);
                    }
                    kept.includes.extend(finding.includes.into_iter().chain([finding.code]));
                }
                None => findings.push(finding),
            }
        }
    }

    /// Counts the cases of the codes that a finding explains as its own. A script may be among several of them.
    pub fn add_counts(&self, finding: &mut Finding) {
        let (failed, listed) =
            (&self.tally.failed, S::CLASSES.iter().enumerate().filter(|(_, class)| !class.needs.is_empty()));
        for more in finding.includes.iter().map(|name| &self.tally.evidence[name].counts) {
            finding.count = finding.count.max(failed.all.min(finding.count + more.all));
            for (class, (index, _)) in finding.classes.iter_mut().zip(listed.clone()) {
                class.failed = failed.of_class(index).min(class.failed + more.of_class(index));
            }
        }
    }
}
