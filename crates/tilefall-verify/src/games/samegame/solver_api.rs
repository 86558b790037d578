//! Checks what a solver asks of each back end: random games, all children, and bit planes.

use tilefall_core::samegame::{Outcome, Rules};
use tilefall_core::{Cell, Grid, Position, Rng, Tiles, unwatched};
use tilefall_engine::Backend;
use tilefall_engine::samegame::Board;
use tilefall_reference::samegame::Game as Reference;

use crate::draw::Style;
use crate::generate::boards;
use crate::harness::{Mismatch, Session};

pub(super) fn check(
    grid: &Grid,
    rules: Rules,
    seed: u64,
    session: &mut Session,
) -> Result<(), Mismatch> {
    let position = boards::settled(grid);
    for backend in Backend::available() {
        if let Ok(board) = Board::with_backend(&position, backend) {
            let board = board.with_rules(rules);
            session.tally.steps += 3;
            check_children(&position, &board)?;
            check_playout(&position, &board, seed)?;
            check_batch(&board, seed)?;
            session.cover("playout");
        }
    }
    Ok(())
}

/// A random game must be legal, finished, and scored as the reference scores it.
fn check_playout(position: &Position, start: &Board, seed: u64) -> Result<(), Mismatch> {
    let (mut board, mut moves) = (start.clone(), Vec::new());
    let counted = start.clone().playout(&mut Rng::new(seed));
    board.playout_with(&mut Rng::new(seed), |anchor, size| moves.push((anchor, size)));

    let mut reference = Reference::new(position, start.rules());
    let replayed: Vec<_> = (moves.iter())
        .map_while(|&(anchor, _)| match reference.click(anchor, unwatched) {
            Outcome::Removed(group) => Some((group.anchor, group.size)),
            _ => None,
        })
        .collect();
    let expected = (replayed.len(), replayed, reference.final_score(), Vec::new());
    let actual = (counted, moves, board.final_score(), reference.groups());
    if expected == actual && *reference.grid() == board.to_grid() {
        return Ok(());
    }
    let step = "the playout, as (moves, anchors and sizes, score, groups left)";
    let mismatch =
        Mismatch::new(start.backend().name(), step, format!("{expected:?}"), format!("{actual:?}"));
    Err(mismatch.with_boards(Style::Numbers, position.grid(), [reference.grid(), &board.to_grid()]))
}

/// Games that are played at once must be those that are played one by one.
fn check_batch(start: &Board, seed: u64) -> Result<(), Mismatch> {
    const GAMES: usize = 5;
    let ending = |(moves, board): (usize, Board)| (moves, board.final_score(), board.to_grid());
    let mut seeds = Rng::new(seed);
    let single = |_| {
        let mut board = start.clone();
        ending((board.playout(&mut Rng::new(seeds.next_u64())), board))
    };
    let expected: Vec<_> = (0..GAMES).map(single).collect();
    let actual: Vec<_> = start.playouts(&mut Rng::new(seed)).take(GAMES).map(ending).collect();
    if expected == actual {
        return Ok(());
    }
    let step = "a batch of playouts, each as (moves, score, board)";
    Err(Mismatch::new(start.backend().name(), step, format!("{expected:?}"), format!("{actual:?}")))
}

fn check_children(position: &Position, board: &Board) -> Result<(), Mismatch> {
    let (name, reference) = (board.backend().name(), Reference::new(position, board.rules()));
    let child = |group: tilefall_core::samegame::Group| {
        let mut game = reference.clone();
        game.click(group.anchor, unwatched);
        (group, game.score(), game.grid().clone())
    };
    let (expected, mut actual) =
        (Vec::from_iter(reference.groups().into_iter().map(child)), Vec::new());
    board.for_each_child(|group, child| actual.push((group, child.score(), child.to_grid())));
    if expected != actual {
        let step = "the children, each as (group, score, board)";
        return Err(Mismatch::new(name, step, format!("{expected:?}"), format!("{actual:?}")));
    }

    let planes = board.bit_planes();
    let codes_match = planes.map_or(board.backend() == Backend::Large, |planes| {
        let code = |cell: Cell| planes.map(|plane| plane[cell.column] >> cell.row & 1);
        let mut pairs: Vec<_> =
            Grid::new(16, 16).cells().map(|cell| (position.grid().get(cell), code(cell))).collect();
        pairs.push((tilefall_core::EMPTY, [0; 3]));
        pairs.sort_unstable();
        pairs.dedup();
        pairs.iter().all(|a| pairs.iter().all(|b| (a.0 == b.0) == (a.1 == b.1)))
    });
    let fault =
        || Mismatch::new(name, "the bit planes", "one code for each colour", format!("{planes:?}"));
    codes_match.then_some(()).ok_or_else(fault)
}
