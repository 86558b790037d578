//! Runs one program on one input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::OwnedFd;
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::process::{Pid, getpid};

use crate::clock::{Stopwatch, TimeLimit};
use crate::ending::Ending;
use crate::files::WorkFolder;
use crate::group::{self, ProcessGroup};
use crate::pipes::Pipes;
use crate::reap::{Reaped, reap};
use crate::{proc, runtimes};

const MEGABYTE: u64 = 1 << 20;
/// How often a running program's memory and time are looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(4);

/// What a program may use on one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Processor time. A program may also sleep or block for twice as long, and two seconds more.
    pub time: Duration,
    /// Peak resident bytes, with shared pages counted once. Address space is not limited, since that breaks the JVM and Go.
    pub memory: u64,
    /// Bytes of output.
    pub output: usize,
}

impl Limits {
    /// Allows this much time and memory, and 16 MB of output.
    pub fn new(seconds: u64, megabytes: u64) -> Self {
        let time = Duration::from_secs(seconds);
        Self { time, memory: megabytes * MEGABYTE, output: 16 * MEGABYTE as usize }
    }
}

/// What a program did.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output, or its output file if it was run [with files](Program::with_files).
    pub stdout: Vec<u8>,
    /// The start and the end of its standard error.
    pub stderr: String,
    /// Processor time.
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
    /// It fails once [`stop_all`](crate::stop_all) has been called, and with the system's own error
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
            command = runtimes::command(&self.name);
            command.args(&self.arguments).stdin(file).stdout(Stdio::piped());
        }
        command.stderr(Stdio::piped());
        runtimes::limit_heap(&mut command, self.limits.memory);

        let (group, mut child) = ProcessGroup::spawn(&mut command)?;
        let running = Running { limits: self.limits, pipes: Pipes::of(&mut child), folder, group };
        let run = running.finish();
        if group::is_stopped() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        run.map_err(|error| explained("cannot watch the running program", &error))
    }
}

/// A program that has started.
struct Running {
    limits: Limits,
    pipes: Pipes,
    /// Where the output file is, if there is one in place of standard output.
    folder: Option<WorkFolder>,
    /// This is dropped last, since [`stop_all`](crate::stop_all) returns once it is gone.
    group: ProcessGroup,
}

impl Running {
    /// Sees the program to its end, and cleans up after it.
    fn finish(mut self) -> io::Result<Run> {
        let watched = self.watch();
        let has_exited = matches!(watched, Ok(Ok(_)));
        let mut time = Duration::ZERO;
        if !has_exited {
            self.group.kill();
            time = reap(self.group.leader, true)?.map_or(time, |killed| killed.processor_time);
        }
        let left_processes = self.group.clean_up() && has_exited;
        while self.pipes.stdout.len() <= self.limits.output
            && self.pipes.read(None, Duration::ZERO)?
        {}
        if let Some(folder) = &self.folder {
            self.pipes.stdout = folder.output((self.limits.output as u64).saturating_add(1))?;
        }
        let ending = match watched? {
            Ok(reaped) => {
                time = reaped.processor_time;
                self.judge(&reaped)
            }
            Err(breach) => breach,
        };
        let stderr = self.pipes.stderr_excerpt();
        Ok(Run { ending, stdout: self.pipes.stdout, stderr, time, left_processes })
    }

    /// Holds a program that ended by itself to the limits, which it may have broken between two looks.
    fn judge(&self, reaped: &Reaped) -> Ending {
        // On Linux a child's peak starts at its parent's, so only a higher one is its own.
        let is_own = |peak| Some(peak) > proc::memory(getpid()).map(|own| own.peak);
        if reaped.peak_memory > self.limits.memory && is_own(reaped.peak_memory) {
            Ending::OutOfMemory
        } else if reaped.processor_time > self.limits.time {
            Ending::OutOfTime
        } else if self.pipes.stdout.len() > self.limits.output {
            Ending::Flooded
        } else {
            Ending::of(reaped.status, &self.pipes.stderr)
        }
    }

    /// Drains the output until the program ends, or breaks a limit.
    fn watch(&mut self) -> io::Result<Result<Reaped, Ending>> {
        let exit = exit_notice(self.group.leader);
        let mut stopwatch = Stopwatch::start(TimeLimit::new(self.limits.time));
        let mut next_look = Instant::now() + POLL_INTERVAL;
        loop {
            let exited = exit.as_ref().map(|exit| PollFd::new(exit, PollFlags::IN));
            self.pipes.read(exited, POLL_INTERVAL)?;
            if let Some(reaped) = reap(self.group.leader, false)? {
                return Ok(Ok(reaped));
            }
            let in_file = self.folder.as_ref().and_then(WorkFolder::output_length);
            if in_file.unwrap_or(self.pipes.stdout.len() as u64) > self.limits.output as u64 {
                return Ok(Err(Ending::Flooded));
            }
            let now = Instant::now();
            if now >= next_look {
                if self.group.exceeds_memory(self.limits.memory) {
                    return Ok(Err(Ending::OutOfMemory));
                }
                if let Some(breach) = stopwatch.look(&self.group) {
                    return Ok(Err(breach));
                }
                // Measuring shared memory holds the program up, so a slow look is taken less often.
                next_look = now + POLL_INTERVAL.max(5 * now.elapsed());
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
