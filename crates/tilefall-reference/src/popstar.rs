//! PopStar as the original plays it: a vector of columns, a depth-first search, and tiles erased
//! one by one from the top right.
//!
//! As there, `x` is the column and `y` the row from the bottom, both from 1. Index 0 is padding.

use tilefall_core::popstar::{Answer, Click};
use tilefall_core::{Cell, Colour, EMPTY, Position, Step, Tiles};

use crate::{Errata, Erratum, Mode, Undefined};

/// The side of the original's square arrays.
const ARRAY_SIDE: usize = 300;
/// The length of the original's list of found tiles, which it fills from index 1.
const LIST_LENGTH: usize = 50_000;
/// Right, up, down, left.
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (0, -1), (-1, 0)];

/// The state that the original keeps for a whole input, from one case to the next.
#[derive(Clone, Debug)]
pub struct Game {
    errata: Errata,
    width: usize,
    height: usize,
    columns: Vec<Vec<Colour>>,
    closed: usize,
    visited: Vec<Vec<bool>>,
}

impl Game {
    /// A game with no board yet.
    pub fn new(mode: Mode) -> Self {
        let (columns, visited) = (Vec::new(), Vec::new());
        Self { errata: Errata::new(mode), width: 0, height: 0, columns, closed: 0, visited }
    }

    /// The errata that have fired since [`Game::new`].
    pub fn errata(&self) -> &Errata {
        &self.errata
    }

    /// Begins a case.
    pub fn load(&mut self, board: &Position) -> Result<(), Undefined> {
        let grid = board.grid();
        self.errata.check_grid(grid, ARRAY_SIDE)?;
        if !self.columns.is_empty() && self.errata.mend(Erratum::PopstarStaleBoard) {
            self.columns.clear();
        }
        (self.width, self.height, self.closed) = (grid.width(), grid.height(), 0);
        self.columns.push(Vec::new());
        for column in 0..self.width {
            let tiles = (0..self.height).map(|row| grid[Cell::new(column, row)]);
            self.columns.push([EMPTY].into_iter().chain(tiles).collect());
        }
        // A stale column can be taller than this case's board.
        let tallest = self.columns.iter().map(Vec::len).fold(self.height, usize::max);
        self.visited = vec![vec![false; tallest + 2]; self.width + 2];
        Ok(())
    }

    /// Plays a click.
    pub fn click(
        &mut self,
        click: Click,
        mut watch: impl FnMut(Step, &dyn Tiles),
    ) -> Result<Answer, Undefined> {
        self.errata.check_int(click.row)?;
        self.errata.check_int(click.column)?;
        for column in &mut self.visited {
            column.fill(false);
        }
        if click.column > (self.width - self.closed) as i64 {
            return Ok(Answer::Empty);
        }
        let off_board = click.column < 1 || click.row < 0 || click.row > self.height as i64;
        if off_board && self.errata.mend(Erratum::PopstarOffBoardClick) {
            return Ok(Answer::Empty);
        }
        let index = |number| usize::try_from(number).unwrap_or(usize::MAX);
        let (x, y) = (index(click.column), index(click.row));
        let colour = self.read(x, y)?;
        if colour == EMPTY {
            return Ok(Answer::Empty);
        }
        let mut found = self.search(x, y, colour)?;
        if found.len() == 1 {
            return Ok(Answer::Single);
        }
        watch(Step::Pop, &WithoutFound(self));

        found.sort_by(|a, b| b.cmp(a));
        let mut just_closed = Vec::new();
        for &(x, y) in &found {
            self.columns[x].remove(y);
            self.columns[x].push(EMPTY);
            if self.columns[x][1] == EMPTY {
                self.columns.remove(x);
                self.closed += 1;
                just_closed.push(x - 1);
            }
        }
        watch(Step::Fall, &Reopened { game: self, just_closed });
        watch(Step::Shift, self);
        Ok(Answer::Removed(found.len()))
    }

    /// The original's recursion, in its order, on a stack that cannot overflow.
    fn search(
        &mut self,
        x: usize,
        y: usize,
        colour: Colour,
    ) -> Result<Vec<(usize, usize)>, Undefined> {
        self.visited[x][y] = true;
        let mut found = vec![(x, y)];
        let mut calls = vec![(x, y, 0..DIRECTIONS.len())];
        while let Some((x, y, directions)) = calls.last_mut() {
            let Some(direction) = directions.next() else {
                calls.pop();
                continue;
            };
            let (dx, dy) = DIRECTIONS[direction];
            let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            if self.joins(x, y, colour)? {
                self.visited[x][y] = true;
                found.push((x, y));
                self.errata.check_index(found.len(), LIST_LENGTH, "the list of found tiles")?;
                calls.push((x, y, 0..DIRECTIONS.len()));
            }
        }
        Ok(found)
    }

    /// Whether the search goes on to this cell.
    fn joins(&mut self, x: usize, y: usize, colour: Colour) -> Result<bool, Undefined> {
        self.errata.check_index(x.max(y), ARRAY_SIDE, "the visited marks")?;
        if self.visited[x][y] || x > self.width - self.closed || y > self.height || x < 1 || y < 1 {
            return Ok(false);
        }
        if y + self.closed > self.height {
            let belongs = self.read(x, y) == Ok(colour);
            return Ok(belongs && self.errata.mend(Erratum::PopstarRowBound));
        }
        Ok(self.read(x, y)? == colour)
    }

    fn read(&self, x: usize, y: usize) -> Result<Colour, Undefined> {
        let colour = self.columns.get(x).and_then(|column| column.get(y));
        colour.copied().ok_or(Undefined::OutOfBounds("the columns"))
    }
}

impl Tiles for Game {
    fn width(&self) -> usize {
        self.width
    }

    fn height(&self) -> usize {
        self.height
    }

    fn get(&self, cell: Cell) -> Colour {
        self.read(cell.column.saturating_add(1), cell.row.saturating_add(1)).unwrap_or(EMPTY)
    }
}

/// The board with the tiles that the search found left out. The original never holds this board.
struct WithoutFound<'a>(&'a Game);

impl Tiles for WithoutFound<'_> {
    fn width(&self) -> usize {
        self.0.width
    }

    fn height(&self) -> usize {
        self.0.height
    }

    fn get(&self, cell: Cell) -> Colour {
        match self.0.get(cell) {
            EMPTY => EMPTY,
            _ if self.0.visited[cell.column + 1][cell.row + 1] => EMPTY,
            colour => colour,
        }
    }
}

/// The fallen board before the shift. The original closes columns as it erases, so this puts the
/// closed ones back.
struct Reopened<'a> {
    game: &'a Game,
    /// Counted from 0, as they stood before the click.
    just_closed: Vec<usize>,
}

impl Tiles for Reopened<'_> {
    fn width(&self) -> usize {
        self.game.width
    }

    fn height(&self) -> usize {
        self.game.height
    }

    fn get(&self, cell: Cell) -> Colour {
        if self.just_closed.contains(&cell.column) {
            return EMPTY;
        }
        let gone =
            self.just_closed.iter().filter(|column| (..cell.column).contains(column)).count();
        self.game.get(Cell::new(cell.column - gone, cell.row))
    }
}
