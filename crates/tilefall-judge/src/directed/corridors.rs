//! Link boards that are solid but for one path, in every shape and against every edge.

use tilefall_core::link::{Point, Query};
use tilefall_core::{Cell, Colour, EMPTY, Grid};
use tilefall_lockstep::generate::Choices;

/// The direction of a leg of a path, as a step in columns and one in rows.
pub type Heading = (isize, isize);

/// An edge of a board, as the direction in which it lies from the middle.
pub type Edge = Heading;

/// Lists the headings of the legs of every path with up to two turns.
pub fn shapes() -> Vec<Vec<Heading>> {
    let turns = |(right, up): Heading| [(up, right), (-up, -right)];
    let mut shapes = Vec::new();
    for first in Corridor::EDGES {
        shapes.push(vec![first]);
        for second in turns(first) {
            shapes.push(vec![first, second]);
            shapes.extend(turns(second).map(|third| vec![first, second, third]));
        }
    }
    shapes.sort_by_key(Vec::len);
    shapes
}

/// Two equal tiles, and a way between them through a board that is otherwise full.
pub struct Corridor {
    /// The board.
    pub grid: Grid,
    /// The two tiles.
    pub query: Query,
    /// The empty cells, in order. Their number is even, so that pairs of tiles can fill them.
    pub cells: Vec<Cell>,
}

impl Corridor {
    /// The top, right, bottom and left edge.
    pub const EDGES: [Edge; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    /// A size that has room for every shape.
    pub const SIZE: (usize, usize) = (7, 6);

    /// Makes one of each shape against an edge, and two that run in the margin beyond it. Those that
    /// do not fit the size are left out.
    pub fn all_on(
        edge: Edge,
        size: (usize, usize),
        colours: usize,
        choices: &mut Choices<'_>,
    ) -> Vec<Self> {
        let mut corridors = Vec::new();
        for shape in shapes() {
            let lengths: &[usize] = match shape.len() {
                1 => &[3],
                2 => &[2, 3],
                _ => &[2, 3, 2],
            };
            let inside = place(&walk(&shape, lengths), edge, 0, size, choices);
            corridors.extend(inside.and_then(|path| Self::along(&path, size, colours, choices)));
            if shape.first() == Some(&edge) && shape.get(2) == Some(&(-edge.0, -edge.1)) {
                let outside = place(&walk(&shape, &[1, 3, 1]), edge, 1, size, choices);
                corridors
                    .extend(outside.and_then(|path| Self::along(&path, size, colours, choices)));
            }
        }
        corridors
    }

    /// Fills a board around a path, unless one of its ends is off the board.
    fn along(
        path: &[Point],
        (width, height): (usize, usize),
        colours: usize,
        choices: &mut Choices<'_>,
    ) -> Option<Self> {
        let mut grid = Grid::from_fn(width, height, |_| choices.within(1..=colours) as Colour);
        let cell = |point: &Point| {
            let cell = Cell::new(point.column.try_into().ok()?, point.row.try_into().ok()?);
            (cell.column < width && cell.row < height).then_some(cell)
        };
        let [from, between @ .., to] = path else { return None };
        let query = Query { from: cell(from)?, to: cell(to)? };
        let cells = Vec::from_iter(between.iter().filter_map(cell));
        cells.iter().for_each(|&cell| grid[cell] = EMPTY);
        grid[query.to] = grid[query.from];
        Some(Self { grid, query, cells })
    }
}

/// Lists every point of a path that starts at the origin.
fn walk(shape: &[Heading], lengths: &[usize]) -> Vec<Point> {
    let mut at = Point::default();
    let mut path = vec![at];
    for (&(right, up), &length) in shape.iter().zip(lengths) {
        for _ in 0..length {
            at = Point { column: at.column + right, row: at.row + up };
            path.push(at);
        }
    }
    path
}

/// Moves a path to anywhere against an edge, and then `beyond` it by so many cells.
fn place(
    path: &[Point],
    edge: Edge,
    beyond: isize,
    (width, height): (usize, usize),
    choices: &mut Choices<'_>,
) -> Option<Vec<Point>> {
    let mut shift = |coordinate: fn(&Point) -> isize, side: usize, towards: isize| {
        let least = -path.iter().map(coordinate).min()?;
        let most = side as isize - 1 - path.iter().map(coordinate).max()?;
        let room = most - least + beyond * towards.abs();
        (room >= 0).then(|| match towards {
            0 => least + choices.within(0..=room as usize) as isize,
            1.. => most + beyond,
            _ => least - beyond,
        })
    };
    let right = shift(|point| point.column, width, edge.0)?;
    let up = shift(|point| point.row, height, edge.1)?;
    Some(path.iter().map(|at| Point { column: at.column + right, row: at.row + up }).collect())
}
