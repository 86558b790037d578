//! What Linux's `/proc` tells about processes. Other systems know nothing here.

#[cfg(not(target_os = "linux"))]
pub(super) use elsewhere::*;
#[cfg(target_os = "linux")]
pub(super) use linux::*;

#[cfg(target_os = "linux")]
mod linux {
    use procfs::process::{Process, Task};
    use rustix::process::Pid;

    /// Returns the most resident bytes that a living process has held.
    pub fn peak_memory(pid: Pid) -> Option<u64> {
        Some(Process::new(pid.as_raw_pid()).ok()?.status().ok()?.vmhwm? * 1024)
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

    pub fn peak_memory(_: Pid) -> Option<u64> {
        None
    }

    pub fn children(_: Pid) -> Vec<Pid> {
        Vec::new()
    }

    pub fn children_of_main_thread() -> Vec<Pid> {
        Vec::new()
    }
}
