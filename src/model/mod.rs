//! What a suite is written in: its cases and answers, its verdicts, conventions, controls and edges.

mod case;
mod control;
mod convention;
mod edge;
pub(crate) mod extent;
pub(crate) mod failure;
pub(crate) mod verdict;

pub(crate) use case::{Answer, Case, Edit, Parts, items};
pub(crate) use control::Control;
pub(crate) use convention::{Convention, Strictness};
pub(crate) use edge::Edge;
pub(crate) use verdict::{Class, Code, Fault, Verdict, classes, codes};
