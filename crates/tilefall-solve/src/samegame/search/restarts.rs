//! Divides the budget among many beam searches, by restarts and large neighbourhood search.
//!
//! Many narrow beam searches find better lines than one wide search of the same cost. They work on
//! a population of lines, in three phases:
//!
//! 1. A few quick warm-up searches give a good line early, and measure the speed of the search.
//! 2. Restarts from the root fill the population, each with its own tabu colour and stuck penalty.
//! 3. Refinement keeps part of a line and searches the rest again, with the whole line as its
//!    [guide](super::guide). It discards the end of the line, and the earlier moves in a few adjacent
//!    columns. A slightly worse result is accepted at first, as in threshold accepting. The worst
//!    lines are dropped as the budget runs out, as in successive halving.
//!
//! A line that just fails to clear the board is often the best one once its ending is fixed. So it
//! is credited with most of the bonus at first, and with less as the time to fix it runs out.
//!
//! In each round every thread runs one search, and the results are merged in a fixed order once all
//! have finished. So, with a budget in nodes, the timing of the threads cannot change the answer.
//!
//! This is a local search. A line is judged by its present value, so one that would have become the
//! best after more refinement may be dropped.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;
use tilefall_engine::samegame::Board;
use tilefall_engine::{Rng, Tiles};

use super::cutoff::Aspiration;
use super::incumbent::{Incumbent, Line};
use super::partial_line;
use super::tabu_selector::TabuSelector;
use super::tracked_board::TrackedBoard;
use super::worker::{Task, Worker};
use crate::samegame::Goal;
use crate::samegame::evaluation::Strategy;

/// The shares of the budget that the warm-up searches get. They are usually enough to clear a
/// board.
const WARM_UP_SHARES: [f64; 3] = [1e-4, 1e-3, 1e-2];
/// With a budget of `BASE_NODES` for each thread, one restart gets `BASE_SHARE` of it. A larger
/// budget makes the restarts both wider and more numerous.
const BASE_NODES: f64 = 8e6;
const BASE_SHARE: f64 = 0.033;
/// The restarts end when about this share of the budget is spent.
const RESTART_PHASE: f64 = 0.31;
/// The budget of the second search for a new line's ending, relative to that of a restart.
const ENDING_SEARCH: f64 = 0.35;
/// The budget of a refinement, relative to that of a restart. Its guide makes up for a narrow beam.
const REFINEMENT: f64 = 0.21;
/// If a line misses the bonus, this share of its refinements search around a tile that it leaves.
const REPAIRS: f64 = 0.6;
/// A repair has this many times the stuck penalty.
const REPAIR_CAUTION: f32 = 2.5;
/// A refinement may at first lose this much, in the beam search's units.
const TOLERANCE: f64 = 20.0;
/// A line that leaves tiles is at first credited with this share of the bonus for leaving none.
const LENIENCY: f64 = 0.8;
/// Each tile that it leaves takes this share off that credit.
const DOUBT_PER_TILE: f64 = 0.03;
/// The last line gets this many rounds to itself, after which it seldom improves.
const FINAL_ROUNDS: f64 = 50.0;
/// Those rounds take at most this share of the refinement phase.
const MAX_FINAL_SHARE: f64 = 0.2;
/// The range from which a search's mid-game [`Strategy::stuck_penalty`] is drawn.
const STUCK_PENALTIES: Range<f64> = 130.0..300.0;
/// A wider search can risk more, so with `BASE_NODES` that range is scaled by this much.
const BASE_CAUTION: f64 = 0.65;

/// A line in the population, with the tabu colour that its searches prefer.
struct Member {
    line: Line,
    preferred_tabu: u8,
    /// The number of tiles that the line leaves.
    tiles_left: usize,
    /// The columns of the root that they stand in.
    columns_left: Vec<usize>,
}

impl Member {
    fn new(root: &Board, line: Line, preferred_tabu: u8) -> Self {
        let mut end = TrackedBoard::new(root);
        line.moves.iter().for_each(|&cell| end.click(cell));
        Self {
            line,
            preferred_tabu,
            tiles_left: end.board.remaining(),
            columns_left: end.root_columns,
        }
    }

    /// Returns the line's value, with up to `credit` for a bonus that it may yet earn.
    fn merit(&self, credit: i64) -> i64 {
        let promise = match self.tiles_left {
            0 => 0.0,
            left => (1.0 - DOUBT_PER_TILE * left as f64).max(0.0),
        };
        self.line.value.saturating_add((promise * credit as f64) as i64)
    }
}

struct Population<'r, 'a> {
    best: &'r mut Incumbent<'a>,
    workers: Vec<Worker<'a>>,
    rng: &'r mut Rng,
    members: Vec<Member>,
    /// The points that [`LENIENCY`] now stands for.
    credit: i64,
    /// The points that [`TOLERANCE`] now stands for.
    tolerance: i64,
    /// The tabu colour of the search that found the incumbent.
    best_tabu: u8,
}

/// Searches until the budget is spent or the upper bound is reached, and returns whether the
/// incumbent is proved optimal.
pub(super) fn search<'a>(
    best: &mut Incumbent<'a>,
    workers: Vec<Worker<'a>>,
    mut selector: TabuSelector,
    rng: &mut Rng,
) -> bool {
    let credit = (LENIENCY * best.goal.clearing_bonus() as f64) as i64;
    let mut population =
        Population { best, workers, rng, members: Vec::new(), credit, tolerance: 0, best_tabu: 0 };
    for share in WARM_UP_SHARES {
        population.restart(share, |_| Strategy::DEFAULT);
    }
    population.members.clear();

    let relative_budget = population.workers[0].projected_nodes() / BASE_NODES;
    let share = (BASE_SHARE * relative_budget.powf(-0.43)).clamp(1e-3, 0.15);
    let caution = match population.best.goal {
        Goal::Score(_) => (BASE_CAUTION * relative_budget.powf(-0.09)).clamp(0.55, 1.0),
        // There are no points to take a risk for.
        Goal::Clear => 1.0,
    };
    while population.best.should_continue()
        && (population.members.is_empty() || population.spent() + share < RESTART_PHASE)
    {
        let started = population.restart(share, |rng| Strategy {
            preferred_tabu: selector.pick(),
            stuck_penalty: random_stuck_penalty(caution, rng),
        });
        // Each new line gets a second search, for its ending, before it is judged.
        let tasks = started
            .map(|at| (at, population.suffix_task(at, 0.35, Strategy::DEFAULT.stuck_penalty)))
            .collect();
        population.run(tasks, ENDING_SEARCH * share);
    }
    population.refine(share, caution);
    population.best.reaches_upper_bound()
}

impl Population<'_, '_> {
    fn spent(&self) -> f64 {
        self.best.meter.spent()
    }

    /// Runs one search from the root on each thread, and returns the indices of the new members.
    fn restart(
        &mut self,
        share: f64,
        mut strategy: impl FnMut(&mut Rng) -> Strategy,
    ) -> Range<usize> {
        let started = self.members.len()..self.members.len() + self.workers.len();
        let tasks = started.clone().map(|at| {
            let strategy = strategy(self.rng);
            let moves = self.best.line().moves.clone();
            // The incumbent's moves are a placeholder, which tells the search how long a game is.
            let line = Line { moves, value: i64::MIN };
            self.members.push(Member::new(&self.best.root, line, strategy.preferred_tabu));
            (at, self.suffix_task(at, 0.0, strategy.stuck_penalty))
        });
        let tasks = tasks.collect();
        self.run(tasks, share);
        started
    }

    /// Spends the rest of the budget on the members in turn.
    fn refine(&mut self, share: f64, caution: f64) {
        let initial_size = self.members.len().max(1) as f64;
        let initial_credit = self.credit as f64;
        let phase_start = self.spent();
        let phase = 1.0 - phase_start;
        let halving = phase - (FINAL_ROUNDS * REFINEMENT * share).min(MAX_FINAL_SHARE * phase);
        let mut turns = 0..;
        while self.best.should_continue() {
            let progress = ((self.spent() - phase_start) / halving).min(1.0);
            self.credit = (initial_credit * (1.0 - progress.powi(2))) as i64;
            self.tolerance =
                (TOLERANCE * (1.0 - progress) / f64::from(self.best.goal.scale())) as i64;
            if progress == 1.0 {
                self.restore_incumbent();
            }
            self.keep_best(initial_size.powf(1.0 - progress).round() as usize);
            let tasks = turns.by_ref().take(self.workers.len()).map(|turn| {
                let at = turn % self.members.len();
                (at, self.refinement_task(at, caution))
            });
            let tasks = tasks.collect();
            self.run(tasks, REFINEMENT * share);
        }
    }

    /// Shrinks the population to its best `size` members, but always keeps at least one.
    fn keep_best(&mut self, size: usize) {
        self.members.sort_by_key(|member| Reverse(member.merit(self.credit)));
        self.members.truncate(size.max(1));
    }

    /// Returns the least merit of a line that replaces a member. Accepting ties lets the search move
    /// across a plateau.
    fn merit_to_replace(&self, at: usize) -> i64 {
        self.members[at].merit(self.credit).saturating_sub(self.tolerance)
    }

    /// Takes the incumbent back in, if it gave way to a worse line that came to nothing.
    fn restore_incumbent(&mut self) {
        let line = self.best.line();
        if self.members.iter().all(|member| member.line.value < line.value) {
            self.members.push(Member::new(&self.best.root, line.clone(), self.best_tabu));
        }
    }

    /// Returns a task that keeps the first `kept_share` of a member's moves and searches for the
    /// rest.
    fn suffix_task(&self, at: usize, kept_share: f64, stuck_penalty: f32) -> Task {
        let Member { line: Line { moves, .. }, preferred_tabu, .. } = &self.members[at];
        let useful = self.merit_to_replace(at).min(self.best.line().value);
        let prefix = moves[..(moves.len() as f64 * kept_share) as usize].to_vec();
        Task {
            prefix,
            length: moves.len(),
            guide: Vec::new(),
            strategy: Strategy { preferred_tabu: *preferred_tabu, stuck_penalty },
            aspiration: Aspiration {
                cleared: useful,
                uncleared: useful.saturating_sub(self.credit),
            },
        }
    }

    /// Returns a task that keeps a long prefix of a member's line, except for the moves in a few
    /// adjacent columns from some point on.
    fn refinement_task(&mut self, at: usize, caution: f64) -> Task {
        let root = &self.best.root;
        let Member { line, columns_left, .. } = &self.members[at];
        let mut stuck_penalty = random_stuck_penalty(caution, self.rng);
        let span = 2 + self.rng.below(5);
        // Without a bonus for clearing, a good line leaves tiles all over the board.
        let misses_bonus = self.best.goal.clearing_bonus() > 0 && !columns_left.is_empty();
        let end = if misses_bonus && uniform(0.0..1.0, self.rng) < REPAIRS {
            stuck_penalty *= REPAIR_CAUTION;
            columns_left[self.rng.below(columns_left.len())] + 1 + self.rng.below(span)
        } else {
            1 + self.rng.below(root.width() + span - 1)
        };
        let kept_share = uniform(0.66..0.86, self.rng);
        let task = self.suffix_task(at, kept_share, stuck_penalty);
        let intact = (uniform(-0.9..0.6, self.rng).max(0.0) * task.prefix.len() as f64) as usize;
        let prefix =
            partial_line::moves_outside(root, &task.prefix, intact, end.saturating_sub(span)..end);
        Task { prefix, guide: line.moves.clone(), ..task }
    }

    /// Runs one task on each thread, with this share of the budget. Each task comes with the index
    /// of the member that its result may replace.
    fn run(&mut self, tasks: Vec<(usize, Task)>, share: f64) {
        if !self.best.should_continue() {
            return;
        }
        let searches = self.workers.par_iter_mut().zip(&tasks);
        let lines: Vec<Option<Line>> =
            searches.map(|(worker, (_, task))| worker.search(self.best, task, share)).collect();
        for (line, (at, _)) in lines.into_iter().zip(tasks) {
            let Some(line) = line else { continue };
            let found = Member::new(&self.best.root, line.clone(), self.members[at].preferred_tabu);
            if line.value >= self.best.line().value {
                self.best_tabu = found.preferred_tabu;
            }
            if found.merit(self.credit) >= self.merit_to_replace(at) {
                self.members[at] = found;
            }
            self.best.offer(line);
        }
    }
}

fn random_stuck_penalty(caution: f64, rng: &mut Rng) -> f32 {
    (caution * uniform(STUCK_PENALTIES, rng)) as f32
}

fn uniform(range: Range<f64>, rng: &mut Rng) -> f64 {
    range.start + (range.end - range.start) * rng.below(1000) as f64 / 1000.0
}
