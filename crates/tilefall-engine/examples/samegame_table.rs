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
    // This is the best final score, and it counts the points that the board already has.
    let mut best = if board.is_over() { board.final_score() } else { i64::MIN };
    board.for_each_child(|_group, child| {
        let score = child.score() + points_to_come(child, table);
        best = best.max(score);
    });
    let points = best - board.score();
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
