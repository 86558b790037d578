//! Fuzzes `GroupsOfFour`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::chain::GroupsOfFour);
