//! Symbolic execution: bits that are formulas, planes of them, the paths through code that tests
//! them, the solver that decides them, and the check of its answers. Nothing here knows a game.
//!
//! The engine's operators take no context, so the state is kept for each thread. A symbolic value
//! means nothing on another thread, unless it is a constant.

pub(crate) mod certificate;
mod circuit;
mod guesses;
pub(crate) mod path;
mod plane;
pub(crate) mod sat;
mod solver;

pub(crate) use circuit::{Bit, all, any};
pub(crate) use plane::{NARROW, Symbolic, SymbolicPlane};
pub(crate) use solver::{Model, Solver};
