//! Fuzzes [`RoundTrip`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::text::RoundTrip;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<RoundTrip>| check(&case));
