//! Fuzzes `RoundTrip`.
#![no_main]

tilefall_fuzz::target!(tilefall_verify::readers::RoundTrip);
