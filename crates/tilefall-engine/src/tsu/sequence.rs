//! This module deals the pairs of a Puyo Puyo eSports match.

use super::{Pair, Puyo};

/// Returns the pairs of the four-colour Puyo Puyo eSports match with this seed. A longer match
/// repeats them.
///
/// The colours are the first four of [`Puyo::ALL`], with 64 puyos of each before the first two
/// pairs are replaced by pairs of three colours.
///
/// # Examples
///
/// ```
/// use tilefall_engine::tsu::{Pair, Puyo, esports_pairs};
///
/// assert_eq!(esports_pairs(1)[0], Pair { axis: Puyo::Red, child: Puyo::Green });
/// ```
pub fn esports_pairs(seed: u32) -> [Pair; 128] {
    let mut generator = Lcg(seed);
    for _ in 0..5 {
        generator.top_bits(1);
    }
    // The game shuffles a five-colour queue last, which cannot affect these two.
    let [opening, mut queue] = [3, 4].map(|colours| generator.shuffled_queue(colours));
    queue[..4].copy_from_slice(&opening[..4]);
    std::array::from_fn(|index| Pair { axis: queue[2 * index], child: queue[2 * index + 1] })
}

/// The game's linear congruential generator.
struct Lcg(u32);

impl Lcg {
    fn top_bits(&mut self, bits: u32) -> usize {
        self.0 = self.0.wrapping_mul(0x5D58_8B65).wrapping_add(0x26_9EC3);
        (self.0 >> (u32::BITS - bits)) as usize
    }

    fn shuffled_queue(&mut self, colours: usize) -> [Puyo; 256] {
        let mut queue = std::array::from_fn(|index| Puyo::ALL[index % colours]);
        for bits in 4..=6 {
            let block = 1 << bits;
            for next in (block..queue.len()).step_by(block) {
                for _ in 0..block / 2 {
                    queue.swap(next - block + self.top_bits(bits), next + self.top_bits(bits));
                }
            }
        }
        queue
    }
}
