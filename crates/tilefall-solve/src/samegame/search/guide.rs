//! Steers a beam search towards the good parts of a known line.
//!
//! A line that a search has found scores far more than the network predicted for it, because the
//! search picked the moves that turned out well. Each move's *surprise* is the change in the
//! prediction, which TD learning calls its error. Most of it belongs to the few columns that the
//! move changed. So each pair of adjacent columns on the line gets a bonus for the surprises that
//! are still to come in it, and any position that has the same pair gets that bonus too. A bonus is
//! never negative, since a search need not follow the line into its bad luck.
//!
//! A guided search therefore finds the line's lucky sequences again cheaply, in any order and
//! whatever it plays elsewhere. It spends its width where the line was poor.

use tilefall_engine::Cell;
use tilefall_engine::samegame::Board;

use super::tracked_board::TrackedBoard;
use crate::samegame::bitboard::{SIDE, planes_of};
use crate::samegame::evaluation::{ColumnHashes, WINDOW_RADIUS, column_hashes};

/// A line changes a few hundred pairs, so few of them share a slot.
const SLOTS: usize = 1 << 12;
/// The share of a surprise that becomes a bonus. A new search has some luck of its own.
const BONUS_SHARE: f32 = 0.9;
/// A surprise counts this much less for each change in the pair that has to come first.
const DISCOUNT: f32 = 0.85;

/// A direct-mapped table of bonuses, each with the high half of its pair's hash.
pub(super) struct Guide(Box<[(u16, i16); SLOTS]>);

impl Guide {
    pub(super) fn new() -> Self {
        Self(Box::new([(0, 0); SLOTS]))
    }

    /// Replaces the bonuses with those of a line. `surprise` is called with the number of each move
    /// but the last, and the boards before and after it.
    pub(super) fn follow(
        &mut self,
        root: &Board,
        line: &[Cell],
        mut surprise: impl FnMut(usize, &Board, &Board) -> f32,
    ) {
        self.0.fill((0, 0));
        let mut boards = vec![TrackedBoard::new(root)];
        for (number, &cell) in line.iter().enumerate().take(line.len().saturating_sub(1)) {
            boards.push(boards[number].clone());
            boards[number + 1].click(cell);
        }
        let mut to_come = [0.0; SIDE];
        for (number, two) in boards.windows(2).enumerate().rev() {
            let mut changed = pairs_by_root_column(&two[0]);
            let after = pairs_by_root_column(&two[1]);
            changed.retain(|pair| !after.contains(pair));
            let share = surprise(number, &two[0].board, &two[1].board) / changed.len() as f32;
            for (column, hash) in changed {
                to_come[column] = f32::max(share + DISCOUNT * to_come[column], 0.0);
                self.0[hash as usize % SLOTS] = (tag(hash), (BONUS_SHARE * to_come[column]) as i16);
            }
        }
    }

    /// Returns the sum of the bonuses of a board's pairs.
    #[inline(always)]
    pub(super) fn bonus(&self, hashes: &ColumnHashes, width: usize) -> f32 {
        let mut sum = 0;
        for hash in pair_hashes(hashes).into_iter().take(width) {
            let (stored, bonus) = self.0[hash as usize % SLOTS];
            sum += i32::from(bonus) * i32::from(stored == tag(hash));
        }
        sum as f32
    }
}

#[inline(always)]
fn tag(hash: u32) -> u16 {
    (hash >> 16) as u16
}

/// Returns a hash of each column together with the one to its right.
#[inline(always)]
fn pair_hashes(hashes: &ColumnHashes) -> [u32; SIDE] {
    let mut pairs = [0; SIDE];
    for (pair, two) in pairs.iter_mut().zip(hashes[WINDOW_RADIUS..].windows(2)) {
        *pair = two[0].wrapping_add(two[1].rotate_left(11));
    }
    pairs
}

fn pairs_by_root_column(tracked: &TrackedBoard) -> Vec<(usize, u32)> {
    let hashes = pair_hashes(&column_hashes(&planes_of(&tracked.board)));
    tracked.root_columns.iter().copied().zip(hashes).collect()
}

#[cfg(test)]
mod tests {
    use super::super::after;
    use super::*;

    #[test]
    fn a_bonus_lasts_until_its_columns_change_in_any_order_of_moves() {
        let root = Board::new(&"AFDEB\nAEFDB\nCDEFC\nCFDEC".parse().unwrap());
        let left = Cell::new(0, 2);
        let right = Cell::new(4, 2);
        let mut guide = Guide::new();
        let bonus = |guide: &Guide, moves: &[Cell]| {
            guide.bonus(&column_hashes(&planes_of(&after(&root, moves))), 5)
        };
        for (second, expected) in
            [(45.0, [130.0, 40.0, 90.0, 0.0]), (-45.0, [90.0, 0.0, 90.0, 0.0])]
        {
            let surprise = |number: usize, _: &Board, _: &Board| [101.0, second][number];
            guide.follow(&root, &[left, right, Cell::new(0, 0)], surprise);
            let lines = [&[][..], &[left], &[right], &[right, left]];
            assert_eq!(lines.map(|moves| bonus(&guide, moves)), expected);
        }

        guide.follow(&root, &[], |_, _, _| 100.0);
        assert_eq!(bonus(&guide, &[]), 0.0);
    }
}
