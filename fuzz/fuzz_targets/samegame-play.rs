//! Fuzzes `FreePlay`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::samegame::FreePlay);
