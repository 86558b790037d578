//! Fuzzes [`Queries`].
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use tilefall_fuzz::{check, init};
use tilefall_lockstep::games::link::Queries;
use tilefall_lockstep::harness::Fuzzed;

fuzz_target!(init: init(), |case: Fuzzed<Queries>| -> Corpus { check(&case) });
