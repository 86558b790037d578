//! Fuzzes [`Removals`].
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::shisen::Removals;

fuzz_target!(init: init(), |case: Fuzzed<Removals>| -> Corpus { check(&case) });
