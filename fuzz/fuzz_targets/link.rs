//! Fuzzes [`Queries`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::link::Queries;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<Queries>| check(&case));
