//! The original PopStar program, function for function.
//!
//! | Original | Here | Erratum |
//! | --- | --- | --- |
//! | `IN_M` | [`Game::append_columns`] | [`Erratum::PopstarStaleBoard`] |
//! | `dfs` | [`Game::dfs`] | [`Erratum::PopstarRowBound`] |
//! | `cmp` | [`erase_order`] | |
//! | `OUT_M`, a debugging aid that it never calls | [`view`](super::view) | |
//! | `main`, for each case | [`Game::load`] | |
//! | `main`, for each click | [`Game::click`] | [`Erratum::PopstarOffBoardClick`] |
//!
//! The board is a vector of columns. A depth-first search finds the clicked group, and its tiles
//! are erased from their vectors one by one, which is what makes the others fall and shift.
//!
//! As in the original, `x` is the column and `y` is the row from the bottom. Both count from 1, and
//! index 0 is padding.

use std::cmp::Ordering;

use tilefall_core::popstar::{Answer, Click};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Position, Step, Tiles};

use super::view::{AfterFall, AfterPop};
use crate::cells::CellMap;
use crate::{Errata, Erratum, Mode, Undefined};

/// The side of the original's square arrays, `MAP` and `vis`.
const ARRAY_SIDE: usize = 300;
/// The length of the original's list of found tiles, `q`, which it fills from index 1.
const LIST_LENGTH: usize = 50_000;
/// The steps right, up, down and left, as (x, y) (`di`).
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (0, -1), (-1, 0)];

/// A run of the original program. It holds the original's global variables, which last from one
/// case of an input to the next.
///
/// # Examples
///
/// The first click closes a column. After that the original overlooks the top row, so it takes the
/// remaining pair for a single tile.
///
/// ```
/// use tilefall_core::popstar::{Answer, Click};
/// use tilefall_core::unwatched;
/// use tilefall_reference::popstar::Game;
/// use tilefall_reference::{Erratum, Mode};
///
/// let corner = Click { row: 1, column: 1 };
/// for (mode, second) in [(Mode::Corrected, Answer::Removed(2)), (Mode::Literal, Answer::Single)] {
///     let mut game = Game::new(mode);
///     game.load(&"12\n12".parse()?)?;
///     assert_eq!(game.click(corner, unwatched)?, Answer::Removed(2));
///     assert_eq!(game.click(corner, unwatched)?, second);
///     assert!(game.errata().fired().eq([Erratum::PopstarRowBound]));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    errata: Errata,
    /// The number of columns at the start of the case (`n`).
    pub(super) width: usize,
    /// The number of rows (`n` again, since the original has only square boards).
    pub(super) height: usize,
    /// The columns that have not closed, each from the bottom up (`M`).
    columns: Vec<Vec<Colour>>,
    /// The number of columns that have emptied and closed in this case (`outline`).
    outline: usize,
    /// The cells that the search has entered (`vis`).
    pub(super) visited: CellMap<bool>,
}

impl Game {
    /// Creates a game that has no board yet.
    pub fn new(mode: Mode) -> Self {
        let columns = Vec::new();
        let visited = CellMap::of_size(0, 0, false);
        Self { errata: Errata::new(mode), width: 0, height: 0, columns, outline: 0, visited }
    }

    /// Returns the record of the errata that have fired since [`Game::new`].
    pub fn errata(&self) -> &Errata {
        &self.errata
    }

    /// Reads `M[x][y]`. Where the original would read outside its vectors, this returns an error.
    pub(super) fn read(&self, x: usize, y: usize) -> Result<Colour, Undefined> {
        let colour = self.columns.get(x).and_then(|column| column.get(y));
        colour.copied().ok_or(Undefined::OutOfBounds("the columns"))
    }

    /// `IN_M`: appends the columns of a new board to `M`.
    fn append_columns(&mut self, grid: &Grid) {
        // Erratum: the original never clears `M`, so the new columns go behind the old ones.
        if !self.columns.is_empty() && self.errata.fix(Erratum::PopstarStaleBoard) {
            self.columns.clear();
        }
        self.columns.push(Vec::new());
        for column in 0..grid.width() {
            let tiles = (0..grid.height()).map(|row| grid[Cell::new(column, row)]);
            self.columns.push([EMPTY].into_iter().chain(tiles).collect());
        }
    }

    /// `dfs`: returns the tiles of `colour` (`flag`) that are connected to (x, y). The original
    /// collects them in `q` and returns their number.
    ///
    /// The original recurses once for each tile, which would overflow the stack on a large board.
    /// Here each entry of `calls` stands for one open call, and holds the directions that it has
    /// yet to try, so the tiles are visited in the same order.
    fn dfs(
        &mut self,
        x: usize,
        y: usize,
        colour: Colour,
    ) -> Result<Vec<(usize, usize)>, Undefined> {
        self.visited[Cell::new(x, y)] = true;
        let mut found = vec![(x, y)];
        let mut calls = vec![(x, y, 0..DIRECTIONS.len())];
        while let Some((x, y, directions)) = calls.last_mut() {
            let Some(direction) = directions.next() else {
                calls.pop();
                continue;
            };
            // The original calls the neighbour (a, b).
            let (dx, dy) = DIRECTIONS[direction];
            let x = x.wrapping_add_signed(dx);
            let y = y.wrapping_add_signed(dy);

            self.errata.check_index(x.max(y), ARRAY_SIDE, "the visited marks")?;
            let off_board = x > self.width - self.outline || y > self.height || x < 1 || y < 1;
            if self.visited[Cell::new(x, y)] || off_board {
                continue;
            }
            let in_group = if y + self.outline > self.height {
                // Erratum: the original bounds the row by `n - outline` too, and never looks here.
                self.read(x, y) == Ok(colour) && self.errata.fix(Erratum::PopstarRowBound)
            } else {
                self.read(x, y)? == colour
            };
            if !in_group {
                continue;
            }

            // This is the recursive call.
            self.visited[Cell::new(x, y)] = true;
            found.push((x, y));
            self.errata.check_index(found.len(), LIST_LENGTH, "the list of found tiles")?;
            calls.push((x, y, 0..DIRECTIONS.len()));
        }
        Ok(found)
    }
}

/// `cmp`: orders tiles from right to left, and from top to bottom within a column. Erasing them in
/// this order never moves a tile that has yet to be erased.
fn erase_order(a: &(usize, usize), b: &(usize, usize)) -> Ordering {
    b.0.cmp(&a.0).then(b.1.cmp(&a.1))
}

impl Game {
    /// Begins a case. This is the start of the outer loop in the original's `main`.
    ///
    /// # Errors
    ///
    /// In literal mode, returns [`Undefined`] if a side is longer than 299 cells, or if a colour
    /// does not fit an `int`. In corrected mode it accepts every board.
    pub fn load(&mut self, board: &Position) -> Result<(), Undefined> {
        let grid = board.grid();
        self.errata.check_grid(grid, ARRAY_SIDE)?;
        self.width = grid.width();
        self.height = grid.height();
        self.append_columns(grid);
        self.outline = 0;

        // The marks cover the board and a border round it. In literal mode, a column left over from
        // an earlier case can be taller than this board.
        let tallest = self.columns.iter().map(Vec::len).fold(self.height, usize::max);
        self.visited = CellMap::of_size(self.width + 2, tallest + 2, false);
        Ok(())
    }

    /// Plays a click. This is the body of the inner loop in the original's `main`.
    ///
    /// If a group is removed, `watch` sees the board after the pop, the fall and the shift.
    ///
    /// # Errors
    ///
    /// In literal mode, returns [`Undefined`] if a coordinate does not fit an `int`, or if the
    /// original would index one of its arrays out of bounds. In corrected mode it never fails.
    pub fn click(
        &mut self,
        click: Click,
        mut watch: impl FnMut(Step, &dyn Tiles),
    ) -> Result<Answer, Undefined> {
        self.errata.check_int(click.row)?;
        self.errata.check_int(click.column)?;
        self.visited.fill(false);
        if click.column > (self.width - self.outline) as i64 {
            return Ok(Answer::Empty);
        }
        // Erratum: the original checks only the right edge. Row 0 is harmless, as it is padding.
        let off_board = click.column < 1 || click.row < 0 || click.row > self.height as i64;
        if off_board && self.errata.fix(Erratum::PopstarOffBoardClick) {
            return Ok(Answer::Empty);
        }
        let index = |number| usize::try_from(number).unwrap_or(usize::MAX);
        let x = index(click.column);
        let y = index(click.row);
        let colour = self.read(x, y)?;
        if colour == EMPTY {
            return Ok(Answer::Empty);
        }
        let mut found = self.dfs(x, y, colour)?;
        if found.len() == 1 {
            return Ok(Answer::Single);
        }
        watch(Step::Pop, &AfterPop(self));

        found.sort_by(erase_order);
        let mut just_closed = Vec::new();
        for &(x, y) in &found {
            self.columns[x].remove(y);
            self.columns[x].push(EMPTY);
            if self.columns[x][1] != EMPTY {
                continue;
            }
            self.columns.remove(x);
            self.outline += 1;
            just_closed.push(x - 1);
        }
        watch(Step::Fall, &AfterFall { game: self, just_closed });
        watch(Step::Shift, self);
        Ok(Answer::Removed(found.len()))
    }
}
