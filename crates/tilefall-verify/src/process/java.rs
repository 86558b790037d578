//! Tells a Java virtual machine about the memory limit, as a judge does.
//!
//! Left alone, it sizes its heap by the machine's memory, and lets garbage pile up accordingly. A
//! right program would then pass on a small machine and break the limit on a large one.

use std::ffi::OsString;
use std::process::Command;

/// Every JVM reads this, even one that a script starts. Its own command line has the last word.
const OPTIONS: &str = "JAVA_TOOL_OPTIONS";

/// Limits the heap to three quarters of `memory`. The rest is for the JVM itself.
pub(super) fn limit_heap(command: &mut Command, memory: u64) {
    // A JVM refuses to start with a heap that is tiny, or too large to reserve.
    let megabytes = ((memory >> 20) * 3 / 4).clamp(16, 1 << 16);
    let mut options = OsString::from(format!("-Xmx{megabytes}m "));
    options.push(std::env::var_os(OPTIONS).unwrap_or_default());
    command.env(OPTIONS, options);
}

/// Whether a failed program's standard error says that its heap was full.
pub(super) fn ran_out_of_heap(stderr: &[u8]) -> bool {
    String::from_utf8_lossy(stderr).contains("java.lang.OutOfMemoryError: Java heap space")
}
