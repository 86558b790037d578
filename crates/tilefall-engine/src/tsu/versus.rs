//! This module plays a match: each player's field, pairs and garbage, and the attacks between two.

use tilefall_core::Rng;

use super::{Chain, Exchange, GarbageTray, MatchField, Pair, Placement, esports_pairs};

/// The reason that a move of a match was refused. A refused move changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The placement is not among [`MatchField::reachable`].
    #[error("the pair cannot be steered to that placement")]
    Unreachable,
    /// A player has lost.
    #[error("the game is over")]
    GameOver,
}

/// One side of a match: a field with its row 14, a place in the pairs, and a garbage tray.
///
/// # Examples
///
/// ```
/// use tilefall_engine::Rng;
/// use tilefall_engine::tsu::{MatchField, Player, esports_pairs};
///
/// let mut player = Player::new(MatchField::default(), esports_pairs(1));
/// let next = player.pair(1);
/// player.receive(6);
///
/// let placement = player.field().reachable().next().unwrap();
/// let (chain, exchange) = player.play(placement, &mut Rng::new(1))?;
/// assert_eq!((chain.links, exchange.fallen), (0, [1; 6]));
/// assert_eq!(player.pair(0), next);
/// # Ok::<(), tilefall_engine::tsu::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    field: MatchField,
    pairs: [Pair; 128],
    moves: usize,
    tray: GarbageTray,
}

impl Player {
    /// Creates a player who starts on this field, and is dealt these pairs over and over.
    pub fn new(field: MatchField, pairs: [Pair; 128]) -> Self {
        Self { field, pairs, moves: 0, tray: GarbageTray::default() }
    }

    /// Returns the field, which lists the legal moves.
    pub fn field(&self) -> &MatchField {
        &self.field
    }

    /// Returns the garbage that waits, and the points that are carried over.
    pub fn tray(&self) -> &GarbageTray {
        &self.tray
    }

    /// Returns the number of pairs that have been placed.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Returns the pair in hand for 0, the next for 1, and so on.
    pub fn pair(&self, ahead: usize) -> Pair {
        self.pairs[self.moves.wrapping_add(ahead) % self.pairs.len()]
    }

    /// Returns whether the player has lost.
    pub fn is_lost(&self) -> bool {
        self.field.field.is_lost()
    }

    /// Adds garbage that the opponent has sent.
    pub fn receive(&mut self, garbage: u64) {
        self.tray.receive(garbage);
    }

    /// Places the pair in hand, plays its chain, and ends the turn as [`GarbageTray::end_turn`] does.
    ///
    /// # Errors
    ///
    /// Returns a [`MoveError`] if the player has lost, or cannot reach the placement.
    pub fn play(
        &mut self,
        placement: Placement,
        rng: &mut Rng,
    ) -> Result<(Chain, Exchange), MoveError> {
        if self.is_lost() {
            return Err(MoveError::GameOver);
        }
        if !self.field.reachable().any(|reachable| reachable == placement) {
            return Err(MoveError::Unreachable);
        }
        let chain = self.field.play(self.pair(0), placement);
        self.moves += 1;
        Ok((chain, self.tray.end_turn(&mut self.field.field, chain, rng)))
    }
}

/// A match between players 0 and 1.
///
/// Time is not modelled, so the caller says who moves next. An attack reaches the other's tray at
/// once.
///
/// # Examples
///
/// ```
/// use tilefall_engine::tsu::{Match, Placement, Rotation};
///
/// let mut game = Match::esports(1);
/// let third_column = Placement::new(2, Rotation::Up).unwrap();
/// let mut side = 0;
/// while game.loser().is_none() {
///     game.play(side, third_column)?;
///     side = 1 - side;
/// }
/// assert_eq!(game.loser(), Some(0));
/// # Ok::<(), tilefall_engine::tsu::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    players: [Player; 2],
    rng: Rng,
}

impl Match {
    /// Creates a match in which `rng` chooses the columns that garbage falls in.
    pub fn new(players: [Player; 2], rng: Rng) -> Self {
        Self { players, rng }
    }

    /// Creates a match on empty fields, in which both players get the [`esports_pairs`] of a seed.
    /// The garbage falls by `Rng::new` of that seed, and not as the real game would have it.
    pub fn esports(seed: u32) -> Self {
        let player = Player::new(MatchField::default(), esports_pairs(seed));
        Self::new([player; 2], Rng::new(seed.into()))
    }

    /// Returns both players.
    pub fn players(&self) -> &[Player; 2] {
        &self.players
    }

    /// Returns the player who has lost, which ends the match.
    pub fn loser(&self) -> Option<usize> {
        self.players.iter().position(Player::is_lost)
    }

    /// Plays a move of one player, as [`Player::play`] does, and hands its attack to the other.
    ///
    /// # Errors
    ///
    /// Returns a [`MoveError`] if either player has lost, or the placement cannot be reached.
    ///
    /// # Panics
    ///
    /// Panics if `side` is neither 0 nor 1.
    pub fn play(
        &mut self,
        side: usize,
        placement: Placement,
    ) -> Result<(Chain, Exchange), MoveError> {
        if self.loser().is_some() {
            return Err(MoveError::GameOver);
        }
        let (chain, exchange) = self.players[side].play(placement, &mut self.rng)?;
        self.players[1 - side].receive(exchange.sent);
        Ok((chain, exchange))
    }
}
