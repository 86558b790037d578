//! Generates SameGame boards and moves.

use tilefall_core::samegame::{JUDGE_HEIGHT, JUDGE_WIDTH, Rules};
use tilefall_core::{Cell, EMPTY, Grid, Position, Tiles, unwatched};
use tilefall_reference::samegame::Game as Reference;

use super::greedy::Games;
use super::script::Script;
use super::turn::Move;
use crate::generate::{Bounds, Choices, boards};

/// No game on 20x20 is longer, and larger boards are not played out.
const LONGEST_GAME: usize = 220;

/// Makes one board, which is sometimes in the judge's size and colours.
pub(super) fn greedy_game(choices: &mut Choices<'_>) -> Games {
    Games(vec![if choices.one_in(4) { judge_board(choices) } else { board(choices) }])
}

/// Makes a board in the judge's size and colours.
pub fn judge_board(choices: &mut Choices<'_>) -> Position {
    let colours = choices.pick(&[3, 3, 3, 2]);
    boards::settled(&boards::noisy_pattern(choices, JUDGE_WIDTH, JUDGE_HEIGHT, colours))
}

/// Makes clicks that mostly hit a tile, and sometimes a playout after them.
pub(super) fn free_play(choices: &mut Choices<'_>) -> Script {
    let board = board(choices);
    let rules = super::rules::any(choices);
    let most = choices.pick(&[4, 30]);
    let moves = choices.length(1..=most);
    let mut script = script(choices, board, rules, moves, click);
    script.playout = choices.one_in(2).then(|| choices.below(256) as u64);
    script
}

/// Makes clicks on a board within the bounds. Half of the games are played to their end.
pub fn within(choices: &mut Choices<'_>, bounds: &Bounds, rules: Rules) -> Script {
    let wanted = boards::size(choices);
    let (width, height) = bounds.size(choices, wanted);
    let grid = match bounds.is_full {
        true => boards::full(choices, width, height, bounds.colours.max(20)),
        false => boards::position(choices, width, height).grid().clone(),
    };
    let board = boards::settled(&bounds.recolour(choices, &grid));
    let moves = choices.length(1..=12);
    let mut script = script(choices, board, rules, moves, click);
    if choices.one_in(2) {
        let mut game = Reference::new(&script.board, rules);
        script.moves.iter().for_each(|step| _ = step.apply(&mut game, unwatched));
        while let groups @ [_, ..] = &game.groups()[..]
            && script.moves.len() < LONGEST_GAME
        {
            let cells = game.group_cells(choices.pick(groups).anchor);
            let cell = choices.pick(&cells);
            game.click(cell, unwatched);
            script.moves.push(Move::Click(cell));
        }
    }
    script
}

/// Makes removals of scattered cells and of whole lines, with a click now and then between them.
pub(super) fn removals(choices: &mut Choices<'_>) -> Script {
    let board = board(choices);
    let rules = choices.pick(Rules::ALL);
    let moves = choices.length(1..=5);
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
            let row = boards::cell(choices, grid).row;
            let is_kept = choices.one_in(2);
            grid.cells().filter(|cell| (cell.row == row) != is_kept).collect()
        }
        _ => {
            let rarity = choices.pick(&[2, 6, 6, 50]);
            let sparseness = choices.pick(&[2, 3, 10, 50]);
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
/// The tiles must be at rest.
pub(crate) fn live_cell(choices: &mut Choices<'_>, tiles: &dyn Tiles) -> Cell {
    let is_tile = |column, row| tiles.get(Cell::new(column, row)) != EMPTY;
    let columns = prefix_length(tiles.width(), |column| is_tile(column, 0));
    let mut cell = Cell::default();
    for _ in 0..3 {
        let column = boards::coordinate(choices, columns);
        let rows = prefix_length(tiles.height(), |row| is_tile(column, row));
        cell = Cell::new(column, boards::coordinate(choices, rows));
        if is_legal_click(tiles, cell) {
            break;
        }
    }
    cell
}

/// Counts, by binary search, the places of `0..length` that hold. They must all come first.
fn prefix_length(length: usize, holds: impl Fn(usize) -> bool) -> usize {
    let mut low = 0;
    let mut high = length;
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

/// Whether the cell holds a tile that has an equal neighbour.
pub fn is_legal_click(tiles: &(impl Tiles + ?Sized), cell: Cell) -> bool {
    let colour = tiles.get(cell);
    colour != EMPTY && boards::neighbours(cell).into_iter().any(|next| tiles.get(next) == colour)
}

#[cfg(test)]
mod tests {
    use tilefall_core::{Colour, MAX_SIDE};

    use super::*;

    /// The largest board, with tiles in its bottom left corner. It counts the cells that are read.
    struct Counted(std::cell::Cell<usize>);

    impl Tiles for Counted {
        fn width(&self) -> usize {
            MAX_SIDE
        }

        fn height(&self) -> usize {
            MAX_SIDE
        }

        fn get(&self, cell: Cell) -> Colour {
            self.0.update(|reads| reads + 1);
            Colour::from(cell.column < 3000 && cell.row < 2000)
        }
    }

    #[test]
    fn choosing_a_tile_reads_few_cells_of_a_large_board() {
        let board = Counted(0.into());
        let choices = &mut Choices::seeded(1, 0);
        let cells = [(); 200].map(|()| live_cell(choices, &board));
        assert!(board.0.get() < 200 * 40, "{:?}", board.0);
        assert_eq!(cells.iter().map(|cell| cell.column).max(), Some(2999));
        assert_eq!(cells.iter().map(|cell| cell.row).max(), Some(1999));
    }
}
