//! Plays SameGame by flat Monte Carlo search. It tries each legal move, finishes the game at random
//! many times from there, and takes the move with the best mean score.
//!
//! ```sh
//! cargo run --release -p tilefall-engine --example flat_monte_carlo
//! ```

use tilefall_engine::samegame::{Board, Group, Rules};
use tilefall_engine::{Colour, Grid, Position, Rng, Tiles};

const PLAYOUTS_PER_MOVE: usize = 20;

/// Returns the sum of the final scores of some random games from this board.
fn playout_points(board: &Board, rng: &mut Rng) -> i64 {
    let mut points = 0;
    for (_moves, end) in board.playouts(rng).take(PLAYOUTS_PER_MOVE) {
        points += end.final_score();
    }
    points
}

/// Returns the move whose playouts score the most, or `None` if the game is over.
fn best_move(board: &Board, rng: &mut Rng) -> Option<Group> {
    board.groups().max_by_key(|group| {
        let mut child = board.clone();
        child.click(group.anchor);
        playout_points(&child, rng)
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rng = Rng::new(1);
    let grid = Grid::from_fn(15, 15, |_| 1 + rng.below(5) as Colour);
    let position = Position::new(grid)?;
    let mut board = Board::new(&position).with_rules(Rules::Schadd);
    println!("{}", board.to_grid());

    while let Some(group) = best_move(&board, &mut rng) {
        let cell = group.anchor;
        board.click(cell);
        println!("column {}, row {}: {} tiles", cell.column, cell.row, group.size);
    }
    println!("final score {}, with {} tiles left", board.final_score(), board.remaining());
    Ok(())
}
