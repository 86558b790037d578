//! Gives this process the time to clean up when it is told to end.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::{io, ptr, thread};

use libc::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
use signal_hook::iterator::Signals;

/// Calls `action` on another thread for each signal that would have ended this process.
///
/// A signal that is ignored, as SIGHUP is under `nohup`, stays ignored.
///
/// # Errors
///
/// It fails if the system refuses a handler or a thread.
pub fn on_termination(action: impl Fn(i32) + Send + 'static) -> io::Result<()> {
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
    let mut signals = Signals::new(fatal.into_iter().filter(|&signal| !is_ignored(signal)))?;
    thread::Builder::new().spawn(move || signals.forever().for_each(action))?;
    Ok(())
}

fn is_ignored(signal: i32) -> bool {
    let mut current = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action the call only writes to `current`, which is valid as zeroes and as
    // whatever the system writes.
    let current = unsafe {
        libc::sigaction(signal, ptr::null(), current.as_mut_ptr());
        current.assume_init()
    };
    current.sa_sigaction == libc::SIG_IGN
}
