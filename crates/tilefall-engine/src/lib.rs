//! The optimized Tilefall engine, for games and bots. Every move that it can make is checked
//! against a naive engine with which it shares no game logic.
//!
//! Play SameGame or PopStar on any rectangle:
//!
//! ```
//! use tilefall_engine::samegame::{Board, Outcome};
//! use tilefall_engine::{Cell, Rng};
//!
//! let mut board = Board::new(&"RGG\nRGB\nBBB".parse()?);
//! assert_eq!(board.groups().count(), 3);
//!
//! let mut trial = board.clone(); // no allocation up to 16x16
//! trial.playout(&mut Rng::new(1));
//! assert!(trial.is_over());
//!
//! let Outcome::Removed(group) = board.click(Cell::new(0, 0)) else { panic!() };
//! assert_eq!((group.size, board.score()), (4, 4));
//! # Ok::<(), tilefall_engine::ReadError>(())
//! ```
//!
//! Find the path that joins two Lianliankan tiles:
//!
//! ```
//! use tilefall_engine::{Cell, link};
//!
//! let board = link::Board::new("...\n121".parse()?);
//! let path = board.path(Cell::new(0, 0), Cell::new(2, 0)).unwrap();
//! assert_eq!(path.turns(), 2);
//! # Ok::<(), tilefall_engine::ReadError>(())
//! ```
//!
//! [`tsu`] and [`shisen`] play the real games, Puyo Puyo Tsu and Shisen-Sho. The `examples` folder
//! has short programs that use the crate.
//!
//! The boards of [`samegame`], [`tsu`] and [`shisen`] compare, hash, print and parse. With the
//! `serde` feature they serialize too.
//!
//! A method named `..._with` shows each [`Step`] of its move to a watcher, which is a callback
//! that can animate it. The plain method does the same work without one.

#[allow(missing_docs, reason = "only `internals` exports its undocumented items")]
mod backend;
pub mod chain;
#[cfg(feature = "internals")]
pub mod internals;
#[cfg(not(feature = "internals"))]
#[allow(unused_imports, reason = "the engine itself uses only what `dispatch!` names")]
mod internals;
pub mod link;
pub mod nazo;
#[allow(missing_docs, reason = "only `internals` exports it")]
mod plane;
pub mod popstar;
pub mod puyo;
pub mod samegame;
pub mod segments;
#[cfg(feature = "serde")]
mod serialize;
pub mod shisen;
mod text;
pub mod tsu;

pub use backend::{Backend, Unsupported};
pub use tilefall_core::text::{Excerpt, InputError, Place};
pub use tilefall_core::{
    Cell, Colour, EMPTY, Grid, Position, RaggedRows, ReadError, Rng, Step, Tiles, Unsettled,
};
