//! Fuzzes [`Chains`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::tsu::Chains;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<Chains>| check(&case));
