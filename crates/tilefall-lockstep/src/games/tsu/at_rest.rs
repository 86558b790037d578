//! Generates Tsu games that start at rest, as real ones do. Random drops seldom pop anything on such
//! a field, so these are aimed.

use tilefall_core::tsu::{GARBAGE, HEIGHT, Layout, Move, Pair, Puyo, Rotation, WIDTH};
use tilefall_core::{Cell, Colour, EMPTY, Grid};
use tilefall_reference::tsu::Field;

use super::chains;
use super::layouts::{PLACEMENTS, any_pair, layout_of};
use super::oracle::Round;
use crate::games::puyo::generate::stable;
use crate::generate::{Choices, boards};

/// The column that loses the game when it reaches row 12.
const SPAWN_COLUMN: usize = 2;

/// Makes a field on which nothing floats or pops, and pairs that often set off a chain on it.
pub fn within(choices: &mut Choices<'_>, colours: usize, has_garbage: bool) -> Round {
    let primed = choices.one_in(4).then(|| primed(choices, colours, has_garbage)).flatten();
    let (layout, mut moves) =
        primed.unwrap_or_else(|| (stacked(choices, colours, has_garbage), Vec::new()));
    let mut field = Field::new(&layout);
    moves.iter().for_each(|&dropped| _ = play(&mut field, dropped));
    for _ in 0..choices.length(1..=16) {
        if field.is_lost() {
            break;
        }
        let mut candidates =
            Vec::from_iter((0..choices.pick(&[1, 3, 8])).map(|_| any_move(choices, colours)));
        let popping = candidates.iter().position(|&dropped| play(&mut field.clone(), dropped) > 0);
        let dropped = candidates.swap_remove(popping.unwrap_or(0));
        play(&mut field, dropped);
        moves.push(dropped);
    }
    Round::new(layout, moves)
}

/// Plays a move, and returns the length of its chain.
fn play(field: &mut Field, dropped: Move) -> u32 {
    field.drop_pair(dropped.pair, dropped.placement);
    field.resolve().links
}

fn any_move(choices: &mut Choices<'_>, colours: usize) -> Move {
    Move { pair: any_pair(choices, colours), placement: choices.pick(&PLACEMENTS) }
}

/// Makes a field of any height. Half of them reach the hidden row, with garbage in it.
fn stacked(choices: &mut Choices<'_>, colours: usize, has_garbage: bool) -> Layout {
    let lowest = choices.pick(&[0, 0, HEIGHT - 3, HEIGHT - 2]);
    let tallest = if lowest == 0 { choices.pick(&[2, 5, HEIGHT]) } else { HEIGHT };
    let mut heights = [(); WIDTH].map(|()| choices.within(lowest..=tallest));
    heights[SPAWN_COLUMN] = heights[SPAWN_COLUMN].min(HEIGHT - 2 - choices.below(2));
    let wanted = boards::noisy_pattern(choices, WIDTH, HEIGHT, colours);
    let mut grid = match colours {
        1 => Grid::new(WIDTH, HEIGHT),
        _ => stable(&wanted, &heights, colours as Colour).grid().clone(),
    };
    let tenths = if has_garbage { choices.pick(&[0, 1, 3]) } else { 0 };
    for cell in Vec::from_iter(grid.tiles()) {
        let chance = if cell.row == HEIGHT - 1 { 2 * tenths } else { tenths };
        if choices.below(10) < chance {
            grid[cell] = GARBAGE;
        }
    }
    layout_of(&grid)
}

/// Builds a long chain, and lifts off the pair that sets it off, if its first group lies on top.
fn primed(
    choices: &mut Choices<'_>,
    colours: usize,
    has_garbage: bool,
) -> Option<(Layout, Vec<Move>)> {
    let steps = choices.length(2..=14);
    let mut built = chains::build(choices, colours, steps, 1);
    for cell in built.cells().filter(|_| !has_garbage) {
        built[cell] %= GARBAGE;
    }
    PLACEMENTS.iter().find_map(|&placement| {
        let mut grid = built.clone();
        let column = placement.column();
        let mut lift = |column| {
            let top =
                (0..HEIGHT).map(|row| Cell::new(column, row)).rfind(|&cell| grid[cell] != EMPTY)?;
            let colour = std::mem::take(&mut grid[top]);
            Puyo::ALL.get(colour as usize - 1).copied()
        };
        let (child, axis) = match placement.rotation() {
            Rotation::Up => (lift(column)?, lift(column)?),
            Rotation::Right => (lift(column + 1)?, lift(column)?),
            Rotation::Down | Rotation::Left => return None,
        };
        let layout = layout_of(&grid);
        let dropped = Move { pair: Pair { axis, child }, placement };
        let mut field = Field::new(&layout);
        (field.resolve().links == 0 && !field.is_lost()).then(|| (layout, vec![dropped]))
    })
}
