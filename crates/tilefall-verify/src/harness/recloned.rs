//! Copies a player before every move, as a search does, to show up state that a copy leaves stale.

use tilefall_core::Tiles;

use super::lockstep::{Action, Player, Watch};

/// An engine's board that can be copied over another.
pub(crate) trait OtherGame: Clone {
    /// Returns an unrelated game, part of the way through, on the same back end.
    fn other_game(&self) -> Self;
}

/// A player that makes each move on a fresh copy of itself.
pub(super) struct Recloned<P> {
    player: P,
    /// What the next `clone_from` overwrites: at first another game, and then an earlier position.
    spare: Option<P>,
    moves: usize,
}

impl<P> Recloned<P> {
    pub(super) fn new(player: P) -> Self {
        Self { player, spare: None, moves: 0 }
    }
}

impl<A: Action, P: Player<A> + OtherGame> Player<A> for Recloned<P> {
    fn play(&mut self, action: &A, watch: Option<Watch<'_>>) -> A::Reply {
        self.moves += 1;
        if self.moves.is_multiple_of(2) {
            let spare = self.spare.get_or_insert_with(|| self.player.other_game());
            spare.clone_from(&self.player);
            std::mem::swap(spare, &mut self.player);
        } else {
            self.player = self.player.clone();
        }
        self.player.play(action, watch)
    }

    fn tiles(&self) -> &dyn Tiles {
        self.player.tiles()
    }
}
