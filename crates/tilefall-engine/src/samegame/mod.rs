//! SameGame and PopStar on any rectangle.

mod large;
mod playout;
mod score;
mod small;

pub use tilefall_core::samegame::{Group, Outcome, Rules};
use tilefall_core::unwatched;

use self::large::Large;
pub use self::score::points;
use self::small::Small;
use crate::backend::Unit;
use crate::{Backend, Cell, Colour, Position, Rng, Step, Tiles, Unsupported};

/// A game in progress: its tiles, its rules and its score.
///
/// Up to 16x16 with 7 colours it is a few bitboards, and cloning it allocates nothing. Read its
/// cells through [`Tiles`].
#[derive(Clone, Debug)]
pub struct Board {
    layout: Layout,
    rules: Rules,
    score: i64,
}

#[derive(Clone, Debug)]
enum Layout {
    Small(Small),
    Large(Large),
}

/// Runs the same code on whichever layout is in use.
macro_rules! either {
    ($layout:expr, $tiles:ident => $body:expr) => {
        match $layout {
            Layout::Small($tiles) => $body,
            Layout::Large($tiles) => $body,
        }
    };
}

impl Board {
    /// A game under the standard rules, on the fastest back end that holds it.
    pub fn new(position: &Position) -> Self {
        let small = Small::new(position.grid(), Unit::fastest());
        Self::start(small.map_or_else(|| Layout::Large(Large::new(position.grid())), Layout::Small))
    }

    /// Like [`Board::new`], on one back end: for tests and benchmarks.
    pub fn with_backend(position: &Position, backend: Backend) -> Result<Self, Unsupported> {
        if backend == Backend::Large {
            return Ok(Self::start(Layout::Large(Large::new(position.grid()))));
        }
        let small = Small::new(position.grid(), Unit::of(backend)?).ok_or(Unsupported(backend))?;
        Ok(Self::start(Layout::Small(small)))
    }

    fn start(layout: Layout) -> Self {
        Self { layout, rules: Rules::Standard, score: 0 }
    }

    /// Scores the rest of the game by these rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The rules that it is scored by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The back end that holds it.
    pub fn backend(&self) -> Backend {
        match &self.layout {
            Layout::Small(small) => small.unit.backend(),
            Layout::Large(_) => Backend::Large,
        }
    }

    /// The legal moves, in the order of their anchors.
    pub fn groups(&self) -> impl Iterator<Item = Group> {
        let (small, large) = match &self.layout {
            Layout::Small(small) => (Some(small.groups()), None),
            Layout::Large(large) => (None, Some(large.groups())),
        };
        small.into_iter().flatten().chain(large.into_iter().flatten())
    }

    /// Shows each legal move, in the order of [`Board::groups`], with the board that it leads to.
    /// For a search, this is faster than cloning and clicking.
    #[inline]
    pub fn for_each_child(&self, mut visit: impl FnMut(Group, &Self)) {
        let mut child = self.clone();
        let Layout::Small(small) = &self.layout else {
            return self.groups().for_each(|group| {
                child.clone_from(self);
                child.click(group.anchor);
                visit(group, &child);
            });
        };
        small.for_each_child(
            #[inline(always)]
            |group, planes| {
                if let Layout::Small(small) = &mut child.layout {
                    small.planes = planes;
                }
                child.score = self.score + points(self.rules, group.size);
                visit(group, &child);
            },
        );
    }

    /// The tiles as bitboards, unless the back end is the large one: for hashing and evaluation.
    ///
    /// Bit `row` of `planes[bit][column]` is that bit of the cell's code. An empty cell has code 0,
    /// and each colour keeps one code from 1 to 7 throughout a game.
    #[inline]
    pub fn bit_planes(&self) -> Option<[[u16; 16]; 3]> {
        let Layout::Small(Small { planes: [a, b, c], .. }) = &self.layout else { return None };
        Some([a.columns(), b.columns(), c.columns()])
    }

    /// The first of the largest groups: the greedy move.
    pub fn largest_group(&self) -> Option<Group> {
        either!(&self.layout, tiles => tiles.largest_group())
    }

    /// The tiles connected to the one at `cell`, itself included, sorted.
    pub fn group_cells(&self, cell: Cell) -> Vec<Cell> {
        either!(&self.layout, tiles => tiles.group_cells(cell))
    }

    /// Whether no move is left.
    pub fn is_over(&self) -> bool {
        either!(&self.layout, tiles => tiles.is_over())
    }

    /// Plays a click on any cell, on the board or off it.
    #[inline]
    pub fn click(&mut self, cell: Cell) -> Outcome {
        let outcome = either!(&mut self.layout, tiles => tiles.click(cell, &mut unwatched));
        self.credit(outcome)
    }

    /// [`Board::click`], showing the pop, the fall and the shift of a move.
    pub fn click_with(&mut self, cell: Cell, mut watch: impl FnMut(Step, &dyn Tiles)) -> Outcome {
        let watch: &mut dyn FnMut(Step, &dyn Tiles) = &mut watch;
        let outcome = either!(&mut self.layout, tiles => tiles.click(cell, watch));
        self.credit(outcome)
    }

    #[inline]
    fn credit(&mut self, outcome: Outcome) -> Outcome {
        if let Outcome::Removed(group) = outcome {
            self.score += points(self.rules, group.size);
        }
        outcome
    }

    /// Takes any tiles off the board, for no points, and lets the rest settle: a bomb, say.
    pub fn remove(&mut self, cells: &[Cell]) {
        self.remove_with(cells, unwatched);
    }

    /// [`Board::remove`], showing the pop, the fall and the shift.
    pub fn remove_with(&mut self, cells: &[Cell], mut watch: impl FnMut(Step, &dyn Tiles)) {
        let watch: &mut dyn FnMut(Step, &dyn Tiles) = &mut watch;
        either!(&mut self.layout, tiles => tiles.remove(cells, watch));
    }

    /// Plays to the end, each group as likely as any other, and returns the number of moves.
    ///
    /// The bitboard back ends all play the same game for a seed; the large one plays another.
    pub fn playout(&mut self, rng: &mut Rng) -> usize {
        let mut moves = 0;
        self.playout_with(rng, |_, _| moves += 1);
        moves
    }

    /// [`Board::playout`], reporting the anchor and the size of each group that it takes.
    pub fn playout_with(&mut self, rng: &mut Rng, mut record: impl FnMut(Cell, usize)) {
        let (rules, mut total) = (self.rules, 0);
        let play = |anchor, size| {
            total += points(rules, size);
            record(anchor, size);
        };
        either!(&mut self.layout, tiles => tiles.playout(rng, play));
        self.score += total;
    }

    /// Endless random games from this board, each as its number of moves and the board that it
    /// leaves. With AVX-512 this is faster than one [`Board::playout`] after another.
    ///
    /// Each is the game that `playout` plays with `Rng::new(rng.next_u64())`.
    pub fn playouts(&self, rng: &mut Rng) -> impl Iterator<Item = (usize, Self)> {
        const AT_ONCE: usize = 4;
        let batch = move || {
            let mut rngs = [(); AT_ONCE].map(|()| Rng::new(rng.next_u64()));
            let Layout::Small(small) = &self.layout else {
                return rngs.map(|mut rng| {
                    let mut board = self.clone();
                    (board.playout(&mut rng), board)
                });
            };
            let mut tallies = [(0, self.score); AT_ONCE];
            let ends = small.play_in_turn(&mut rngs, |game, _, size| {
                let (moves, score) = tallies[game];
                tallies[game] = (moves + 1, score + points(self.rules, size));
            });
            std::array::from_fn(|game| {
                let (mut small, (moves, score)) = (*small, tallies[game]);
                small.planes = ends[game];
                (moves, Self { layout: Layout::Small(small), rules: self.rules, score })
            })
        };
        std::iter::repeat_with(batch).flatten()
    }

    /// The number of tiles left.
    pub fn remaining(&self) -> usize {
        either!(&self.layout, tiles => tiles.remaining())
    }

    /// The points of the moves so far.
    #[inline]
    pub fn score(&self) -> i64 {
        self.score
    }

    /// The score if the game ended now, with its bonus or penalty.
    pub fn final_score(&self) -> i64 {
        let by_colour = || either!(&self.layout, tiles => score::penalty(tiles.colour_counts()));
        self.score + score::end_points(self.rules, self.remaining(), by_colour)
    }
}

impl Tiles for Board {
    fn width(&self) -> usize {
        either!(&self.layout, tiles => tiles.width())
    }

    fn height(&self) -> usize {
        either!(&self.layout, tiles => tiles.height())
    }

    fn get(&self, cell: Cell) -> Colour {
        either!(&self.layout, tiles => tiles.get(cell))
    }
}
