//! The `hitproof` command, run as a user runs it.

mod project;
mod puppet;

mod accept;
mod caller;
mod check;
mod contract;
#[cfg(unix)]
mod docs;
mod evidence;
mod files;
mod godot;
mod help;
mod init;
mod junit;
mod maps;
mod misbehaving;
mod output;
mod play;
mod replay;
mod serve;
#[cfg(unix)]
mod signals;
mod tolerated;
mod trace;
mod trace_files;
mod tunnel;
mod version_1;
