use tilefall_judge::Engine;

use crate::{output, story};

/// The right story, and then what each mode prints, side by side.
fn beside(problem: &str, input: &str) -> String {
    let printed = |engine| output(problem, engine, input).replace(", so", ",\nso");
    let literal = printed(Engine::Literal);
    let corrected = printed(Engine::Reference);
    let width = literal.lines().map(str::len).fold(0, usize::max) + 4;
    let mut text = story(if problem == "puyo" { "puyo-plan" } else { problem }, input);
    text += &format!("\n{:width$}corrected\n", "literal");
    for index in 0..literal.lines().count().max(corrected.lines().count()) {
        let left = literal.lines().nth(index).unwrap_or("");
        let right = corrected.lines().nth(index).unwrap_or("");
        text += format!("{left:width$}{right}").trim_end();
        text += "\n";
    }
    text
}

snapshots! {
    popstar_row_bound: beside("popstar", "3 2 / 1 2 2 / 1 3 4 / 1 4 3 / 1 1 / 3 1");
    popstar_stale_board: beside("popstar", "2 1 / 5 6 / 7 8 / 2 2 / 2 1 / 3 3 / 3 4 / 2 2");
    popstar_off_board_click: beside("popstar", "2 1 / 1 1 / 2 2 / 2 0");
    puyo_column_count: beside("puyo", "2 3 3 / 1 0 2 / 3 0 2");
}
