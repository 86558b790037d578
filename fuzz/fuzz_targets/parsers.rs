//! Fuzzes [`Parsers`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::text::Parsers;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<Parsers>| check(&case));
