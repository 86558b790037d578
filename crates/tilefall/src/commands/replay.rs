//! `tilefall replay samegame`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use serde_json::json;
use tilefall_core::samegame::{Outcome, Puzzle, Rules};
use tilefall_core::{Cell, Tiles};
use tilefall_engine::samegame::Board;

use crate::files::Source;
use crate::page::Html;
use crate::puzzle::{self, BoardOptions};
use crate::reading::Reading;
use crate::saved_moves::{self, SavedMoves};
use crate::terminal;

/// Score a line of SameGame or PopStar moves
///
/// A move is `column,row`, from 0 at the bottom left, on the board as it stands at that move. Exits
/// with 0 if all are legal, 1 if one is not, and 2 for bad input.
#[derive(clap::Args)]
pub struct Args {
    /// Plain grids, a judge's input, or Tatham game IDs
    board: PathBuf,
    /// A file of moves, or of what `solve` printed; `-` for standard input; or the moves themselves
    #[arg(required = true)]
    moves: Vec<PathBuf>,
    #[command(flatten)]
    board_options: BoardOptions,
    /// Print the result as one JSON object for each board, on one line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: Html,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.html.check()?;
        let moves = saved_moves::source(&self.board, &self.moves)?;
        let source = Source::new(Some(&self.board));
        let puzzles = self.board_options.puzzles(&source)?;
        let (count, lines) = (puzzles.len(), saved_moves::read(&moves)?);
        saved_moves::check_count(&source, count, lines.len())?;
        self.html.check_one_game(&source, count)?;

        for (number, (puzzle, saved)) in (1..).zip(puzzles.iter().zip(&lines)) {
            let (reading, rules) = (Reading::of(puzzle.position.grid()), self.rules(puzzle, saved));
            if !self.json {
                reading.say(number, count);
            }
            let board = match play(puzzle, rules, &saved.moves) {
                Ok(board) => board,
                Err(illegal) => return Ok(saved_moves::report_illegal(illegal, number, count)),
            };
            let (finished, remaining, score) = (board.is_over(), board.remaining(), score(&board));
            terminal::print(match (self.json, count) {
                (true, _) => reading.json_line(json!({
                    "version": 1,
                    "rules": rules.name(),
                    "score": score,
                    "remaining": remaining,
                    "finished": finished,
                })),
                (false, 1) => format!("score: {score}\ntiles left: {remaining}\n"),
                (false, _) => format!("game {number}\nscore: {score}\ntiles left: {remaining}\n\n"),
            })?;
            if !finished {
                terminal::note("the game is not over, so no closing bonus or penalty is counted");
            }
            puzzle::write_page(&self.html, &source, puzzle, rules, &saved.moves)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Chooses the rules: those given, or else those saved with the moves, or else the board's own.
    fn rules(&self, puzzle: &Puzzle, saved: &SavedMoves) -> Rules {
        let default = self.board_options.rules(puzzle);
        match (self.board_options.given_rules(puzzle), saved.rules) {
            (Some(given), Some(saved)) if given != saved => {
                terminal::note(format_args!(
                    "the moves were saved under the {} rules, and `--rules` overrides that",
                    saved.name()
                ));
                given
            }
            (Some(rules), _) | (None, Some(rules)) => rules,
            (None, None) => saved
                .score
                .map_or(default, |score| rules_by_score(puzzle, &saved.moves, score, default)),
        }
    }
}

/// Version 1 saved text with a score and no rules. They are the ones that give that score.
fn rules_by_score(puzzle: &Puzzle, moves: &[Cell], saved_score: i64, default: Rules) -> Rules {
    let gives_score =
        |&rules: &Rules| play(puzzle, rules, moves).is_ok_and(|board| score(&board) == saved_score);
    let rules = [default].iter().chain(Rules::ALL).copied().find(gives_score).unwrap_or(default);
    if rules != default {
        terminal::note(format_args!(
            "the saved score is that of the {} rules, so they are used; `--rules` names others",
            rules.name()
        ));
    }
    rules
}

fn score(board: &Board) -> i64 {
    if board.is_over() { board.final_score() } else { board.score() }
}

/// Plays the moves, and fails at the first that is not legal.
fn play(puzzle: &Puzzle, rules: Rules, moves: &[Cell]) -> Result<Board> {
    let mut board = Board::new(&puzzle.position).with_rules(rules);
    for (number, &cell @ Cell { column, row }) in (1..).zip(moves) {
        let why = match board.click(cell) {
            Outcome::Removed(_) => continue,
            Outcome::Single => "the tile there has no equal neighbour",
            Outcome::Empty if column < board.width() && row < board.height() => "no tile is there",
            Outcome::Empty => "it is off the board",
        };
        let score = board.score();
        return Err(anyhow!(
            "move {number} ({column},{row}) is not legal: {why}; the moves before it score {score}"
        ));
    }
    Ok(board)
}
