//! The inputs and outputs of the judge problems that Tilefall's oracles are written over.
//!
//! Each module has one judge's format. A reader forgives what copying and saving do to text, and
//! refuses all else with a [`ReadError`](tilefall_core::ReadError). An input prints exactly as the
//! judge would write it.

pub mod link;
pub mod popstar;
pub mod puyo;
pub mod samegame;
pub mod uva710;
mod writer;
