//! Removes from a line the moves in some columns, which is the destroy step of the large
//! neighbourhood search.
//!
//! Moves in distant columns do not depend on each other, so a line can be kept on one side of the
//! board and searched again on the other. Columns shift left when one empties, so the moves that
//! are kept must be renumbered.

use std::ops::Range;

use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Tiles};

use super::tracked_board::TrackedBoard;

/// Returns the first `intact` moves, and then the rest without those that touch these columns of
/// `root` or depend on a move that was dropped. The result is a legal line from `root`.
pub(super) fn moves_outside(
    root: &Board,
    moves: &[Cell],
    intact: usize,
    columns: Range<usize>,
) -> Vec<Cell> {
    let mut whole = TrackedBoard::new(root);
    let mut kept = moves[..intact].to_vec();
    kept.iter().for_each(|&cell| whole.click(cell));
    let mut part = whole.clone();
    let mut differs = Vec::from_iter((0..root.width()).map(|column| columns.contains(&column)));
    for &cell in &moves[intact..] {
        let group = whole.group(cell);
        let root_column = whole.root_columns[cell.column];
        whole.click(cell);
        let here =
            Cell::new(part.root_columns.partition_point(|&other| other < root_column), cell.row);
        if group.iter().all(|tile| !differs[tile.column]) && part.group(here) == group {
            part.click(here);
            kept.push(here);
        } else {
            group.iter().for_each(|tile| differs[tile.column] = true);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(pairs: &[(usize, usize)]) -> Vec<Cell> {
        pairs.iter().map(|&(column, row)| Cell::new(column, row)).collect()
    }

    #[test]
    fn kept_moves_follow_the_columns_as_they_close() {
        let root = Board::new(&"ABCD\nABCD".parse().unwrap());
        let line = cells(&[(0, 0), (1, 0), (1, 0), (0, 0)]);
        assert_eq!(moves_outside(&root, &line, 0, 0..0), line);
        assert_eq!(moves_outside(&root, &line, 0, 0..1), cells(&[(2, 0), (2, 0), (1, 0)]));
        assert_eq!(moves_outside(&root, &line, 0, 0..4), []);
        assert_eq!(moves_outside(&root, &line, 1, 0..2), cells(&[(0, 0), (1, 0), (1, 0)]));
    }

    #[test]
    fn a_move_goes_with_the_one_that_it_needed() {
        // The Bs become neighbours only after the As are removed.
        let root = Board::new(&"CB.D\nAABD".parse().unwrap());
        let line = cells(&[(0, 0), (1, 0), (1, 0)]);
        assert_eq!(moves_outside(&root, &line, 0, 0..1), cells(&[(3, 0)]));
    }
}
