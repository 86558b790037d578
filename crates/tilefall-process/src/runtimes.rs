//! Passes the limits on to the runtimes that size their own stacks and heaps, as a judge does.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

use rustix::process::{Resource, getrlimit};

/// The stack that judges give to Java and Node.
const STACK_BYTES: u64 = 64 << 20;

/// Every JVM reads this, even one that a script starts. It comes too late for the main thread's stack.
const JVM_OPTIONS: &str = "JAVA_TOOL_OPTIONS";
/// The `java` launcher reads this before it starts the main thread, from Java 9 on.
const LAUNCHER_OPTIONS: &str = "JDK_JAVA_OPTIONS";

/// Starts a command line for a program, with a judge's stack. The user's own options come later,
/// and so have the last word.
pub(crate) fn command(program: &OsStr) -> Command {
    let java_stack = format!("-Xss{}m", STACK_BYTES >> 20);
    let mut command = Command::new(program);
    prepend(&mut command, LAUNCHER_OPTIONS, &java_stack);
    match Path::new(program).file_name().and_then(OsStr::to_str) {
        // Java 8 takes it on the command line only.
        Some("java") if env::var_os(LAUNCHER_OPTIONS).is_none() => {
            command.arg(java_stack);
        }
        // Node runs on the process's own stack, and crashes if it counts on more than there is.
        Some("node" | "nodejs") => {
            let available = getrlimit(Resource::Stack).current.unwrap_or(u64::MAX);
            let bytes = STACK_BYTES.min(available / 4 * 3);
            command.arg(format!("--stack-size={}", bytes >> 10));
        }
        _ => {}
    }
    command
}

/// Limits a JVM's heap to three quarters of `memory`. The rest is for the JVM itself.
///
/// Left alone, it sizes its heap by the machine's memory, and lets garbage pile up accordingly. A
/// right program would then pass on a small machine and break the limit on a large one.
pub(crate) fn limit_heap(command: &mut Command, memory: u64) {
    // A JVM refuses to start with a heap that is tiny, or too large to reserve.
    let megabytes = ((memory >> 20) * 3 / 4).clamp(16, 1 << 16);
    prepend(command, JVM_OPTIONS, &format!("-Xmx{megabytes}m"));
}

fn prepend(command: &mut Command, variable: &str, option: &str) {
    let mut options = OsString::from(option);
    if let Some(own) = env::var_os(variable) {
        options.push(" ");
        options.push(own);
    }
    command.env(variable, options);
}
