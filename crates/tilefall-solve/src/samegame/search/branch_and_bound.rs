//! Depth-first branch and bound, which proves a line optimal on a small board.
//!
//! A position is skipped only if its upper bound cannot beat the incumbent, or if the transposition
//! table shows that it was already reached with at least the same score. Neither can lose a better
//! line, so a search that finishes is a proof. The table holds whole positions, so a hash collision
//! cannot cause a false proof.
//!
//! The bound is loose, so the tree is usually too large beyond about 50 tiles. The search gives up
//! when its table is full or its share of the budget is spent, and then proves nothing.

use foldhash::{HashMap, HashMapExt};
use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Grid, Tiles};

use super::incumbent::{Incumbent, Line};
use crate::samegame::bitboard::Planes;
use crate::samegame::internals::{Event, Probe};

/// The memory that one entry may take, allowing for empty slots and for the copy made as the table
/// grows.
const ENTRY_BYTES: usize = 4 * size_of::<(Key, i64)>();

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Planes(Planes),
    Grid(Grid),
}

struct Search<'s, 'a> {
    best: &'s mut Incumbent<'a>,
    /// The highest score with which each position has been reached.
    transpositions: HashMap<Key, i64>,
    capacity: usize,
    moves: Vec<Cell>,
    /// The search gives up when this share of the budget is spent.
    deadline: f64,
    probe: Probe<'s>,
}

/// Improves the incumbent, and returns whether it is proved optimal. A larger board gets a smaller
/// share of the budget, because a proof is less likely.
pub(super) fn prove(best: &mut Incumbent<'_>, memory: usize, probe: Probe<'_>) -> bool {
    let share = match best.root.remaining() {
        _ if best.reaches_upper_bound() => return true,
        0..=50 => 0.8,
        51..=72 => 0.3,
        73..=128 => 0.002,
        129..=256 => 0.0002,
        _ => return false,
    };
    let root = best.root.clone();
    let grid_bytes = if root.bit_planes().is_some() { 0 } else { 4 * root.width() * root.height() };
    let capacity = memory / (ENTRY_BYTES + grid_bytes);
    let deadline = (best.meter.spent() + share).min(1.0);
    Search { best, transpositions: HashMap::new(), capacity, moves: Vec::new(), deadline, probe }
        .search_subtree(&root)
}

impl Search<'_, '_> {
    /// Searches every game from this board that could beat the incumbent. Returns `false` if it
    /// gave up.
    fn search_subtree(&mut self, board: &Board) -> bool {
        let goal = self.best.goal;
        if goal.upper_bound(board) <= self.best.line().value {
            self.probe.tell(Event::Bounded(board));
            return true;
        }
        if board.is_over() {
            self.probe.tell(Event::Ending(board));
            if goal.value(board) > self.best.line().value {
                self.best.offer(Line { moves: self.moves.clone(), value: goal.value(board) });
            }
            return true;
        }
        let key = board.bit_planes().map_or_else(|| Key::Grid(board.to_grid()), Key::Planes);
        if self
            .transpositions
            .get(&key)
            .is_some_and(|&score_so_far| score_so_far >= goal.score_so_far(board))
        {
            self.probe.tell(Event::Transposition(board));
            return true;
        }
        let is_table_full = self.transpositions.len() == self.capacity;
        if is_table_full || self.best.meter.spent() >= self.deadline {
            self.probe.tell(Event::GaveUp { is_table_full });
            return false;
        }
        self.transpositions.insert(key, goal.score_so_far(board));
        self.probe.tell(Event::Expanded(board));

        let mut is_complete = true;
        board.for_each_child(|group, child| {
            if is_complete {
                self.best.meter.count(1);
                self.moves.push(group.anchor);
                is_complete = self.search_subtree(child);
                self.moves.pop();
            }
        });
        is_complete
    }
}
