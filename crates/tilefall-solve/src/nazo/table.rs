//! The transposition table, which the threads share. It holds the number of answers from a position.
//!
//! A key is the whole position, so two positions are never confused. An entry may be pushed out,
//! which only costs the time to count it again.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::quality::FixedState;
use tilefall_engine::nazo::Puyos;

use super::goal::Total;

const SHARDS: usize = 256;
/// The number of slots that a key may be in.
const WINDOW: usize = 4;
const FEWEST_SLOTS: usize = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Key {
    /// Columns 1 to 4 of each plane.
    left: [u64; 3],
    /// Columns 5 and 6.
    right: [u32; 3],
    /// It is 0 only in an empty slot.
    steps_left: u16,
    total: Total,
}

impl Key {
    pub(super) fn new(puyos: &Puyos, total: Total, steps_left: usize) -> Self {
        Self {
            left: puyos.0.map(|plane| plane as u64),
            right: puyos.0.map(|plane| (plane >> 64) as u32),
            steps_left: steps_left as u16,
            total,
        }
    }

    fn hash(&self) -> u64 {
        FixedState::default().hash_one(self)
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: Key,
    count: u64,
}

#[derive(Default)]
struct Shard {
    slots: Vec<Slot>,
    filled: usize,
}

pub(super) struct Table {
    shards: Vec<Mutex<Shard>>,
    /// The most slots of a shard.
    most_slots: usize,
}

impl Table {
    /// Creates a table that grows as it fills. It takes half of the bytes at most, since the
    /// allocator may keep the smaller shards that it has outgrown.
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            shards: std::iter::repeat_with(Mutex::default).take(SHARDS).collect(),
            most_slots: (bytes / 2 / SHARDS / size_of::<Slot>()).clamp(WINDOW, 1 << 31),
        }
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard> {
        self.shards[hash as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn get(&self, key: &Key) -> Option<u64> {
        let hash = key.hash();
        let mut shard = self.shard(hash);
        let mut filled = shard.window(hash).iter().take_while(|slot| slot.key.steps_left != 0);
        filled.find(|slot| slot.key == *key).map(|slot| slot.count)
    }

    pub(super) fn insert(&self, key: Key, count: u64) {
        let hash = key.hash();
        let mut shard = self.shard(hash);
        if 2 * shard.filled >= shard.slots.len() && shard.slots.len() < self.most_slots {
            shard.grow(self.most_slots);
        }
        shard.insert(hash, Slot { key, count });
    }
}

impl Shard {
    fn window(&mut self, hash: u64) -> &mut [Slot] {
        let Some(last) = self.slots.len().checked_sub(WINDOW) else { return &mut [] };
        let start = ((hash >> 32) * (last as u64 + 1)) >> 32;
        &mut self.slots[start as usize..][..WINDOW]
    }

    /// Takes an empty slot, or else the one that was least work to count.
    fn insert(&mut self, hash: u64, new: Slot) {
        let window = self.window(hash);
        let is_free = |slot: &Slot| slot.key.steps_left == 0 || slot.key == new.key;
        // Among equals the hash picks, so that no slot is kept for good.
        let turn = (hash >> 8) as usize;
        let cheapest = || {
            let places = (0..WINDOW).map(|place| (place + turn % WINDOW) % WINDOW);
            places.min_by_key(|&place| window[place].key.steps_left)
        };
        let place = window.iter().position(is_free).or_else(cheapest).unwrap_or(0);
        let old = std::mem::replace(&mut window[place], new);
        self.filled += usize::from(old.key.steps_left == 0);
    }

    /// Grows to the next size of those that double up to `most_slots`.
    fn grow(&mut self, most_slots: usize) {
        let mut size = most_slots;
        while size / 2 > self.slots.len().max(FEWEST_SLOTS) {
            size /= 2;
        }
        let old = std::mem::replace(self, Self { slots: vec![Slot::default(); size], filled: 0 });
        for slot in old.slots.into_iter().filter(|slot| slot.key.steps_left != 0) {
            self.insert(slot.key.hash(), slot);
        }
    }
}
