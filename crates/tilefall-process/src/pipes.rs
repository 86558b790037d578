//! Collects what a running program writes.

use std::io;
use std::os::fd::OwnedFd;
use std::process::Child;
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

/// This much is reported from each end of standard error. Java names an error first, and Python last.
const REPORTED_BYTES: usize = 2048;
/// At least this much of its end is kept, which is more than a JVM's longest stack trace.
const KEPT_BYTES: usize = 256 << 10;

/// A program's standard output and standard error.
pub(crate) struct Pipes {
    stdout_pipe: Option<OwnedFd>,
    stderr_pipe: Option<OwnedFd>,
    pub(crate) stdout: Vec<u8>,
    /// The start and the end of standard error.
    pub(crate) stderr: Vec<u8>,
}

impl Pipes {
    pub(crate) fn of(child: &mut Child) -> Self {
        Self {
            stdout_pipe: child.stdout.take().map(OwnedFd::from),
            stderr_pipe: child.stderr.take().map(OwnedFd::from),
            stdout: Vec::new(),
            stderr: Vec::new(),
        }
    }

    pub(crate) fn is_stdout_open(&self) -> bool {
        self.stdout_pipe.is_some()
    }

    /// Waits for output, for `also`, or for less than a second. Returns whether there was output.
    pub(crate) fn read(&mut self, also: Option<PollFd<'_>>, wait: Duration) -> io::Result<bool> {
        let pipes = self.stdout_pipe.iter().chain(&self.stderr_pipe);
        let mut polled: Vec<_> =
            pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)).chain(also).collect();
        let timeout = Timespec { tv_sec: 0, tv_nsec: wait.subsec_nanos().into() };
        match poll(&mut polled, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut ready = polled.iter().map(|file| !file.revents().is_empty());
        let is_stdout_ready = self.stdout_pipe.is_some() && ready.next() == Some(true);
        let is_stderr_ready = self.stderr_pipe.is_some() && ready.next() == Some(true);

        let has_stdout = is_stdout_ready && append(&mut self.stdout_pipe, &mut self.stdout)?;
        let has_stderr = is_stderr_ready && append(&mut self.stderr_pipe, &mut self.stderr)?;
        if self.stderr.len() > 2 * KEPT_BYTES {
            self.stderr.drain(REPORTED_BYTES..self.stderr.len() - KEPT_BYTES);
        }
        Ok(has_stdout || has_stderr)
    }

    /// Returns standard error, without its middle if it is long.
    pub(crate) fn stderr_excerpt(&self) -> String {
        if self.stderr.len() <= 2 * REPORTED_BYTES {
            return String::from_utf8_lossy(&self.stderr).into_owned();
        }
        let start = String::from_utf8_lossy(&self.stderr[..REPORTED_BYTES]);
        let end = String::from_utf8_lossy(&self.stderr[self.stderr.len() - REPORTED_BYTES..]);
        format!("{start}\n...\n{end}")
    }
}

/// Reads once from a pipe that is ready, and closes it at its end. Returns whether it gave anything.
fn append(pipe: &mut Option<OwnedFd>, text: &mut Vec<u8>) -> io::Result<bool> {
    let Some(open) = pipe else { return Ok(false) };
    text.reserve(16 << 10);
    let length = rustix::io::read(open, spare_capacity(text))?;
    if length == 0 {
        *pipe = None;
    }
    Ok(length > 0)
}
