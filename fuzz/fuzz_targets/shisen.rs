//! Fuzzes [`Removals`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::shisen::Removals;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<Removals>| check(&case));
