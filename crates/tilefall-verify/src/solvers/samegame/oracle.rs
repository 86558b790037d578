//! Holds the solver's lines, its proofs and its upper bound against every game on the board.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use tilefall_core::samegame::{Outcome, Rules};
use tilefall_core::{Cell, Position, ReadError, Rng, unwatched};
use tilefall_engine::samegame::Board;
use tilefall_lockstep::games::samegame::Script;
use tilefall_lockstep::generate::boards;
use tilefall_lockstep::harness::{Case, Mismatch, Session};
use tilefall_reference::exhaustive::{GameGraph, Optimum};
use tilefall_reference::samegame::Game as Reference;
use tilefall_solve::Budget;
use tilefall_solve::samegame::internals::{self, Event, Probe, upper_bound};
use tilefall_solve::samegame::{Goal, Solution, Solver};

use super::audit::{Audit, value};
use crate::solvers::settings::{Setting, Settings};
use crate::solvers::{SOLVER, failed, listed, mirrored_and_renamed, shown};

pub(super) const NODES: Setting =
    Setting { name: "nodes", values: &[0, 1, 2, 3, 5, 8, 13, 30, 100, 1000, 100_000], rarity: 2 };
pub(super) const MEMORY: Setting =
    Setting { name: "memory", values: &[0, 500, 1000, 2000, 4000, 10_000], rarity: 2 };
pub(super) const FIRST_BEAM: Setting = Setting { name: "first-beam", values: &[0], rarity: 2 };
const THREADS: Setting = Setting { name: "threads", values: &[2, 3], rarity: 20 };
pub(super) const SETTINGS: &[Setting] = &[NODES, MEMORY, FIRST_BEAM, THREADS];

/// The budget of a case that sets none. Such a search is stopped if its proof fails.
const AMPLE: u64 = 10_000_000;
/// The exhaustive search may look at about this many cells.
const MOST_CELLS: usize = 25_000;
/// With an ample budget, a board with up to this many tiles must be proved if the reference can search it.
const PROVABLE: usize = 50;

pub(super) const COVERAGE: [&str; 7] = [
    "own formulas",
    "bitboards",
    "large back end",
    "greedy line beaten",
    "unproven line that is not the best",
    "tight bound",
    "shipped settings",
];
pub(super) const LARGE_COVERAGE: [&str; 5] = [
    "proof beyond the exhaustive search",
    "proof on more than 50 tiles",
    "proof on more than 255 tiles of a colour",
    "proof on a 16x16 board",
    "proof of a score past 16 bits",
];

/// A board to solve. Its text is that of a `samegame-play` case, and then the solver's settings.
///
/// The settings apply to its own rules and to `--clear`. If the reference can search the board,
/// branch and bound also solves it under every named rule set.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) board: Position,
    pub(super) rules: Rules,
    pub(super) settings: Settings,
}

impl Case for Puzzle {
    type Subject = ();
    const SHIPPED: &'static () = &();

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let (text, settings) = Settings::split_off(text, SETTINGS)?;
        let Script { board, rules, .. } = Script::parse(text)?;
        Ok(Self { board, rules, settings })
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let plainer = self.settings.shrinks().map(|settings| Self { settings, ..self.clone() });
        let script = self.script();
        let smaller = Vec::from_iter(script.shrinks()).into_iter();
        smaller
            .map(|Script { board, rules, .. }| Self { board, rules, ..self.clone() })
            .chain(plainer)
    }

    fn compare(&self, (): &(), session: &mut Session) -> Result<(), Mismatch> {
        let grid = self.board.grid();
        let cells = grid.width() * grid.height();
        let own_goals = [Goal::Score(self.rules), Goal::Clear];
        let Some(graph) = GameGraph::explore(&self.board, MOST_CELLS / cells.clamp(1, 500)) else {
            session.work += MOST_CELLS;
            return own_goals
                .into_iter()
                .try_for_each(|goal| self.check_against_others(goal, session));
        };
        let positions =
            Vec::from_iter(graph.positions().map(|grid| Board::new(&boards::settled(grid))));
        session.work += positions.len() * cells;
        let bare = Settings::default().with(FIRST_BEAM, 0);
        let named = Rules::ALL.iter().filter(|&&rules| rules != self.rules);
        let named = named.map(|&rules| (Goal::Score(rules), &bare));
        for (goal, settings) in
            own_goals.map(|goal| (goal, &self.settings)).into_iter().chain(named)
        {
            let optima = match goal {
                Goal::Score(rules) => graph.most_points(rules),
                Goal::Clear => graph.fewest_tiles(),
            };
            self.check_against_optimum(goal, settings, &optima, session)?;
            check_bounds(goal, &positions, &optima, session)?;
        }
        self.check_entry_point(session)
    }
}

impl Puzzle {
    fn script(&self) -> Script {
        Script::of_clicks(self.board.clone(), self.rules, &[])
    }

    fn rules_of(&self, goal: Goal) -> Rules {
        match goal {
            Goal::Score(rules) => rules,
            Goal::Clear => self.rules,
        }
    }

    /// Runs the solver. The second result is the audit's, which waits so that a wrong verdict is
    /// reported before its cause.
    fn solve(
        &self,
        goal: Goal,
        settings: &Settings,
        session: &mut Session,
    ) -> Result<(Solution, Result<(), Mismatch>), Mismatch> {
        let rules = self.rules_of(goal);
        let nodes = settings.get(NODES);
        let stop = AtomicBool::new(false);
        let budget = Budget::Nodes(nodes.map_or(AMPLE, |nodes| nodes as u64));
        let mut solver = Solver::new(budget).rules(rules).clear(goal == Goal::Clear).stop_on(&stop);
        if let Some(bytes) = settings.get(MEMORY) {
            solver = solver.memory(bytes);
        }
        if let Some(threads) = settings.get(THREADS).and_then(NonZeroUsize::new) {
            solver = solver.threads(threads);
        }
        let audit = Mutex::new(Audit::new(goal));
        let watch = |event: Event<'_>| {
            stop.fetch_or(nodes.is_none() && matches!(event, Event::Heuristics), Relaxed);
            audit.lock().unwrap_or_else(PoisonError::into_inner).watch(event);
        };
        let probe =
            Probe { skips_first_beam: settings.get(FIRST_BEAM).is_some(), watch: Some(&watch) };
        let found = internals::solve(&solver, &self.board, probe).map_err(failed)?;
        let root = Board::new(&self.board).with_rules(rules);
        let proven = found.proven.then(|| value(goal, found.score, found.remaining));
        let audit = audit.into_inner().unwrap_or_else(PoisonError::into_inner);
        let audited = audit.finish(&root, proven, session);
        if rules == self.rules {
            self.replay(&found, session)?;
            self.cover(&root, &found, session);
        }
        Ok((found, audited))
    }

    /// Checks that the line is a whole game, with the result that the solver gives.
    fn replay(&self, found: &Solution, session: &mut Session) -> Result<(), Mismatch> {
        let mut game = Reference::new(&self.board, self.rules);
        let mut outcomes = found.moves.iter().map(|&cell| game.click(cell, unwatched));
        if !outcomes.all(|outcome| matches!(outcome, Outcome::Removed(_)))
            || !game.groups().is_empty()
        {
            return Err(Mismatch::new(SOLVER, "the line", "a whole game", clicks(&found.moves)));
        }
        session.expect_equal(SOLVER, "the line's score", &game.final_score(), &found.score)?;
        session.expect_equal(SOLVER, "the tiles left", &game.grid().tile_count(), &found.remaining)
    }

    fn cover(&self, root: &Board, found: &Solution, session: &mut Session) {
        let [own, small, large, beaten, ..] = COVERAGE;
        let [_, many, common, full, high] = LARGE_COVERAGE;
        if !found.proven {
            return;
        }
        session.cover(if self.rules.base() == self.rules { self.rules.name() } else { own });
        session.cover(if root.bit_planes().is_some() { small } else { large });
        session.cover_if(found.score > found.greedy_score, beaten);
        if root.remaining() > PROVABLE {
            let grid = self.board.grid();
            session.cover(many);
            session.cover_if(grid.colour_counts().iter().any(|&(_, count)| count > 255), common);
            session.cover_if((grid.width(), grid.height()) == (16, 16), full);
            session.cover_if(found.score >> 16 > 0, high);
        }
    }

    fn check_against_optimum(
        &self,
        goal: Goal,
        settings: &Settings,
        optima: &[Optimum],
        session: &mut Session,
    ) -> Result<(), Mismatch> {
        let [.., not_best, _, _] = COVERAGE;
        let (found, audited) = self.solve(goal, settings, session)?;
        let best = optima[optima.len() - 1];
        let reached = merit(goal, found.score, found.remaining);
        let is_ample = settings.get(NODES).or(settings.get(MEMORY)).is_none();
        let is_right = match found.proven {
            true => reached == best.value,
            false => {
                reached <= best.value && !(is_ample && self.board.grid().tile_count() <= PROVABLE)
            }
        };
        session.cover_if(reached < best.value, not_best);
        if !session.compared(is_right) {
            return Err(refuted(goal, &found, best.value, &clicks(&best.line(optima))));
        }
        audited
    }

    /// Checks a board that is too large for the reference: no random game beats the bound or a
    /// proof, and neither does the solver on the board's mirror image in other colours.
    fn check_against_others(&self, goal: Goal, session: &mut Session) -> Result<(), Mismatch> {
        const PLAYOUTS: usize = 8;
        let [beyond, ..] = LARGE_COVERAGE;
        let (found, audited) = self.solve(goal, &self.settings, session)?;
        let reached = merit(goal, found.score, found.remaining);
        let root = Board::new(&self.board).with_rules(self.rules);
        check_bounds_along(goal, &root, &found.moves, session)?;
        let rng = &mut Rng::new(1);
        for _ in 0..PLAYOUTS {
            let mut end = root.clone();
            let mut line = Vec::new();
            end.playout_with(rng, |cell, _| line.push(cell));
            let other = merit(goal, end.final_score(), end.remaining());
            if !session.compared(!found.proven || other <= reached) {
                return Err(refuted(goal, &found, other, &clicks(&line)));
            }
            check_bounds_along(goal, &root, &line, session)?;
        }
        if found.proven {
            session.cover(beyond);
            let board = boards::settled(&mirrored_and_renamed(self.board.grid()));
            let (twin, audited) =
                Self { board, ..self.clone() }.solve(goal, &self.settings, session)?;
            let other = merit(goal, twin.score, twin.remaining);
            if !session.compared(other == reached || other < reached && !twin.proven) {
                let line = format!("{} on the mirrored board", clicks(&twin.moves));
                return Err(refuted(goal, &found, other, &line));
            }
            audited?;
        }
        audited
    }

    /// Checks that [`Solver::solve`] gives what the audited search does, and the greedy game's score.
    fn check_entry_point(&self, session: &mut Session) -> Result<(), Mismatch> {
        let [.., shipped] = COVERAGE;
        if !self.settings.are_shipped() {
            return Ok(());
        }
        let mut greedy = Reference::new(&self.board, self.rules);
        while greedy.play_largest(unwatched).is_some() {}
        for goal in [Goal::Score(self.rules), Goal::Clear] {
            let (audited, _) = self.solve(goal, &self.settings, session)?;
            session.expect_equal(
                SOLVER,
                "the greedy score",
                &greedy.final_score(),
                &audited.greedy_score,
            )?;
            if audited.proven {
                session.cover(shipped);
                let solver = Solver::new(Budget::Nodes(AMPLE)).rules(self.rules);
                let found = solver.clear(goal == Goal::Clear).solve(&self.board).map_err(failed)?;
                session.expect_equal(SOLVER, "the solution without a watcher", &audited, &found)?;
            }
        }
        Ok(())
    }
}

/// Checks the upper bound at every position.
fn check_bounds(
    goal: Goal,
    positions: &[Board],
    optima: &[Optimum],
    session: &mut Session,
) -> Result<(), Mismatch> {
    let [.., tight, _] = COVERAGE;
    let mut was_tight = false;
    for (score, (board, best)) in (0..).zip(positions.iter().zip(optima)) {
        let board = match goal {
            Goal::Score(rules) => board.clone().with_rules(rules).with_score(score),
            Goal::Clear => board.clone(),
        };
        let reachable = value(goal, score + best.value, best.value.unsigned_abs() as usize);
        let bound = upper_bound(goal, &board);
        was_tight |= bound == reachable && board.remaining() > 2;
        if !session.compared(reachable <= bound) {
            return Err(low_bound(goal, &board, reachable, &best.line(optima)));
        }
    }
    session.cover_if(was_tight, tight);
    Ok(())
}

/// Checks the upper bound at each position of a whole game.
fn check_bounds_along(
    goal: Goal,
    root: &Board,
    line: &[Cell],
    session: &mut Session,
) -> Result<(), Mismatch> {
    let mut end = root.clone();
    line.iter().for_each(|&cell| _ = end.click(cell));
    let reachable = value(goal, end.final_score(), end.remaining());
    let mut board = root.clone();
    for (played, &cell) in line.iter().enumerate() {
        if !session.compared(reachable <= upper_bound(goal, &board)) {
            return Err(low_bound(goal, &board, reachable, &line[played..]));
        }
        board.click(cell);
    }
    Ok(())
}

/// Ranks a finished game as the reference does, without the solver's values.
fn merit(goal: Goal, score: i64, remaining: usize) -> i64 {
    if goal == Goal::Clear { -(remaining as i64) } else { score }
}

pub(super) fn name(goal: Goal) -> String {
    match goal {
        Goal::Score(rules) => format!("the score under `{rules}`"),
        Goal::Clear => "the fewest tiles left".to_owned(),
    }
}

fn clicks(line: &[Cell]) -> String {
    listed(line.iter().map(|cell| format!("click {} {}", cell.row + 1, cell.column + 1)))
}

fn refuted(goal: Goal, found: &Solution, best: i64, line: &str) -> Mismatch {
    let (best, reached) = match goal {
        Goal::Score(_) => (best, found.score),
        Goal::Clear => (-best, found.remaining as i64),
    };
    let claim = if found.proven { "proven" } else { "not proven" };
    Mismatch::new(SOLVER, name(goal), format!("{best}, by {line}"), format!("{reached}, {claim}"))
}

fn low_bound(goal: Goal, board: &Board, reachable: i64, line: &[Cell]) -> Mismatch {
    let grid = tilefall_core::Tiles::to_grid(board);
    let step =
        format!("the bound on {} at {}, with {} points", name(goal), shown(&grid), board.score());
    let expected = format!("at least {reachable}, by {}", clicks(line));
    Mismatch::new(SOLVER, step, expected, upper_bound(goal, board))
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.script(), self.settings)
    }
}
