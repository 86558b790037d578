//! Times a program so that the machine's load does not count against it.

use std::time::{Duration, Instant};

use crate::ending::Ending;
use crate::group::ProcessGroup;

/// How long a program may take.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimit {
    /// Processor time, over all its threads and processes.
    pub processor: Duration,
    /// Wall-clock time in which none of them runs or waits for a processor.
    pub idle: Duration,
}

impl TimeLimit {
    /// Allows this much processor time, and twice that and two seconds more for sleeping.
    pub fn new(processor: Duration) -> Self {
        Self { processor, idle: 2 * processor + Duration::from_secs(2) }
    }
}

/// Holds a running program to a [`TimeLimit`], by looking at it now and then.
pub(crate) struct Stopwatch {
    limit: TimeLimit,
    latest_look: Instant,
    /// The processor time that it had used at the first look. Reading that any sooner would slow
    /// down the quick replies, which are over before it.
    used_before: Option<Duration>,
    idle: Duration,
}

impl Stopwatch {
    pub(crate) fn start(limit: TimeLimit) -> Self {
        Self { limit, latest_look: Instant::now(), used_before: None, idle: Duration::ZERO }
    }

    /// Returns the limit that the program has broken by now, if any.
    pub(crate) fn look(&mut self, group: &ProcessGroup) -> Option<Ending> {
        let activity = group.activity();
        let now = Instant::now();
        if !activity.is_runnable {
            self.idle += now - self.latest_look;
        }
        self.latest_look = now;
        let used_before = *self.used_before.get_or_insert(activity.processor_time);
        if activity.processor_time.saturating_sub(used_before) > self.limit.processor {
            return Some(Ending::OutOfTime);
        }
        (self.idle > self.limit.idle).then_some(Ending::Idle)
    }
}
