//! Fuzzes [`GroupsOfFour`].
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::chain::GroupsOfFour;

fuzz_target!(init: init(), |case: Fuzzed<GroupsOfFour>| -> Corpus { check(&case) });
