//! The naive Tilefall engine: four contest solutions followed step for step, and the plainest
//! form of every other rule.
//!
//! It exists to be read and believed, so it is never optimized. It shares no game logic with
//! `tilefall-engine`, which is checked against it.
//!
//! The originals have faults. In [`Mode::Literal`] this crate has them too; in
//! [`Mode::Corrected`] each is mended by a named [`Erratum`], at the line where it occurs.

mod errata;
pub mod link;
pub mod popstar;
pub mod puyo;
pub mod samegame;
pub mod shisen;
pub mod tsu;

pub use errata::{Errata, Erratum, Mode, Undefined};
