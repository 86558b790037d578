//! Calls `wait4`, which rustix does not wrap.
//!
//! The `wait4` crate could do this, but its non-blocking call needs a newer Rust than our minimum.
#![allow(unsafe_code)]

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::Pid;

/// Returns the status and the peak resident bytes of a child that has ended. If it is still
/// running, this waits for it where `block` is set, and otherwise returns nothing.
pub(super) fn reap(child: Pid, block: bool) -> io::Result<Option<(ExitStatus, u64)>> {
    const PEAK_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let flags = if block { 0 } else { libc::WNOHANG };
    loop {
        let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::zeroed());
        // SAFETY: both pointers are to live locals of the right types, and a `rusage` is plain
        // numbers, so it is valid as zeroes and as whatever the kernel writes.
        let (result, usage) = unsafe {
            let result =
                libc::wait4(child.as_raw_pid(), &raw mut status, flags, usage.as_mut_ptr());
            (result, usage.assume_init())
        };
        match result {
            0 => return Ok(None),
            1.. => {
                return Ok(Some((
                    ExitStatus::from_raw(status),
                    usage.ru_maxrss as u64 * PEAK_UNIT,
                )));
            }
            _ if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            _ => return Err(io::Error::last_os_error()),
        }
    }
}
