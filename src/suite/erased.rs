//! A case and an answer of any suite, so that all that is not in the hot loop is compiled once.

use std::any::Any;
use std::sync::Arc;

use serde_json::Value;

use crate::error::Result;
use crate::model::extent::Extent;
use crate::model::failure::Failure;
use crate::model::{Answer, Case, Edit, Parts};
use crate::setup::Setup;
use crate::text::json::ToJson;

/// An answer, or why there is none.
pub(crate) type Reply<A = AnyAnswer> = std::result::Result<A, Box<Failure>>;

/// A value goes only to the suite that made it, so another type is a bug in this crate.
pub(super) const OWN_TYPE: &str = "a suite is given only its own cases and answers";

trait CaseObject: Any + ToJson + Send + Sync {
    fn copy(&self) -> AnyCase;
    fn equals(&self, other: &AnyCase) -> bool;
    fn parts(&mut self) -> Parts<'_>;
    fn weight(&self) -> u64;
    fn edits(&self, setup: &Setup) -> Vec<Edit<AnyCase>>;
    fn clutter(&self) -> f64;
    fn variant(&self) -> Option<(AnyCase, &'static str)>;
    fn measure(&self, extent: &mut Extent);
    fn origin(&self) -> Option<String>;
}

struct Typed<C>(C);

impl<C: Case> ToJson for Typed<C> {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
    }
}

impl<C: Case> CaseObject for Typed<C> {
    fn copy(&self) -> AnyCase {
        AnyCase::new(self.0.clone())
    }

    fn equals(&self, other: &AnyCase) -> bool {
        self.0 == *other.typed()
    }

    fn parts(&mut self) -> Parts<'_> {
        self.0.parts()
    }

    fn weight(&self) -> u64 {
        self.0.weight()
    }

    fn edits(&self, setup: &Setup) -> Vec<Edit<AnyCase>> {
        let mut erased: Vec<Edit<AnyCase>> = Vec::new();
        for edit in self.0.edits(setup) {
            erased.push(Box::new(move |case| edit(case.typed()).map(AnyCase::new)));
        }
        erased
    }

    fn clutter(&self) -> f64 {
        self.0.clutter()
    }

    fn variant(&self) -> Option<(AnyCase, &'static str)> {
        let (case, cause) = self.0.variant()?;
        Some((AnyCase::new(case), cause))
    }

    fn measure(&self, extent: &mut Extent) {
        self.0.measure(extent);
    }

    fn origin(&self) -> Option<String> {
        self.0.origin()
    }
}

pub(crate) struct AnyCase(Box<dyn CaseObject>);

impl AnyCase {
    pub fn new<C: Case>(case: C) -> Self {
        Self(Box::new(Typed(case)))
    }

    pub fn typed<C: Case>(&self) -> &C {
        &(&*self.0 as &dyn Any).downcast_ref::<Typed<C>>().expect(OWN_TYPE).0
    }
}

impl Clone for AnyCase {
    fn clone(&self) -> Self {
        self.0.copy()
    }
}

impl PartialEq for AnyCase {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl ToJson for AnyCase {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
    }
}

impl Case for AnyCase {
    fn read(value: &Value, setup: &Setup) -> Result<Self> {
        super::of(setup.terms.suite).read_case(value, setup)
    }

    fn parts(&mut self) -> Parts<'_> {
        self.0.parts()
    }

    fn weight(&self) -> u64 {
        self.0.weight()
    }

    fn edits(&self, setup: &Setup) -> Vec<Edit<Self>> {
        self.0.edits(setup)
    }

    fn clutter(&self) -> f64 {
        self.0.clutter()
    }

    fn variant(&self) -> Option<(Self, &'static str)> {
        self.0.variant()
    }

    fn measure(&self, extent: &mut Extent) {
        self.0.measure(extent);
    }

    fn origin(&self) -> Option<String> {
        self.0.origin()
    }
}

trait AnswerObject: Any + ToJson + Send + Sync {}

impl<A: Answer> AnswerObject for A {}

#[derive(Clone)]
pub(crate) struct AnyAnswer(Arc<dyn AnswerObject>);

impl AnyAnswer {
    pub fn new<A: Answer>(answer: A) -> Self {
        Self(Arc::new(answer))
    }

    pub fn typed<A: Answer>(&self) -> &A {
        (&*self.0 as &dyn Any).downcast_ref().expect(OWN_TYPE)
    }
}

impl ToJson for AnyAnswer {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
    }
}
