//! Checks a SameGame engine of your own. This one forgets to close empty columns, so it fails.
//!
//! Run it with `cargo run -p tilefall-verify --example check_my_engine`.

use tilefall_verify::protocol::{Check, Reply, Rows, Rules, SameGameEngine};

struct MyEngine {
    /// The rows from the top, with 0 for an empty cell.
    board: Rows,
}

impl MyEngine {
    /// Empties a cell if it has this colour, and then all that is joined to it. Returns how many.
    fn erase(&mut self, row: usize, column: usize, colour: u32) -> u64 {
        let cell = self.board.get(row).and_then(|cells| cells.get(column));
        if colour == 0 || cell != Some(&colour) {
            return 0;
        }
        self.board[row][column] = 0;
        // Below 0 an index wraps round to a huge one, which is off the board too.
        1 + self.erase(row + 1, column, colour)
            + self.erase(row.wrapping_sub(1), column, colour)
            + self.erase(row, column + 1, colour)
            + self.erase(row, column.wrapping_sub(1), colour)
    }

    fn let_tiles_fall(&mut self) {
        for column in 0..self.board[0].len() {
            let mut tiles: Vec<u32> = self.board.iter().map(|row| row[column]).collect();
            tiles.retain(|&colour| colour != 0);
            for row in self.board.iter_mut().rev() {
                row[column] = tiles.pop().unwrap_or(0);
            }
        }
    }
}

impl SameGameEngine for MyEngine {
    fn load(board: Rows, _rules: Rules) -> Self {
        Self { board }
    }

    fn click(&mut self, row: usize, column: usize) -> Reply {
        let colour = self.board[row][column];
        let mut removed = self.erase(row, column, colour);
        if removed == 1 {
            // A lone tile is no group, so it is put back.
            self.board[row][column] = colour;
            removed = 0;
        }
        self.let_tiles_fall();
        Reply::new().removed(removed).board(self.board.clone())
    }
}

// This would be a `#[test]`. A fuzz target calls `assert_agrees_on(bytes)` instead.
fn main() {
    let mut check = Check::samegame::<MyEngine>();
    check.options.max_size = Some((15, 15));
    check.assert_agrees();
}
