//! Fuzzes [`Clicks`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::popstar::Clicks;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<Clicks>| check(&case));
