//! Fuzzes `FewestSegments`.
#![no_main]

tilefall_fuzz::target!(tilefall_lockstep::games::segments::FewestSegments);
