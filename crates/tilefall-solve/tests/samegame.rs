//! Checks how well the SameGame solver plays. Its proofs are checked by verify's `samegame-solve`.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use tilefall_core::samegame::Rules;
use tilefall_core::{Colour, Grid, Position, Rng};
use tilefall_lockstep::games::samegame::Script;
use tilefall_lockstep::harness::{Case, Session};
use tilefall_solve::Budget;
use tilefall_solve::samegame::{Goal, Solver, refine, train};

fn random_board(seed: u64, width: usize, height: usize, colours: usize) -> Position {
    let mut rng = Rng::new(seed);
    Position::new(Grid::from_fn(width, height, |_| rng.below(colours) as Colour + 1)).unwrap()
}

#[test]
fn deep_games_pass_the_oracle_and_beat_greedy() {
    let mut session = Session::default();
    for (seed, &rules) in (0..).zip(Rules::ALL) {
        for (side, colours) in [(15, 5), (20, 4)] {
            let board = random_board(seed, side, side, colours);
            let solution = Solver::new(Budget::Nodes(100_000)).rules(rules).solve(&board).unwrap();
            assert!(
                solution.score > solution.greedy_score && !solution.proven,
                "{rules:?}: {solution:?}"
            );
            Script::of_clicks(board, rules, &solution.moves)
                .verify("samegame-play", &mut session)
                .unwrap();
        }
    }
    assert!(session.tally.coverage.contains_key("cleared board"));
}

#[test]
fn a_search_under_any_formulas_finishes_a_game_and_beats_greedy() {
    for text in [
        "standard --score n^2-3n+4",
        "tatham --score 32767n^3 --leftover-penalty 32767n^3",
        "standard --score 0 --clear-bonus 2147483647",
        "tatham --score -n^2+9n",
        "standard --score -n^2 --clear-bonus -5000 --leftover-penalty -n",
    ] {
        let solver = Solver::new(Budget::Nodes(100_000)).rules(text.parse().unwrap());
        let solution = solver.solve(&random_board(1, 12, 12, 4)).unwrap();
        assert!(solution.score > solution.greedy_score, "{text}: {solution:?}");
    }
}

/// Greedy play averages about 250 points on such boards, so this fails if the weight files do not
/// match the code.
#[test]
fn the_trained_networks_play_well() {
    let mean = |solver: Solver<'_>, side| {
        let solutions =
            (0..8).map(|seed| solver.solve(&random_board(seed, side, side, 5)).unwrap());
        let sums =
            solutions.fold((0, 0), |sums, found| (sums.0 + found.score, sums.1 + found.remaining));
        (sums.0 / 8, sums.1 / 8)
    };
    let solver = Solver::new(Budget::Nodes(300_000));
    assert!(mean(solver.clone(), 15).0 > 2700);
    assert!(mean(solver.clone().rules(Rules::Tatham), 15).0 > 1900);
    assert!(mean(solver.clone().rules(Rules::Popstar), 10).0 > 5300);
    assert_eq!(mean(solver.clear(true), 15).1, 0);
}

#[test]
fn a_budget_in_nodes_gives_one_answer() {
    let solver = Solver::new(Budget::Nodes(1_500_000)).threads(NonZeroUsize::new(3).unwrap());
    for (solver, board) in
        [(solver.clone(), random_board(1, 12, 12, 5)), (solver, random_board(1, 20, 4, 5))]
    {
        assert_eq!(solver.solve(&board).unwrap(), solver.solve(&board).unwrap());
    }
}

#[test]
fn a_search_that_is_stopped_or_short_of_memory_still_finishes_a_game() {
    let stop = AtomicBool::new(true);
    let board = random_board(1, 15, 15, 5);
    for solver in [
        Solver::new(Budget::Nodes(u64::MAX)).stop_on(&stop),
        Solver::new(Budget::Nodes(20_000)).memory(0),
    ] {
        let solution = solver.solve(&board).unwrap();
        assert!(solution.score >= solution.greedy_score && !solution.proven);
    }
}

#[test]
fn training_improves_play() {
    let mut returns = Vec::new();
    train(Goal::Clear, 12, 1, |mean| returns.push(mean));
    assert!(returns[11] > returns[0] + 50.0, "{returns:?}");
}

#[test]
fn the_expert_outplays_the_greedy_player_and_goes_on_from_its_weights() {
    let mut greedy = 0.0;
    let weights = train(Goal::Clear, 3, 1, |mean| greedy = mean);
    let mut expert = 0.0;
    let refined = refine(Goal::Clear, &weights, 1, 1, |mean| expert = mean).unwrap();
    assert!(expert > greedy + 100.0, "{expert} and {greedy}");
    assert!(refined != weights);
    assert!(refine(Goal::Clear, &weights, 0, 1, |_| {}).unwrap() == weights);
    assert_eq!(refine(Goal::Clear, &weights[1..], 1, 1, |_| {}), None);
}

/// The dealer replays its own line in the reference. The exact search is a second witness.
#[test]
fn every_size_is_dealt_full_and_can_be_cleared() {
    use tilefall_solve::samegame::deal;

    let small = (2..=5).flat_map(|width| (2..=5).map(move |height| (width, height)));
    for (seed, (width, height)) in (0..).zip(small.chain([(64, 2), (64, 3), (2, 64), (30, 30)])) {
        for colours in [3, 9] {
            let board = deal(width, height, colours, seed).unwrap();
            assert_eq!(board, deal(width, height, colours, seed).unwrap());
            assert_eq!((board.grid().width(), board.grid().tile_count()), (width, width * height));
            assert!(board.grid().colour_counts().iter().all(|&(colour, _)| colour <= colours));
            if width * height <= 25 {
                let solver = Solver::new(Budget::Nodes(1_000_000)).clear(true);
                assert_eq!(solver.solve(&board).unwrap().remaining, 0, "{}", board.grid());
            }
        }
    }
    assert_ne!(deal(15, 15, 5, 1).unwrap(), deal(15, 15, 5, 2).unwrap());
    for (width, height, colours) in [(1, 5, 3), (5, 65, 3), (5, 5, 2), (5, 5, 10)] {
        assert!(deal(width, height, colours, 1).is_err());
    }
}
