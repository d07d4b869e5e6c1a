//! What every suite uses.

pub(crate) mod boxes;
pub(crate) mod extent;
pub(crate) mod extremes;
pub(crate) mod frame;
pub(crate) mod lattice;
pub(crate) mod orderings;
pub(crate) mod picture;
pub(crate) mod random;
pub(crate) mod setup;
pub(crate) mod simplify;
pub(crate) mod slack;
pub(crate) mod verdict;
