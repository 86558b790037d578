//! Nazo Puyo's field and the reference's verdicts, where the generated puzzles do not look.

use std::collections::BTreeSet;

use tilefall_core::nazo::{Puzzle, parse_steps};
use tilefall_core::tsu::{GARBAGE, HEIGHT, Layout, Pair, Puyo, WIDTH};
use tilefall_core::{Cell, Colour, EMPTY, Grid, Rng, Tiles};
use tilefall_engine::nazo::Board;
use tilefall_engine::tsu;
use tilefall_reference::nazo::{Game, Verdict, replay};

pub fn puzzle(rows: &str, steps: &str, goal: &str) -> Puzzle {
    Puzzle::new(rows.parse().unwrap(), parse_steps(steps).unwrap(), goal.parse().unwrap()).unwrap()
}

#[test]
fn cells_outside_the_field_are_empty() {
    let board = Board::new(&"RGBYPO\n".repeat(HEIGHT).parse().unwrap());
    assert_eq!((board.width(), board.height()), (WIDTH, HEIGHT));
    for (column, row) in [(WIDTH, 0), (0, HEIGHT), (0, 16), (8, 0), (usize::MAX, usize::MAX)] {
        assert_eq!(board.get(Cell::new(column, row)), EMPTY);
    }
}

#[test]
fn the_triggers_are_the_placements_that_pop() {
    let mut rng = Rng::new(1);
    let colours = [Puyo::Red as Colour, Puyo::Green as Colour, Puyo::Purple as Colour, GARBAGE];
    let mut false_alarms = 0;
    for _ in 0..60 {
        let floor = [0, 0, 2, 9][rng.below(4)];
        let heights: [usize; WIDTH] = std::array::from_fn(|_| floor + rng.below(4));
        let grid = Grid::from_fn(WIDTH, HEIGHT, |Cell { column, row }| match row {
            _ if row >= heights[column] => EMPTY,
            _ if row < floor => GARBAGE,
            _ => colours[rng.below(6).saturating_sub(2)],
        });
        let board = Board::new(&Layout::of(&grid).unwrap());
        for child in [Puyo::Red, Puyo::Green] {
            let pair = Pair { axis: Puyo::Red, child };
            let triggers = Vec::from_iter(board.triggers(pair));
            for to in tsu::placements(Pair { axis: Puyo::Red, child: Puyo::Green }) {
                let pops = board.play(pair, to, |_| {}).1 > 0;
                let is_listed = triggers.contains(&to);
                if child == Puyo::Red && is_listed && !pops {
                    false_alarms += 1;
                } else {
                    assert_eq!(is_listed, pops, "{pair:?} at {to:?} on {grid:?}");
                }
            }
        }
    }
    // This is as the engine reported it. More would be right too, but slower.
    assert_eq!(false_alarms, 110);
}

#[test]
fn a_replay_says_how_and_where_the_line_ends() {
    let field = "....O.\n".repeat(2) + &"..O.O.\n".repeat(11);
    let puzzle = puzzle(&field, "RR,RR", "clear red");
    let lost = "step 2 loses the game: column 3, row 12 is filled";
    let unreachable = "the pair of step 2 cannot be steered to its place";
    let missed = "the goal is not met by step 2, which is the last";
    for (line, verdict, name, words, played) in [
        ("1N 1N", Verdict::Solved(2), "solved", "the goal is met at step 2", 2),
        ("1N", Verdict::Unplaced(2), "unplaced", "the pair of step 2 is not placed", 1),
        ("1N 6N", Verdict::Unreachable(2), "unreachable", unreachable, 1),
        ("1N 3N", Verdict::Lost(2), "lost", lost, 2),
        ("1N 4N", Verdict::Missed(2), "missed", missed, 2),
    ] {
        let (found, turns) = replay(&puzzle, &line.parse().unwrap());
        assert_eq!((found, found.step(), turns.len()), (verdict, 2, played));
        assert_eq!((found.name(), found.to_string().as_str()), (name, words));
    }
}

#[test]
fn a_puyo_may_join_three_groups_of_which_one_is_a_pair() {
    let board = Board::new(&"RR.R..\nOORO..".parse().unwrap());
    let pair = Pair { axis: Puyo::Red, child: Puyo::Green };
    let pops = tsu::placements(pair).filter(|&to| board.play(pair, to, |_| {}).1 > 0);
    let pops = BTreeSet::from_iter(pops);
    assert_eq!(pops.len(), 3);
    assert_eq!(BTreeSet::from_iter(board.triggers(pair)), pops);
}

#[test]
fn one_tall_column_is_enough_to_block_a_pair() {
    let pair = Pair { axis: Puyo::Red, child: Puyo::Green };
    for row in ["O.....\n", ".O....\n", "...O..\n", "....O.\n", ".....O\n"] {
        let puzzle = puzzle(&row.repeat(12), "RG", "clear all");
        let placements = Vec::from_iter(Board::new(puzzle.layout()).placements(pair).map(Some));
        assert_eq!(placements, Game::new(&puzzle).choices());
    }
}
