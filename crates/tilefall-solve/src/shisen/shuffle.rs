//! Shuffles tiles so that they can be cleared.
//!
//! It shuffles them fairly and plays random legal moves. When no move is legal, it finds two tiles
//! that a path joins, and swaps one of them with another remaining tile so that the two match. It
//! makes the same swap in the deal, and plays on.
//!
//! That is enough because a path depends only on which cells are occupied. Swapping two tiles that
//! are still on the board leaves every earlier move legal, so the moves played are a solution of
//! the final deal. The swaps are few, so a deal is close to a fair shuffle, but it is not drawn
//! uniformly from the boards that can be cleared.
//!
//! Walls can strand tiles that no path joins. The next try then pairs those as early as it can.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use tilefall_engine::shisen::{Board, Deal, Direction, Point, Query, Rules};
use tilefall_engine::{Cell, Colour, EMPTY, Grid, Rng};

use super::dealer::Level;
use crate::Error;

/// The tiles that may be shuffled over all tries, which bounds the time on a shape that walls spoil.
const MOST_TILES_TRIED: usize = 100_000;

/// How many tries have stranded the tile that was dealt in each cell.
type Strandings = HashMap<Cell, usize>;

/// Makes a deal of a grid whose size and occupied cells are known to suit the rules.
pub(super) fn with_grid(grid: Grid, rules: Rules) -> Deal {
    Deal::new(grid, rules).expect("the size was checked, and nothing floats")
}

/// Lists the cells that have a tile, and not a wall.
pub(super) fn tile_cells(deal: &Deal) -> Vec<Cell> {
    deal.grid().cells().filter(|&cell| deal.rules().is_tile(deal.grid()[cell])).collect()
}

/// Refuses a shape that no kinds can make winnable, where counting shows that.
pub(super) fn check_shape(shape: &Deal) -> Result<(), Error> {
    let cells = tile_cells(shape);
    if cells.is_empty() {
        return Err(Error::NoDeal("there is no tile, only walls and empty cells".to_owned()));
    }
    if cells.len() % 2 == 1 {
        return Err(Error::NoDeal(format!("the number of tiles, {}, is odd", cells.len())));
    }
    let mut seen = HashSet::default();
    match cells.into_iter().find(|&cell| count_region(shape, cell, &mut seen) % 2 == 1) {
        Some(cell) => Err(Error::NoDeal(format!(
            "walls cut off an odd number of tiles around {}",
            place(shape, cell)
        ))),
        None => Ok(()),
    }
}

/// Counts the tiles that are not yet `seen` and that no wall cuts off from this one.
fn count_region(shape: &Deal, start: Cell, seen: &mut HashSet<Point>) -> usize {
    let grid = shape.grid();
    let margin = isize::from(shape.rules().margin);
    let mut tiles = 0;
    let mut open = vec![Point::from(start)];
    while let Some(point @ Point { column, row }) = open.pop() {
        let is_inside = (-margin..grid.width() as isize + margin).contains(&column)
            && (-margin..grid.height() as isize + margin).contains(&row);
        let colour = grid.get(Cell::new(column as usize, row as usize));
        if is_inside && Some(colour) != shape.rules().wall && seen.insert(point) {
            tiles += usize::from(colour != EMPTY);
            let steps = Direction::ALL.iter().map(|direction| direction.offset());
            open.extend(steps.map(|(right, up)| Point { column: column + right, row: row + up }));
        }
    }
    tiles
}

fn place(shape: &Deal, cell: Cell) -> String {
    format!("row {}, column {}", shape.grid().height() - cell.row, cell.column + 1)
}

/// Shuffles tiles of which each kind is even in number.
pub(super) fn winnable(tiles: &Deal, rng: &mut Rng) -> Result<Level, Error> {
    let cells = tile_cells(tiles);
    let mut strandings = Strandings::default();
    for _ in 0..MOST_TILES_TRIED / cells.len() {
        let mut kinds: Vec<Colour> = cells.iter().map(|&cell| tiles.grid()[cell]).collect();
        rng.shuffle(&mut kinds);
        let mut dealt = tiles.grid().clone();
        for (&cell, kind) in cells.iter().zip(kinds) {
            dealt[cell] = kind;
        }
        let mut attempt = Attempt::new(with_grid(dealt, tiles.rules()));
        if attempt.play(&strandings, rng) {
            let deal = with_grid(attempt.dealt, tiles.rules());
            return Ok(Level { deal, line: attempt.line });
        }
        for &origin in attempt.origins.values() {
            *strandings.entry(origin).or_default() += 1;
        }
    }
    let worst = strandings.into_iter().max_by_key(|&(cell, count)| (count, cell));
    let (cell, _) = worst.expect("a try that failed stranded a tile");
    Err(Error::NoDeal(format!(
        "every order that was tried leaves tiles that the walls keep apart, such as the one at {}",
        place(tiles, cell)
    )))
}

/// One game, in which the deal is changed whenever it is in the way.
struct Attempt {
    dealt: Grid,
    game: Board,
    /// The same game with tiles of one kind, which says where paths run.
    shape: Board,
    /// Tiles may fall, so this records where each tile on the board was dealt.
    origins: HashMap<Cell, Cell>,
    line: Vec<Query>,
}

impl Attempt {
    fn new(deal: Deal) -> Self {
        let cells = tile_cells(&deal);
        let mut shape = deal.grid().clone();
        for &cell in &cells {
            shape[cell] = deal.grid()[cells[0]];
        }
        Self {
            dealt: deal.grid().clone(),
            game: Board::new(&deal),
            shape: Board::new(&with_grid(shape, deal.rules())),
            origins: cells.into_iter().map(|cell| (cell, cell)).collect(),
            line: Vec::new(),
        }
    }

    /// Plays to the end, and returns whether the board was cleared.
    fn play(&mut self, strandings: &Strandings, rng: &mut Rng) -> bool {
        // Listing the pairs is slow if there are few kinds, so a list is used up before the next.
        let mut listed = Vec::new();
        while self.game.remaining() > 0 {
            if let Some(pair) = self.urgent_pair(strandings, rng) {
                self.force(pair, rng);
                continue;
            }
            listed.retain(|&pair| self.game.is_legal(pair));
            if listed.is_empty() {
                listed = self.game.pairs();
            }
            if let Some(&pair) = listed.get(rng.below(listed.len())) {
                self.remove(pair);
            } else if let Some(pair) = self.joinable_pair(rng) {
                self.force(pair, rng);
            } else {
                return false;
            }
        }
        true
    }

    fn shuffled_tiles(&self, rng: &mut Rng) -> Vec<Cell> {
        let mut tiles: Vec<Cell> = self.origins.keys().copied().collect();
        tiles.sort_unstable();
        rng.shuffle(&mut tiles);
        tiles
    }

    /// Returns two tiles that a path joins, if one of them was stranded before.
    fn urgent_pair(&self, strandings: &Strandings, rng: &mut Rng) -> Option<Query> {
        if strandings.is_empty() {
            return None;
        }
        let urgency = |cell: &Cell| strandings.get(&self.origins[cell]).copied().unwrap_or(0);
        let mut tiles = self.shuffled_tiles(rng);
        tiles.sort_by_cached_key(|cell| Reverse(urgency(cell)));
        let urgent = tiles.iter().take_while(|cell| urgency(cell) > 0);
        let mut pairs = urgent.flat_map(|&from| tiles.iter().map(move |&to| Query { from, to }));
        pairs.find(|&pair| self.shape.is_legal(pair))
    }

    /// Returns two tiles that a path joins. It prefers tiles that are not adjacent, because adjacent
    /// pairs make a board look unshuffled.
    fn joinable_pair(&self, rng: &mut Rng) -> Option<Query> {
        let tiles = self.shuffled_tiles(rng);
        let all = || tiles.iter().flat_map(|&from| tiles.iter().map(move |&to| Query { from, to }));
        let legal = || all().filter(|&pair| self.shape.is_legal(pair));
        let is_apart = |Query { from, to }: &Query| {
            from.column.abs_diff(to.column) + from.row.abs_diff(to.row) > 1
        };
        legal().find(is_apart).or_else(|| legal().next())
    }

    /// Makes two tiles that a path joins equal, and removes them.
    fn force(&mut self, pair @ Query { from, to }: Query, rng: &mut Rng) {
        let mut grid = self.game.grid().clone();
        if grid[from] != grid[to] {
            let same_kind: Vec<Cell> =
                grid.tiles().filter(|&cell| cell != from && grid[cell] == grid[from]).collect();
            let other = same_kind[rng.below(same_kind.len())];
            for (cell, kind) in [(other, grid[to]), (to, grid[from])] {
                grid[cell] = kind;
                self.dealt[self.origins[&cell]] = kind;
            }
            self.game = Board::new(&with_grid(grid, self.game.rules()));
        }
        self.remove(pair);
    }

    fn remove(&mut self, pair: Query) {
        self.game.remove(pair);
        self.shape.remove(pair);
        self.line.push(pair);
        let mut holes = [pair.from, pair.to];
        let gravity = self.game.rules().gravity;
        // If one tile would fall after the other has gone, it goes first.
        let (right, up) = gravity.map_or((0, 0), Direction::offset);
        holes.sort_by_key(|hole| hole.column as isize * right + hole.row as isize * up);
        for mut hole in holes {
            self.origins.remove(&hole);
            while let Some(direction) = gravity
                && let above = direction.moved(hole, -1)
                && let Some(origin) = self.origins.remove(&above)
            {
                self.origins.insert(hole, origin);
                hole = above;
            }
        }
    }
}
