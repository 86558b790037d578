//! The naive Tilefall engine. It follows four contest solutions, the *originals*, step for step,
//! and gives every other rule its plainest form.
//!
//! The optimized `tilefall-engine` is checked against this crate, and the two share no game logic.
//! This crate is written to be easy to check by reading, so it uses no clever algorithms.
//!
//! # Reading it beside the C++
//!
//! Each of [`popstar`], [`samegame`], [`puyo`] and [`link`] has a source file named `original.rs`.
//! That file has the functions of the C++ program in the same order, and each names its
//! counterpart. Where `main` loops over the input, its loop bodies are separate functions, because
//! `tilefall-core` does the reading and printing. The other files hold what the originals lack,
//! such as more scoring rules. The real games, [`tsu`] and [`shisen`], have no original, and
//! neither have [`chain`] and [`segments`].
//!
//! # Errata
//!
//! The originals have faults, and each fault has a name, an [`Erratum`]. In [`Mode::Literal`] this
//! crate has the same faults. In [`Mode::Corrected`] each is fixed at the line where it occurs.
//! Search the source for `Erratum:` to find those lines.

mod cells;
pub mod chain;
mod errata;
pub mod exhaustive;
pub mod link;
pub mod nazo;
pub mod popstar;
pub mod puyo;
pub mod samegame;
pub mod segments;
pub mod shisen;
pub mod tsu;

pub use errata::{Errata, Erratum, Mode, Undefined};
