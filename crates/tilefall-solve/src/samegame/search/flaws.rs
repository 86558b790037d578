//! Finds where a line loses its points, so that refinement can look there.

use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Tiles};

use super::tracked_board::TrackedBoard;

/// Returns the column in `root` of each tile that the line leaves, and of each that has the colour
/// of its largest group and is not in that group.
pub(super) fn flawed_columns(root: &Board, moves: &[Cell]) -> Vec<usize> {
    let mut tracked = TrackedBoard::new(root);
    let mut groups = Vec::new();
    for &cell in moves {
        groups.push((tracked.board.get(cell), tracked.group(cell)));
        tracked.click(cell);
    }
    groups.sort_by_key(|(_, tiles)| tiles.len());
    let tabu = groups.pop().map(|(colour, _)| colour);
    let strays = groups.iter().filter(|&&(colour, _)| Some(colour) == tabu);
    let mut columns = Vec::from_iter(strays.flat_map(|(_, tiles)| tiles).map(|tile| tile.column));
    columns.extend(tracked.board.to_grid().tiles().map(|tile| tracked.root_columns[tile.column]));
    columns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strays_and_leftovers_are_placed_as_at_the_root() {
        let root = Board::new(&"AABAC\nAABAD".parse().unwrap());
        assert_eq!(flawed_columns(&root, &[Cell::new(0, 0); 3]), [3, 3, 4, 4]);
        assert_eq!(flawed_columns(&root, &[Cell::new(2, 0), Cell::new(0, 0)]), [4, 4]);
    }
}
