//! Deals Shisen-Sho boards that can be cleared.

use tilefall_engine::shisen::{Deal, MAX_SIDE, Query, Rules};
use tilefall_engine::{Cell, Colour, Grid, Rng};

use super::difficulty::Difficulty;
use super::{shuffle, tuning};
use crate::Error;

const TILES_PER_KIND: usize = 4;
/// KShisen has this many kinds of tile, and repeats them on those of its boards that need more.
const KSHISEN_KINDS: usize = 42;
const KSHISEN_SIZES: [(usize, usize); 6] =
    [(14, 6), (16, 9), (18, 8), (24, 12), (26, 14), (30, 16)];

/// Deals a full board, with no walls, that can be cleared under these rules.
///
/// It is short for [`Dealer::rectangle`] and [`Dealer::deal`].
///
/// # Errors
///
/// Fails where those do.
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
    Ok(Dealer::rectangle(width, height, rules)?.deal(seed)?.deal)
}

/// A board, with an order of moves that clears it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// The board and its rules.
    pub deal: Deal,
    /// The moves. Each names the cells where its tiles stand at that move.
    pub line: Vec<Query>,
}

/// Shuffles one set of tiles into boards that can be cleared.
///
/// # Examples
///
/// ```
/// use tilefall_solve::shisen::{Dealer, Difficulty, WinRate};
///
/// let shape = ".XXXXXX.\nXXX##XXX\nXXXXXXXX\n.XXXXXX.".parse()?;
/// let dealer = Dealer::shaped(&shape)?.with_kinds(6)?.with_difficulty(Difficulty::Hard);
/// let level = dealer.deal(1)?;
/// assert_eq!(level.line.len(), 13);
/// assert!(WinRate::of(&level.deal).share() < 0.1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dealer {
    /// The tiles before they are shuffled.
    tiles: Deal,
    difficulty: Option<Difficulty>,
}

impl Dealer {
    /// Makes a dealer of full boards with no walls.
    ///
    /// They have four tiles of each kind, except that the last kind has two if the number of cells is
    /// not a multiple of four. A board of one of KShisen's sizes has at most its 42 kinds, and repeats them.
    ///
    /// # Errors
    ///
    /// Returns [`Error::BadSize`] unless both sides are from 2 to 62 and at least one is even.
    pub fn rectangle(width: usize, height: usize, rules: Rules) -> Result<Self, Error> {
        let has_sides = [width, height].iter().all(|side| (2..=MAX_SIDE).contains(side));
        if !has_sides || width * height % 2 == 1 {
            return Err(Error::BadSize("sides from 2 to 62, one of them even"));
        }
        let most_kinds =
            if KSHISEN_SIZES.contains(&(width, height)) { KSHISEN_KINDS } else { usize::MAX };
        let full = shuffle::with_grid(Grid::from_fn(width, height, |_| 1), rules.with_wall(None));
        let tiles = filled(&full, |tile| tile / TILES_PER_KIND % most_kinds);
        Ok(Self { tiles, difficulty: None })
    }

    /// Makes a dealer of boards with the rules, the walls and the empty cells of `shape`, whose tiles
    /// only mark places. There are four tiles of each kind, or two of the last. Kinds are numbered from 1,
    /// and the next number is the wall's.
    ///
    /// # Errors
    ///
    /// Returns [`Error::NoDeal`] if there is no tile, or if some tiles, which walls may cut off from
    /// the rest, are odd in number.
    pub fn shaped(shape: &Deal) -> Result<Self, Error> {
        shuffle::check_shape(shape)?;
        Ok(Self { tiles: filled(shape, |tile| tile / TILES_PER_KIND), difficulty: None })
    }

    /// Makes a dealer that moves the tiles of `board` among the cells that they are in, as a game does
    /// when the player is stuck.
    ///
    /// # Errors
    ///
    /// Returns [`Error::OddKind`] if a kind has an odd number of tiles, and fails where
    /// [`Dealer::shaped`] does.
    pub fn reshuffling(board: &Deal) -> Result<Self, Error> {
        if let Some((kind, _)) = board.kind_counts().into_iter().find(|(_, count)| count % 2 == 1) {
            return Err(Error::OddKind(kind));
        }
        shuffle::check_shape(board)?;
        Ok(Self { tiles: board.clone(), difficulty: None })
    }

    /// Replaces the tiles with this many kinds, which share the pairs as evenly as they can.
    ///
    /// # Errors
    ///
    /// Returns [`Error::NoDeal`] unless there is a kind, and a pair for each kind.
    pub fn with_kinds(self, kinds: usize) -> Result<Self, Error> {
        let pairs = shuffle::tile_cells(&self.tiles).len() / 2;
        if !(1..=pairs).contains(&kinds) {
            let tiles = 2 * pairs;
            return Err(Error::NoDeal(format!(
                "{tiles} tiles can be of 1 to {pairs} kinds, not {kinds}"
            )));
        }
        Ok(Self { tiles: filled(&self.tiles, |tile| tile / 2 % kinds), ..self })
    }

    /// Makes every deal as hard as this. Otherwise a deal is close to a fair shuffle.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// Deals a board. The same seed gives the same board within one release of Tilefall only.
    ///
    /// # Errors
    ///
    /// Returns [`Error::NoDeal`] if a bounded search finds no way round the walls, or no board of the
    /// difficulty. Returns [`Error::Rejected`] if the reference engine does not accept the dealer's own
    /// solution, which is a bug in Tilefall.
    pub fn deal(&self, seed: u64) -> Result<Level, Error> {
        let rng = &mut Rng::new(seed);
        let level = match self.difficulty {
            Some(difficulty) => tuning::tuned(&self.tiles, difficulty, rng)?,
            None => shuffle::winnable(&self.tiles, rng)?,
        };
        super::replay_in_reference(&level.deal, &level.line)?;
        Ok(level)
    }
}

/// Puts new tiles in place of those of `shape`. `kind_of` numbers both tiles and kinds from 0.
fn filled(shape: &Deal, kind_of: impl Fn(usize) -> usize) -> Deal {
    let rules = shape.rules();
    let cells = shuffle::tile_cells(shape);
    let kinds: Vec<Colour> = (0..cells.len()).map(|tile| kind_of(tile) as Colour + 1).collect();
    let wall = kinds.iter().max().map_or(1, |last| last + 1);
    let mut grid = shape.grid().clone();
    let walls: Vec<Cell> = grid.tiles().filter(|&cell| !rules.is_tile(grid[cell])).collect();
    for (&cell, &kind) in cells.iter().zip(&kinds) {
        grid[cell] = kind;
    }
    for &cell in &walls {
        grid[cell] = wall;
    }
    shuffle::with_grid(grid, rules.with_wall((!walls.is_empty()).then_some(wall)))
}
