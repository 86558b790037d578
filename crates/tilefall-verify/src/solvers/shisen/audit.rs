//! Checks each step of the search: that it follows from the earlier ones, and that the reference
//! cannot win a position that it calls lost.

use std::collections::BTreeSet;

use foldhash::{HashSet, HashSetExt};
use tilefall_core::link::Query;
use tilefall_core::shisen::Deal;
use tilefall_core::{Cell, Colour, EMPTY, Grid, unwatched};
use tilefall_engine::shisen::Board;
use tilefall_lockstep::harness::{Mismatch, Session};
use tilefall_reference::exhaustive::WinSearch;
use tilefall_reference::shisen::Game as Reference;
use tilefall_solve::shisen::internals::{Event, Limits};

use super::oracle::removals;
use crate::solvers::{SOLVER, shown};

const RESTART: &str = "restart";
const CUT_OFF: &str = "cut-off";
const TABLE_HIT: &str = "table hit";
const TABLE_FULL: &str = "table full";
const DEADLOCK: &str = "deadlock in the search";
const SAFE_PAIRS: [&str; 3] =
    ["safe pair of 2 tiles", "safe pair of 4 tiles", "safe pair of more tiles"];
const LOSING_PAIR: &str = "losing pair skipped";
const BATCHES: &str = "more than one batch";
const HUGE_KIND: &str = "huge kind";
const RELAXATION: &str = "relaxation searched";
const RELAXATION_LOST: &str = "relaxation lost";
pub(super) const COVERAGE: [&str; 13] = [
    RESTART,
    CUT_OFF,
    TABLE_HIT,
    TABLE_FULL,
    DEADLOCK,
    SAFE_PAIRS[0],
    SAFE_PAIRS[1],
    SAFE_PAIRS[2],
    LOSING_PAIR,
    BATCHES,
    HUGE_KIND,
    RELAXATION,
    RELAXATION_LOST,
];

/// The checks that read the whole board stop after about this many cells in one search.
const MOST_CELLS: usize = 40_000;

/// The record of one search.
pub(super) struct Audit<'a> {
    deal: &'a Deal,
    limits: Limits,
    reference: &'a mut WinSearch,
    session: &'a mut Session,
    relaxations: Vec<Grid>,
    /// The position that this run started from.
    start: Grid,
    /// The positions that the search has shown to be lost.
    lost: HashSet<Grid>,
    /// The one that it has just found so, if any.
    just_lost: Option<Grid>,
    is_cut_off: bool,
    has_deadlock: bool,
    stored: usize,
    cells_left: usize,
    reached: BTreeSet<&'static str>,
    /// The nodes that the search has spent.
    pub(super) nodes: u64,
    fault: Option<Mismatch>,
}

impl<'a> Audit<'a> {
    pub(super) fn new(
        deal: &'a Deal,
        limits: Limits,
        reference: &'a mut WinSearch,
        session: &'a mut Session,
    ) -> Self {
        Self {
            deal,
            limits,
            reference,
            session,
            relaxations: Vec::new(),
            start: Grid::default(),
            lost: HashSet::new(),
            just_lost: None,
            is_cut_off: false,
            has_deadlock: false,
            stored: 0,
            cells_left: MOST_CELLS,
            reached: BTreeSet::new(),
            nodes: 0,
            fault: None,
        }
    }

    pub(super) fn watch(&mut self, event: Event<'_>) {
        self.nodes += u64::from(matches!(event, Event::Visit { .. }));
        if self.fault.is_none() {
            self.fault = self.check(event).err();
        }
    }

    /// Returns the first fault. If the verdict is `unsolvable` after a search, the last run must
    /// have shown that.
    pub(super) fn finish(mut self, is_unsolvable: bool) -> Result<(), Mismatch> {
        self.session.tally.moves += self.nodes;
        self.session.work += MOST_CELLS - self.cells_left;
        self.fault.take().map_or(Ok(()), Err)?;
        if is_unsolvable && self.start.width() > 0 {
            let start = self.start.clone();
            self.expect(self.lost.contains(&start), &start, "a search to the end", "unsolvable")?;
            self.cover_if(start != *self.deal.grid(), RELAXATION_LOST);
        }
        self.cover_if(self.stored < self.lost.len() && self.stored > 0, TABLE_FULL);
        self.reached.iter().for_each(|point| self.session.cover(point));
        Ok(())
    }

    fn check(&mut self, event: Event<'_>) -> Result<(), Mismatch> {
        let has_deadlock = std::mem::take(&mut self.has_deadlock);
        let just_lost = self.just_lost.take();
        match event {
            Event::Relaxation(easier) => {
                self.relaxations.push(easier.grid().clone());
                let expected = "the deal less some whole kinds, without gravity";
                self.expect(self.is_relaxation(easier), easier.grid(), expected, "a relaxation")
            }
            Event::Run { board, restart } => {
                let grid = board.grid();
                let is_relaxed = self.relaxations.contains(grid);
                self.cover_if(restart > 1, RESTART);
                self.cover_if(is_relaxed, RELAXATION);
                self.is_cut_off = false;
                self.start = grid.clone();
                let is_start = is_relaxed || grid == self.deal.grid();
                self.expect(is_start, grid, "the deal", "the start of a run")
            }
            Event::Visit { board, counts, losing_pairs } => {
                self.check_visit(board, counts, losing_pairs)
            }
            Event::CutOff => {
                self.is_cut_off = true;
                self.cover_if(true, CUT_OFF);
                Ok(())
            }
            Event::TableHit(board) => {
                self.cover_if(true, TABLE_HIT);
                self.just_lost = Some(board.grid().clone());
                let is_known = self.lost.contains(board.grid());
                self.expect(
                    is_known,
                    board.grid(),
                    "a search, as it is not known to be lost",
                    "a table hit",
                )
            }
            Event::Deadlock(board) => {
                self.cover_if(true, DEADLOCK);
                self.has_deadlock = true;
                self.expect_lost(&game_at(board), "a deadlock")
            }
            Event::SafePair(board, pair) => {
                let grid = board.grid();
                let tiles = grid.tiles().filter(|&cell| grid[cell] == grid[pair.from]).count();
                self.cover_if(true, SAFE_PAIRS[(tiles / 2).clamp(1, 3) - 1]);
                let claim = "a pair that cannot lose";
                self.expect(
                    is_safe(board, pair),
                    grid,
                    "no pair whose whole kind can go at once",
                    claim,
                )
            }
            Event::Refuted(board, _) => {
                let is_shown = just_lost.is_some() && !self.is_cut_off;
                self.expect(is_shown, board.grid(), "a move that is undecided", "a losing move")
            }
            Event::Lost { board, ruled_out } => self.check_lost(board, ruled_out, has_deadlock),
            Event::Stored(board) => {
                self.stored += 1;
                let is_shown = just_lost.as_ref() == Some(board.grid());
                self.just_lost = just_lost;
                self.expect(
                    is_shown,
                    board.grid(),
                    "a position that is undecided",
                    "stored as lost",
                )
            }
        }
    }

    fn check_visit(
        &mut self,
        board: &Board,
        counts: &[(Colour, usize)],
        losing_pairs: &[Query],
    ) -> Result<(), Mismatch> {
        let grid = board.grid();
        let total: usize = counts.iter().map(|&(_, count)| count).sum();
        self.session.expect_equal(
            SOLVER,
            "its count of the tiles left",
            &board.remaining(),
            &total,
        )?;
        self.cover_if(counts.iter().any(|&(_, count)| count > self.limits.huge_kind), HUGE_KIND);
        if !self.can_afford(grid) {
            return Ok(());
        }
        let mut actual = vec![0; counts.len()];
        for cell in grid.tiles() {
            if let Ok(kind) = counts.binary_search_by_key(&grid[cell], |&(kind, _)| kind) {
                actual[kind] += 1;
            }
        }
        let are_right = counts.iter().map(|&(_, count)| count).eq(actual);
        self.expect(are_right, grid, "the tiles of each kind", "other counts")?;
        for &pair in losing_pairs.iter().filter(|&&pair| board.is_legal(pair)) {
            self.cover_if(true, LOSING_PAIR);
            self.expect(
                board.rules().gravity.is_none(),
                grid,
                "every pair tried, as tiles move",
                "a pair skipped",
            )?;
            if self.can_afford(grid) {
                let mut game = game_at(board);
                game.remove(pair, unwatched);
                self.expect_lost(&game, "lost, as the pair before it loses")?;
            }
        }
        Ok(())
    }

    fn check_lost(
        &mut self,
        board: &Board,
        ruled_out: [&[Query]; 2],
        has_deadlock: bool,
    ) -> Result<(), Mismatch> {
        let grid = board.grid();
        self.expect_lost(&game_at(board), "lost")?;
        self.expect(!self.is_cut_off, grid, "undecided, as the run was cut off", "lost")?;
        if !has_deadlock {
            let is_ruled_out = |pair: &Query| ruled_out.iter().any(|pairs| pairs.contains(pair));
            let pairs = board.pairs();
            let has_tried_all = pairs.iter().all(is_ruled_out);
            self.cover_if(has_tried_all && pairs.len() > self.limits.batch, BATCHES);
            let is_shown = has_tried_all
                || pairs.iter().any(|pair| is_ruled_out(pair) && is_safe(board, *pair));
            self.expect(is_shown, grid, "undecided, as a legal pair was not tried", "lost")?;
        }
        self.lost.insert(grid.clone());
        self.just_lost = Some(grid.clone());
        Ok(())
    }

    /// Returns whether losing the `easier` deal means losing ours.
    fn is_relaxation(&self, easier: &Deal) -> bool {
        let grid = self.deal.grid();
        let rules = self.deal.rules();
        let kept = BTreeSet::from_iter(easier.kind_counts().into_iter().map(|(kind, _)| kind));
        let is_right = |cell| match easier.grid().get(cell) {
            EMPTY => !kept.contains(&grid[cell]),
            colour => colour == grid[cell],
        };
        rules.gravity.is_none() && easier.rules() == rules && grid.cells().all(is_right)
    }

    fn can_afford(&mut self, grid: &Grid) -> bool {
        self.cells_left = self.cells_left.saturating_sub(grid.width() * grid.height());
        self.cells_left > 0
    }

    fn cover_if(&mut self, happened: bool, point: &'static str) {
        if happened {
            self.reached.insert(point);
        }
    }

    fn expect(
        &mut self,
        is_right: bool,
        at: &Grid,
        expected: &str,
        claim: &str,
    ) -> Result<(), Mismatch> {
        match self.session.compared(is_right) {
            true => Ok(()),
            false => {
                Err(Mismatch::new(SOLVER, format!("the search at {}", shown(at)), expected, claim))
            }
        }
    }

    /// Looks for a win in the reference, for as long as that has positions left.
    fn expect_lost(&mut self, game: &Reference, claim: &str) -> Result<(), Mismatch> {
        let Ok(win) = self.reference.win(game) else { return Ok(()) };
        let grid = game.grid();
        let expected = win.as_ref().map(|line| format!("a win, by {}", removals(grid, line)));
        self.expect(win.is_none(), grid, &expected.unwrap_or_default(), claim)
    }
}

fn game_at(board: &Board) -> Reference {
    Reference::new(&Deal::new(board.grid().clone(), board.rules()).expect("a board is at rest"))
}

/// Returns whether tiles never move, and the pair is one of a set of legal pairs that removes its kind.
fn is_safe(board: &Board, pair: Query) -> bool {
    let grid = board.grid();
    let is_other =
        |&cell: &Cell| grid[cell] == grid[pair.from] && cell != pair.from && cell != pair.to;
    let others = Vec::from_iter(grid.tiles().filter(is_other));
    board.rules().gravity.is_none() && board.is_legal(pair) && can_pair_off(board, &others)
}

/// Only a few tiles are paired in every way. More of them must pair off in their order.
fn can_pair_off(board: &Board, tiles: &[Cell]) -> bool {
    let Some((&from, rest)) = tiles.split_first() else { return true };
    let partners = if tiles.len() <= 8 { rest.len() } else { 1 };
    (0..partners).any(|at| {
        board.is_legal(Query { from, to: rest[at] })
            && can_pair_off(board, &[&rest[..at], &rest[at + 1..]].concat())
    })
}
