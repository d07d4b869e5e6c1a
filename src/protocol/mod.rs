//! Protocol 1: JSON Lines between the checker and an adapter.

mod caller;
mod child;
pub(crate) mod client;
pub(crate) mod errand;
#[cfg(fuzzing)]
pub mod fuzzing;
pub(crate) mod hello;
mod link;
mod reply;
pub(crate) mod server;
pub(crate) mod signals;
mod silence;

pub(crate) use self::link::log_tail;

/// The version that this crate speaks.
const VERSION: u64 = 1;
