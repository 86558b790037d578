//! Turns an engine's panic into a mismatch, so that it is shrunk and reported as any other.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

use tilefall_draw::{Difference, Style};

use super::mismatch::Mismatch;

thread_local! {
    /// This is set while an oracle runs on the thread, and holds the place of its panic, if known.
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Silences the panics that the oracles catch, and puts their places in the source into the
/// mismatches. Without this the panic hook prints each of them or, in a fuzzer, aborts.
pub fn quiet_caught_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        PLACE.with_borrow_mut(|place| match (place, info.location()) {
            (Some(place), Some(location)) => *place = format!(" at {location}"),
            _ => usual(info),
        });
    }));
}

/// Runs an oracle, and turns its panic into a mismatch.
pub(super) fn catch(oracle: impl FnOnce() -> Result<(), Mismatch>) -> Result<(), Mismatch> {
    catch_panic(oracle).unwrap_or_else(|(place, message)| {
        let Some((claim, left, right)) = unequal_sides(&message) else {
            return Err(Mismatch::new("an engine", format!("a panic{place}"), "no panic", message));
        };
        let difference = Difference::of_debug_texts(Style::default(), right, left);
        Err(Mismatch::of("its left side", format!("a panic{place} ({claim})"), difference))
    })
}

/// Splits the message of a failed `assert_eq!`, whose values may differ anywhere.
fn unequal_sides(message: &str) -> Option<(&str, &str, &str)> {
    let (claim, sides) = message.split_once("\n  left: ")?;
    let (left, right) = sides.split_once("\n right: ")?;
    (left != right).then_some((claim, left, right))
}

/// Runs code, and turns its panic into the place in the source, if that is known, and the message.
#[expect(clippy::missing_errors_doc, reason = "the error is the panic")]
pub fn catch_panic<T>(code: impl FnOnce() -> T) -> Result<T, (String, String)> {
    let outer = PLACE.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    let place = PLACE.replace(outer).unwrap_or_default();
    result.map_err(|payload| (place, message(&*payload).to_owned()))
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let owned = payload.downcast_ref::<String>().map(String::as_str);
    owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
