//! Signals that end a run early. Adapters have process groups of their own, so only we can end them.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal;

use crate::error::{Error, ErrorKind, Result};

/// Set on Ctrl-C and its like. Every wait for an adapter then ends.
pub(crate) static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, a signal that would end the process sets [`INTERRUPTED`] instead.
pub(crate) fn catch_interrupts() -> Result<()> {
    let mut signals = vec![signal::SIGINT, signal::SIGTERM];
    #[cfg(unix)]
    signals.extend([signal::SIGQUIT].into_iter().chain((!is_hangup_ignored()).then_some(signal::SIGHUP)));
    #[cfg(windows)]
    signals.push(signal::SIGBREAK);
    signals
        .into_iter()
        .try_for_each(|signal| signal_hook::flag::register(signal, INTERRUPTED.clone()).map(drop))
        .map_err(|error| Error::new(ErrorKind::Io, format!("cannot handle signals: {error}")))
}

/// Whether we run under `nohup`. Asking the system takes `unsafe`, but a child inherits the answer.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    std::process::Command::new("/bin/sh")
        .args(["-c", "kill -s HUP $$"])
        .output()
        .is_ok_and(|output| output.status.success())
}
