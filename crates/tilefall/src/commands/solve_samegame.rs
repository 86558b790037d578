//! `tilefall solve samegame` and `tilefall solve popstar`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tilefall_core::samegame::Rules;
use tilefall_core::{Game, Position};
use tilefall_solve::samegame::{Solution, Solver};

use crate::answer::AnswerOptions;
use crate::files::Source;
use crate::options::{self, BudgetOptions, Threads};
use crate::puzzle::{self, BoardOptions};
use crate::{signals, terminal};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// Whether the answer is printed, and only its page is left to draw.
static DRAWING: AtomicBool = AtomicBool::new(false);

/// Find the best line for a SameGame or PopStar board
///
/// A move is `column,row`, from 0 at the bottom left, on the board as it stands at that move.
/// Ctrl-C prints the best line so far.
#[derive(clap::Args)]
pub struct Args {
    /// Plain grids, a judge's input, or Tatham game IDs [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    budget: BudgetOptions,
    #[command(flatten)]
    board_options: BoardOptions,
    /// Look for a line that clears the board, whatever it scores
    #[arg(long)]
    clear: bool,
    /// Give only the first move of the best line
    #[arg(long)]
    hint: bool,
    #[command(flatten)]
    threads: Threads,
    /// Megabytes for the search
    #[arg(long, value_name = "MB", default_value = "1G", value_parser = options::megabytes)]
    memory: u64,
    /// Fixes the random choices, within one release
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    output: AnswerOptions,
}

impl Args {
    pub fn run(mut self, game: Game) -> Result<ExitCode> {
        self.board_options.set_game(game);
        self.output.html.check()?;
        let source = Source::new(self.file.as_deref());
        let puzzles = self.board_options.puzzles(&source)?;
        let count = puzzles.len();
        self.output.html.check_one_game(&source, count)?;
        let all_rules = puzzles.iter().map(|puzzle| self.board_options.rules(puzzle));
        let all_rules = all_rules.collect::<Result<Vec<_>>>().with_context(|| source.name())?;
        signals::on_stop(|| {
            INTERRUPTED.store(true, Relaxed);
            if DRAWING.load(Relaxed) {
                std::process::exit(signals::exit_code().map_or(1, i32::from));
            }
        })?;
        let solver = Solver::new(self.budget.get())
            .clear(self.clear)
            .threads(self.threads.count())
            .memory(self.memory.try_into().unwrap_or(usize::MAX))
            .seed(self.seed)
            .stop_on(&INTERRUPTED);

        for (number, (puzzle, rules)) in (1..).zip(puzzles.iter().zip(all_rules)) {
            let answer = self.output.start(puzzle.position.grid(), number, count);
            // The answer is then the same whatever tokens the board is written in.
            let board = Position::new(puzzle.position.grid().renumbered())?;
            let bar = terminal::progress_bar(100, terminal::PERCENT_DONE);
            let solution = solver.clone().rules(rules).solve_with(&board, |progress| {
                bar.set_position((100.0 * progress.spent) as u64);
                bar.set_message(format!(
                    "best {}, with {} left",
                    progress.score, progress.remaining
                ));
            });
            bar.finish_and_clear();
            let mut solution = solution.with_context(|| source.name())?;
            if self.hint {
                solution.moves.truncate(1);
            }
            answer.print(self.describe(&solution, rules), to_json(&solution, rules, self.hint))?;
            if self.output.html.is_wanted() {
                DRAWING.store(true, Relaxed);
                puzzle::write_page(&self.output.html, &source, puzzle, rules, &solution.moves)?;
            }
            if INTERRUPTED.load(Relaxed) {
                terminal::note(format_args!("stopped early, on board {number} of {count}"));
                // Ctrl-C is how a person ends a search, so it fails only if boards are left out.
                let is_done = signals::was_ctrl_c() && number == count;
                return Ok(signals::exit_code().filter(|_| !is_done).unwrap_or(0).into());
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn describe(&self, solution: &Solution, rules: Rules) -> String {
        let Solution { score, greedy_score, remaining, .. } = solution;
        let (best, fewest) = match (solution.proven, self.clear) {
            (true, false) => (", proven the best", ""),
            (true, true) if *remaining > 0 => ("", ", proven the fewest: it cannot be cleared"),
            (false, true) if *remaining > 0 => ("", "; no line that clears it was found"),
            _ => ("", ""),
        };
        let moves: String =
            solution.moves.iter().map(|cell| format!(" {},{}", cell.column, cell.row)).collect();
        let hint = match (self.hint, solution.moves.is_empty()) {
            (true, false) => "hint: the move below starts a line that ends as follows\n",
            (true, true) => "hint: no move is left\n",
            (false, _) => "",
        };
        format!(
            "{hint}score: {score}{best} (greedy: {greedy_score})\ntiles left: {remaining}{fewest}\nrules: {rules}\nmoves:{moves}\n"
        )
    }
}

fn to_json(solution: &Solution, rules: Rules, is_hint: bool) -> Value {
    json!({
        "rules": rules.to_string(),
        "score": solution.score,
        "greedy_score": solution.greedy_score,
        "remaining": solution.remaining,
        "proven": solution.proven,
        "nodes": solution.nodes,
        "hint": is_hint,
        "moves": solution.moves.iter().map(|cell| [cell.column, cell.row]).collect::<Vec<_>>(),
    })
}
