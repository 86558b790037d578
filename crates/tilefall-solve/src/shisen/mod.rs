//! Shisen-Sho: an order that clears a board or a proof that none does, and deals that can be won.
//!
//! ```
//! use tilefall_engine::shisen::Rules;
//! use tilefall_solve::{Budget, shisen};
//!
//! let deal = shisen::deal(8, 4, Rules::default().with_margin(true), 1)?;
//! let shisen::Verdict::Solved(pairs) = shisen::solve(&deal, Budget::Nodes(100_000))? else { panic!() };
//! assert_eq!(pairs.len(), 16);
//! # Ok::<(), tilefall_solve::Error>(())
//! ```

mod dealer;
mod search;

pub use dealer::deal;
use tilefall_core::unwatched;
use tilefall_engine::shisen::{Deal, Query};
use tilefall_reference::shisen::Game as Reference;

use crate::budget::Meter;
use crate::{Budget, Error};

/// What a search found out about a deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These pairs clear the board, each named by where its tiles stand at that move.
    Solved(Vec<Query>),
    /// No order clears it.
    Unsolvable,
    /// The budget ran out first.
    Unknown,
}

/// Searches for an order that clears the board, on one thread and within about 300 MB.
pub fn solve(deal: &Deal, budget: Budget) -> Result<Verdict, Error> {
    let verdict = search::decide(deal, &Meter::start(budget, None));
    if let Verdict::Solved(pairs) = &verdict {
        confirm(deal, pairs)?;
    }
    Ok(verdict)
}

/// Checks that the pairs clear the board in the reference.
fn confirm(deal: &Deal, pairs: &[Query]) -> Result<(), Error> {
    let mut game = Reference::new(deal);
    let is_legal = pairs.iter().all(|&pair| game.remove(pair, unwatched));
    if is_legal && game.grid().tile_count() == 0 { Ok(()) } else { Err(Error::Rejected) }
}
