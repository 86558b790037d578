//! Solvers for SameGame, PopStar, Shisen-Sho and Puyo Puyo.
//!
//! They search with the optimized engine, and replay every line of moves in the reference engine
//! before they return it.
//!
//! - [`samegame`] looks for the highest score, or the fewest tiles left, in SameGame and PopStar,
//!   and deals boards that can be cleared.
//! - [`nazo`] counts the answers of a Nazo Puyo puzzle, and lists the first.
//! - [`shisen`] decides whether a Shisen-Sho board can be cleared, and deals boards that can.
//! - [`tsu`] finds the best Puyo Puyo Tsu move for building a long chain.
//!
//! Each search is limited by a [`Budget`].
//!
//! # Examples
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
pub mod nazo;
pub mod samegame;
pub mod shisen;
pub mod tsu;

pub use budget::Budget;

/// The reason that a solver or the dealer gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board's size is not supported. The text says which sizes are.
    #[error("the board must have {0}")]
    BadSize(&'static str),
    /// The rules do not fit the board.
    #[error(transparent)]
    Rules(#[from] tilefall_engine::samegame::RulesError),
    /// There is no move to choose. The text says why.
    #[error("there is no move to make: {0}")]
    NoMove(&'static str),
    /// The dealer has no board to give. The text says why.
    #[error("cannot deal: {0}")]
    NoDeal(String),
    /// A board cannot be reshuffled, because of this kind.
    #[error("no shuffle can be won, since kind {0} has an odd number of tiles")]
    OddKind(tilefall_engine::Colour),
    /// The system refused to start the threads. The text is its reason.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The reference engine disagrees with the line that was found, which is a bug in Tilefall.
    #[error("the reference engine rejects the solver's line, which is a bug in Tilefall")]
    Rejected,
}
