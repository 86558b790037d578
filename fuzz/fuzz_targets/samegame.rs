//! Fuzzes [`GreedyGames`].
#![no_main]

use tilefall_fuzz::{check, init};
use tilefall_verify::Fuzzed;
use tilefall_verify::samegame::GreedyGames;

libfuzzer_sys::fuzz_target!(init: init(), |case: Fuzzed<GreedyGames>| check(&case));
