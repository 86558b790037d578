//! Fuzzes [`Gravity`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::samegame::Gravity;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<Gravity>| check(&case));
