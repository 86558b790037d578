//! This module runs code that may never end.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::verdict::Failure;

/// Runs a job on a new thread, which also gives it a circuit of its own, and waits for it until the
/// time is up or the result is not wanted.
pub(crate) fn within<T: Send + 'static>(
    timeout: Duration,
    is_wanted: impl Fn() -> bool,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    let (sender, receiver) = mpsc::channel();
    // Copying a query recurses as deep as the circuit is.
    let thread = thread::Builder::new().stack_size(64 << 20);
    thread.spawn(move || sender.send(job()).is_ok()).expect("the system can start a thread");
    let start = Instant::now();
    while let Some(left) = timeout.checked_sub(start.elapsed()).filter(|_| is_wanted()) {
        match receiver.recv_timeout(left.min(Duration::from_millis(100))) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Failure::Unproved("it panicked".to_owned()));
            }
        }
    }
    Err(Failure::OutOfTime)
}
