//! Divides the budget among many beam searches, by restarts and large neighbourhood search.
//!
//! Many narrow beam searches find better lines than one wide search of the same cost. They work on
//! a population of lines, in three phases:
//!
//! 1. A few quick warm-up searches give a good line early, and measure the speed of the search.
//! 2. Restarts from the root fill the population, each with its own tabu colour and stuck penalty.
//! 3. Refinement keeps part of a line and searches the rest again, with the whole line as its
//!    [guide](super::guide). It discards the end of the line, and usually also the earlier moves in
//!    a few adjacent columns, often those with a [flaw](super::flaws). The worst lines are dropped
//!    as the budget runs out, as in successive halving.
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
use tilefall_engine::{Rng, Tiles};

use super::incumbent::{Incumbent, Line};
use super::tabu_selector::TabuSelector;
use super::worker::{Task, Worker};
use super::{after, flaws, partial_line};
use crate::samegame::Goal;
use crate::samegame::evaluation::Strategy;

/// The shares of the budget that the warm-up searches get. They are usually enough to clear a
/// board.
const WARM_UP_SHARES: [f64; 3] = [1e-4, 1e-3, 1e-2];
/// With a budget of `BASE_NODES` for each thread, one restart gets `BASE_SHARE` of it. A larger
/// budget makes the restarts both wider and more numerous.
const BASE_NODES: f64 = 8e6;
const BASE_SHARE: f64 = 0.06;
/// The restarts end when about this share of the budget is spent.
const RESTART_PHASE: f64 = 0.45;
/// The budget of a search that keeps much of a line, relative to that of a restart.
const SHORT_SEARCH: f64 = 0.35;
/// A guided search needs less width, so it gets this share of the budget of one that is not.
const GUIDED_SEARCH: f64 = 0.6;
/// The share of refinements that search a few columns again, and not only the end.
const COLUMN_SEARCHES: f64 = 0.85;
/// The share of those whose columns are drawn around a flaw, and not from the whole board.
const FOCUSED_SEARCHES: f64 = 0.5;
/// A line that leaves tiles is at first credited with this share of the bonus for leaving none.
const LENIENCY: f64 = 0.8;
/// Each tile that it leaves takes this share off that credit.
const DOUBT_PER_TILE: f64 = 0.03;
/// The largest number of lines in the population.
const MAX_POPULATION: usize = 32;
/// Only one line is left once this share of the refinement phase has passed.
const SINGLE_LINE_FROM: f64 = 0.7;
/// The range from which a search's mid-game [`Strategy::stuck_penalty`] is drawn.
const STUCK_PENALTIES: Range<f64> = 130.0..300.0;
/// A wider search can risk more, so with `BASE_NODES` that range is scaled by this much.
const BASE_CAUTION: f64 = 0.65;

/// A line in the population, with the tabu colour that its searches prefer.
struct Member {
    line: Line,
    preferred_tabu: u8,
}

struct Population<'r, 'a> {
    best: &'r mut Incumbent<'a>,
    workers: Vec<Worker<'a>>,
    rng: &'r mut Rng,
    members: Vec<Member>,
    /// The present value of [`LENIENCY`].
    leniency: f64,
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
    let mut population =
        Population { best, workers, rng, members: Vec::new(), leniency: LENIENCY, best_tabu: 0 };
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
        population.run(tasks, SHORT_SEARCH * share);
        population.keep_best(MAX_POPULATION);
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
            self.members.push(Member {
                line: Line { moves, value: i64::MIN },
                preferred_tabu: strategy.preferred_tabu,
            });
            (at, self.suffix_task(at, 0.0, strategy.stuck_penalty))
        });
        let tasks = tasks.collect();
        self.run(tasks, share);
        started
    }

    /// Spends the rest of the budget on the members in turn. Changing a move discards all work on
    /// the moves after it, so the searches start later in the line as the budget runs out.
    fn refine(&mut self, share: f64, caution: f64) {
        let initial_size = self.members.len() as f64;
        let phase_start = self.spent();
        let mut turns = 0..;
        while self.best.should_continue() {
            let progress = (self.spent() - phase_start) / (1.0 - phase_start);
            self.leniency = LENIENCY * (1.0 - (progress / SINGLE_LINE_FROM).powi(2)).max(0.0);
            if self.leniency == 0.0 {
                self.restore_incumbent();
            }
            self.keep_best(
                initial_size.max(1.0).powf(1.0 - progress / SINGLE_LINE_FROM).round() as usize
            );
            let kept_share = 0.3 * progress + uniform(0.08..0.28, self.rng);
            let by_columns = uniform(0.0..1.0, self.rng) < COLUMN_SEARCHES;
            let tasks = turns.by_ref().take(self.workers.len()).map(|turn| {
                let at = turn % self.members.len();
                let stuck_penalty = random_stuck_penalty(caution, self.rng);
                let task = match by_columns {
                    true => self.column_task(at, stuck_penalty),
                    false => self.suffix_task(at, kept_share, stuck_penalty),
                };
                (at, Task { guide: self.members[at].line.moves.clone(), ..task })
            });
            let tasks = tasks.collect();
            let size = if by_columns { SHORT_SEARCH } else { (1.0 - kept_share).powi(2) };
            self.run(tasks, share * GUIDED_SEARCH * size);
        }
    }

    /// Shrinks the population to its best `size` members, but always keeps at least one.
    fn keep_best(&mut self, size: usize) {
        let mut members = std::mem::take(&mut self.members);
        members.sort_by_cached_key(|member| Reverse(self.merit(&member.line)));
        members.truncate(size.max(1));
        self.members = members;
    }

    /// Returns a line's value, with the credit for a bonus that it may yet earn.
    fn merit(&self, line: &Line) -> i64 {
        let promise = match after(&self.best.root, &line.moves).remaining() {
            0 => 0.0,
            left => self.leniency * (1.0 - DOUBT_PER_TILE * left as f64).max(0.0),
        };
        line.value.saturating_add((promise * self.best.goal.clearing_bonus() as f64) as i64)
    }

    /// Takes the incumbent back in, if it gave way to a line whose promise came to nothing.
    fn restore_incumbent(&mut self) {
        let line = self.best.line();
        if self.members.iter().all(|member| member.line.value < line.value) {
            self.members.push(Member { line: line.clone(), preferred_tabu: self.best_tabu });
        }
    }

    /// Returns a task that keeps the first `kept_share` of a member's moves and searches for the
    /// rest.
    fn suffix_task(&self, at: usize, kept_share: f64, stuck_penalty: f32) -> Task {
        let Member { line: Line { moves, .. }, preferred_tabu } = &self.members[at];
        let prefix = moves[..(moves.len() as f64 * kept_share) as usize].to_vec();
        Task {
            prefix,
            length: moves.len(),
            guide: Vec::new(),
            strategy: Strategy { preferred_tabu: *preferred_tabu, stuck_penalty },
        }
    }

    /// Returns a task that keeps a long prefix of a member's line, except for the moves in a few
    /// adjacent columns from some point on.
    fn column_task(&mut self, at: usize, stuck_penalty: f32) -> Task {
        let kept_share = uniform(0.6..0.8, self.rng);
        let span = 2 + self.rng.below(5);
        let task = self.suffix_task(at, kept_share, stuck_penalty);
        let root = &self.best.root;
        // Without a bonus for clearing, a good line leaves tiles all over the board.
        let is_focused =
            self.best.goal.clearing_bonus() > 0 && uniform(0.0..1.0, self.rng) < FOCUSED_SEARCHES;
        let flaws = flaws::flawed_columns(root, &self.members[at].line.moves);
        let end = match flaws.get(self.rng.below(flaws.len())) {
            Some(column) if is_focused => column + 1 + self.rng.below(span),
            _ => 1 + self.rng.below(root.width() + span - 1),
        };
        let intact = (uniform(-0.4..0.6, self.rng).max(0.0) * task.prefix.len() as f64) as usize;
        let columns = end.saturating_sub(span)..end;
        Task { prefix: partial_line::moves_outside(root, &task.prefix, intact, columns), ..task }
    }

    /// Runs one task on each thread, with this share of the budget. Each task comes with the index
    /// of the member that its result may replace.
    fn run(&mut self, tasks: Vec<(usize, Task)>, share: f64) {
        if !self.best.should_continue() {
            return;
        }
        let searches = self.workers.par_iter_mut().zip(&tasks);
        let lines: Vec<Line> =
            searches.map(|(worker, (_, task))| worker.search(self.best, task, share)).collect();
        for (line, (at, _)) in lines.into_iter().zip(tasks) {
            // Accepting ties lets the search move across a plateau.
            if self.merit(&line) >= self.merit(&self.members[at].line) {
                self.members[at].line = line.clone();
            }
            if line.value >= self.best.line().value {
                self.best_tabu = self.members[at].preferred_tabu;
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
