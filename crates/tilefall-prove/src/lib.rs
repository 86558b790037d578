//! Proves the engine's bitboard kernels for every 16x16 board. `cargo xtask prove` runs it.
//!
//! The crate compiles the engine's own source files, and runs their generic functions on planes of
//! symbolic bits. `proof/mod.rs` explains the method, and `proof/theorems.rs` and `spec.rs` hold
//! everything that is claimed.

mod cells;
mod engine;
mod enumerate;
mod picture;
mod proof;
mod reference;
mod runner;
mod samples;
mod spec;
mod symbolic;
mod verdict;

// The engine's files expect these names at the root of their crate.
use engine::backend::{self, Backend, Unsupported};
use engine::plane;
use tilefall_core::{Cell, Colour, EMPTY, Grid, Step, Tiles};

pub use runner::{CHECKS, Check, Method, Options, Row, backends, run};
pub use verdict::{Counterexample, Failure};
