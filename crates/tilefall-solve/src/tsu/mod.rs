//! A Puyo Puyo Tsu bot, which finds the best placement for building a long chain.
//!
//! It sees only the pairs that it is given. It guesses several sequences of those that follow, runs
//! a beam search through each, and takes the first placement whose chains are worth most in all. A
//! field is valued by its shape, and by the chain that a few more puyos would set off.
//!
//! # Examples
//!
//! ```
//! use tilefall_engine::tsu::Match;
//! use tilefall_solve::Budget;
//! use tilefall_solve::tsu::Bot;
//!
//! let bot = Bot::new(Budget::Nodes(2_000));
//! let mut game = Match::esports(1);
//! for side in [0, 1, 0, 1] {
//!     let player = game.players()[side];
//!     let advice = bot.best_move(player.field(), &[player.pair(0), player.pair(1)])?;
//!     game.play(side, advice.placement)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod evaluation;
mod guesses;
mod planes;
mod potential;
mod search;
mod trial;
mod weights;

use std::sync::atomic::AtomicBool;

use tilefall_engine::tsu::{Chain, MatchField, Move, Pair, Placement};
use tilefall_reference::tsu as reference;

use self::search::{Found, Search};
pub use self::trial::{TRIAL_SEEDS, Trial, trial};
use crate::budget::Meter;
use crate::{Budget, Error};

/// The most visible pairs that the bot looks at.
pub const MOST_PAIRS: usize = 24;
/// Every way to place this many of them is tried, if that is what it takes to stay alive.
const SAFE_PAIRS: usize = 4;
/// The size of the search by which a budget in time is turned into nodes.
const PILOT_NODES: u64 = 3_000;

/// The bot and its settings. It keeps nothing between moves, and uses one thread.
#[derive(Clone, Debug)]
#[must_use]
pub struct Bot<'a> {
    budget: Budget,
    target: u32,
    stop: Option<&'a AtomicBool>,
}

/// The best placement, and the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// Where to put the first pair. It is among [`MatchField::reachable`].
    pub placement: Placement,
    /// The best chain that was found to follow.
    pub plan: Plan,
    /// Whether every line loses within the first four visible pairs. The placement then lasts longest.
    pub is_doomed: bool,
    /// The number of placements that the search tried.
    pub nodes: u64,
}

/// A line of moves that ends in a chain. The reference engine has replayed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The moves, from the advised one. If no chain was found, there is only that.
    pub moves: Vec<Move>,
    /// How many of the last moves place a guessed pair. With none, the chain is certain.
    pub guessed: usize,
    /// The chain that the last move fires.
    pub chain: Chain,
}

/// The default budget is [`Bot::DEFAULT_NODES`].
impl Default for Bot<'_> {
    fn default() -> Self {
        Self::new(Budget::Nodes(Self::DEFAULT_NODES))
    }
}

impl<'a> Bot<'a> {
    /// The budget with which the bot's strength was measured.
    pub const DEFAULT_NODES: u64 = 120_000;
    /// The points at which the bot fires, unless it is told otherwise.
    pub const DEFAULT_TARGET: u32 = 80_000;

    /// Creates a bot with this budget for each move, which sets its strength. However small that is,
    /// it searches the first two pairs.
    pub fn new(budget: Budget) -> Self {
        Self { budget, target: Self::DEFAULT_TARGET, stop: None }
    }

    /// Sets the score to build for. The bot fires as soon as the visible pairs are sure to reach it.
    ///
    /// The bot knows nothing of an opponent. To have it answer waiting garbage, lower the target to
    /// 70 points for each puyo of that.
    pub fn target(self, points: u32) -> Self {
        Self { target: points.max(1), ..self }
    }

    /// Makes a search end early, with its best placement so far, once `flag` is set.
    pub fn stop_on(self, flag: &'a AtomicBool) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Finds the best placement for the first of the visible `pairs`. Any past [`MOST_PAIRS`] are
    /// left out. A group that is ready to pop does so once the first pair has landed.
    ///
    /// # Errors
    ///
    /// Returns [`Error::NoMove`] if there is no pair or the game is lost, and [`Error::Rejected`] if
    /// the reference engine disagrees with the plan, which is a bug in Tilefall.
    pub fn best_move(&self, field: &MatchField, pairs: &[Pair]) -> Result<Advice, Error> {
        if pairs.is_empty() {
            return Err(Error::NoMove("no pair is given"));
        }
        if field.field.is_lost() {
            return Err(Error::NoMove("the game is lost"));
        }
        let visible = &pairs[..pairs.len().min(MOST_PAIRS)];
        let near = &visible[..visible.len().min(SAFE_PAIRS)];
        let lives = Vec::from_iter(field.reachable().map(|at| (at, lifetime(field, at, near))));
        let longest = lives.iter().map(|&(_, life)| life).max().unwrap_or_default();
        let choices = lives.iter().filter(|&&(_, life)| life == longest);
        let choices = Vec::from_iter(choices.map(|&(placement, _)| placement));

        // The guesses differ from move to move, so that no one sequence shapes the whole game.
        let seed = field.field.heights().iter().fold(0, |seed, &height| 16 * seed + height as u64);
        let search =
            Search { field: *field, visible, choices: &choices, target: self.target, seed };
        let meter = Meter::start(self.budget, self.stop);
        let Found { moves, score, .. } = match self.budget {
            Budget::Nodes(nodes) => search.run(nodes, &meter, &|| meter.is_stopped()),
            Budget::Time(_) => run_in_time(&search, &meter),
        };

        let chains = replay_in_reference(field, &moves);
        let chain = chains.and_then(|chains| chains.last().copied());
        // The search notes no chain of a move that loses.
        let chain = chain.filter(|chain| chain.score == score || longest == 0);
        let plan = Plan {
            guessed: moves.len().saturating_sub(visible.len()),
            chain: chain.ok_or(Error::Rejected)?,
            moves,
        };
        let placement = plan.moves[0].placement;
        Ok(Advice { placement, plan, is_doomed: longest < near.len(), nodes: meter.nodes() })
    }
}

/// Runs searches that grow with the speed that they show, and returns the last that had its time.
fn run_in_time(search: &Search<'_>, meter: &Meter<'_>) -> Found {
    let must_stop = || meter.is_exhausted();
    let mut nodes = PILOT_NODES;
    let mut found = search.run(nodes, meter, &must_stop);
    let mut took = meter.spent();
    loop {
        let spent = meter.spent();
        // No search grows by much, since the speed of a short one says little.
        let growth = (0.85 * (1.0 - spent) / took).min(32.0);
        let more = (nodes as f64 * growth) as u64;
        if found.is_sure || must_stop() || growth < 1.5 || more == nodes {
            return found;
        }
        nodes = more;
        let next = search.run(nodes, meter, &must_stop);
        if must_stop() {
            return found;
        }
        found = next;
        took = meter.spent() - spent;
    }
}

/// Returns how many of the pairs can be placed without losing, if the first goes to `placement`.
fn lifetime(field: &MatchField, placement: Placement, pairs: &[Pair]) -> usize {
    let Some((&pair, later)) = pairs.split_first() else { return 0 };
    let mut next = *field;
    next.play(pair, placement);
    if next.field.is_lost() {
        return 0;
    }
    let mut longest = 0;
    for placement in next.reachable() {
        if longest < later.len() {
            longest = longest.max(lifetime(&next, placement, later));
        }
    }
    1 + longest
}

/// Returns the chain of each move as the reference plays it, or `None` if one cannot be reached.
fn replay_in_reference(start: &MatchField, moves: &[Move]) -> Option<Vec<Chain>> {
    let field = reference::Field::new(&start.field.layout());
    let mut field = reference::MatchField { field, row_14: start.row_14() };
    let mut chains = Vec::new();
    for &Move { pair, placement } in moves {
        if !field.reachable().contains(&placement) {
            return None;
        }
        chains.push(field.play(pair, placement));
    }
    Some(chains)
}
