//! The reference's searches, on boards whose answers are known. An oracle takes a search that gives up
//! for a board that is too large, so it would not notice one that always does.

use tilefall_core::Cell;
use tilefall_core::samegame::Rules;
use tilefall_core::shisen::{self, Deal};
use tilefall_reference::exhaustive::{GameGraph, TooLarge, WinSearch};
use tilefall_reference::shisen::Game;

#[test]
fn every_samegame_position_is_listed_with_its_best_line() {
    let board = "RRGGRR".parse().unwrap();
    let graph = GameGraph::explore(&board, 100).unwrap();
    // They are the start, GGRR, RRRR, RRGG, RR, GG and the empty board.
    assert_eq!(graph.positions().count(), 7);
    let optima = graph.most_points(Rules::Standard);
    let best = optima[6];
    assert_eq!((best.value, best.line(&optima)), (1004, vec![Cell::new(2, 0), Cell::new(0, 0)]));
    assert!(GameGraph::explore(&board, 2).is_none());
}

#[test]
fn a_shisen_search_decides_a_deal_unless_it_runs_out_of_positions() {
    let moves_to_win = |text: &str, positions| {
        let rules = shisen::Rules::default().with_margin(false);
        let game = Game::new(&Deal::new(text.parse().unwrap(), rules).unwrap());
        WinSearch::new(positions).win(&game).map(|win| win.map(|line| line.len()))
    };
    assert_eq!(moves_to_win("ABBA", 2), Ok(Some(2)));
    assert_eq!(moves_to_win("ABBA", 1), Err(TooLarge));
    assert_eq!(moves_to_win("ABCCAB", 2), Ok(None));
}
