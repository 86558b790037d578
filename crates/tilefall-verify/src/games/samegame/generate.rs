//! Generates SameGame boards and moves.

use tilefall_core::samegame::{JUDGE_HEIGHT, JUDGE_WIDTH, Rules};
use tilefall_core::{Cell, EMPTY, Grid, Position, Tiles, unwatched};
use tilefall_reference::samegame::Game as Reference;

use super::{Games, Move, Script, live_columns};
use crate::generate::{Choices, boards};

/// Makes one board, which is sometimes in the judge's size and colours.
pub(super) fn greedy_game(choices: &mut Choices<'_>) -> Games {
    if choices.one_in(4) {
        return Games(vec![judge_board(choices)]);
    }
    let (width, height) = boards::size(choices);
    Games(vec![boards::position(choices, width, height)])
}

/// Makes a board in the judge's size and colours.
pub(super) fn judge_board(choices: &mut Choices<'_>) -> Position {
    let colours = choices.pick(&[3, 3, 3, 2]);
    boards::settled(&boards::noisy_pattern(choices, JUDGE_WIDTH, JUDGE_HEIGHT, colours))
}

/// Makes clicks that mostly hit a tile, and sometimes a playout after them.
pub(super) fn free_play(choices: &mut Choices<'_>) -> Script {
    let mut script = script(choices, 30, |choices, grid| match choices.one_in(8) {
        true => Move::Click(any_cell(choices, grid)),
        false => Move::Click(live_cell(choices, grid)),
    });
    script.playout = choices.one_in(2).then(|| choices.below(256) as u64);
    script
}

/// Makes removals of scattered cells and of whole columns.
pub(super) fn removals(choices: &mut Choices<'_>) -> Script {
    script(choices, 5, |choices, grid| {
        let whole_columns: Vec<bool> = (0..grid.width()).map(|_| choices.one_in(6)).collect();
        let sparseness = choices.pick(&[2, 3, 10, 50]);
        let doomed = |cell: &Cell| whole_columns[cell.column] || choices.one_in(sparseness);
        let mut cells: Vec<Cell> = grid.cells().filter(doomed).collect();
        cells.extend((0..choices.below(3)).map(|_| any_cell(choices, grid)));
        Move::Remove(cells)
    })
}

/// Makes a board, and moves that `choose` picks as the reference plays them.
fn script(
    choices: &mut Choices<'_>,
    most_moves: usize,
    choose: impl Fn(&mut Choices<'_>, &Grid) -> Move,
) -> Script {
    let rules = choices.pick(Rules::ALL);
    let (width, height) = boards::size(choices);
    let mut script = Script::of_clicks(boards::position(choices, width, height), rules, &[]);
    let mut game = Reference::new(&script.board, rules);
    for _ in 0..choices.within(1..=most_moves) {
        let choice = choose(choices, game.grid());
        choice.apply(&mut game, unwatched);
        script.moves.push(choice);
    }
    script
}

/// Chooses a cell on the board or a little beyond.
fn any_cell(choices: &mut Choices<'_>, grid: &Grid) -> Cell {
    Cell::new(choices.below(grid.width() + 2), choices.below(grid.height() + 2))
}

/// Chooses a cell that holds a tile, if any does, and more often than not one that is in a group.
pub(crate) fn live_cell(choices: &mut Choices<'_>, tiles: &dyn Tiles) -> Cell {
    let columns = live_columns(tiles);
    let mut cell = Cell::default();
    for _ in 0..3 {
        let column = choices.below(columns);
        let rows =
            (0..tiles.height()).take_while(|&row| tiles.get(Cell::new(column, row)) != EMPTY);
        cell = Cell::new(column, choices.below(rows.count()));
        let onward = [Cell::new(column + 1, cell.row), Cell::new(column, cell.row + 1)];
        if onward.iter().any(|&next| tiles.get(next) == tiles.get(cell)) {
            break;
        }
    }
    cell
}
