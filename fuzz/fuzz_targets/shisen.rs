//! Fuzzes `Removals`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::shisen::Removals);
