//! Fuzzes `Gravity`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::samegame::Gravity);
