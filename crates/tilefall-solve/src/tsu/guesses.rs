//! Guesses at the pairs that cannot be seen yet.

use tilefall_engine::tsu::{Field, Pair, Puyo};
use tilefall_engine::{Colour, Rng};

/// Deals sequences of pairs in the colours of a game.
pub(super) struct Guesser {
    colours: Vec<Puyo>,
    rng: Rng,
}

impl Guesser {
    /// The game is taken to have the colours that can be seen, and at least four.
    pub(super) fn new(field: &Field, visible: &[Pair], seed: u64) -> Self {
        let is_seen = |puyo: Puyo| {
            field.mask(puyo as Colour) != 0
                || visible.iter().any(|pair| pair.axis == puyo || pair.child == puyo)
        };
        let mut colours = Puyo::ALL.to_vec();
        if let Some(unseen) = colours.iter().rposition(|&puyo| !is_seen(puyo)) {
            colours.remove(unseen);
        }
        Self { colours, rng: Rng::new(seed) }
    }

    /// Adds guessed pairs until there are `length`.
    ///
    /// Each colour comes once in a round, since a lucky run would flatter a line. The guesses take
    /// turns at starting with each two of the colours.
    pub(super) fn extend(&mut self, pairs: &mut Vec<Pair>, length: usize, guess: usize) {
        let mut round = self.colours.clone();
        let openings = (0..round.len()).flat_map(|child| (0..child).map(move |axis| (axis, child)));
        if let Some((axis, child)) = openings.cycle().nth(guess) {
            round.swap(0, axis);
            round.swap(1, child);
        }
        let mut puyos = Vec::new();
        while pairs.len() + puyos.len() / 2 < length {
            puyos.extend(&round);
            self.rng.shuffle(&mut round);
        }
        pairs.extend(puyos.chunks_exact(2).map(|two| Pair { axis: two[0], child: two[1] }));
        pairs.truncate(length);
    }
}
