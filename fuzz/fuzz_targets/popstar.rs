//! Fuzzes `Clicks`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::popstar::Clicks);
