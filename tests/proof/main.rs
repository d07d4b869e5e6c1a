//! Checks the checker: the oracle against a second one, the judges against their rules, and both against laws.
//!
//! `HITPROOF_PROOF_CASES` sets how many cases the two oracles are compared on.

mod agreement;
mod convex;
mod coverage;
mod draw;
mod judges;
mod laws;
#[cfg(feature = "toml")]
mod recordings;
mod second;
mod tunnel;
