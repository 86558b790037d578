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
