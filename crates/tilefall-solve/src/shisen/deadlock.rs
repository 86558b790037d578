//! Finds tiles that no order of moves can remove, without searching.
//!
//! The test plays an easier game, in which a tile is *released* once a path joins it to any other
//! tile of its kind, released or not. Only walls and unreleased tiles block paths. With gravity, a tile that
//! rests on a released one may fall, so it is released too, along with its whole kind.
//!
//! No real game removes a tile that stays unreleased. Until the first such tile went, all of them
//! would still be in their places, blocking at least the paths that they block here. So that tile
//! and its partner would have been joined here as well.
//!
//! The test does not see a deadlock that comes of having to pair the tiles off, or one that forms
//! only after tiles have fallen.

use tilefall_engine::shisen::{Direction, MAX_SIDE, Rules};
use tilefall_engine::{Cell, Grid};

/// The length of a line, with a cell of margin at each end.
const LINE: usize = MAX_SIDE + 2;

/// Returns whether some tile can never be removed. `false` promises nothing.
pub(super) fn has_deadlock(grid: &Grid, rules: Rules) -> bool {
    let mut obstacles = Obstacles::new(grid, rules.margin);
    let mut tiles = Vec::from_iter(grid.tiles().filter(|&cell| rules.is_tile(grid[cell])));
    let supports = rules.gravity.map(|direction| Supports::new(grid, rules, direction));
    tiles.sort_unstable_by_key(|&tile| grid[tile]);
    let mut kinds = Vec::from_iter(tiles.chunk_by(|&a, &b| grid[a] == grid[b]));
    let mut has_released = true;
    while std::mem::take(&mut has_released) {
        for kind in &kinds {
            let may_fall = supports.as_ref().is_some_and(|supports| {
                kind.iter().any(|&tile| supports.has_gap_under(tile, &obstacles))
            });
            for &tile in *kind {
                if obstacles.contains(tile) && (may_fall || obstacles.has_partner(grid, tile, kind))
                {
                    obstacles.toggle(tile);
                    has_released = true;
                }
            }
        }
        kinds.retain(|kind| kind.iter().any(|&tile| obstacles.contains(tile)));
    }
    !kinds.is_empty()
}

/// The cells that a path cannot cross, as a bit set for each column and for each row. Both count
/// from the margin, so a cell's index is one more than on the grid.
struct Obstacles {
    columns: [u64; LINE],
    rows: [u64; LINE],
}

impl Obstacles {
    fn new(grid: &Grid, margin: bool) -> Self {
        let lines = |count: usize, length: usize| {
            let open = |length: usize| if margin { 0..length + 2 } else { 1..length + 1 };
            let cells: u64 = open(length).map(|at| 1 << at).sum();
            std::array::from_fn(|line| if open(count).contains(&line) { !cells } else { u64::MAX })
        };
        let width = grid.width();
        let height = grid.height();
        let mut obstacles = Self { columns: lines(width, height), rows: lines(height, width) };
        grid.tiles().for_each(|tile| obstacles.toggle(tile));
        obstacles
    }

    fn toggle(&mut self, Cell { column, row }: Cell) {
        self.columns[column + 1] ^= 2 << row;
        self.rows[row + 1] ^= 2 << column;
    }

    fn contains(&self, Cell { column, row }: Cell) -> bool {
        self.columns[column + 1] & 2 << row != 0
    }

    /// Returns whether a path joins the tile to another of its `kind`.
    fn has_partner(&self, grid: &Grid, tile: Cell, kind: &[Cell]) -> bool {
        let x = tile.column + 1;
        let y = tile.row + 1;
        let spans = [free_span(self.columns[x], y), free_span(self.rows[y], x)];
        // Most tiles of a full board are walled in, and their kind may have thousands.
        if spans == [1 << y, 1 << x] {
            let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            let on_grid = |(x, y): (usize, usize)| Cell::new(x.wrapping_sub(1), y.wrapping_sub(1));
            return neighbours.into_iter().any(|cell| grid.get(on_grid(cell)) == grid[tile]);
        }
        kind.iter().filter(|&&other| other != tile).any(|other| {
            let to_x = other.column + 1;
            let to_y = other.row + 1;
            let rows = spans[0] & free_span(self.columns[to_x], to_y);
            let columns = spans[1] & free_span(self.rows[to_y], to_x);
            any_is_clear(&self.rows, rows, between(x, to_x))
                || any_is_clear(&self.columns, columns, between(y, to_y))
        })
    }
}

/// What stops a falling tile for good: the walls and the edges of each line that tiles fall along. They
/// are counted as [`Obstacles`] are.
struct Supports {
    direction: Direction,
    lines: [u64; LINE],
}

impl Supports {
    fn new(grid: &Grid, rules: Rules, direction: Direction) -> Self {
        let (_, edge) = line_and_place(direction, Cell::new(grid.width(), grid.height()));
        let mut lines = [1 | 1 << edge; LINE];
        if let Some(wall) = rules.wall {
            for cell in grid.cells().filter(|&cell| grid[cell] == wall) {
                let (line, at) = line_and_place(direction, cell);
                lines[line] |= 1 << at;
            }
        }
        Self { direction, lines }
    }

    /// Returns whether a cell is free between a tile and the support that it falls towards.
    fn has_gap_under(&self, tile: Cell, obstacles: &Obstacles) -> bool {
        let (line, at) = line_and_place(self.direction, tile);
        let before = (1 << at) - 1;
        let after = u64::MAX << at << 1;
        let (cells, side) = match self.direction {
            Direction::Down => (obstacles.columns[line], before),
            Direction::Up => (obstacles.columns[line], after),
            Direction::Left => (obstacles.rows[line], before),
            Direction::Right => (obstacles.rows[line], after),
        };
        !cells & side & free_span(self.lines[line], at) != 0
    }
}

/// Returns the line that a tile falls along, and its place in that line, both counted from the margin.
fn line_and_place(direction: Direction, Cell { column, row }: Cell) -> (usize, usize) {
    match direction {
        Direction::Down | Direction::Up => (column + 1, row + 1),
        Direction::Left | Direction::Right => (row + 1, column + 1),
    }
}

/// Returns the cell `at` of a line, with the unbroken runs of free cells on either side of it.
fn free_span(line: u64, at: usize) -> u64 {
    let above = (line >> (at + 1)).trailing_zeros().min((LINE - 1 - at) as u32) as usize;
    let below = (line << (LINE - at)).leading_zeros().min(at as u32) as usize;
    u64::MAX >> (LINE - 1 - above - below) << (at - below)
}

/// Returns the cells of a line that lie strictly between two others.
fn between(a: usize, b: usize) -> u64 {
    (1_u64 << a.max(b)).saturating_sub(2 << a.min(b))
}

/// Returns whether any of the `chosen` lines has no obstacle among these cells.
fn any_is_clear(lines: &[u64; LINE], chosen: u64, cells: u64) -> bool {
    let indices = chosen.trailing_zeros()..u64::BITS - chosen.leading_zeros();
    indices.into_iter().any(|line| lines[line as usize] & cells == 0)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use tilefall_core::unwatched;
    use tilefall_engine::shisen::Deal;
    use tilefall_engine::{Colour, Rng};
    use tilefall_reference::shisen::Game;

    use super::*;

    /// Plays every game in the reference, and checks the test on each position that it meets.
    /// `seen` holds those positions by their verdict: winnable, found by the test, or missed by it.
    fn can_be_won(game: &Game, rules: Rules, seen: &mut [HashSet<Grid>; 3]) -> bool {
        if let Some(verdict) = seen.iter().position(|seen| seen.contains(game.grid())) {
            return verdict == 0;
        }
        let mut is_winnable = game.remaining() == 0;
        let pairs = game.pairs();
        for &pair in &pairs {
            let mut next = game.clone();
            is_winnable |= next.remove(pair, unwatched) && can_be_won(&next, rules, seen);
        }
        let is_found = has_deadlock(game.grid(), rules);
        assert!(!(is_winnable && is_found), "a false deadlock under {rules:?}:\n{}", game.grid());
        assert!(is_winnable || is_found || !pairs.is_empty(), "no move in\n{}", game.grid());
        seen[if is_winnable { 0 } else { 2 - usize::from(is_found) }].insert(game.grid().clone());
        is_winnable
    }

    #[test]
    fn only_lost_positions_have_a_deadlock() {
        let rng = &mut Rng::new(1);
        let gravities = Direction::ALL.iter().copied().map(Some).chain([None]);
        for (gravity, margin) in gravities.flat_map(|gravity| [(gravity, false), (gravity, true)]) {
            let rules = Rules::default().with_margin(margin).with_gravity_towards(gravity);
            let rules = rules.with_wall(Some(7));
            let mut seen = Default::default();
            for _ in 0..100 {
                let (width, height) =
                    [(4, 3), (3, 4), (6, 2), (2, 6), (4, 4), (10, 1)][rng.below(6)];
                let pairs = (0..width * height / 2).map(|_| rng.below(7) as Colour + 1);
                let mut tiles = Vec::from_iter(pairs).repeat(2);
                rng.shuffle(&mut tiles);
                let deal = Deal::new(Grid::from_rows(tiles.chunks(width)).unwrap(), rules).unwrap();
                can_be_won(&Game::new(&deal), rules, &mut seen);
            }
            let [winnable, found, missed] = seen.map(|positions| positions.len());
            assert!(winnable > 200 && found > missed.max(100), "{winnable}, {found}, {missed}");
        }
    }

    #[test]
    fn paths_run_along_the_margins_of_the_largest_board() {
        const LAST: usize = MAX_SIDE - 1;
        for (line, is_row) in [(0, true), (LAST, true), (0, false), (LAST, false)] {
            let cell = |at| if is_row { Cell::new(at, line) } else { Cell::new(line, at) };
            let grid = Grid::from_fn(MAX_SIDE, MAX_SIDE, |here| {
                if [cell(0), cell(LAST)].contains(&here) { 1 } else { 2 }
            });
            for margin in [false, true] {
                let obstacles = Obstacles::new(&grid, margin);
                assert_eq!(obstacles.has_partner(&grid, cell(0), &[cell(LAST)]), margin);
                assert_eq!(obstacles.has_partner(&grid, cell(LAST), &[cell(0)]), margin);
            }
        }
    }
}
