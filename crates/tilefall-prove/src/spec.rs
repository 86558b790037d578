//! The specifications: what each kernel should return, said a cell at a time.
//!
//! The proofs trust this file, so it is written to be checked by eye. On constants the same
//! functions compute plain answers, which the `specifications` check compares with the reference.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use tilefall_core::samegame::Rules;
use tilefall_core::tsu::{self, GARBAGE, Pop};
use tilefall_core::{Cell, EMPTY};
use tilefall_engine::internals::SIDE;

use crate::cells::{Board, Cells, Code, every_cell};
use crate::symbolic::path::decide;
use crate::symbolic::{Bit, all, any};

/// The rows of a Tsu field in which puyos can pop.
pub(crate) const VISIBLE_ROWS: usize = 12;

pub(crate) fn above(cell: Cell) -> Cell {
    Cell::new(cell.column, cell.row + 1)
}

pub(crate) fn right_of(cell: Cell) -> Cell {
    Cell::new(cell.column + 1, cell.row)
}

/// Returns the cells of the board that share a side with this one.
pub(crate) fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    let below = Cell::new(cell.column, cell.row.wrapping_sub(1));
    let left = Cell::new(cell.column.wrapping_sub(1), cell.row);
    let four = [above(cell), right_of(cell), below, left];
    four.into_iter().filter(|cell| cell.column < SIDE && cell.row < SIDE)
}

/// Returns whether two cells hold tiles of one colour.
fn are_equal_tiles(board: &Board, a: Cell, b: Cell) -> Bit {
    board.at(a).is_tile() & board.at(a).equals(board.at(b))
}

/// Returns the tiles that equal the tile on one side of them.
pub(crate) fn equal_to(board: &Board, side: fn(Cell) -> Cell) -> Cells {
    Cells::from_fn(|cell| are_equal_tiles(board, cell, side(cell)))
}

/// Returns the tiles in groups of at least `size`, from 2 to 4.
pub(crate) fn in_groups_of(board: &Board, size: usize) -> Cells {
    in_groups_among(board, &Cells::from_fn(|_| Bit::TRUE), size)
}

/// Works like [`in_groups_of`] where only some cells count. A tile is in such a group if it is part
/// of a connected shape of `size` cells that count, in which every two neighbours are equal tiles.
fn in_groups_among(board: &Board, counted: &Cells, size: usize) -> Cells {
    static SHAPES: LazyLock<[Vec<Vec<Cell>>; 3]> = LazyLock::new(|| [2, 3, 4].map(shapes));
    let up = equal_to(board, above);
    let right = equal_to(board, right_of);
    let mut tiles = Cells::from_fn(|_| Bit::FALSE);
    for shape in &SHAPES[size - 2] {
        let is_one_colour = all(shape.iter().map(|&cell| {
            counted.has(cell)
                & Bit::from(shape.contains(&above(cell))).implies(up.has(cell))
                & Bit::from(shape.contains(&right_of(cell))).implies(right.has(cell))
        }));
        for &cell in shape {
            tiles.0[cell.column][cell.row] = tiles.has(cell) | is_one_colour;
        }
    }
    tiles
}

/// Returns every connected shape of `size` cells on the board.
fn shapes(size: usize) -> Vec<Vec<Cell>> {
    if size == 1 {
        return every_cell().map(|cell| vec![cell]).collect();
    }
    let mut larger = BTreeSet::new();
    for shape in shapes(size - 1) {
        let beside = shape.iter().flat_map(|&cell| neighbours(cell));
        for next in beside.filter(|cell| !shape.contains(cell)) {
            larger.insert(BTreeSet::from_iter(shape.iter().copied().chain([next])));
        }
    }
    larger.into_iter().map(Vec::from_iter).collect()
}

/// Returns these cells with their equal neighbours. A set that this leaves unchanged is *closed*.
pub(crate) fn grow(board: &Board, cells: &Cells) -> Cells {
    Cells::from_fn(|cell| {
        let joins = |other| cells.has(other) & are_equal_tiles(board, cell, other);
        cells.has(cell) | any(neighbours(cell).map(joins))
    })
}

/// Returns the groups of these cells, which are the smallest closed set that has them. This works
/// on constants only.
pub(crate) fn groups_of(board: &Board, cells: &Cells) -> Cells {
    let grown = grow(board, cells);
    if grown == *cells { grown } else { groups_of(board, &grown) }
}

/// Removes each tile that has an empty cell somewhere under it.
pub(crate) fn without_floating_tiles(board: &Board) -> Board {
    let mut standing = *board;
    for cell in every_cell().filter(|cell| cell.row > 0) {
        let below = Cell::new(cell.column, cell.row - 1);
        standing.set(cell, board.at(cell).only_if(standing.at(below).is_tile()));
    }
    standing
}

/// Removes each tile that has a cell somewhere under it which is neither a tile nor a hole.
pub(crate) fn resting_on_holes(board: &Board, holes: &Cells) -> Board {
    let is_filled = |cell| board.at(cell).is_tile() | holes.has(cell);
    Board::from_fn(|cell| {
        let under = (0..cell.row).map(|row| Cell::new(cell.column, row));
        board.at(cell).only_if(all(under.map(is_filled)))
    })
}

/// Removes the tiles in `holes`. Each other tile lands in the row whose number is the count of the
/// tiles that are left below it, so a column keeps its order and has no gap.
pub(crate) fn fall(board: &Board, holes: &Cells) -> Board {
    let mut fallen = Board::constant(|_| EMPTY);
    for column in 0..SIDE {
        // `is_next[row]` says that the next tile lands in that row.
        let mut is_next: [Bit; SIDE] = std::array::from_fn(|row| Bit::from(row == 0));
        for from in (0..SIDE).map(|row| Cell::new(column, row)) {
            let is_left = board.at(from).is_tile() & !holes.has(from);
            for to in (0..SIDE).map(|row| Cell::new(column, row)) {
                fallen.set(to, fallen.at(to).or(board.at(from).only_if(is_left & is_next[to.row])));
            }
            is_next = std::array::from_fn(|row| {
                let was_below = if row == 0 { Bit::FALSE } else { is_next[row - 1] };
                is_left & was_below | !is_left & is_next[row]
            });
        }
    }
    fallen
}

/// Returns the columns that have a tile on the floor, from the left.
pub(crate) fn standing_columns(board: &Board) -> Vec<usize> {
    (0..SIDE).filter(|&column| decide(board.at(Cell::new(column, 0)).is_tile())).collect()
}

/// Puts the columns that are not empty side by side from the left, in their order.
pub(crate) fn close_columns(board: &Board) -> Board {
    let columns = standing_columns(board);
    Board::from_fn(|cell| match columns.get(cell.column) {
        Some(&column) => board.at(Cell::new(column, cell.row)),
        None => Code::constant(EMPTY),
    })
}

/// Returns the coloured puyos that pop in a Tsu chain step. The hidden row joins no group.
pub(crate) fn popping_puyos(field: &Board) -> Cells {
    let counted =
        Cells::from_fn(|cell| Bit::from(cell.row < VISIBLE_ROWS) & !field.at(cell).is(GARBAGE));
    in_groups_among(field, &counted, 4)
}

/// Returns the garbage that pops with these puyos, which is the visible garbage beside them.
pub(crate) fn popping_garbage(field: &Board, puyos: &Cells) -> Cells {
    Cells::from_fn(|cell| {
        let is_touched = any(neighbours(cell).map(|other| puyos.has(other)));
        Bit::from(cell.row < VISIBLE_ROWS) & field.at(cell).is(GARBAGE) & is_touched
    })
}

/// Scores a Tsu chain step, which is number `step` from 1, given the sizes of its groups.
pub(crate) fn tsu_step(step: u32, sizes: &[usize], colours: usize, garbage: usize) -> Pop {
    let puyos = sizes.iter().sum::<usize>() as u32;
    let chain_power = if step <= 3 { 8 * (step - 1) } else { 32 * (step - 3) };
    let colour_bonus = if colours == 1 { 0 } else { 3 << (colours - 2) };
    let mut group_bonus = 0;
    for &size in sizes {
        group_bonus += match size {
            ..=4 => 0,
            5..=10 => size as u32 - 3,
            _ => 10,
        };
    }
    let score = 10 * puyos * (chain_power + colour_bonus + group_bonus).clamp(1, 999);
    Pop { puyos, garbage: garbage as u32, chain_power, colour_bonus, group_bonus, score }
}

/// The longest Tsu chain, in which each step pops four puyos of a full field.
pub(crate) const LONGEST_CHAIN: u32 = (tsu::WIDTH * tsu::HEIGHT / 4) as u32;

/// Returns the points for removing a SameGame group.
pub(crate) fn move_points(rules: Rules, size: usize) -> i64 {
    let n = size as i64;
    match rules {
        Rules::Standard | Rules::Schadd | Rules::Tatham => (n - 2) * (n - 2),
        Rules::TathamS1 => (n - 1) * (n - 1),
        Rules::Popstar => 5 * n * n,
        Rules::Custom(_) => unreachable!("only the named rule sets are enumerated"),
    }
}

/// Returns the points for ending a game of SameGame with these numbers of tiles of each colour.
pub(crate) fn end_points(rules: Rules, counts: &[usize]) -> i64 {
    let counts = || counts.iter().map(|&count| count as i64);
    let left: i64 = counts().sum();
    match rules {
        Rules::Standard | Rules::Schadd if left == 0 => 1000,
        Rules::Schadd => counts().filter(|&n| n > 2).map(|n| -(n - 2) * (n - 2)).sum(),
        Rules::Popstar if left < 10 => 2000 - 20 * left * left,
        Rules::Standard | Rules::Tatham | Rules::TathamS1 | Rules::Popstar => 0,
        Rules::Custom(_) => unreachable!("only the named rule sets are enumerated"),
    }
}
