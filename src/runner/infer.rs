//! Finds out which conventions a subject follows.

use super::judge::{Choice, Source};
use super::subject::{Asker, Halt};
use crate::contract::Rule;
use crate::model::Strictness;
use crate::setup::Setup;
use crate::suite::{self, AnyCase, AnyConvention, Reply};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// Infer what is not declared, and describe what is outside the contract.
    Usual,
    /// Infer declared conventions too.
    Afresh,
    /// Describe nothing.
    JudgeOnly,
}

pub(super) struct Inference {
    /// With the capabilities that the answers have shown.
    pub setup: Setup,
    pub choices: Vec<Choice>,
    /// What the subject does with inputs outside the contract: the key, and the behaviour.
    pub described: Vec<(String, String)>,
    /// The probes that were asked. They are judged like any case once the conventions are known.
    pub asked: Vec<(AnyCase, Reply)>,
    pub halt: Option<Halt>,
}

pub(super) fn infer(setup: &Setup, asker: &mut Asker<'_>, aim: Aim) -> Inference {
    let suite = suite::of(setup.terms.suite);
    let conventions = suite.conventions(setup);
    let is_declared = |convention: &AnyConvention| {
        let current = setup.terms.current(&convention.values[0]);
        let is_habit = convention.strictness != Strictness::Described && convention.values.contains(&current);
        setup.terms.declares(current.key()) && !(aim == Aim::Afresh && is_habit)
    };
    let ties = || conventions.iter().filter(|convention| convention.is_exact_tie());
    let may_round = !setup.is_strict && !ties().any(is_declared);
    let mut asked = Vec::new();
    let rounds_ties =
        may_round && ties().take(2).any(|tie| super::ties::are_rounded(setup, tie, asker, &mut asked));
    let setup = &Setup { rounds_ties, ..setup.clone() };
    // Until its own turn, a convention should not stand in the way of another's probes.
    let open = conventions.iter().filter(|convention| !is_declared(convention));
    let mut so_far = open
        .filter_map(|convention| convention.loose.as_ref())
        .fold(setup.clone(), |setup, loose| setup.with(loose));
    // The same, but with the loose value of each convention that may yet turn out to be mixed.
    let mut at_least = so_far.clone();

    let (choices, described, halt) = Default::default();
    let mut inference = Inference { setup: setup.clone(), choices, described, asked, halt };
    for mut convention in conventions {
        let declared = is_declared(&convention).then(|| setup.terms.current(&convention.values[0]));
        let described = convention.strictness == Strictness::Described && declared.is_none();
        if described && aim == Aim::JudgeOnly {
            continue;
        }
        let mut admitting = setup.clone();
        admitting.terms.declared.extend(described.then_some(convention.values[0].key()));
        convention.probes.retain(|probe| suite.admits(&admitting, probe));
        let spent = asker.spent;
        let replies = asker.ask_until_costly(&convention.probes).unwrap_or_else(|halt| {
            inference.halt = Some(halt);
            Vec::new()
        });
        if described {
            asker.spent = spent;
            inference.described.extend(describe(&so_far, &convention, &replies));
            continue;
        }
        // If no value fits, an earlier choice may be what is wrong, and must not decide this one.
        let fits = |rule| faults(&so_far, rule, &convention.probes, &replies).iter().all(|&count| count == 0);
        let is_consistent = convention.values.iter().chain(&convention.loose).any(fits);
        let (followed, source) =
            choose(if is_consistent { &so_far } else { &at_least }, &mut convention, &replies);
        let is_evident = source == Source::Inferred;
        let (rule, source) = declared.map_or((followed.clone(), source), |rule| (rule, Source::Declared));
        so_far = so_far.with(&rule);
        if convention.strictness != Strictness::MayMix || source == Source::Declared {
            at_least = at_least.with(&rule);
        }
        inference.asked.extend(convention.probes.iter().cloned().zip(replies));
        inference.choices.push(Choice::new(rule, source, convention, |rule| is_evident && *rule == followed));
    }
    let mut answers = inference.asked.iter().filter_map(|(_, reply)| reply.as_ref().ok());
    inference.setup.can.extend(answers.find_map(|answer| suite.shown_by(answer)));
    inference
}

/// How many faults each probe has if the subject follows `rule`.
fn faults(setup: &Setup, rule: &Rule, probes: &[AnyCase], replies: &[Reply]) -> Vec<usize> {
    let setup = setup.with(rule);
    let count = |(probe, reply): (&AnyCase, &Reply)| {
        reply
            .as_ref()
            .map_or(1, |answer| suite::of(setup.terms.suite).judge(&setup, probe, answer).faults.len())
    };
    probes.iter().zip(replies).map(count).collect()
}

fn choose(setup: &Setup, convention: &mut AnyConvention, replies: &[Reply]) -> (Rule, Source) {
    let score = |setup: &Setup| {
        convention
            .values
            .iter()
            .map(|rule| faults(setup, rule, &convention.probes, replies))
            .collect::<Vec<_>>()
    };
    let scores = score(setup);
    let total = |index: &usize| scores[*index].iter().sum::<usize>();
    let best = (0..scores.len()).min_by_key(total).unwrap_or(0);
    let fitting: Vec<Rule> = convention
        .values
        .iter()
        .zip(&scores)
        .filter(|(_, own)| **own == scores[best])
        .map(|(rule, _)| rule.clone())
        .collect();
    if let Some(loose) = &convention.loose {
        let with_loose: usize = faults(setup, loose, &convention.probes, replies).iter().sum();
        if convention.strictness == Strictness::MayMix && with_loose < total(&best) {
            return (loose.clone(), Source::Inferred);
        }
        // The loose value does not cover this one, so there is nothing to fall back on.
        if convention.strictness == Strictness::MayMix && with_loose > total(&best) {
            convention.strictness = Strictness::Pervasive;
            return (convention.values[best].clone(), Source::Inferred);
        }
        // A margin excuses either value, but the subject may have a habit all the same.
        if fitting.len() > 1 && setup.terms.margin > 0.0 && !replies.is_empty() {
            let bare = score(&setup.with(&Rule::Margin(0.0)));
            let habits: Vec<&Rule> = convention
                .values
                .iter()
                .zip(bare)
                .filter(|(_, own)| own.iter().all(|&n| n == 0))
                .map(|(rule, _)| rule)
                .collect();
            if let [habit] = habits[..] {
                return (habit.clone(), Source::Inferred);
            }
        }
    }
    match (fitting.len(), &convention.loose) {
        (1, _) => (convention.values[best].clone(), Source::Inferred),
        (_, Some(loose)) => (loose.clone(), Source::Undecided(Vec::new())),
        (_, None) => (convention.values[best].clone(), Source::Undecided(fitting)),
    }
}

fn describe(setup: &Setup, convention: &AnyConvention, replies: &[Reply]) -> Option<(String, String)> {
    let fits =
        |rule: &&Rule| faults(setup, rule, &convention.probes, replies).iter().all(|&count| count == 0);
    let behaviour = match replies.iter().find_map(|reply| reply.as_ref().err()) {
        Some(_) => "refused".to_owned(),
        None => convention.values.iter().find(fits).map_or_else(|| "other".to_owned(), Rule::word),
    };
    (!replies.is_empty()).then(|| (convention.values[0].key().to_owned(), behaviour))
}
