//! The engine's promises that no generated case asks about.

use std::collections::BTreeMap;

use tilefall_core::link::Query;
use tilefall_core::puyo::{BadPair, Pair};
use tilefall_core::{Cell, Grid, Position, Rng, Tiles, unwatched};
use tilefall_engine::samegame::{Board, Rules};
use tilefall_engine::{Backend, puyo, shisen, tsu};
use tilefall_formats::link;
use tilefall_lockstep::harness::{Case, Session};

fn position(width: usize, height: usize, colours: usize) -> Position {
    let colour = |cell: Cell| ((cell.column + cell.row) % colours + 1) as u32 * 100;
    Position::new(Grid::from_fn(width, height, colour)).unwrap()
}

#[test]
fn bitboards_hold_16x16_in_7_colours() {
    let fastest = Backend::available().next().unwrap();
    assert_eq!(Board::new(&position(16, 16, 7)).backend(), fastest);
    for beyond in [position(17, 16, 7), position(16, 17, 7), position(16, 16, 8)] {
        assert_eq!(Board::new(&beyond).backend(), Backend::Large);
        let refusal = Board::with_backend(&beyond, Backend::Portable).unwrap_err();
        assert!(refusal.to_string().contains("the portable back end"));
    }
}

#[test]
fn every_back_end_can_be_asked_for() {
    let backends: Vec<Backend> = Backend::available().collect();
    assert!(backends.ends_with(&[Backend::Portable, Backend::Large]));
    for backend in backends {
        let board =
            Board::with_backend(&position(2, 2, 2), backend).unwrap().with_rules(Rules::Schadd);
        assert_eq!((board.backend(), board.rules()), (backend, Rules::Schadd));
    }
}

#[test]
fn a_tie_goes_to_the_first_group_even_if_it_is_found_last() {
    // Bitboards find the four 1s together with the 2s, and the five 1s only after that.
    let board: Position = "111141111122222".parse().unwrap();
    for backend in Backend::available() {
        let largest = Board::with_backend(&board, backend).unwrap().largest_group().unwrap();
        assert_eq!((largest.anchor, largest.size), (Cell::new(5, 0), 5));
    }
}

#[test]
fn playouts_take_each_group_equally_often() {
    // The hook of 1s has two tiles that look like anchors, and the 2s have none to spare.
    let board: Position = "11144\n23153\n26113\n21157".parse().unwrap();
    for backend in Backend::available() {
        let board = Board::with_backend(&board, backend).unwrap();
        let mut rng = Rng::new(1);
        let mut first_moves = BTreeMap::new();
        for _ in 0..2000 {
            let mut first = None;
            board.clone().playout_with(&mut rng, |anchor, _| first = first.or(Some(anchor)));
            *first_moves.entry(first.unwrap()).or_insert(0) += 1;
        }
        assert!(first_moves.keys().copied().eq(board.groups().map(|group| group.anchor)));
        assert!(first_moves.values().all(|times| (430..570).contains(times)), "{first_moves:?}");
    }
}

#[test]
fn a_bad_pair_is_refused_and_changes_nothing() {
    for pair in [
        Pair::Vertical { column: 2, top: 1, bottom: 1 },
        Pair::Vertical { column: 0, top: 0, bottom: 1 },
        Pair::Vertical { column: 0, top: 1, bottom: 0 },
        Pair::Horizontal { column: 1, left: 1, right: 1 },
        Pair::Horizontal { column: usize::MAX, left: 1, right: 1 },
        Pair::Horizontal { column: 0, left: 1, right: 0 },
    ] {
        let mut field = puyo::Field::new(2, 2);
        let mut reference = tilefall_reference::puyo::Field::new(2, 2);
        assert_eq!(field.drop_pair(pair), Err(BadPair(pair)));
        assert_eq!(reference.drop_pair(pair, unwatched), Err(BadPair(pair)));
        assert_eq!([field.to_grid(), reference.to_grid()], [Grid::new(2, 2), Grid::new(2, 2)]);
    }
}

/// Both Tsu engines are written from the rules, so their tables are held to figures worked by hand.
#[test]
fn tsu_steps_score_as_the_rules_say() {
    for (field, links, score) in [
        ("RRRR..", 0, 40),
        ("RRRR..", 1, 40 * 8),
        ("RRRR..", 2, 40 * 16),
        ("RRRR..", 4, 40 * 64),
        ("RRRR..", 34, 40 * 999),
        ("RRRRRO", 0, 50 * 2),
        ("RRRRR.\nRRRRR.", 0, 100 * 7),
        ("RRRRR.\nRRRRRR", 0, 110 * 10),
        ("RRRRR.\nGGGGO.\nRRRRRR", 0, 150 * (3 + 2 + 3)),
        ("RRRR..\nGGGG..\nRRRR..", 0, 120 * 3),
        ("RRRR..\nGGGG..\nBBBB..\nYYYY..\nPPPP..", 0, 200 * 24),
    ] {
        let layout = field.parse().unwrap();
        let before = tsu::Chain { links, score: 0 };
        let by_engine = tsu::Field::new(&layout).pop(&mut before.clone());
        let by_reference =
            tilefall_reference::tsu::Field::new(&layout).pop(&mut before.clone(), unwatched);
        assert_eq!([by_engine, by_reference].map(|pop| pop.unwrap().score), [score; 2], "{field}");
    }
}

#[test]
fn a_tsu_pair_has_22_placements_or_11() {
    let count = |child| tsu::placements(tsu::Pair { axis: tsu::Puyo::Red, child }).count();
    assert_eq!([tsu::Puyo::Blue, tsu::Puyo::Red].map(count), [22, 11]);
}

#[test]
fn cells_just_past_a_full_bitboard_are_empty() {
    let board = Board::new(&position(16, 16, 7));
    assert_eq!([Cell::new(0, 16), Cell::new(16, 0)].map(|cell| board.get(cell)), [0, 0]);
}

#[test]
fn a_path_goes_around_a_wall_of_any_length_unless_it_is_cut_off() {
    for (length, is_upright) in
        (1..200).step_by(7).flat_map(|length| [(length, true), (length, false)])
    {
        let turned = |a, b| if is_upright { Cell::new(a, b) } else { Cell::new(b, a) };
        let corner = turned(3, length + 2);
        let from = turned(0, 0);
        let to = turned(2, 0);
        let mut grid = Grid::new(corner.column, corner.row);
        for cell in (0..length).map(|along| turned(1, along)).chain([from, to]) {
            grid[cell] = 1;
        }
        let mut closed = grid.clone();
        closed[turned(0, length)] = 2;
        let cases =
            [grid, closed].map(|grid| link::Case { grid, queries: vec![Query { from, to }] });
        link::Input(cases.into()).verify("link", &mut Session::default()).unwrap();
    }
}

#[test]
fn a_test_with_no_engine_is_no_pass() {
    let case = link::Input::parse(b"1 2  7 7  1  1 1 1 2").unwrap();
    assert!(case.check(&|_| Vec::new(), &mut Session::default()).is_err());
}

#[test]
fn a_watcher_may_look_past_the_popstar_board() {
    let mut game = tilefall_reference::popstar::Game::new(tilefall_reference::Mode::Corrected);
    game.load(&position(2, 2, 1)).unwrap();
    let click = tilefall_core::popstar::Click { row: 1, column: 1 };
    let mut seen = Vec::new();
    game.click(click, |_, tiles| seen.push(tiles.get(Cell::new(9, 9)))).unwrap();
    assert_eq!(seen, [0; 3]);
}

#[test]
fn the_total_score_has_the_ending_only_once_the_game_is_over() {
    let mut board = "RRRGG".parse::<Board>().unwrap().with_rules(Rules::Popstar);
    let totals = [(); 2].map(|()| {
        board.click(Cell::new(0, 0));
        board.total_score()
    });
    assert_eq!(totals, [45, 45 + 20 + 2000]);
}

#[test]
fn a_chain_is_charged_for_each_tile_that_falls() {
    let mut field = puyo::Field::new(2, 6);
    for (bottom, top) in [(4, 1), (1, 1), (2, 3)] {
        field.drop_pair(Pair::Vertical { column: 0, top, bottom }).unwrap();
    }
    // This pops the 1s from under the 2 and the 3.
    let last = Pair::Vertical { column: 1, top: 1, bottom: 5 };
    assert_eq!(field.clone().drop_pair_within(last, &mut 1), Ok(None));
    let mut falls_left = 5;
    let chain = field.drop_pair_within(last, &mut falls_left).unwrap().unwrap();
    assert_eq!((chain.links, chain.popped, falls_left), (1, 4, 3));
}

#[test]
fn a_shisen_board_keeps_its_direction_and_its_walls_in_a_binary_format() {
    for gravity in shisen::Direction::ALL.iter().copied().map(Some).chain([None]) {
        for wall in [None, Some(2)] {
            let rules = shisen::Rules::default().with_gravity_towards(gravity).with_wall(wall);
            let deal = shisen::Deal::new("121".parse().unwrap(), rules).unwrap();
            let board = shisen::Board::new(&deal);
            let mut buffer = [0; 64];
            let saved = postcard::to_slice(&board, &mut buffer).unwrap();
            assert_eq!(postcard::from_bytes(saved), Ok(board));
        }
    }
}

#[test]
fn a_shisen_board_with_walls_prints_as_rows_or_if_it_is_one_column_as_lists() {
    let printed = |rows: &[&[u32]]| {
        let rules = shisen::Rules::default().with_wall(Some(2));
        let deal = shisen::Deal::new(Grid::from_rows(rows).unwrap(), rules).unwrap();
        shisen::Board::new(&deal).to_string()
    };
    assert_eq!(printed(&[&[1, 2]]), "2x1\n1 #\n");
    assert_eq!(printed(&[&[1], &[2]]), "[[\"1\"], [\"#\"]]\n");
}

#[test]
fn the_reference_s_largest_group_has_at_least_two_tiles() {
    let size = |text: &str| {
        let game = tilefall_reference::samegame::Game::new(&text.parse().unwrap(), Rules::Standard);
        game.largest_group().map(|group| group.size)
    };
    assert_eq!(["RRGGG", "RG"].map(size), [Some(3), None]);
}

#[test]
fn a_match_may_start_from_any_field() {
    let field: tsu::Field = "RGB...".parse().unwrap();
    assert_eq!(tsu::MatchField::from(field), tsu::MatchField::new(field, [false; 6]));
}
