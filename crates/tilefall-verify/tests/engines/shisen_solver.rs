//! The Shisen-Sho solver's shortcuts. Verify checks each one that is taken, and these that they are.

use std::cell::RefCell;

use tilefall_core::shisen::{Deal, Rules};
use tilefall_core::{Colour, Grid};
use tilefall_solve::Budget;
use tilefall_solve::shisen::internals::{self, Event, Limits, Probe};
use tilefall_solve::shisen::{Verdict, solve};

const WALL: Colour = 9;

/// Returns a deal of one row, with no margin, from a digit for each cell.
fn row(digits: &str) -> Deal {
    let cells = Vec::from_iter(digits.chars().map(|digit| digit.to_digit(10).unwrap()));
    let rules = Rules::default().with_margin(false).with_wall(Some(WALL));
    Deal::new(Grid::from_rows([cells]).unwrap(), rules).unwrap()
}

/// Solves the deal, and returns what `note` makes of each step.
fn notes<T>(deal: &Deal, limits: Limits, note: impl Fn(Event<'_>) -> Option<T>) -> Vec<T> {
    let notes = RefCell::new(Vec::new());
    let watch = |event: Event<'_>| notes.borrow_mut().extend(note(event));
    let probe = Probe { limits, watch: Some(&watch) };
    assert_ne!(internals::solve(deal, Budget::Nodes(1000), probe).unwrap(), Verdict::Unknown);
    notes.into_inner()
}

#[test]
fn an_odd_kind_or_a_deadlock_needs_no_search() {
    for digits in ["111", "1212"] {
        assert_eq!(solve(&row(digits), Budget::Nodes(0)).unwrap(), Verdict::Unsolvable);
    }
}

#[test]
fn relaxations_drop_the_commonest_kinds_and_keep_the_walls() {
    let limits = Limits { ordinary_kind: 2, ..Limits::default() };
    let relaxations = notes(&row("1111112222933"), limits, |event| match event {
        Event::Relaxation(deal) => Some(deal.grid().clone()),
        _ => None,
    });
    let expected = ["0000002222933", "0000000000933"].map(|digits| row(digits).grid().clone());
    assert_eq!(relaxations, expected);
}

#[test]
fn a_run_that_is_twice_as_long_comes_half_as_often() {
    let limits = Limits { shortest_run: Some(1), ..Limits::default() };
    let steps = notes(&row("1111222233334444"), limits, |event| match event {
        Event::Run { .. } => Some(' '),
        Event::Visit { .. } => Some('.'),
        _ => None,
    });
    let runs = String::from_iter(steps);
    assert_eq!(Vec::from_iter(runs.split_whitespace().map(str::len)), [1, 2, 1, 4, 1, 2, 1, 8]);
}

#[test]
fn lost_positions_are_stored_while_there_is_room() {
    let stored = |table_bytes| {
        let limits = Limits { table_bytes, ..Limits::default() };
        notes(&row("1119111"), limits, |event| matches!(event, Event::Stored(_)).then_some(()))
            .len()
    };
    let [none, some, all] = [0, 1000, 1 << 20].map(stored);
    assert!(none == 0 && 0 < some && some < all, "{none}, {some}, {all}");
}

#[test]
fn a_position_is_tested_for_a_deadlock_once_its_moves_have_cost_enough() {
    let nodes_to_find_one = |nodes_before_test| {
        let limits = Limits { nodes_before_test, ..Limits::default() };
        let steps = notes(&row("1119111"), limits, |event| match event {
            Event::Visit { .. } => Some(false),
            Event::Deadlock(_) => Some(true),
            _ => None,
        });
        steps.iter().position(|&is_deadlock| is_deadlock)
    };
    // Any first move leaves a tile alone on its side of the wall.
    assert_eq!([0, 1, 7].map(nodes_to_find_one), [Some(2), Some(3), None]);
}

#[test]
fn a_kind_that_can_go_at_once_is_taken_unless_it_is_huge() {
    let tiles_at_safe_pairs = |deal: &Deal, huge_kind| {
        notes(deal, Limits { huge_kind, ..Limits::default() }, |event| match event {
            Event::SafePair(board, _) => Some(board.remaining()),
            _ => None,
        })
    };
    let six = row("111111");
    let with_margin = Deal::new(six.grid().clone(), Rules::default().with_margin(true)).unwrap();
    assert_eq!(tiles_at_safe_pairs(&with_margin, 6), [6, 4, 2]);
    assert_eq!(tiles_at_safe_pairs(&six, 6), [4, 2]);
    assert_eq!(tiles_at_safe_pairs(&six, 3), [2]);
}
