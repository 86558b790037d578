//! Fuzzes [`RoundTrip`].
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use tilefall_fuzz::{check, init};
use tilefall_lockstep::harness::Fuzzed;
use tilefall_verify::readers::RoundTrip;

fuzz_target!(init: init(), |case: Fuzzed<RoundTrip>| -> Corpus { check(&case) });
