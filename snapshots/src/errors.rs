use tilefall_verify::judge::Engine;
use tilefall_verify::judge::ProblemId::{self, Link, Popstar, Puyo, Samegame};

use crate::{lines, output};

fn refusal(problem: ProblemId, input: &str) -> String {
    let [fast, reference] =
        [Engine::Fast, Engine::Reference].map(|engine| output(problem, engine, input));
    assert_eq!(fast, reference);
    format!("{}\n{fast}", lines(&tilefall_core::text::escape(input)))
}

fn verdict(problem: ProblemId, input: &str, answer: &str) -> String {
    let (input, answer) = (lines(input), lines(answer));
    let why = problem.check(input.as_bytes(), answer.as_bytes()).unwrap().unwrap_err();
    format!("{input}\n{answer}\n{}: {why}", if why.malformed { "malformed" } else { "wrong" })
}

snapshots! {
    cut_off_file: refusal(Popstar, "2 1 / 1 1 / 2");
    floating_tile: refusal(Popstar, "2 0 / 1 2 / 1 0");
    gap_between_columns: refusal(Popstar, "2 0 / 0 2 / 0 1");
    header_past_the_limit: refusal(Link, "4097 2");
    late_error_keeps_finished_cases: refusal(Link, "1 2 / 1 1 / 1 / 1 1 1 2 / 1 2 / 1 x");
    query_off_the_board: refusal(Link, "1 2 / 1 1 / 1 / 1 1 2 1");
    short_row: refusal(Samegame, "1 / RGBRGBRGBRGBRGB / RGBRGB / RGBRGBRGB");
    terminal_codes_stay_text: refusal(Samegame, "1 / \x1b[2J");
    unstable_target: refusal(Puyo, "2 3 3 / 0 2 2 / 1 2 2");
    one_colour: refusal(Puyo, "1 1 1 / 1");
    wrong_click: verdict(Popstar, "2 2 / 1 2 / 1 2 / 1 1 / 1 1", "2 / only one!");
    missing_answer: verdict(Link, "1 2 / 1 1 / 2 / 1 1 1 2 / 1 2 1 1", "YES");
    wrong_drop: verdict(Puyo, "2 2 3 / 1 3 / 2 2", "2 / 1 1 1 2 / 1 2 2 3");
}
