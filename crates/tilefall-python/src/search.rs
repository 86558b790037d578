//! Runs a search without the GIL, and answers Ctrl-C while it runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use tilefall_solve::{Budget, Error};

use crate::convert::{Int, value_error};

/// How long native work may go on before Python gets to run its signal handlers.
pub(crate) const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// That of a main thread, for the Shisen-Sho search, which recurses once for each pair.
const STACK_BYTES: usize = 8 << 20;

/// Returns the budget of a solver's `time` and `nodes` arguments, which is a second by default.
pub(crate) fn budget(time: Option<f64>, nodes: Option<Int>) -> PyResult<Budget> {
    match (time, nodes) {
        (Some(_), Some(_)) => Err(value_error("give time or nodes, but not both")),
        (None, Some(nodes)) => nodes.within(0..=u64::MAX, "nodes").map(Budget::Nodes),
        (time, None) => {
            let seconds = time.unwrap_or(1.0);
            Duration::try_from_secs_f64(seconds).map(Budget::Time).map_err(|_| {
                value_error(format_args!("time must be from 0 to 1e19 seconds, not {seconds:?}"))
            })
        }
    }
}

pub(crate) fn solver_error(error: Error) -> PyErr {
    match error {
        Error::BadSize(_) | Error::NoMove(_) | Error::NoDeal(_) | Error::OddKind(_) => {
            value_error(error)
        }
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// Runs `search` on a thread of its own, since only Python's main thread can handle a signal.
///
/// If a handler raises, the flag that `search` was given is set, and the exception is returned at
/// once. The search holds no Python object, so it is left to end by itself.
pub(crate) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    search: impl FnOnce(&AtomicBool) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let (sender, mut receiver) = mpsc::channel();
    let flag = Arc::clone(&stop);
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(search(&flag)))?;
    loop {
        // A receiver is not `Sync`, so only a unique borrow may pass into `detach`.
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(answer) => return answer.map_err(solver_error),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err(
                    "the solver failed, which is a bug in Tilefall",
                ));
            }
        }
    }
}
