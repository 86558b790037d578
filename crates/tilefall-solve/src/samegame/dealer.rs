//! Deals SameGame boards that can be cleared, by playing a game backwards.
//!
//! The dealer starts with no tiles and inserts a small group at a time, which lifts the tiles above
//! it and may open a new column. The group gets a colour that none of its neighbours has, so a click
//! on it removes just those tiles and restores the board before. The groups in reverse order are
//! therefore a solution, which is replayed in the reference engine to confirm it.
//!
//! No group may leave a column one tile short, so the last gaps can always take a vertical group.
//! Where no colour is free for one, the dealer takes back some groups and tries again. It fills a
//! wide board through a window that moves from left to right, so that such a dead end is always
//! recent. Dead ends are common only in three colours, where the window is narrow.
//!
//! A deal is not drawn uniformly from the boards that can be cleared. Nothing controls how hard it
//! is to solve.

use std::ops::Range;

use tilefall_core::unwatched;
use tilefall_engine::samegame::{Outcome, Rules};
use tilefall_engine::{Cell, Colour, EMPTY, Grid, Position, Rng};
use tilefall_reference::samegame::Game as Reference;

use crate::Error;

const MAX_SIDE: usize = 64;
/// For each row, the groups that are tried before the dealer backtracks.
const TRIES_PER_ROW: usize = 50;
/// The tiles that a group may have in each of its columns. Pairs are the most common.
const SHAPES: [&[usize]; 10] =
    [&[2], &[2], &[1, 1], &[1, 1], &[1, 1], &[3], &[1, 1, 1], &[2, 1], &[1, 2], &[2, 2]];

/// The columns that have tiles, each from the bottom up.
type Columns = Vec<Vec<Colour>>;

/// Deals a full board that can be cleared, in the colours from 1 to `colours`. A small board may
/// lack some of them.
///
/// The same arguments give the same deal within one release of Tilefall only.
///
/// # Errors
///
/// Returns [`Error::BadSize`] unless both sides are from 2 to 64 and there are 3 to 9 colours.
/// Returns [`Error::Rejected`] if the reference engine does not accept the dealer's own solution,
/// which is a bug in Tilefall.
///
/// # Examples
///
/// ```
/// use tilefall_solve::Budget;
/// use tilefall_solve::samegame::{Solver, deal};
///
/// let board = deal(5, 5, 4, 1)?;
/// let solution = Solver::new(Budget::Nodes(100_000)).clear(true).solve(&board)?;
/// assert_eq!(solution.remaining, 0);
/// # Ok::<(), tilefall_solve::Error>(())
/// ```
pub fn deal(width: usize, height: usize, colours: Colour, seed: u64) -> Result<Position, Error> {
    deal_with_line(width, height, colours, seed).map(|(board, _)| board)
}

/// Works like [`deal`], and also returns the clicks that clear the board.
///
/// # Errors
///
/// It fails where [`deal`] does.
pub fn deal_with_line(
    width: usize,
    height: usize,
    colours: Colour,
    seed: u64,
) -> Result<(Position, Vec<Cell>), Error> {
    if ![width, height].iter().all(|side| (2..=MAX_SIDE).contains(side)) {
        return Err(Error::BadSize("sides from 2 to 64"));
    }
    if !(3..=9).contains(&colours) {
        return Err(Error::BadSize("3 to 9 colours"));
    }
    let window = if colours == 3 { 6 } else { 16 };
    let mut dealer = Dealer { width, height, window, colours, rng: Rng::new(seed) };
    // Each entry is a tile of an inserted group, and the board before that group.
    let mut board = Columns::new();
    let mut history = Vec::new();
    let mut dead_end = 0;
    let mut undone = 0;
    while board.iter().map(Vec::len).sum::<usize>() < width * height {
        if let Some((cell, next)) =
            (0..TRIES_PER_ROW * height).find_map(|_| dealer.try_insert(&board))
        {
            history.push((cell, std::mem::replace(&mut board, next)));
        } else {
            // More groups go each time that the same column is the dead end.
            let column = first_with_room(&board, height);
            undone = if column == dead_end { undone + undone / 2 + 1 } else { 1 };
            dead_end = column;
            undone = undone.min(width * height);
            let mut dropped = history.drain(history.len().saturating_sub(undone)..);
            board = dropped.next().map_or(board, |(_, before)| before);
        }
    }

    let grid = Grid::from_fn(width, height, |cell| board[cell.column][cell.row]);
    let position = Position::new(grid).map_err(|_| Error::Rejected)?;
    let mut game = Reference::new(&position, Rules::Standard);
    let line = Vec::from_iter(history.iter().rev().map(|&(cell, _)| cell));
    let is_legal =
        line.iter().all(|&cell| matches!(game.click(cell, unwatched), Outcome::Removed(_)));
    if is_legal && game.grid().tile_count() == 0 {
        Ok((position, line))
    } else {
        Err(Error::Rejected)
    }
}

fn first_with_room(board: &Columns, height: usize) -> usize {
    board.iter().take_while(|column| column.len() == height).count()
}

struct Dealer {
    width: usize,
    height: usize,
    /// The number of columns, from the first with room, in which a group may be placed.
    window: usize,
    colours: Colour,
    rng: Rng,
}

impl Dealer {
    /// Picks a group at random. If it fits, returns one of its tiles and the board with it.
    fn try_insert(&mut self, board: &Columns) -> Option<(Cell, Columns)> {
        let Self { width, height, window, colours, ref mut rng } = *self;
        let shape = SHAPES[rng.below(SHAPES.len())];
        let mut columns: Vec<&[Colour]> = board.iter().map(Vec::as_slice).collect();
        // A column with room is picked, or one of those that are still to be opened.
        let start = first_with_room(board, height);
        let end = width.min(start + window);
        let has_room = |&at: &usize| board.get(at).is_none_or(|column| column.len() < height);
        let with_room = Vec::from_iter((start..end).filter(has_room));
        let picked = Some(with_room[rng.below(with_room.len())]).filter(|&at| at < board.len());
        let picked = picked.unwrap_or_else(|| {
            // While the window moves, a column that opened on the left of a dead end would carry it along.
            let leftmost = if width <= window { start } else { board.len() };
            let at = leftmost + rng.below(board.len() - leftmost + 1);
            columns.insert(at, &[]);
            at
        });
        let first = picked.checked_sub(rng.below(shape.len()))?;
        let under = columns.get(first..first + shape.len())?;
        let fits = |(column, count): (&&[Colour], &usize)| {
            height.checked_sub(column.len() + count).is_some_and(|room| room != 1)
        };
        under.iter().zip(shape).all(fits).then_some(())?;

        let row = rng.below(under.iter().map(|column| column.len()).min()? + 1);
        let mut next: Columns = columns.iter().map(|column| column.to_vec()).collect();
        let spans = || (first..).zip(shape).map(|(column, count)| (column, row..row + count));
        for (column, rows) in spans() {
            next[column].splice(row..row, rows.map(|_| EMPTY));
        }
        let is_beside = |colour, (column, rows): (usize, Range<usize>)| {
            let has = |column: usize, row: usize| {
                next.get(column).and_then(|tiles| tiles.get(row)) == Some(&colour)
            };
            has(column, rows.start.wrapping_sub(1))
                || has(column, rows.end)
                || rows
                    .into_iter()
                    .any(|row| has(column.wrapping_sub(1), row) || has(column + 1, row))
        };
        let is_free = |&colour: &Colour| !spans().any(|span| is_beside(colour, span));
        let free = Vec::from_iter((1..=colours).filter(is_free));
        let colour = *free.get(rng.below(free.len()))?;
        spans().for_each(|(column, rows)| next[column][rows].fill(colour));
        Some((Cell::new(first, row), next))
    }
}
