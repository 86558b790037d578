use tilefall_judge::problem_named;

use crate::{agreed_output, lines};

fn refusal(problem: &str, input: &str) -> String {
    format!("{}\n{}", lines(&tilefall_core::text::escape(input)), agreed_output(problem, input))
}

fn verdict(problem: &str, input: &str, answer: &str) -> String {
    let input = lines(input);
    let answer = lines(answer);
    let problem = problem_named(problem).unwrap();
    let why = problem.check(input.as_bytes(), answer.as_bytes()).unwrap().unwrap_err();
    format!("{input}\n{answer}\n{}: {why}", if why.malformed { "malformed" } else { "wrong" })
}

snapshots! {
    cut_off_file: refusal("popstar", "2 1 / 1 1 / 2");
    floating_tile: refusal("popstar", "2 0 / 1 2 / 1 0");
    gap_between_columns: refusal("popstar", "2 0 / 0 2 / 0 1");
    header_past_the_limit: refusal("link", "4097 2");
    late_error_keeps_finished_cases: refusal("link", "1 2 / 1 1 / 1 / 1 1 1 2 / 1 2 / 1 x");
    query_off_the_board: refusal("link", "1 2 / 1 1 / 1 / 1 1 2 1");
    short_row: refusal("samegame", "1 / RGBRGBRGBRGBRGB / RGBRGB / RGBRGBRGB");
    terminal_codes_stay_text: refusal("samegame", "1 / \x1b[2J");
    unstable_target: refusal("puyo", "2 3 3 / 0 2 2 / 1 2 2");
    one_colour: refusal("puyo", "1 1 1 / 1");
    thirteen_rows: refusal("boj11559", &["......"; 13].join(" / "));
    slip_in_the_first_row: refusal("boj11559", &format!("..O...{}", " / ..R...".repeat(12)));
    floating_puyo: refusal("boj11559", ".R.... / ......");
    leading_zeros_lost: refusal("mooyo", "2 3 / 0 / 1200");
    two_digit_cell: refusal("mooyo", "1 3 / 10 1 2 3 4 5 6 7 8");
    rows_without_n_and_k: refusal("mooyo", "0000000001 / 0000000011 / 0000000022");
    blank_row_lost: refusal("uva710", "2 3 / X /  X / 1 1 2 3 / 0 0 0 0");
    leading_spaces_lost: refusal("uva710", "3 2 / X / X / 1 1 3 2 / 0 0 0 0");
    tab_in_a_row: refusal("uva710", "9 1 / X\tX / 1 1 9 1 / 0 0 0 0");
    row_too_long: refusal("uva710", "2 1 / X X / 0 0 0 0");
    blank_lines_around_the_rows: refusal("uva710", "2 2 /  / XX /  / 1 2 2 2 / 0 0 0 0");
    wrong_pair: verdict("uva710", "3 1 / XXX / 1 1 3 1 / 0 0 0 0", "Board #1: / Pair 1: impossible.");
    wrong_row: verdict("mooyo", "2 2 / 2000000000 / 1100000000", "2000000000 / 0000000000");
    wrong_click: verdict("popstar", "2 2 / 1 2 / 1 2 / 1 1 / 1 1", "2 / only one!");
    missing_answer: verdict("link", "1 2 / 1 1 / 2 / 1 1 1 2 / 1 2 1 1", "YES");
    wrong_drop: verdict("puyo", "2 2 3 / 1 3 / 2 2", "2 / 1 1 1 2 / 1 2 2 3");
}
