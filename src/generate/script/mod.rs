//! Constructs the scripts of `pairs`, `contacts` and `hits`.

pub(crate) mod builder;
mod crowds;
mod figure;
mod flat;
pub(crate) mod probes;
mod queries;
mod reshape;
pub(crate) mod short;
pub(crate) mod shots;
pub(crate) mod stories;
