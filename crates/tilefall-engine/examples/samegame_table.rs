//! Finds the best score of a small SameGame board by depth-first search with a transposition table.
//! The arguments are the board's rows, from the top. Without any, it solves a board of 6x5.
//!
//! ```sh
//! cargo run -p tilefall-engine --example samegame_table -- RGR RGR BBB
//! ```

use std::collections::HashMap;
use std::process::ExitCode;

use tilefall_engine::samegame::Board;

const SAMPLE: &str = "RGBBRG\nGGRBRB\nRBBGGB\nRRGBRG\nBGGRRG";

/// Returns the most points that are still to come. They do not depend on the score so far, which
/// is why a board leaves that out when it compares and hashes.
fn points_to_come(board: &Board, table: &mut HashMap<Board, i64>) -> i64 {
    if let Some(&known) = table.get(board) {
        return known;
    }
    let mut best = None;
    board.for_each_child(|_, child| {
        best = best.max(Some(child.score() + points_to_come(child, table)));
    });
    let points = best.unwrap_or_else(|| board.final_score()) - board.score();
    table.insert(board.clone(), points);
    points
}

fn main() -> ExitCode {
    let rows: Vec<String> = std::env::args().skip(1).collect();
    let text = if rows.is_empty() { SAMPLE.to_owned() } else { rows.join("\n") };
    let board: Board = match text.parse() {
        Ok(board) => board,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    };
    let mut table = HashMap::new();
    let best = points_to_come(&board, &mut table);
    println!("{board}the best score is {best}, from {} positions", table.len());
    ExitCode::SUCCESS
}
