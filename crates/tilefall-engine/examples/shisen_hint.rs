//! Gives a Shisen-Sho hint: the legal pair that leaves the most legal pairs, with its path. It
//! looks one move ahead, so it does not promise that the board can be cleared.
//!
//! ```sh
//! cargo run -p tilefall-engine --example shisen_hint
//! ```

use tilefall_engine::shisen::{Board, Deal, Query, Rules};

const TILES: &str = "\
1 2 3 4 5 6
4 6 1 2 3 5
2 5 5 6 1 3
3 1 4 2 6 4";

/// Returns the number of legal pairs that are left once this one is removed.
fn pairs_after(board: &mut Board, pair: Query) -> usize {
    board.remove(pair);
    let count = board.pairs().len();
    board.undo();
    count
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let deal = Deal::new(TILES.parse()?, Rules::default())?;
    let mut board = Board::new(&deal);
    println!("{}", board.grid());

    let pairs = board.pairs();
    let Some(hint) = pairs.into_iter().max_by_key(|&pair| pairs_after(&mut board, pair)) else {
        println!("No pair can be removed.");
        return Ok(());
    };
    let path = board.path(hint).expect("a legal pair has a path");
    println!("Join the tiles along this path. Row 0 is the bottom, and -1 is the margin.");
    for point in path.points() {
        println!("column {}, row {}", point.column, point.row);
    }
    Ok(())
}
