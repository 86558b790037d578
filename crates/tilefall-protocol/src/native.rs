//! Engines that are written in Rust, and are checked in this process.

use std::io;

use tilefall_core::samegame::Rules;
use tilefall_core::tsu::{self, Rotation};
use tilefall_core::{Colour, shisen};
use tilefall_lockstep::harness::catch_panic;

use crate::message::{Load, Reply, Request, Rows};
use crate::responder::{Answer, Cause, Fault, Responder};
use crate::script::Script;

/// An engine for SameGame or PopStar. Rows and columns count from 0 at the top left.
pub trait SameGameEngine {
    /// Starts a game on a board that is at rest.
    fn load(board: Rows, rules: Rules) -> Self;

    /// Clicks any cell. The reply may have `removed`, `score`, `total`, `finished`, `moves` and `board`.
    fn click(&mut self, row: usize, column: usize) -> Reply;
}

/// An engine for Puyo Puyo Tsu, or for Puyo on the judge's field. Columns count from 0.
pub trait PuyoEngine {
    /// Starts a game on a board on which nothing floats or pops.
    fn load(board: Rows) -> Self;

    /// Starts a game under the rules of the check. An engine whose rules are built in need not have this.
    fn load_under(board: Rows, _rules: tsu::Rules) -> Self
    where
        Self: Sized,
    {
        Self::load(board)
    }

    /// Drops a pair with its axis over `column`, and plays the chain. The reply may have `chains` and
    /// `board`, and in Tsu also `score` and `lost`.
    fn drop_pair(
        &mut self,
        axis: Colour,
        child: Colour,
        column: usize,
        rotation: Rotation,
    ) -> Reply;
}

/// An engine for Lianliankan or Shisen-Sho. A cell is `[row, column]`, from 0 at the top left.
pub trait LinkEngine {
    /// Starts a game.
    fn load(board: Rows, margin: bool, gravity: bool) -> Self;

    /// Starts a game under the rules of the check, which may have walls or another direction of gravity.
    /// An engine that has those built in, or lacks them, need not have this.
    fn load_under(board: Rows, rules: shisen::Rules) -> Self
    where
        Self: Sized,
    {
        Self::load(board, rules.margin, rules.gravity.is_some())
    }

    /// Asks about two different cells. The reply may have `linked` and `path`.
    fn query(&mut self, from: [usize; 2], to: [usize; 2]) -> Reply;

    /// Removes a linked pair. The reply may have `pairs` and `board`.
    fn remove(&mut self, from: [usize; 2], to: [usize; 2]) -> Reply;
}

/// A loaded game of an engine behind one of the traits. It gives nothing for a move of another game.
type Game = Box<dyn FnMut(&Request) -> Option<Reply>>;

pub(crate) fn samegame<E: SameGameEngine + 'static>(load: &Load) -> Game {
    let rules = match Script::of(load) {
        Ok(Script::Samegame(script)) => script.rules,
        _ => Rules::default(),
    };
    let mut game = E::load(load.board.clone(), rules);
    Box::new(move |request| match *request {
        Request::Click { cell: [row, column] } => Some(game.click(row, column)),
        _ => None,
    })
}

pub(crate) fn puyo<E: PuyoEngine + 'static>(load: &Load) -> Game {
    let mut game = E::load_under(load.board.clone(), load.tsu_rules().unwrap_or_default());
    Box::new(move |request| match *request {
        Request::Drop { axis, child, column, rotation } => {
            Some(game.drop_pair(axis, child, column, rotation))
        }
        _ => None,
    })
}

pub(crate) fn link<E: LinkEngine + 'static>(load: &Load) -> Game {
    let mut game = E::load_under(load.board.clone(), load.link_rules().unwrap_or_default());
    Box::new(move |request| match *request {
        Request::Query { from, to } => Some(game.query(from, to)),
        Request::Remove { from, to } => Some(game.remove(from, to)),
        _ => None,
    })
}

/// An engine behind one of the traits.
pub(crate) struct Native {
    load: fn(&Load) -> Game,
    game: Option<Game>,
}

impl Native {
    pub(crate) fn new(load: fn(&Load) -> Game) -> Self {
        Self { load, game: None }
    }
}

impl Responder for Native {
    fn ask(&mut self, request: &Request) -> io::Result<Result<Answer, Fault>> {
        let reply = catch_panic(|| match request {
            Request::Load(load) => {
                self.game = Some((self.load)(load));
                Some(Reply::new())
            }
            _ => self.game.as_mut()?(request),
        });
        match reply {
            Ok(Some(reply)) => Ok(Ok((reply, Vec::new()))),
            Ok(None) => Err(io::Error::other("the engine's trait is not that of the game")),
            Err((place, message)) => {
                Ok(Err(Cause::Crash.fault(format!("the engine panicked{place}: {message}"))))
            }
        }
    }
}
