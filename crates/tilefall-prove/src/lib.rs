//! Proves the engine's bitboard kernels for every 16x16 board. `cargo xtask prove` runs it.
//!
//! The crate runs the shipped generic functions, which the engine's `internals` feature exports, on
//! planes of symbolic bits. `proof/mod.rs` explains the method, and `proof/theorems.rs` and
//! `spec.rs` hold everything that is claimed.

mod cells;
mod enumerate;
mod picture;
mod proof;
mod reference;
mod runner;
mod samples;
mod spec;
mod symbolic;
mod timeout;
mod verdict;

pub use runner::{CHECKS, Check, Method, Options, Row, backends, run};
pub use symbolic::certificate::Certificates;
pub use verdict::{Counterexample, Failure};
