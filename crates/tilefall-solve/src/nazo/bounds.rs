//! The bounds that prune a line, each of which can only overrate what is still possible.
//!
//! Each colour has a *worth*: the most that it could add to the goal's measure. A line goes on only
//! while the worths add up to what is still needed.

use tilefall_core::Colour;
use tilefall_core::nazo::{Measure, Puzzle, Step};
use tilefall_core::tsu::{GARBAGE, Puyo};
use tilefall_engine::nazo::Puyos;

use super::columns::Census;
use super::cuts::Cut;
use super::goal::Total;

const COLOURS: usize = Puyo::ALL.len();
/// The worth of a colour that must be cleared and cannot be. No others make up for it.
const STRANDED: i16 = -4000;
const CACHE_BITS: u32 = 13;

/// What the bounds know of a position.
#[derive(Clone, Copy)]
pub(super) struct Stock {
    census: [Census; COLOURS],
    worths: [i16; COLOURS],
    /// The sum of the worths, less what is still needed.
    slack: i32,
}

impl Stock {
    /// Returns the bound that the position breaks, if it does.
    #[inline]
    pub(super) fn cut(&self) -> Option<Cut> {
        match self.slack {
            0.. => None,
            slack if slack < i32::from(STRANDED / 2) => Some(Cut::Stranded),
            _ => Some(Cut::TooFew),
        }
    }
}

pub(super) struct Bounds<'a> {
    puzzle: &'a Puzzle,
    /// For each number of steps played, the puyos of each colour and the garbage still to fall.
    coming: Vec<[u32; COLOURS + 1]>,
    /// Worths that have been worked out, each in the low 16 bits under its whole key.
    cache: Vec<u64>,
}

impl<'a> Bounds<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let mut later = [0; COLOURS + 1];
        let mut coming = vec![later];
        for step in puzzle.steps().iter().rev() {
            match *step {
                Step::Pair(pair) => {
                    later[pair.axis as usize - 1] += 1;
                    later[pair.child as usize - 1] += 1;
                }
                Step::Garbage(counts) => {
                    later[COLOURS] += counts.map(u32::from).iter().sum::<u32>()
                }
            }
            coming.push(later);
        }
        coming.reverse();
        Self { puzzle, coming, cache: vec![0; 1 << CACHE_BITS] }
    }

    /// Takes stock of a position after this many steps.
    pub(super) fn stock(&mut self, puyos: &Puyos, total: Total, played: usize) -> Stock {
        let census = Puyo::ALL.map(|puyo| Census::of(puyos.mask(puyo as Colour)));
        let worths = std::array::from_fn(|index| self.worth(index, census[index], played));
        let worth: i32 = worths.map(i32::from).iter().sum();
        Stock { census, worths, slack: worth - self.needed(puyos, total, played) }
    }

    /// Updates the stock for one half of the pair that makes `played` steps. It has no column if it
    /// has vanished. The bounds hold once both halves are in, before anything pops.
    #[inline]
    pub(super) fn land(
        &mut self,
        stock: &mut Stock,
        column: Option<usize>,
        colour: Colour,
        played: usize,
    ) {
        let index = colour as usize - 1;
        if let Some(column) = column {
            stock.census[index].add(column);
        }
        let worth = self.worth(index, stock.census[index], played);
        stock.slack += i32::from(worth - stock.worths[index]);
        stock.worths[index] = worth;
    }

    /// Returns what the worths must add up to.
    fn needed(&self, puyos: &Puyos, total: Total, played: usize) -> i32 {
        let Some(target) = self.puzzle.goal().target() else { return 0 };
        let garbage = || match target.measure.kind().includes(GARBAGE) {
            true => puyos.mask(GARBAGE).count_ones() + self.coming[played][COLOURS],
            false => 0,
        };
        let number = u32::from(target.number);
        let needed = match target.measure {
            Measure::Chain | Measure::ColoursAtOnce | Measure::GroupsAtOnce(_) => number,
            Measure::GroupSize(_) => 1,
            Measure::PuyosAtOnce(_) => number.saturating_sub(garbage()),
            Measure::TotalColours => number.saturating_sub(total.value(target.measure)),
            Measure::TotalPuyos(_) => {
                number.saturating_sub(total.value(target.measure) + garbage())
            }
        };
        needed as i32
    }

    #[inline]
    fn worth(&mut self, index: usize, census: Census, played: usize) -> i16 {
        let key = u64::from(census.0) << 16 | (played as u64) << 8 | (index as u64 + 1);
        let slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - CACHE_BITS)) as usize;
        if self.cache[slot] >> 16 != key {
            self.cache[slot] = key << 16 | u64::from(self.work_out(index, census, played) as u16);
        }
        self.cache[slot] as i16
    }

    #[cold]
    fn work_out(&self, index: usize, census: Census, played: usize) -> i16 {
        let goal = self.puzzle.goal();
        let colour = index as Colour + 1;
        let coming = self.coming[played][index];
        let prospect = census.prospect(coming);
        if goal.clear().is_some_and(|kind| kind.includes(colour)) && !prospect.can_clear {
            return STRANDED;
        }
        let Some(target) = goal.target() else { return 0 };
        if prospect.groups == 0 || !target.measure.kind().includes(colour) {
            return 0;
        }
        let puyos = census.total() + coming;
        let worth = match target.measure {
            Measure::Chain | Measure::GroupsAtOnce(_) => prospect.groups,
            Measure::ColoursAtOnce | Measure::TotalColours => 1,
            Measure::PuyosAtOnce(_) | Measure::TotalPuyos(_) => puyos,
            Measure::GroupSize(_) => u32::from(puyos >= u32::from(target.number)),
        };
        worth as i16
    }
}
