//! Judges answers under a subject's conventions, and tells a broken convention from a plain fault.

use std::borrow::Cow;
use std::sync::Arc;

use crate::contract::Rule;
use crate::model::{Code, Fault, Strictness, Verdict};
use crate::setup::Setup;
use crate::suite::{self, AnyAnswer, AnyCase, AnyConvention, AnySuite, Reply};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Declared,
    Inferred,
    /// The probes did not tell. These values all fit, unless the convention has a loose value, which is in force.
    Undecided(Vec<Rule>),
}

/// The value that a convention has in a run.
pub(crate) struct Choice {
    pub rule: Rule,
    pub source: Source,
    pub convention: AnyConvention,
    /// The values that the subject would break the convention by following.
    pub rivals: Vec<Rule>,
}

impl Choice {
    /// Of a pervasive convention's other values, only those that the subject `seems` to follow are rivals.
    pub fn new(rule: Rule, source: Source, convention: AnyConvention, seems: impl Fn(&Rule) -> bool) -> Self {
        let mut choice = Self { rule, source, convention, rivals: Vec::new() };
        let AnyConvention { values, strictness, .. } = &choice.convention;
        if values.contains(&choice.rule)
            && choice.fallback().is_none()
            && !matches!(choice.source, Source::Undecided(_))
        {
            let is_rival =
                |rule: &&Rule| **rule != choice.rule && (*strictness != Strictness::Pervasive || seems(rule));
            choice.rivals = values.iter().filter(is_rival).cloned().collect();
        }
        choice
    }

    /// The loose value, if the subject may fall back on it.
    pub fn fallback(&self) -> Option<&Rule> {
        self.convention
            .loose
            .as_ref()
            .filter(|_| self.source == Source::Inferred && self.convention.strictness == Strictness::MayMix)
    }
}

/// A fault, under the name that it is reported by.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Violation {
    pub fault: Fault,
    /// The choice that it breaks, and the value under which it would not be a fault.
    pub breaks: Option<(usize, Rule)>,
    pub name: Cow<'static, str>,
    /// The values that it was judged by, of the conventions that the probes left open.
    pub reading: Vec<Rule>,
}

impl Violation {
    pub fn plain(code: &'static Code) -> Self {
        Self { fault: Fault { code, place: None }, breaks: None, name: code.name.into(), reading: Vec::new() }
    }
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub verdict: Verdict,
    /// One for each name.
    pub violations: Vec<Violation>,
    /// The choices that this answer shows to be mixed, where they may be.
    pub mixed: Vec<usize>,
}

pub(crate) struct Judge {
    pub suite: &'static dyn AnySuite,
    pub choices: Arc<[Choice]>,
    /// With every choice as it was made.
    pub setup: Setup,
    /// Every way to read the conventions that is not a finding. Empty if `setup` is the only one.
    lenient: Vec<Setup>,
}

/// The code of a broken convention.
pub(crate) fn convention_code(key: &str, declared: bool) -> String {
    format!("{}-{}", key.replace('_', "-"), if declared { "mismatch" } else { "inconsistent" })
}

impl Judge {
    pub fn new(setup: &Setup, choices: Arc<[Choice]>) -> Self {
        let setup = choices.iter().fold(setup.clone(), |setup, choice| setup.with(&choice.rule));
        let mut lenient = vec![
            choices.iter().filter_map(Choice::fallback).fold(setup.clone(), |setup, loose| setup.with(loose)),
        ];
        for choice in choices.iter() {
            if let Source::Undecided(values) = &choice.source
                && !values.is_empty()
            {
                lenient =
                    lenient.iter().flat_map(|setup| values.iter().map(|rule| setup.with(rule))).collect();
            }
        }
        if !choices
            .iter()
            .any(|choice| choice.fallback().is_some() || matches!(choice.source, Source::Undecided(_)))
        {
            lenient.clear();
        }
        Self { suite: suite::of(setup.terms.suite), choices, setup, lenient }
    }

    /// The value of a convention that holds in every case, if the subject rounds its ties.
    pub fn where_rounded<'a>(&self, choice: &'a Choice) -> Option<&'a Rule> {
        choice
            .convention
            .loose
            .as_ref()
            .filter(|_| self.setup.rounds_ties && choice.convention.is_exact_tie())
    }

    /// The same judge with one rule changed.
    pub fn with(&self, rule: &Rule) -> Self {
        Self {
            suite: self.suite,
            choices: self.choices.clone(),
            setup: self.setup.with(rule),
            lenient: self.lenient.iter().map(|setup| setup.with(rule)).collect(),
        }
    }

    pub fn assess(&self, case: &AnyCase, reply: &Reply) -> Outcome {
        match reply {
            Ok(answer) => {
                let verdict = self.suite.judge(&self.setup, case, answer);
                if verdict.faults.is_empty() {
                    Outcome { verdict, ..Outcome::default() }
                } else {
                    self.review(case, answer, verdict)
                }
            }
            Err(failure) => {
                let verdict = Verdict { classes: self.classes(case), ..Verdict::default() };
                Outcome { verdict, violations: vec![Violation::plain(failure.code)], mixed: Vec::new() }
            }
        }
    }

    pub fn passes(&self, case: &AnyCase, reply: &Reply) -> bool {
        self.assess(case, reply).violations.is_empty()
    }

    pub fn admits(&self, case: &AnyCase) -> bool {
        self.suite.admits(&self.setup, case)
    }

    /// The classes of a case that has no answer.
    pub fn classes(&self, case: &AnyCase) -> u64 {
        self.suite
            .reference(&self.setup, case)
            .map_or(0, |answer| self.suite.judge(&self.setup, case, &answer).classes)
    }

    /// The violation of this name, if the reply earns it.
    pub fn violation(&self, case: &AnyCase, reply: &Reply, name: &str) -> Option<Violation> {
        self.assess(case, reply).violations.into_iter().find(|violation| violation.name == name)
    }

    /// Judging a long script is costly, so each further reading is tried only if it can tell something.
    pub fn review(&self, case: &AnyCase, answer: &AnyAnswer, verdict: Verdict) -> Outcome {
        let faults_under = |setup: &Setup| self.suite.judge(setup, case, answer).faults;
        let readings = self.lenient.iter().map(|setup| (setup, faults_under(setup)));
        let (setup, faults) = readings
            .min_by_key(|(_, faults)| faults.len())
            .unwrap_or_else(|| (&self.setup, verdict.faults.clone()));
        let loosens = |choice: &Choice| {
            let is_better = |loose| faults_under(&self.setup.with(loose)).len() < verdict.faults.len();
            faults.len() < verdict.faults.len() && choice.fallback().is_some_and(is_better)
        };
        let mixed = (0..self.choices.len()).filter(|&index| loosens(&self.choices[index])).collect();

        let is_declared = |index: usize| self.choices[index].source == Source::Declared;
        let names = |index: usize, fault: &Fault| {
            (self.choices[index].convention.names)(case, fault, is_declared(index))
        };
        let suspects =
            self.choices.iter().enumerate().filter(|(index, _)| faults.iter().any(|it| names(*index, it)));
        let rivals = suspects.flat_map(|(index, choice)| choice.rivals.iter().map(move |rule| (index, rule)));
        // One script can break a convention both ways, and then only its loose value leaves fewer faults.
        let left_under = |index: usize, rule: &Rule| {
            let loose = self.choices[index].convention.loose.as_ref().filter(|_| faults[0].place.is_some());
            Some(faults_under(&setup.with(loose.unwrap_or(rule)))).filter(|left| left.len() < faults.len())
        };
        let better: Vec<_> =
            rivals.filter_map(|(index, rule)| Some((index, rule, left_under(index, rule)?))).collect();
        let mut violations: Vec<Violation> = Vec::new();
        for &fault in &faults {
            let cure = better.iter().find(|(index, _, left)| {
                left.iter().all(|other| other.bodies() != fault.bodies()) && names(*index, &fault)
            });
            let open = self.choices.iter().filter(|choice| matches!(choice.source, Source::Undecided(_)));
            let reading = open.map(|choice| setup.terms.current(&choice.rule)).collect();
            let violation = match cure {
                Some(&(index, rule, _)) => {
                    let name = convention_code(rule.key(), is_declared(index));
                    Violation { fault, breaks: Some((index, rule.clone())), name: name.into(), reading }
                }
                None => Violation { fault, reading, ..Violation::plain(fault.code) },
            };
            if violations.iter().all(|other| other.name != violation.name) {
                violations.push(violation);
            }
        }
        Outcome { verdict, violations, mixed }
    }
}
