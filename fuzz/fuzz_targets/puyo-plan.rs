//! Fuzzes [`Plans`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::puyo::Plans;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<Plans>| check(&case));
