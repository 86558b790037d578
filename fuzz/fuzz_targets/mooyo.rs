//! Fuzzes `AnyGroupSize`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::chain::AnyGroupSize);
