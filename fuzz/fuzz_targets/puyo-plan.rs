//! Fuzzes `Plans`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::puyo::Plans);
