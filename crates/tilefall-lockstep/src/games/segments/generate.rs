//! Generates boards with rooms, corridors and mazes, on which the shortest path is often not the one
//! with the fewest segments.

use tilefall_core::link::Query;
use tilefall_core::{Cell, Colour, EMPTY, Grid};
use tilefall_formats::link::Case;
use tilefall_formats::uva710::Input;

use crate::generate::{Choices, Shape, Size, boards};

/// Makes a board of any kind, with this many pairs if it has room for two tiles.
pub fn case(choices: &mut Choices<'_>, size @ (width, height): Size, pairs: usize) -> Case {
    let mut grid = match choices.below(4) {
        0 => maze(choices, size),
        1 => walls(&boards::noisy_pattern(choices, width, height, 2)),
        _ => {
            let mut grid = Shape::Solid.paint(choices, width, height, 1);
            // The empty cells of a large board begin to join up at about 590.
            let per_mille = choices.pick(&[600, 600, 700, 700, 800, 950, 500, 300, 0]);
            boards::remove_random_tiles(choices, &mut grid, per_mille);
            grid
        }
    };
    // A frame keeps the paths inside, where they need more turns.
    if width.min(height) > 3 && choices.one_in(4) {
        let is_edge = |cell: &Cell| {
            cell.column.is_multiple_of(width - 1) || cell.row.is_multiple_of(height - 1)
        };
        grid.cells().filter(is_edge).for_each(|cell| grid[cell] = 1);
    }
    with_pairs(choices, grid, pairs)
}

/// Turns a pattern in two colours into tiles and empty cells.
pub fn walls(pattern: &Grid) -> Grid {
    Grid::from_fn(pattern.width(), pattern.height(), |cell| Colour::from(pattern[cell] == 1))
}

/// Makes a maze with one way between any two cells, and then knocks a few holes in its walls.
pub(super) fn maze(choices: &mut Choices<'_>, (width, height): Size) -> Grid {
    let mut grid = Grid::from_fn(width, height, |_| 1);
    let mut trail = vec![Cell::new(1, 1)];
    let is_inner =
        |cell: Cell| (1..width - 1).contains(&cell.column) && (1..height - 1).contains(&cell.row);
    while let Some(&cell) = trail.last().filter(|&&cell| is_inner(cell)) {
        grid[cell] = EMPTY;
        let mut directions = [0, 1, 2, 3];
        choices.shuffle(&mut directions);
        let ways = directions.map(|direction| {
            let wall = boards::neighbours(cell)[direction];
            (wall, boards::neighbours(wall)[direction])
        });
        match ways.into_iter().find(|&(_, next)| is_inner(next) && grid[next] != EMPTY) {
            Some((wall, next)) => {
                grid[wall] = EMPTY;
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    let per_mille = choices.pick(&[0, 0, 20, 200]);
    boards::remove_random_tiles(choices, &mut grid, per_mille);
    grid
}

/// Chooses pairs of different tiles, after adding tiles if there are not two. Some are neighbours,
/// and some have one end in common with the pair before, which shows up state that is left over.
pub fn with_pairs(choices: &mut Choices<'_>, mut grid: Grid, count: usize) -> Case {
    if grid.tile_count() < 2 {
        let far = Cell::new(grid.width() - 1, grid.height() - 1);
        grid[Cell::new(0, 0)] = 1;
        grid[far] = 1;
    }
    let tiles: Vec<Cell> = grid.tiles().collect();
    let mut queries: Vec<Query> = Vec::new();
    while queries.len() < count && tiles.len() > 1 {
        let index = choices.below(tiles.len());
        let from = match queries.last() {
            Some(last) if choices.one_in(8) => last.to,
            _ => tiles[index],
        };
        let neighbour = choices.pick(&boards::neighbours(from));
        let to = match grid.get(neighbour) != EMPTY && choices.one_in(8) {
            true => neighbour,
            false => tiles[(index + choices.within(1..=tiles.len() - 1)) % tiles.len()],
        };
        queries.push(Query { from: if from == to { tiles[index] } else { from }, to });
    }
    Case { grid, queries }
}

/// Makes one board with its pairs.
pub(super) fn input(choices: &mut Choices<'_>) -> Input {
    let size = boards::size(choices);
    let pairs = choices.length(1..=16);
    Input(vec![case(choices, size, pairs)])
}
