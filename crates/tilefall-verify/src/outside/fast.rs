//! The optimized engine's replies.

use tilefall_core::link::Point;
use tilefall_core::samegame::Outcome;
use tilefall_engine::{puyo, samegame, shisen, tsu};

use super::game::{Move, Start};
use super::message::{Reply, rows_of};
use super::reference::{LOST, NOT_LINKED};

/// A game in the optimized engine.
pub(super) enum Game {
    Samegame(samegame::Board),
    Tsu(tsu::Field),
    Puyo(puyo::Field),
    Link(Box<shisen::Board>),
}

impl Game {
    pub(super) fn new(start: &Start) -> Self {
        match start {
            Start::Samegame(position, rules) => {
                Self::Samegame(samegame::Board::new(position).with_rules(*rules))
            }
            Start::Tsu(layout) => Self::Tsu(tsu::Field::new(layout)),
            Start::Puyo(target) => Self::Puyo(puyo::Field::from_target(target)),
            Start::Link(deal) => Self::Link(Box::new(shisen::Board::new(deal))),
        }
    }

    /// Adds the keys that describe the position.
    pub(super) fn describe(&self, reply: Reply) -> Reply {
        match self {
            Self::Samegame(board) => {
                let total = if board.is_over() { board.final_score() } else { board.score() };
                reply
                    .board(rows_of(board))
                    .moves(board.groups().count() as u64)
                    .finished(board.is_over())
                    .total(total)
            }
            Self::Tsu(field) => reply.board(rows_of(field)).lost(field.is_lost()),
            Self::Puyo(field) => reply.board(rows_of(field)),
            Self::Link(board) => {
                reply.board(rows_of(board.grid())).pairs(board.pairs().len() as u64)
            }
        }
    }

    /// Plays a move, and returns the keys that describe it. An error leaves the game as it was.
    pub(super) fn play(&mut self, step: Move) -> Result<Reply, &'static str> {
        let reply = Reply::new();
        match (self, step) {
            (Self::Samegame(board), Move::Click(cell)) => {
                let before = board.score();
                let removed =
                    if let Outcome::Removed(group) = board.click(cell) { group.size } else { 0 };
                Ok(reply.removed(removed as u64).score(board.score() - before))
            }
            (Self::Tsu(field), Move::Tsu(_)) if field.is_lost() => Err(LOST),
            (Self::Tsu(field), Move::Tsu(dropped)) => {
                field.drop_pair(dropped.pair, dropped.placement);
                let chain = field.resolve();
                Ok(reply.chains(chain.links.into()).score(chain.score.into()))
            }
            (Self::Puyo(field), Move::Puyo(pair)) => {
                let chain = field.drop_pair(pair).map_err(|_| "the pair misses the field")?;
                Ok(reply.chains(chain.links as u64))
            }
            (Self::Link(board), Move::Query(pair)) => {
                let top = board.grid().height() as i64 - 1;
                let from_top = |point: &Point| [top - point.row as i64, point.column as i64];
                let path =
                    board.path(pair).map(|path| path.points().iter().map(from_top).collect());
                Ok(Reply { path, ..reply.linked(board.is_legal(pair)) })
            }
            (Self::Link(board), Move::Remove(pair)) => {
                board.remove(pair).then_some(reply).ok_or(NOT_LINKED)
            }
            _ => Err("the game that is loaded has no such move"),
        }
    }
}
