//! Choices among harmless behaviours, and how each is found out.

use super::Fault;
use crate::contract::Rule;

/// A choice among harmless behaviours, and the cases that show which one a subject made.
pub(crate) struct Convention<C> {
    /// Of several that fit the probes, the first is taken.
    pub values: Vec<Rule>,
    /// The value under which every other passes.
    pub loose: Option<Rule>,
    pub strictness: Strictness,
    pub probes: Vec<C>,
    /// Whether a fault that another value would excuse is named after the convention, given whether that is declared.
    pub names: fn(&C, &Fault, bool) -> bool,
}

/// What follows from a convention that is not declared.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strictness {
    /// It must hold everywhere.
    Enforced,
    /// It must hold everywhere, and its values differ in most cases. A stray answer that happens to fit another
    /// value is then a plain fault, not a sign that the subject wavers.
    Pervasive,
    /// If it does not hold everywhere, it is reported with its loose value.
    MayMix,
    /// Its inputs lie outside the contract. What the subject does with them is only described.
    Described,
}

impl<C> Convention<C> {
    pub fn enforced(values: Vec<Rule>, probes: Vec<C>) -> Self {
        Self { values, loose: None, strictness: Strictness::Enforced, probes, names: |_, _, _| true }
    }

    pub fn pervasive(values: Vec<Rule>, probes: Vec<C>) -> Self {
        Self { strictness: Strictness::Pervasive, ..Self::enforced(values, probes) }
    }

    /// A convention of hit or miss.
    pub fn touch(key: fn(crate::contract::Touch) -> Rule, probes: Vec<C>) -> Self {
        use crate::contract::Touch::{Either, Hit, Miss};
        Self { loose: Some(key(Either)), ..Self::enforced(vec![key(Hit), key(Miss)], probes) }
    }
}
