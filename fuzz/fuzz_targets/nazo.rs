//! Fuzzes `Counts`.
#![no_main]

tilefall_fuzz::target!(tilefall_verify::nazo::Counts);
