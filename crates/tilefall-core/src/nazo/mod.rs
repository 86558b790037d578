//! Nazo Puyo: a Tsu field, a fixed list of steps, and a goal.
//!
//! ```
//! use tilefall_core::nazo::Puzzle;
//!
//! let puzzle: Puzzle = "https://ishikawapuyo.net/simu/pn.html?w01c01x0490_01__u03".parse()?;
//! assert_eq!(puzzle.goal().to_string(), "make a chain of exactly 3");
//! # Ok::<(), tilefall_core::ReadError>(())
//! ```

mod goal;
pub(crate) mod ishikawa;
mod line;
pub(crate) mod pon2;
mod puzzle;
mod reader;
mod words;

pub use goal::{Comparison, Goal, GoalError, Kind, Measure, Target};
pub use line::Line;
pub use puzzle::{Puzzle, PuzzleError, Site, Step, StepsError, parse_steps};
pub use reader::{Entries, Entry, read};
