//! Plays the greedy game, which always removes the largest group.
//!
//! Asking the engine for the largest group reads the whole board at every move, which takes many
//! seconds on a large one. But a move changes only the groups that touch its own columns or the two
//! beside them. So each column records the best group that touches it, and after a move only those
//! columns are read again.
//!
//! A record in another column may then be out of date, because its group reached into the columns
//! that changed. It still ranks no lower than the unchanged groups that it stood for, and every
//! changed group is on record elsewhere. So the best record is the greedy move, if its group is still
//! there, and otherwise its column is read again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use tilefall_engine::samegame::{Board, Outcome};
use tilefall_engine::{Cell, EMPTY, Tiles};

/// Plays to the end of the game, and returns the moves. If `is_late` ever returns true, the rest of
/// the game takes any groups, which is much quicker on a very tall board.
pub(super) fn play(board: &mut Board, mut is_late: impl FnMut() -> bool) -> Vec<Cell> {
    let mut index = GroupIndex::new(board);
    let mut moves = Vec::new();
    while let Some(anchor) = index.largest_group(board) {
        if is_late() {
            take_any_groups(board, &mut moves);
            break;
        }
        let changed = index.remove_group(board);
        board.click(anchor);
        index.read_columns(board, changed);
        moves.push(anchor);
    }
    moves
}

/// Clicks every cell until no move is left. Going down and to the left meets most of the groups
/// that a move makes in the same pass.
fn take_any_groups(board: &mut Board, moves: &mut Vec<Cell>) {
    while !board.is_over() {
        for column in (0..board.width()).rev() {
            for row in (0..board.height()).rev() {
                if let Outcome::Removed(group) = board.click(Cell::new(column, row)) {
                    moves.push(group.anchor);
                }
            }
        }
    }
}

/// A group's size and its anchor, in the order of greedy preference. The anchor's column is
/// numbered as at the root, so that closing a column changes no rank.
type Rank = (usize, Reverse<Cell>);

struct GroupIndex {
    /// The number at the root of each column that has not closed.
    root_columns: Vec<usize>,
    /// For each column of the root, the best group that touched it when it was last read.
    records: Vec<Option<Rank>>,
    /// Every record with its column, among others that have since been replaced.
    queue: BinaryHeap<(Rank, usize)>,
    /// For each cell, the latest reading that entered it.
    entered: Vec<u32>,
    reading: u32,
    height: usize,
    /// The cells of the latest flood fill.
    group: Vec<Cell>,
}

impl GroupIndex {
    fn new(board: &impl Tiles) -> Self {
        let width = board.width();
        let height = board.height();
        let mut index = Self {
            root_columns: Vec::from_iter(0..width),
            records: vec![None; width],
            queue: BinaryHeap::new(),
            entered: vec![0; width * height],
            reading: 0,
            height,
            group: Vec::new(),
        };
        index.read_columns(board, 0..width);
        index
    }

    /// Returns the anchor of the group that [`Board::largest_group`] would give.
    fn largest_group(&mut self, board: &impl Tiles) -> Option<Cell> {
        loop {
            let (rank @ (_, Reverse(anchor)), root_column) = self.queue.pop()?;
            if self.records[root_column] != Some(rank) {
                continue;
            }
            let Ok(column) = self.root_columns.binary_search(&root_column) else { continue };
            // Most records are right, and their own group is less to read than their column.
            if let Ok(first) = self.root_columns.binary_search(&anchor.column) {
                let anchor = Cell::new(first, anchor.row);
                self.reading += 1;
                if board.get(anchor) != EMPTY && self.flood_fill(board, anchor) == rank {
                    self.queue.push((rank, root_column));
                    return Some(anchor);
                }
            }
            self.read_columns(board, column..column + 1);
        }
    }

    /// Closes the columns that the latest largest group is about to empty. Returns those that must
    /// be read again, as they are numbered after the move.
    fn remove_group(&mut self, board: &impl Tiles) -> Range<usize> {
        self.group.sort_unstable();
        let mut end = 0;
        let mut closed = 0;
        for tiles in self.group.chunk_by(|a, b| a.column == b.column) {
            let column = tiles[0].column;
            if board.get(Cell::new(column, tiles.len())) == EMPTY {
                self.root_columns.remove(column - closed);
                closed += 1;
            }
            end = column + 1 - closed;
        }
        self.group[0].column.saturating_sub(1)..self.root_columns.len().min(end + 1)
    }

    /// Records the best group of each of these columns. A group that touches several of them counts
    /// for the first alone, since one record of it is enough.
    fn read_columns(&mut self, board: &impl Tiles, columns: Range<usize>) {
        self.reading += 1;
        for column in columns {
            let mut best = None;
            for cell in (0..self.height).map(|row| Cell::new(column, row)) {
                let colour = board.get(cell);
                if colour == EMPTY {
                    break;
                }
                // A group's lowest tile in a column has its equal neighbour above it or beside it.
                let is_equal = |column, row| board.get(Cell::new(column, row)) == colour;
                let is_in_group = is_equal(column, cell.row + 1)
                    | is_equal(column + 1, cell.row)
                    | is_equal(column.wrapping_sub(1), cell.row);
                if is_in_group & (self.entered[column * self.height + cell.row] != self.reading) {
                    best = best.max(Some(self.flood_fill(board, cell)));
                }
            }
            let root_column = self.root_columns[column];
            self.records[root_column] = best;
            self.queue.extend(best.map(|rank| (rank, root_column)));
        }
    }

    /// Marks a cell, and returns whether this reading had not entered it before.
    fn enter(&mut self, cell: Cell) -> bool {
        let latest = &mut self.entered[cell.column * self.height + cell.row];
        std::mem::replace(latest, self.reading) != self.reading
    }

    /// Collects the tiles of the group at `start`, and returns its rank.
    fn flood_fill(&mut self, board: &impl Tiles, start: Cell) -> Rank {
        let colour = board.get(start);
        let mut anchor = start;
        let mut next = 0;
        self.enter(start);
        self.group.clear();
        self.group.push(start);
        while let Some(&cell @ Cell { column, row }) = self.group.get(next) {
            anchor = anchor.min(cell);
            next += 1;
            let left = column.wrapping_sub(1);
            let below = row.wrapping_sub(1);
            let neighbours = [(left, row), (column + 1, row), (column, below), (column, row + 1)];
            for (column, row) in neighbours {
                let neighbour = Cell::new(column, row);
                if board.get(neighbour) == colour && self.enter(neighbour) {
                    self.group.push(neighbour);
                }
            }
        }
        (self.group.len(), Reverse(Cell::new(self.root_columns[anchor.column], anchor.row)))
    }
}

#[cfg(test)]
mod tests {
    use tilefall_engine::{Colour, Grid, Position, Rng};

    use super::*;

    fn random_board(rng: &mut Rng, width: usize, height: usize, colours: usize) -> Board {
        let grid = Grid::from_fn(width, height, |_| rng.below(colours) as Colour + 1);
        Board::new(&Position::new(grid).unwrap())
    }

    #[test]
    fn plays_the_engine_s_greedy_game() {
        let rng = &mut Rng::new(1);
        for _ in 0..1000 {
            let width = 1 + rng.below(30);
            let height = 1 + rng.below(20);
            let colours = 1 + rng.below(5);
            let mut board = random_board(rng, width, height, colours);
            for anchor in play(&mut board.clone(), || false) {
                assert_eq!(board.largest_group().map(|group| group.anchor), Some(anchor));
                board.click(anchor);
            }
            assert!(board.is_over());
        }
    }

    /// A board that counts the cells that are read.
    struct Counted(Board, std::cell::Cell<usize>);

    impl Tiles for Counted {
        fn width(&self) -> usize {
            self.0.width()
        }

        fn height(&self) -> usize {
            self.0.height()
        }

        fn get(&self, cell: Cell) -> Colour {
            self.1.update(|reads| reads + 1);
            self.0.get(cell)
        }
    }

    #[test]
    fn a_move_reads_a_few_columns_and_not_the_board() {
        let mut board = Counted(random_board(&mut Rng::new(1), 400, 50, 5), 0.into());
        let mut index = GroupIndex::new(&board);
        let mut moves = 0;
        while let Some(anchor) = index.largest_group(&board) {
            let changed = index.remove_group(&board);
            board.0.click(anchor);
            index.read_columns(&board, changed);
            moves += 1;
        }
        assert!(moves > 1000 && board.1.get() < moves * 40 * 50, "{moves} {:?}", board.1);
    }

    #[test]
    fn a_late_game_is_still_played_to_its_end() {
        let mut board = random_board(&mut Rng::new(1), 20, 40, 4);
        let mut questions = 0;
        let moves = play(&mut board.clone(), || {
            questions += 1;
            questions > 10
        });
        assert!(moves.iter().all(|&cell| matches!(board.click(cell), Outcome::Removed(_))));
        assert!(board.is_over() && questions == 11);
    }
}
