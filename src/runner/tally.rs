//! What a run has seen so far. Its size does not grow with the run, and tallies add up in any order.

use std::collections::{BTreeMap, BTreeSet};

use super::report::RelationMap;
use super::subject::Reply;
use super::tribunal::{Charge, Ruling};
use crate::suite::{Case, Suite};

/// Of each finding's failing cases, the earliest are kept, up to this many and up to this weight.
const MOST_WITNESSES: usize = 400;
const MOST_WEIGHT: u64 = 12_000;

/// A failing case.
pub(super) struct Witness<S: Suite> {
    /// Its place in the run. Saved cases and probes have none, and come first.
    pub index: Option<u64>,
    pub case: S::Case,
    pub reply: Reply<S>,
    pub charge: Charge,
}

/// How many cases there were of each class.
#[derive(Clone)]
pub(super) struct Counts {
    pub all: u64,
    /// For each byte of the class bits, how many cases had each value. This counts a case without a branch.
    by_byte: Box<[[u64; 256]; 4]>,
}

impl Counts {
    fn new() -> Self {
        Self { all: 0, by_byte: Box::new([[0; 256]; 4]) }
    }

    #[inline]
    fn count(&mut self, classes: u64) {
        let [first, second, third, fourth, ..] = classes.to_le_bytes();
        self.all += 1;
        self.by_byte[0][first as usize] += 1;
        self.by_byte[1][second as usize] += 1;
        self.by_byte[2][third as usize] += 1;
        self.by_byte[3][fourth as usize] += 1;
    }

    /// How many cases were of the class at this place in its suite's list.
    pub fn of_class(&self, index: usize) -> u64 {
        let counts = self.by_byte[index / 8].iter().enumerate();
        counts.filter(|(byte, _)| byte >> (index % 8) & 1 == 1).map(|(_, count)| count).sum()
    }

    fn add(&mut self, other: &Self) {
        self.all += other.all;
        let both = self.by_byte.as_flattened_mut().iter_mut().zip(other.by_byte.as_flattened());
        both.for_each(|(own, more)| *own += more);
    }
}

/// The failing cases that share a code.
pub(super) struct Evidence<S: Suite> {
    pub counts: Counts,
    pub witnesses: Vec<Witness<S>>,
    /// The plain codes behind them, which differ from the name where a convention was broken.
    pub plain_codes: BTreeSet<&'static str>,
    /// Cases from this place on have been dropped for want of room.
    dropped_from: Option<u64>,
}

impl<S: Suite> Evidence<S> {
    fn trim(&mut self) {
        self.witnesses.sort_by_key(|witness| witness.index);
        let mut weight = 0;
        let fits = |witness: &&Witness<S>| {
            let before = weight;
            weight += witness.case.weight();
            before <= MOST_WEIGHT && self.dropped_from.is_none_or(|from| witness.index < Some(from))
        };
        let kept = self.witnesses.iter().take(MOST_WITNESSES).take_while(fits).count().max(1);
        if let Some(first_dropped) = self.witnesses.get(kept) {
            let index = first_dropped.index.unwrap_or(0);
            self.dropped_from = Some(self.dropped_from.map_or(index, |from| from.min(index)));
        }
        self.witnesses.truncate(kept);
    }
}

pub(super) struct Tally<S: Suite> {
    /// All that was judged, probes and saved cases too.
    pub judged: Counts,
    pub failed: Counts,
    /// The numbered cases that were judged.
    pub cases: u64,
    pub exhaustive: u64,
    /// Cases that were left out for being like ones that crashed or hung the subject.
    pub skipped: u64,
    pub map: RelationMap,
    pub mixed: BTreeSet<usize>,
    pub evidence: BTreeMap<String, Evidence<S>>,
}

impl<S: Suite> Tally<S> {
    pub fn new() -> Self {
        let (map, mixed, evidence) = Default::default();
        Self {
            judged: Counts::new(),
            failed: Counts::new(),
            cases: 0,
            exhaustive: 0,
            skipped: 0,
            map,
            mixed,
            evidence,
        }
    }

    #[inline]
    pub fn record(&mut self, index: Option<u64>, case: &S::Case, reply: &Reply<S>, ruling: Ruling) {
        let (classes, fails) = (ruling.verdict.classes, !ruling.charges.is_empty());
        self.judged.count(classes);
        if let Some([x, y]) = ruling.verdict.cell {
            self.map.count(x, y, fails);
        }
        if fails || !ruling.mixed.is_empty() {
            self.mixed.extend(ruling.mixed);
            if fails {
                self.failed.count(classes);
            }
            ruling.charges.into_iter().for_each(|charge| self.accuse(index, case, reply, charge, classes));
        }
    }

    fn evidence_of(&mut self, name: &str) -> &mut Evidence<S> {
        let new = || Evidence {
            counts: Counts::new(),
            witnesses: Vec::new(),
            plain_codes: BTreeSet::new(),
            dropped_from: None,
        };
        self.evidence.entry(name.to_owned()).or_insert_with(new)
    }

    pub fn accuse(
        &mut self,
        index: Option<u64>,
        case: &S::Case,
        reply: &Reply<S>,
        charge: Charge,
        classes: u64,
    ) {
        let evidence = self.evidence_of(&charge.name);
        evidence.counts.count(classes);
        evidence.plain_codes.insert(charge.fault.code.name);
        if evidence.dropped_from.is_none_or(|from| index < Some(from)) {
            evidence.witnesses.push(Witness { index, case: case.clone(), reply: reply.clone(), charge });
            if evidence.witnesses.len().is_multiple_of(16) {
                evidence.trim();
            }
        }
    }

    pub fn add(&mut self, other: Self) {
        self.judged.add(&other.judged);
        self.failed.add(&other.failed);
        self.cases += other.cases;
        self.exhaustive += other.exhaustive;
        self.skipped += other.skipped;
        self.map.add(&other.map);
        self.mixed.extend(other.mixed);
        for (name, more) in other.evidence {
            let evidence = self.evidence_of(&name);
            evidence.counts.add(&more.counts);
            evidence.plain_codes.extend(more.plain_codes);
            evidence.witnesses.extend(more.witnesses);
            evidence.dropped_from = evidence.dropped_from.into_iter().chain(more.dropped_from).min();
        }
        self.evidence.values_mut().for_each(Evidence::trim);
    }
}
