//! Fuzzes `Parsers`.
#![no_main]

tilefall_fuzz::target!(tilefall_verify::readers::Parsers);
