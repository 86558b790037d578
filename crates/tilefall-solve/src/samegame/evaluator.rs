//! Runs the network on boards. Those of a search have most of their columns in common, so what a
//! column adds is worked out once and kept.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use super::Planes;
use super::network::{Network, Prizes, Summary, WIDTH};
use super::patterns::Patterns;
use super::style::Style;
use super::survey::{SIDE, Survey};
use super::vectors::rounded;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Output([i16; WIDTH]);

/// A kept output is in these steps, which makes it one line of the processor's cache.
const STEP: f32 = 1.0 / 512.0;

pub(super) struct Evaluator {
    pub(super) level: Level,
    prizes: Prizes,
    /// A hash of the window in each slot. Should two windows share both, only a guess is off.
    keys: Vec<u32>,
    outputs: Vec<Output>,
    /// Turns a window's other hash into its slot.
    shift: u32,
}

impl Evaluator {
    /// The memory that each slot takes.
    pub(super) const SLOT_BYTES: usize = size_of::<u32>() + size_of::<Output>();

    /// `slots` is a power of two, and at least 2.
    pub(super) fn new(prizes: Prizes, slots: usize) -> Self {
        Self {
            level: Level::new(),
            prizes,
            shift: 32 - slots.ilog2(),
            keys: vec![0; slots],
            outputs: vec![Output([0; _]); slots],
        }
    }

    /// Must be called when the network has changed.
    pub(super) fn forget(&mut self) {
        self.keys.fill(0);
    }

    /// [`Evaluator::guess`], for a board that has not been surveyed.
    pub(super) fn appraise(&mut self, network: &Network, planes: &Planes, style: Style) -> f32 {
        dispatch!(self.level, simd => {
            self.guess(simd, network, &Survey::new(simd, planes, style.favoured), style.caution)
        })
    }

    /// The code of the colour that is saved on this board.
    pub(super) fn saved(&self, planes: &Planes, style: Style) -> u8 {
        dispatch!(self.level, simd => Survey::new(simd, planes, style.favoured).saved)
    }

    /// What the board will yet earn.
    #[inline(always)]
    pub(super) fn guess<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        survey: &Survey,
        caution: f32,
    ) -> f32 {
        let ([places, keys], columns) = (survey.keys(), survey.census.columns.min(SIDE));
        let slots = places.map(|place| (place >> self.shift) as usize);
        // With no branch between them, the loads need not wait for each other.
        let (mut steps, mut missing) = (i16x32::splat(simd, 0), 0_u16);
        for column in 0..columns {
            let is_kept = self.keys[slots[column]] == keys[column];
            missing |= u16::from(!is_kept) << column;
            steps +=
                i16x32::load_array_ref(simd, &self.outputs[slots[column]].0) & -i16::from(is_kept);
        }
        while missing != 0 {
            let column = missing.trailing_zeros() as usize;
            self.keys[slots[column]] = keys[column];
            self.work_out(network, survey, column, slots[column]);
            steps += i16x32::load_array_ref(simd, &self.outputs[slots[column]].0);
            missing &= missing - 1;
        }
        let mut sum = [0.0; WIDTH];
        for (sum, steps) in sum.iter_mut().zip(steps.to_array()) {
            *sum = f32::from(steps) * STEP;
        }
        network.verdict(simd, &sum, &Summary::new(&survey.census, caution, &self.prizes)).points
    }

    #[inline(never)]
    fn work_out(&mut self, network: &Network, survey: &Survey, column: usize, slot: usize) {
        dispatch!(self.level, simd => {
            let patterns = Patterns::of(simd, &survey.window(column));
            let output = network.column_output(simd, &network.column_layers(simd, &patterns, |_| {}));
            for (steps, output) in self.outputs[slot].0.iter_mut().zip(output) {
                *steps = rounded(output / STEP) as i16;
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use tilefall_engine::samegame::{Board, Rules};
    use tilefall_engine::{Cell, Colour, Grid, Position, Rng};

    use super::*;
    use crate::samegame::{Goal, planes_of};

    const GOAL: Goal = Goal::Score(Rules::Standard);

    /// Colour 1 is by far the commonest.
    fn noise(width: usize, height: usize, rng: &mut Rng) -> Grid {
        Grid::from_fn(width, height, |_| (rng.below(10) as Colour).saturating_sub(3).max(1))
    }

    fn board(grid: Grid) -> Board {
        Board::new(&Position::new(grid).unwrap())
    }

    /// A key that left out part of its window would bring up a stale column here.
    #[test]
    fn a_guess_is_the_same_from_the_table_and_in_any_registers() {
        let (network, rng) = (Network::trained(GOAL), &mut Rng::new(1));
        let mut keeping = Evaluator::new(GOAL.prizes(), 1 << 16);
        let mut fresh = Evaluator { level: Level::baseline(), ..Evaluator::new(GOAL.prizes(), 2) };
        for (width, height) in [(16, 16), (16, 3), (15, 4), (7, 9), (1, 16)] {
            let mut board = board(noise(width, height, rng));
            while let Some(last) = board.groups().last() {
                board.for_each_child(|_, child| {
                    let (planes, style) = (planes_of(child), Style::any(child, rng));
                    fresh.forget();
                    let [kept, anew] = [&mut keeping, &mut fresh]
                        .map(|evaluator| evaluator.appraise(&network, &planes, style));
                    assert!((kept - anew).abs() < 2.0 + 1e-3 * anew.abs(), "{kept} and {anew}");
                });
                board.click(last.anchor);
            }
        }
    }

    #[test]
    fn a_guess_is_the_same_in_the_mirror_and_in_other_colours() {
        let (network, rng) = (Network::trained(GOAL), &mut Rng::new(2));
        let mut evaluator = Evaluator::new(GOAL.prizes(), 1 << 8);
        let mut guess = |grid| evaluator.appraise(&network, &planes_of(&board(grid)), Style::PLAIN);
        for (width, height) in [(16, 16), (16, 3), (9, 9)] {
            let grid = noise(width, height, rng);
            let mirrored = Grid::from_fn(width, height, |cell| {
                7 - grid[Cell::new(width - 1 - cell.column, cell.row)]
            });
            let other = noise(width, height, rng);
            let expected = guess(grid);
            assert_eq!(guess(mirrored), expected);
            assert_ne!(guess(other), expected);
        }
    }
}
