//! Checks a path by walking it, a cell at a time. It shares nothing with either engine.

use tilefall_core::link::{Path, Point, Query};
use tilefall_core::{Cell, EMPTY, Grid};

/// What is wrong with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPath {
    /// Its ends are not the query's, or are not two equal tiles.
    #[error("its ends are not the two tiles")]
    WrongEnds,
    /// A leg is neither horizontal nor vertical, or a corner is not a right angle.
    #[error("it does not turn at right angles")]
    Crooked,
    /// It leaves the board, or the margin where there is one.
    #[error("it leaves the board")]
    OffBoard,
    /// It runs through a tile.
    #[error("it runs through a tile")]
    Blocked,
    /// Another path has fewer turns.
    #[error("another path has fewer turns")]
    Detour,
}

/// Checks that a path joins the query's tiles in as few turns as can be. With `margin`, it may run
/// one cell outside the board.
///
/// # Errors
///
/// It returns the first thing that is wrong with the path.
pub fn check_path(grid: &Grid, query: Query, path: &Path, margin: bool) -> Result<(), BadPath> {
    let from = Point::from(query.from);
    let to = Point::from(query.to);
    let points = path.points();
    let colour = grid.get(query.from);
    let is_pair = from != to && colour != EMPTY && colour == grid.get(query.to);
    if !is_pair || points.first() != Some(&from) || points.last() != Some(&to) {
        return Err(BadPath::WrongEnds);
    }
    walk(grid, points, margin)?;

    let corners =
        [Point { column: from.column, row: to.row }, Point { column: to.column, row: from.row }];
    let shortcuts = corners.map(|corner| Path::through([from, corner, corner, to]));
    let is_better =
        |other: &Path| other.turns() < path.turns() && walk(grid, other.points(), margin).is_ok();
    if shortcuts.iter().any(is_better) { Err(BadPath::Detour) } else { Ok(()) }
}

/// Finds a path to draw in a report, by trying each column and each row as the middle leg.
pub(crate) fn find_path(grid: &Grid, query: Query, margin: bool) -> Option<Path> {
    let from = Point::from(query.from);
    let to = Point::from(query.to);
    let lines = |size: usize| -isize::from(margin)..size as isize + isize::from(margin);
    let by_column =
        lines(grid.width()).map(|column| [Point { column, ..from }, Point { column, ..to }]);
    let by_row = lines(grid.height()).map(|row| [Point { row, ..from }, Point { row, ..to }]);
    let mut paths =
        by_column.chain(by_row).map(|[first, second]| Path::through([from, first, second, to]));
    paths.find(|path| check_path(grid, query, path, margin).is_ok())
}

/// Whether a point lies outside the grid.
pub(crate) fn is_in_margin(grid: &Grid, point: Point) -> bool {
    !grid.contains(Cell::new(point.column as usize, point.row as usize))
}

/// Checks that the points are joined by straight legs at right angles, over empty cells.
pub(crate) fn walk(grid: &Grid, points: &[Point], margin: bool) -> Result<(), BadPath> {
    let within = |at: isize, size: usize| {
        (-isize::from(margin)..size as isize + isize::from(margin)).contains(&at)
    };
    let mut was_horizontal = None;
    for (index, leg) in points.windows(2).enumerate() {
        let right = (leg[1].column - leg[0].column).signum();
        let up = (leg[1].row - leg[0].row).signum();
        if (right == 0) == (up == 0) || was_horizontal.replace(up == 0) == Some(up == 0) {
            return Err(BadPath::Crooked);
        }
        let mut at = leg[0];
        while at != leg[1] {
            at = Point { column: at.column + right, row: at.row + up };
            if !within(at.column, grid.width()) || !within(at.row, grid.height()) {
                return Err(BadPath::OffBoard);
            }
            let arrived = at == leg[1] && index + 2 == points.len();
            if !arrived && grid.get(Cell::new(at.column as usize, at.row as usize)) != EMPTY {
                return Err(BadPath::Blocked);
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(grid: &str, points: [(isize, isize); 4], margin: bool) -> Result<(), BadPath> {
        let query = Query { from: Cell::new(0, 0), to: Cell::new(2, 0) };
        let path = Path::through(points.map(|(column, row)| Point { column, row }));
        check_path(&grid.parse().unwrap(), query, &path, margin)
    }

    #[test]
    fn names_each_fault() {
        let over = [(0, 0), (0, 1), (2, 1), (2, 0)];
        let under = [(0, 0), (0, -1), (2, -1), (2, 0)];
        assert_eq!(check("...\n121", over, false), Ok(()));
        assert_eq!(check("...\n121", under, true), Ok(()));
        assert_eq!(check("...\n121", under, false), Err(BadPath::OffBoard));
        assert_eq!(check("121", [(0, 0), (0, 2), (2, 2), (2, 0)], true), Err(BadPath::OffBoard));
        assert_eq!(check("..2\n121", over, false), Err(BadPath::Blocked));
        assert_eq!(check("...\n1.1", over, false), Err(BadPath::Detour));
        assert_eq!(check("...\n122", over, false), Err(BadPath::WrongEnds));
        let short = [(0, 0), (0, 1), (2, 1), (2, 1)];
        assert_eq!(check("...\n121", short, false), Err(BadPath::WrongEnds));
        let diagonal = [(0, 0), (1, 1), (1, 1), (2, 0)];
        assert_eq!(check("...\n121", diagonal, false), Err(BadPath::Crooked));
        assert_eq!(check("1.1", [(0, 0), (1, 0), (1, 0), (2, 0)], false), Err(BadPath::Crooked));
    }
}
