//! A program that stays running, and answers each line that it is sent with one of its own.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::io::Errno;

use crate::clock::{Stopwatch, TimeLimit};
use crate::ending::Ending;
use crate::group::{self, ProcessGroup};
use crate::pipes::Pipes;
use crate::reap::reap;
use crate::runtimes;

/// How often a silent program is looked at, to see whether it has ended or broken a limit.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const LONGEST_LINE: usize = 16 << 20;
const MOST_MEMORY: u64 = 4 << 30;

/// A running program. It is killed when this is dropped, with all that it started.
pub struct Dialogue {
    group: ProcessGroup,
    stdin: Option<OwnedFd>,
    pipes: Pipes,
    status: Option<ExitStatus>,
}

impl Dialogue {
    /// Starts a program directly, with no shell.
    ///
    /// # Errors
    ///
    /// It fails if the program cannot start.
    pub fn start(name: &OsString, arguments: &[OsString]) -> io::Result<Self> {
        let mut command = runtimes::command(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = ProcessGroup::spawn(&mut command)?;
        let stdin = child.stdin.take().map(OwnedFd::from);
        let dialogue = Self { group, stdin, pipes: Pipes::of(&mut child), status: None };
        // A program that does not read must not hold this one up.
        dialogue.stdin.iter().try_for_each(|stdin| rustix::io::ioctl_fionbio(stdin, true))?;
        Ok(dialogue)
    }

    /// Sends some bytes, and returns the next line that is not blank, or else why none came.
    ///
    /// # Errors
    ///
    /// It fails once [`stop_all`](crate::stop_all) has been called.
    pub fn exchange(
        &mut self,
        mut request: &[u8],
        limit: TimeLimit,
    ) -> io::Result<Result<Vec<u8>, Ending>> {
        let mut stopwatch = Stopwatch::start(limit);
        let mut next_look = Instant::now() + POLL_INTERVAL;
        let mut searched = 0;
        let mut breach = None;
        loop {
            if let Some(line) = self.take_line(searched) {
                return Ok(Ok(line));
            }
            searched = self.unread().len();
            if searched > LONGEST_LINE {
                return Ok(Err(Ending::Flooded));
            }
            if let Some(breach) = breach {
                return Ok(Err(breach));
            }
            request = self.send(request);
            let has_read = self.read(!request.is_empty())?;
            if group::is_stopped() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if let Some(status) = self.status.filter(|_| !has_read) {
                return Ok(Err(Ending::of(status, &self.pipes.stderr)));
            }
            if Instant::now() >= next_look || !self.pipes.is_stdout_open() {
                next_look = Instant::now() + POLL_INTERVAL;
                breach = self.look(&mut stopwatch)?;
            }
        }
    }

    /// Ends its input, and returns the next line as [`Dialogue::exchange`] does.
    ///
    /// # Errors
    ///
    /// It fails where that method does.
    pub fn close(&mut self, limit: TimeLimit) -> io::Result<Result<Vec<u8>, Ending>> {
        self.stdin = None;
        self.exchange(&[], limit)
    }

    /// Returns what it has written, and has not been returned as a line.
    pub fn unread(&self) -> &[u8] {
        &self.pipes.stdout
    }

    /// Kills it, and returns the start and the end of its standard error.
    pub fn into_stderr(mut self) -> String {
        _ = self.pipes.read(None, Duration::ZERO);
        self.pipes.stderr_excerpt()
    }

    /// Takes out the first line that is not blank. None ends among the first `searched` bytes.
    fn take_line(&mut self, searched: usize) -> Option<Vec<u8>> {
        let unread = &mut self.pipes.stdout;
        let start = searched.max(unread.len() - unread.trim_ascii_start().len());
        let end = start + unread[start..].iter().position(|&byte| byte == b'\n')?;
        Some(unread.drain(..=end).collect())
    }

    /// Writes what the pipe will take, and returns the rest.
    fn send<'a>(&self, request: &'a [u8]) -> &'a [u8] {
        let Some(stdin) = self.stdin.as_ref().filter(|_| !request.is_empty()) else { return &[] };
        match rustix::io::write(stdin, request) {
            Ok(written) => &request[written..],
            Err(Errno::AGAIN | Errno::INTR) => request,
            // A program that has closed its input is reported by how it ends.
            Err(_) => &[],
        }
    }

    /// Notes whether it has ended. If it has not, this returns the limit that it has broken, if any.
    fn look(&mut self, stopwatch: &mut Stopwatch) -> io::Result<Option<Ending>> {
        if self.status.is_some() {
            return Ok(None);
        }
        if let Some(reaped) = reap(self.group.leader, false)? {
            self.status = Some(reaped.status);
            self.group.clean_up();
            return Ok(None);
        }
        if self.group.exceeds_memory(MOST_MEMORY) {
            return Ok(Some(Ending::OutOfMemory));
        }
        let breach = stopwatch.look(&self.group);
        if breach.is_some() {
            // It may have replied and gone to sleep while this process was held up.
            self.pipes.read(None, Duration::ZERO)?;
        }
        Ok(breach)
    }

    /// Waits for output, or for room to write if it `is_writing`. Returns whether there was output.
    fn read(&mut self, is_writing: bool) -> io::Result<bool> {
        let wait = match self.status {
            Some(_) => Duration::ZERO,
            None if self.pipes.is_stdout_open() => POLL_INTERVAL,
            // Once its output has closed it is about to end, which no pipe announces.
            None => Duration::from_millis(1),
        };
        let stdin = self.stdin.as_ref().filter(|_| is_writing);
        self.pipes.read(stdin.map(|stdin| PollFd::new(stdin, PollFlags::OUT)), wait)
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        if self.status.is_none() {
            self.group.kill();
            _ = reap(self.group.leader, true);
            self.group.clean_up();
        }
    }
}
