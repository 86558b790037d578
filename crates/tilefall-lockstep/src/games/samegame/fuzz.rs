//! Reads SameGame cases from a fuzzer's bytes.

use arbitrary::Unstructured;
use tilefall_core::samegame::{JUDGE_HEIGHT, JUDGE_WIDTH, Rules};
use tilefall_core::{Cell, Colour, Grid, Position, unwatched};
use tilefall_reference::samegame::Game as Reference;

use super::generate::{self, is_legal_click};
use super::greedy::Games;
use super::script::Script;
use super::turn::Move;
use crate::generate::bytes::{self, BoardCode, any_tile, index, random_records, record};
use crate::generate::{Choices, boards};

/// A thin board may pass 256 in either direction.
const BOARD: BoardCode = BoardCode { colour: any_tile, widest: 300, tallest: 300, most_cells: 320 };
/// Only this second byte asks for a playout, since those are slow.
const PLAYOUT: u8 = 0xA5;
/// The first of the bytes that ask for rules with parts of their own.
const OWN_RULES: u8 = 0xD0;
/// They take time as the square of the tiles, so on more than these the first byte must ask too.
const FEW_TILES: usize = 40;

/// Reads a board at rest. An empty column between two others is left out altogether. If it became
/// padding on the right, the tiles would hardly ever reach the last column.
fn board(bytes: &mut Unstructured<'_>) -> Position {
    let grid = BOARD.read(bytes);
    let mut stacks = boards::stacks(&grid);
    let padding = stacks.iter().rev().take_while(|stack| stack.is_empty()).count();
    stacks.retain(|stack| !stack.is_empty());
    let grid = boards::from_stacks(&stacks, stacks.len() + padding, grid.height());
    Position::new(grid).expect("stacks have no gaps")
}

/// Reads one board of any size.
pub(super) fn greedy_game(bytes: &mut Unstructured<'_>) -> Games {
    Games(vec![board(bytes)])
}

pub(super) fn greedy_game_seed(choices: &mut Choices<'_>) -> Vec<u8> {
    BOARD.write(generate::greedy_game(choices).0[0].grid())
}

/// Reads boards in the judge's size and colours, as many as there are bytes for.
pub fn judge_games(bytes: &mut Unstructured<'_>) -> Games {
    let board = |cells: [u8; JUDGE_WIDTH * JUDGE_HEIGHT]| {
        let colour =
            |cell: Cell| Colour::from(cells[cell.column * JUDGE_HEIGHT + cell.row] % 3 + 1);
        boards::settled(&Grid::from_fn(JUDGE_WIDTH, JUDGE_HEIGHT, colour))
    };
    Games(std::iter::from_fn(|| record(bytes)).map(board).collect())
}

/// Spells out a generated input, for a fuzzer to start from.
pub fn judge_games_seed(choices: &mut Choices<'_>) -> Vec<u8> {
    random_records::<{ JUDGE_WIDTH * JUDGE_HEIGHT }>(choices, 2)
}

/// Reads the rules and the playout from two bytes, then ten for rules of its own if the first asks for
/// them, then a board, and then a click from every three.
pub(super) fn free_play(bytes: &mut Unstructured<'_>) -> Script {
    let [rules, playout] = record(bytes).unwrap_or_default();
    let parts = (rules >= OWN_RULES).then(|| record(bytes)).flatten().unwrap_or_default();
    let mut script = start(rules, bytes);
    script.rules = super::rules::with_parts(script.rules, parts);
    let is_wanted =
        playout == PLAYOUT && (rules == PLAYOUT || script.board.grid().tile_count() <= FEW_TILES);
    script.playout = is_wanted.then_some(rules.into());
    let mut game = Reference::new(&script.board, script.rules);
    for [kind, low, high] in bytes::moves(bytes, script.board.grid()) {
        if let Some(previous) = script.moves.last() {
            previous.apply(&mut game, unwatched);
        }
        script.moves.push(Move::Click(click(game.grid(), kind, index(low, high))));
    }
    script
}

pub(super) fn free_play_seed(choices: &mut Choices<'_>) -> Vec<u8> {
    let mut header = vec![choices.below(256) as u8, choices.pick(&[0, PLAYOUT])];
    if header[0] >= OWN_RULES {
        header.extend((0..10).map(|_| choices.below(256) as u8));
    }
    let board = BOARD.write(generate::board(choices).grid());
    [header, board, random_records::<3>(choices, 12)].concat()
}

/// Picks a click by its index among the legal ones or, for a high `kind`, among all cells and some
/// beyond.
pub(crate) fn click(grid: &Grid, kind: u8, index: usize) -> Cell {
    let legal = || Vec::from_iter(grid.cells().filter(|&cell| is_legal_click(grid, cell)));
    let cell = if kind < 0xC0 { bytes::pick(&legal(), index) } else { None };
    cell.unwrap_or_else(|| bytes::cell(grid, 2, index))
}

/// Reads the rules from a byte, then a board, and then five bytes for every 16 cells that may go: a
/// flag that starts a new removal, where the lowest of the cells is, and a mask of them.
pub(super) fn removals(bytes: &mut Unstructured<'_>) -> Script {
    let [rules] = record(bytes).unwrap_or_default();
    let mut script = start(rules, bytes);
    let grid = script.board.grid();
    let mut removals = Vec::<Vec<Cell>>::new();
    while let Some([flag, low, high, mask @ ..]) = record::<5>(bytes) {
        if flag >= 0xC0 || removals.is_empty() {
            removals.push(Vec::new());
        }
        let block = index(low, high);
        let blocks = grid.height().div_ceil(16);
        let column = block / blocks % (grid.width() + 1);
        let floor = block % blocks * 16;
        let rows =
            (0..16).filter(|bit| u16::from_le_bytes(mask) >> bit & 1 == 1).map(|bit| floor + bit);
        let cells = rows.take_while(|&row| row <= grid.height()).map(|row| Cell::new(column, row));
        let last = removals.len() - 1;
        removals[last].extend(cells);
    }
    script.moves = removals.into_iter().take(bytes::most_moves(grid)).map(Move::Remove).collect();
    script
}

pub(super) fn removals_seed(choices: &mut Choices<'_>) -> Vec<u8> {
    let mut moves = random_records::<5>(choices, 12);
    for record in moves.chunks_mut(5).filter(|_| choices.one_in(2)) {
        record[3..].fill(u8::MAX);
    }
    [vec![choices.below(256) as u8], BOARD.write(generate::board(choices).grid()), moves].concat()
}

/// Reads a board, and returns a script with no moves yet.
fn start(rules: u8, bytes: &mut Unstructured<'_>) -> Script {
    Script::of_clicks(board(bytes), Rules::ALL[usize::from(rules) % Rules::ALL.len()], &[])
}
