//! What a failure prints: the first value that differs and a picture of its place, on two screens.

use tilefall_core::link::{Path, Point, Query};
use tilefall_core::samegame::Rules;
use tilefall_core::tsu::Puyo;
use tilefall_core::{Cell, Colour, Grid, Position, Tiles};
use tilefall_engine::{samegame, tsu};
use tilefall_formats::link::{Case as Queries, Input};
use tilefall_lockstep::games::link::{QueryMove, QueryReply};
use tilefall_lockstep::games::samegame::{Move, MoveReply, Script};
use tilefall_lockstep::games::tsu::verify_pairs;
use tilefall_lockstep::harness::{Case, Failure, Mismatch, Player, Session, Watch};

use crate::only;

/// What the command adds to a failure: a heading, and how to reproduce it.
const FRAME: usize = 200;

/// Prints a failure, and checks that it fits on two screens and holds each of these.
#[track_caller]
fn assert_readable(failure: &Failure, parts: &[&str]) {
    let report = failure.to_string();
    assert!(report.len() + FRAME < Failure::MOST_BYTES, "{} bytes:\n{report}", report.len());
    assert!(report.lines().count() <= 100, "{report}");
    assert!(report.lines().all(|line| line.len() < 900 && !line.contains('\u{1b}')), "{report}");
    for part in parts {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}

/// The failure of a case as it stands, since shrinking may run out of time on a large one.
fn failure<C: Case>(case: &C, subject: &C::Subject) -> Failure {
    let mismatch = case.check(subject, &mut Session::default()).unwrap_err();
    Failure::new("test", case.to_string(), mismatch)
}

/// Keeps a move's points in 16 bits.
struct Wrapping(samegame::Board);

impl Player<Move> for Wrapping {
    fn play(&mut self, step: &Move, watch: Option<Watch<'_>>) -> MoveReply {
        let mut reply = self.0.play(step, watch);
        reply.points %= 1 << 16;
        reply
    }

    fn tiles(&self) -> &dyn Tiles {
        &self.0
    }
}

#[test]
fn a_wrapped_score_is_named_among_thousands_of_groups() {
    let colour = |cell: Cell| match cell.column {
        150..152 => 9,
        column => (1 + (column + cell.row / 2) % 2) as Colour,
    };
    let board = Position::new(Grid::from_fn(200, 60, colour)).unwrap();
    let script = Script::of_clicks(board, Rules::Popstar, &[Cell::new(150, 40)]);
    let engines = |(board, rules): &(Position, Rules)| {
        only(Wrapping(samegame::Board::new(board).with_rules(*rules)))
    };
    let failure = failure(&script, &engines);
    let values = "(click row 41, column 151), points\n  expected: 72000\n  wrong: 6464\n";
    assert_readable(&failure, &[values, "[9]", "click 41 151", "--json"]);
    assert_eq!(Script::parse(failure.case.as_bytes()).unwrap(), script);
}

#[test]
fn a_wrong_pair_sequence_names_its_first_wrong_pair() {
    let mut known = tsu::esports_pairs(7);
    let dealt = known[96].child;
    let other = if dealt == Puyo::ALL[0] { Puyo::ALL[1] } else { Puyo::ALL[0] };
    known[96..].iter_mut().for_each(|pair| pair.child = other);
    let failure = verify_pairs(7, &known, &mut Session::default()).unwrap_err();
    let values = format!("pair 97, child\n  expected: {other:?}\n  engine: {dealt:?}\n");
    assert_readable(&failure, &[&values]);
}

/// Gives one reply, whatever the query.
struct Stubborn(Grid, QueryReply);

impl Player<QueryMove> for Stubborn {
    fn play(&mut self, _: &QueryMove, _: Option<Watch<'_>>) -> QueryReply {
        self.1
    }

    fn tiles(&self) -> &dyn Tiles {
        &self.0
    }
}

const NO: QueryReply = QueryReply { yes: false, path: None };

/// The failure of this reply to a query, on three long rows with other tiles where `is_wall`.
fn link_failure(query: Query, is_wall: fn(Cell) -> bool, reply: QueryReply) -> Failure {
    let grid = Grid::from_fn(300, 3, |cell| match [query.from, query.to].contains(&cell) {
        true => 1,
        false => 2 * Colour::from(is_wall(cell)),
    });
    let input = Input(vec![Queries { grid, queries: vec![query] }]);
    failure(&input, &move |grid: &Grid| only(Stubborn(grid.clone(), reply)))
}

#[test]
fn a_missed_link_is_drawn_with_both_ends_and_its_turns() {
    let query = Query { from: Cell::new(36, 0), to: Cell::new(128, 2) };
    let failure = link_failure(query, |cell| cell.row == 1 && cell.column != 250, NO);
    assert_readable(&failure, &["columns 32-42, 124-134, 246-255 of 300", "┐", "┘"]);
    assert_eq!(failure.to_string().matches("[1]").count(), 2, "{failure}");
}

#[test]
fn a_false_link_is_drawn_with_the_tile_in_its_way() {
    let query = Query { from: Cell::new(36, 0), to: Cell::new(280, 0) };
    let path = Path::through([query.from, query.from, query.to, query.to].map(Point::from));
    let yes = QueryReply { yes: true, path: Some(path) };
    let failure = link_failure(query, |cell| cell.column == 128, yes);
    assert_readable(&failure, &["columns 32-42, 124-134, 276-285 of 300", "─2─"]);
}

#[test]
fn a_picture_holds_the_cells_that_differ_whatever_the_board() {
    for (width, height) in [(4, 4), (16, 16), (39, 38), (4, 1000), (1000, 4), (300, 300)] {
        for colour in [1, 99, Colour::MAX] {
            let grid = Grid::from_fn(width, height, |_| colour);
            let mut wrong = grid.clone();
            wrong[Cell::new(1, 1)] = 7;
            wrong[Cell::new(width - 1, height - 1)] = 8;
            let input = Input(vec![Queries { grid, queries: Vec::new() }]);
            let failure = failure(&input, &move |_: &Grid| only(Stubborn(wrong.clone(), NO)));
            let place = format!("loading the board, row 1, column {width}\n");
            assert_readable(&failure, &[&place, "wrong: a tile of colour 8", "7]", "8]"]);
        }
    }
}

#[test]
fn a_panic_shows_where_its_values_differ() {
    let input = Input(vec![Queries { grid: Grid::new(1, 1), queries: Vec::new() }]);
    let unequal = failure(&input, &|_: &Grid| {
        let right = vec![1; 100_000];
        let mut left = right.clone();
        left[54_320] = 2;
        assert_eq!(left, right);
        Vec::new()
    });
    assert_readable(&unequal, &["item 54321\n  expected: 1\n  its left side: 2\n"]);
    let long = failure(&input, &|_: &Grid| panic!("start{}end", "\u{1b}é\n".repeat(9000)));
    assert_readable(&long, &["an engine: start", "end\n"]);
}

#[test]
fn no_part_can_make_a_report_long() {
    let long = "😀\u{202e}".repeat(5000);
    let board = Grid::from_fn(100, 100, |_| Colour::MAX);
    let other = Grid::from_fn(100, 100, |cell| Colour::MAX - Colour::from(cell.row == cell.column));
    let texts = ["a", "b"].map(|middle| format!("{long}{middle}{long}"));
    for (lines, width) in [(1, 100_000), (7, 420), (40, 79), (40, 1000), (41, 1000), (100_000, 1)] {
        let case = ("x".repeat(width) + "\n").repeat(lines);
        let boards = Mismatch::of_values(&long, &long, &board, &other);
        assert_readable(&Failure::new("test", case.clone(), boards), &["[4294967294]"]);
        let texts = Mismatch::new(&long, &long, &texts[0], &texts[1]);
        assert_readable(&Failure::new("test", case, texts), &["character 10001", "}a😀", "}b😀"]);
    }
}
