//! A solver and a dealer for Shisen-Sho.
//!
//! [`solve`] finds an order of moves that clears a board, or proves that there is none. It is a
//! depth-first search with random restarts, a transposition table and a test for deadlocks. [`deal`]
//! makes a shuffled board that can be cleared, and a [`Dealer`] one of any shape, kinds and difficulty.
//! [`WinRate`] measures the difficulty of any board.
//!
//! # Examples
//!
//! ```
//! use tilefall_engine::shisen::Rules;
//! use tilefall_solve::Budget;
//! use tilefall_solve::shisen::{Verdict, deal, solve};
//!
//! let board = deal(8, 4, Rules::default(), 1)?;
//! let verdict = solve(&board, Budget::Nodes(100_000))?;
//! assert!(matches!(verdict, Verdict::Solved(pairs) if pairs.len() == 16));
//! # Ok::<(), tilefall_solve::Error>(())
//! ```

mod deadlock;
mod dealer;
mod difficulty;
#[cfg(feature = "internals")]
pub mod internals;
#[cfg(not(feature = "internals"))]
#[allow(dead_code, reason = "only the verifier reads the events")]
mod internals;
mod search;
mod shuffle;
mod tuning;

use std::sync::atomic::AtomicBool;

pub use dealer::{Dealer, Level, deal};
pub use difficulty::{Difficulty, WinRate};
use tilefall_core::unwatched;
use tilefall_engine::shisen::{Deal, Query};
use tilefall_reference::shisen::Game as Reference;

use self::internals::Probe;
use crate::budget::Meter;
use crate::{Budget, Error};

/// The result of a search on one deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These pairs clear the board, in this order. Each names the cells where its tiles stand at
    /// that move.
    Solved(Vec<Query>),
    /// The search proved that no order of moves clears the board.
    Unsolvable,
    /// The budget ran out before the search could decide.
    Unknown,
}

/// Searches for an order of moves that clears the board, on one thread and within about 300 MB.
///
/// # Errors
///
/// Returns [`Error::Rejected`] if the reference engine does not accept the order that was found,
/// which is a bug in Tilefall. Running out of budget is not an error: it gives
/// [`Verdict::Unknown`].
///
/// # Examples
///
/// ```
/// use tilefall_engine::Grid;
/// use tilefall_engine::shisen::{Deal, Rules};
/// use tilefall_solve::Budget;
/// use tilefall_solve::shisen::{Verdict, solve};
///
/// // Each pair blocks the other.
/// let crossed: Grid = "AB\nBA".parse()?;
/// let deal = Deal::new(crossed, Rules::default())?;
/// assert_eq!(solve(&deal, Budget::Nodes(1_000))?, Verdict::Unsolvable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(deal: &Deal, budget: Budget) -> Result<Verdict, Error> {
    solve_until(deal, budget, &AtomicBool::new(false))
}

/// Works like [`solve`], and gives [`Verdict::Unknown`] as soon as another thread sets `stop`.
///
/// # Errors
///
/// Fails where [`solve`] does.
pub fn solve_until(deal: &Deal, budget: Budget, stop: &AtomicBool) -> Result<Verdict, Error> {
    solve_probed(deal, &Meter::start(budget, Some(stop)), Probe::default())
}

fn solve_probed(deal: &Deal, meter: &Meter<'_>, probe: Probe<'_>) -> Result<Verdict, Error> {
    let verdict = search::with_restarts(deal, meter, probe);
    if let Verdict::Solved(pairs) = &verdict {
        replay_in_reference(deal, pairs)?;
    }
    Ok(verdict)
}

/// Checks that the pairs are legal in the reference engine, and that they clear the board.
fn replay_in_reference(deal: &Deal, pairs: &[Query]) -> Result<(), Error> {
    let mut game = Reference::new(deal);
    let is_legal = pairs.iter().all(|&pair| game.remove(pair, unwatched));
    if is_legal && game.remaining() == 0 { Ok(()) } else { Err(Error::Rejected) }
}
