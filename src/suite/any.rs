//! A suite as an object. Each method is that of [`Suite`], on erased values.

use std::marker::PhantomData;

use serde_json::Value;

use super::Suite;
use super::batch::{Batch, TypedBatch};
use super::erased::{AnyAnswer, AnyCase};
use crate::contract::Rule;
use crate::error::Result;
use crate::generate::Exhaustive;
use crate::model::{Case, Class, Code, Control, Convention, Edge, Fault, Strictness, Verdict};
use crate::picture::Picture;
use crate::setup::{Capability, Setup};

/// The constants of a suite.
pub(crate) struct About {
    pub codes: &'static [&'static Code],
    pub classes: &'static [Class],
    pub seeded: u64,
    pub chunk: u64,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub words: &'static [(&'static str, &'static str)],
    pub starts_afresh: bool,
}

type Names = Box<dyn Fn(&AnyCase, &Fault, bool) -> bool + Send + Sync>;

pub(crate) struct AnyConvention {
    pub values: Vec<Rule>,
    pub loose: Option<Rule>,
    pub strictness: Strictness,
    pub probes: Vec<AnyCase>,
    pub names: Names,
}

impl AnyConvention {
    /// Whether it is about boxes that touch exactly, and must hold everywhere.
    pub fn is_exact_tie(&self) -> bool {
        self.strictness == Strictness::Enforced && self.loose.is_some()
    }
}

pub(crate) struct AnyControl {
    pub name: &'static str,
    pub tests: u64,
    pub answer: Box<Answerer>,
}

type Answerer = dyn Fn(&Setup, &AnyCase) -> AnyAnswer + Send + Sync;

/// Adds the case of a number to a batch, if the suite admits it.
type Offer = Box<dyn Fn(&Setup, u64, &mut dyn Batch) -> bool + Sync>;

pub(crate) struct AnyExhaustive {
    pub count: u64,
    pub what: &'static str,
    pub proves: Option<&'static str>,
    pub offer: Offer,
}

pub(crate) type AnyAsk<'a> = &'a mut dyn FnMut(&AnyCase) -> Option<AnyAnswer>;

pub(crate) trait AnySuite: Sync {
    fn about(&self) -> &'static About;
    fn batch(&self) -> Box<dyn Batch>;
    fn read_case(&self, value: &Value, setup: &Setup) -> Result<AnyCase>;
    fn refuses(&self, setup: &Setup) -> Option<String>;
    fn possible_classes(&self, setup: &Setup) -> u64;
    fn untested(&self, setup: &Setup) -> Vec<(&'static str, String)>;
    fn constants(&self, setup: &Setup, ask: AnyAsk<'_>) -> Vec<Rule>;
    fn edges(&self, setup: &Setup) -> Vec<Edge<AnyCase>>;
    fn confirm_cause(&self, setup: &Setup, code: &Code, ask: AnyAsk<'_>) -> Option<String>;
    fn conventions(&self, setup: &Setup) -> Vec<AnyConvention>;
    fn allowances(&self, setup: &Setup) -> Vec<Vec<Rule>>;
    fn controls(&self, setup: &Setup) -> Vec<AnyControl>;
    fn exhaustive(&self, setup: &Setup) -> AnyExhaustive;
    fn admits(&self, setup: &Setup, case: &AnyCase) -> bool;
    fn shown_by(&self, answer: &AnyAnswer) -> Option<Capability>;
    fn judge(&self, setup: &Setup, case: &AnyCase, answer: &AnyAnswer) -> Verdict;
    fn without_cause(&self, setup: &Setup, case: &AnyCase, code: &Code) -> Option<AnyCase>;
    fn reference(&self, setup: &Setup, case: &AnyCase) -> Result<AnyAnswer>;
    fn picture(&self, case: &AnyCase, got: Option<&AnyAnswer>, want: &AnyAnswer, fault: &Fault) -> Picture;
}

struct Object<S>(PhantomData<fn() -> S>);

pub(super) fn erased<S: Suite>() -> &'static dyn AnySuite {
    &Object::<S>(PhantomData)
}

fn ask_typed<S: Suite>(ask: AnyAsk<'_>, case: &S::Case) -> Option<S::Answer> {
    ask(&AnyCase::new(case.clone())).map(|answer| answer.typed::<S::Answer>().clone())
}

impl<S: Suite> AnySuite for Object<S> {
    fn about(&self) -> &'static About {
        &About {
            codes: S::CODES,
            classes: S::CLASSES,
            seeded: S::SEEDED,
            chunk: S::CHUNK,
            words: S::WORDS,
            starts_afresh: S::Case::STARTS_AFRESH,
        }
    }

    fn batch(&self) -> Box<dyn Batch> {
        Box::new(TypedBatch::<S> { cases: Vec::new(), replies: Vec::new() })
    }

    fn read_case(&self, value: &Value, setup: &Setup) -> Result<AnyCase> {
        S::Case::read(value, setup).map(AnyCase::new)
    }

    fn refuses(&self, setup: &Setup) -> Option<String> {
        S::refuses(setup)
    }

    fn possible_classes(&self, setup: &Setup) -> u64 {
        S::possible_classes(setup)
    }

    fn untested(&self, setup: &Setup) -> Vec<(&'static str, String)> {
        S::untested(setup)
    }

    fn constants(&self, setup: &Setup, ask: AnyAsk<'_>) -> Vec<Rule> {
        S::constants(setup, &mut |case| ask_typed::<S>(ask, case))
    }

    fn edges(&self, setup: &Setup) -> Vec<Edge<AnyCase>> {
        let mut all = Vec::new();
        for Edge { rungs, covers, seeded, says, probes } in S::edges(setup) {
            let probes = Box::new(move |setup: &Setup| probes(setup).into_iter().map(AnyCase::new).collect());
            all.push(Edge { rungs, covers, seeded, says, probes });
        }
        all
    }

    fn confirm_cause(&self, setup: &Setup, code: &Code, ask: AnyAsk<'_>) -> Option<String> {
        S::confirm_cause(setup, code, &mut |case| ask_typed::<S>(ask, case))
    }

    fn conventions(&self, setup: &Setup) -> Vec<AnyConvention> {
        let mut all: Vec<AnyConvention> = Vec::new();
        for Convention { values, loose, strictness, probes, names } in S::conventions(setup) {
            let probes = probes.into_iter().map(AnyCase::new).collect();
            let names =
                Box::new(move |case: &AnyCase, fault: &Fault, declared| names(case.typed(), fault, declared));
            all.push(AnyConvention { values, loose, strictness, probes, names });
        }
        all
    }

    fn allowances(&self, setup: &Setup) -> Vec<Vec<Rule>> {
        S::allowances(setup)
    }

    fn controls(&self, setup: &Setup) -> Vec<AnyControl> {
        let mut all = Vec::new();
        for Control { name, tests, answer } in S::controls(setup) {
            let answer =
                Box::new(move |setup: &Setup, case: &AnyCase| AnyAnswer::new(answer(setup, case.typed())));
            all.push(AnyControl { name, tests, answer });
        }
        all
    }

    fn exhaustive(&self, setup: &Setup) -> AnyExhaustive {
        let Exhaustive { count, what, proves, case } = S::exhaustive(setup);
        let offer: Offer =
            Box::new(move |setup, index, batch| TypedBatch::<S>::of(batch).offer(setup, case(index)));
        AnyExhaustive { count, what, proves, offer }
    }

    fn admits(&self, setup: &Setup, case: &AnyCase) -> bool {
        S::admits(setup, case.typed())
    }

    fn shown_by(&self, answer: &AnyAnswer) -> Option<Capability> {
        S::shown_by(answer.typed())
    }

    fn judge(&self, setup: &Setup, case: &AnyCase, answer: &AnyAnswer) -> Verdict {
        S::judge(setup, case.typed(), answer.typed())
    }

    fn without_cause(&self, setup: &Setup, case: &AnyCase, code: &Code) -> Option<AnyCase> {
        S::without_cause(setup, case.typed(), code).map(AnyCase::new)
    }

    fn reference(&self, setup: &Setup, case: &AnyCase) -> Result<AnyAnswer> {
        S::reference(setup, case.typed()).map(AnyAnswer::new)
    }

    fn picture(&self, case: &AnyCase, got: Option<&AnyAnswer>, want: &AnyAnswer, fault: &Fault) -> Picture {
        S::picture(case.typed(), got.map(AnyAnswer::typed), want.typed(), Some(fault))
    }
}
