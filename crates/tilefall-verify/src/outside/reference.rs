//! The reference's replies, which are the right ones.

use tilefall_core::samegame::Outcome;
use tilefall_core::tsu::Chain;
use tilefall_core::{Step, Tiles};
use tilefall_reference::{puyo, samegame, shisen, tsu};

use super::game::{Move, Start};
use super::message::{Reply, rows_of};

pub(super) const NOT_LINKED: &str = "the two cells are not a linked pair";
pub(super) const LOST: &str = "the game is lost, so no move can be made";

/// A game in the reference.
#[derive(Clone)]
pub(super) enum Game {
    Samegame(samegame::Game),
    Tsu(tsu::Field),
    Puyo(puyo::Field),
    Link(shisen::Game),
}

impl Game {
    pub(super) fn new(start: &Start) -> Self {
        match start {
            Start::Samegame(position, rules) => {
                Self::Samegame(samegame::Game::new(position, *rules))
            }
            Start::Tsu(layout) => Self::Tsu(tsu::Field::new(layout)),
            Start::Puyo(target) => Self::Puyo(puyo::Field::from_target(target)),
            Start::Link(deal) => Self::Link(shisen::Game::new(deal)),
        }
    }

    pub(super) fn tiles(&self) -> &dyn Tiles {
        match self {
            Self::Samegame(game) => game.grid(),
            Self::Tsu(field) => field.grid(),
            Self::Puyo(field) => field,
            Self::Link(game) => game.grid(),
        }
    }

    /// Adds the keys that describe the position.
    pub(super) fn describe(&self, reply: Reply) -> Reply {
        let reply = reply.board(rows_of(self.tiles()));
        match self {
            Self::Samegame(game) => {
                let moves = game.groups().len() as u64;
                let total = if moves == 0 { game.final_score() } else { game.score() };
                reply.moves(moves).finished(moves == 0).total(total)
            }
            Self::Tsu(field) => reply.lost(field.is_lost()),
            Self::Puyo(_) => reply,
            Self::Link(game) => reply.pairs(game.pairs().len() as u64),
        }
    }

    /// Plays a move, and returns the keys that describe it. An error leaves the game as it was.
    pub(super) fn play(
        &mut self,
        step: Move,
        mut watch: impl FnMut(Step, &dyn Tiles),
    ) -> Result<Reply, &'static str> {
        let reply = Reply::new();
        match (self, step) {
            (Self::Samegame(game), Move::Click(cell)) => {
                let before = game.score();
                let removed = match game.click(cell, watch) {
                    Outcome::Removed(group) => group.size as u64,
                    Outcome::Empty | Outcome::Single => 0,
                };
                Ok(reply.removed(removed).score(game.score() - before))
            }
            (Self::Tsu(field), Move::Tsu(_)) if field.is_lost() => Err(LOST),
            (Self::Tsu(field), Move::Tsu(dropped)) => {
                field.drop_pair(dropped.pair, dropped.placement);
                watch(Step::Land, field.grid());
                let mut chain = Chain::default();
                while field.pop(&mut chain, &mut watch).is_some() {}
                Ok(reply.chains(chain.links.into()).score(chain.score.into()))
            }
            (Self::Puyo(field), Move::Puyo(pair)) => {
                let chain =
                    field.drop_pair(pair, watch).map_err(|_| "the pair misses the field")?;
                Ok(reply.chains(chain.links as u64))
            }
            (Self::Link(game), Move::Query(pair)) => Ok(reply.linked(game.is_legal(pair))),
            (Self::Link(game), Move::Remove(pair)) => {
                game.remove(pair, watch).then_some(reply).ok_or(NOT_LINKED)
            }
            _ => Err("the game that is loaded has no such move"),
        }
    }
}
