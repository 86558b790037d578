//! Deals Shisen-Sho boards that can be cleared.
//!
//! The dealer shuffles the tiles and plays random legal moves. When no move is legal, it finds two
//! tiles that a path joins, and swaps one of them with another remaining tile so that the two
//! match. It makes the same swap in the deal, and plays on.
//!
//! That is enough because a path depends only on which cells are occupied. Swapping two tiles that
//! are still on the board leaves every earlier move legal, so the moves played are a solution of
//! the final deal. They are replayed in the reference engine to confirm it.
//!
//! The swaps are few, so a deal is close to a fair shuffle, but it is not drawn uniformly from the
//! boards that can be cleared. Nothing controls how hard it is to solve.

use foldhash::HashMap;
use tilefall_engine::shisen::{Board, Deal, Direction, MAX_SIDE, Query, Rules};
use tilefall_engine::{Cell, Colour, EMPTY, Grid, Rng};

use crate::Error;

const TILES_PER_KIND: usize = 4;
/// KShisen has this many kinds of tile, and repeats them on those of its boards that need more.
const KSHISEN_KINDS: usize = 42;
const KSHISEN_SIZES: [(usize, usize); 6] =
    [(14, 6), (16, 9), (18, 8), (24, 12), (26, 14), (30, 16)];

/// Deals a full board, with no walls, that can be cleared under these rules.
///
/// It has four tiles of each kind, except that the last kind has two if the number of cells is not
/// a multiple of four. A board of one of KShisen's sizes has at most its 42 kinds, and repeats them.
/// The same arguments give the same deal within one release of Tilefall only.
///
/// # Errors
///
/// Returns [`Error::BadSize`] unless both sides are from 2 to 62 and at least one is even. Returns
/// [`Error::Rejected`] if the reference engine does not accept the dealer's own solution, which is
/// a bug in Tilefall.
///
/// # Examples
///
/// ```
/// use tilefall_engine::shisen::Rules;
/// use tilefall_solve::shisen::deal;
///
/// let rules = Rules::default().with_gravity(true);
/// let board = deal(18, 8, rules, 7)?;
/// assert_eq!(board.grid().colour_counts().len(), 36);
///
/// // Nine tiles cannot be paired.
/// assert!(deal(3, 3, rules, 7).is_err());
/// # Ok::<(), tilefall_solve::Error>(())
/// ```
pub fn deal(width: usize, height: usize, rules: Rules, seed: u64) -> Result<Deal, Error> {
    deal_with_line(width, height, rules, seed).map(|(deal, _)| deal)
}

/// Works like [`deal`], and also returns the pairs that clear the board.
///
/// # Errors
///
/// It fails where [`deal`] does.
#[allow(
    clippy::missing_panics_doc,
    reason = "no argument can make a deal invalid once its size is checked"
)]
pub fn deal_with_line(
    width: usize,
    height: usize,
    rules: Rules,
    seed: u64,
) -> Result<(Deal, Vec<Query>), Error> {
    if ![width, height].iter().all(|side| (2..=MAX_SIDE).contains(side)) || width * height % 2 == 1
    {
        return Err(Error::BadSize("sides from 2 to 62, one of them even"));
    }
    let rng = &mut Rng::new(seed);
    let rules = rules.with_wall(None);
    let most_kinds =
        if KSHISEN_SIZES.contains(&(width, height)) { KSHISEN_KINDS } else { usize::MAX };
    let kind = |tile| (tile / TILES_PER_KIND % most_kinds + 1) as Colour;
    let mut kinds: Vec<Colour> = (0..width * height).map(kind).collect();
    rng.shuffle(&mut kinds);
    let mut dealt = Grid::from_fn(width, height, |cell| kinds[cell.column * height + cell.row]);
    let as_deal = |grid| Deal::new(grid, rules).expect("the size was checked, and nothing floats");

    // Tiles may fall, so this records where each tile on the board was dealt.
    let mut origins = HashMap::from_iter(dealt.cells().map(|cell| (cell, cell)));
    let mut game = Board::new(&as_deal(dealt.clone()));
    let mut line = Vec::new();
    while game.remaining() > 0 {
        let pairs = game.pairs();
        if let Some(&pair) = pairs.get(rng.below(pairs.len())) {
            game.remove(pair);
            line.push(pair);
            follow_removal(&mut origins, pair, rules.gravity);
            continue;
        }
        // No move is legal, so two tiles are swapped to make one.
        let mut grid = game.grid().clone();
        let shape = Grid::from_fn(width, height, |cell| Colour::from(grid[cell] != EMPTY));
        let Query { from, to } = joinable_pair(&Board::new(&as_deal(shape)), rng);
        let same_kind: Vec<Cell> =
            grid.tiles().filter(|&cell| cell != from && grid[cell] == grid[from]).collect();
        let other = same_kind[rng.below(same_kind.len())];
        for (cell, kind) in [(other, grid[to]), (to, grid[from])] {
            grid[cell] = kind;
            dealt[origins[&cell]] = kind;
        }
        game = Board::new(&as_deal(grid));
    }
    let deal = as_deal(dealt);
    super::replay_in_reference(&deal, &line).map(|()| (deal, line))
}

/// Takes a pair out of the record of where tiles were dealt, and lets the other entries fall as tiles do.
fn follow_removal(origins: &mut HashMap<Cell, Cell>, pair: Query, gravity: Option<Direction>) {
    let Some(direction) = gravity else { return };
    let mut holes = [pair.from, pair.to];
    let (right, up) = direction.offset();
    holes.sort_by_key(|hole| hole.column as isize * right + hole.row as isize * up);
    for mut hole in holes {
        origins.remove(&hole);
        while let Some(origin) = origins.remove(&direction.moved(hole, -1)) {
            origins.insert(hole, origin);
            hole = direction.moved(hole, -1);
        }
    }
}

/// Returns two tiles that a path joins, on a board whose tiles are all of one kind. It prefers
/// tiles that are not adjacent, because adjacent pairs make a board look unshuffled.
fn joinable_pair(shape: &Board, rng: &mut Rng) -> Query {
    let mut tiles: Vec<Cell> = shape.grid().tiles().collect();
    rng.shuffle(&mut tiles);
    let all = || tiles.iter().flat_map(|&from| tiles.iter().map(move |&to| Query { from, to }));
    let legal = || all().filter(|&pair| shape.is_legal(pair));
    let is_apart = |Query { from, to }: &Query| {
        from.column.abs_diff(to.column) + from.row.abs_diff(to.row) > 1
    };
    legal()
        .find(is_apart)
        .or_else(|| legal().next())
        .expect("a line joins the two tiles that are farthest from the floor")
}
