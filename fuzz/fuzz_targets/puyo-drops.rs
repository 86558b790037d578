//! Fuzzes `Drops`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::puyo::Drops);
