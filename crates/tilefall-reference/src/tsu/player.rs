//! A Puyo Puyo Tsu match: row 14, each player's turn, and the attacks between two players.

use std::collections::VecDeque;

use tilefall_core::Rng;
use tilefall_core::tsu::{Chain, Exchange, HEIGHT, Pair, Placement, Rotation, WIDTH};

use super::{Field, GarbageTray};

/// A field in a match, where a half of a pair that lands in row 14 stays for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchField {
    /// Rows 1 to 13.
    pub field: Field,
    /// Whether each column has a puyo in row 14.
    pub row_14: [bool; WIDTH],
}

impl MatchField {
    /// Returns the columns in which a half of the pair would land in row 14.
    fn landings_in_row_14(&self, placement: Placement) -> Vec<usize> {
        let axis = placement.column();
        let columns = match placement.rotation() {
            Rotation::Up | Rotation::Down => [axis, axis],
            Rotation::Right => [axis, axis + 1],
            Rotation::Left => [axis, axis - 1],
        };
        let mut heights = self.field.heights();
        let mut landings = Vec::new();
        for column in columns {
            if heights[column] == HEIGHT {
                landings.push(column);
            }
            heights[column] += 1;
        }
        landings
    }

    /// Returns the placements that a player can steer to, and that need no filled cell of row 14.
    pub fn reachable(&self) -> Vec<Placement> {
        let mut placements = self.field.reachable();
        placements.retain(|&placement| {
            self.landings_in_row_14(placement).into_iter().all(|column| !self.row_14[column])
        });
        placements
    }

    /// Lands a pair, whether or not the placement is reachable, and plays the whole chain.
    pub fn play(&mut self, pair: Pair, placement: Placement) -> Chain {
        for column in self.landings_in_row_14(placement) {
            self.row_14[column] = true;
        }
        self.field.drop_pair(pair, placement);
        self.field.resolve()
    }
}

/// One side of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// The field.
    pub field: MatchField,
    /// The pairs to come, from the one in hand. A pair that is placed goes to the back.
    pub pairs: VecDeque<Pair>,
    /// The number of pairs that have been placed.
    pub moves: usize,
    /// The garbage that waits, and the points that are carried over.
    pub tray: GarbageTray,
}

impl Player {
    /// Creates a player who starts on this field, and is dealt these pairs over and over.
    pub fn new(field: MatchField, pairs: [Pair; 128]) -> Self {
        Self { field, pairs: pairs.into(), moves: 0, tray: GarbageTray::default() }
    }

    /// Places the pair in hand, plays its chain and ends the turn. It returns `None`, and changes
    /// nothing, if the placement cannot be reached.
    pub fn play(&mut self, placement: Placement, rng: &mut Rng) -> Option<(Chain, Exchange)> {
        if !self.field.reachable().contains(&placement) {
            return None;
        }
        let pair = self.pairs.pop_front()?;
        self.pairs.push_back(pair);
        self.moves += 1;
        let chain = self.field.play(pair, placement);
        Some((chain, self.tray.end_turn(&mut self.field.field, chain, rng)))
    }
}

/// A match between players 0 and 1.
#[derive(Clone, Debug)]
pub struct Match {
    /// Both players.
    pub players: [Player; 2],
    /// What chooses the columns that garbage falls in.
    pub rng: Rng,
}

impl Match {
    /// Returns the player who has lost, which ends the match.
    pub fn loser(&self) -> Option<usize> {
        [0, 1].into_iter().find(|&side| self.players[side].field.field.is_lost())
    }

    /// Plays a move of player 0 or 1, and hands its attack to the other. It returns `None`, and
    /// changes nothing, if the match is over or the placement cannot be reached.
    pub fn play(&mut self, side: usize, placement: Placement) -> Option<(Chain, Exchange)> {
        if self.loser().is_some() {
            return None;
        }
        let (chain, exchange) = self.players[side].play(placement, &mut self.rng)?;
        let opponent = if side == 0 { 1 } else { 0 };
        self.players[opponent].tray.receive(exchange.sent);
        Some((chain, exchange))
    }
}
