//! The largest boards, on a test thread's small stack.

use tilefall_core::popstar::{Answer, Click};
use tilefall_core::{Grid, MAX_SIDE, Position, unwatched};
use tilefall_engine::samegame::Board;
use tilefall_reference::{Mode, popstar};

const CORNER: Click = Click { row: 1, column: 1 };

fn solid(side: usize) -> Position {
    Position::new(Grid::from_fn(side, side, |_| 1)).unwrap()
}

#[test]
fn one_click_clears_the_largest_board() {
    let mut board = Board::new(&solid(MAX_SIDE));
    assert_eq!(tilefall_engine::popstar::click(&mut board, CORNER), Answer::Removed(1 << 24));
    assert_eq!((board.remaining(), board.final_score()), (0, ((1 << 24) - 2_i64).pow(2) + 1000));
}

#[test]
fn the_reference_searches_a_million_cells_deep() {
    let mut game = popstar::Game::new(Mode::Corrected);
    game.load(&solid(1000)).unwrap();
    assert_eq!(game.click(CORNER, unwatched), Ok(Answer::Removed(1_000_000)));
}
