//! Fuzzes [`Drops`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::puyo::Drops;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<Drops>| check(&case));
