//! What every fuzz target does with its case.

mod untraced;

use libfuzzer_sys::Corpus;
pub use tilefall_lockstep::harness::quiet_caught_panics as init;
use tilefall_lockstep::harness::{Fuzzed, Property};

/// Runs the oracle, and on a failure prints the shrunk case and crashes. A slow case is kept out of
/// the corpus.
pub fn check<P: Property>(case: &Fuzzed<P>) -> Corpus {
    match case.verify() {
        Ok(true) => Corpus::Keep,
        Ok(false) => Corpus::Reject,
        Err(failure) => {
            let name = P::NAME;
            eprintln!(
                "\n{failure}\nTo keep it: cargo xtask regression fuzz/artifacts/{name}/crash-...\n"
            );
            std::process::abort();
        }
    }
}
