//! Makes boards whose games are few enough to search, from choices or from a fuzzer's bytes.

use arbitrary::Unstructured;
use tilefall_core::samegame::Rules;
use tilefall_core::{Cell, Colour, EMPTY, Grid};
use tilefall_lockstep::games::samegame::rules;
use tilefall_lockstep::generate::bytes::{BoardCode, record};
use tilefall_lockstep::generate::{Choices, boards};

use super::oracle::{FIRST_BEAM, MEMORY, NODES, Puzzle, SETTINGS};
use crate::solvers::settings::Settings;
use crate::solvers::{recoloured, with_wide_colours};

const BOARD: BoardCode = BoardCode { colour: tile, widest: 18, tallest: 18, most_cells: 40 };

fn tile(byte: u8) -> Colour {
    match byte {
        0x00..0x80 => 1 + Colour::from(byte % 3),
        0x80..0xD0 => 1 + Colour::from(byte % 9),
        _ => EMPTY,
    }
}

pub(super) fn small(choices: &mut Choices<'_>) -> Puzzle {
    let mut grid = match choices.below(100) {
        0..87 => noise(choices, (4, 3), 3),
        87..94 => noise(choices, (4, 4), 9),
        94 => noise(choices, (5, 4), 4),
        _ => at_the_edge(choices),
    };
    // Holes in a chequerboard would give it countless games.
    if grid.tile_count() <= 20 && choices.one_in(8) {
        boards::remove_random_tiles(choices, &mut grid, 150);
    }
    let settings = match choices.below(40) {
        0 => Settings::default(),
        1..4 => Settings::any(choices, SETTINGS),
        4..7 => Settings::default().with(FIRST_BEAM, 0).with(MEMORY, choices.pick(MEMORY.values)),
        _ => Settings::default().with(FIRST_BEAM, 0),
    };
    // The search after a failed proof is slow, and proves nothing more for being long.
    let settings = match settings.get(NODES) {
        Some(1000..) => settings.with(NODES, 100),
        _ => settings,
    };
    puzzle(choices, &grid, settings)
}

/// Makes a full grid of about this size, either way up, in up to this many colours.
fn noise(choices: &mut Choices<'_>, (long, short): (usize, usize), colours: usize) -> Grid {
    let mut sides = [long, short].map(|side| side - choices.pick(&[0, 0, 0, 1]));
    choices.shuffle(&mut sides);
    let colours = choices.within(2..=colours);
    let [width, height] = sides.map(|side| choices.capped(side));
    Grid::from_fn(width, height, |_| choices.within(1..=colours) as Colour)
}

/// Makes a thin grid that ends at or just past a bitboard's last column or row. Most of it is a
/// chequerboard of two more colours, so that the moves are at that end.
fn at_the_edge(choices: &mut Choices<'_>) -> Grid {
    let core = noise(choices, (3, 3), 3);
    let side = choices.pick(&[16, 16, 17, 18]);
    let (right, up) = match choices.one_in(2) {
        true => (side - core.width(), 0),
        false => (0, side - core.height()),
    };
    Grid::from_fn(core.width() + right, core.height() + up, |Cell { column, row }| {
        match column.checked_sub(right).zip(row.checked_sub(up)) {
            Some((column, row)) => core[Cell::new(column, row)],
            None => 4 + (column + row) as Colour % 2,
        }
    })
}

/// Chooses the rules, and names for the colours. Bitboards store the low colours as they are, so
/// any two of those should get to be the only ones.
fn puzzle(choices: &mut Choices<'_>, grid: &Grid, settings: Settings) -> Puzzle {
    let mut names = [1, 2, 3, 4, 5, 6, 7];
    choices.shuffle(&mut names);
    let mut grid = recoloured(grid, |colour| *names.get(colour as usize - 1).unwrap_or(&colour));
    if choices.one_in(8) {
        grid = with_wide_colours(choices, &grid);
    }
    // Every named rule set is checked on each board anyway.
    let rules = match choices.one_in(4) {
        true => rules::any(choices),
        false => rules_of(std::array::from_fn(|_| choices.below(256) as u8)),
    };
    Puzzle { board: boards::settled(&grid), rules, settings }
}

fn rules_of([named, parts @ ..]: [u8; 11]) -> Rules {
    rules::with_parts(Rules::ALL[usize::from(named) % Rules::ALL.len()], parts)
}

pub(super) fn large(number: u64, choices: &mut Choices<'_>) -> Puzzle {
    let bare = Settings::default().with(FIRST_BEAM, 0);
    let (grid, settings) = match number % 8 {
        // The largest boards that are usually proved.
        0 => (noise(choices, (7, 6), 5), Settings::default().with(NODES, 2000)),
        1 => (noise(choices, (6, 5), 4), bare.with(NODES, 2000)),
        // Boards of every size that gets a share of the budget, on which a proof should fail.
        2 => {
            let size = choices.pick(&[(8, 8), (11, 10), (16, 16), (18, 17), (40, 2)]);
            (noise(choices, size, 8), bare.with(NODES, choices.pick(&[0, 100, 2000])))
        }
        // Each column has a colour of its own, and the bound is tight however many there are.
        5 if number % 16 == 5 => {
            let width = if number % 128 == 5 { 260 } else { choices.pick(&[7, 9, 17, 33, 65]) };
            (Grid::from_fn(width, 3, |cell| cell.column as Colour + 1), bare.with(NODES, 0))
        }
        3 => (blocks(choices, (16, 16)), Settings::default()),
        4 => (blocks(choices, (16, 16)), bare),
        _ => {
            let size = choices.pick(&[(8, 8), (12, 10), (17, 15), (24, 24), (260, 3), (3, 260)]);
            (blocks(choices, size), bare.with(NODES, choices.pick(&[0, 200])))
        }
    };
    let is_ample = number % 8 == 7;
    puzzle(choices, &grid, if is_ample { Settings::default() } else { settings })
}

/// Stretches a tiny grid to this size, which gives large groups and few games.
fn blocks(choices: &mut Choices<'_>, (width, height): (usize, usize)) -> Grid {
    let size = choices.pick(&[(2, 2), (3, 2), (3, 3), (4, 2)]);
    let core = noise(choices, size, 3);
    let mut grid = Grid::from_fn(width, height, |Cell { column, row }| {
        core[Cell::new(column * core.width() / width, row * core.height() / height)]
    });
    for colour in 4..choices.pick(&[4, 4, 5, 7]) {
        let cell =
            Cell::new(boards::coordinate(choices, width), boards::coordinate(choices, height));
        grid[cell] = colour;
    }
    grid
}

/// Reads the settings, the rules and then the board.
pub(super) fn from_bytes(bytes: &mut Unstructured<'_>) -> Puzzle {
    let settings = Settings::from_bytes(bytes, SETTINGS);
    let rules = rules_of(record(bytes).unwrap_or_default());
    Puzzle { board: boards::settled(&BOARD.read(bytes)), rules, settings }
}

pub(super) fn starting_bytes(choices: &mut Choices<'_>) -> Vec<u8> {
    let Puzzle { board, settings, .. } = small(choices);
    let rules = Vec::from_iter((0..11).map(|_| choices.below(256) as u8));
    [settings.to_bytes(SETTINGS), rules, BOARD.write(board.grid())].concat()
}
