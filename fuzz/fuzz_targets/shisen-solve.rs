//! Fuzzes `Verdicts`.
#![no_main]

tilefall_fuzz::target!(tilefall_verify::solvers::shisen::Verdicts);
