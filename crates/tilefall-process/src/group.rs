//! Keeps track of the processes that a program starts, so that none outlives its run.
//!
//! A program gets its own process group, which is killed when it ends. On Linux, a process that
//! leaves the group is adopted by this one once its parent is gone, and is killed then.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use crate::proc::{self, Activity};

/// Whether [`stop_all`] has been called. A spawn holds the read lock until its child is in
/// `RUNNING`, so whoever holds the write lock knows every child.
static STOPPED: RwLock<bool> = RwLock::new(false);
static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
static KILLS_ORPHANS: AtomicBool = AtomicBool::new(false);

fn running() -> MutexGuard<'static, Vec<Pid>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sets up this whole process to judge programs. They inherit a stack limit of `stack_bytes`, or
/// of a quarter of the machine's memory, and dump no core. From here on, any child that was not
/// started through this crate is taken for one that a program left behind, and killed.
pub fn set_up_judging(stack_bytes: u64) {
    // The limit is also the size of each thread's stack, and one that the machine could not hold is refused.
    let stack_bytes = stack_bytes.min(proc::physical_memory().map_or(u64::MAX, |bytes| bytes / 4));
    // Each of these only makes judging fairer, so one that the system refuses is no error.
    for (resource, wanted) in [(Resource::Stack, stack_bytes), (Resource::Core, 0)] {
        let maximum = process::getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
        let _ = process::setrlimit(resource, Rlimit { current, maximum });
    }
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
    KILLS_ORPHANS.store(true, Ordering::Relaxed);
}

/// Kills every program that is running, with all that it started, and lets no more start.
pub fn stop_all() {
    let mut stopped = STOPPED.write().unwrap_or_else(PoisonError::into_inner);
    *stopped = true;
    for &leader in running().iter() {
        kill(leader);
    }
    drop(stopped);
    // Each run now ends by itself, and cleans up after its program.
    while !running().is_empty() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

/// Whether [`stop_all`] has been called.
pub fn is_stopped() -> bool {
    *STOPPED.read().unwrap_or_else(PoisonError::into_inner)
}

/// A running program's process group.
pub(crate) struct ProcessGroup {
    pub(crate) leader: Pid,
}

impl ProcessGroup {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let stopped = STOPPED.read().unwrap_or_else(PoisonError::into_inner);
        if *stopped {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_child(&child);
        running().push(leader);
        Ok((Self { leader }, child))
    }

    pub(crate) fn kill(&self) {
        kill(self.leader);
    }

    /// Kills what the leader left behind, once it has been reaped. Returns whether it left any.
    pub(crate) fn clean_up(&self) -> bool {
        let had_members = process::kill_process_group(self.leader, Signal::KILL).is_ok();
        while had_members
            && matches!(process::waitpgid(self.leader, WaitOptions::empty()), Ok(Some(_)))
        {}
        kill_orphans() | had_members
    }

    /// Lists the leader, and the members that this process has adopted. All others descend from those.
    fn roots(&self) -> Vec<Pid> {
        let mut roots = proc::children_of_main_thread();
        roots.retain(|&pid| pid != self.leader && process::getpgid(Some(pid)) == Ok(self.leader));
        roots.push(self.leader);
        roots
    }

    /// Adds up the activity of its processes. Without Linux's `/proc` they always seem idle.
    pub(crate) fn activity(&self) -> Activity {
        let mut total = Activity::default();
        let mut pending = self.roots();
        while let Some(pid) = pending.pop() {
            let activity = proc::activity(pid).unwrap_or_default();
            total.processor_time += activity.processor_time;
            total.is_runnable |= activity.is_runnable;
            pending.extend(proc::children(pid));
        }
        total
    }

    /// Whether its living processes hold more than `limit` resident bytes together, or one of them
    /// ever has. Without Linux's `/proc` they never do.
    pub(crate) fn exceeds_memory(&self, limit: u64) -> bool {
        let mut pending = Vec::from_iter(self.roots().into_iter().map(|pid| (pid, None)));
        let mut members = Vec::new();
        let mut total = 0;
        while let Some((pid, parent)) = pending.pop() {
            let Some(memory) = proc::memory(pid) else { continue };
            if memory.peak > limit {
                return true;
            }
            // Until a child of `vfork` starts its program, its memory is its parent's very own.
            if parent != Some(memory) {
                members.push(pid);
                total += memory.resident;
            }
            pending.extend(proc::children(pid).into_iter().map(|child| (child, Some(memory))));
        }
        // That total counts a shared page once for each process, so it is only an upper bound.
        total > limit && shared_out(&members) > limit
    }
}

/// Adds up the proportional set sizes of processes, in which a page counts once in all.
///
/// The shares move whenever a process starts or ends, and they cannot all be read at one instant.
/// So each is read twice, and the lesser counts.
fn shared_out(members: &[Pid]) -> u64 {
    let read = || members.iter().map(|&pid| proc::proportional_memory(pid).unwrap_or(0));
    let first = Vec::from_iter(read());
    read().zip(first).map(|(second, first)| second.min(first)).sum()
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        running().retain(|&leader| leader != self.leader);
    }
}

fn kill(leader: Pid) {
    // The leader may have left its group.
    let _ = process::kill_process_group(leader, Signal::KILL);
    let _ = process::kill_process(leader, Signal::KILL);
}

/// Kills the adopted processes that belong to no running program, and says if there were any.
fn kill_orphans() -> bool {
    let orphans = || {
        let mut pids = proc::children_of_main_thread();
        let running = running();
        let is_running = |pid| running.contains(&pid);
        pids.retain(|&pid| !is_running(pid) && !process::getpgid(Some(pid)).is_ok_and(is_running));
        pids
    };
    let mut found = false;
    while KILLS_ORPHANS.load(Ordering::Relaxed) && !orphans().is_empty() {
        let _no_spawns = STOPPED.write().unwrap_or_else(PoisonError::into_inner);
        for pid in orphans() {
            // One that has gained privileges cannot be killed, and waiting for it would never end.
            if process::kill_process(pid, Signal::KILL).is_err() {
                return true;
            }
            let _ = process::waitpid(Some(pid), WaitOptions::empty());
            found = true;
        }
    }
    found
}
