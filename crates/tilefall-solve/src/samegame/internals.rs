//! The upper bound and the steps of a proof, for the verifier.
//!
//! The shipped search is the same code, with the default probe.

use tilefall_engine::Position;
use tilefall_engine::samegame::Board;

use super::{Goal, Solution, Solver, goal};
use crate::Error;

/// A step of the search. Each position that branch and bound reaches gives exactly one.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// The position's upper bound cannot beat the best line.
    Bounded(&'a Board),
    /// The game is over.
    Ending(&'a Board),
    /// The position was already searched, with at least this score.
    Transposition(&'a Board),
    /// Every move of the position is to be searched.
    Expanded(&'a Board),
    /// Branch and bound gives up.
    GaveUp {
        /// Whether the cause is its table, and not the budget.
        is_table_full: bool,
    },
    /// Nothing is proved, and the rest of the budget goes to beam searches or playouts.
    Heuristics,
}

/// How to run a search, and who watches it.
#[derive(Clone, Copy, Default)]
pub struct Probe<'a> {
    /// Whether branch and bound starts from the greedy line. On a small board the first beam search
    /// nearly always finds the optimum, which would hide a fault in the proof.
    pub skips_first_beam: bool,
    /// This is called at each step.
    pub watch: Option<&'a (dyn Fn(Event<'_>) + Sync)>,
}

impl Probe<'_> {
    #[inline(always)]
    pub(super) fn tell(&self, event: Event<'_>) {
        if let Some(watch) = self.watch {
            watch(event);
        }
    }
}

/// Works like [`Solver::solve`], under a probe.
///
/// # Errors
///
/// Fails where that does.
pub fn solve(
    solver: &Solver<'_>,
    position: &Position,
    probe: Probe<'_>,
) -> Result<Solution, Error> {
    solver.solve_probed(position, &|_| {}, probe)
}

/// Returns the value that the search takes no game from this board to exceed.
pub fn upper_bound(goal: Goal, board: &Board) -> i64 {
    goal.upper_bound(board)
}

/// Returns the value, for [`Goal::Clear`], of a game that ends with this many tiles.
pub fn clearing_value(left: usize) -> i64 {
    goal::clearing_value(left as i64)
}
