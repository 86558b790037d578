//! A move of Shisen-Sho in lockstep, as each engine plays it.

use std::fmt;

use tilefall_core::link::{Path, Query};
use tilefall_core::shisen::{Deal, Rules};
use tilefall_core::{Cell, Grid, Step, Tiles};
use tilefall_engine::shisen::Board;
use tilefall_reference::shisen::Game;

use crate::games::link::path::{check_path, find_path};
use crate::harness::{Action, OtherGame, Player, Watch, or_no_op};
use tilefall_draw::{Marks, counted};

/// A move of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Asks whether a pair can be removed.
    Query(Query),
    /// Removes a pair, if it can be.
    Remove(Query),
    /// Takes back the latest removal.
    Undo,
    /// Asks for all the pairs that can be removed.
    List,
}

impl Move {
    /// Returns the two cells, if it names any.
    pub(super) fn pair(self) -> Option<Query> {
        match self {
            Self::Query(pair) | Self::Remove(pair) => Some(pair),
            Self::Undo | Self::List => None,
        }
    }

    /// Returns the same move on a board whose cells have gone where `map` says.
    #[must_use]
    pub fn moved(self, map: impl Fn(Cell) -> Cell) -> Self {
        let map = |Query { from, to }| Query { from: map(from), to: map(to) };
        match self {
            Self::Query(pair) => Self::Query(map(pair)),
            Self::Remove(pair) => Self::Remove(map(pair)),
            Self::Undo | Self::List => self,
        }
    }
}

/// A move, as it is played in lockstep.
pub struct Turn {
    /// The move.
    pub step: Move,
    /// The board's height, for writing rows from the top.
    pub height: usize,
    /// Whether a path may leave the board.
    pub margin: bool,
}

/// The answer to a [`Turn`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// Whether the pair is linked, or the move was made.
    pub done: bool,
    /// The line of a removal, which the reference does not give.
    pub path: Option<Path>,
    /// The legal pairs, sorted, if they were asked for.
    pub pairs: Option<Vec<Query>>,
    pub(super) remaining: usize,
}

impl Action for Turn {
    type Reply = Reply;

    fn fault(&self, board: &Grid, expected: &Reply, actual: &Reply) -> Option<String> {
        if (Reply { path: None, ..actual.clone() }) != *expected {
            return Some(actual.to_string());
        }
        let linked = self.step.pair().filter(|_| actual.done);
        match (linked, actual.path) {
            (Some(pair), Some(path)) => {
                let fault = check_path(board, pair, &path, self.margin).err()?;
                Some(format!("{actual}, but {fault}: {:?}", path.points()))
            }
            (None, Some(_)) => Some(format!("{actual}, where there is no path")),
            (Some(_), None) => Some(format!("{actual}, but no path")),
            (None, None) => None,
        }
    }

    fn marks(&self, reply: &Reply) -> Marks {
        let pairs = self.step.pair().into_iter().chain(reply.pairs.iter().flatten().copied());
        let cells = pairs.flat_map(|pair| [pair.from, pair.to]);
        Marks::new(cells, reply.path.as_ref().map_or(&[], Path::points))
    }

    /// The reference gives no path, so one that the engine has missed is searched for.
    fn marks_of_fault(&self, board: &Grid, expected: &Reply, actual: &Reply) -> Marks {
        let missed = || find_path(board, self.step.pair().filter(|_| expected.done)?, self.margin);
        self.marks(&Reply { path: actual.path.or_else(missed), ..actual.clone() })
    }

    fn sentence(&self, reply: &Reply) -> String {
        let left = counted(reply.remaining, "tile");
        match (self.step, &reply.pairs) {
            (_, Some(pairs)) => format!("{} can be removed", counted(pairs.len(), "pair")),
            (Move::Remove(_), _) if reply.done => {
                format!("the tiles at {self} are removed, which leaves {left}")
            }
            (Move::Query(_), _) if reply.done => format!("the tiles at {self} are linked"),
            (Move::Query(_) | Move::Remove(_), _) => {
                format!("the cells at {self} are not a linked pair")
            }
            _ if reply.done => format!("the last removal is undone, which leaves {left}"),
            _ => "there is nothing to undo".to_owned(),
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            Move::Query(pair) | Move::Remove(pair) => {
                let [row1, column1, row2, column2] = pair.judge_numbers(self.height);
                write!(f, "row {row1}, column {column1} and row {row2}, column {column2}")
            }
            Move::Undo => f.write_str("undo"),
            Move::List => f.write_str("list the pairs"),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.pairs {
            Some(pairs) => write!(f, "{} can go", pairs.len()),
            None if self.done => write!(f, "{} tiles left", self.remaining),
            None => f.write_str("refused"),
        }
    }
}

/// The reference, with a copy of every earlier position so that it can undo.
pub struct Undoable {
    earlier: Vec<Game>,
    latest: Game,
}

impl Undoable {
    /// Starts a game.
    pub fn new(deal: &Deal) -> Self {
        Self { earlier: Vec::new(), latest: Game::new(deal) }
    }

    pub(super) fn latest(&self) -> &Game {
        &self.latest
    }

    /// Plays a move, and says whether it was linked or made.
    pub(super) fn apply(&mut self, step: Move, watch: impl FnMut(Step, &dyn Tiles)) -> bool {
        match step {
            Move::Remove(pair) => {
                let before = self.latest.clone();
                let done = self.latest.remove(pair, watch);
                self.earlier.extend(done.then_some(before));
                done
            }
            Move::Undo => self.earlier.pop().map(|before| self.latest = before).is_some(),
            Move::Query(pair) => self.latest.is_legal(pair),
            Move::List => false,
        }
    }
}

impl Player<Turn> for Undoable {
    fn play(&mut self, turn: &Turn, watch: Option<Watch<'_>>) -> Reply {
        let done = self.apply(turn.step, or_no_op(watch));
        let pairs = (turn.step == Move::List).then(|| self.latest.pairs());
        Reply { done, path: None, pairs, remaining: self.latest.remaining() }
    }

    fn tiles(&self) -> &dyn Tiles {
        self.latest.grid()
    }
}

impl OtherGame for Board {
    fn other_game(&self) -> Self {
        let rules = Rules::default().with_margin(true).with_gravity(true);
        let deal = Deal::new(Grid::from_fn(2, 3, |_| 900), rules).expect("a full grid has fallen");
        let mut other = Self::new(&deal);
        other.remove(Query { from: Cell::new(0, 0), to: Cell::new(1, 0) });
        other
    }
}

impl Player<Turn> for Board {
    fn play(&mut self, turn: &Turn, watch: Option<Watch<'_>>) -> Reply {
        let (path, done) = match (turn.step, watch) {
            (Move::Remove(pair), Some(watch)) => (self.path(pair), self.remove_with(pair, watch)),
            (Move::Remove(pair), None) => (self.path(pair), self.remove(pair)),
            (Move::Query(pair), _) => (self.path(pair), self.is_legal(pair)),
            (Move::Undo, _) => (None, self.undo()),
            (Move::List, _) => (None, false),
        };
        let mut pairs = (turn.step == Move::List).then(|| self.pairs());
        pairs.iter_mut().for_each(|pairs| pairs.sort_unstable());
        Reply { done, path, pairs, remaining: self.remaining() }
    }

    fn tiles(&self) -> &dyn Tiles {
        self.grid()
    }
}
