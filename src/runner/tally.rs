//! The evidence of a run. Its size does not grow with the run, and tallies add up in any order.

use std::collections::{BTreeMap, BTreeSet};

use super::judge::{Outcome, Violation};
use crate::model::{Case, Class, Verdict};
use crate::report::{ALL_CASES, PartCounts, RelationMap};
use crate::suite::{AnyCase, Reply};

/// Of each code's failing cases, the earliest are kept, up to this many and up to this weight.
const MOST_WITNESSES: usize = 400;
const MOST_WEIGHT: u64 = 12_000;
const MOST_INEXACT: usize = 128;

/// Why a case was asked. The order is that of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    /// It is a probe, or it catches a control.
    Fixed,
    /// It is from a file, or was asked again. Another run need not have it, so it is not counted.
    Extra,
    Numbered(u64, Part),
}

/// The two parts of a run. Their mix changes with the budget, so shares of failing cases are compared within each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Exhaustive,
    Seeded,
}

/// A failing case.
#[derive(Clone)]
pub(crate) struct Witness {
    pub place: Place,
    pub case: AnyCase,
    pub reply: Reply,
    pub violation: Violation,
}

/// How many cases there were of each class.
#[derive(Clone)]
pub(crate) struct Counts {
    pub all: u64,
    /// For each part and then the rest, and each byte of the class bits: how many cases had each value. This is quicker
    /// than counting each bit.
    by_byte: [Vec<[u64; 256]>; 3],
}

impl Counts {
    fn new(classes: usize) -> Self {
        Self { all: 0, by_byte: [(); 3].map(|()| vec![[0; 256]; classes.div_ceil(8)]) }
    }

    #[inline]
    fn count(&mut self, place: Place, classes: u64) {
        self.all += 1;
        let part = if let Place::Numbered(_, part) = place { part as usize } else { 2 };
        for (counts, byte) in self.by_byte[part].iter_mut().zip(classes.to_le_bytes()) {
            counts[usize::from(byte)] += 1;
        }
    }

    /// How many cases were of the class at this place in its suite's list.
    pub fn of_class(&self, index: usize) -> u64 {
        (0..self.by_byte.len()).map(|part| self.of_class_in(part, index)).sum()
    }

    fn of_class_in(&self, part: usize, index: usize) -> u64 {
        let counts = self.by_byte[part][index / 8].iter().enumerate();
        counts.filter(|(byte, _)| byte >> (index % 8) & 1 == 1).map(|(_, count)| count).sum()
    }

    pub fn of_part(&self, part: Part) -> u64 {
        self.by_byte[part as usize][0].iter().sum()
    }

    pub fn by_part(&self, classes: &[Class]) -> PartCounts {
        let both = [Part::Exhaustive, Part::Seeded];
        let of_class = |(index, class): (usize, &Class)| {
            (class.name.to_owned(), both.map(|part| self.of_class_in(part as usize, index)))
        };
        let all = (ALL_CASES.to_owned(), both.map(|part| self.of_part(part)));
        classes
            .iter()
            .enumerate()
            .map(of_class)
            .filter(|(_, counts)| *counts != [0; 2])
            .chain([all])
            .collect()
    }

    pub fn add(&mut self, other: &Self) {
        self.all += other.all;
        for (own, more) in self.by_byte.iter_mut().zip(&other.by_byte) {
            own.as_flattened_mut().iter_mut().zip(more.as_flattened()).for_each(|(own, more)| *own += more);
        }
    }
}

/// The failing cases that share a code.
pub(crate) struct Evidence {
    pub counts: Counts,
    /// How many more there were that are not counted.
    pub extra: u64,
    pub witnesses: Vec<Witness>,
    /// The earliest counted one of each class.
    pub first_of_class: BTreeMap<usize, Witness>,
    /// The plain codes behind them, which differ from the name where a convention was broken.
    pub plain_codes: BTreeSet<&'static str>,
    /// Whether its simplest cases all passed when they were asked again.
    pub wavers: bool,
    /// Cases from this place on have been dropped for want of room.
    dropped_from: Option<Place>,
}

impl Evidence {
    pub fn total(&self) -> u64 {
        self.counts.all + self.extra
    }

    pub fn violation(&self) -> &Violation {
        &self.witnesses[0].violation
    }

    fn trim(&mut self) {
        self.witnesses.sort_by_key(|witness| witness.place);
        let mut weight = 0;
        let fits = |witness: &&Witness| {
            let before = weight;
            weight += witness.case.weight();
            before <= MOST_WEIGHT && self.dropped_from.is_none_or(|from| witness.place <= from)
        };
        let kept = self.witnesses.iter().take(MOST_WITNESSES).take_while(fits).count().max(1);
        if kept < self.witnesses.len() {
            self.dropped_from = Some(self.witnesses[kept - 1].place);
        }
        self.witnesses.truncate(kept);
    }

    fn offer_for_class(&mut self, class: usize, witness: &Witness) {
        if self.first_of_class.get(&class).is_none_or(|first| witness.place < first.place) {
            self.first_of_class.insert(class, witness.clone());
        }
    }
}

pub(crate) struct Tally {
    /// All that was judged, but for extra cases.
    pub judged: Counts,
    pub failed: Counts,
    /// The classes that had a case on which a control fails.
    pub tested: u64,
    /// Cases that were left out for being like ones that crashed or hung the subject.
    pub skipped: u64,
    pub map: RelationMap,
    pub mixed: BTreeSet<usize>,
    pub evidence: BTreeMap<String, Evidence>,
    /// The earliest few cases that pass only by a game's tolerance.
    pub inexact: BTreeMap<Place, (AnyCase, Reply)>,
    classes: usize,
}

impl Tally {
    pub fn new(classes: usize) -> Self {
        let (map, mixed, evidence, inexact) = Default::default();
        let (judged, failed) = (Counts::new(classes), Counts::new(classes));
        Self { judged, failed, tested: 0, skipped: 0, map, mixed, evidence, inexact, classes }
    }

    /// The numbered cases that were judged.
    pub fn cases(&self) -> u64 {
        self.judged.of_part(Part::Exhaustive) + self.judged.of_part(Part::Seeded)
    }

    #[inline]
    pub fn count(&mut self, place: Place, verdict: &Verdict, fails: bool) {
        self.judged.count(place, verdict.classes);
        if let Some([x, y]) = verdict.cell {
            self.map.count(x, y, fails);
        }
        if fails {
            self.failed.count(place, verdict.classes);
        }
    }

    pub fn record(&mut self, place: Place, case: AnyCase, reply: Reply, outcome: Outcome) {
        if place != Place::Extra {
            self.count(place, &outcome.verdict, !outcome.violations.is_empty());
        }
        self.mixed.extend(outcome.mixed);
        for violation in outcome.violations {
            let witness = Witness { place, case: case.clone(), reply: reply.clone(), violation };
            self.add_witness(witness, outcome.verdict.classes);
        }
    }

    pub fn add_inexact(&mut self, place: Place, asked: (AnyCase, Reply)) {
        self.inexact.insert(place, asked);
        if self.inexact.len() > MOST_INEXACT {
            self.inexact.pop_last();
        }
    }

    fn evidence_of(&mut self, name: &str) -> &mut Evidence {
        let new = || Evidence {
            counts: Counts::new(self.classes),
            extra: 0,
            witnesses: Vec::new(),
            first_of_class: BTreeMap::new(),
            plain_codes: BTreeSet::new(),
            wavers: false,
            dropped_from: None,
        };
        self.evidence.entry(name.to_owned()).or_insert_with(new)
    }

    pub fn add_witness(&mut self, witness: Witness, classes: u64) {
        let all_classes = 0..self.classes;
        let evidence = self.evidence_of(&witness.violation.name);
        evidence.plain_codes.insert(witness.violation.fault.code.name);
        if witness.place == Place::Extra {
            evidence.extra += 1;
        } else {
            evidence.counts.count(witness.place, classes);
            all_classes
                .filter(|class| classes >> class & 1 == 1)
                .for_each(|class| evidence.offer_for_class(class, &witness));
        }
        if evidence.dropped_from.is_none_or(|from| witness.place < from) {
            evidence.witnesses.push(witness);
            if evidence.witnesses.len().is_multiple_of(16) {
                evidence.trim();
            }
        }
    }

    pub fn add(&mut self, other: Self) {
        self.judged.add(&other.judged);
        self.failed.add(&other.failed);
        self.tested |= other.tested;
        self.skipped += other.skipped;
        self.map.add(&other.map);
        self.mixed.extend(other.mixed);
        other.inexact.into_iter().for_each(|(place, asked)| self.add_inexact(place, asked));
        for (name, more) in other.evidence {
            let evidence = self.evidence_of(&name);
            evidence.counts.add(&more.counts);
            evidence.extra += more.extra;
            evidence.plain_codes.extend(more.plain_codes);
            evidence.witnesses.extend(more.witnesses);
            more.first_of_class.iter().for_each(|(&class, witness)| evidence.offer_for_class(class, witness));
            evidence.dropped_from = evidence.dropped_from.into_iter().chain(more.dropped_from).min();
        }
        self.evidence.values_mut().for_each(Evidence::trim);
    }
}
