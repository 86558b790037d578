//! Generates Shisen-Sho deals and moves.

use tilefall_core::link::Query;
use tilefall_core::shisen::{MAX_SIDE, Rules};
use tilefall_core::{Cell, Colour, Grid, unwatched};
use tilefall_reference::shisen::Game as Reference;

use super::Script;
use super::turn::{Move, Undoable};
use crate::generate::{Choices, boards};

/// Makes a deal, and removals, undos and requests for the list of pairs on it.
pub(super) fn script(choices: &mut Choices<'_>) -> Script {
    let rules = Rules::default().with_margin(choices.one_in(2)).with_gravity(choices.one_in(2));
    let (width, height) = match choices.below(40) {
        0..37 => (choices.within(1..=7), choices.within(1..=6)),
        37 => (choices.within(8..=18), choices.within(6..=8)),
        38 => (choices.within(MAX_SIDE - 1..=MAX_SIDE), choices.within(1..=2)),
        _ => (choices.within(1..=2), choices.within(MAX_SIDE - 1..=MAX_SIDE)),
    };
    // The reference searches once for each two equal tiles, so large boards get many kinds.
    let kinds = width * height / choices.pick(&[4, 4, 8]) + 1;
    let mut grid = Grid::from_fn(width, height, |_| choices.within(1..=kinds) as Colour);
    let per_mille = choices.pick(&[0, 200, 600]);
    boards::remove_random_tiles(choices, &mut grid, per_mille);
    if kinds <= 20 && choices.one_in(4) {
        boards::spread_colours(choices, &mut grid, Colour::MAX);
    }

    let mut script = Script::on(&grid, rules, vec![Move::List]);
    let mut game = Undoable::new(&script.deal);
    for _ in 0..choices.below(24) {
        let choice = match choices.below(8) {
            0..5 => Move::Remove(likely_pair(choices, game.latest())),
            5 => Move::Remove(Query {
                from: boards::cell(choices, &grid),
                to: boards::cell(choices, &grid),
            }),
            6 => Move::Undo,
            _ => Move::List,
        };
        game.apply(choice, unwatched);
        script.moves.push(choice);
    }
    script.moves.push(Move::List);
    script
}

/// Chooses two equal tiles, which more often than not can be removed.
fn likely_pair(choices: &mut Choices<'_>, game: &Reference) -> Query {
    let (grid, mut pair) = (game.grid(), Query { from: Cell::default(), to: Cell::default() });
    let tiles: Vec<Cell> = grid.tiles().collect();
    for _ in 0..tiles.len().min(6) {
        let from = choices.pick(&tiles);
        let equal: Vec<Cell> = tiles.iter().copied().filter(|&to| grid[to] == grid[from]).collect();
        pair = Query { from, to: choices.pick(&equal) };
        if game.is_legal(pair) {
            break;
        }
    }
    pair
}
