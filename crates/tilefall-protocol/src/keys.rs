//! The keys of a reply, from what an engine answers in lockstep.

use tilefall_core::link::Point;
use tilefall_core::samegame::Outcome;
use tilefall_lockstep::games::{puyo, samegame, shisen, tsu};
use tilefall_lockstep::harness::{Action, Player};

use crate::message::{Reply, rows_of};

/// A move in lockstep whose answer the protocol has keys for.
pub(crate) trait Keys: Action + Sized {
    /// Returns the keys about a request's move, or nothing if this is not the step that ends one.
    fn move_keys(&self, answer: &Self::Reply) -> Option<Reply>;

    /// Adds the keys about the position, but for `board`. `last` is the answer that led to it, if any did.
    fn position(keys: Reply, game: &mut dyn Player<Self>, last: Option<&Self::Reply>) -> Reply;

    /// Returns the next step, where a request's move takes several.
    fn next_step(_answer: &Self::Reply) -> Option<Self> {
        None
    }
}

/// Adds all the keys about the position.
pub(crate) fn describe<A: Keys>(
    keys: Reply,
    game: &mut dyn Player<A>,
    last: Option<&A::Reply>,
) -> Reply {
    A::position(keys.board(rows_of(game.tiles())), game, last)
}

impl Keys for samegame::Move {
    fn move_keys(&self, answer: &samegame::MoveReply) -> Option<Reply> {
        let removed = match answer.click.as_ref()?.1 {
            Outcome::Removed(group) => group.size as u64,
            Outcome::Empty | Outcome::Single => 0,
        };
        Some(Reply::new().removed(removed).score(answer.points))
    }

    fn position(keys: Reply, game: &mut dyn Player<Self>, last: Option<&Self::Reply>) -> Reply {
        // Removing no cell changes nothing, and is answered like any move.
        let answer = last.cloned().unwrap_or_else(|| game.play(&Self::Remove(Vec::new()), None));
        keys.moves(answer.groups.len() as u64).finished(answer.is_over).total(answer.total())
    }
}

impl Keys for tsu::Turn {
    fn move_keys(&self, answer: &tsu::TurnReply) -> Option<Reply> {
        let reply = Reply::new().chains(answer.chain.links.into()).score(answer.chain.score.into());
        (*self != Self::Look && answer.next.is_none()).then_some(reply)
    }

    fn position(keys: Reply, game: &mut dyn Player<Self>, _: Option<&Self::Reply>) -> Reply {
        keys.lost(game.play(&Self::Look, None).is_lost)
    }

    fn next_step(answer: &tsu::TurnReply) -> Option<Self> {
        answer.next.map(|_| Self::Pop(answer.chain))
    }
}

impl Keys for puyo::DropMove {
    fn move_keys(&self, answer: &puyo::DropReply) -> Option<Reply> {
        Some(Reply::new().chains(answer.0.ok()?.links as u64))
    }

    fn position(keys: Reply, _: &mut dyn Player<Self>, _: Option<&Self::Reply>) -> Reply {
        keys
    }
}

impl Keys for shisen::Turn {
    fn move_keys(&self, answer: &shisen::Reply) -> Option<Reply> {
        if !matches!(self.step, shisen::Move::Query(_)) {
            return answer.done.then(Reply::new);
        }
        let from_top =
            |point: &Point| [self.height as i64 - 1 - point.row as i64, point.column as i64];
        let path = answer.path.map(|path| path.points().iter().map(from_top).collect());
        Some(Reply { path, ..Reply::new().linked(answer.done) })
    }

    fn position(keys: Reply, game: &mut dyn Player<Self>, _: Option<&Self::Reply>) -> Reply {
        let list = Self { step: shisen::Move::List, height: 0, margin: false };
        keys.pairs(game.play(&list, None).pairs.unwrap_or_default().len() as u64)
    }
}
