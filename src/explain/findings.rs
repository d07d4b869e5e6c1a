//! Makes one finding of each group of codes, and one piece of evidence of each code.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Inquiry;
use super::ladders::is_coarse;
use super::witness::{Smallest, first_number};
use crate::model::failure::is_failure;
use crate::model::{Case, Class};
use crate::report::{self, ClassCount, Finding, SuiteReport};
use crate::runner::accepted::Standing;
use crate::runner::tally::{Counts, Evidence, Witness};

/// How many of a finding's simplest cases are shrunk.
const STARTS: usize = 3;
/// A class says something of the cause only if chance would put every failing case in it less often than this.
const COINCIDENCE: f64 = 1e-4;

/// A fault that fewer than one case in this many shows is rare.
const RARE: u64 = 50;
/// The codes whose usual cause lies in the numbers.
const OF_NUMBERS: [&str; 3] = ["imprecise", "overflow", "rounding-adds-up"];
/// The classes that no mistake in the logic is confined to, so that their hint replaces the usual cause.
const OF_INPUT: [&str; 3] = ["far", "negative", "other-tile"];
const ROUNDING: &str = "It fails in few cases, and in none with small round numbers. That points to \
    rounding, an epsilon or a limited range, and not to the logic.";

/// Codes that are shown as one finding.
pub(super) struct Group {
    pub smallest: Smallest,
    /// The other codes.
    pub includes: Vec<String>,
}

impl Group {
    pub fn code(&self) -> &String {
        &self.smallest.finding.code
    }

    pub fn codes(&self) -> impl Iterator<Item = &String> {
        std::iter::once(self.code()).chain(&self.includes)
    }
}

impl<'a> Inquiry<'a> {
    pub(super) fn fill_in(&mut self, report: &mut SuiteReport, standings: &'a BTreeMap<String, Standing>) {
        let all = &self.gathered.tally.evidence;
        let (mut own, mut heads) = (BTreeMap::new(), BTreeMap::new());
        // A new code must never be shown as a part of one that was accepted.
        for is_new in [true, false] {
            let failing = standings.iter().filter(|(_, standing)| match standing {
                Standing::Accepted(_) => false,
                _ => (**standing == Standing::New) == is_new,
            });
            let mut named = self.group(&failing.map(|(name, _)| name.as_str()).collect());
            named.sort_by_key(|(name, _)| Reverse(all[name].total()));
            let make = |(name, includes): (String, Vec<String>)| Group {
                smallest: self.smallest_of(&all[&name], &standings[&name], STARTS),
                includes,
            };
            let mut groups: Vec<Group> = named.into_iter().map(make).collect();
            own.extend(groups.iter().map(|group| (group.code().clone(), group.smallest.finding.clone())));
            self.join_strays(&mut groups);
            if !self.join_if_misread(&mut groups) {
                self.find_remedies(&mut groups);
            }
            for group in groups {
                heads.extend(group.includes.iter().map(|name| (name.clone(), group.code().clone())));
                report.findings.push(self.finish(group));
            }
        }
        report.findings.sort_by_key(Finding::severity);

        for (name, evidence) in all {
            let finding = own.remove(name).unwrap_or_else(|| {
                let smallest = self.smallest_of(evidence, &standings[name], 1);
                let finding = smallest.finding.clone();
                let is_costly =
                    evidence.witnesses.iter().any(|it| it.reply.as_ref().is_err_and(|it| it.cost > 0));
                if let Some(reason) = report.cut_short.as_mut().filter(|_| is_costly) {
                    *reason += &self.how_to_avoid(smallest);
                }
                finding
            });
            let classes = self.judge.suite.about().classes.iter().enumerate();
            let classes =
                classes.map(|(index, class)| (class.name.to_owned(), evidence.counts.of_class(index)));
            report.evidence.push(report::Evidence {
                is_accepted: matches!(standings[name], Standing::Accepted(_)),
                shown_under: heads.get(name).cloned(),
                counted: evidence.counts.all,
                failed: evidence.counts.by_part(self.judge.suite.about().classes),
                classes: classes.filter(|(_, cases)| *cases > 0).collect(),
                ..report::Evidence::of(&finding)
            });
            if let Standing::Accepted(reason) = &standings[name] {
                report.known.push(Finding { accepted: Some(reason.clone()), ..finding });
            }
        }
        report.evidence.sort_by_key(|evidence| evidence.is_accepted);
    }

    fn smallest_of(&mut self, evidence: &Evidence, standing: &Standing, starts: usize) -> Smallest {
        let growth = if let Standing::Grown(growth) = standing { Some(growth) } else { None };
        let in_class =
            growth.and_then(|growth| Some((growth.class?, evidence.first_of_class.get(&growth.class?)?)));
        let mut smallest = match in_class {
            Some((class, first)) => self.smallest(std::slice::from_ref(first), 1 << class, evidence.wavers),
            None => {
                self.smallest(&evidence.witnesses[..starts.min(evidence.witnesses.len())], 0, evidence.wavers)
            }
        };
        if !matches!(standing, Standing::Accepted(_)) {
            self.make_replayable(&mut smallest, &evidence.witnesses);
        }
        let finding = &mut smallest.finding;
        // A saved case or a witness is most often one of those that were counted.
        let count = evidence.counts.all.max(evidence.extra);
        (finding.count, finding.first_case) = (count, first_number(&evidence.witnesses));
        finding.grown = growth.map(|growth| growth.how.clone());
        smallest
    }

    fn names_a_cause(&self, name: &str) -> bool {
        let Witness { case, violation, .. } = &self.gathered.tally.evidence[name].witnesses[0];
        self.judge.suite.without_cause(&self.judge.setup, case, violation.fault.code).is_some()
    }

    fn finish(&mut self, group: Group) -> Finding {
        let (tally, classes) = (&self.gathered.tally, self.judge.suite.about().classes);
        let needs_much = self.needs_much(&group);
        let Group { smallest: Smallest { witness, mut finding, is_steady }, mut includes } = group;
        let mut counts = tally.evidence[&finding.code].counts.clone();
        includes.iter().for_each(|name| counts.add(&tally.evidence[name].counts));
        // One script may be among the cases of several codes.
        finding.count = finding.count.max(counts.all.min(tally.failed.all));
        // Beside a fault that needs large numbers, a smaller twin that passes proves nothing.
        includes.retain(|name| !(needs_much && self.names_a_cause(name)));
        includes.sort();
        finding.includes = includes;
        if !is_steady {
            return finding;
        }
        let listed = classes.iter().enumerate().filter(|(_, class)| class.is_listed());
        let count = |(index, class): (usize, &Class)| ClassCount {
            name: class.name.into(),
            cases: tally.judged.of_class(index),
            failed: counts.of_class(index).min(tally.failed.of_class(index)),
        };
        finding.classes = listed.map(count).collect();
        let judge = self.judge;
        if let Some((variant, cause)) = witness.case.variant().filter(|(variant, _)| judge.admits(variant))
            && self.asker(1).ask_one(&variant).is_ok_and(|reply| judge.passes(&variant, &reply))
        {
            (finding.cause, finding.is_cause_confirmed) = (cause.into(), true);
        } else if let Some(cause) = self.confirm_cause(&witness).filter(|_| !finding.is_cause_confirmed) {
            (finding.cause, finding.is_cause_confirmed) = (cause, true);
        } else if !finding.is_cause_confirmed {
            let telling = telling_class(classes, &counts, &tally.judged);
            // A mistake in the logic would show in round numbers too, and in more than a few cases.
            let is_of_logic = !is_failure(&finding.code) && !OF_NUMBERS.contains(&finding.code.as_str());
            let is_of_floats = !judge.setup.is_integer() && !judge.suite.about().starts_afresh;
            let is_rare = counts.all * RARE < tally.judged.all;
            if is_of_logic && telling.is_some_and(|class| OF_INPUT.contains(&class.name)) {
                finding.cause.clear();
            } else if is_of_logic
                && is_rare
                && is_of_floats
                && finding.unshrunk.is_none()
                && !is_coarse(&finding.case)
            {
                finding.cause = ROUNDING.into();
            }
            finding.cause =
                format!("{} {}", finding.cause, telling.map_or("", |class| class.hint)).trim().into();
        }
        finding
    }

    fn confirm_cause(&mut self, witness: &Witness) -> Option<String> {
        let (judge, mut asker) = (self.judge, self.asker(1));
        judge.suite.confirm_cause(&judge.setup, witness.violation.fault.code, &mut |case| {
            asker.ask_one(case).ok()?.ok()
        })
    }
}

impl Finding {
    /// Sorts findings from the worst to the least, new ones before those that have only grown.
    pub(crate) fn severity(&self) -> (bool, u8, Reverse<u64>) {
        let is_slight =
            ["imprecise", "-inconsistent", "-mismatch"].iter().any(|end| self.code.ends_with(end));
        (
            self.grown.is_some(),
            if is_failure(&self.code) { 0 } else { 1 + u8::from(is_slight) },
            Reverse(self.count),
        )
    }
}

/// The most telling of the classes that hold every failing case.
fn telling_class<'a>(classes: &'a [Class], failing: &Counts, judged: &Counts) -> Option<&'a Class> {
    let share = |index: usize| judged.of_class(index) as f64 / judged.all as f64;
    let is_telling = |index: usize| {
        failing.of_class(index) == failing.all
            && share(index) < 0.6
            && share(index).powi(failing.all.min(99) as i32) < COINCIDENCE
    };
    let telling = (0..classes.len()).filter(|&index| !classes[index].hint.is_empty() && is_telling(index));
    telling.min_by_key(|&index| judged.of_class(index)).map(|index| &classes[index])
}
