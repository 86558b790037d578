//! This module keeps a player's account of garbage in a match.

use tilefall_core::Rng;

use super::{Chain, Exchange, Field, WIDTH, attack};

const ALL_CLEAR_POINTS: u64 = 2100;
const LARGEST_FALL: u64 = 30;

/// The garbage that waits above a player's field, and the points that count towards their next
/// attack.
///
/// # Examples
///
/// ```
/// use tilefall_engine::Rng;
/// use tilefall_engine::tsu::{Field, GarbageTray};
///
/// let mut tray = GarbageTray::default();
/// let mut rng = Rng::new(1);
/// tray.receive(11);
///
/// let mut field: Field = "G.....\nRRRR..\nGGGB..".parse()?;
/// let chain = field.resolve();
/// assert_eq!(tray.end_turn(&mut field, chain, &mut rng).cancelled, 5);
///
/// // The next move starts no chain, so the rest falls.
/// let chain = field.resolve();
/// assert_eq!(tray.end_turn(&mut field, chain, &mut rng).fallen, [1; 6]);
/// # Ok::<(), tilefall_engine::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GarbageTray {
    waiting: u64,
    carried_points: u64,
}

impl GarbageTray {
    /// Returns the number of garbage puyos that wait to fall.
    pub fn waiting(&self) -> u64 {
        self.waiting
    }

    /// Returns the points that the next chain adds to its attack: those too few for one more garbage
    /// puyo, and 2,100 after an all clear.
    pub fn carried_points(&self) -> u64 {
        self.carried_points
    }

    /// Adds garbage that the opponent has sent.
    pub fn receive(&mut self, garbage: u64) {
        self.waiting = self.waiting.saturating_add(garbage);
    }

    /// Ends the turn whose move started `chain`, which must have been resolved on `field`.
    ///
    /// A chain first cancels the garbage that waits, and sends the rest of its attack. If there was
    /// no chain, up to 30 garbage puyos fall on the field: whole rows, and the rest in different
    /// columns. Only then is `rng` used, to shuffle the six columns and take the first of them.
    pub fn end_turn(&mut self, field: &mut Field, chain: Chain, rng: &mut Rng) -> Exchange {
        let mut exchange = Exchange::default();
        if chain.links > 0 {
            let attack = attack(self.carried_points + u64::from(chain.score));
            exchange.cancelled = attack.garbage.min(self.waiting);
            exchange.sent = attack.garbage - exchange.cancelled;
            self.waiting -= exchange.cancelled;
            self.carried_points = attack.leftover + u64::from(field.is_empty()) * ALL_CLEAR_POINTS;
        } else if self.waiting > 0 {
            let falling = self.waiting.min(LARGEST_FALL);
            self.waiting -= falling;
            let mut columns: [usize; WIDTH] = std::array::from_fn(|column| column);
            rng.shuffle(&mut columns);
            for (rank, column) in columns.into_iter().enumerate() {
                exchange.fallen[column] = (falling as u8).saturating_sub(rank as u8).div_ceil(6);
            }
            field.drop_garbage(exchange.fallen);
        }
        exchange
    }
}
