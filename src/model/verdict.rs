//! What a judge says of one answer.

use crate::oracle::script::Id;

/// A kind of fault. Its name is a promise: it never changes meaning.
#[derive(Debug, PartialEq)]
pub(crate) struct Code {
    pub name: &'static str,
    /// Why the answer is wrong.
    pub why: &'static str,
    /// The mistake that often lies behind it. It is shown as a guess.
    pub cause: &'static str,
    /// Wider faults that explain this one if they are about as frequent. It is then not reported beside them.
    pub part_of: &'static [&'static str],
    /// Faults of another kind, which explain this one only if they are more frequent.
    pub follows: &'static [&'static str],
    /// Diagnoses that explain this one however seldom they can be made.
    pub symptom_of: &'static [&'static str],
}

/// Defines a suite's codes, and `ALL` of them.
macro_rules! codes {
    ($($constant:ident = $name:literal $(part of [$($wider:literal),*])? $(follows [$($other:literal),*])? $(symptom of [$($diagnosis:literal),*])?, $why:literal, $cause:literal;)*) => {
        $(pub(crate) const $constant: &$crate::model::Code =
            &$crate::model::Code { name: $name, why: $why, cause: $cause, part_of: &[$($($wider),*)?], follows: &[$($($other),*)?], symptom_of: &[$($($diagnosis),*)?] };)*
        pub(crate) const ALL: &[&$crate::model::Code] = &[$($constant),*];
    };
}
pub(crate) use codes;

/// A kind of case, which the report counts.
#[derive(Debug)]
pub(crate) struct Class {
    pub name: &'static str,
    /// What it takes to get such a case. Empty if it only helps to tell the cause, and so is not listed.
    pub needs: &'static str,
    /// The likely cause of a fault that shows only in this class.
    pub hint: &'static str,
}

impl Class {
    pub fn is_listed(&self) -> bool {
        !self.needs.is_empty()
    }
}

/// Defines a suite's classes, each as a bit, and `ALL` of them.
macro_rules! classes {
    ($($constant:ident = $name:literal $(needs $needs:expr)? $(, hint $hint:expr)?;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant),* }
        $(pub(crate) const $constant: u64 = 1 << Position::$constant as u64;)*
        pub(crate) const ALL: &[$crate::model::Class] = &[$($crate::model::Class {
            name: $name,
            needs: [$($needs,)? ""][0],
            hint: [$($hint,)? ""][0],
        }),*];
    };
}
pub(crate) use classes;

/// What a class needs that only a narrow domain or a small budget leaves out.
pub(crate) const ROOM: &str = "more cases, or a wider domain";
pub(crate) const NEGATIVE_HINT: &str =
    "Every failing case has a negative coordinate: look for an unsigned type, or rounding towards zero.";
pub(crate) const FAR_HINT: &str =
    "Every failing case has large coordinates: look for a narrower type, or a fixed range.";
pub(crate) const FRACTION_HINT: &str =
    "Every failing case has fractions: look for a cast to whole numbers, or an epsilon.";

/// One wrong thing in an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fault {
    pub code: &'static Code,
    /// In a script: the step, counted from 0, and the two bodies.
    pub place: Option<(usize, Id, Id)>,
}

impl Fault {
    /// In a script: the two bodies, the lower id first.
    pub fn bodies(&self) -> Option<(Id, Id)> {
        self.place.map(|(_, a, b)| (a.min(b), a.max(b)))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Verdict {
    /// One bit for each class of the case.
    pub classes: u64,
    /// The case's place among the 13 by 13 relations of two intervals on two axes.
    pub cell: Option<[u8; 2]>,
    pub faults: Vec<Fault>,
}

impl Verdict {
    pub fn new(classes: u64, code: Option<&'static Code>) -> Self {
        Self {
            classes,
            cell: None,
            faults: code.map_or_else(Vec::new, |code| vec![Fault { code, place: None }]),
        }
    }
}

/// The class if the condition holds, or none.
#[inline]
pub(crate) fn class_if(condition: bool, class: u64) -> u64 {
    u64::from(condition) * class
}
