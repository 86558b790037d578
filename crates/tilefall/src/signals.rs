//! Ctrl-C, and the other signals that ask a command to end.

use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use anyhow::Result;

const SIGINT: i32 = 2;

/// The latest signal that has come, or 0.
static RECEIVED: AtomicI32 = AtomicI32::new(0);

/// Calls `stop` on another thread whenever such a signal comes, in place of ending at once.
pub fn on_stop(stop: fn()) -> Result<()> {
    let action = move |signal| {
        RECEIVED.store(signal, SeqCst);
        stop();
    };
    #[cfg(unix)]
    tilefall_process::on_termination(action)?;
    #[cfg(not(unix))]
    ctrlc::set_handler(move || action(SIGINT))?;
    Ok(())
}

/// Returns what a shell reports for a process that the signal ended, if one has come.
pub fn exit_code() -> Option<u8> {
    let signal = RECEIVED.load(SeqCst);
    (signal != 0).then_some(128 + signal as u8)
}

/// Whether the signal that has come was Ctrl-C.
pub fn was_ctrl_c() -> bool {
    RECEIVED.load(SeqCst) == SIGINT
}
