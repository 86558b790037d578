//! What every fuzz target does with its case.

pub use tilefall_verify::quiet_caught_panics as init;
use tilefall_verify::{Case, Fuzzed, Property, Session};

/// Runs the oracle, and on a failure prints the shrunk case and crashes.
pub fn check<P: Property>(case: &Fuzzed<P>) {
    if let Err(failure) = case.0.verify(P::NAME, &mut Session::default()) {
        eprintln!(
            "\n{failure}\nTo keep it: cargo xtask regression fuzz/artifacts/{}/crash-...\n",
            P::NAME
        );
        std::process::abort();
    }
}
