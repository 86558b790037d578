//! Generators of boards. They aim at what uniform noise misses: long thin groups, holes, whole
//! columns of a colour, and sizes on both sides of every word and back-end boundary.

use strum::VariantArray;
use tilefall_core::link::Query;
use tilefall_core::{Cell, Colour, EMPTY, Grid, Position};

use super::Choices;

/// A board's width and height.
pub(crate) type Size = (usize, usize);

/// How a board's colours are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    /// Each cell is chosen independently.
    Noise,
    /// Most cells copy a neighbour.
    Blobs,
    /// Horizontal, vertical or diagonal bands.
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
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns its name in commands.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Chooses a shape. Noise and blobs come more often, because they vary the most.
    pub(crate) fn any(choices: &mut Choices<'_>) -> Self {
        let shapes = if choices.one_in(2) { Self::ALL } else { &Self::ALL[..2] };
        choices.pick(shapes)
    }

    /// Makes a full grid in the colours 1 to `colours`.
    ///
    /// # Panics
    ///
    /// It may panic if `colours` is 0.
    pub fn paint(
        self,
        choices: &mut Choices<'_>,
        width: usize,
        height: usize,
        colours: usize,
    ) -> Grid {
        let offset = choices.below(colours);
        let (across, up) = choices.pick(&[(0, 1), (1, 0), (1, 1), (1, 2)]);
        let band = choices.within(1..=3);
        let mut grid = Grid::new(width, height);
        for cell in grid.cells() {
            let Cell { column, row } = cell;
            let ring = column.min(row).min(width - 1 - column).min(height - 1 - row);
            let left = grid.get(Cell::new(column.wrapping_sub(1), row));
            let below = grid.get(Cell::new(column, row.wrapping_sub(1)));
            let cycle = |index: usize| ((index + offset) % colours + 1) as Colour;
            grid[cell] = match self {
                Self::Noise => EMPTY,
                Self::Blobs => choices.pick(&[left, below, left, below, EMPTY]),
                Self::Stripes => cycle((across * column + up * row) / band),
                Self::Columns if row == 0 => choices.pick(&[left, EMPTY]),
                Self::Columns => below,
                // Each ring is broken just above its bottom left corner, and joins the next there.
                Self::Spiral => cycle((ring + usize::from(column == ring && row == ring + 1)) % 2),
                Self::Rings => cycle(ring),
                Self::Checker => cycle(column + row),
                Self::Solid => cycle(0),
            };
            if grid[cell] == EMPTY {
                grid[cell] = choices.within(1..=colours) as Colour;
            }
        }
        grid
    }
}

/// Chooses the side of a board. It is mostly small, often at the bitboards' limit, and now and then
/// beyond.
pub fn side(choices: &mut Choices<'_>) -> usize {
    let range = match choices.below(32) {
        0..21 => 1..=8,
        21..25 => 9..=14,
        25..28 => 16..=16,
        28..31 => 15..=17,
        _ if choices.one_in(4) => 18..=30,
        _ => 31..=33,
    };
    choices.length(range)
}

/// Chooses a width and a height. One of them may lie at the boundary of a 64-bit word.
pub(crate) fn size(choices: &mut Choices<'_>) -> Size {
    let word = 64 * choices.within(1..=2);
    let (width, height) = match choices.below(64) {
        0..56 => return (side(choices), side(choices)),
        56..60 => (16..=16, 16..=16),
        60..62 => (15..=17, 15..=17),
        62 => (word - 1..=word + 1, 1..=4),
        _ => (1..=4, word - 1..=word + 1),
    };
    (choices.length(width), choices.length(height))
}

/// Makes a full grid of any shape, in any colours up to `highest`.
pub fn full(choices: &mut Choices<'_>, width: usize, height: usize, highest: Colour) -> Grid {
    let colours = choices.pick(&[2, 3, 2, 3, 4, 5, 1, 6, 7, 7, 8, 20]);
    let mut grid = noisy_pattern(choices, width, height, colours);
    match choices.below(4) {
        0 => spread_colours(choices, &mut grid, highest),
        // Bitboards store the low colours as they are, so each should get to be the commonest.
        1 if colours <= 7 => {
            let mut names = [1, 2, 3, 4, 5, 6, 7];
            choices.shuffle(&mut names);
            grid.cells().for_each(|cell| grid[cell] = names[grid[cell] as usize - 1]);
        }
        _ => {}
    }
    grid
}

/// Makes a full grid of any shape in the colours 1 to `colours`. A few cells or rectangles may then
/// be painted over, often along the edges.
pub(crate) fn noisy_pattern(
    choices: &mut Choices<'_>,
    width: usize,
    height: usize,
    colours: usize,
) -> Grid {
    let mut grid = Shape::any(choices).paint(choices, width, height, colours);
    for _ in 0..choices.pick(&[0, 0, 1, 2, 4]) {
        let colour = choices.within(1..=colours) as Colour;
        let corner = cell(choices, &grid);
        let mut other = cell(choices, &grid);
        match choices.below(6) {
            0 => other.column = corner.column,
            1 => other.row = corner.row,
            2 => {}
            _ => other = corner,
        }
        rectangle(corner, other).for_each(|cell| grid[cell] = colour);
    }
    grid
}

/// Returns the cells above, below, right of and left of a cell. A step past the bottom or the left
/// edge wraps round to a cell far off the board.
pub fn neighbours(Cell { column, row }: Cell) -> [Cell; 4] {
    let left = column.wrapping_sub(1);
    let below = row.wrapping_sub(1);
    [(column, row + 1), (column, below), (column + 1, row), (left, row)]
        .map(|(column, row)| Cell::new(column, row))
}

/// Lists the cells of the rectangle that has these opposite corners.
pub fn rectangle(a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
    let rows = a.row.min(b.row)..=a.row.max(b.row);
    (a.column.min(b.column)..=a.column.max(b.column))
        .flat_map(move |column| rows.clone().map(move |row| Cell::new(column, row)))
}

/// Counts the cells that are connected to `start` through members, but stops at `MOST`.
pub(crate) fn group_size<const MOST: usize>(
    start: Cell,
    is_member: impl Fn(Cell) -> bool,
) -> usize {
    let mut found = [start; MOST];
    let mut count = 1;
    let mut next = 0;
    while next < count {
        for cell in neighbours(found[next]) {
            if count < MOST && is_member(cell) && !found[..count].contains(&cell) {
                found[count] = cell;
                count += 1;
            }
        }
        next += 1;
    }
    count
}

/// Counts the steps from one cell to another, along rows and columns.
pub(crate) fn distance(a: Cell, b: Cell) -> usize {
    a.column.abs_diff(b.column) + a.row.abs_diff(b.row)
}

/// Returns the highest colour of a grid, which is [`EMPTY`] if it has no tile.
pub(crate) fn highest_colour(grid: &Grid) -> Colour {
    grid.rows().flatten().copied().fold(EMPTY, Colour::max)
}

/// Gives the colours other numbers up to `highest`, of any length. Some are equal in their low bits.
pub(crate) fn spread_colours(choices: &mut Choices<'_>, grid: &mut Grid, highest: Colour) {
    let most = highest_colour(grid).max(1);
    let stride = choices.pick(&[1, 1, 8, 256, 65_536, 1 << 26]).min(highest / most);
    let room = highest - most * stride;
    let offset = match choices.below(4) {
        0 => 0,
        1 => room,
        _ => (choices.magnitude() % (u64::from(room) + 1)) as Colour,
    };
    for cell in grid.cells() {
        if grid[cell] != EMPTY {
            grid[cell] = grid[cell] * stride + offset;
        }
    }
}

/// Chooses any cell of a grid.
pub(crate) fn cell(choices: &mut Choices<'_>, grid: &Grid) -> Cell {
    Cell::new(coordinate(choices, grid.width()), coordinate(choices, grid.height()))
}

/// Chooses any two cells of a grid.
pub(crate) fn query(choices: &mut Choices<'_>, grid: &Grid) -> Query {
    Query { from: cell(choices, grid), to: cell(choices, grid) }
}

/// Chooses a place on a line, or 0 if it has none. The ends come often, and so do both sides of each
/// boundary between 64-bit words.
pub fn coordinate(choices: &mut Choices<'_>, length: usize) -> usize {
    let last = length.saturating_sub(1);
    match choices.below(8) {
        0 => 0,
        1 => last,
        2 | 3 if last >= 64 => 64 * choices.within(1..=last / 64) - choices.below(2),
        _ => choices.below(length),
    }
}

/// Empties each cell with a chance of `per_mille` in 1000.
pub fn remove_random_tiles(choices: &mut Choices<'_>, grid: &mut Grid, per_mille: usize) {
    for cell in grid.cells() {
        if choices.below(1000) < per_mille {
            grid[cell] = EMPTY;
        }
    }
}

/// Makes a PopStar or SameGame board, which may be full, ragged or nearly empty.
pub(crate) fn position(choices: &mut Choices<'_>, width: usize, height: usize) -> Position {
    let mut grid = full(choices, width, height, Colour::MAX);
    if choices.one_in(3) {
        let per_mille = choices.pick(&[100, 500, 900]);
        remove_random_tiles(choices, &mut grid, per_mille);
    }
    settled(&grid)
}

/// Lists the tiles of each column, from the bottom.
pub fn stacks(grid: &Grid) -> Vec<Vec<Colour>> {
    let stack = |column| {
        let colours = (0..grid.height()).map(|row| grid[Cell::new(column, row)]);
        colours.filter(|&colour| colour != EMPTY).collect()
    };
    (0..grid.width()).map(stack).collect()
}

/// Builds the grid in which these stacks stand side by side.
pub(crate) fn from_stacks(stacks: &[Vec<Colour>], width: usize, height: usize) -> Grid {
    Grid::from_fn(width, height, |cell| {
        stacks.get(cell.column).and_then(|stack| stack.get(cell.row)).copied().unwrap_or(EMPTY)
    })
}

/// Counts the tiles of each column.
pub(crate) fn heights(grid: &Grid) -> Vec<usize> {
    stacks(grid).iter().map(Vec::len).collect()
}

/// Returns the grid cut or filled out to this size, at the top and on the right.
pub(crate) fn resized(grid: &Grid, width: usize, height: usize) -> Grid {
    Grid::from_fn(width, height, |cell| grid.get(cell))
}

/// Returns the grid with its tiles pushed down.
pub(crate) fn fallen(grid: &Grid) -> Grid {
    from_stacks(&stacks(grid), grid.width(), grid.height())
}

/// Returns the grid with its tiles pushed down and to the left.
#[expect(clippy::missing_panics_doc, reason = "the tiles have just been settled")]
pub fn settled(grid: &Grid) -> Position {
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
        let grid = shape.paint(&mut Choices::seeded(1, 0), side, side, 2);
        Game::new(&settled(&grid), Rules::Standard).groups().len()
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
            spread_colours(&mut Choices::seeded(1, case), &mut grid, i32::MAX as Colour);
            let [none, a, b, c] = *grid.rows().next().unwrap() else { unreachable!() };
            assert!(none == EMPTY && a != b && b != c && a != c, "{grid}");
            assert!([a, b, c].iter().all(|colour| (1..=i32::MAX as Colour).contains(colour)));
        }
    }
}
