//! Branch and bound. Its table holds whole positions, so a proof does not rest on a hash.

use foldhash::{HashMap, HashMapExt};
use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Grid, Tiles};

use super::Planes;
use super::best::{Best, Line};

/// The table slot, at its emptiest and while the table grows.
const ENTRY_BYTES: usize = 4 * size_of::<(Key, i64)>();

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Planes(Planes),
    Grid(Grid),
}

struct Search<'s, 'a> {
    best: &'s mut Best<'a>,
    /// The most that each position has been reached with.
    seen: HashMap<Key, i64>,
    capacity: usize,
    moves: Vec<Cell>,
    /// The share of the budget at which to give up.
    until: f64,
}

/// Improves the best line, and says whether it is now proven. The larger the board, the less of
/// the budget is bet on that.
pub(super) fn prove(best: &mut Best<'_>, memory: usize) -> bool {
    let share = match best.root.remaining() {
        _ if best.is_unbeatable() => return true,
        0..=50 => 0.8,
        51..=72 => 0.3,
        73..=128 => 0.002,
        129..=256 => 0.0002,
        _ => return false,
    };
    let root = best.root.clone();
    let grid_bytes = if root.bit_planes().is_some() { 0 } else { 4 * root.width() * root.height() };
    let (capacity, until) =
        (memory / (ENTRY_BYTES + grid_bytes), (best.meter.spent() + share).min(1.0));
    Search { best, seen: HashMap::new(), capacity, moves: Vec::new(), until }.exhausts(&root)
}

impl Search<'_, '_> {
    /// Whether every better game from this board was found.
    fn exhausts(&mut self, board: &Board) -> bool {
        let goal = self.best.goal;
        if goal.bound(board) <= self.best.line().worth {
            return true;
        }
        if board.is_over() {
            if goal.worth(board) > self.best.line().worth {
                self.best.offer(Line { moves: self.moves.clone(), worth: goal.worth(board) });
            }
            return true;
        }
        let key = board.bit_planes().map_or_else(|| Key::Grid(board.to_grid()), Key::Planes);
        if self.seen.get(&key).is_some_and(|&earned| earned >= goal.earned(board)) {
            return true;
        }
        if self.seen.len() == self.capacity || self.best.meter.spent() >= self.until {
            return false;
        }
        self.seen.insert(key, goal.earned(board));

        let mut is_whole = true;
        board.for_each_child(|group, child| {
            if is_whole {
                self.best.meter.count(1);
                self.moves.push(group.anchor);
                is_whole = self.exhausts(child);
                self.moves.pop();
            }
        });
        is_whole
    }
}
