//! Fuzzes [`AnyGroupSize`].
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::chain::AnyGroupSize;

fuzz_target!(init: init(), |case: Fuzzed<AnyGroupSize>| -> Corpus { check(&case) });
