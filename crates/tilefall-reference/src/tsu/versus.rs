//! The rules of a Puyo Puyo Tsu match that lie outside a chain: steering, the pairs and garbage.

use tilefall_core::Rng;
use tilefall_core::tsu::{Chain, Exchange, Pair, Placement, Puyo, Rotation, WIDTH};

use super::placement::every_placement;
use super::{Field, attack};

/// The column in which a pair appears.
const START: usize = 2;

impl Field {
    /// Returns the placements that a player can steer a pair to, by rotation and then by column. A
    /// lost game has none.
    pub fn reachable(&self) -> Vec<Placement> {
        let mut placements = every_placement();
        let heights = self.heights();
        placements.retain(|&placement| !self.is_lost() && can_reach(heights, placement));
        placements
    }
}

fn can_reach(heights: [usize; WIDTH], placement: Placement) -> bool {
    let axis = placement.column();
    let (child, puyos_under_axis) = match placement.rotation() {
        Rotation::Up => (axis, heights[axis]),
        Rotation::Right => (axis + 1, heights[axis]),
        Rotation::Down => (axis, heights[axis] + 1),
        Rotation::Left => (axis - 1, heights[axis]),
    };
    let mut passed = START.min(axis).min(child)..=START.max(axis).max(child);
    puyos_under_axis < 13
        && passed.all(|column| heights[column] < 12 || heights[column] == 12 && can_climb(heights))
}

/// Returns whether the pair can get on top of a column 12 high.
fn can_climb(heights: [usize; WIDTH]) -> bool {
    for walk in [&[START, 1, 0][..], &[START, 3, 4, 5]] {
        for &column in walk {
            if heights[column] >= 12 {
                break;
            }
            if heights[column] == 11 {
                return true;
            }
        }
    }
    heights[1] >= 12 && heights[3] >= 12
}

/// Returns the pairs of the four-colour Puyo Puyo eSports match with this seed.
pub fn esports_pairs(seed: u32) -> [Pair; 128] {
    let mut state = u64::from(seed);
    let mut draw_below = |bound: usize| {
        state = (state * 0x5D58_8B65 + 0x26_9EC3) % (1 << 32);
        (state * bound as u64 / (1 << 32)) as usize
    };
    for _ in 0..5 {
        draw_below(1);
    }
    let mut queues = Vec::new();
    for colours in [3, 4, 5] {
        let mut queue: Vec<usize> = (0..256).map(|place| place % colours).collect();
        for size in [16, 32, 64] {
            for block in 0..256 / size - 1 {
                for _ in 0..size / 2 {
                    let here = block * size + draw_below(size);
                    let there = (block + 1) * size + draw_below(size);
                    queue.swap(here, there);
                }
            }
        }
        queues.push(queue);
    }
    let puyo = |place: usize| Puyo::ALL[queues[if place < 4 { 0 } else { 1 }][place]];
    std::array::from_fn(|number| Pair { axis: puyo(2 * number), child: puyo(2 * number + 1) })
}

/// Returns the columns in a random order, by a Fisher-Yates shuffle from the right.
fn shuffled_columns(rng: &mut Rng) -> [usize; WIDTH] {
    let mut columns = [0, 1, 2, 3, 4, 5];
    for place in [5, 4, 3, 2, 1] {
        columns.swap(place, rng.below(place + 1));
    }
    columns
}

/// The garbage that waits above a player's field, and what counts towards their next attack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GarbageTray {
    waiting: u64,
    leftover: u64,
    has_all_clear: bool,
}

impl GarbageTray {
    /// Returns the number of garbage puyos that wait to fall.
    pub fn waiting(&self) -> u64 {
        self.waiting
    }

    /// Returns the points that the next chain adds to its attack.
    pub fn carried_points(&self) -> u64 {
        if self.has_all_clear { self.leftover + 2100 } else { self.leftover }
    }

    /// Adds garbage that the opponent has sent.
    pub fn receive(&mut self, garbage: u64) {
        self.waiting = self.waiting.saturating_add(garbage);
    }

    /// Ends the turn whose move started `chain`, which must have been resolved on `field`. If
    /// garbage falls, it is dealt round the columns in an order that `rng` shuffles.
    pub fn end_turn(&mut self, field: &mut Field, chain: Chain, rng: &mut Rng) -> Exchange {
        let mut exchange = Exchange::default();
        if chain.links == 0 {
            if self.waiting > 0 {
                for column in shuffled_columns(rng).into_iter().cycle().take(30) {
                    if self.waiting > 0 {
                        self.waiting -= 1;
                        exchange.fallen[column] += 1;
                    }
                }
                field.drop_garbage(exchange.fallen);
            }
            return exchange;
        }
        let attack = attack(u64::from(chain.score) + self.carried_points());
        for _ in 0..attack.garbage {
            if self.waiting > 0 {
                self.waiting -= 1;
                exchange.cancelled += 1;
            } else {
                exchange.sent += 1;
            }
        }
        self.leftover = attack.leftover;
        self.has_all_clear = field.grid().tile_count() == 0;
        exchange
    }
}
