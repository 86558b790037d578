//! The stages of the search, and the order in which they run.
//!
//! | File | What it does |
//! | --- | --- |
//! | `incumbent.rs` | Holds the best line so far, which every stage tries to beat |
//! | `greedy.rs` | Plays the greedy game, which is the first line |
//! | `branch_and_bound.rs` | Proves a line optimal on a small board |
//! | `playouts.rs` | Searches a board that does not fit bitboards |
//! | `restarts.rs` | Divides the budget among beam searches, and keeps a population of lines |
//! | `tabu_selector.rs` | Chooses the tabu colour of each restart |
//! | `partial_line.rs` | Removes the moves in a few columns from a line, to search them again |
//! | `guide.rs` | Steers a beam search towards the good parts of a known line |
//! | `tracked_board.rs` | Follows the columns of a board as they close |
//! | `worker.rs` | Runs one thread's beam searches, and sets their width from the budget |
//! | `beam.rs` | Runs one beam search, a level at a time |
//! | `expansion.rs` | Plays and evaluates the moves of one level |
//! | `history.rs` | Prunes the moves that were poor in a similar position |
//! | `splits.rs` | Prunes the moves that give up too much of the tabu colour |
//! | `cutoff.rs` | Prunes the positions that cannot beat a known line |
//! | `top_k.rs` | Selects the positions of the next level |

mod beam;
mod branch_and_bound;
mod cutoff;
mod expansion;
mod greedy;
mod guide;
mod history;
mod incumbent;
mod partial_line;
mod playouts;
mod restarts;
mod splits;
mod tabu_selector;
mod top_k;
mod tracked_board;
mod worker;

use rayon::prelude::*;
use tilefall_engine::samegame::Board;
use tilefall_engine::{Cell, Rng};

pub(super) use self::beam::{BeamSearch, LevelSettings};
pub(super) use self::cutoff::Aspiration;
pub(super) use self::incumbent::Incumbent;
use self::tabu_selector::TabuSelector;
use self::worker::Worker;
use super::evaluation::{Network, Strategy};
use super::internals::Probe;

/// The width of the first beam search.
const FIRST_BEAM_WIDTH: usize = 16;
/// The memory of the first beam search. Fewer workers are used if each would get less than this.
const MIN_BEAM_MEMORY: usize = 1 << 19;

/// Runs the stages up to branch and bound, on this thread and within `memory` bytes. Returns whether
/// the incumbent is proved optimal.
pub(super) fn try_proof(
    best: &mut Incumbent<'_>,
    network: &Network,
    rng: &mut Rng,
    memory: usize,
    probe: Probe<'_>,
) -> bool {
    let meter = best.meter;
    if best.root.bit_planes().is_some() && !probe.skips_first_beam {
        // A good first line lets branch and bound prune more, and shows how long a good game is.
        let settings = |_, _| LevelSettings {
            width: if meter.is_exhausted() { 1 } else { FIRST_BEAM_WIDTH },
            strategy: Strategy::DEFAULT,
        };
        let mut beam = BeamSearch::new(best.goal, network, MIN_BEAM_MEMORY, rng.next_u64());
        if let Some(line) = beam.search(&best.root, meter, Aspiration::NONE, settings) {
            best.offer(line);
        }
    }
    branch_and_bound::prove(best, memory, probe)
}

/// Improves the incumbent within its budget and `memory` bytes, and returns whether it is proved
/// optimal. It uses the threads of the current rayon pool.
pub(super) fn improve<'a>(
    best: &mut Incumbent<'a>,
    network: &'a Network,
    rng: &mut Rng,
    memory: usize,
) -> bool {
    let goal = best.goal;
    let meter = best.meter;
    if best.root.bit_planes().is_none() {
        let mut beam = BeamSearch::new(goal, network, memory, rng.next_u64());
        return playouts::search(best, &mut beam, rng);
    }
    let threads = rayon::current_num_threads().min(memory / MIN_BEAM_MEMORY).max(1);
    let seeds = Vec::from_iter((0..threads).map(|_| rng.next_u64()));
    let worker = |seed| {
        Worker::new(
            BeamSearch::new(goal, network, memory / threads, seed),
            meter.for_thread(threads),
        )
    };
    let workers = seeds.into_par_iter().map(worker).collect();
    restarts::search(best, workers, TabuSelector::new(&best.root, goal, network), rng)
}

/// Returns the board after these moves.
fn after(board: &Board, moves: &[Cell]) -> Board {
    let mut board = board.clone();
    for &cell in moves {
        board.click(cell);
    }
    board
}
