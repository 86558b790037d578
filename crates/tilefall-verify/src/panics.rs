//! Turns an engine's panic into a mismatch, so that it is shrunk and reported as any other.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use crate::Mismatch;

thread_local! {
    /// While an oracle runs on this thread: where it has panicked, if that is known.
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Keeps the panics that the oracles catch from the current panic hook, which would print each of
/// them or, in a fuzzer, abort. Their places in the source go into the mismatches.
pub fn quiet_caught_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        PLACE.with_borrow_mut(|place| match (place, info.location()) {
            (Some(place), Some(location)) => *place = format!(" at {location}"),
            _ => usual(info),
        });
    }));
}

pub(crate) fn catch(oracle: impl FnOnce() -> Result<(), Mismatch>) -> Result<(), Mismatch> {
    let outer = PLACE.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(oracle));
    let place = PLACE.replace(outer).unwrap_or_default();
    result.unwrap_or_else(|payload| {
        Err(Mismatch::new("an engine", format!("a panic{place}"), "no panic", message(&*payload)))
    })
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
