//! The ways in which a program's run ends.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with this code.
    Exited(i32),
    /// By this signal.
    Signalled(i32),
    /// Its language's runtime reported too deep a recursion, with this error.
    OutOfStack(&'static str),
    /// It used more processor time than the limit.
    OutOfTime,
    /// It slept or blocked for too long.
    Idle,
    /// It went past the memory limit.
    OutOfMemory,
    /// It was stopped at the output limit.
    Flooded,
}

impl Ending {
    /// Tells how a program ended by itself.
    pub(crate) fn of(status: ExitStatus, stderr: &[u8]) -> Self {
        if status.success() {
            return Self::Exited(0);
        }
        let exited = Self::Exited(status.code().unwrap_or(1));
        diagnose(stderr).unwrap_or(status.signal().map_or(exited, Self::Signalled))
    }

    /// Whether it met a limit. A run that is close to one may pass when it is repeated.
    pub fn is_at_a_limit(self) -> bool {
        matches!(self, Self::OutOfStack(_) | Self::OutOfTime | Self::Idle | Self::OutOfMemory)
    }
}

/// Looks in a failed program's standard error for a limit that its runtime enforces.
fn diagnose(stderr: &[u8]) -> Option<Ending> {
    let stderr = String::from_utf8_lossy(stderr);
    if stderr.contains("java.lang.OutOfMemoryError: Java heap space") {
        return Some(Ending::OutOfMemory);
    }
    let overflows =
        ["java.lang.StackOverflowError", "RecursionError", "Maximum call stack size exceeded"];
    overflows.into_iter().find(|error| stderr.contains(error)).map(Ending::OutOfStack)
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
            Self::OutOfStack(error) => write!(f, "its recursion went too deep ({error})"),
            Self::OutOfTime => f.write_str("it used more processor time than the limit"),
            Self::Idle => f.write_str("it slept or was blocked until the wall-clock limit"),
            Self::OutOfMemory => f.write_str("it went past the memory limit"),
            Self::Flooded => f.write_str("it went past the output limit"),
        }
    }
}
