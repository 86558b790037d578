//! This module plays SameGame and PopStar on any rectangle.

mod greedy;
mod large;
mod playout;
pub(crate) mod score;
pub(crate) mod small;
mod value;

pub use tilefall_core::samegame::{Group, Outcome, Polynomial, PolynomialError, Rules, RulesError};
use tilefall_core::unwatched;

use self::large::Large;
pub use self::score::{end_points, points};
use self::small::Small;
use crate::backend::SimdLevel;
use crate::{Backend, Cell, Colour, Position, Rng, Step, Tiles, Unsupported};

/// A game in progress, with its tiles, its rules and its score.
///
/// A board of up to 16x16 and 7 colours is held in bitboards, and cloning it allocates nothing.
/// Read its cells through [`Tiles`].
///
/// Two boards are equal, and hash equally, if they have the same size, tiles and rules, whichever
/// back ends hold them. The score is not part of a position, so a table finds a position again
/// when another order of moves leads to it. Neither comparing nor hashing allocates.
///
/// # Examples
///
/// ```
/// use tilefall_engine::samegame::{Board, Rules};
///
/// let mut board = Board::new(&"RGG\nRGB\nBBB".parse()?).with_rules(Rules::Popstar);
/// while let Some(group) = board.largest_group() {
///     board.click(group.anchor);
/// }
/// assert_eq!(board.remaining(), 0);
/// assert_eq!((board.score(), board.final_score()), (80 + 45 + 20, 2145));
/// # Ok::<(), tilefall_engine::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    storage: Storage,
    rules: Rules,
    score: i64,
}

#[derive(Clone, Debug)]
enum Storage {
    Small(Small),
    Large(Large),
}

/// Runs the same code on whichever storage is in use.
macro_rules! with_storage {
    ($storage:expr, $tiles:ident => $body:expr) => {
        match $storage {
            Storage::Small($tiles) => $body,
            Storage::Large($tiles) => $body,
        }
    };
}

impl Board {
    /// Starts a game under the standard rules, on the fastest back end that can hold it.
    pub fn new(position: &Position) -> Self {
        let small = Small::new(position.grid(), SimdLevel::fastest());
        Self::start(
            small.map_or_else(|| Storage::Large(Large::new(position.grid())), Storage::Small),
        )
    }

    /// Works like [`Board::new`] on a given back end, for tests and benchmarks.
    ///
    /// # Errors
    ///
    /// Returns [`Unsupported`] if the back end is not among [`Backend::available`], or if it uses
    /// bitboards and the position has more than 16 rows, 16 columns or 7 colours.
    /// [`Backend::Large`] never fails.
    pub fn with_backend(position: &Position, backend: Backend) -> Result<Self, Unsupported> {
        if backend == Backend::Large {
            return Ok(Self::start(Storage::Large(Large::new(position.grid()))));
        }
        let small = Small::new(position.grid(), SimdLevel::for_backend(backend)?)
            .ok_or(Unsupported(backend))?;
        Ok(Self::start(Storage::Small(small)))
    }

    fn start(storage: Storage) -> Self {
        Self { storage, rules: Rules::Standard, score: 0 }
    }

    /// Scores the rest of the game by these rules.
    ///
    /// # Panics
    ///
    /// Panics where [`Board::try_with_rules`] fails, which it never does for a named rule set.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        self.try_with_rules(rules).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Works like [`Board::with_rules`], for rules that a user may have made.
    ///
    /// # Errors
    ///
    /// Returns [`RulesError::Overflow`] if the board has so many tiles that a score could overflow.
    pub fn try_with_rules(self, rules: Rules) -> Result<Self, RulesError> {
        if let Rules::Custom(_) = rules {
            rules.check_tiles(self.remaining())?;
        }
        Ok(Self { rules, ..self })
    }

    /// Resumes a game whose moves so far scored this many points.
    #[must_use]
    pub fn with_score(self, score: i64) -> Self {
        Self { score, ..self }
    }

    /// Returns the rules that score the game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the back end that holds the board.
    pub fn backend(&self) -> Backend {
        match &self.storage {
            Storage::Small(small) => small.level.backend(),
            Storage::Large(_) => Backend::Large,
        }
    }

    /// Returns the legal moves, in the order of their anchors.
    pub fn groups(&self) -> impl Iterator<Item = Group> {
        let (small, large) = match &self.storage {
            Storage::Small(small) => (Some(small.groups()), None),
            Storage::Large(large) => (None, Some(large.groups())),
        };
        small.into_iter().flatten().chain(large.into_iter().flatten())
    }

    /// Calls `visit` with each legal move and the board that it leads to, in the order of
    /// [`Board::groups`]. For a search, this is faster than cloning and clicking.
    #[inline]
    pub fn for_each_child(&self, mut visit: impl FnMut(Group, &Self)) {
        let mut child = self.clone();
        let Storage::Small(small) = &self.storage else {
            return self.groups().for_each(|group| {
                child.clone_from(self);
                child.click(group.anchor);
                visit(group, &child);
            });
        };
        small.for_each_child(
            #[inline(always)]
            |group, planes| {
                if let Storage::Small(small) = &mut child.storage {
                    small.planes = planes;
                }
                child.score = self.score + points(self.rules, group.size);
                visit(group, &child);
            },
        );
    }

    /// Returns the tiles as bitboards for hashing and evaluation, or `None` on the large back end.
    ///
    /// Bit `row` of `planes[bit][column]` is that bit of the cell's code. An empty cell has code 0,
    /// and each colour keeps one code from 1 to 7 throughout a game.
    #[inline]
    pub fn bit_planes(&self) -> Option<[[u16; 16]; 3]> {
        let Storage::Small(Small { planes: [a, b, c], .. }) = &self.storage else { return None };
        Some([a.columns(), b.columns(), c.columns()])
    }

    /// Returns the greedy move, which is the first of the largest groups in [`Board::groups`].
    pub fn largest_group(&self) -> Option<Group> {
        with_storage!(&self.storage, tiles => tiles.largest_group())
    }

    /// Plays the move that [`Board::largest_group`] returns, and returns it too. This is faster
    /// than finding the move and then clicking on it.
    ///
    /// # Examples
    ///
    /// ```
    /// use tilefall_engine::samegame::Board;
    ///
    /// let mut board = Board::new(&"RGG\nRGB\nBBB".parse()?);
    /// let sizes = std::iter::from_fn(|| board.play_largest()).map(|group| group.size);
    /// assert_eq!(sizes.collect::<Vec<_>>(), [4, 3, 2]);
    /// # Ok::<(), tilefall_engine::ReadError>(())
    /// ```
    #[inline]
    pub fn play_largest(&mut self) -> Option<Group> {
        let group = match &mut self.storage {
            Storage::Small(small) => small.play_largest()?,
            Storage::Large(large) => {
                let group = large.largest_group()?;
                large.click(group.anchor, &mut unwatched);
                group
            }
        };
        self.score += points(self.rules, group.size);
        Some(group)
    }

    /// Returns the tile at `cell` and all the tiles of its group, sorted. An empty cell gives an
    /// empty list.
    pub fn group_cells(&self, cell: Cell) -> Vec<Cell> {
        with_storage!(&self.storage, tiles => tiles.group_cells(cell))
    }

    /// Returns whether no move is left.
    pub fn is_over(&self) -> bool {
        with_storage!(&self.storage, tiles => tiles.is_over())
    }

    /// Plays a click on any cell, on the board or off it.
    #[inline(always)]
    pub fn click(&mut self, cell: Cell) -> Outcome {
        let outcome = with_storage!(&mut self.storage, tiles => tiles.click(cell, &mut unwatched));
        self.add_points(outcome)
    }

    /// Works like [`Board::click`], and shows the pop, the fall and the shift to `watch`.
    pub fn click_with(&mut self, cell: Cell, mut watch: impl FnMut(Step, &dyn Tiles)) -> Outcome {
        let watch: &mut dyn FnMut(Step, &dyn Tiles) = &mut watch;
        let outcome = with_storage!(&mut self.storage, tiles => tiles.click(cell, watch));
        self.add_points(outcome)
    }

    #[inline]
    fn add_points(&mut self, outcome: Outcome) -> Outcome {
        if let Outcome::Removed(group) = outcome {
            self.score += score::points_under(&self.rules, group.size);
        }
        outcome
    }

    /// Takes any tiles off the board, as a bomb would, and lets the rest settle. It scores no
    /// points, and ignores cells that hold no tile.
    pub fn remove(&mut self, cells: &[Cell]) {
        self.remove_with(cells, unwatched);
    }

    /// Works like [`Board::remove`], and shows the pop, the fall and the shift to `watch`.
    pub fn remove_with(&mut self, cells: &[Cell], mut watch: impl FnMut(Step, &dyn Tiles)) {
        let watch: &mut dyn FnMut(Step, &dyn Tiles) = &mut watch;
        with_storage!(&mut self.storage, tiles => tiles.remove(cells, watch));
    }

    /// Plays random moves to the end of the game, and returns their number. At each move, every
    /// group is equally likely.
    ///
    /// The bitboard back ends all play the same game for a seed. The large one plays another.
    pub fn playout(&mut self, rng: &mut Rng) -> usize {
        let mut moves = 0;
        self.playout_with(rng, |_, _| moves += 1);
        moves
    }

    /// Works like [`Board::playout`], and gives `record` the anchor and the size of each group that
    /// it removes.
    pub fn playout_with(&mut self, rng: &mut Rng, mut record: impl FnMut(Cell, usize)) {
        let rules = self.rules;
        let mut total = 0;
        let play = |anchor, size| {
            total += points(rules, size);
            record(anchor, size);
        };
        with_storage!(&mut self.storage, tiles => tiles.playout(rng, play));
        self.score += total;
    }

    /// Returns an endless series of random games from this board, each as its number of moves and
    /// the board that it leaves. Each is the game that [`Board::playout`] plays with
    /// `Rng::new(rng.next_u64())`.
    ///
    /// The games are played four at a time. The bitboard back ends interleave their moves, which is
    /// faster than one playout after another.
    pub fn playouts(&self, rng: &mut Rng) -> impl Iterator<Item = (usize, Self)> {
        const INTERLEAVED_GAMES: usize = 4;
        let batch = move || {
            let mut rngs = [(); INTERLEAVED_GAMES].map(|()| Rng::new(rng.next_u64()));
            let Storage::Small(small) = &self.storage else {
                return rngs.map(|mut rng| {
                    let mut board = self.clone();
                    (board.playout(&mut rng), board)
                });
            };
            let mut tallies = [(0, self.score); INTERLEAVED_GAMES];
            let ends = small.play_interleaved(&mut rngs, |game, _, size| {
                let (moves, score) = tallies[game];
                tallies[game] = (moves + 1, score + score::points_under(&self.rules, size));
            });
            std::array::from_fn(|game| {
                let mut small = *small;
                let (moves, score) = tallies[game];
                small.planes = ends[game];
                (moves, Self { storage: Storage::Small(small), rules: self.rules, score })
            })
        };
        std::iter::repeat_with(batch).flatten()
    }

    /// Returns the number of tiles left.
    pub fn remaining(&self) -> usize {
        with_storage!(&self.storage, tiles => tiles.remaining())
    }

    /// Returns the points of the moves so far.
    #[inline]
    pub fn score(&self) -> i64 {
        self.score
    }

    /// Returns the score that the game would have if it ended here, with its bonus or penalty.
    pub fn final_score(&self) -> i64 {
        let by_colour =
            || with_storage!(&self.storage, tiles => score::penalty(tiles.colour_counts()));
        self.score + score::end_points(self.rules, self.remaining(), by_colour)
    }

    /// Returns the score that a player is shown: [`Board::score`] while a move is left, and then
    /// [`Board::final_score`].
    pub fn total_score(&self) -> i64 {
        if self.is_over() { self.final_score() } else { self.score }
    }
}

impl Tiles for Board {
    fn width(&self) -> usize {
        with_storage!(&self.storage, tiles => tiles.width())
    }

    fn height(&self) -> usize {
        with_storage!(&self.storage, tiles => tiles.height())
    }

    #[inline]
    fn get(&self, cell: Cell) -> Colour {
        with_storage!(&self.storage, tiles => tiles.get(cell))
    }
}
