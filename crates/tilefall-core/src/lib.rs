//! Boards, moves, outcomes and text formats for the Tilefall engines. No game is played here.
//!
//! ```
//! use tilefall_core::{Cell, Grid};
//!
//! let grid: Grid = "1 . .\n2 2 3".parse()?;
//! assert_eq!(grid[Cell::new(0, 1)], 1); // column 0, row 1 from the bottom
//! # Ok::<(), tilefall_core::ReadError>(())
//! ```
//!
//! Each game's module has its moves and a streaming reader for its judge format. The readers
//! forgive what copying and saving do to text, and refuse everything else with a [`ReadError`].

mod grid;
pub mod link;
pub mod popstar;
mod position;
pub mod puyo;
mod rng;
pub mod samegame;
pub mod shisen;
mod step;
pub mod text;
pub mod tsu;

pub use grid::{Cell, Colour, EMPTY, Grid, RaggedRows};
pub use position::{Position, Unsettled};
pub use rng::Rng;
pub use step::{Step, Tiles, unwatched};
pub use text::ReadError;

/// The longest side of a board that the readers accept.
pub const MAX_SIDE: usize = 4096;
