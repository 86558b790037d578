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
use tilefall_draw::{Marks, Style};

/// A group that a playout takes.
#[derive(Clone, Debug, PartialEq)]
struct Click {
    anchor: Cell,
    size: usize,
}

type Line = Vec<Click>;

/// What the removal of a group leads to.
#[derive(Debug, PartialEq)]
struct Child {
    group: Group,
    score: i64,
    board: Grid,
}

/// How a playout ends.
#[derive(Debug, PartialEq)]
struct Game<B> {
    moves: usize,
    board: B,
    score: i64,
}

/// A playout, as one side sees it.
#[derive(Debug, PartialEq)]
struct Playout<'a> {
    clicks: &'a [Click],
    end: Game<&'a Grid>,
    groups_left: Vec<Group>,
}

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
        Child { group, score: game.score(), board: game.grid().clone() }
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
        board.for_each_child(|group, child| {
            actual.push(Child { group, score: child.score(), board: child.to_grid() });
        });
        let drawn = |mismatch: Mismatch| mismatch.on_board(Style::Numbers, reference.grid());
        session.expect_equal(name, "the children", &children, &actual).map_err(drawn)?;

        let line = check_playout(reference, &board, seed, session)?;
        if board.backend() != Backend::Large {
            let first = bitboard_line.get_or_insert_with(|| line.clone());
            let what = "the playout, beside another back end's";
            session.expect_equal(name, what, first, &line).map_err(drawn)?;
        }
        check_batch(&board, seed, session).map_err(drawn)?;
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
    board.playout_with(&mut Rng::new(seed), |anchor, size| line.push(Click { anchor, size }));

    let mut reference = before.clone();
    let replayed: Line = (line.iter())
        .map_while(|click| match reference.click(click.anchor, unwatched) {
            Outcome::Removed(group) => Some(Click { anchor: group.anchor, size: group.size }),
            _ => None,
        })
        .collect();
    let end =
        Game { moves: replayed.len(), board: reference.grid(), score: reference.final_score() };
    let expected = Playout { clicks: &replayed, end, groups_left: Vec::new() };
    let grid = board.to_grid();
    let end = Game { moves: counted, board: &grid, score: board.final_score() };
    let actual = Playout { clicks: &line, end, groups_left: reference.groups() };
    let result = session.expect_equal(start.backend().name(), "the playout", &expected, &actual);
    result.map_err(|mismatch| {
        mismatch.with_boards(Style::Numbers, before.grid(), reference.grid(), &grid)
    })?;
    Ok(line)
}

/// Games that are played at once must be those that are played one by one.
fn check_batch(start: &Board, seed: u64, session: &mut Session) -> Result<(), Mismatch> {
    const GAMES: usize = 5;
    let ending = |(moves, board): (usize, Board)| Game {
        moves,
        board: board.to_grid(),
        score: board.final_score(),
    };
    let mut seeds = Rng::new(seed);
    let single = |_| {
        let mut board = start.clone();
        ending((board.playout(&mut Rng::new(seeds.next_u64())), board))
    };
    let expected: Vec<_> = (0..GAMES).map(single).collect();
    let actual: Vec<_> = start.playouts(&mut Rng::new(seed)).take(GAMES).map(ending).collect();
    session.expect_equal(start.backend().name(), "a batch of playouts", &expected, &actual)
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
        let name = board.backend().name();
        let Some(planes) = board.bit_planes() else {
            let has_planes = board.backend() != Backend::Large;
            return session.expect_equal(name, "whether it has bit planes", &has_planes, &false);
        };
        let code_at = |cell: Cell| {
            let bits = planes.iter().rev().map(|plane| plane[cell.column] >> cell.row & 1);
            usize::from(bits.fold(0, |code, bit| 2 * code + bit))
        };
        let wrong = (0..16 * 16).map(|index| Cell::new(index / 16, index % 16)).find(|&cell| {
            let code = code_at(cell);
            let colour = Some(grid.get(cell));
            if self.0[code].is_none() && !self.0.contains(&colour) {
                self.0[code] = colour;
            }
            self.0[code] != colour
        });
        session.compared(wrong.is_none());
        let Some(cell) = wrong else { return Ok(()) };
        let step = format!("the bit planes, row {}, column {}", cell.row + 1, cell.column + 1);
        let expected = format!("the one code of colour {}", grid.get(cell));
        let actual = format!("code {}, where the codes stand for {:?}", code_at(cell), self.0);
        let mismatch = Mismatch::new(name, step, expected, actual).on_board(Style::Numbers, grid);
        Err(mismatch.with_marks(Marks::new([cell], &[])))
    }
}
