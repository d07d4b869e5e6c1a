//! The `hitproof` command, run as a user runs it.

mod project;
mod puppet;

mod check;
mod contract;
mod help;
mod misbehaving;
mod output;
mod replay;
mod serve;
#[cfg(unix)]
mod signals;
mod tolerated;
mod trace;
mod trace_files;
mod tunnel;
mod version_1;
