//! Finds out which conventions a subject follows.

use super::subject::{Asker, Halt, Reply};
use super::tribunal::{Choice, Source};
use crate::contract::Rule;
use crate::suite::{Convention, Setup, Strictness, Suite};

pub(super) struct Inference<S: Suite> {
    pub choices: Vec<Choice<S::Case>>,
    /// What the subject does with inputs outside the contract: the key, and the behaviour.
    pub described: Vec<(String, String)>,
    /// The probes that were asked. They are judged like any case once the conventions are known.
    pub asked: Vec<(S::Case, Reply<S>)>,
    pub halt: Option<Halt>,
}

pub(super) fn infer<S: Suite>(setup: &Setup, asker: &mut Asker<'_, S>, afresh: bool) -> Inference<S> {
    let conventions = S::conventions(setup);
    let is_declared = |convention: &Convention<S::Case>| {
        let current = setup.terms.current(&convention.values[0]);
        let is_habit = convention.strictness != Strictness::Described && convention.values.contains(&current);
        setup.terms.declares(current.key()) && !(afresh && is_habit)
    };
    // Until its own turn, a convention should not stand in the way of another's probes.
    let open = conventions.iter().filter(|convention| !is_declared(convention));
    let mut so_far = open
        .filter_map(|convention| convention.loose.as_ref())
        .fold(setup.clone(), |setup, loose| setup.with(loose));

    let mut inference =
        Inference { choices: Vec::new(), described: Vec::new(), asked: Vec::new(), halt: None };
    for mut convention in conventions {
        let declared = is_declared(&convention).then(|| setup.terms.current(&convention.values[0]));
        let described = convention.strictness == Strictness::Described && declared.is_none();
        let mut admitting = setup.clone();
        admitting.terms.declared.extend(described.then_some(convention.values[0].key()));
        convention.probes.retain(|probe| S::admits(&admitting, probe));
        let spent = asker.spent;
        let replies = asker.ask_until_costly(&convention.probes).unwrap_or_else(|halt| {
            inference.halt = Some(halt);
            Vec::new()
        });
        if described {
            asker.spent = spent;
            inference.described.extend(describe::<S>(&so_far, &convention, &replies));
            continue;
        }
        let (followed, source) = choose::<S>(&so_far, &convention, &replies);
        let is_evident = source == Source::Inferred;
        let (rule, source) = declared.map_or((followed.clone(), source), |rule| (rule, Source::Declared));
        so_far = so_far.with(&rule);
        inference.asked.extend(convention.probes.iter().cloned().zip(replies));
        inference.choices.push(Choice::new(rule, source, convention, |rule| is_evident && *rule == followed));
    }
    inference
}

/// How many faults each probe has if the subject follows `rule`.
fn faults<S: Suite>(setup: &Setup, rule: &Rule, probes: &[S::Case], replies: &[Reply<S>]) -> Vec<usize> {
    let setup = setup.with(rule);
    let count = |(probe, reply): (&S::Case, &Reply<S>)| {
        reply.as_ref().map_or(1, |answer| S::judge(&setup, probe, answer).faults.len())
    };
    probes.iter().zip(replies).map(count).collect()
}

fn choose<S: Suite>(setup: &Setup, convention: &Convention<S::Case>, replies: &[Reply<S>]) -> (Rule, Source) {
    let score = |setup: &Setup| {
        convention
            .values
            .iter()
            .map(|rule| faults::<S>(setup, rule, &convention.probes, replies))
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
        if convention.strictness == Strictness::MayMix
            && faults::<S>(setup, loose, &convention.probes, replies) != scores[best]
        {
            return (loose.clone(), Source::Inferred);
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

fn describe<S: Suite>(
    setup: &Setup,
    convention: &Convention<S::Case>,
    replies: &[Reply<S>],
) -> Option<(String, String)> {
    let fits =
        |rule: &&Rule| faults::<S>(setup, rule, &convention.probes, replies).iter().all(|&count| count == 0);
    let behaviour = match replies.iter().find_map(|reply| reply.as_ref().err()) {
        Some(_) => "refused".to_owned(),
        None => convention.values.iter().find(fits).map_or_else(|| "other".to_owned(), Rule::word),
    };
    (!replies.is_empty()).then(|| (convention.values[0].key().to_owned(), behaviour))
}
