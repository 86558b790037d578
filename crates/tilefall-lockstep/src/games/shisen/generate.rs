//! Generates Shisen-Sho deals and moves.

use tilefall_core::link::Query;
use tilefall_core::shisen::{Direction, MAX_SIDE, Rules};
use tilefall_core::{Cell, Colour, Grid, unwatched};
use tilefall_reference::shisen::Game as Reference;

use super::oracle::Script;
use super::turn::{Move, Undoable};
use crate::generate::{Bounds, Choices, Size, boards};

/// Makes a deal, and removals, undos and requests for the list of pairs on it.
pub(super) fn script(choices: &mut Choices<'_>) -> Script {
    let mut rules = any_rules(choices);
    let (width, height) = match choices.below(40) {
        0..36 => (1..=7, 1..=6),
        36 | 37 => (8..=18, 6..=8),
        38 => (MAX_SIDE - 1..=MAX_SIDE, 1..=2),
        _ => (1..=2, MAX_SIDE - 1..=MAX_SIDE),
    };
    let width = choices.length(width);
    let height = choices.length(height);
    let mut grid = shuffled(choices, (width, height), &[0, 200, 600]);
    if choices.one_in(4) {
        boards::spread_colours(choices, &mut grid, Colour::MAX);
    }
    if choices.one_in(4) {
        rules.wall = Some(choices.pick(&[1, 200, Colour::MAX]));
        add_walls(choices, &mut grid, rules);
    }
    let mut builder = Builder::new(&grid, rules);
    builder.play(Move::List);
    let moves = choices.length(0..=23);
    builder.mix(choices, moves, true);
    builder.play(Move::List);
    builder.script
}

/// Chooses the margin and the gravity.
pub fn any_rules(choices: &mut Choices<'_>) -> Rules {
    let gravity = choices.one_in(2).then(|| choices.pick(Direction::ALL));
    Rules::default().with_margin(choices.one_in(2)).with_gravity_towards(gravity)
}

/// Puts walls on a few cells, if the rules have a colour for them.
pub(super) fn add_walls(choices: &mut Choices<'_>, grid: &mut Grid, rules: Rules) {
    let Some(wall) = rules.wall else { return };
    let rarity = choices.pick(&[3, 6, 20]);
    for cell in grid.cells().filter(|_| choices.one_in(rarity)) {
        grid[cell] = wall;
    }
}

/// Makes a deal within the bounds, and removals on it.
pub fn within(choices: &mut Choices<'_>, bounds: &Bounds, rules: Rules) -> Script {
    let wanted = (choices.length(1..=8), choices.length(1..=7));
    let size = bounds.size(choices, wanted);
    let grid = shuffled(choices, size, if bounds.is_full { &[0] } else { &[0, 200, 600, 850] });
    let mut grid = bounds.recolour(choices, &grid);
    add_walls(choices, &mut grid, rules);
    let mut builder = Builder::new(&grid, rules);
    for _ in 0..choices.length(1..=24) {
        let grid = builder.position().grid();
        let pair = match choices.one_in(8) {
            true => boards::query(choices, grid),
            false => likely_pair(choices, builder.position()),
        };
        builder.play(Move::Remove(pair));
    }
    builder.script
}

/// Makes a grid in which each cell is empty with one of these chances in 1000.
fn shuffled(choices: &mut Choices<'_>, (width, height): Size, per_mille: &[usize]) -> Grid {
    // The reference searches once for each two equal tiles, so large boards get many kinds.
    let kinds = width * height / choices.pick(&[4, 4, 8]) + 1;
    let mut grid = Grid::from_fn(width, height, |_| choices.within(1..=kinds) as Colour);
    let per_mille = choices.pick(per_mille);
    boards::remove_random_tiles(choices, &mut grid, per_mille);
    grid
}

/// A script, with the reference at the position that it has reached.
pub(super) struct Builder {
    pub(super) script: Script,
    game: Undoable,
}

impl Builder {
    pub(super) fn new(grid: &Grid, rules: Rules) -> Self {
        let script = Script::on(grid, rules, Vec::new());
        Self { game: Undoable::new(&script.deal), script }
    }

    pub(super) fn position(&self) -> &Reference {
        self.game.latest()
    }

    pub(super) fn play(&mut self, step: Move) {
        self.game.apply(step, unwatched);
        self.script.moves.push(step);
    }

    /// Adds moves of every kind, with lists only if `may_list` is set. Undos come in runs, as they
    /// do in a search.
    pub(super) fn mix(&mut self, choices: &mut Choices<'_>, moves: usize, may_list: bool) {
        for _ in 0..moves {
            let grid = self.position().grid();
            let has_undone = self.script.moves.last() == Some(&Move::Undo);
            let step = match choices.below(8) {
                _ if has_undone && choices.one_in(2) => Move::Undo,
                0 => Move::Remove(boards::query(choices, grid)),
                1 => Move::Undo,
                2 if choices.one_in(4) => Move::Query(likely_pair(choices, self.position())),
                2 if may_list => Move::List,
                _ => Move::Remove(likely_pair(choices, self.position())),
            };
            self.play(step);
        }
    }
}

/// Chooses two equal tiles, which more often than not can be removed.
pub(super) fn likely_pair(choices: &mut Choices<'_>, game: &Reference) -> Query {
    let grid = game.grid();
    let mut pair = Query { from: Cell::default(), to: Cell::default() };
    let tiles: Vec<Cell> = grid.tiles().collect();
    for attempt in 0..tiles.len().min(6) {
        let from = tiles[boards::coordinate(choices, tiles.len())];
        let equal: Vec<Cell> = tiles.iter().copied().filter(|&to| grid[to] == grid[from]).collect();
        // On a crowded board, only tiles that are close together are likely to be joined.
        let distance = |to: &&Cell| boards::distance(from, **to);
        let nearest = equal.iter().filter(|&&to| to != from && attempt >= 2).min_by_key(distance);
        pair = Query { from, to: nearest.copied().unwrap_or_else(|| choices.pick(&equal)) };
        if game.is_legal(pair) {
            break;
        }
    }
    pair
}
