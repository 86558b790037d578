//! Makes deals that are small enough to search, from choices or from a fuzzer's bytes.

use std::cmp::Ordering;

use arbitrary::Unstructured;
use tilefall_core::shisen::{Deal, Direction, MAX_SIDE, Rules};
use tilefall_core::{Cell, Colour, EMPTY, Grid};
use tilefall_engine::shisen::Board;
use tilefall_lockstep::games::shisen::Script;
use tilefall_lockstep::games::shisen::generate::any_rules;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::generate::bytes::{BoardCode, record};
use tilefall_reference::exhaustive::WinSearch;
use tilefall_reference::shisen::Game as Reference;
use tilefall_solve::shisen::internals::has_deadlock;

use super::oracle::{Puzzle, RUN, SETTINGS};
use crate::solvers::settings::Settings;
use crate::solvers::with_wide_colours;

/// The colour of walls, which lies among those of the kinds.
pub(super) const WALL: Colour = 3;
const BOARD: BoardCode =
    BoardCode { colour: tile, widest: MAX_SIDE, tallest: MAX_SIDE, most_cells: MAX_SIDE };

fn tile(byte: u8) -> Colour {
    if byte < 0xB0 { 1 + Colour::from(byte % 11) } else { EMPTY }
}

/// Returns the colour of the kind with this number, from 0.
pub(super) fn kind(number: usize) -> Colour {
    let colour = number as Colour + 1;
    if colour < WALL { colour } else { colour + 1 }
}

pub(super) fn small(choices: &mut Choices<'_>) -> Puzzle {
    let rules = any_rules(choices);
    if choices.one_in(200) {
        let deal = lost_beside_a_sea(choices, rules.with_gravity(false), 6);
        let settings = Settings::default().with(RUN, choices.pick(RUN.values));
        return Puzzle { script: Script::of_pairs(deal, &[]), settings };
    }
    let mut deal = core(choices, rules);
    if choices.one_in(16) && deal.rules().wall.is_none() {
        deal = Script::on(&with_wide_colours(choices, deal.grid()), rules, Vec::new()).deal;
    }
    let settings =
        if choices.one_in(8) { Settings::default() } else { Settings::any(choices, SETTINGS) };
    Puzzle { script: Script::of_pairs(deal, &[]), settings }
}

/// Makes a small deal. Most are won by any moves or have a deadlock, so it tries a few for a trap.
pub(super) fn core(choices: &mut Choices<'_>, rules: Rules) -> Deal {
    let mut deal = any_deal(choices, rules);
    for _ in 0..choices.pick(&[0, 4, 8]) {
        if has_trap(&deal) {
            break;
        }
        deal = any_deal(choices, rules);
    }
    deal
}

fn any_deal(choices: &mut Choices<'_>, rules: Rules) -> Deal {
    let rules = rules.with_wall(choices.one_in(3).then_some(WALL));
    Script::on(&shuffled(choices, rules), rules, Vec::new()).deal
}

/// Returns whether always taking the last pair loses, though the deal has no deadlock.
fn has_trap(deal: &Deal) -> bool {
    let mut board = Board::new(deal);
    while let Some(pair) = board.pairs().pop() {
        board.remove(pair);
    }
    board.remaining() > 0 && !has_deadlock(deal.grid(), deal.rules())
}

/// Makes a small deal that is usually lost without a deadlock, and beyond a wall to its right, at
/// least this many tiles of one more kind. Their many orders of moves are what relaxations are for.
pub(super) fn lost_beside_a_sea(choices: &mut Choices<'_>, rules: Rules, tiles: usize) -> Deal {
    const SEA: Colour = 11;
    let rules = rules.with_margin(false);
    let is_lost =
        |deal: &Deal| has_trap(deal) && WinSearch::new(50).win(&Reference::new(deal)) == Ok(None);
    let found = (0..100).map(|_| any_deal(choices, rules)).find(is_lost);
    let core = found.unwrap_or_else(|| any_deal(choices, rules));
    let core = core.grid();
    let columns = tiles.div_ceil(core.height()).next_multiple_of(2).min(MAX_SIDE - 10);
    let tile = |cell: Cell| match cell.column.cmp(&core.width()) {
        Ordering::Less => core[cell],
        Ordering::Equal => WALL,
        Ordering::Greater => SEA,
    };
    let grid = Grid::from_fn(core.width() + 1 + columns, core.height(), tile);
    Script::on(&grid, rules.with_wall(Some(WALL)), Vec::new()).deal
}

fn shuffled(choices: &mut Choices<'_>, rules: Rules) -> Grid {
    let mut sides = match choices.below(32) {
        0..20 => choices.pick(&[[4, 2], [3, 3], [5, 2], [4, 3], [4, 3], [6, 2], [8, 1]]),
        20..31 => choices.pick(&[[4, 3], [4, 4], [5, 3], [7, 2]]),
        _ => choices.pick(&[[5, 4], [6, 3], [7, 6]]),
    };
    choices.shuffle(&mut sides);
    let [width, height] = sides.map(|side| choices.capped(side));
    let cells = width * height;
    let walls = if rules.wall.is_some() { choices.within(1..=1 + cells / 5).min(cells) } else { 0 };
    let holes = if cells > 20 { cells - 20 } else { choices.pick(&[0, 0, 0, 2]) };
    let mut room = cells.saturating_sub(walls + holes) / 2 * 2;
    let sizes = choices.pick::<&[usize]>(&[
        &[4],
        &[2, 4],
        &[2, 2, 4],
        &[2, 2, 6],
        &[2, 4, 6],
        &[2, 2, 2, 8],
    ]);
    let mut tiles = Vec::new();
    for number in 0.. {
        let size = choices.pick(sizes).min(room);
        if size == 0 {
            break;
        }
        tiles.extend(std::iter::repeat_n(kind(number), size));
        room -= size;
    }
    if cells <= 10 && choices.one_in(40) {
        tiles.pop();
    }
    tiles.extend(std::iter::repeat_n(WALL, walls));
    tiles.resize(cells, EMPTY);
    choices.shuffle(&mut tiles);
    Grid::from_fn(width, height, |cell| tiles[cell.row * width + cell.column])
}

/// Reads the settings, the rules from a byte, and then the board. Nearly every edit makes a kind odd,
/// so its last tile is taken out unless the rules' byte says otherwise.
pub(super) fn from_bytes(bytes: &mut Unstructured<'_>) -> Puzzle {
    let settings = Settings::from_bytes(bytes, SETTINGS);
    let [options] = record(bytes).unwrap_or_default();
    let gravity = (options & 2 != 0).then_some(Direction::ALL[usize::from(options / 4 % 4)]);
    let rules = Rules::default().with_margin(options & 1 != 0).with_gravity_towards(gravity);
    let rules = rules.with_wall((options & 16 != 0).then_some(WALL));
    let mut grid = BOARD.read(bytes);
    for (colour, count) in grid.colour_counts() {
        if count % 2 == 1
            && rules.is_tile(colour)
            && options < 0xE0
            && let Some(last) = grid.tiles().filter(|&cell| grid[cell] == colour).last()
        {
            grid[last] = EMPTY;
        }
    }
    Puzzle { script: Script::on(&grid, rules, Vec::new()), settings }
}

pub(super) fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
    let Puzzle { script, settings } = small(choices);
    let rules = script.deal.rules();
    let gravity = rules.gravity.map_or(0, |direction| 2 + 4 * direction as u8);
    let keeps_odd_kinds = if choices.one_in(4) { 0xE0 } else { 0 };
    let options =
        u8::from(rules.margin) | gravity | u8::from(rules.wall.is_some()) << 4 | keeps_odd_kinds;
    [settings.to_bytes(SETTINGS), vec![options], BOARD.write(script.deal.grid())].concat()
}
