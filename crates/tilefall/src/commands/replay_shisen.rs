//! `tilefall replay link`, which replays Shisen-Sho.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use serde_json::json;
use tilefall_core::link::Query;
use tilefall_core::shisen::{Deal, Direction, Rules};
use tilefall_core::{Cell, EMPTY, Grid};
use tilefall_engine::shisen::Board;

use crate::answer::AnswerOptions;
use crate::files::Source;
use crate::puzzle::{self, ShisenBoard};
use crate::reading::ZeroMeans;
use crate::rules::ShisenRules;
use crate::saved_moves::{self, SavedPairs, Status, check_claim};
use crate::terminal;

/// Check a line of Shisen-Sho moves
///
/// A move is `row column row column`, from 1 at the top left, on the board as it stands at that
/// move. What `solve` printed brings its own rules. Exits with 0 if all moves are
/// legal, 1 if one is not or if they belie the answer that was saved with them, and 2 for bad input.
#[derive(clap::Args)]
pub struct Args {
    /// One or more plain grids, with `.` for empty, or what `deal --json` printed
    board: PathBuf,
    /// A file of moves, or of what `solve` printed; `-` for standard input; or the moves themselves
    #[arg(required = true)]
    moves: Vec<PathBuf>,
    #[command(flatten)]
    rules: ShisenRules,
    /// What `0` is [default: what the board shows, and else it is refused]
    #[arg(long, value_enum)]
    zero: Option<ZeroMeans>,
    #[command(flatten)]
    output: AnswerOptions,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.output.html.check()?;
        let moves = saved_moves::source(&self.board, &self.moves)?;
        let source = Source::new(Some(&self.board));
        let lines = saved_moves::read_pairs(&moves)?;
        let has_walls = self.rules.walls || lines.iter().any(|saved| saved.has_walls);
        let puzzles = puzzle::read_shisen(&source, self.zero, has_walls)?;
        let count = puzzles.len();
        saved_moves::check_count(&source, count, lines.len())?;
        self.output.html.check_one_game(&source, count)?;
        let rules = |index: usize| self.rules(&puzzles[index], &lines[index]);
        let deals = puzzle::deals(&source, &puzzles, rules)?;

        let mut code = ExitCode::SUCCESS;
        for (number, ((deal, puzzle), saved)) in (1..).zip(deals.iter().zip(&puzzles).zip(&lines)) {
            let answer = self.output.start(&puzzle::tiles_of(deal), number, count);
            let rules = deal.rules();
            let (board, pairs) = match play(deal, &saved.moves) {
                Ok(played) => played,
                Err(illegal) => return Ok(answer.report_fault(illegal)),
            };
            let remaining = board.remaining();
            let open = board.pairs().len();
            let text = format!("tiles left: {remaining}\npairs that can be removed: {open}\n");
            let json = json!({ "remaining": remaining, "pairs": open, "finished": open == 0 });
            answer.print(text, saved_moves::with_rules(json, rules))?;
            if let Err(fault) = check_claims(saved, &board) {
                code = answer.report_fault(fault);
            }
            let title = format!("link: {}", source.name());
            puzzle::write_shisen_page(&self.output.html, &title, puzzle, deal, &pairs)?;
        }
        Ok(code)
    }

    /// Chooses the rules: each option is as it was given, or else as it was saved with the moves or the board.
    fn rules(&self, board: &ShisenBoard, saved: &SavedPairs) -> Rules {
        if saved.status.is_none() && saved.margin.is_none() && saved.gravity.is_none() {
            return self.rules.applied_to(board.rules);
        }
        let Some(own) = saved_rules(saved) else {
            return self.rules_by_legality(&board.grid, &saved.moves);
        };
        let rules = self.rules.applied_to(own);
        if saved.margin == Some(!rules.margin) {
            terminal::note(match rules.margin {
                true => "the moves were saved with margin off, and `--margin` overrides that",
                false => "the moves were saved with margin on, and `--no-margin` overrides that",
            });
        }
        if let Some(own) = saved.gravity.filter(|&own| own != rules.gravity) {
            let state = own.map_or("off", Direction::name);
            terminal::note(format_args!(
                "the moves were saved with gravity {state}, and `--gravity` overrides that"
            ));
        }
        rules
    }

    /// Version 1 saved moves without their rules, and had each option off unless it was given. The
    /// rules are the first that agree with the options and under which the moves are legal.
    fn rules_by_legality(&self, grid: &Grid, moves: &[[usize; 4]]) -> Rules {
        let plain = Rules::default().with_margin(false);
        let mut choices = vec![plain, plain.with_margin(true)];
        if self.rules.given().next().is_none() {
            choices.extend([plain.with_gravity(true), plain.with_margin(true).with_gravity(true)]);
        }
        let is_legal = |&rules: &Rules| {
            Deal::new(grid.clone(), rules).is_ok_and(|deal| play(&deal, moves).is_ok())
        };
        let legal = choices.into_iter().map(|rules| self.rules.applied_to(rules)).find(is_legal);
        let Some(rules) = legal else { return self.rules.applied_to(plain) };
        if rules != self.rules.get() {
            terminal::note(format_args!(
                "the moves were saved without their rules, and are legal with {}, so that is used",
                saved_moves::describe(rules)
            ));
        }
        rules
    }
}

/// Returns the rules under which the moves were saved, unless `solve` saved them and named none.
fn saved_rules(saved: &SavedPairs) -> Option<Rules> {
    // In what `solve` saved, an option that is not named is off.
    let unnamed = match (saved.status, saved.margin.is_some() || saved.gravity.is_some()) {
        (Some(_), false) => return None,
        (Some(_), true) => Rules::default().with_margin(false),
        (None, _) => Rules::default(),
    };
    let margin = saved.margin.unwrap_or(unnamed.margin);
    Some(unnamed.with_margin(margin).with_gravity_towards(saved.gravity.flatten()))
}

/// Fails at the first claim that is not true of the board at the end of the moves.
fn check_claims(saved: &SavedPairs, end: &Board) -> Result<()> {
    let left = end.remaining();
    let open = end.pairs().len();
    let is_hint = saved.may_be_hint && saved.moves.len() == 1;
    // What can still be removed says nothing of a claim that was made under other rules.
    let is_overridden = saved.margin == Some(!end.rules().margin)
        || saved.gravity.is_some_and(|own| own != end.rules().gravity);
    // A hint that names no rules is legal under several, and may be right under only one.
    let is_stuck = open == 0 && !is_overridden && saved_rules(saved).is_some();
    match saved.status {
        Some(Status::Solved) if left > 0 && !is_hint => {
            bail!("the moves were saved as `solved`, but they leave {left} tile(s)")
        }
        Some(Status::Solved) if left > 0 && is_stuck => {
            bail!(
                "the move was saved as `solved`, but it leaves {left} tile(s) and no pair to remove"
            )
        }
        Some(Status::Unsolvable) if left == 0 && !is_overridden => {
            bail!("the board was saved as `unsolvable`, but the moves clear it")
        }
        _ => {}
    }
    if let Some(remaining) = saved.remaining {
        check_claim("number of tiles left", remaining, left)?;
    }
    if let Some(pairs) = saved.pairs.filter(|_| !is_overridden) {
        check_claim("number of pairs", pairs, open)?;
    }
    if let Some(finished) = saved.finished.filter(|_| !is_overridden) {
        check_claim("`finished`", finished, open == 0)?;
    }
    Ok(())
}

/// Plays the moves, and fails at the first that is not legal.
fn play(deal: &Deal, moves: &[[usize; 4]]) -> Result<(Board, Vec<Query>)> {
    let mut board = Board::new(deal);
    let mut pairs = Vec::new();
    let cell = |row: usize, column: usize| {
        let cell = Cell::new(column.checked_sub(1)?, deal.grid().height().checked_sub(row)?);
        deal.grid().contains(cell).then_some(cell)
    };
    for (number, &[row1, column1, row2, column2]) in (1..).zip(moves) {
        let grid = board.grid();
        let why = match (cell(row1, column1), cell(row2, column2)) {
            (None, _) | (_, None) => "a cell is off the board, where both numbers count from 1",
            (Some(from), Some(to)) if from == to => "it names one cell twice",
            (Some(from), Some(to)) if grid[from] == EMPTY || grid[to] == EMPTY => "a cell is empty",
            (Some(from), Some(to))
                if [from, to].iter().any(|&cell| deal.rules().wall == Some(grid[cell])) =>
            {
                "a cell is a wall"
            }
            (Some(from), Some(to)) if grid[from] != grid[to] => "the tiles differ",
            (Some(from), Some(to)) if !board.is_legal(Query { from, to }) => {
                "no path with at most two turns joins the tiles"
            }
            (Some(from), Some(to)) => {
                board.remove(Query { from, to });
                pairs.push(Query { from, to });
                continue;
            }
        };
        bail!(
            "move {number} ({row1} {column1} {row2} {column2}) is not legal: {why} ({})",
            saved_moves::describe(deal.rules())
        );
    }
    Ok((board, pairs))
}
