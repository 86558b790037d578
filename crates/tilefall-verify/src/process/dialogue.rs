//! A program that stays running, and answers each line that it is sent with one of its own.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::Ending;
use super::group::{self, ProcessGroup};
use super::reap::reap;

/// How often a silent program is looked at, to see whether it has ended or grown too large.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const LONGEST_LINE: usize = 16 << 20;
const MOST_MEMORY: u64 = 4 << 30;
/// The end of standard error that is kept.
const STDERR_BYTES: usize = 2048;

/// A running program. It is killed when this is dropped, with all that it started.
pub(crate) struct Dialogue {
    group: ProcessGroup,
    stdin: Option<OwnedFd>,
    /// Standard output and standard error, while they are open.
    pipes: [Option<OwnedFd>; 2],
    /// What it has written, and has not been returned as a line.
    pub(crate) unread: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
    ending: Option<Ending>,
}

impl Dialogue {
    pub(crate) fn start(name: &OsString, arguments: &[OsString]) -> io::Result<Self> {
        let mut command = Command::new(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = ProcessGroup::spawn(&mut command)?;
        let stdin = child.stdin.take().map(OwnedFd::from);
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        let dialogue =
            Self { group, stdin, pipes, unread: Vec::new(), stderr: Vec::new(), ending: None };
        // A program that does not read must not hold this one up.
        dialogue.stdin.iter().try_for_each(|stdin| rustix::io::ioctl_fionbio(stdin, true))?;
        Ok(dialogue)
    }

    /// Sends some bytes, and returns the next line that is not blank, or else why none came.
    ///
    /// It fails once [`stop_all`](super::stop_all) has been called.
    pub(crate) fn exchange(
        &mut self,
        mut request: &[u8],
        limit: Duration,
    ) -> io::Result<Result<Vec<u8>, Ending>> {
        let (start, mut searched) = (Instant::now(), 0);
        let mut next_look = POLL_INTERVAL;
        loop {
            while let Some(end) = self.unread[searched..].iter().position(|&byte| byte == b'\n') {
                let line = searched..searched + end;
                searched = line.end + 1;
                if !self.unread[..line.end].trim_ascii_end().is_empty() {
                    return Ok(Ok(self.unread.drain(..searched).collect()));
                }
                searched += self.unread[searched..]
                    .iter()
                    .take_while(|byte| byte.is_ascii_whitespace())
                    .count();
            }
            searched = self.unread.len();
            if self.unread.len() > LONGEST_LINE {
                return Ok(Err(Ending::Flooded));
            }
            request = self.send(request);
            let has_read = self.read(
                !request.is_empty(),
                if self.ending.is_some() { Duration::ZERO } else { POLL_INTERVAL },
            )?;
            if group::is_stopped() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            if let Some(ending) = self.ending.filter(|_| !has_read) {
                return Ok(Err(ending));
            }
            let elapsed = start.elapsed();
            if elapsed >= next_look || self.pipes[0].is_none() {
                next_look = elapsed + POLL_INTERVAL;
                self.look()?;
                if self.ending.is_none() && self.group.exceeds_memory(MOST_MEMORY) {
                    return Ok(Err(Ending::OutOfMemory));
                }
            }
            if elapsed > limit && !self.unread[searched..].trim_ascii_start().contains(&b'\n') {
                return Ok(Err(self.ending.unwrap_or(Ending::OutOfTime)));
            }
        }
    }

    /// Ends its input, and returns the next line as [`Dialogue::exchange`] does.
    pub(crate) fn close(&mut self, limit: Duration) -> io::Result<Result<Vec<u8>, Ending>> {
        self.stdin = None;
        self.exchange(&[], limit)
    }

    /// Takes in what it has written by now.
    pub(crate) fn catch_up(&mut self) {
        _ = self.read(false, Duration::ZERO);
    }

    /// Writes what the pipe will take, and returns the rest.
    fn send<'a>(&self, request: &'a [u8]) -> &'a [u8] {
        match self
            .stdin
            .as_ref()
            .filter(|_| !request.is_empty())
            .map(|stdin| rustix::io::write(stdin, request))
        {
            Some(Ok(written)) => &request[written..],
            Some(Err(Errno::AGAIN | Errno::INTR)) => request,
            // A program that has closed its input is reported by how it ends.
            Some(Err(_)) | None => &[],
        }
    }

    /// Notes its ending, if it has ended.
    fn look(&mut self) -> io::Result<()> {
        if self.ending.is_none()
            && let Some((status, _)) = reap(self.group.leader, false)?
        {
            let exited = Ending::Exited(status.code().unwrap_or(1));
            self.ending = Some(status.signal().map_or(exited, Ending::Signalled));
            self.group.clean_up();
        }
        Ok(())
    }

    /// Waits for output, or for room to write if it `is_writing`. Returns whether there was output.
    fn read(&mut self, is_writing: bool, wait: Duration) -> io::Result<bool> {
        let readable = self.pipes.iter().flatten().map(|pipe| (pipe, PollFlags::IN));
        let writable = self.stdin.iter().filter(|_| is_writing).map(|pipe| (pipe, PollFlags::OUT));
        let mut polled = Vec::from_iter(
            readable
                .chain(writable)
                .map(|(pipe, flags)| PollFd::from_borrowed_fd(pipe.as_fd(), flags)),
        );
        // Once its output has closed it is about to end, which no pipe announces.
        let wait = if self.pipes[0].is_none() { wait.min(Duration::from_millis(1)) } else { wait };
        match poll(&mut polled, Some(&Timespec { tv_sec: 0, tv_nsec: wait.subsec_nanos().into() }))
        {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let ready = Vec::from_iter(polled.iter().map(|file| !file.revents().is_empty()));
        let open = self
            .pipes
            .iter_mut()
            .zip([&mut self.unread, &mut self.stderr])
            .filter(|(pipe, _)| pipe.is_some());
        let mut has_read = false;
        for ((pipe, text), _) in open.zip(ready).filter(|&(_, ready)| ready) {
            text.reserve(16 << 10);
            match pipe.as_ref().map_or(Ok(0), |pipe| {
                rustix::io::read(pipe, rustix::buffer::spare_capacity(text))
            })? {
                0 => *pipe = None,
                _ => has_read = true,
            }
        }
        self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_BYTES));
        Ok(has_read)
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        if self.ending.is_none() {
            self.group.kill();
            _ = reap(self.group.leader, true);
            self.group.clean_up();
        }
    }
}
