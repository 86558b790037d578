//! Fuzzes [`FreePlay`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::samegame::FreePlay;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<FreePlay>| check(&case));
