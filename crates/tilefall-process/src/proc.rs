//! What Linux's `/proc` tells about processes. Other systems know nothing here.

use std::time::Duration;

#[cfg(not(target_os = "linux"))]
pub(crate) use elsewhere::*;
#[cfg(target_os = "linux")]
pub(crate) use linux::*;

/// The resident bytes of one process, shared pages included.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Memory {
    /// The most that it has held.
    pub(crate) peak: u64,
    pub(crate) resident: u64,
    /// The part that is mapped from files. `fork` does not hand those pages on, so this tells a
    /// copy of an address space from the original.
    files: u64,
}

/// What one process or several are doing with the processor.
#[derive(Clone, Copy, Default)]
pub(crate) struct Activity {
    /// The time used so far, with that of the children that have been waited for.
    pub(crate) processor_time: Duration,
    /// Whether a thread is running, or waiting for a processor.
    pub(crate) is_runnable: bool,
}

#[cfg(target_os = "linux")]
mod linux {
    use std::time::Duration;

    use procfs::Current;
    use procfs::process::{Process, Task};
    use rustix::process::Pid;

    use super::{Activity, Memory};

    /// Returns the bytes of memory that the machine has.
    pub fn physical_memory() -> Option<u64> {
        Some(procfs::Meminfo::current().ok()?.mem_total)
    }

    /// Returns the activity of a process that has not been reaped.
    pub fn activity(pid: Pid) -> Option<Activity> {
        let process = Process::new(pid.as_raw_pid()).ok()?;
        let stat = process.stat().ok()?;
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime).unsigned_abs();
        let processor_time = Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        let is_runnable = |thread: Task| thread.stat().is_ok_and(|stat| stat.state == 'R');
        let is_runnable = stat.state == 'R' || process.tasks().ok()?.flatten().any(is_runnable);
        Some(Activity { processor_time, is_runnable })
    }

    /// Returns the memory of a living process.
    pub fn memory(pid: Pid) -> Option<Memory> {
        let status = Process::new(pid.as_raw_pid()).ok()?.status().ok()?;
        let [peak, resident, files] =
            [status.vmhwm?, status.vmrss?, status.rssfile.unwrap_or(0)].map(|size| size * 1024);
        Some(Memory { peak, resident, files })
    }

    /// Returns the resident bytes of a process, with each page divided among those that share it.
    /// This walks its page tables, which takes milliseconds.
    pub fn proportional_memory(pid: Pid) -> Option<u64> {
        let rollup = Process::new(pid.as_raw_pid()).ok()?.smaps_rollup().ok()?;
        rollup.memory_map_rollup.iter().next()?.extension.map.get("Pss").copied()
    }

    /// Lists the children of all the threads of a process.
    pub fn children(pid: Pid) -> Vec<Pid> {
        let threads = Process::new(pid.as_raw_pid()).and_then(|process| process.tasks());
        threads.into_iter().flatten().flatten().flat_map(children_of_thread).collect()
    }

    /// Lists the children of our main thread, to which Linux hands orphans.
    pub fn children_of_main_thread() -> Vec<Pid> {
        let thread = Process::myself().and_then(|process| process.task_main_thread());
        thread.into_iter().flat_map(children_of_thread).collect()
    }

    fn children_of_thread(thread: Task) -> impl Iterator<Item = Pid> {
        thread.children().into_iter().flatten().filter_map(|pid| Pid::from_raw(pid as i32))
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use rustix::process::Pid;

    use super::{Activity, Memory};

    pub fn physical_memory() -> Option<u64> {
        None
    }

    pub fn activity(_: Pid) -> Option<Activity> {
        None
    }

    pub fn memory(_: Pid) -> Option<Memory> {
        None
    }

    pub fn proportional_memory(_: Pid) -> Option<u64> {
        None
    }

    pub fn children(_: Pid) -> Vec<Pid> {
        Vec::new()
    }

    pub fn children_of_main_thread() -> Vec<Pid> {
        Vec::new()
    }
}
