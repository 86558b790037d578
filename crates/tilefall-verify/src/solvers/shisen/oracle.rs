//! Holds the solver's verdict and its deadlock test against the reference's search, or a known win.

use std::cell::RefCell;
use std::fmt;
use std::sync::atomic::AtomicBool;

use tilefall_core::link::Query;
use tilefall_core::shisen::{Deal, Direction, MAX_SIDE};
use tilefall_core::{Grid, ReadError, unwatched};
use tilefall_lockstep::games::shisen::{Move, Script};
use tilefall_lockstep::harness::{Case, Mismatch, Session};
use tilefall_reference::exhaustive::WinSearch;
use tilefall_reference::shisen::Game as Reference;
use tilefall_solve::Budget;
use tilefall_solve::shisen::internals::{self, Event, Limits, Probe, has_deadlock};
use tilefall_solve::shisen::{Verdict, solve, solve_until};

use super::audit::Audit;
use crate::solvers::settings::{Setting, Settings};
use crate::solvers::{SOLVER, failed, listed, mirrored_and_renamed, renamed, shown};

pub(super) const NODES: Setting =
    Setting { name: "nodes", values: &[0, 1, 2, 4, 8, 20, 60, 300, 10_000], rarity: 8 };
const TABLE: Setting = Setting { name: "table", values: &[0, 200, 500, 2000], rarity: 4 };
const BATCH: Setting = Setting { name: "batch", values: &[1, 2, 3], rarity: 2 };
const ORDINARY: Setting = Setting { name: "ordinary-kind", values: &[0, 2], rarity: 3 };
const HUGE: Setting = Setting { name: "huge-kind", values: &[0, 2, 4], rarity: 3 };
const TEST_AFTER: Setting = Setting { name: "test-after", values: &[0, 1, 2, 4], rarity: 3 };
pub(super) const RUN: Setting = Setting { name: "shortest-run", values: &[1, 2, 3, 5], rarity: 3 };
pub(super) const SETTINGS: &[Setting] = &[NODES, TABLE, BATCH, ORDINARY, HUGE, TEST_AFTER, RUN];

/// The budget of a case that sets none. With the shipped limits, it must decide a deal that the
/// reference can.
const AMPLE: usize = 10_000;
/// The exhaustive search may look at about this many cells, and is not tried on more tiles than this.
const MOST_CELLS: usize = 20_000;
const MOST_TILES: usize = 24;

/// A win and a loss without gravity, and then with it in the order of [`Direction::ALL`].
pub(super) const BY_GRAVITY: [[&str; 2]; 5] = [
    ["won without gravity", "lost without gravity"],
    ["won falling down", "lost falling down"],
    ["won falling up", "lost falling up"],
    ["won falling left", "lost falling left"],
    ["won falling right", "lost falling right"],
];
pub(super) const COVERAGE: [&str; 7] = [
    "margin",
    "walls",
    "odd kind",
    "deadlock at the start",
    "lost after a search",
    "unknown",
    "shipped settings",
];
pub(super) const LARGE_COVERAGE: [&str; 6] = [
    "known win",
    "lost beyond the exhaustive search",
    "62x62 board",
    "more than 255 kinds",
    "more than 255 tiles of a kind",
    "huge kind",
];

/// A deal to solve. Its text is that of a `shisen` case, and then the solver's settings. If the
/// case's removals clear the board, they are a known win.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) script: Script,
    pub(super) settings: Settings,
}

/// What is known of a deal without the solver.
enum Truth {
    Won(Vec<Query>),
    Lost,
    Unknown,
}

impl Case for Puzzle {
    type Subject = ();
    const SHIPPED: &'static () = &();

    fn parse(text: &[u8]) -> Result<Self, ReadError> {
        let (text, settings) = Settings::split_off(text, SETTINGS)?;
        Ok(Self { script: Script::parse(text)?, settings })
    }

    fn shrinks(&self) -> impl Iterator<Item = Self> {
        let Script { deal, moves } = &self.script;
        // Taking out one tile makes a kind odd, so whole kinds and legal pairs go too.
        let without_kind = deal.kind_counts().into_iter().map(move |(kind, _)| {
            let grid =
                crate::solvers::recoloured(
                    deal.grid(),
                    |other| if other == kind { 0 } else { other },
                );
            Script::on(&grid, deal.rules(), moves.clone())
        });
        let pairs = tilefall_engine::shisen::Board::new(deal).pairs();
        let played = pairs.into_iter().take(MOST_TILES).map(move |pair| {
            let mut game = Reference::new(deal);
            game.remove(pair, unwatched);
            Script::on(game.grid(), deal.rules(), Vec::new())
        });
        let smaller = without_kind.chain(played).chain(self.script.shrinks());
        let plainer = self.settings.shrinks().map(|settings| Self { settings, ..self.clone() });
        plainer.chain(smaller.map(|script| Self { script, settings: self.settings.clone() }))
    }

    fn compare(&self, (): &(), session: &mut Session) -> Result<(), Mismatch> {
        let deal = &self.script.deal;
        let grid = deal.grid();
        let start = Reference::new(deal);
        let is_small = start.remaining() <= MOST_TILES;
        let positions = MOST_CELLS / (grid.width() * grid.height()).clamp(1, 400);
        let mut reference = WinSearch::new(if is_small { positions } else { 0 });
        let (truth, is_searched) = match reference.win(&start) {
            Ok(win) => (win.map_or(Truth::Lost, Truth::Won), true),
            Err(_) => (self.known_win().map_or(Truth::Unknown, Truth::Won), false),
        };
        let must_decide = is_searched && self.settings.are_shipped();
        let verdict = self.check_search(deal, &truth, must_decide, &mut reference, session)?;
        match (&truth, &verdict) {
            (Truth::Won(line), _) | (_, Verdict::Solved(line)) => check_win(deal, line, session)?,
            (Truth::Unknown, Verdict::Unsolvable) => {
                let [_, beyond, ..] = LARGE_COVERAGE;
                session.cover(beyond);
                self.check_mirror_image(session)?;
            }
            _ => {}
        }
        if self.settings.are_shipped() {
            check_entry_points(deal, &verdict, session)?;
        }
        self.cover(&truth, is_searched, session);
        Ok(())
    }
}

impl Puzzle {
    fn known_win(&self) -> Option<Vec<Query>> {
        let removal = |step: &Move| if let Move::Remove(pair) = *step { Some(pair) } else { None };
        let line = Vec::from_iter(self.script.moves.iter().filter_map(removal));
        clears(&self.script.deal, &line).then_some(line)
    }

    fn limits(&self) -> Limits {
        let shipped = Limits::default();
        let get = |setting| self.settings.get(setting);
        Limits {
            table_bytes: get(TABLE).unwrap_or(shipped.table_bytes),
            batch: get(BATCH).unwrap_or(shipped.batch),
            ordinary_kind: get(ORDINARY).unwrap_or(shipped.ordinary_kind),
            huge_kind: get(HUGE).unwrap_or(shipped.huge_kind),
            nodes_before_test: get(TEST_AFTER)
                .map_or(shipped.nodes_before_test, |nodes| nodes as u64),
            shortest_run: get(RUN).map(|nodes| nodes as u64),
        }
    }

    /// Runs the solver under an audit, and returns its verdict if both are right.
    fn check_search(
        &self,
        deal: &Deal,
        truth: &Truth,
        must_decide: bool,
        reference: &mut WinSearch,
        session: &mut Session,
    ) -> Result<Verdict, Mismatch> {
        let [_, _, odd, deadlock, searched, unknown, _] = COVERAGE;
        let limits = self.limits();
        let budget = self.settings.get(NODES).unwrap_or(AMPLE) as u64;
        let audit = RefCell::new(Audit::new(deal, limits, reference, session));
        let watch = |event: Event<'_>| audit.borrow_mut().watch(event);
        let probe = Probe { limits, watch: Some(&watch) };
        let verdict = internals::solve(deal, Budget::Nodes(budget), probe).map_err(failed)?;
        let audit = audit.into_inner();
        let nodes = audit.nodes;
        let audited = audit.finish(verdict == Verdict::Unsolvable);

        let wrong = |expected: &str, actual: &str| {
            Err(Mismatch::new(SOLVER, "the verdict", expected, actual))
        };
        session.compared(true);
        match (&verdict, truth) {
            (Verdict::Solved(line), _) if !clears(deal, line) => {
                return wrong("a line that clears the board", &removals(deal.grid(), line));
            }
            (Verdict::Solved(_), Truth::Lost) => return wrong("unsolvable", "solved"),
            (Verdict::Solved(_), _) => {}
            (Verdict::Unsolvable, Truth::Won(line)) => {
                return wrong(&format!("solved, by {}", removals(deal.grid(), line)), "unsolvable");
            }
            (Verdict::Unsolvable, _) if nodes > 0 => session.cover(searched),
            (Verdict::Unsolvable, _)
                if deal.kind_counts().iter().any(|(_, count)| count % 2 == 1) =>
            {
                session.cover(odd);
            }
            (Verdict::Unsolvable, _) if has_deadlock(deal.grid(), deal.rules()) => {
                session.cover(deadlock)
            }
            (Verdict::Unsolvable, _) => return wrong("a search", "unsolvable, for no reason"),
            (Verdict::Unknown, _) if must_decide || nodes < budget => {
                return wrong("a decision", &format!("unknown, after {nodes} of {budget} nodes"));
            }
            (Verdict::Unknown, _) => session.cover(unknown),
        }
        audited.map(|()| verdict)
    }

    /// Checks that the solver cannot win the mirror image, in other kinds, of a deal that it calls lost.
    fn check_mirror_image(&self, session: &mut Session) -> Result<(), Mismatch> {
        let rules = self.script.deal.rules();
        let gravity = rules.gravity.map(|direction| match direction {
            Direction::Left => Direction::Right,
            Direction::Right => Direction::Left,
            Direction::Down | Direction::Up => direction,
        });
        let rules = rules.with_gravity_towards(gravity).with_wall(rules.wall.map(renamed));
        let twin =
            Script::on(&mirrored_and_renamed(self.script.deal.grid()), rules, Vec::new()).deal;
        match self.check_search(&twin, &Truth::Unknown, false, &mut WinSearch::new(0), session)? {
            Verdict::Solved(line) => {
                let expected =
                    format!("solved, as its mirror image is by {}", removals(twin.grid(), &line));
                Err(Mismatch::new(SOLVER, "the verdict", expected, "unsolvable"))
            }
            Verdict::Unsolvable | Verdict::Unknown => Ok(()),
        }
    }

    fn cover(&self, truth: &Truth, is_searched: bool, session: &mut Session) {
        let [margin, walls, ..] = COVERAGE;
        let [known, _, largest, many_kinds, many_tiles, _] = LARGE_COVERAGE;
        let deal = &self.script.deal;
        let grid = deal.grid();
        let rules = deal.rules();
        let [won, lost] = BY_GRAVITY[rules.gravity.map_or(0, |direction| 1 + direction as usize)];
        match truth {
            Truth::Won(_) => session.cover(won),
            Truth::Lost => session.cover(lost),
            Truth::Unknown => return,
        }
        session.cover_if(rules.margin, margin);
        session.cover_if(grid.tiles().any(|cell| !rules.is_tile(grid[cell])), walls);
        session.cover_if(grid.width().min(grid.height()) == MAX_SIDE, largest);
        if !is_searched {
            let counts = deal.kind_counts();
            session.cover(known);
            session.cover_if(counts.len() > 255, many_kinds);
            session.cover_if(counts.iter().any(|&(_, count)| count > 255), many_tiles);
        }
    }
}

fn clears(deal: &Deal, line: &[Query]) -> bool {
    let mut game = tilefall_engine::shisen::Board::new(deal);
    line.iter().all(|&pair| game.remove(pair)) && game.remaining() == 0
}

/// Plays a win in the reference, and checks that no position on the way has a deadlock. Of a long
/// line's positions, the last ones and a sample of the others are tested.
fn check_win(deal: &Deal, line: &[Query], session: &mut Session) -> Result<(), Mismatch> {
    const SAMPLE: usize = 20;
    let mut game = Reference::new(deal);
    for (played, &pair) in line.iter().enumerate() {
        let rest = &line[played..];
        let is_tested = rest.len() <= SAMPLE || played % line.len().div_ceil(SAMPLE) == 0;
        if is_tested && !session.compared(!has_deadlock(game.grid(), deal.rules())) {
            let step = format!("the deadlock test on {}, after {played} moves", shown(game.grid()));
            let expected = format!("a win, by {}", removals(game.grid(), rest));
            return Err(Mismatch::new(SOLVER, step, expected, "a deadlock"));
        }
        let is_legal = game.remove(pair, unwatched);
        session.expect_equal("engine", "whether a winning move is legal", &is_legal, &true)?;
    }
    Ok(())
}

/// Checks that the public functions give the audited verdict, or `unknown` if they are stopped.
fn check_entry_points(
    deal: &Deal,
    audited: &Verdict,
    session: &mut Session,
) -> Result<(), Mismatch> {
    let [.., shipped] = COVERAGE;
    session.cover(shipped);
    let budget = Budget::Nodes(AMPLE as u64);
    let verdict = solve(deal, budget).map_err(failed)?;
    session.expect_equal(SOLVER, "the verdict without a watcher", audited, &verdict)?;
    let stopped = solve_until(deal, budget, &AtomicBool::new(true)).map_err(failed)?;
    if stopped == Verdict::Unknown {
        return Ok(());
    }
    session.expect_equal(SOLVER, "the verdict of a search that was stopped", audited, &stopped)
}

pub(super) fn removals(grid: &Grid, line: &[Query]) -> String {
    listed(line.iter().map(|pair| {
        let [row1, column1, row2, column2] = pair.judge_numbers(grid.height());
        format!("remove {row1} {column1}, {row2} {column2}")
    }))
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.script, self.settings)
    }
}
