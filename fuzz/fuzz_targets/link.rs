//! Fuzzes `Queries`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::link::Queries);
