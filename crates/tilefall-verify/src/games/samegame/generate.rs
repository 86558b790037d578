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
    let (board, rules, most) = (board(choices), choices.pick(Rules::ALL), choices.pick(&[4, 30]));
    let moves = choices.length(1..=most);
    let mut script = script(choices, board, rules, moves, click);
    script.playout = choices.one_in(2).then(|| choices.below(256) as u64);
    script
}

/// Makes removals of scattered cells and of whole lines, with a click now and then between them.
pub(super) fn removals(choices: &mut Choices<'_>) -> Script {
    let (board, rules, moves) = (board(choices), choices.pick(Rules::ALL), choices.length(1..=5));
    script(choices, board, rules, moves, removal)
}

pub(super) fn board(choices: &mut Choices<'_>) -> Position {
    let (width, height) = boards::size(choices);
    boards::position(choices, width, height)
}

pub(super) fn click(choices: &mut Choices<'_>, grid: &Grid) -> Move {
    Move::Click(if choices.one_in(8) { any_cell(choices, grid) } else { live_cell(choices, grid) })
}

pub(super) fn removal(choices: &mut Choices<'_>, grid: &Grid) -> Move {
    let mut cells: Vec<Cell> = match choices.below(8) {
        0 => return click(choices, grid),
        1 => boards::rectangle(boards::cell(choices, grid), boards::cell(choices, grid)).collect(),
        // One row, or all the rows but one.
        2 => {
            let (row, is_kept) = (boards::cell(choices, grid).row, choices.one_in(2));
            grid.cells().filter(|cell| (cell.row == row) != is_kept).collect()
        }
        _ => {
            let (rarity, sparseness) =
                (choices.pick(&[2, 6, 6, 50]), choices.pick(&[2, 3, 10, 50]));
            let whole: Vec<bool> = (0..grid.width()).map(|_| choices.one_in(rarity)).collect();
            grid.cells().filter(|cell| whole[cell.column] || choices.one_in(sparseness)).collect()
        }
    };
    cells.extend((0..choices.below(3)).map(|_| any_cell(choices, grid)));
    Move::Remove(cells)
}

/// Makes this many moves, which `choose` picks as the reference plays them.
pub(super) fn script(
    choices: &mut Choices<'_>,
    board: Position,
    rules: Rules,
    moves: usize,
    choose: fn(&mut Choices<'_>, &Grid) -> Move,
) -> Script {
    let mut game = Reference::new(&board, rules);
    let mut script = Script::of_clicks(board, rules, &[]);
    for _ in 0..moves {
        if let Some(previous) = script.moves.last() {
            previous.apply(&mut game, unwatched);
        }
        script.moves.push(choose(choices, game.grid()));
    }
    script
}

/// Chooses a cell on the board or a little beyond, or one that would be on it in a narrower integer.
fn any_cell(choices: &mut Choices<'_>, grid: &Grid) -> Cell {
    let mut place =
        |side| choices.below(side + 2) + choices.pick(&[0, 0, 0, 0, 0, 16, 1 << 8, 1 << 16]);
    Cell::new(place(grid.width()), place(grid.height()))
}

/// Chooses a cell that holds a tile, if any does, and more often than not one that is in a group.
pub(crate) fn live_cell(choices: &mut Choices<'_>, tiles: &dyn Tiles) -> Cell {
    let columns = live_columns(tiles);
    let mut cell = Cell::default();
    for _ in 0..3 {
        let column = boards::coordinate(choices, columns);
        let rows =
            (0..tiles.height()).take_while(|&row| tiles.get(Cell::new(column, row)) != EMPTY);
        cell = Cell::new(column, boards::coordinate(choices, rows.count()));
        if is_legal_click(tiles, cell) {
            break;
        }
    }
    cell
}

/// Whether the cell holds a tile that has an equal neighbour.
pub(super) fn is_legal_click(
    tiles: &(impl Tiles + ?Sized),
    cell @ Cell { column, row }: Cell,
) -> bool {
    let (left, below, colour) = (column.wrapping_sub(1), row.wrapping_sub(1), tiles.get(cell));
    let neighbours = [(column, row + 1), (column, below), (column + 1, row), (left, row)];
    colour != EMPTY
        && neighbours.iter().any(|&(column, row)| tiles.get(Cell::new(column, row)) == colour)
}
