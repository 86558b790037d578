//! What agreement cannot check: literal mode's faulty answers, and where the C++ is undefined.

use tilefall_core::popstar::{Answer, Click};
use tilefall_core::{Grid, Position, unwatched};
use tilefall_judge::{Engine, RunError, problem_named};
use tilefall_reference::popstar::Game as Popstar;
use tilefall_reference::{Errata, Mode, Undefined, link};

/// The output, with `/` between its lines, and then the errata or the error.
fn run(problem: &str, engine: Engine, input: &str) -> String {
    let mut output = Vec::new();
    let ending = match problem_named(problem).unwrap().run(engine, input.as_bytes(), &mut output) {
        Ok(notes) => {
            notes.errata.iter().map(|erratum| erratum.name()).collect::<Vec<_>>().join(",")
        }
        Err(RunError::Undefined { cause, .. }) => format!("{cause:?}"),
        Err(error) => panic!("{error}"),
    };
    String::from_utf8(output).unwrap().replace('\n', "/") + &ending
}

#[track_caller]
fn check(problem: &str, input: &str, literal: &str, corrected: &str) {
    assert_eq!(run(problem, Engine::Literal, input), literal);
    assert_eq!(run(problem, Engine::Reference, input), corrected);
}

#[test]
fn each_erratum_makes_the_modes_differ() {
    let input = "2 2  1 2 1 2  1 1  1 1";
    check("popstar", input, "2/only one!/popstar-row-bound", "2/2/popstar-row-bound");
    let input = "1 0 5  2 1  5 5 5 5  1 1";
    check("popstar", input, "OutOfBounds(\"the columns\")", "4/popstar-stale-board");
    let input = "2 0 1 2 3 4  2 1 5 5 5 5 1 1";
    check("popstar", input, "only one!/popstar-stale-board", "4/popstar-stale-board");
    for click in ["1 0", "3 1", "-1 1", "1 -1"] {
        let input = format!("2 1  1 1 1 1  {click}");
        check("popstar", &input, "OutOfBounds(\"the columns\")", "empty!/popstar-off-board-click");
    }
    check("puyo", "2 3 3  0 0 1  0 0 2", "0/puyo-column-count", "1/1 3 1 2/puyo-column-count");
}

#[test]
fn no_erratum_fires_where_the_original_is_right() {
    for (input, output) in [
        ("2 3  1 1 1 1  0 1  1 3  2 2", "empty!/empty!/4/"),
        ("2 3  1 2 1 3  1 1  1 2  1 1", "2/empty!/only one!/"),
        ("3 2  1 2 3  1 4 4  1 5 6  1 1  2 1", "3/2/"),
    ] {
        check("popstar", input, output, output);
    }
    check("puyo", "2 3 3  1 0 0  2 0 0", "1/1 1 1 2/", "1/1 1 1 2/");
}

#[test]
fn the_original_plan_takes_odd_columns_shortest_first() {
    let plan = "8/1 3 1 3/1 3 1 1/1 3 1 1/1 1 2 1/1 1 3 2/1 1 3 3/1 1 3 3/1 2 1 3/";
    check("puyo", "3 3 3  2 0 0  2 1 0  1 3 3", plan, plan);
}

#[test]
fn numbers_must_fit_an_int() {
    check("popstar", "1 1  2147483648  1 1", "IntOverflow", "only one!/");
    check("popstar", "1 1  2147483647  1 2147483648", "IntOverflow", "empty!/");
    check("puyo", "1 1 2147483648  0", "IntOverflow", "0/");
    check("link", "1 1  2147483648  1  1 1 1 1", "IntOverflow", "YES/");
}

#[test]
fn boards_must_fit_the_original_s_arrays() {
    let out_of = |array| Err(Undefined::OutOfBounds(array));
    let click = |width, height| {
        let mut game = Popstar::new(Mode::Literal);
        game.load(&Position::new(Grid::from_fn(width, height, |_| 1)).unwrap())?;
        game.click(Click { row: 1, column: 1 }, unwatched)
    };
    assert_eq!(click(298, 1), Ok(Answer::Removed(298)));
    assert_eq!(click(299, 1), out_of("the visited marks"));
    assert_eq!(click(1, 300), out_of("the board"));
    assert_eq!(click(249, 200), Ok(Answer::Removed(49_800)));
    assert_eq!(click(250, 200), out_of("the list of found tiles"));

    let holds =
        |width| link::check_board(&Grid::new(width, 1), &Errata::new(Mode::Literal)).is_ok();
    assert_eq!([1009, 1010].map(holds), [true, false]);
}

#[test]
#[cfg(unix)]
fn a_comparison_with_an_original_on_no_input_is_no_pass() {
    let link = problem_named("link").unwrap();
    let program = tilefall_process::Program::new("true".into(), Vec::new(), link.default_limits());
    let result = tilefall_judge::test_original(link, &program, 1, 0, &mut Default::default());
    assert!(result.unwrap_err().to_string().contains("could be compared"));
}
