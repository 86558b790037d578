//! What the SameGame solver promises beyond a right verdict: that it reaches one, within its settings.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tilefall_core::{Cell, Colour, EMPTY, Grid, Position, Rng};
use tilefall_engine::Backend;
use tilefall_engine::samegame::Board;
use tilefall_solve::samegame::internals::{self, Event, Probe, upper_bound};
use tilefall_solve::samegame::{Goal, Solver};
use tilefall_solve::{Budget, Error};

fn random_board(width: usize, height: usize, colours: usize) -> Position {
    let mut rng = Rng::new(1);
    Position::new(Grid::from_fn(width, height, |_| rng.below(colours) as Colour + 1)).unwrap()
}

/// Returns a board that has one move, and is far below its upper bound.
fn chequered(width: usize, height: usize) -> Position {
    let colour = |Cell { column, row }| match column {
        0 => 3,
        _ => (column + row) as Colour % 2 + 1,
    };
    Position::new(Grid::from_fn(width, height, colour)).unwrap()
}

#[test]
fn a_proof_is_tried_on_up_to_256_tiles() {
    for (width, height) in [(10, 5), (9, 8), (16, 8), (16, 16), (17, 16)] {
        let is_tried = AtomicBool::new(false);
        let watch =
            |event: Event<'_>| _ = is_tried.fetch_or(matches!(event, Event::Expanded(_)), Relaxed);
        let probe = Probe { skips_first_beam: true, watch: Some(&watch) };
        let solver = Solver::new(Budget::Nodes(10));
        internals::solve(&solver, &chequered(width, height), probe).unwrap();
        assert_eq!(is_tried.into_inner(), width * height <= 256, "{width}x{height}");
    }
}

#[test]
fn a_proof_needs_memory_and_nodes() {
    let board = random_board(5, 4, 3);
    let proves = |solver: Solver<'_>| solver.solve(&board).unwrap().proven;
    assert!(proves(Solver::new(Budget::Nodes(3000))));
    assert!(!proves(Solver::new(Budget::Nodes(3000)).memory(1000)));
    assert!(!proves(Solver::new(Budget::Nodes(3000)).stop_on(&AtomicBool::new(true))));
    assert!(!proves(Solver::new(Budget::Nodes(1))));
}

#[test]
fn the_heuristics_prove_only_a_line_that_reaches_the_bound() {
    // Greedy play takes the Rs before they have met. Only the first board fits bitboards.
    for text in ["RRRGGR", "RRRGGRBBBBBBBBBBBB"] {
        let solve = |solver: Solver<'_>| {
            let probe = Probe { skips_first_beam: true, watch: None };
            internals::solve(&solver.memory(0), &text.parse().unwrap(), probe).unwrap()
        };
        let cleared = solve(Solver::new(Budget::Nodes(10_000)).clear(true));
        assert_eq!((cleared.remaining, cleared.proven), (0, true), "{text}");
        assert!(cleared.nodes < 5000, "it went on after the proof: {cleared:?}");
    }
    for board in [chequered(4, 4), chequered(17, 2)] {
        assert!(!Solver::new(Budget::Nodes(10)).memory(0).solve(&board).unwrap().proven);
    }
}

#[test]
fn the_seed_chooses_the_line() {
    let board = random_board(17, 4, 3);
    let line =
        |seed| Solver::new(Budget::Nodes(300)).memory(0).seed(seed).solve(&board).unwrap().moves;
    assert_eq!(line(1), line(1));
    assert_ne!(line(1), line(2));
}

#[test]
fn progress_is_reported_from_as_many_threads_as_were_asked_for() {
    let reports = Mutex::new(Vec::new());
    let solver = Solver::new(Budget::Nodes(100)).memory(0).threads(NonZeroUsize::new(3).unwrap());
    let report = |progress| {
        let threads = rayon::current_thread_index().map(|_| rayon::current_num_threads());
        reports.lock().unwrap().push((progress, threads));
    };
    let found = solver.solve_with(&chequered(4, 4), report).unwrap();
    let (last, threads) = reports.into_inner().unwrap().pop().unwrap();
    assert_eq!((last.score, last.remaining, threads), (found.score, found.remaining, Some(3)));
}

#[test]
fn a_board_may_have_65536_cells_and_its_empty_lines_cost_nothing() {
    let solve = |width, height| {
        let tile = |Cell { column, row }| match column < 16 && row < 16 {
            true => (column + row) as Colour % 2 + 1,
            false => EMPTY,
        };
        let board = Position::new(Grid::from_fn(width, height, tile)).unwrap();
        let has_planes = AtomicBool::new(false);
        let watch = |event: Event<'_>| {
            if let Event::Ending(board) = event {
                has_planes.store(board.bit_planes().is_some(), Relaxed);
            }
        };
        let probe = Probe { skips_first_beam: true, watch: Some(&watch) };
        internals::solve(&Solver::new(Budget::Nodes(10)), &board, probe)
            .map(|_| has_planes.into_inner())
    };
    assert!(solve(256, 256).unwrap());
    assert!(matches!(solve(257, 256), Err(Error::BadSize(_))));
}

/// Verify shows that the bound is never too low. One that is too high only loses proofs.
#[test]
fn the_upper_bound_is_as_tight_as_it_says() {
    let score = |rules: &str| Goal::Score(rules.parse().unwrap());
    for (goal, text, bound) in [
        (score("standard"), "RGRGR", 1 + 1000),
        (score("standard"), "RGRGRB", 1),
        (score("popstar"), "RGRGRB", 45 + 20 + 1980),
        // Pairs pay the most, at 7 for each tile.
        (score("tatham --score -n^2+9n"), "RGRGRB", 7 * 5),
        (Goal::Clear, "RGRYRB", -50 * 3),
    ] {
        for backend in Backend::available() {
            let board = Board::with_backend(&text.parse().unwrap(), backend).unwrap();
            assert_eq!(upper_bound(goal, &board), bound, "{goal:?} on {text}");
        }
    }
}

#[test]
fn with_no_budget_the_greedy_game_and_the_first_beam_still_run() {
    let board = random_board(16, 4, 3);
    let mut greedy = Board::new(&board);
    while let Some(group) = greedy.largest_group() {
        greedy.click(group.anchor);
    }
    let [with_beam, without] = [false, true].map(|skips_first_beam| {
        let probe = Probe { skips_first_beam, watch: None };
        internals::solve(&Solver::new(Budget::Nodes(0)), &board, probe).unwrap()
    });
    assert_eq!([with_beam.greedy_score, without.score], [greedy.final_score(); 2]);
    assert!(with_beam.score > without.score);
}
