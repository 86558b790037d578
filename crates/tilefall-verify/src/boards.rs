//! Generators of boards. They aim at what uniform noise misses: long thin groups, holes, whole
//! columns of a colour, and sizes on both sides of every word and back-end boundary.

use tilefall_core::{Cell, Colour, EMPTY, Grid, Position};

use crate::Dice;

/// How a board's colours are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Each cell by itself.
    Noise,
    /// Most cells copy a neighbour.
    Blobs,
    /// Level, upright or slanted bands.
    Stripes,
    /// Whole columns of one colour, some joined along the floor, so that several close at once.
    Columns,
    /// One long winding group.
    Spiral,
    /// Groups with holes.
    Rings,
    /// No two neighbours alike.
    Checker,
    /// One colour.
    Solid,
}

impl Shape {
    /// Every shape.
    pub const ALL: &[Self] = &[
        Self::Noise,
        Self::Blobs,
        Self::Stripes,
        Self::Columns,
        Self::Spiral,
        Self::Rings,
        Self::Checker,
        Self::Solid,
    ];

    /// Its name in commands.
    pub fn name(self) -> &'static str {
        match self {
            Self::Noise => "noise",
            Self::Blobs => "blobs",
            Self::Stripes => "stripes",
            Self::Columns => "columns",
            Self::Spiral => "spiral",
            Self::Rings => "rings",
            Self::Checker => "checker",
            Self::Solid => "solid",
        }
    }

    /// Noise and blobs half the time, since they vary most.
    pub(crate) fn any(dice: &mut Dice<'_>) -> Self {
        let choices = if dice.one_in(2) { Self::ALL } else { &Self::ALL[..2] };
        dice.pick(choices)
    }

    /// A full grid in the colours 1 to `colours`.
    pub fn paint(self, dice: &mut Dice<'_>, width: usize, height: usize, colours: usize) -> Grid {
        let offset = dice.below(colours);
        let (across, up) = dice.pick(&[(0, 1), (1, 0), (1, 1), (1, 2)]);
        let band = dice.within(1..=3);
        let mut grid = Grid::new(width, height);
        for cell in grid.cells() {
            let Cell { column, row } = cell;
            let ring = column.min(row).min(width - 1 - column).min(height - 1 - row);
            let left = grid.get(Cell::new(column.wrapping_sub(1), row));
            let below = grid.get(Cell::new(column, row.wrapping_sub(1)));
            let cycle = |index: usize| ((index + offset) % colours + 1) as Colour;
            grid[cell] = match self {
                Self::Noise => EMPTY,
                Self::Blobs => dice.pick(&[left, below, left, below, EMPTY]),
                Self::Stripes => cycle((across * column + up * row) / band),
                Self::Columns if row == 0 => dice.pick(&[left, EMPTY]),
                Self::Columns => below,
                // Each ring is broken just above its bottom left corner, and joins the next there.
                Self::Spiral => cycle((ring + usize::from(column == ring && row == ring + 1)) % 2),
                Self::Rings => cycle(ring),
                Self::Checker => cycle(column + row),
                Self::Solid => cycle(0),
            };
            if grid[cell] == EMPTY {
                grid[cell] = dice.within(1..=colours) as Colour;
            }
        }
        grid
    }
}

/// The side of a board: mostly small, often at the bitboards' limit, and now and then beyond.
pub(crate) fn side(dice: &mut Dice<'_>) -> usize {
    match dice.below(32) {
        0..22 => dice.within(1..=8),
        22..27 => dice.within(9..=14),
        27..31 => dice.within(15..=17),
        _ => dice.pick(&[18, 31, 32, 33]),
    }
}

/// A width and a height. One of them may lie at a word's boundary.
pub(crate) fn size(dice: &mut Dice<'_>) -> (usize, usize) {
    let long = |dice: &mut Dice<'_>| dice.pick(&[63, 64, 65, 127, 128, 129]);
    match dice.below(64) {
        0..58 => (side(dice), side(dice)),
        58..62 => (dice.within(15..=17), dice.within(15..=17)),
        62 => (long(dice), dice.within(1..=4)),
        _ => (dice.within(1..=4), long(dice)),
    }
}

/// A full grid of any shape, in any colours up to `highest`.
pub(crate) fn full(dice: &mut Dice<'_>, width: usize, height: usize, highest: Colour) -> Grid {
    let colours = dice.pick(&[2, 3, 2, 3, 4, 5, 1, 7, 8, 20]);
    let mut grid = speckled(dice, width, height, colours);
    if dice.one_in(4) {
        rename(dice, &mut grid, highest);
    }
    grid
}

/// A full grid of any shape in the colours 1 to `colours`, perhaps with a few cells changed.
pub(crate) fn speckled(dice: &mut Dice<'_>, width: usize, height: usize, colours: usize) -> Grid {
    let mut grid = Shape::any(dice).paint(dice, width, height, colours);
    for _ in 0..dice.pick(&[0, 0, 1, 4]) {
        let cell = cell(dice, &grid);
        grid[cell] = dice.within(1..=colours) as Colour;
    }
    grid
}

/// Gives low colours large numbers, some of which are equal in their low bits.
pub(crate) fn rename(dice: &mut Dice<'_>, grid: &mut Grid, highest: Colour) {
    let stride = dice.pick(&[1, 8, 256, 65_536, 1 << 26]);
    let from_the_top = dice.one_in(2);
    for cell in grid.cells() {
        let scaled = grid[cell].saturating_mul(stride).min(highest);
        grid[cell] = if from_the_top && scaled != EMPTY {
            (highest - scaled).saturating_add(stride)
        } else {
            scaled
        };
    }
}

/// A cell of a grid that has some.
pub(crate) fn cell(dice: &mut Dice<'_>, grid: &Grid) -> Cell {
    Cell::new(dice.below(grid.width()), dice.below(grid.height()))
}

/// Empties each cell with a chance of `per_mille` in 1000.
pub(crate) fn thin(dice: &mut Dice<'_>, grid: &mut Grid, per_mille: usize) {
    for cell in grid.cells() {
        if dice.below(1000) < per_mille {
            grid[cell] = EMPTY;
        }
    }
}

/// A PopStar or SameGame board: full, ragged or nearly empty.
pub(crate) fn position(dice: &mut Dice<'_>, width: usize, height: usize) -> Position {
    let mut grid = full(dice, width, height, Colour::MAX);
    if dice.one_in(3) {
        let per_mille = dice.pick(&[100, 500, 900]);
        thin(dice, &mut grid, per_mille);
    }
    at_rest(&grid)
}

/// The tiles of each column, from the bottom.
pub(crate) fn stacks(grid: &Grid) -> Vec<Vec<Colour>> {
    let stack = |column| {
        let colours = (0..grid.height()).map(|row| grid[Cell::new(column, row)]);
        colours.filter(|&colour| colour != EMPTY).collect()
    };
    (0..grid.width()).map(stack).collect()
}

/// The grid in which these stacks stand side by side.
pub(crate) fn from_stacks(stacks: &[Vec<Colour>], width: usize, height: usize) -> Grid {
    Grid::from_fn(width, height, |cell| {
        stacks.get(cell.column).and_then(|stack| stack.get(cell.row)).copied().unwrap_or(EMPTY)
    })
}

/// The grid with its tiles pushed down and to the left.
pub(crate) fn at_rest(grid: &Grid) -> Position {
    let mut stacks = stacks(grid);
    stacks.retain(|stack| !stack.is_empty());
    Position::new(from_stacks(&stacks, grid.width(), grid.height())).expect("stacks have no gaps")
}

#[cfg(test)]
mod tests {
    use tilefall_core::samegame::Rules;
    use tilefall_reference::samegame::Game;

    use super::*;

    fn group_count(shape: Shape, side: usize) -> usize {
        let grid = shape.paint(&mut Dice::seeded(1, 0), side, side, 2);
        Game::new(&at_rest(&grid), Rules::Standard).groups().len()
    }

    #[test]
    fn shapes_have_the_groups_that_they_promise() {
        assert_eq!(group_count(Shape::Spiral, 20), 2);
        assert_eq!(group_count(Shape::Rings, 20), 10);
        assert_eq!(group_count(Shape::Checker, 20), 0);
        assert_eq!(group_count(Shape::Solid, 20), 1);
    }

    #[test]
    fn renaming_keeps_tiles_distinct_and_in_range() {
        for case in 0..100 {
            let mut grid: Grid = "0 1 2 20".parse().unwrap();
            rename(&mut Dice::seeded(1, case), &mut grid, i32::MAX as Colour);
            let [none, a, b, c] = *grid.rows().next().unwrap() else { unreachable!() };
            assert!(none == EMPTY && a != b && b != c && a != c, "{grid}");
            assert!([a, b, c].iter().all(|colour| (1..=i32::MAX as Colour).contains(colour)));
        }
    }
}
