//! Fuzzes `OneEdit`.
#![no_main]

tilefall_fuzz::target!(tilefall_verify::readers::OneEdit);
