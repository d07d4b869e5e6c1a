//! Finds an allowance or a bound under which a finding does not occur. Only what a whole run confirms is offered.

use std::collections::BTreeSet;

use super::Inquiry;
use super::findings::Group;
use super::group::RARITY;
use super::ladders::{self, Ladder};
use super::witness::Smallest;
use crate::contract::{Contract, DamageKind, Rule};
use crate::model::Strictness;
use crate::model::extent::Extent;
use crate::model::failure::is_failure;
use crate::report::Remedy;
use crate::runner::Run;
use crate::runner::judge::Judge;
use crate::runner::tally::Witness;
use crate::runner::trial::{Trend, Trial};
use crate::setup::Setup;
use crate::text::named::Named;

/// How many findings of a suite get remedies.
const MOST_FINDINGS: usize = 3;
/// How often a ladder is climbed further after a whole run has refuted a rung.
const ROUNDS: usize = 4;
/// A code with more failing cases than this is frequent.
const FREQUENT: u64 = 24;
/// The chunks of another seed that are run beside the run's own cases.
const FRESH_CHUNKS: u64 = 5;

/// Rules that a whole run has confirmed, and the codes that are left under them.
#[derive(Clone)]
struct Found {
    rules: Vec<Rule>,
    left: BTreeSet<String>,
}

/// One finding's search.
struct Search {
    /// Cases that fail: the smallest first, then those that refuted a rung, then the rest.
    failing: Vec<Witness>,
    /// The codes of other findings, and accepted ones.
    tolerated: BTreeSet<String>,
}

impl Inquiry<'_> {
    /// Whether the group's case needs large input, so that it is a fault of its own and not a side effect.
    pub(super) fn needs_much(&self, group: &Group) -> bool {
        let extent = Extent::of(&group.smallest.witness.case);
        !ladders::bounds(&self.judge.setup, &extent, group.smallest.finding.count > FREQUENT).is_empty()
    }

    /// Also joins the groups that one bound removes together.
    pub(super) fn find_remedies(&mut self, groups: &mut Vec<Group>) {
        if groups.is_empty() {
            return;
        }
        let failing: BTreeSet<String> = groups.iter().flat_map(Group::codes).cloned().collect();
        let is_enough = |found: &Found| found.left.is_disjoint(&failing);
        let mut found: Vec<[Option<Found>; 2]> = Vec::new();
        while found.len() < groups.len().min(MOST_FINDINGS) {
            let at = found.len();
            // What is enough for the whole run is enough for this finding.
            let shared = [0, 1].map(|kind| found.iter().filter_map(|it| it[kind].clone()).find(is_enough));
            let own = if shared.iter().any(Option::is_some) { shared } else { self.search(&groups[at]) };
            if let Some(bound) = &own[1] {
                self.join_bounded(groups, at, bound);
            }
            found.push(own);
        }
        // Code with two habits needs both allowances.
        let allowances: Option<Vec<&Found>> = found.iter().map(|[allowance, _]| allowance.as_ref()).collect();
        if let Some(each) =
            allowances.filter(|each| each.len() == groups.len() && !each.iter().any(|it| is_enough(it)))
        {
            let mut rules: Vec<Rule> = Vec::new();
            for rule in each.into_iter().flat_map(|it| &it.rules) {
                rules.extend(rules.iter().all(|other| other.key() != rule.key()).then(|| rule.clone()));
            }
            let together = self.setup_with(&rules).map(|setup| {
                let tolerated = &self
                    .gathered
                    .tally
                    .evidence
                    .keys()
                    .filter(|it| !failing.contains(*it))
                    .cloned()
                    .collect();
                let (samples, deadline) = (&self.whole_run(), self.gathered.deadline);
                Trial { setup, failing: &[], samples, tolerated, deadline }.run(self.subject)
            });
            if let Some(Trend::Holds { left, .. }) = together {
                found
                    .iter_mut()
                    .for_each(|it| it[0] = Some(Found { rules: rules.clone(), left: left.clone() }));
            }
        }
        for (group, found) in groups.iter_mut().zip(found) {
            let finding = &mut group.smallest.finding;
            for (found, kind) in found.into_iter().zip([Remedy::Allowance, Remedy::Bound]) {
                let Some(found) = found else { continue };
                let remedy = kind(self.placed(&found.rules));
                if is_enough(&found) {
                    finding.remedies.push(remedy);
                    finding.remedy_rules.push(found.rules);
                } else {
                    finding.partial_remedies.push((remedy, found.rules));
                }
            }
        }
    }

    /// What would let a run go to its end, in spite of a failure that ends the subject.
    pub(super) fn how_to_avoid(&mut self, smallest: Smallest) -> String {
        let group = Group { smallest, includes: Vec::new() };
        let code = group.code().clone();
        match self.search(&group) {
            [_, Some(bound)] => {
                format!("\nThe {code} does not occur within the bound {}", self.placed(&bound.rules))
            }
            _ => format!(
                "\nNo bound on the domain avoids the {code}. An adapter that answers such a case with an \"error\" and \
                 goes on has nothing skipped."
            ),
        }
    }

    /// An allowance and a bound, under each of which none of the group's codes occurs.
    fn search(&mut self, group: &Group) -> [Option<Found>; 2] {
        let Smallest { witness, finding, is_steady: true } = &group.smallest else { return [None, None] };
        let (all, setup) = (&self.gathered.tally.evidence, &self.judge.setup);
        let others = group.codes().flat_map(|name| &all[name].witnesses);
        let mut search = Search {
            failing: std::iter::once(witness).chain(others).cloned().collect(),
            tolerated: all.keys().filter(|name| group.codes().all(|own| own != *name)).cloned().collect(),
        };
        let mut allowances = ladders::allowances(self.judge, witness);
        allowances
            .retain(|ladder| ladder.rungs.iter().flatten().all(|rule| !self.drops_a_working_rule(rule)));
        let mut bounds = ladders::bounds(setup, &Extent::of(&witness.case), finding.count > FREQUENT);
        bounds.extend(ladders::short_moves(setup));
        [allowances, bounds].map(|ladders| ladders.iter().find_map(|ladder| self.climb(ladder, &mut search)))
    }

    /// A game that lacks a damage rule fails many cases of it. One that fails few has the rule, with a fault.
    fn drops_a_working_rule(&self, rule: &Rule) -> bool {
        let (Rule::Rules(kept), tally) = (rule, &self.gathered.tally) else { return false };
        let classes = self.judge.suite.about().classes.iter().enumerate();
        let is_dropped = |name| DamageKind::from_name(name).is_ok_and(|it| !kept.contains(&it));
        let mut dropped = classes.filter(|(_, class)| is_dropped(class.name)).map(|(at, _)| at);
        dropped.all(|at| 4 * tally.failed.of_class(at) <= tally.judged.of_class(at))
    }

    /// Puts the later groups whose cases the bound keeps out under the one `at` this place, or that one under a wider.
    fn join_bounded(&self, groups: &mut Vec<Group>, at: usize, Found { rules, left }: &Found) {
        let Some(bounded) = self.setup_with(rules).filter(|_| !is_failure(groups[at].code())) else { return };
        let is_gone = |group: &mut Group| {
            !is_failure(group.code())
                && group.codes().all(|name| !left.contains(name))
                && !self.judge.suite.admits(&bounded, &group.smallest.witness.case)
        };
        for mut other in groups.extract_if(at + 1.., is_gone).collect::<Vec<_>>() {
            let (kept, theirs) = (&groups[at].smallest, &other.smallest.finding);
            let is_wider = kept.witness.violation.fault.code.part_of.contains(&theirs.code.as_str());
            if is_wider && theirs.count * RARITY >= kept.finding.count {
                std::mem::swap(&mut groups[at], &mut other);
            }
            groups[at].includes.extend(other.codes().cloned());
        }
    }

    /// The mildest rung that holds.
    fn climb(&mut self, ladder: &Ladder, search: &mut Search) -> Option<Found> {
        let (rungs, mut from) = (&ladder.rungs, 0);
        let sample = [(self.run.options.seed, Some(self.judge.suite.about().chunk))];
        for _ in 0..ROUNDS {
            let mut fails =
                |rules: &Vec<Rule>| matches!(self.try_rules(rules, search, &sample), Trend::Fails(_));
            let rest = &rungs[from.min(rungs.len())..];
            // A few rungs are words, of which a later one need not cover an earlier.
            let least = from
                + match rest {
                    [_, _, _, .., last] if fails(last) => return None,
                    [_, _, _, _, ..] => rest.partition_point(&mut fails),
                    _ => rest.iter().position(|rules| !fails(rules))?,
                };
            // The least margin there is excuses no distance: it would only stop ties from being tested.
            if matches!(rungs.get(least)?[..], [Rule::Margin(margin)] if margin < 3e-15) {
                return None;
            }
            let has_room = ladder.is_length
                && !matches!(rungs[least][..], [Rule::Min(_)] | [Rule::Min(_), Rule::Full(_)]);
            let rung = (least + usize::from(has_room)).min(rungs.len() - 1);
            match self.try_rules(&rungs[rung], search, &self.whole_run()) {
                Trend::Holds { left, .. } => return Some(Found { rules: rungs[rung].clone(), left }),
                Trend::Fails(Some(witness)) if rung + 1 < rungs.len() => {
                    // A bound must keep out the least case that fails, and not only this one.
                    let is_known = self
                        .judge
                        .violation(&witness.case, &witness.reply, &witness.violation.name)
                        .is_some();
                    let shrunk = (is_known && rungs[rung][0].is_domain()).then(|| self.shrunk(&witness, 0).0);
                    search.failing.splice(1..1, shrunk.into_iter().chain([*witness]));
                    from = rung + 1;
                }
                _ => return None,
            }
        }
        None
    }

    /// The run's own cases up to the default number, and a fresh sample.
    pub(super) fn whole_run(&self) -> [(u64, Option<u64>); 2] {
        let (options, about) = (self.run.options, self.judge.suite.about());
        let own = options
            .cases
            .filter(|&cases| cases < about.seeded)
            .map(|cases| cases.max(FRESH_CHUNKS * about.chunk));
        [(options.seed, own), (!options.seed, Some(FRESH_CHUNKS * about.chunk))]
    }

    fn setup_with(&self, rules: &[Rule]) -> Option<Setup> {
        let suite = self.gathered.setup.terms.suite;
        let change =
            rules.iter().fold(Contract::new(), |change, rule| change.with_for(&suite.name, rule.clone()));
        Run { contract: &self.run.contract.clone().overridden_by(&change), ..*self.run }.setup(suite).ok()
    }

    fn try_rules(&mut self, rules: &[Rule], search: &Search, samples: &[(u64, Option<u64>)]) -> Trend {
        let Some(setup) = self.setup_with(rules) else { return Trend::Empty };
        // Most rungs fall to the smallest case without a question asked, unless they may change what is inferred.
        let choices = &self.judge.choices;
        let eased = rules.iter().fold(Judge::new(&setup, choices.clone()), |judge, rule| judge.with(rule));
        let Witness { case, reply, violation, .. } = &search.failing[0];
        let may_infer_otherwise = choices.iter().any(|it| it.convention.strictness == Strictness::Pervasive);
        if !may_infer_otherwise
            && eased.admits(case)
            && eased.violation(case, reply, &violation.name).is_some()
        {
            return Trend::Fails(None);
        }
        let Search { failing, tolerated } = search;
        Trial { setup, failing, samples, tolerated, deadline: self.gathered.deadline }.run(self.subject)
    }

    /// The rules as they would stand in a contract.
    fn placed(&self, rules: &[Rule]) -> String {
        let suite = self.judge.setup.terms.suite;
        let table = match (rules[0].is_domain(), suite.is_plain() && suite.query != "tiles") {
            (true, true) => "domain".into(),
            (true, false) => format!("{}.domain", suite.name),
            (false, _) => suite.name.clone(),
        };
        format!("[{table}] {}", rules.iter().map(Rule::to_string).collect::<Vec<_>>().join(", "))
    }
}
