//! What every problem must do.

use std::collections::{BTreeSet, HashMap};

use tilefall_draw::{Scene, Spot};
use tilefall_lockstep::generate::{Choices, Shape};
use tilefall_lockstep::harness::Session;

use crate::{InputSpec, PROBLEMS, Rows, Schedule, Scope, problem_named};

#[test]
fn an_example_within_the_statement_is_valid_or_refused() {
    let sizes = [(1, 1), (1, 2), (4, 4), (5, 5), (20, 20), (4, 20), (15, 10), (299, 299)];
    let sizes = sizes.into_iter().chain([(999, 1), (1000, 1), (1, 1000), (1, 1001)]);
    let sizes = sizes.chain([(6, 12), (10, 1), (10, 100), (10, 101), (75, 75), (76, 1)]);
    let sizes = Vec::from_iter(sizes.map(Some).chain([None; 10]));
    let colours = [1, 2, 3, 6, 7, i32::MAX as u32, 1 << 31, u32::MAX].map(Some);
    for &problem in PROBLEMS {
        let mut made = 0;
        for number in 0..600 {
            let choices = &mut Choices::seeded(1, number);
            let spec = InputSpec {
                size: choices.pick(&sizes),
                colours: choices.pick(&colours).filter(|_| choices.one_in(2)),
                shape: Some(choices.pick(Shape::ALL)).filter(|_| choices.one_in(2)),
                moves: Some(choices.pick(&[0, 1, 49, 50])).filter(|_| choices.one_in(3)),
                boards: Some(choices.pick(&[1, 2])).filter(|_| choices.one_in(3)),
                min_group: Some(choices.pick(&[1, 10, 11, 1001])).filter(|_| choices.one_in(8)),
                ..InputSpec::default()
            };
            let Ok(input) = problem.example(spec, choices) else { continue };
            let verdict = problem.validate(input.to_string().as_bytes());
            assert!(verdict.is_ok(), "{problem} {spec:?}: {verdict:?}");
            made += 1;
        }
        assert!(made > 50, "{problem}: {made}");
    }
}

#[test]
fn an_example_keeps_to_the_description_even_beyond_the_statement() {
    let wide = InputSpec { scope: Scope::Wide, ..InputSpec::default() };
    for (name, spec, rule) in [
        ("samegame", InputSpec { size: Some((15, 9)), ..wide }, "a samegame board is 15x10"),
        ("mooyo", InputSpec { size: Some((9, 9)), ..wide }, "a mooyo board is 10xN"),
        ("puyo", wide.with_boards(2), "a puyo input has one board"),
    ] {
        let refusal = problem_named(name).unwrap().example(spec, &mut Choices::seeded(1, 0));
        assert_eq!(refusal.unwrap_err().to_string(), rule);
    }
}

#[test]
fn the_default_example_fits_a_screen_and_has_varied_answers() {
    for (&problem, seed) in PROBLEMS.iter().flat_map(|id| (1..=20).map(move |n| (id, n))) {
        let input = problem.example(InputSpec::default(), &mut Choices::seeded(seed, 0)).unwrap();
        let board = input.boards()[0];
        let answer = problem.answer(&*input).unwrap();
        let fewest_colours = if problem.description().rows == Rows::Drawn { 1 } else { 2 };
        assert!(board.tile_count() >= 10, "{input}");
        assert!(board.colour_counts().len() >= fewest_colours, "{input}");
        assert!(input.to_string().lines().count() <= 30, "{input}");
        match problem.description().answers_each_move {
            true => assert!(BTreeSet::from_iter(answer.lines()).len() >= 2, "{input}{answer}"),
            false => assert!(input.story(None, 0..0).unwrap().moves() >= 3, "{input}"),
        }
    }
}

#[test]
fn every_name_and_alias_is_one_problem_s() {
    for &problem in PROBLEMS {
        for name in problem.description().aliases.iter().chain([&problem.name()]) {
            assert_eq!(problem_named(name).unwrap().name(), problem.name());
        }
    }
}

#[test]
fn any_moves_are_drawn_as_in_the_whole_game() {
    for (&problem, number) in PROBLEMS.iter().flat_map(|id| [(id, 47), (id, 49)]) {
        let mut schedule = Schedule::new(problem, 1);
        // A small Puyo field grows for a while, and a later start draws it at that height.
        schedule.scope = if problem.has_one_answer() { Scope::Wide } else { Scope::Statement };
        let input = schedule.input(number);
        let mut session = Session::drawing(0..usize::MAX);
        input.play_in_lockstep(&mut session).unwrap();
        let whole = session.into_story();
        let texts = |scenes: &[Scene]| {
            Vec::from_iter(scenes.iter().map(|scene| (scene.opens_case, scene.to_string())))
        };
        for first in (0..whole.moves()).step_by(7) {
            let moves = first..whole.moves().min(first + 9);
            let part = input.story(None, moves.clone()).unwrap();
            assert_eq!(part.moves(), whole.moves());
            assert_eq!(texts(part.scenes()), texts(&whole.scenes()[moves]), "{problem}");
        }
    }
}

/// Lists the cells that a scene shows, by their panel, its label, their column and their row.
fn spots(scene: &Scene) -> HashMap<(usize, &str, isize, isize), Spot> {
    let mut spots = HashMap::new();
    for (index, panel) in scene.panels.iter().enumerate() {
        for (line, &row) in panel.spots.iter().zip(&scene.rows) {
            for (&spot, &column) in line.iter().zip(&scene.columns) {
                spots.insert((index, &*panel.label, column, row), spot);
            }
        }
    }
    spots
}

#[test]
fn a_large_board_is_drawn_without_the_reference_and_as_in_lockstep() {
    for problem in ["popstar", "puyo", "link", "uva710"] {
        let problem = problem_named(problem).unwrap();
        let square = InputSpec::of_size(66, 66);
        let spec = match problem.name() {
            "puyo" => square.with_shape(Shape::Noise, 4),
            "uva710" => square.with_moves(200),
            _ => square.with_shape(Shape::Blobs, 3).with_moves(200),
        };
        let input = problem.generate(&spec, &mut Choices::seeded(1, 0));
        let mut lockstep = Session::drawing(50..200);
        input.play_in_lockstep(&mut lockstep).unwrap();
        let mut alone = Session::drawing(50..200);
        input.draw(None, &mut alone).unwrap();
        assert_eq!(alone.tally.moves, 0, "{problem}");

        let expected = lockstep.into_story();
        let actual = alone.into_story();
        assert_eq!(actual.scenes().len(), 150, "{problem}");
        for (expected, actual) in expected.scenes().iter().zip(actual.scenes()) {
            assert_eq!(actual.caption, expected.caption);
            assert_eq!(actual.score, expected.score);
            // Lockstep centres on all that changes, so the two windows may only overlap.
            let expected_spots = spots(expected);
            let mut shared = spots(actual);
            shared.retain(|place, _| expected_spots.contains_key(place));
            assert!(shared.iter().all(|(place, spot)| expected_spots[place] == *spot));
            let shows_move = spots(actual).values().any(|spot| spot.marked);
            assert!(shows_move && !shared.is_empty(), "{expected}\n{actual}");
        }
    }
}

#[test]
fn one_move_costs_the_reference_one_move_or_one_small_game() {
    for &problem in PROBLEMS {
        let format = problem.description();
        let plays_whole_games = format.answers_each_move && format.height.is_some();
        let large = InputSpec::of_size(60, 60);
        let (spec, first) = if !format.answers_each_move {
            (InputSpec::default().with_moves(8), 1)
        } else if plays_whole_games {
            (InputSpec::of_boards(50).with_shape(Shape::Noise, 3), 900)
        } else if !format.has_many_boards {
            (large.with_shape(Shape::Noise, 3), 900)
        } else if format.rows == Rows::Drawn {
            (large.with_boards(2).with_moves(600), 900)
        } else {
            (large.with_boards(2).with_moves(600).with_shape(Shape::Noise, 3), 900)
        };
        let choices = &mut Choices::seeded(1, 0);
        let input = problem.generate(&spec, choices);
        let mut session = Session::drawing(first..first + 1);
        input.draw(None, &mut session).unwrap();
        let most = if plays_whole_games { 76 } else { 1 };
        assert!(session.tally.moves <= most, "{problem}: {}", session.tally.moves);
        assert_eq!(session.into_story().scenes().len(), 1, "{problem}");
    }
}
