//! What every suite is written in terms of: its setup, cases, verdicts, conventions, controls and pictures.

mod case;
mod control;
mod convention;
pub(crate) mod convex;
mod edge;
pub(crate) mod extent;
pub(crate) mod failure;
pub(crate) mod lattice;
pub(crate) mod picture;
pub(crate) mod script;
pub(crate) mod setup;
pub(crate) mod slack;
pub(crate) mod verdict;

pub(crate) use case::{Answer, Case, Edit, Parts, items};
pub(crate) use control::Control;
pub(crate) use convention::{Convention, Strictness};
pub(crate) use edge::Edge;
pub(crate) use picture::Picture;
pub use setup::Capability;
pub(crate) use setup::Setup;
pub(crate) use verdict::{Class, Code, Fault, Verdict, classes, codes};
