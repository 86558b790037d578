//! Fuzzes `Optima`.
#![no_main]

tilefall_fuzz::target!(tilefall_verify::solvers::samegame::Optima);
