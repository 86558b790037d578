//! What every fuzz target does with its case.

mod seeds;
mod untraced;

use libfuzzer_sys::Corpus;
use tilefall_lockstep::harness::{Fuzzed, Property};

/// Makes the calling file the fuzz target of a property.
#[macro_export]
macro_rules! target {
    ($property:ty) => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::start::<$property>(),
            |case: tilefall_lockstep::harness::Fuzzed<$property>| -> libfuzzer_sys::Corpus {
                $crate::check(&case)
            }
        );
    };
}

/// Readies the process and the corpus, before libFuzzer reads its arguments.
pub fn start<P: Property>() {
    tilefall_lockstep::harness::quiet_caught_panics();
    if let Err(error) = seeds::copy_into_corpus(P::NAME) {
        eprintln!("error: cannot copy fuzz/seeds/{} into the corpus: {error}", P::NAME);
        std::process::exit(2);
    }
}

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
