//! Fuzzes [`GreedyGames`].
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use tilefall_fuzz::{check, init};
use tilefall_lockstep::games::samegame::GreedyGames;
use tilefall_lockstep::harness::Fuzzed;

fuzz_target!(init: init(), |case: Fuzzed<GreedyGames>| -> Corpus { check(&case) });
