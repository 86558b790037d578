//! Fuzzes [`FewestSegments`].
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::segments::FewestSegments;

fuzz_target!(init: init(), |case: Fuzzed<FewestSegments>| -> Corpus { check(&case) });
