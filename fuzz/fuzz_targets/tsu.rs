//! Fuzzes `Chains`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::tsu::Chains);
