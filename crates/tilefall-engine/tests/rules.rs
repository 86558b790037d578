//! The engine implements every rule set of SameGame.

use tilefall_engine::Cell;
use tilefall_engine::samegame::{Board, Rules};

/// Returns the score and the final score after a click on the bottom left tile.
fn scores(rules: Rules, tiles: &str) -> (i64, i64) {
    let mut board = Board::new(&tiles.parse().unwrap()).with_rules(rules);
    board.click(Cell::new(0, 0));
    (board.score(), board.final_score())
}

#[test]
fn every_rule_set_scores_a_move_and_each_kind_of_ending() {
    // The columns are a move of five tiles, a cleared board, and five and eleven tiles left.
    let expected = [
        (Rules::Standard, 9, 1000, 0, 0),
        (Rules::Schadd, 9, 1000, -1, -25),
        (Rules::Tatham, 9, 0, 0, 0),
        (Rules::TathamS1, 16, 0, 0, 0),
        (Rules::Popstar, 125, 2000, 1500, 0),
    ];
    for &rules in Rules::ALL {
        let actual = ["RRRRR", "RRRRRGBGBG", "RRRRRGBGBGBGBGBG"].map(|tiles| scores(rules, tiles));
        let Some(&(_, points, cleared, few, many)) = expected.iter().find(|row| row.0 == rules)
        else {
            panic!("this test has no scores for the rule set `{}`", rules.name());
        };
        assert_eq!(actual, [cleared, few, many].map(|end| (points, points + end)), "{rules:?}");
    }
}

#[test]
fn the_total_has_the_bonus_only_once_the_game_is_over() {
    let mut board = "RRRGG".parse::<Board>().unwrap().with_rules(Rules::Popstar);
    board.click(Cell::new(0, 0));
    assert_eq!(board.total_score(), 45);
    board.click(Cell::new(0, 0));
    assert_eq!(board.total_score(), 45 + 20 + 2000);
}

#[test]
fn boards_that_look_like_labelled_tables_parse_back() {
    use tilefall_engine::{Grid, Position, shisen};

    let counting = |lowest| {
        Grid::from_fn(6, 6, |cell| match cell {
            _ if cell.row == 5 => cell.column as u32 + 1,
            _ => lowest,
        })
    };
    let column = Grid::from_rows([[7], [12]]).unwrap();
    for grid in
        [counting(1), counting(10), column, Grid::from_rows([[12]]).unwrap(), Grid::new(2, 2)]
    {
        let board = Board::new(&Position::new(grid.clone()).unwrap());
        assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        assert_eq!(board.to_string().parse::<shisen::Board>().unwrap().grid(), &grid);
    }
    let refusal = |text: &str| text.parse::<shisen::Board>().unwrap_err().to_string();
    assert!(refusal("12\n21\n\n11\n22").ends_with("expected one board, found 2"));
    assert!(refusal(&"1".repeat(63)).ends_with("at most 62x62, found 63x1"));
}

#[test]
fn a_click_far_beyond_a_large_board_hits_nothing() {
    use tilefall_engine::Backend;
    use tilefall_engine::samegame::Outcome;

    let mut board = Board::with_backend(&"RR\nRR".parse().unwrap(), Backend::Large).unwrap();
    for bit in 0..usize::BITS {
        assert_eq!(board.click(Cell::new(1 + (1 << bit), 0)), Outcome::Empty, "{bit}");
    }
    assert_eq!(board.remaining(), 4);
}
