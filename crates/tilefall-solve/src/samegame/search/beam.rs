//! Beam search over positions that fit bitboards.
//!
//! A *level* holds positions that are the same number of moves from the root. The search expands
//! them, and keeps the children with the highest priority as the next level. A child's priority is
//! its score so far plus the network's prediction of the rest, less two diversity penalties, plus a
//! little noise. The penalties matter because a plain beam soon fills with near copies of one
//! position.
//!
//! The *threshold* is the lowest priority that gets into a level. Knowing it in advance lets most
//! moves be pruned, so it is predicted from the last two levels, much like an aspiration window. If
//! the prediction fills no more than half of the beam, the level is searched again without it.
//!
//! Every finished game that the search meets is scored exactly, so its result is always a real
//! line. It never returns to a position that it has dropped, so it proves nothing.

use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Rng};

use super::cutoff::Aspiration;
use super::expansion::{Expander, Expansion, Level, Node};
use super::incumbent::Line;
use super::top_k::{Candidate, Edge, TopK};
use crate::budget::Meter;
use crate::samegame::evaluation::{MOVE_COST, Network, Strategy};
use crate::samegame::{Goal, relaxed};

/// A game on bitboards has at most this many moves.
const MAX_DEPTH: usize = 128;
/// When n children of one parent enter the beam, each gets a diversity penalty of this much times
/// ln(n). That stops one early favourite from crowding out all other lines.
const SIBLING_PENALTY: f32 = 28.0;
/// A child also inherits this share of its parent's diversity penalty.
const INHERITED_SHARE: f32 = 0.95;
/// A level's threshold is seldom more than this far below the trend of the levels before it.
const THRESHOLD_MARGIN: f32 = 8.0;
/// Lowering the threshold by about this much admits one more beam width of positions.
const THRESHOLD_DROP: f32 = 40.0;

/// A beam search, with tables that are reused from one run to the next.
pub(crate) struct BeamSearch<'a> {
    goal: Goal,
    expander: Expander<'a>,
    max_width: usize,
    rng: Rng,
}

/// The beam width and the strategy for one level.
pub(crate) struct LevelSettings {
    pub(crate) width: usize,
    pub(crate) strategy: Strategy,
}

impl<'a> BeamSearch<'a> {
    /// Sizes the tables and the widest beam to fit in about `memory` bytes.
    pub(crate) fn new(goal: Goal, network: &'a Network, memory: usize, seed: u64) -> Self {
        let bytes_per_node =
            2 * size_of::<Node>() + MAX_DEPTH * size_of::<Edge>() + 8 * size_of::<Candidate>();
        Self {
            goal,
            expander: Expander::new(goal, network, memory / 2),
            max_width: (memory / 2 / bytes_per_node).clamp(1, Edge::MAX_WIDTH),
            rng: Rng::new(seed),
        }
    }

    /// Makes it search the [relaxed game](relaxed), as training does.
    pub(crate) fn relaxed(mut self) -> Self {
        self.expander.is_relaxed = true;
        self
    }

    /// Guides the searches from now on by this line from `root`, or by none if it is empty.
    pub(super) fn follow(&mut self, root: &Board, line: &[Cell], strategy: Strategy) {
        self.expander.follow(root, line, strategy);
    }

    /// Returns the best line that it finds from `root`. Before each level it calls `settings` with
    /// the level's depth and its number of positions. It finds none if every move is pruned, as
    /// happens when all lines fall short of `aspiration`.
    pub(crate) fn search(
        &mut self,
        root: &Board,
        meter: &Meter<'_>,
        aspiration: Aspiration,
        mut settings: impl FnMut(usize, usize) -> LevelSettings,
    ) -> Option<Line> {
        let is_over = root.is_over() && !self.expander.is_relaxed;
        let mut best = is_over.then(|| Line { moves: Vec::new(), value: self.goal.value(root) });
        // The root's estimate is so low that its moves record huge gains in the history table, and
        // so cause no pruning.
        let mut parents = vec![Node {
            board: root.clone(),
            estimate: f32::MIN / 2.0,
            column: None,
            diversity_penalty: 0.0,
            stuck_cost: 0.0,
            tabu: 0,
        }];
        let mut spare = Vec::new();
        let mut back_pointers = Vec::<Vec<Edge>>::new();
        let mut thresholds = [None; 2];
        self.expander.start(aspiration);
        while !parents.is_empty() {
            let LevelSettings { width, strategy } = settings(back_pointers.len(), parents.len());
            let width = width.clamp(1, self.max_width);
            let level = Level {
                strategy,
                depth: back_pointers.len(),
                parents: &parents,
                seed: self.rng.next_u64(),
                meter,
            };
            let mut expand = |threshold: f32| {
                let Expansion { top_k, ending } =
                    self.expander.expand(&level, TopK::new(width, threshold));
                if let Some((value, last)) = ending
                    && best.as_ref().is_none_or(|best| value > best.value)
                {
                    best = Some(Line { moves: trace_back(&back_pointers, last), value });
                }
                top_k.finish()
            };
            // The level is expanded a second time only if there was a prediction and it was far too
            // high.
            let predicted = thresholds[0]
                .zip(thresholds[1])
                .map(|(earlier, last)| predict_threshold(earlier, last));
            let first_try = predicted.map(&mut expand).filter(|kept| 2 * kept.len() > width);
            let kept = first_try.unwrap_or_else(|| expand(f32::MIN));
            let threshold = kept.last().filter(|_| 2 * kept.len() > width).map(|last| {
                last.priority - THRESHOLD_DROP * (1.0 - kept.len() as f32 / width as f32)
            });
            thresholds = [thresholds[1], threshold];

            spare.clear();
            spare.extend(children(&parents, &kept, strategy));
            std::mem::swap(&mut parents, &mut spare);
            back_pointers.push(kept.iter().map(|candidate| candidate.edge).collect());
        }
        best
    }
}

/// Predicts the next level's threshold from the last two, erring on the low side. A fall is
/// extrapolated by more than its own size, because it tends to accelerate.
fn predict_threshold(earlier: f32, last: f32) -> f32 {
    last + 1.2 * (last - earlier).min(0.0) - THRESHOLD_MARGIN
}

/// Plays the moves that were kept, which gives the nodes of the next level.
fn children<'a>(
    parents: &'a [Node],
    kept: &'a [Candidate],
    strategy: Strategy,
) -> impl Iterator<Item = Node> + 'a {
    let mut sibling_counts = vec![0_u8; parents.len()];
    for candidate in kept {
        sibling_counts[candidate.edge.parent()] += 1;
    }
    kept.iter().map(move |&Candidate { edge, estimate, tabu, .. }| {
        let parent = &parents[edge.parent()];
        let siblings = sibling_counts[edge.parent()];
        let mut board = parent.board.clone();
        let penalty = relaxed::play(&mut board, edge.cell(), strategy);
        Node {
            board,
            tabu,
            stuck_cost: parent.stuck_cost + penalty - MOVE_COST,
            estimate,
            column: Some(edge.cell().column),
            diversity_penalty: INHERITED_SHARE * parent.diversity_penalty
                + SIBLING_PENALTY * f32::from(siblings).ln(),
        }
    })
}

/// Follows the back pointers from `last` to the root, and returns the moves in playing order.
fn trace_back(back_pointers: &[Vec<Edge>], mut last: Edge) -> Vec<Cell> {
    let mut moves = vec![last.cell()];
    for level in back_pointers.iter().rev() {
        last = level[last.parent()];
        moves.push(last.cell());
    }
    moves.reverse();
    moves
}
