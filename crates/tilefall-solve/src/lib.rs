//! Solvers on top of the Tilefall engine. Every line that they return has been replayed in the
//! reference engine.
//!
//! ```
//! use tilefall_solve::Budget;
//! use tilefall_solve::samegame::Solver;
//!
//! let solution = Solver::new(Budget::Nodes(10_000)).solve(&"RGR\nRGR\nBBB".parse()?)?;
//! assert_eq!((solution.score, solution.remaining, solution.proven), (1005, 0, true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
pub mod samegame;
pub mod shisen;

pub use budget::Budget;

/// Why a solver gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board's size is not within what this names.
    #[error("the board must have {0}")]
    BadSize(&'static str),
    /// The system refused to start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The reference does not accept the line that was found, which is a fault in Tilefall.
    #[error("the reference engine rejects the solver's line, which is a bug in Tilefall")]
    Rejected,
}
