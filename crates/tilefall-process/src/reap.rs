//! Calls `wait4`, which rustix does not wrap.
//!
//! The `wait4` crate could do this, but its non-blocking call needs a newer Rust than our minimum.
#![allow(unsafe_code)]

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Pid;

/// What a child that has ended used, together with the descendants that it waited for.
pub(crate) struct Reaped {
    pub(crate) status: ExitStatus,
    pub(crate) peak_memory: u64,
    pub(crate) processor_time: Duration,
}

/// Reaps a child. If it is still running, this waits for it where `block` is set, and otherwise
/// returns nothing.
pub(crate) fn reap(child: Pid, block: bool) -> io::Result<Option<Reaped>> {
    const PEAK_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let flags = if block { 0 } else { libc::WNOHANG };
    loop {
        let mut status = 0;
        let mut usage = MaybeUninit::<libc::rusage>::zeroed();
        // SAFETY: both pointers are to live locals of the right types.
        let result =
            unsafe { libc::wait4(child.as_raw_pid(), &raw mut status, flags, usage.as_mut_ptr()) };
        // SAFETY: a `rusage` is plain numbers, so it is valid as zeroes and as the kernel writes it.
        let usage = unsafe { usage.assume_init() };
        match result {
            0 => return Ok(None),
            1.. => {
                return Ok(Some(Reaped {
                    status: ExitStatus::from_raw(status),
                    peak_memory: usage.ru_maxrss as u64 * PEAK_UNIT,
                    processor_time: duration(usage.ru_utime) + duration(usage.ru_stime),
                }));
            }
            _ if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            _ => return Err(io::Error::last_os_error()),
        }
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
