//! `tilefall replay samegame` and `tilefall replay popstar`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use serde_json::json;
use tilefall_core::samegame::{Outcome, Puzzle, Rules};
use tilefall_core::{Cell, Game, Tiles};
use tilefall_engine::samegame::Board;

use crate::answer::AnswerOptions;
use crate::files::Source;
use crate::puzzle::{self, BoardOptions};
use crate::saved_moves::{self, Claim, SavedMoves, check_claim};
use crate::terminal;

/// Score a line of SameGame or PopStar moves
///
/// A move is `column,row`, from 0 at the bottom left, on the board as it stands at that move. Exits
/// with 0 if all are legal, 1 if one is not or if they do not give the score or the tiles left that
/// were saved with them, and 2 for bad input.
#[derive(clap::Args)]
pub struct Args {
    /// Plain grids, a judge's input, or Tatham game IDs
    board: PathBuf,
    /// A file of moves, or of what `solve` printed; `-` for standard input; or the moves themselves
    #[arg(required = true)]
    moves: Vec<PathBuf>,
    #[command(flatten)]
    board_options: BoardOptions,
    #[command(flatten)]
    output: AnswerOptions,
}

impl Args {
    pub fn run(mut self, game: Game) -> Result<ExitCode> {
        self.board_options.set_game(game);
        self.output.html.check()?;
        let moves = saved_moves::source(&self.board, &self.moves)?;
        let source = Source::new(Some(&self.board));
        let puzzles = self.board_options.puzzles(&source)?;
        let count = puzzles.len();
        let lines = saved_moves::read(&moves)?;
        saved_moves::check_count(&source, count, lines.len())?;
        self.output.html.check_one_game(&source, count)?;

        let mut code = ExitCode::SUCCESS;
        for (number, (puzzle, saved)) in (1..).zip(puzzles.iter().zip(&lines)) {
            let answer = self.output.start(puzzle.position.grid(), number, count);
            let saved_rules = self.saved_rules(puzzle, saved).with_context(|| source.name())?;
            let rules = self.rules(puzzle, saved, saved_rules).with_context(|| source.name())?;
            let board = match play(puzzle, rules, &saved.moves) {
                Ok(board) => board,
                Err(illegal) => return Ok(answer.report_fault(illegal)),
            };
            let finished = board.is_over();
            let remaining = board.remaining();
            let score = board.total_score();
            let text = format!("score: {score}\ntiles left: {remaining}\n");
            let json = json!({
                "rules": rules.to_string(),
                "score": score,
                "remaining": remaining,
                "finished": finished,
            });
            answer.print(text, json)?;
            if !finished {
                terminal::note("the game is not over, so no closing bonus or penalty is counted");
            }
            // `--rules` scores the line anew, and the claims stay those of its own rules.
            let as_saved =
                if saved_rules == rules { board } else { play(puzzle, saved_rules, &saved.moves)? };
            if let Err(fault) = check_claims(saved, &as_saved) {
                code = answer.report_fault(fault);
            }
            puzzle::write_page(&self.output.html, &source, puzzle, rules, &saved.moves)?;
        }
        Ok(code)
    }

    /// Returns the rules under which the moves were saved. If they name none, those are the given
    /// ones or the board's own, unless only others give the saved score.
    fn saved_rules(&self, puzzle: &Puzzle, saved: &SavedMoves) -> Result<Rules> {
        let default = self.board_options.rules(puzzle)?;
        // Version 1 of `solve` saved text with a score and no rules.
        let may_guess = saved.about.is_from_solve || !self.board_options.has_rules();
        let rules = match (saved.about.rules, saved.about.score()) {
            (Some(rules), _) => rules,
            (None, Some(claimed)) if may_guess => {
                let gives_score = |&rules: &Rules| {
                    play(puzzle, rules, &saved.moves)
                        .is_ok_and(|board| board.total_score() == claimed)
                };
                [default].iter().chain(Rules::ALL).copied().find(gives_score).unwrap_or(default)
            }
            (None, _) => default,
        };
        rules.check_tiles(puzzle.position.grid().tile_count())?;
        Ok(rules)
    }

    /// Chooses the rules to play by: the saved ones, changed by the options.
    fn rules(&self, puzzle: &Puzzle, saved: &SavedMoves, saved_rules: Rules) -> Result<Rules> {
        let rules = self.board_options.applied_to(saved_rules, puzzle)?;
        if rules != saved_rules {
            terminal::note(format_args!(
                "the moves were saved under the {saved_rules} rules, and the command overrides that with {rules}"
            ));
        } else if saved.about.rules.is_none() && rules != self.board_options.rules(puzzle)? {
            terminal::note(format_args!(
                "the saved score is that of the {saved_rules} rules, so they are used; `--rules` names others"
            ));
        }
        Ok(rules)
    }
}

/// Fails at the first claim that is not true of the board at the end of the moves.
fn check_claims(saved: &SavedMoves, end: &Board) -> Result<()> {
    if saved.about.may_be_hint && saved.moves.len() == 1 && !end.is_over() {
        terminal::note("a hint has only the first move, so the result of its line is not checked");
        return Ok(());
    }
    saved.about.claims.iter().try_for_each(|&claim| match claim {
        Claim::Score(claimed) => check_claim("score", claimed, end.total_score()),
        Claim::TilesLeft(left) => check_claim("number of tiles left", left, end.remaining() as i64),
        Claim::Finished(finished) => check_claim("`finished`", finished, end.is_over()),
    })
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
        bail!(
            "move {number} ({column},{row}) is not legal: {why}; the moves before it score {score}"
        );
    }
    Ok(board)
}
