//! Boards, moves, outcomes and text formats for the Tilefall engines. No game is played here.
//!
//! ```
//! use tilefall_core::{Cell, Grid};
//!
//! let grid: Grid = "1 . .\n2 2 3".parse()?;
//! // Columns count from the left and rows from the bottom, both from 0.
//! assert_eq!(grid[Cell::new(0, 1)], 1);
//! # Ok::<(), tilefall_core::ReadError>(())
//! ```
//!
//! Each game has a module of its moves and rules. The judges' formats are in `tilefall-formats`.
//!
//! The readers accept the changes that copying and saving make to text, such as other line endings,
//! UTF-16 or a title. They refuse everything else with a [`ReadError`].

mod game;
mod grid;
pub mod link;
pub mod nazo;
pub mod popstar;
mod position;
pub mod puyo;
mod rng;
pub mod samegame;
pub mod shisen;
mod step;
pub mod text;
pub mod tsu;

pub use game::{Game, UnknownGame};
pub use grid::{Cell, Colour, EMPTY, Grid, RaggedRows};
pub use position::{Position, Unsettled};
pub use rng::Rng;
pub use step::{Step, Tiles, unwatched};
pub use text::ReadError;

/// The longest side of a board that the readers accept.
pub const MAX_SIDE: usize = 4096;
