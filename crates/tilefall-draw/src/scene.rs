//! Lays out one move as a row of boards, cropped to the cells that it changes.

use std::collections::HashSet;

use serde::Serialize;
use tilefall_core::link::Point;
use tilefall_core::text::{Symbols, escape, letter_of};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Step, Tiles};

use crate::crop;

const MOST_COLUMNS: usize = 32;
const MOST_ROWS: usize = 26;
// The bits of `Spot::line`.
const UP: u8 = 1;
pub(super) const RIGHT: u8 = 2;
const DOWN: u8 = 4;
pub(super) const LEFT: u8 = 8;

/// How a game writes its boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// Colours as numbers, and rows counted from the bottom.
    #[default]
    Numbers,
    /// Colours as letters, and rows counted from the bottom.
    Letters,
    /// Colours as numbers, and rows counted from the top.
    NumbersFromTop,
    /// The same, with `#` for this colour, which stands for a wall.
    Walled(Colour),
    /// Every tile as `X`, and rows counted from the top.
    Crosses,
}

impl Style {
    /// The number that the game gives a row which is counted from 0 at the bottom.
    pub(super) fn row_number(self, row: isize, height: usize) -> isize {
        match self {
            Self::NumbersFromTop | Self::Walled(_) | Self::Crosses => height as isize - row,
            Self::Numbers | Self::Letters => row + 1,
        }
    }
}

/// The cells and the path that a picture highlights.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    cells: HashSet<Cell>,
    /// The corners of a line.
    path: Vec<Point>,
}

impl Marks {
    /// Marks some cells, and a path through these corners.
    pub fn new(cells: impl IntoIterator<Item = Cell>, path: &[Point]) -> Self {
        Self { cells: cells.into_iter().collect(), path: path.to_vec() }
    }

    /// Marks the cells in which two boards differ.
    pub fn differences(a: &Grid, b: &Grid) -> Self {
        let cells = a.cells().chain(b.cells().filter(|&cell| !a.contains(cell)));
        Self::new(cells.filter(|&cell| a.get(cell) != b.get(cell)), &[])
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.path.is_empty()
    }

    /// Finds a tile, other than the marked ones, that the path runs through.
    pub(super) fn obstacle(&self, board: &Grid) -> Option<Cell> {
        let between = |a: isize, b: isize, size: usize| {
            (a.min(b).max(0)..=a.max(b).min(size as isize - 1)).map(|line| line as usize)
        };
        let mut cells = self.path.windows(2).flat_map(|leg| {
            between(leg[0].column, leg[1].column, board.width()).flat_map(move |column| {
                between(leg[0].row, leg[1].row, board.height())
                    .map(move |row| Cell::new(column, row))
            })
        });
        cells.find(|cell| board[*cell] != EMPTY && !self.cells.contains(cell))
    }

    /// The points to keep in view. The cells come first, as a path may have more corners than fit.
    fn focus(&self) -> impl Iterator<Item = Point> {
        let ends = [self.cells.iter().min(), self.cells.iter().max()];
        ends.into_iter().flatten().map(|&cell| cell.into()).chain(self.path.iter().copied())
    }

    /// The [`Spot::line`] of a point.
    fn line_at(&self, point: Point) -> u8 {
        let mut line = 0;
        for leg in self.path.windows(2) {
            let left = leg[0].column.min(leg[1].column);
            let right = leg[0].column.max(leg[1].column);
            let bottom = leg[0].row.min(leg[1].row);
            let top = leg[0].row.max(leg[1].row);
            if (left..=right).contains(&point.column) && (bottom..=top).contains(&point.row) {
                line |= if point.row < top { UP } else { 0 };
                line |= if point.column < right { RIGHT } else { 0 };
                line |= if point.row > bottom { DOWN } else { 0 };
                line |= if point.column > left { LEFT } else { 0 };
            }
        }
        line
    }
}

/// A cell of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// Its colour, or `None` outside the board.
    pub colour: Option<Colour>,
    /// Whether it is highlighted.
    pub marked: bool,
    /// The sides by which a path leaves it: 1 up, 2 right, 4 down, 8 left.
    pub line: u8,
}

/// A board at one moment.
#[derive(Clone, Debug)]
pub struct Panel {
    /// The moment's name: `pop`, `fall`, `shift`, `land`.
    pub label: String,
    /// The rows, top row first.
    pub spots: Vec<Vec<Spot>>,
}

/// The picture of one move. It prints as plain text, and with `{:#}` in colour.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The move and its result.
    pub caption: String,
    /// The same as a sentence, for the replay page.
    pub sentence: String,
    /// The row in which nothing pops, in Tsu, by its number in [`Scene::rows`].
    pub hidden_row: Option<isize>,
    /// The axis and the child of the pair that is dropped next, if that is known.
    pub next_pair: Option<[Colour; 2]>,
    /// The score after it, in games that have one.
    pub score: Option<i64>,
    /// Whether it is the first move on its board.
    pub opens_case: bool,
    /// The columns shown, numbered as the game does, from 1.
    pub columns: Vec<isize>,
    /// The rows shown, top row first, numbered as the game does, from 1.
    pub rows: Vec<isize>,
    /// Which part of the board is shown, unless all of it is.
    pub crop: Option<String>,
    /// How colours and rows are written.
    pub style: Style,
    /// The user's own tokens, which take the place of the style's.
    pub symbols: Symbols,
    /// Its moments, in order.
    pub panels: Vec<Panel>,
}

impl Scene {
    /// The text that stands for a tile.
    pub fn symbol(&self, colour: Colour) -> String {
        if let Some(token) = self.symbols.get(&colour) {
            return escape(token);
        }
        match letter_of(colour) {
            _ if colour == EMPTY => ".".to_owned(),
            _ if self.style == Style::Walled(colour) => "#".to_owned(),
            _ if self.style == Style::Crosses => "X".to_owned(),
            Some(letter) if self.style == Style::Letters => letter.to_string(),
            _ => colour.to_string(),
        }
    }

    /// The text that separates it from an earlier scene.
    pub fn separator(&self) -> &'static str {
        if self.opens_case { "\n== next board ==\n\n" } else { "\n" }
    }

    /// Lays out a move, with a panel for each step. A shift that moved no column is left out.
    pub fn of_move(style: Style, before: &Grid, frames: &[(Step, &Grid)], marks: Marks) -> Self {
        let mut panels = Vec::new();
        let mut previous = before;
        for &(step, board) in frames {
            let changes = || Marks::differences(previous, board);
            match step {
                Step::Land => panels.push(("land", board, changes())),
                Step::Pop => {
                    panels.push(("pop", previous, Marks { path: marks.path.clone(), ..changes() }))
                }
                Step::Fall => panels.push(("fall", board, Marks::default())),
                Step::Shift if board != previous => panels.push(("shift", board, Marks::default())),
                Step::Shift => {}
            }
            previous = board;
        }
        if panels.is_empty() {
            panels.push(("", before, marks));
        }
        let panels: Vec<_> =
            panels.iter().map(|(label, board, marks)| (*label, *board, marks)).collect();
        Self::draw(style, &panels)
    }

    /// Draws boards side by side, each with its label and its marks.
    pub fn draw(style: Style, panels: &[(&str, &Grid, &Marks)]) -> Self {
        let (width, height) = Self::size_of(panels);
        let marks: Vec<&Marks> = panels.iter().map(|&(.., marks)| marks).collect();
        Window::around(&marks, width, height).draw(style, panels)
    }

    /// The width and the height that hold each of the boards.
    pub(super) fn size_of(panels: &[(&str, &Grid, &Marks)]) -> (usize, usize) {
        let width = panels.iter().map(|(_, board, _)| board.width()).fold(0, usize::max);
        let height = panels.iter().map(|(_, board, _)| board.height()).fold(0, usize::max);
        (width, height)
    }
}

/// The columns and the rows of a board that a picture shows.
pub struct Window {
    width: usize,
    height: usize,
    /// From 0 at the left, in order. A path may run in the margin, which starts at -1.
    columns: Vec<isize>,
    /// The same, from the bottom.
    rows: Vec<isize>,
    is_cropped: bool,
}

impl Window {
    /// Chooses the part of a board of this size that is nearest to the marks.
    pub fn around(marks: &[&Marks], width: usize, height: usize) -> Self {
        // A board that fits is not cropped for the sake of a path in its margin.
        let room = |size: usize, most: usize| if size <= most { most.max(size + 2) } else { most };
        Self::of_size((room(width, MOST_COLUMNS), room(height, MOST_ROWS)), marks, width, height)
    }

    /// Does the same, with at most this many columns and rows.
    pub(super) fn of_size(
        (most_columns, most_rows): (usize, usize),
        marks: &[&Marks],
        width: usize,
        height: usize,
    ) -> Self {
        let focus: Vec<Point> = marks.iter().flat_map(|marks| marks.focus()).collect();
        let mut is_cropped = false;
        let mut lines = |size: usize, of: fn(&Point) -> isize, most| {
            let path = || marks.iter().flat_map(|marks| &marks.path).map(of);
            let first = path().fold(0, isize::min);
            let end = path().map(|line| line + 1).fold(size as isize, isize::max);
            is_cropped |= (first..end).len() > most;
            crop::around(first..end, &focus.iter().map(of).collect::<Vec<_>>(), most)
        };
        let columns = lines(width, |point| point.column, most_columns);
        let rows = lines(height, |point| point.row, most_rows);
        Self { width, height, columns, rows, is_cropped }
    }

    /// Draws what is in view of each board, with its label and its marks.
    pub(super) fn draw(&self, style: Style, panels: &[(&str, &Grid, &Marks)]) -> Scene {
        let panel = |&(label, board, marks): &(&str, &Grid, &Marks)| {
            let spot = |column: isize, row: isize| {
                let cell = Cell::new(column as usize, row as usize);
                let inside = cell.column < self.width && cell.row < self.height;
                Spot {
                    colour: inside.then(|| board.get(cell)),
                    marked: marks.cells.contains(&cell),
                    line: marks.line_at(Point { column, row }),
                }
            };
            let row = |&row| self.columns.iter().map(|&column| spot(column, row)).collect();
            Panel { label: label.to_owned(), spots: self.rows.iter().rev().map(row).collect() }
        };
        self.frame(style, panels.iter().map(panel).collect())
    }

    /// Copies the cells that are in view, and reads no others.
    pub fn copy(&self, board: &dyn Tiles) -> Grid {
        Grid::from_fn(self.columns.len(), self.rows.len(), |cell| {
            board.get(Cell::new(self.columns[cell.column] as usize, self.rows[cell.row] as usize))
        })
    }

    /// Does what [`Scene::of_move`] does, for boards that [`Window::copy`] has made.
    pub fn scene_of_move(
        &self,
        style: Style,
        before: &Grid,
        frames: &[(Step, &Grid)],
        marks: &Marks,
    ) -> Scene {
        let in_copy = |cell: &Cell| {
            let column = self.columns.binary_search(&(cell.column as isize)).ok()?;
            let row = self.rows.binary_search(&(cell.row as isize)).ok()?;
            Some(Cell::new(column, row))
        };
        let marks = Marks::new(marks.cells.iter().filter_map(in_copy), &[]);
        self.frame(style, Scene::of_move(style, before, frames, marks).panels)
    }

    /// Makes a scene of panels that show this window.
    fn frame(&self, style: Style, panels: Vec<Panel>) -> Scene {
        let Self { width, height, .. } = *self;
        let number = |&row: &isize| style.row_number(row, height);
        let rows: Vec<isize> = self.rows.iter().rev().map(number).collect();
        let columns: Vec<isize> = self.columns.iter().map(|column| column + 1).collect();
        let crop = self.is_cropped.then(|| {
            let mut sorted = rows.clone();
            sorted.sort_unstable();
            let columns = crop::describe(&columns);
            let rows = crop::describe(&sorted);
            format!("columns {columns} of {width}; rows {rows} of {height}")
        });
        Scene { columns, rows, crop, style, panels, ..Scene::default() }
    }
}
