//! Checks what a solver asks of each back end: random games, all children, bit planes, colour counts,
//! equality and hashing.

use tilefall_core::samegame::{Group, Outcome, Rules};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Position, Rng, Tiles, unwatched};
use tilefall_engine::Backend;
use tilefall_engine::samegame::Board;
use tilefall_reference::samegame::Game as Reference;

use super::backends::boards_on_each_backend;
use super::turn::Move;
use crate::games::value::{self, Other};
use crate::generate::boards;
use crate::harness::{Mismatch, Session};
use tilefall_draw::Style;

/// The anchor and the size of each group that a playout takes.
type Line = Vec<(Cell, usize)>;

/// Checks each back end at the end of a script, which `reference` has played. The engines play the
/// script too, so that whatever its moves left behind in them is still there.
pub(super) fn check(
    start: &Position,
    rules: Rules,
    moves: &[Move],
    reference: &Reference,
    seed: u64,
    session: &mut Session,
) -> Result<(), Mismatch> {
    let child = |group: Group| {
        let mut game = reference.clone();
        game.click(group.anchor, unwatched);
        (group, game.score(), game.grid().clone())
    };
    let children: Vec<_> = reference.groups().into_iter().map(child).collect();
    let others = others(start, rules, reference, seed)?;
    let mut bitboard_line = None;
    for mut board in boards_on_each_backend(start, rules) {
        let name = board.backend().name();
        let mut palette = Palette::new();
        palette.check(&board, start.grid(), session)?;
        for step in moves {
            match step {
                Move::Click(cell) => _ = board.click(*cell),
                Move::Remove(cells) => board.remove(cells),
            }
        }
        palette.check(&board, reference.grid(), session)?;

        let counts = board.colour_counts().collect();
        session.expect_equal(name, "the colour counts", &reference.colour_counts(), &counts)?;
        value::check_identity(name, &board, &others, session)?;

        let mut actual = Vec::new();
        board.for_each_child(|group, child| actual.push((group, child.score(), child.to_grid())));
        let what = "the children, each as (group, score, board)";
        session.expect_equal(name, what, &children, &actual)?;

        let line = check_playout(reference, &board, seed, session)?;
        if board.backend() != Backend::Large {
            let first = bitboard_line.get_or_insert_with(|| line.clone());
            session.expect_equal(name, "the playout, beside another back end's", first, &line)?;
        }
        check_batch(&board, seed, session)?;
        session.cover("playout");
        session.work += reference.grid().tile_count().pow(2);
    }
    Ok(())
}

/// Makes boards that have the position at the end of a script, and some that nearly do.
fn others(
    start: &Position,
    rules: Rules,
    reference: &Reference,
    seed: u64,
) -> Result<Vec<Other<Board>>, Mismatch> {
    let grid = reference.grid();
    let mut rng = Rng::new(seed);
    let width = grid.width();
    let height = grid.height();
    let mut repainted = grid.clone();
    if let Some(cell) = grid.tiles().nth(rng.below(grid.tile_count())) {
        repainted[cell] = (grid[cell] ^ 1 << [0, 1, 2, 3, 31][rng.below(5)]).max(1);
    }
    let mut others = Vec::new();
    for (what, other) in [
        ("a new board of its tiles", grid),
        ("the board before the moves", start.grid()),
        ("a board with one tile repainted", &repainted),
        ("a wider board", &boards::resized(grid, width + 1, height)),
        ("a taller board", &boards::resized(grid, width, height + 1)),
    ] {
        let board = Board::new(&boards::settled(other)).with_rules(rules);
        others.push((what, board, other == grid));
    }
    let new = others[0].1.clone();
    let other_rules = Rules::ALL[rng.below(Rules::ALL.len())];
    let parsed = value::reparsed(new.backend().name(), &new)?.with_rules(rules);
    let loaded = value::reloaded(new.backend().name(), &new)?;
    others.extend([
        ("what it saves and loads as", loaded, true),
        ("what its text parses as", parsed, true),
        ("a board with another score", new.clone().with_score(-1), true),
        ("a board under any rules", new.with_rules(other_rules), other_rules == rules),
    ]);
    Ok(others)
}

/// A random game must be legal, finished, and scored as the reference scores it.
fn check_playout(
    before: &Reference,
    start: &Board,
    seed: u64,
    session: &mut Session,
) -> Result<Line, Mismatch> {
    let mut board = start.clone();
    let mut line = Vec::new();
    let counted = start.clone().playout(&mut Rng::new(seed));
    board.playout_with(&mut Rng::new(seed), |anchor, size| line.push((anchor, size)));

    let mut reference = before.clone();
    let replayed: Line = (line.iter())
        .map_while(|&(anchor, _)| match reference.click(anchor, unwatched) {
            Outcome::Removed(group) => Some((group.anchor, group.size)),
            _ => None,
        })
        .collect();
    let expected = (replayed.len(), &replayed, reference.final_score(), Vec::new());
    let actual = (counted, &line, board.final_score(), reference.groups());
    if session.compared(expected == actual && *reference.grid() == board.to_grid()) {
        return Ok(line);
    }
    let step = "the playout, as (moves, anchors and sizes, score, groups left)";
    let mismatch =
        Mismatch::new(start.backend().name(), step, format!("{expected:?}"), format!("{actual:?}"));
    Err(mismatch.with_boards(Style::Numbers, before.grid(), reference.grid(), &board.to_grid()))
}

/// Games that are played at once must be those that are played one by one.
fn check_batch(start: &Board, seed: u64, session: &mut Session) -> Result<(), Mismatch> {
    const GAMES: usize = 5;
    let ending = |(moves, board): (usize, Board)| (moves, board.final_score(), board.to_grid());
    let mut seeds = Rng::new(seed);
    let single = |_| {
        let mut board = start.clone();
        ending((board.playout(&mut Rng::new(seeds.next_u64())), board))
    };
    let expected: Vec<_> = (0..GAMES).map(single).collect();
    let actual: Vec<_> = start.playouts(&mut Rng::new(seed)).take(GAMES).map(ending).collect();
    let what = "a batch of playouts, each as (moves, score, board)";
    session.expect_equal(start.backend().name(), what, &expected, &actual)
}

/// The colour that each code of the bit planes has been seen to stand for in one game.
struct Palette([Option<Colour>; 8]);

impl Palette {
    /// Starts a game, in which only code 0 is known: it is an empty cell.
    fn new() -> Self {
        Self(std::array::from_fn(|code| (code == 0).then_some(EMPTY)))
    }

    /// Checks that the planes hold `grid`, with one code for each colour throughout the game.
    fn check(&mut self, board: &Board, grid: &Grid, session: &mut Session) -> Result<(), Mismatch> {
        let planes = board.bit_planes();
        let is_right = planes.map_or(board.backend() == Backend::Large, |planes| {
            let holds_cell = |cell: Cell| {
                let bits = planes.iter().rev().map(|plane| plane[cell.column] >> cell.row & 1);
                let code = usize::from(bits.fold(0, |code, bit| 2 * code + bit));
                let colour = Some(grid.get(cell));
                if self.0[code].is_none() && !self.0.contains(&colour) {
                    self.0[code] = colour;
                }
                self.0[code] == colour
            };
            (0..16 * 16).map(|index| Cell::new(index / 16, index % 16)).all(holds_cell)
        });
        let name = board.backend().name();
        let expected = "one code for each colour";
        let fault = || Mismatch::new(name, "the bit planes", expected, format!("{planes:?}"));
        session.compared(is_right).then_some(()).ok_or_else(fault)
    }
}
