//! Reads Puyo cases from a fuzzer's bytes.

use arbitrary::Unstructured;
use tilefall_core::puyo::{MAX_SIDE, Pair, Target};
use tilefall_core::{Colour, Grid};

use super::drops::Replay;
use super::generate;
use crate::generate::bytes::{self, BoardCode, any_tile, random_records, record};
use crate::generate::{Choices, boards};

const FIELD: BoardCode =
    BoardCode { colour: any_tile, widest: MAX_SIDE, tallest: MAX_SIDE, most_cells: 2 * MAX_SIDE };
/// Replaying a plan takes time as the square of the area, so a target is smaller.
const TARGET: BoardCode = BoardCode { most_cells: 100, ..FIELD };

/// Reads a byte for the number of unused colours, and then a field.
pub fn target(bytes: &mut Unstructured<'_>) -> Target {
    let [unused] = record(bytes).unwrap_or_default();
    let grid = TARGET.read(bytes);
    let used = boards::highest_colour(&grid).max(2);
    stable(&grid, used.saturating_add(Colour::from(unused % 3)))
}

/// Spells out a generated input, for a fuzzer to start from.
pub fn target_seed(choices: &mut Choices<'_>) -> Vec<u8> {
    [vec![choices.below(3) as u8], TARGET.write(generate::target_to_plan(choices).grid())].concat()
}

/// Reads a field, and then a drop from every four bytes: its direction, its column and its colours.
pub(super) fn replay(bytes: &mut Unstructured<'_>) -> Replay {
    let grid = FIELD.read(bytes);
    let mut colours = boards::highest_colour(&grid).max(2);
    let width = grid.width();
    let pair = |[direction, column, a, b]: [u8; 4]| {
        let a = any_tile(a).max(1);
        let b = any_tile(b).max(1);
        let column = usize::from(column);
        colours = colours.max(a).max(b);
        match direction % 2 == 1 && width > 1 {
            true => Pair::Horizontal { column: column % (width - 1), left: a, right: b },
            false => Pair::Vertical { column: column % width, top: a, bottom: b },
        }
    };
    let pairs = bytes::moves(bytes, &grid).into_iter().map(pair).collect();
    Replay { start: stable(&grid, colours), pairs }
}

pub(super) fn replay_seed(choices: &mut Choices<'_>) -> Vec<u8> {
    let mut drops = random_records::<4>(choices, 12);
    // A pair of colour 1 in the first column is what sets off the generator's long chains.
    if choices.one_in(2) {
        drops[..4].fill(0);
    }
    [FIELD.write(generate::replay(choices).start.grid()), drops].concat()
}

fn stable(grid: &Grid, colours: Colour) -> Target {
    generate::stable(&boards::fallen(grid), &boards::heights(grid), colours)
}
