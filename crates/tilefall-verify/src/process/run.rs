//! Runs one program on one input.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, getpid};

use super::files::WorkFolder;
use super::group::{self, ProcessGroup};
use super::reap::reap;
use super::{java, proc};

const MEGABYTE: u64 = 1 << 20;
/// How often a running program's memory and time are looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(4);
/// The end of standard error that is kept.
const STDERR_BYTES: usize = 2048;

/// What a program may use on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Wall-clock time.
    pub time: Duration,
    /// Peak resident bytes, with shared pages counted once. Address space is not limited, since that breaks the JVM and Go.
    pub memory: u64,
    /// Bytes of output.
    pub output: usize,
}

impl Limits {
    pub(crate) fn new(seconds: u64, megabytes: u64) -> Self {
        let time = Duration::from_secs(seconds);
        Self { time, memory: megabytes * MEGABYTE, output: 16 * MEGABYTE as usize }
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By itself, with this code.
    Exited(i32),
    /// By this signal.
    Signalled(i32),
    /// It was stopped at the time limit.
    OutOfTime,
    /// It went past the memory limit.
    OutOfMemory,
    /// It was stopped at the output limit.
    Flooded,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "it exited with code {code}"),
            Self::Signalled(signal) => {
                let name = match signal {
                    libc::SIGSEGV => " (SIGSEGV: a bad memory access or a stack overflow)",
                    libc::SIGABRT => " (SIGABRT: a failed assertion or an uncaught exception)",
                    libc::SIGFPE => " (SIGFPE: a division by zero)",
                    libc::SIGBUS => " (SIGBUS)",
                    libc::SIGILL => " (SIGILL)",
                    libc::SIGKILL => " (SIGKILL)",
                    libc::SIGTERM => " (SIGTERM)",
                    _ => "",
                };
                write!(f, "it was killed by signal {signal}{name}")
            }
            Self::OutOfTime => f.write_str("it was still running at the time limit"),
            Self::OutOfMemory => f.write_str("it went past the memory limit"),
            Self::Flooded => f.write_str("it went past the output limit"),
        }
    }
}

/// What a program did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output, or its output file if it was run [with files](Program::with_files).
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: Vec<u8>,
    /// Wall-clock time.
    pub time: Duration,
    /// Whether it left processes running, which have been killed.
    pub left_processes: bool,
}

/// A command and its limits.
#[derive(Clone, Debug)]
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    limits: Limits,
    file_stem: Option<String>,
}

impl Program {
    /// Describes a program that is started directly, with no shell.
    pub fn new(name: OsString, arguments: Vec<OsString>, limits: Limits) -> Self {
        Self { name, arguments, limits, file_stem: None }
    }

    /// Makes it a program that reads `STEM.in` and writes `STEM.out`, as on USACO's judge.
    ///
    /// Each run then starts in a new temporary folder, with nothing on standard input, and its
    /// standard output is dropped. Words of the command that name files become absolute paths.
    #[must_use]
    pub fn with_files(self, stem: impl Into<String>) -> Self {
        Self { file_stem: Some(stem.into()), ..self }
    }

    /// Runs it with `input` on its standard input, or in its input file.
    ///
    /// # Errors
    ///
    /// It fails once [`stop_all`](super::stop_all) has been called, and with the system's own error
    /// if the program cannot start. Any other error has no [`io::Error::raw_os_error`], and says
    /// what went wrong, such as an unusable temporary folder.
    pub fn run(&self, input: &[u8]) -> io::Result<Run> {
        let unusable = |error| {
            let folder = tempfile::env::temp_dir();
            let what = format!("cannot use the temporary folder {}", folder.display());
            explained(&format!("{what} (TMPDIR chooses another)"), &error)
        };
        if let Some(stem) = self.file_stem.as_ref().filter(|stem| stem.contains('/')) {
            return Err(io::Error::other(format!("`{stem}` is a path, and not a file's name")));
        }
        let folder = self.file_stem.as_ref().map(|stem| WorkFolder::new(stem, input));
        let folder = folder.transpose().map_err(unusable)?;
        let mut command;
        if let Some(folder) = &folder {
            command = folder.command(&self.name, &self.arguments)?;
            command.stdin(Stdio::null()).stdout(Stdio::null());
        } else {
            // The input is a file, as on a judge, so a program may map it or not read it at all.
            let file = temporary_file(input).map_err(unusable)?;
            command = Command::new(&self.name);
            command.args(&self.arguments).stdin(file).stdout(Stdio::piped());
        }
        command.stderr(Stdio::piped());
        java::limit_heap(&mut command, self.limits.memory);

        let start = Instant::now();
        let (group, child) = ProcessGroup::spawn(&mut command)?;
        let run = self.finish(&group, Output::of(child, folder), start);
        if group::is_stopped() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        run.map_err(|error| explained("cannot watch the running program", &error))
    }

    /// Sees a program that has started to its end, and cleans up after it.
    fn finish(&self, group: &ProcessGroup, mut output: Output, start: Instant) -> io::Result<Run> {
        let watched = self.watch(group, &mut output, start);
        let time = start.elapsed();
        if !matches!(watched, Ok(Ok(_))) {
            group.kill();
            reap(group.leader, true)?;
        }
        let left_processes = group.clean_up() && matches!(watched, Ok(Ok(_)));
        while output.stdout.len() <= self.limits.output && output.read(None, Duration::ZERO)? {}
        if let Some(folder) = &output.folder {
            output.stdout = folder.output((self.limits.output as u64).saturating_add(1))?;
        }

        let ending = match watched? {
            Err(breach) => breach,
            // On Linux a child's peak starts at its parent's, so only a higher one is its own.
            Ok((_, peak))
                if peak > self.limits.memory
                    && Some(peak) > proc::memory(getpid()).map(|own| own.peak) =>
            {
                Ending::OutOfMemory
            }
            Ok((status, _)) if !status.success() && java::ran_out_of_heap(&output.stderr) => {
                Ending::OutOfMemory
            }
            Ok(_) if output.stdout.len() > self.limits.output => Ending::Flooded,
            Ok((status, _)) => status
                .signal()
                .map_or(Ending::Exited(status.code().unwrap_or(1)), Ending::Signalled),
        };
        Ok(Run { ending, stdout: output.stdout, stderr: output.stderr, time, left_processes })
    }

    /// Drains the output until the program ends, or breaks a limit.
    fn watch(
        &self,
        group: &ProcessGroup,
        output: &mut Output,
        start: Instant,
    ) -> io::Result<Result<(ExitStatus, u64), Ending>> {
        let exit = exit_notice(group.leader);
        let mut next_poll = POLL_INTERVAL;
        loop {
            output.read(exit.as_ref(), POLL_INTERVAL)?;
            if let Some(ended) = reap(group.leader, false)? {
                return Ok(Ok(ended));
            }
            let elapsed = start.elapsed();
            if output.length() > self.limits.output as u64 {
                return Ok(Err(Ending::Flooded));
            }
            if elapsed >= next_poll {
                if group.exceeds_memory(self.limits.memory) {
                    return Ok(Err(Ending::OutOfMemory));
                }
                // Measuring shared memory holds the program up, so a slow look is taken less often.
                next_poll = elapsed + POLL_INTERVAL.max(5 * (start.elapsed() - elapsed));
            }
            if elapsed > self.limits.time {
                return Ok(Err(Ending::OutOfTime));
            }
        }
    }
}

fn temporary_file(contents: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(contents)?;
    file.rewind().map(|()| file)
}

fn explained(what: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{what}: {error}"))
}

/// Opens a file that becomes readable when the process ends. Without one, its end is noticed late.
fn exit_notice(_process: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    return rustix::process::pidfd_open(_process, rustix::process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    None
}

struct Output {
    /// Standard output and standard error, while they are open.
    pipes: [Option<OwnedFd>; 2],
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    /// Where the output file is, if there is one in place of standard output.
    folder: Option<WorkFolder>,
}

impl Output {
    fn of(mut child: Child, folder: Option<WorkFolder>) -> Self {
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Self { pipes, stdout: Vec::new(), stderr: Vec::new(), folder }
    }

    fn length(&self) -> u64 {
        self.folder.as_ref().and_then(WorkFolder::output_length).unwrap_or(self.stdout.len() as u64)
    }

    /// Waits for output, for `also` or for the time to pass. Returns whether there was output.
    fn read(&mut self, also: Option<&OwnedFd>, wait: Duration) -> io::Result<bool> {
        let files = self.pipes.iter().flatten().chain(also);
        let mut polled: Vec<_> =
            files.map(|file| PollFd::from_borrowed_fd(file.as_fd(), PollFlags::IN)).collect();
        match poll(&mut polled, Some(&Timespec { tv_sec: 0, tv_nsec: wait.subsec_nanos().into() }))
        {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let ready: Vec<bool> = polled.iter().map(|file| !file.revents().is_empty()).collect();

        let open = self
            .pipes
            .iter_mut()
            .zip([&mut self.stdout, &mut self.stderr])
            .filter(|(pipe, _)| pipe.is_some());
        let (mut buffer, mut any) = ([0; 16 << 10], false);
        for ((pipe, text), _) in open.zip(ready).filter(|&(_, ready)| ready) {
            match pipe.as_ref().map_or(Ok(0), |pipe| rustix::io::read(pipe, &mut buffer))? {
                0 => *pipe = None,
                length => {
                    text.extend_from_slice(&buffer[..length]);
                    any = true;
                }
            }
        }
        self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_BYTES));
        Ok(any)
    }
}
